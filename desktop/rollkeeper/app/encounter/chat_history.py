"""Telling which lines of a paste are new, and which belong to the current phase.

The history holds a fingerprint of each line that has been read, with a heading where each phase's lines begin.
Players say the same few words in every round, so one equal line proves little: a repeat shows as a run of them.
"""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from rollkeeper.app.encounter import overlap, pasted_dice
from rollkeeper.core.common import names
from rollkeeper.core.model.events import ChatRead
from rollkeeper.core.model.state import State
from rollkeeper.core.turns import phases, whose_turn
from rollkeeper.wow import chat_line
from rollkeeper.wow.chat_line import ChatRoll
from rollkeeper.wow.speech import Speech

Age = Literal["new", "seen", "unsure", "older", "earlier-phase"]

# An entry begins with what it is. A line that is put off can still be taken from a later paste of the same phase.
_PHASE, _DIE, _SPEECH, _PUT_OFF, _TAKEN_UP = "@", "d", "s", "?", "!"
_CALL = re.compile(r"round ([0-9]{1,6})\W{1,3}(?:the )?([^.:!,]{1,40}? phase)\b(?! result)")


@dataclass(slots=True)
class Line:
    """One die or one line of speech in a paste."""

    heard: ChatRoll | Speech
    age: Age = "new"
    mark: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.heard, ChatRoll):
            self.mark = _DIE + _digest(pasted_dice.mark_of(self.heard))
        else:
            self.mark = _SPEECH + _digest(f"{self.heard.stamp} {self.heard.text}")

    @property
    def is_telling(self) -> bool:
        """Whether the line is unlikely to come again in just this form."""
        return isinstance(self.heard, ChatRoll) or bool(self.heard.stamp)


def _digest(text: str) -> str:
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=5).hexdigest()


def called_phase(line: Line) -> tuple[int, str] | None:
    """Returns the round and the phase that a line announces, if it is a host's Call."""
    found = isinstance(line.heard, Speech) and _CALL.match(names.fold(line.heard.words))
    return (int(found[1]), found[2]) if found else None


