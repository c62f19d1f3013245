"""Playing a battle to its end with nobody at the table, by the same commands and events as a real one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from random import Random

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.apply import CHANGES
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.events import Event, MeterChanged
from rollkeeper.core.model.state import State
from rollkeeper.core.play import exchanges
from rollkeeper.core.rolls import dice, roll_call
from rollkeeper.core.ruleset.system import Context, Roller, RuleSystem
from rollkeeper.core.ruleset.tactics import Tactics
from rollkeeper.core.turns import advance, initiative, whose_turn

LAST_ROUND = 200  # Rounds after which a battle is a stalemate.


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
    if len({c.side for c in state.combatants.values() if not system.combatants.is_down(c)}) < 2:
        raise Refusal("A forecast needs someone standing on each of two sides.")
    fighting = {key: exchange for key, exchange in state.exchanges.items() if exchange.kind != roll_call.KIND}
    return replace(state.copy(), exchanges=fighting, tray=(), chat_marks=(), last=None, last_is_fresh=False)


class _Battle:
    def __init__(
        self, state: State, system: RuleSystem, tactics: type[Tactics], luck: Random, roll_die: Roller
    ) -> None:
        self._state, self._system = state, system
        self._context = Context(state, system, roll_die, live=True, quiet=True)
        self._tactics = tactics(self._context, luck)
        self._down = {c.id for c in state.combatants.values() if system.combatants.is_down(c)}
        self._fallen, self._has_shifted = set[int](), False
        self._changes = {**CHANGES, MeterChanged: self._watching(CHANGES[MeterChanged])}

    def _watching(self, change: Callable[[State, MeterChanged], None]) -> Callable[[State, MeterChanged], None]:
        down, is_down = self._down, self._system.combatants.is_down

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
        context, open_ones, tactics = self._context, self._state.exchanges, self._tactics
        if reaction := tactics.reaction(exchange):
            self._run(reaction)
            exchange = open_ones[exchange.id]
        rolls = [roll.with_dice(roll.dice + dice.thrown(context, roll)) for roll in exchange.rolls]
        exchange = open_ones[exchange.id] = exchange.with_rolls(tuple(rolls))
        if exchange.questions and not exchange.complete:
            asked = next(question.prompt for question in exchange.questions if question.owed)
            raise Refusal(f'A forecast cannot answer "{asked}" Fill that in on the sheet first.')
        while thought := tactics.second_thought(exchange):
            self._run(thought)
            exchange = open_ones[exchange.id]
        del open_ones[exchange.id]
        self._run(
            initiative.resolve(context, exchange)
            if exchange.kind in initiative.KINDS
            else self._system.exchanges.resolve(context, exchange)
        )

    def play(self) -> Ending:
        state, system, context, tactics, run = self._state, self._system, self._context, self._tactics, self._run
        first_round, turn_count = max(state.round, 1), 1
        if not initiative.has_started(state):
            run(initiative.start(context))
        while state.round < first_round + LAST_ROUND:
            if self._has_shifted:
                self._has_shifted = False
                run(exchanges.tidy(context))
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
                and (action := (tactics.action if system.turns.has_action_left(actor) else tactics.follow_up)(actor))
            ):
                run(action)
            elif is_able or whose_turn.up_next(state, system):
                turn_count += 1
                run(advance.end_turn(context))
            else:
                break
        return Ending(None, state.round - first_round, turn_count, frozenset(self._fallen))


def play(
    start: State, system: RuleSystem, tactics: type[Tactics], luck: Random, roll_die: Roller | None = None
) -> Ending:
    return _Battle(start.copy(), system, tactics, luck, roll_die or roller(luck)).play()
