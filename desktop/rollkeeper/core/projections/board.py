"""Turns a battle into the initiative board, as plain data that the window and every copied form draw from."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import field
from functools import partial

from rollkeeper.core.combatants import effects, records
from rollkeeper.core.commands import verbs
from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import NO_MARKS, Combatant, Marks
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.core.ruleset.system import RuleSystem
from rollkeeper.core.turns import initiative, phases, whose_turn


@plain_data
class Badge:
    """A badge shows one effect on one row."""

    id: int
    name: str
    glyph: str
    ends: str


@plain_data
class EffectLine:
    """A line gathers the effects that read alike, and names all who have one."""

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
    # The notes are not drawn on the board, so they are worked out only when they are asked for.
    read_notes: Callable[[], Iterable[str]] = field(default=tuple, compare=False)
    marks: Marks = NO_MARKS
    down_word: str = ""
    to_act: bool = False  # It is their turn or phase, and they still have an action.
    members: tuple["Row", ...] = ()  # Only the row that stands for a whole mob has any.

    @property
    def mob(self) -> tuple[str, str] | None:
        """Gives what the members of one mob have in common, and nothing for anyone else."""
        return (self.marks.mob, self.side) if self.marks.mob else None

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(self.read_notes())

    def styled(self, *styles: str) -> list[Tracker]:
        return [tracker for tracker in self.trackers if tracker.style in styles]

    @property
    def health(self) -> str:
        return self.down_word or ", ".join(filter(None, (tracker.reading for tracker in self.styled("health"))))

    @property
    def supplies(self) -> list[str]:
        """Lists everything that is counted, apart from health."""
        counts = [f"{t.label} {t.reading}" for t in self.styled("orbs", "uses")]
        return counts + [tracker.label for tracker in self.styled("pip") if tracker.value]

    @property
    def asides(self) -> str:
        """Gives what follows the name when the board is copied as text."""
        return "".join(f" ({each})" for each in (self.marks.marker, "away" if self.marks.away else "") if each)

    @property
    def conditions(self) -> list[str]:
        return [f"{badge.name} {badge.ends}" for badge in self.badges]


def plural(name: str) -> str:
    """Turns `Gnoll` into `Gnolls`, and `Priest of Ash` into `Priests of Ash`."""
    noun, of, rest = name.partition(" of ")
    endings = {"ss": "sses", "s": "s", "x": "xes", "ch": "ches", "sh": "shes", "lf": "lves", "arf": "arves"}
    endings |= {"dead": "dead", "sman": "smen", "rman": "rmen", "hman": "hmen", "wman": "wmen"}
    endings |= {f"{letter}y": f"{letter}ies" for letter in "dlmnprt"}
    ending = next((each for each in endings if noun.endswith(each)), "")
    return noun.removesuffix(ending) + endings.get(ending, "s") + of + rest


def mob_row(members: Sequence[Row]) -> Row:
    """Makes the one row of a mob. Its health is the number standing, and it shows only the marks that all share."""
    first, standing = members[0], [each for each in members if not each.is_down]
    count = Tracker("", "Standing", len(standing), len(members), "health", text=f"{len(standing)} of {len(members)}")
    is_turn, markers = any(each.is_turn for each in members), {each.marks.marker for each in standing}
    return Row(
        who=first.who,
        name=plural(first.marks.mob),
        handle="",
        side=first.side,
        is_player=first.is_player,
        initiative=first.initiative,
        is_turn=is_turn,
        is_next=not is_turn and any(each.is_next for each in members),
        is_down=not standing,
        owes=any(each.owes for each in members),
        trackers=(count,),
        badges=tuple({badge.name: badge for each in standing for badge in each.badges}.values()),
        marks=Marks(
            hidden=all(each.marks.hidden for each in members),
            away=all(each.marks.away for each in members),
            marker=markers.pop() if len(markers) == 1 else "",
            mob=first.marks.mob,
        ),
        to_act=any(each.to_act for each in members),
        members=tuple(members),
    )


@plain_data
class Board:
    """`rows` has one row for each combatant. `grouped` gives them as they are shown, with each mob as one."""

    round: int
    rows: tuple[Row, ...]
    winner: str | None
    progress: records.Progress | None = None
    phase: str = ""  # In a phase it is the phase's name, such as `Players' phase`.

    def grouped(self, opened: Container[tuple[str, str] | None] = ()) -> list[Row]:
        """Lists the rows with one for each mob. The members of a mob in `opened` follow its row."""
        if not any(row.marks.mob for row in self.rows):
            return list(self.rows)
        groups: dict[object, list[Row]] = {}
        for row in self.rows:
            groups.setdefault(row.mob or row.who, []).append(row)
        shown = []
        for members in groups.values():
            if len(members) > 1:
                shown.append(mob_row(members))
            if len(members) == 1 or members[0].mob in opened:
                shown += members
        return shown

    @property
    def acting(self) -> list[Row]:
        return [row for row in self.rows if row.is_turn]

    @property
    def to_act(self) -> list[Row]:
        return [row for row in self.rows if row.to_act]

    @property
    def effects(self) -> list[EffectLine]:
        lines: dict[tuple[str, str, str], tuple[dict[int, None], dict[str, None]]] = {}
        held = [(badge, row.name) for row in self.rows for badge in row.badges]
        for badge, name in sorted(held, key=lambda pair: pair[0].id):
            ids, holders = lines.setdefault((badge.name, badge.glyph, badge.ends), ({}, {}))
            ids[badge.id] = holders[name] = None
        return [EffectLine(tuple(ids), *reading, tuple(holders)) for reading, (ids, holders) in lines.items()]

    @property
    def turn(self) -> Row | None:
        """Gives whoever's turn it is. In a phase, that is the first who is still to act."""
        return next(iter(self.to_act or self.acting), None)

    @property
    def next(self) -> Row | None:
        return next((row for row in self.rows if row.is_next), None)

    @property
    def title(self) -> str:
        if not (self.round or self.turn):
            return "Before the battle"
        if self.phase:
            return f"Round {self.round}: {self.phase}"
        return f"Round {self.round}" + (f": {self.turn.name}'s turn" if self.turn else "")