class History:
    def __init__(self, state: State) -> None:
        self._state, entries = state, state.chat_lines
        self._heading = f"{_PHASE}{state.round}.{whose_turn.progress(state).number}"
        last = next((place for place in reversed(range(len(entries))) if entries[place][0] == _PHASE), None)
        self._is_begun = last is not None and entries[last] == self._heading
        self._this_phase = entries[last:] if self._is_begun else ()
        self._here = set(self._this_phase)
        self._marks = [entry for entry in entries if entry[0] in (_DIE, _SPEECH)]

    @property
    def dice_of_this_phase(self) -> Sequence[str]:
        """The marks of the rolls that have been pasted in this phase."""
        count = sum(entry[0] == _DIE for entry in self._this_phase)
        return self._state.chat_marks[-count:] if count else ()

    def was_put_off(self, line: Line) -> bool:
        return self._this_phase.count(_PUT_OFF + line.mark) > self._this_phase.count(_TAKEN_UP + line.mark)

    def judge(self, lines: Sequence[Line]) -> None:
        """Gives each line its age."""
        dice = [(line, line.heard) for line in lines if isinstance(line.heard, ChatRoll)]
        marks, exact = [pasted_dice.mark_of(roll) for _, roll in dice], [roll.has_exact_stamp for _, roll in dice]
        for (line, _), verdict in zip(dice, overlap.judge(self._state.chat_marks, marks, exact), strict=True):
            line.age = verdict
        known = set(self._marks)
        for line in lines:
            if isinstance(line.heard, Speech) and line.mark in known and chat_line.is_exact(line.heard.stamp):
                line.age = "seen"
        self._judge_run(lines)
        # A copy is one unbroken stretch of chat, so nothing before a line that was pasted already is new.
        for line in lines[: _last(line.age == "seen" for line in lines)]:
            if isinstance(line.heard, Speech) and line.age != "seen":
                line.age = "seen" if line.mark in known else "older"
            elif line.age == "new":
                line.age = "older"
        self._judge_phase(lines)

    def _judge_run(self, lines: Sequence[Line]) -> None:
        run = self._repeated_run(lines)
        is_here = bool(run) and run[-1].mark in self._here
        is_sure = len(run) > 1 and (is_here or any(line.is_telling for line in run))
        for line in run:
            if is_sure or (isinstance(line.heard, Speech) and (is_here or line.is_telling)):
                line.age = "seen"
            elif line.age == "new":
                line.age = "unsure"

    def _repeated_run(self, lines: Sequence[Line]) -> Sequence[Line]:
        """Finds the lines with which the history ends, or else the whole paste if the history holds it anywhere."""
        history, marks = self._marks, [line.mark for line in lines]
        longest: Sequence[Line] = ()
        for end in (place + 1 for place, mark in enumerate(marks) if history and mark == history[-1]):
            most = min(end, len(history))
            size = next((back for back in range(most) if marks[end - 1 - back] != history[-1 - back]), most)
            is_backed = size > 2 and any(line.is_telling for line in lines[end - size : end])
            if size > len(longest) and (size == most or is_backed):
                longest = lines[end - size : end]
        is_enough = len(lines) > 1 or any(line.heard.stamp for line in lines)
        return lines if is_enough and " ".join(marks) in " ".join(history) else longest

    def _judge_phase(self, lines: Sequence[Line]) -> None:
        """Finds where this phase begins: at its Call, or after whatever is known to be from an earlier one."""
        now = self._state.round, names.fold(phases.title(self._state))
        calls = [called_phase(line) for line in lines]
        other = _last(call not in (None, now) for call in calls)
        start = max(other, _last(line.age == "seen" and line.mark not in self._here for line in lines))
        call = next((place for place in range(other, len(lines)) if calls[place] == now), None)
        # A Call that the host repeats in the middle of the phase begins nothing.
        is_opening = call is not None and not any(
            line.age == "seen" and line.mark in self._here for line in lines[other:call]
        )
        is_opening = is_opening and (other > 0 or start > 0 or not self._state.declarations)
        if call is not None and is_opening:
            start = call
            for line in lines[call:]:
                if isinstance(line.heard, Speech) and line.mark not in self._here:
                    line.age = "new" if line.age in ("new", "unsure") else "older"
        elif other and call is None and lines[other - 1].age != "seen":
            for line in lines[other:]:  # They follow the Call of another phase, and nothing shows where that ended.
                line.age = "unsure" if line.age == "new" else line.age
        for line in lines[:start]:
            line.age = "seen" if line.age == "seen" else "earlier-phase"

    def remember(self, lines: Sequence[Line], put_off: Iterable[Line], taken_up: Iterable[Line]) -> ChatRead:
        """Returns the event by which a later paste knows these lines."""
        first = next((place for place, line in enumerate(lines) if line.age != "seen"), len(lines))
        earlier = _last(line.age == "earlier-phase" for line in lines)
        # The history must end as the paste does, so what follows the first new line goes in again.
        before, after = lines[first:earlier], lines[max(first, earlier) :]
        entries = [line.mark for line in before]
        entries += [] if self._is_begun else [self._heading]
        entries += [line.mark for line in after]
        entries += [_PUT_OFF + line.mark for line in put_off] + [_TAKEN_UP + line.mark for line in taken_up]
        rolls = (line.heard for line in lines if line.age != "seen" and isinstance(line.heard, ChatRoll))
        return ChatRead(tuple(map(pasted_dice.mark_of, rolls)), tuple(entries))


def _last(flags: Iterable[bool]) -> int:
    """Returns the place just after the last flag that is set, or 0."""
    return max((place for place, flag in enumerate(flags, 1) if flag), default=0)
