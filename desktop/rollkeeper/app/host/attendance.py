"""Who played in a stored event, read from the few steps in which someone joins, changes or leaves."""

from dataclasses import dataclass
from typing import Any

from rollkeeper.core.common.work import Work
from rollkeeper.core.model.data import NO_MARKS, PARTY, Marks
from rollkeeper.core.model.events import Edited, Joined, Left, Marked
from rollkeeper.storage.journal import Journal

_STEPS_AT_A_TIME = 500


@dataclass(slots=True)
class Attendee:
    """Someone as an event last saw them."""

    who: int
    name: str
    realm: str
    side: str
    sheet: dict[str, Any]
    joined: int  # This is the number of the step.
    joined_at: float
    built_at: float
    left: int = 0  # This is the number of the step, if they did.
    marks: Marks = NO_MARKS
    noted_at: float = 0
    stayed: bool = True  # It is false for one who was removed before any turn, as a mistyped name is.
    has_build: bool = True

    @property
    def is_player(self) -> bool:
        return self.side == PARTY if self.marks.player is None else self.marks.player


def read(journal: Journal) -> Work[list[Attendee]]:
    """Returns the players, those who left included. It yields often, so that a window can do it bit by bit."""
    found: dict[int, Attendee] = {}
    for after in range(0, journal.cursor, _STEPS_AT_A_TIME):
        through = min(after + _STEPS_AT_A_TIME, journal.cursor)
        for number in journal.numbers_with(("joined", "edited", "marked", "left"), after, through):
            [step] = journal.steps(number - 1, number)
            for event in step.events:
                match event:
                    case Joined(c):
                        found[c.id] = Attendee(c.id, c.name, c.realm, c.side, c.sheet, number, step.at, step.at)
                    case Edited(who, name, side, sheet) if each := found.get(who):
                        each.built_at = each.built_at if sheet == each.sheet else step.at
                        each.name, each.side, each.sheet = name, side, sheet
                    case Marked(who, marks) if each := found.get(who):
                        each.noted_at = each.noted_at if marks.note == each.marks.note else step.at
                        each.marks = marks
                    case Left(who) if (each := found.get(who)) and each.is_player:
                        each.left = number
                        each.stayed = bool(journal.numbers_with(("turn",), each.joined, number, most=1))
            yield None
        yield None
    return [each for each in found.values() if each.is_player]
