"""The state of an encounter."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from rollkeeper.core.model import wording
from rollkeeper.core.model.data import (
    NO_MARKS,
    ChatDie,
    Combatant,
    Declaration,
    Effect,
    Exchange,
    Marks,
    Roll,
    RoundProgress,
)
from rollkeeper.core.model.events import Resolved


@dataclass(slots=True)
class State:
    """A battle at one moment. Only `apply` changes it, and its dictionaries are kept in order of arrival."""

    rules: dict[str, str] = field(default_factory=dict)
    combatants: dict[int, Combatant] = field(default_factory=dict)
    departed: dict[int, str] = field(default_factory=dict)
    order: tuple[int, ...] = ()
    turn: int | None = None
    round: int = 0
    effects: dict[int, Effect] = field(default_factory=dict)
    exchanges: dict[int, Exchange] = field(default_factory=dict)
    last: Resolved | None = None
    last_is_fresh: bool = False  # Nothing that bears on `last` has changed since.
    tray: tuple[ChatDie, ...] = ()
    chat_marks: tuple[str, ...] = ()
    chat_lines: tuple[str, ...] = ()
    next_id: int = 1
    marks: dict[int, Marks] = field(default_factory=dict)
    records: dict[str, Any] = field(default_factory=dict)
    progress: RoundProgress | None = None  # Read it through `whose_turn`, because older battles have none.
    former_names: tuple[tuple[int, str], ...] = ()  # Earlier lines of the log still use these.
    declarations: dict[int, tuple[Declaration, ...]] = field(default_factory=dict)  # They last for a turn or phase.
    results: tuple[Resolved, ...] = ()  # These exchanges have been resolved in the current phase.
    times_attacked: dict[int, int] = field(default_factory=dict)  # The count lasts for a battle.
    last_target: dict[int, int] = field(default_factory=dict)
    focus: tuple[int | None, int] | None = None  # See `focused_on`. It is always None between commands.

    def copy(self) -> "State":
        return replace(
            self,
            rules=dict(self.rules),
            combatants={who: combatant.copy() for who, combatant in self.combatants.items()},
            departed=dict(self.departed),
            effects=dict(self.effects),
            exchanges=dict(self.exchanges),
            marks=dict(self.marks),
            records=dict(self.records),
            declarations=dict(self.declarations),
            times_attacked=dict(self.times_attacked),
            last_target=dict(self.last_target),
        )

    def name(self, who: int) -> str:
        return self.combatants[who].name if who in self.combatants else self.departed[who]

    def mention(self, who: int) -> str:
        """Returns the name as it is written into a line of the log, so that the line knows who is meant."""
        return wording.marked("name", self.name(who), who)

    def marks_of(self, who: int) -> Marks:
        return self.marks.get(who, NO_MARKS)

    def mob(self, who: int) -> list[int]:
        """Lists the members of someone's mob in order of arrival, or that one alone."""
        if not self.marks_of(who).mob:
            return [who]
        return [each for each in self.combatants if self.mob_key(each) == self.mob_key(who)]

    def mob_key(self, who: int) -> object:
        """Returns a value that is the same for the members of one mob, and for nobody else."""
        name = self.marks_of(who).mob
        return (name, self.combatants[who].side) if name and who in self.combatants else who

    @property
    def in_phase(self) -> bool:
        """Whether the current turn is a phase, which allies share."""
        return self.turn is not None and self.progress is not None and bool(self.progress.phases)

    @property
    def is_under_way(self) -> bool:
        """Whether turns are being taken. Round 0 has turns only in a system with a surprise round."""
        return self.round > 0 or bool(self.order)

    @property
    def actor(self) -> Combatant | None:
        return None if self.turn is None else self.combatants.get(self.turn)

    @property
    def acting(self) -> tuple[int, ...]:
        """Those whose turn it is."""
        if self.turn is None:
            return ()
        return self.progress.acting if self.progress is not None and self.progress.phases else (self.turn,)

    @property
    def stack(self) -> list[Exchange]:
        """Open exchanges in the order in which they are served.

        In a phase they queue, oldest first (P-4). Otherwise the turn's own come first, and the newest of those.
        """
        if not self.in_phase:
            return sorted(self.exchanges.values(), key=lambda exchange: (exchange.aside, -exchange.id))
        if self.focus is None:
            return list(self.exchanges.values())
        chosen, first_new = self.focus
        return sorted(self.exchanges.values(), key=lambda e: (e.id < first_new, e.id != chosen))

    @property
    def blocking(self) -> Exchange | None:
        """The exchange that the turn is waiting on, which commands call the open exchange."""
        return next(
            (e for e in (self.stack if self.in_phase else reversed(self.exchanges.values())) if not e.aside), None
        )

    @contextmanager
    def focused_on(self, exchange_id: int | None) -> Iterator[None]:
        """Puts one exchange at the head of a phase's queue for a moment, behind only those opened meanwhile."""
        before = self.focus
        self.focus = (exchange_id, self.next_id)
        try:
            yield
        finally:
            self.focus = before

    def owed_rolls(self) -> Iterator[tuple[Exchange, int, Roll]]:
        for exchange in self.stack:
            for index, roll in enumerate(exchange.rolls):
                if roll.owed:
                    yield exchange, index, roll

    def effects_on(self, who: int) -> list[Effect]:
        return [effect for effect in self.effects.values() if who in effect.holders]

    def lineup(self) -> list[Combatant]:
        """Lists everyone: those in the order, then those who have no place yet."""
        placed = [self.combatants[who] for who in self.order]
        if len(placed) == len(self.combatants):
            return placed
        return placed + [c for c in self.combatants.values() if c.id not in self.order]
