"""Playing a battle to its end with no people, as one long command that the engine runs like any other."""

from dataclasses import dataclass, replace
from random import Random

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.events import ExchangeSet, MeterChanged
from rollkeeper.core.model.state import State
from rollkeeper.core.play import engine, exchanges
from rollkeeper.core.rolls import dice, roll_call
from rollkeeper.core.ruleset.system import Context, Events, Roller, RuleSystem
from rollkeeper.core.ruleset.tactics import Tactics
from rollkeeper.core.turns import advance, initiative, whose_turn

LAST_ROUND = 200  # A battle that lasts this many rounds is a stalemate.


@dataclass(slots=True)
class Ending:
    winner: str | None = None  # A stalemate has none.
    rounds: int = 0
    turns: int = 1
    fallen: frozenset[int] = frozenset()  # These went down at some time, whether or not they got up again.


def roller(luck: Random) -> Roller:
    random = luck.random
    return lambda sides: int(random() * sides) + 1


def prepared(state: State, system: RuleSystem) -> State:
    """Returns a copy without the roll calls and chat dice, which wait on people and have no bearing on the fight."""
    if len({c.side for c in state.combatants.values() if not system.combatants.is_down(c)}) < 2:
        raise Refusal("A forecast needs someone standing on each of two sides.")
    fighting = {key: exchange for key, exchange in state.exchanges.items() if exchange.kind != roll_call.KIND}
    return replace(state.copy(), exchanges=fighting, tray=(), chat_marks=(), last=None, last_is_fresh=False)


def play(
    start: State, system: RuleSystem, tactics: type[Tactics], luck: Random, roll_die: Roller | None = None
) -> Ending:
    context = Context(start.copy(), system, roll_die or roller(luck), live=True, quiet=True)
    ending = Ending()
    engine.run(context, lambda context: _battle(context, tactics(context, luck), ending))
    return ending


def _battle(context: Context, tactics: Tactics, ending: Ending) -> Events:
    """Plays until one side is left, and writes into `ending` how it went."""
    state, system, is_down = context.state, context.system, context.system.combatants.is_down
    down = {c.id for c in state.combatants.values() if is_down(c)}
    first_round, turn_meters = max(state.round, 1), system.turns.meters
    if not initiative.has_started(state):
        yield from initiative.start(context)
    has_shifted = False  # Tidying is slow, so it waits until someone has fallen or got up.
    while state.round < first_round + LAST_ROUND:
        if has_shifted:
            has_shifted, step = False, exchanges.tidy(context)
            tactics.take_stock()
            if winner := whose_turn.winner(state, system):
                ending.winner, ending.rounds = winner, state.round - first_round + 1
                return
        elif state.exchanges:
            step = _settle(context, tactics, next(reversed(state.exchanges.values())))
        elif (actor := state.actor) and whose_turn.takes_turns(state, system, actor):
            choose = tactics.action if system.turns.has_action_left(actor) else tactics.follow_up
            step = choose(actor) or _end_turn(context, ending)
        elif whose_turn.up_next(state, system):
            step = _end_turn(context, ending)
        else:
            break
        for event in step:
            yield event
            if type(event) is not MeterChanged or event.meter in turn_meters:
                continue
            if is_down(state.combatants[event.who]) != (event.who in down):
                down ^= {event.who}
                ending.fallen |= down & {event.who}
                has_shifted = True
    ending.rounds = state.round - first_round


def _end_turn(context: Context, ending: Ending) -> Events:
    ending.turns += 1
    return advance.end_turn(context)


def _settle(context: Context, tactics: Tactics, exchange: Exchange) -> Events:
    """Rolls an exchange's dice and applies its result. Nobody will take that back, so no reversal is kept."""
    still_open = context.state.exchanges
    if reaction := tactics.reaction(exchange):
        yield from reaction
        exchange = still_open[exchange.id]
    rolls = [roll.with_dice(roll.dice + dice.thrown(context, roll)) for roll in exchange.rolls]
    exchange = exchange.with_rolls(tuple(rolls))
    if exchange.questions and not exchange.complete:
        asked = next(question.prompt for question in exchange.questions if question.owed)
        raise Refusal(f'A forecast cannot answer "{asked}" Fill that in on the sheet first.')
    while change := tactics.second_thought(exchange):
        yield ExchangeSet(exchange)  # A re-roll looks for the dice in the state.
        yield from change
        exchange = still_open[exchange.id]
    yield from exchanges.apply_result(context, exchange)
