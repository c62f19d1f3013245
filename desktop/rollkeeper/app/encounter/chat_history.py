"""Telling which lines of a paste are new, and which belong to the current phase.

The history holds a fingerprint of each line that has been read, with a heading where each phase's lines begin.
Players say the same few words in every round, so one equal line proves little: a repeat shows as a run of them.
"""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rollkeeper.app.encounter import overlap, pasted_dice
from rollkeeper.core.common import names
from rollkeeper.core.model.events import ChatRead
from rollkeeper.core.model.state import State
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.core.turns import whose_turn
from rollkeeper.wow import chat_line
from rollkeeper.wow.chat_line import ChatRoll
from rollkeeper.wow.speech import Speech

Age = Literal["new", "seen", "unsure", "older", "earlier-phase"]

# An entry begins with what it is. A line that is put off can still be taken from a later paste of the same phase.
_PHASE, _DIE, _SPEECH, _PUT_OFF, _TAKEN_UP = "@", "d", "s", "?", "!"
_HEADING = re.compile(r"round ([0-9]{1,6}), ([^.!]{1,60} phase)([.!])")  # A Call ends this with "!".
_CONTEXT = 10  # If there is speech among this many of the latest lines, the host is copying whole chat.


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


class Heading(NamedTuple):
    phase: tuple[int, str]  # It holds the round and the title.
    is_call: bool


def heading_of(line: Line) -> Heading | None:
    """Reads the first words of a host's Call or Result."""
    found = _HEADING.match(names.fold(line.heard.words[:100])) if isinstance(line.heard, Speech) else None
    return Heading((int(found[1]), found[2]), found[3] == "!") if found else None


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
        self._judge_dice(lines)
        known = set(self._marks)
        for line in lines:
            if isinstance(line.heard, Speech) and line.mark in known and chat_line.is_exact(line.heard.stamp):
                line.age = "seen"
        self._judge_run(lines)
        start = _last(line.age == "seen" and line.mark not in self._here for line in lines)
        # A copy is one unbroken stretch of chat, so nothing before a line that was pasted already is new.
        for place, line in enumerate(lines[: _last(line.age == "seen" for line in lines)]):
            if isinstance(line.heard, Speech) and line.age != "seen":
                line.age = "seen" if line.mark in (known if place < start else self._here) else "older"
            elif line.age == "new":
                line.age = "older"
        for line in lines[: self._start_of_phase(lines, start)]:
            line.age = "seen" if line.age == "seen" else "earlier-phase"

    def _judge_dice(self, lines: Sequence[Line]) -> None:
        dice = [(line, line.heard) for line in lines if isinstance(line.heard, ChatRoll)]
        marks, exact = [pasted_dice.mark_of(roll) for _, roll in dice], [roll.has_exact_stamp for _, roll in dice]
        # Where there is speech around a die, a repeat would show as a run of lines.
        has_context = len(dice) < len(lines) and any(mark[0] == _SPEECH for mark in self._marks[-_CONTEXT:])
        for (line, _), verdict in zip(dice, overlap.judge(self._state.chat_marks, marks, exact), strict=True):
            line.age = "new" if verdict == "unsure" and has_context else verdict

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
        is_stamped, dice = any(line.heard.stamp for line in lines), sum(mark[0] == _DIE for mark in marks)
        # Once this phase's chat is coming in, the same words as in the last round are more likely said again.
        is_plain = self._is_begun and not is_stamped and dice < 2
        within = [entry for entry in self._this_phase if entry[0] in (_DIE, _SPEECH)] if is_plain else history
        return lines if (len(lines) > 1 or is_stamped) and " ".join(marks) in " ".join(within) else longest

    def _start_of_phase(self, lines: Sequence[Line], start: int) -> int:
        """Finds where this phase begins: at its Call, or else after what is known to be from an earlier one."""
        state = self._state
        now = state.round, names.fold(PlayersView(state).phase_title(state.combatants[state.acting[0]].side))
        headings = [heading_of(line) for line in lines]
        other_call = _last(bool(each and each.is_call and each.phase != now) for each in headings)
        other = _last(bool(each and each.phase != now) for each in headings)
        start = max(start, other_call)
        call = next((place for place in range(start, len(lines)) if headings[place] == (now, True)), None)
        if call is None:
            if other and other == other_call == start and not any(line.mark in self._here for line in lines[other:]):
                for line in lines[other:]:  # They follow another phase's Call, and nothing shows where that ended.
                    line.age = "unsure" if line.age == "new" else line.age
            return max(start, other)
        is_underway = any(line.age == "seen" and line.mark in self._here for line in lines[max(start, other) : call])
        if is_underway or (self._is_begun and not (start or other) and lines[call].age == "new"):
            return start  # The host has called once more, in the middle of the phase.
        # Whoever has had nothing taken yet loses nothing by a copy that reaches further back than the last.
        heard = {line.heard.who for line in lines[call:] if line.age == "seen"}
        for line in lines[call:]:
            if line.age in ("unsure", "older") and line.heard.who not in heard and line.mark not in self._here:
                line.age = "new"
        return call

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
