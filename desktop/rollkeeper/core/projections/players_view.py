"""What the players may know. The players' view, and everything copied or exported, passes through here."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from rollkeeper.core.combatants import health, records
from rollkeeper.core.model.data import Marks
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.model.wording import Phrase
from rollkeeper.core.projections.board import Badge, Board, Row, board_of
from rollkeeper.core.projections.hidden_names import UNSEEN, HiddenNames, capitalised
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.core.ruleset.system import RuleSystem
from rollkeeper.core.turns import phases, whose_turn


def _mentioned(part: str | Phrase) -> list[int]:
    return [] if isinstance(part, str) else [*part.who, *(who for each in part.parts for who in _mentioned(each))]


class PlayersView:
    """Words things for the players. It judges by the state given, so hiding someone also hides their past."""

    def __init__(self, state: State, like: State | None = None, former_players: Container[int] = ()) -> None:
        """Takes `like`, a later state, to keep back what that one does as well."""
        self._state, self.secrecy = state, records.secrecy(like or state)
        self._former_players = former_players
        self.hidden = frozenset(
            who for each in (state, like or state) for who, marks in each.marks.items() if marks.hidden
        )
        self._names = HiddenNames(state, self.hidden)

    def text(self, text: str) -> str:
        """Returns the host's own words, or a title, without any hidden name."""
        return capitalised(self._names.removed_from(text))

    def _is_unseen(self, part: str | Phrase) -> bool:
        """Says whether a phrase speaks of the hidden, and of nobody else."""
        who = _mentioned(part)
        return bool(who) and self.hidden.issuperset(who)

    def _worded(
        self, parts: Iterable[str | Phrase], about: Sequence[int], *, tells_health: bool, text: str = ""
    ) -> str:
        """Adds to `text` what the players may read of these parts."""
        for part in parts:
            if isinstance(part, str):
                text += self._names.removed_from(part, about)
            elif part.role in ("name", "side") and self._is_unseen(part):
                text += UNSEEN if part.role == "name" else f"{UNSEEN} is"
            elif part.role == "name":
                text += "".join(each for each in part.parts if isinstance(each, str))
            elif part.role != "health" or tells_health:
                is_subject = not text or text.endswith(". ")
                kept = self._without_the_unseen(part, 1 + is_subject) if part.role == "list" else part.parts
                text = self._worded(kept, about, tells_health=tells_health, text=text)
        return text

    def _without_the_unseen(self, listing: Phrase, fewest: int) -> Sequence[str | Phrase]:
        """Leaves the hidden out of a list, unless too few would remain for the sentence around it."""
        items, separators = listing.parts[::2], listing.parts[1::2]
        seen = [item for item in items if not self._is_unseen(item)]
        if len(seen) < fewest or len(seen) == len(items):
            return listing.parts
        # The last separator is the one that says "and", so the first ones go.
        separators = separators[len(items) - len(seen) :]
        return [seen[0], *(part for pair in zip(separators, seen[1:], strict=True) for part in pair)]

    def shows_health(self, who: int) -> bool:
        combatant = self._state.combatants.get(who)
        is_player = who in self._former_players if combatant is None else combatant.is_player
        return self.secrecy == "exact" or is_player

    def lines(self, lines: Iterable[Logged]) -> list[str]:
        shown = []
        for line in lines:
            if line.secret or (line.about and self.hidden.issuperset(line.about)):
                continue
            if line.health is None or self.shows_health(line.about[0]):
                tells_health = self.secrecy == "exact" and self.hidden.isdisjoint(line.about)
                parts = line.parts or [line.guarded if line.guarded and not tells_health else line.text]
                shown.append(capitalised(self._worded(parts, line.about, tells_health=tells_health)))
            elif not line.health or self.secrecy == "vague":
                word = health.vaguely(line.health) if line.health else "down"
                shown.append(f"{self._state.name(line.about[0])} is {word}.")
        return shown

    def is_turn_hidden(self, system: RuleSystem) -> bool:
        """Says whether the turn or phase is taking place only for the sake of someone hidden."""
        state = self._state
        seen = (state.combatants[who] for who in state.acting if who not in self.hidden)
        has_hidden = not self.hidden.isdisjoint(state.acting)
        return has_hidden and not any(whose_turn.takes_turns(state, system, each) for each in seen)

    def phase_title(self, side: str) -> str:
        title = phases.title_for(side)
        return title if self.text(title) == title else "Enemy phase"  # A side may be named after its hidden leader.

    def board(self, system: RuleSystem) -> Board:
        state, whole = self._state, board_of(self._state, system)
        acting, to_act = set(state.acting), {row.who for row in whole.to_act}
        number, in_phase = state.round, state.in_phase
        following = whose_turn.up_next(state, system, self.hidden)
        if self.is_turn_hidden(system):
            # A board that marked nobody would give the hidden away, so it shows the turn or phase that comes next.
            acting = to_act = set()
            if following is not None:
                is_new_round = following.id not in whose_turn.waiting(state)
                in_phase = in_phase and not (is_new_round and phases.chosen(state) == phases.OFF)
                acting = set(phases.group_around(state, system, following.id) if in_phase else [following.id])
                if not is_new_round:
                    acting.intersection_update(whose_turn.waiting(state))
                to_act = {who for who in acting if whose_turn.takes_turns(state, system, state.combatants[who])}
                number += is_new_round
                following = whose_turn.up_next(state, system, self.hidden | acting)

        def disguised(badge: Badge) -> Badge:
            is_telling = state.effects[badge.id].source in self.hidden
            return replace(badge, name=self.text(badge.name), ends="for now" if is_telling else badge.ends)

        rows = tuple(
            replace(
                self._row(row),
                is_turn=row.who in acting,
                to_act=row.who in to_act,
                is_next=following is not None and following.id == row.who and row.who not in acting,
                badges=tuple(map(disguised, row.badges)),
                marks=Marks(away=row.marks.away, marker=row.marks.marker, mob=row.marks.mob),
            )
            for row in whole.rows
            if row.who not in self.hidden
        )
        progress = whole.progress and replace(whole.progress, title=self.text(whole.progress.title))
        winner = whole.winner if any(not row.is_down for row in rows) else None
        side = next((row.side for row in rows if row.is_turn), None)
        return Board(number, rows, winner, progress, self.phase_title(side) if in_phase and side else "")

    def _row(self, row: Row) -> Row:
        if self.shows_health(row.who):
            return row
        bars = row.styled("health")
        share = health.share(bars)
        bar = Tracker(bars[0].meter, bars[0].label, 0, 0, "health")
        if self.secrecy == "vague" and not row.is_down and share:
            bar = replace(bar, value=health.stage(share), maximum=health.STAGES, text=health.vaguely(share))
        return replace(row, trackers=(bar,), read_notes=tuple)
