"""The initiative board as plain data, which the window and every copied form draw from."""

from rollkeeper.core.combatants import effects, records
from rollkeeper.core.commands import verbs
from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import NO_MARKS, Combatant, Marks
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.core.ruleset.system import RuleSystem
from rollkeeper.core.turns import initiative, whose_turn


@plain_data
class Badge:
    """An effect, on one row."""

    id: int
    name: str
    glyph: str
    ends: str


@plain_data
class EffectLine:
    """Effects that read alike, with all who have one."""

    ids: tuple[int, ...]
    name: str
    glyph: str
    ends: str
    holders: tuple[str, ...]

    @property
    def sentence(self) -> str:
        return f"{self.name} {self.ends}: {names.listing(self.holders, most=4)}"


@plain_data
class Row:
    who: int
    name: str
    handle: str
    side: str
    is_player: bool
    initiative: str
    is_turn: bool
    is_next: bool
    is_down: bool
    owes: bool
    trackers: tuple[Tracker, ...]
    badges: tuple[Badge, ...]
    notes: tuple[str, ...]
    marks: Marks = NO_MARKS
    down_word: str = ""

    def styled(self, *styles: str) -> list[Tracker]:
        return [tracker for tracker in self.trackers if tracker.style in styles]

    @property
    def health(self) -> str:
        return self.down_word or ", ".join(filter(None, (tracker.reading for tracker in self.styled("health"))))

    @property
    def supplies(self) -> list[str]:
        """Everything counted but health."""
        counts = [f"{t.label} {t.reading}" for t in self.styled("orbs", "uses")]
        return counts + [tracker.label for tracker in self.styled("pip") if tracker.value]

    @property
    def asides(self) -> str:
        """What follows the name in text."""
        return "".join(f" ({each})" for each in (self.marks.marker, "away" * self.marks.away) if each)

    @property
    def conditions(self) -> list[str]:
        return [f"{badge.name} {badge.ends}" for badge in self.badges]


@plain_data
class Board:
    round: int
    rows: tuple[Row, ...]
    winner: str | None
    progress: records.Progress | None = None

    @property
    def effects(self) -> list[EffectLine]:
        alike: dict[tuple[str, str, str], list[tuple[int, str]]] = {}
        for badge, name in sorted(
            ((b, row.name) for row in self.rows for b in row.badges), key=lambda pair: pair[0].id
        ):
            alike.setdefault((badge.name, badge.glyph, badge.ends), []).append((badge.id, name))
        return [
            EffectLine(
                tuple(dict.fromkeys(key for key, _ in held)), *reading, tuple(dict.fromkeys(name for _, name in held))
            )
            for reading, held in alike.items()
        ]

    @property
    def turn(self) -> Row | None:
        return next((row for row in self.rows if row.is_turn), None)

    @property
    def next(self) -> Row | None:
        return next((row for row in self.rows if row.is_next), None)

    @property
    def title(self) -> str:
        if not (self.round or self.turn):
            return "Before the battle"
        return f"Round {self.round}" + (f": {self.turn.name}'s turn" if self.turn else "")


def _is_alike(old: Combatant, new: Combatant) -> bool:
    return old.sheet is new.sheet and old == new


def board_of(state: State, system: RuleSystem, earlier: tuple[State, Board] | None = None) -> Board:
    """A row that is as it was on an `earlier` board of the same encounter is that very row, and costs little."""
    lineup, ranks = state.lineup(), {c.id: c.rank for c in state.combatants.values()}
    if not state.order:
        forming = initiative.forming(state, system)
        lineup = [state.combatants[who] for who in forming] + [c for c in lineup if c.id not in forming]
        ranks |= forming
    handles = names.handles(tuple(c.name for c in state.combatants.values()), verbs.reserved(system))
    badges: dict[int, tuple[Badge, ...]] = {}
    for effect in state.effects.values():
        badge = Badge(
            effect.id,
            effect.name,
            effect.glyph or system.combatants.effect_glyph(effect) or "star_four_points",
            effects.when_it_ends(state, effect),
        )
        badges |= {who: (*badges.get(who, ()), badge) for who in effect.holders}
    following, owing = whose_turn.up_next(state, system), {roll.who for _, _, roll in state.owed_rolls()}
    old, known = State(), dict[int, Row]()
    if earlier and state.order and _setting(earlier[0]) == _setting(state):
        old, known = earlier[0], {row.who: row for row in earlier[1].rows if not (row.is_turn or row.is_next)}

    def row_of(c: Combatant) -> Row:
        is_turn, is_next, own = c.id == state.turn, c is following and c.id != state.turn, badges.get(c.id, ())
        row = None if is_turn or is_next else known.get(c.id)
        if (
            row
            and (row.handle, row.owes, row.badges) == (handles[c.name], c.id in owing, own)
            and _is_alike(old.combatants[c.id], c)
        ):
            return row
        rank, is_down = ranks[c.id], system.combatants.is_down(c)
        return Row(
            who=c.id,
            name=c.name,
            handle=handles[c.name],
            side=c.side,
            is_player=c.is_player,
            initiative=str(rank.score) if rank and rank.score is not None else "",
            is_turn=is_turn,
            is_next=is_next,
            is_down=is_down,
            owes=c.id in owing,
            trackers=tuple(system.combatants.trackers(state, c)),
            badges=own,
            notes=tuple(system.combatants.notes(state, c)),
            marks=state.marks_of(c.id),
            down_word=system.combatants.down_word(c) if is_down else "",
        )

    return Board(state.round, tuple(map(row_of, lineup)), whose_turn.winner(state, system), records.progress(state))


def _setting(state: State) -> tuple[object, ...]:
    """What any row may depend on, beside its own combatant."""
    return state.round, state.order, state.rules, state.marks, state.records