def board_of(state: State, system: RuleSystem) -> Board:
    lineup, ranks = state.lineup(), {c.id: c.rank for c in state.combatants.values()}
    if not state.order:
        forming = initiative.forming(state, system)
        lineup = [state.combatants[who] for who in forming] + [c for c in lineup if c.id not in forming]
        ranks |= forming
    handles = names.handles(tuple(c.name for c in state.combatants.values()), verbs.reserved(system))
    badges: dict[int, tuple[Badge, ...]] = {}
    for effect in state.effects.values():
        glyph = effect.glyph or system.combatants.effect_glyph(effect) or "star_four_points"
        badge = Badge(effect.id, effect.name, glyph, effects.when_it_ends(state, effect))
        badges |= {who: (*badges.get(who, ()), badge) for who in effect.holders}
    following, owing = whose_turn.up_next(state, system), {roll.who for _, _, roll in state.owed_rolls()}
    acting, to_act = state.acting, {c.id for c in whose_turn.to_act(state, system)}

    def row_of(c: Combatant) -> Row:
        rank, is_down = ranks[c.id], system.combatants.is_down(c)
        return Row(
            who=c.id,
            name=c.name,
            handle=handles[c.name],
            side=c.side,
            is_player=c.is_player,
            initiative=str(rank.score) if rank and rank.score is not None else "",
            is_turn=c.id in acting,
            is_next=c is following and c.id not in acting,
            is_down=is_down,
            owes=c.id in owing,
            trackers=tuple(system.combatants.trackers(state, c)),
            badges=badges.get(c.id, ()),
            read_notes=partial(system.combatants.notes, state, c),
            marks=state.marks_of(c.id),
            down_word=system.combatants.down_word(c) if is_down else "",
            to_act=c.id in to_act,
        )

    rows, phase = tuple(map(row_of, lineup)), phases.title(state) if state.in_phase else ""
    return Board(state.round, rows, whose_turn.winner(state, system), records.progress(state), phase)
