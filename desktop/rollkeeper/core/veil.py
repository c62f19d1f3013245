"""What the players may know. The players' view, and everything copied or exported, passes through here."""

import re
from collections.abc import Container, Iterable
from dataclasses import replace

from rollkeeper.core import health, names, records, whose_turn
from rollkeeper.core.board import Badge, Board, Row, board_of
from rollkeeper.core.display import Tracker
from rollkeeper.core.events import Logged
from rollkeeper.core.model import Marks
from rollkeeper.core.state import State
from rollkeeper.core.system import RuleSystem

UNSEEN = "someone unseen"


class Veil:
    """Judged by the state given, so hiding someone also hides what they did before."""

    def __init__(self, state: State, like: State | None = None, former_players: Container[int] = ()) -> None:
        """With `like`, a later state, it also keeps back what that one does."""
        self._state, self.secrecy = state, records.secrecy(like or state)
        self._former_players = former_players
        self.hidden = frozenset(
            who for each in (state, like or state) for who, marks in each.marks.items() if marks.hidden
        )
        called = [*state.former_names, *state.departed.items(), *((c.id, c.name) for c in state.combatants.values())]
        self._hidden_names = [(who, name.lower()) for who, name in called if who in self.hidden]
        self._shown_names = {c.name.lower() for c in state.combatants.values() if c.id not in self.hidden}
        # Every name is matched, longest first, so that hiding Wolf leaves Wolf 2 whole.
        longest_first = sorted({name for _, name in called}, key=len, reverse=True) if self.hidden else []
        name = rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"
        item = rf"({name})(?: \([^()]*\)| -?\d+)?"  # As in `Gnoll (2/3)` or `Aria 11`.
        self._name, self._item = re.compile(rf"(?:\bthe )?({name})", re.IGNORECASE), re.compile(item)
        self._list = re.compile(rf"{item}(?:(?:, | and ){item})+")

    def text(self, text: str, about: Container[int] = ()) -> str:
        """`about` tells someone hidden from a namesake who is not."""
        unseen = {name for who, name in self._hidden_names if who in about or name not in self._shown_names}
        if not unseen:
            return text

        def without_the_unseen(found: re.Match[str]) -> str:
            seen = [item[0] for item in self._item.finditer(found[0]) if item[1].lower() not in unseen]
            is_subject = found.start() == 0 or text[: found.start()].endswith(". ")
            if len(seen) < 1 + is_subject:  # A plural verb follows a subject.
                return found[0]
            return names.listing(seen, most=len(seen)) if " and " in found[0] else ", ".join(seen)

        shown = self._list.sub(without_the_unseen, text)
        shown = self._name.sub(lambda found: UNSEEN if found[1].lower() in unseen else found[0], shown)
        return re.sub(rf"(^|[.!?] ){UNSEEN}", lambda found: found[1] + UNSEEN.capitalize(), shown)

    def shows_health(self, who: int) -> bool:
        combatant = self._state.combatants.get(who)
        is_player = who in self._former_players if combatant is None else combatant.is_player
        return self.secrecy == "exact" or is_player

    def lines(self, lines: Iterable[Logged]) -> list[str]:
        shown = []
        for line in lines:
            if line.secret or (line.about and self.hidden.issuperset(line.about)):
                continue
            if line.winners and self.hidden.issuperset(line.winners):
                shown.append(f"Only {UNSEEN} is left standing.")
            elif line.health is None or self.shows_health(line.about[0]):
                is_guarded = line.guarded and (self.secrecy != "exact" or not self.hidden.isdisjoint(line.about))
                shown.append(self.text(line.guarded if is_guarded else line.text, line.about))
            elif not line.health or self.secrecy == "vague":
                word = health.vaguely(line.health) if line.health else "down"
                shown.append(f"{self._state.name(line.about[0])} is {word}.")
        return shown

    def board(self, system: RuleSystem) -> Board:
        state, whole = self._state, board_of(self._state, system)
        turn, number = state.turn, state.round
        following = whose_turn.up_next(state, system, self.hidden)
        if turn in self.hidden and following is not None:
            # A board that marked nobody would give the hidden one away, so it shows the turn that comes next.
            turn, number = following.id, number + (following.id not in whose_turn.waiting(state))
            following = whose_turn.up_next(state, system, self.hidden | {turn})

        def veiled(badge: Badge) -> Badge:
            is_telling = state.effects[badge.id].source in self.hidden
            return replace(badge, name=self.text(badge.name), ends="for now" if is_telling else badge.ends)

        rows = tuple(
            replace(
                self._row(row),
                is_turn=row.who == turn,
                is_next=following is not None and following.id == row.who != turn,
                badges=tuple(map(veiled, row.badges)),
                marks=Marks(away=row.marks.away, marker=row.marks.marker),
            )
            for row in whole.rows
            if row.who not in self.hidden
        )
        progress = whole.progress and replace(whole.progress, title=self.text(whole.progress.title))
        winner = whole.winner if any(not row.is_down for row in rows) else None
        return Board(number, rows, winner, progress)

    def _row(self, row: Row) -> Row:
        if self.shows_health(row.who):
            return row
        bars = row.styled("health")
        share = health.share(bars)
        bar = Tracker(bars[0].meter, bars[0].label, 0, 0, "health")
        if self.secrecy == "vague" and not row.is_down and share:
            bar = replace(bar, value=health.stage(share), maximum=health.STAGES, text=health.vaguely(share))
        return replace(row, trackers=(bar,), notes=())
