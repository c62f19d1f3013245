"""The narration that waits to be posted in chat. It is read from the log, so undo takes it out of the queue too."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.share import narration

_chat_lines = lru_cache(maxsize=1024)(narration.chat_lines)


class QueuedLine(NamedTuple):
    text: str
    step: int
    at: int  # The step's time tells it from another that took its number after an undo.
    number: int  # It counts from 1 within the step.

    @property
    def bookmark(self) -> list[int]:
        return [self.step, self.at, self.number]

    def comes_after(self, bookmark: Sequence[int]) -> bool:
        if len(bookmark) != len(self.bookmark):
            return True
        step, at, number = bookmark
        return self.number > number if (self.step, self.at) == (step, at) else self.step > step or self.at > at


def lines(encounter: Encounter) -> list[QueuedLine]:
    """Lists the narration since the scene began, as the players may read it."""
    start = max((index for index, step in enumerate(encounter.log) if step.begins_scene), default=0)
    steps = [step for step in encounter.log[start:] if step.narrates]
    told = [(step, line) for step in steps for line in step.lines if line.tone == "narration"]
    if not told:
        return []
    view, found = PlayersView(encounter.state), list[QueuedLine]()
    for step, line in told:
        for text in _chat_lines(" ".join(view.lines([line]))):
            number = found[-1].number + 1 if found and found[-1].step == step.number else 1
            found.append(QueuedLine(text, step.number, round(step.at * 1000), number))
    return found
