"""Playing a battle to its end with nobody at the table, by the same commands and events as a real one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random

from rollkeeper.core import dice, exchanges, initiative, roll_call, turns, whose_turn
from rollkeeper.core.apply import CHANGES
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import Event, MeterChanged
from rollkeeper.core.model import Combatant, Exchange
from rollkeeper.core.state import State
from rollkeeper.core.system import RuleSystem
from rollkeeper.core.table import Events, Roller, Table

LAST_ROUND = 200  # Rounds after which a battle is a stalemate.


class Tactics(ABC):
    """How a forecast plays. A system has its own as `TACTICS` in a `tactics` module. One is made for each battle."""

    about: str  # For the window and the docs.

    def __init__(self, table: Table, luck: Random) -> None:
        self.table, self._random = table, luck.random
        self.allies: dict[str, list[Combatant]] = {}  # By side, the downed included.
        for combatant in table.state.combatants.values():
            self.allies.setdefault(combatant.side, []).append(combatant)
        self.enemies: dict[str, list[Combatant]] = {}  # Those standing.
        self.take_stock()

    def take_stock(self) -> None:
        """Called whenever someone has fallen or got up."""
        standing = [c for c in self.table.state.combatants.values() if not self.table.system.is_down(c)]
        self.enemies = {side: [c for c in standing if c.side != side] for side in self.allies}

    def victim(self, actor: Combatant, targets: Sequence[Combatant], health: str) -> Combatant:
        """Players finish off the weakest. A host spreads the NPCs' blows about."""
        if not actor.is_player:
            return targets[int(self._random() * len(targets))]
        weakest = targets[0]
        for target in targets:
            if target.meters[health].value < weakest.meters[health].value:
                weakest = target
        return weakest

    @abstractmethod
    def action(self, actor: Combatant) -> Events | None:
        """One action, or None to pass."""

    def follow_up(self, actor: Combatant) -> Events | None:
        """A lesser action, once the main ones are spent."""
        return None

    def reaction(self, exchange: Exchange) -> Events | None:
        """Before the dice of an exchange are rolled."""
        return None

    def second_thought(self, exchange: Exchange) -> Events | None:
        """Once its dice are in, and again after each."""
        return None


@dataclass(frozen=True, slots=True)
class Ending:
    winner: str | None  # None for a stalemate.
    rounds: int
    turns: int
    fallen: frozenset[int]  # Those who went down at any time.


def roller(luck: Random) -> Roller:
    random = luck.random
    return lambda sides: int(random() * sides) + 1


def prepared(state: State, system: RuleSystem) -> State:
    """Without what waits on people and has no bearing on the fight."""
    if len({c.side for c in state.combatants.values() if not system.is_down(c)}) < 2:
        raise Refusal("A forecast needs someone standing on each of two sides.")
    fighting = {key: exchange for key, exchange in state.exchanges.items() if exchange.kind != roll_call.KIND}
    return replace(state.copy(), exchanges=fighting, tray=(), chat_marks=(), last=None, last_is_fresh=False)


class _Battle:
    def __init__(
        self, state: State, system: RuleSystem, tactics: type[Tactics], luck: Random, roll_die: Roller
    ) -> None:
        self._state, self._system = state, system
        self._table = Table(state, system, roll_die, live=True, quiet=True)
        self._tactics = tactics(self._table, luck)
        self._down = {c.id for c in state.combatants.values() if system.is_down(c)}
        self._fallen, self._has_shifted = set[int](), False
        self._changes = {**CHANGES, MeterChanged: self._watching(CHANGES[MeterChanged])}

    def _watching(self, change: Callable[[State, MeterChanged], None]) -> Callable[[State, MeterChanged], None]:
        down, is_down = self._down, self._system.is_down

        def watched(state: State, event: MeterChanged) -> None:
            change(state, event)
            if is_down(state.combatants[event.who]) != (event.who in down):
                down.symmetric_difference_update((event.who,))
                self._fallen |= down & {event.who}
                self._has_shifted = True

        return watched

    def _run(self, events: Iterable[Event]) -> None:
        changes, state = self._changes, self._state
        for event in events:
            changes[type(event)](state, event)

    def _settle(self, exchange: Exchange) -> None:
        table, open_ones, tactics = self._table, self._state.exchanges, self._tactics
        if reaction := tactics.reaction(exchange):
            self._run(reaction)
            exchange = open_ones[exchange.id]
        rolls = [roll.with_dice(roll.dice + dice.thrown(table, roll)) for roll in exchange.rolls]
        exchange = open_ones[exchange.id] = exchange.with_rolls(tuple(rolls))
        if exchange.questions and not exchange.complete:
            asked = next(question.prompt for question in exchange.questions if question.owed)
            raise Refusal(f'A forecast cannot answer "{asked}" Fill that in on the sheet first.')
        while thought := tactics.second_thought(exchange):
            self._run(thought)
            exchange = open_ones[exchange.id]
        del open_ones[exchange.id]
        self._run(
            initiative.resolve(table, exchange)
            if exchange.kind in initiative.KINDS
            else self._system.resolve(table, exchange)
        )

    def play(self) -> Ending:
        state, system, table, tactics, run = self._state, self._system, self._table, self._tactics, self._run
        first_round, turn_count = max(state.round, 1), 1
        if not initiative.has_started(state):
            run(initiative.start(table))
        while state.round < first_round + LAST_ROUND:
            if self._has_shifted:
                self._has_shifted = False
                run(exchanges.tidy(table))
                tactics.take_stock()
                if winner := whose_turn.winner(state, system):
                    return Ending(winner, state.round - first_round + 1, turn_count, frozenset(self._fallen))
            if state.exchanges:
                self._settle(next(reversed(state.exchanges.values())))
                continue
            actor = state.actor
            is_able = actor is not None and whose_turn.takes_turns(state, system, actor)
            if (
                actor
                and is_able
                and (action := (tactics.action if system.has_action_left(actor) else tactics.follow_up)(actor))
            ):
                run(action)
            elif is_able or whose_turn.up_next(state, system):
                turn_count += 1
                run(turns.end_turn(table))
            else:
                break
        return Ending(None, state.round - first_round, turn_count, frozenset(self._fallen))


def play(
    start: State, system: RuleSystem, tactics: type[Tactics], luck: Random, roll_die: Roller | None = None
) -> Ending:
    return _Battle(start.copy(), system, tactics, luck, roll_die or roller(luck)).play()
