"""Playing a battle to its end with no people, as one long command that the engine runs like any other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from rollkeeper.core.combatants import records
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.model.events import ExchangeSet, FactSet, MeterChanged
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.model.state import State
from rollkeeper.core.play import engine, exchanges
from rollkeeper.core.rolls import dice, roll_call
from rollkeeper.core.ruleset.defaults import no_events
from rollkeeper.core.ruleset.system import Command, Context, Events, Roller, RuleSystem
from rollkeeper.core.ruleset.tactics import Tactics
from rollkeeper.core.turns import advance, initiative, phases, whose_turn

LAST_ROUND = 200  # A battle that lasts this many rounds is a stalemate.


@dataclass(slots=True)
class Ending:
    winner: str | None = None  # A stalemate has none.
    rounds: int = 0
    turns: int = 0
    phases: int = 0  # The turns within these are not counted.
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


def counts_as_phase(state: State) -> bool:
    """Says whether the current turn takes a phase's time. Someone with no ally for a neighbour only has a turn."""
    progress = state.progress
    if progress is None or not progress.phases:
        return False
    return progress.phases == phases.SIDES or len(progress.acting) > 1


def play(
    start: State,
    system: RuleSystem,
    tactics: type[Tactics],
    luck: Random,
    roll_die: Roller | None = None,
    fire_triggers: Command = no_events,
    saved: Mapping[str, Sequence[SavedCombatant]] | None = None,
) -> Ending:
    context = Context(start.copy(), system, roll_die or roller(luck), live=True, quiet=True)
    context.fire_triggers, context.saved = fire_triggers, lambda: saved or {}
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
    known = len(state.combatants)
    has_triggers = records.TRIGGERS in state.records
    has_shifted = False  # Tidying is slow, so it waits until someone has fallen or got up.
    to_act: list[Combatant] | None = None  # The next to act is last. It is None until the turn has been counted.
    while state.round < first_round + LAST_ROUND:
        if has_triggers and (has_shifted or not state.exchanges):
            armed, moment = state.records[records.TRIGGERS], (state.round, state.turn)
            yield from context.fire_triggers(context)  # A second wave must arrive before the battle is won.
            if state.records.get(records.TRIGGERS) is not armed:  # A trigger has run, and may have done anything.
                has_triggers, has_shifted, known = records.TRIGGERS in state.records, True, 0
                now_down = {c.id for c in state.combatants.values() if is_down(c)}
                ending.fallen, down = ending.fallen | (now_down - down), now_down
                to_act = to_act if moment == (state.round, state.turn) else None
        if has_shifted:
            has_shifted, step = False, exchanges.tidy(context)
            if len(state.combatants) != known:
                known, to_act = len(state.combatants), _with_arrivals(state, to_act)
                tactics.meet_everyone()
            tactics.take_stock()
            if winner := _last_standing(tactics, state, system):
                if to_act is None:  # A result that was already open has ended it.
                    _begin(state, tactics, ending)
                ending.winner, ending.rounds = winner, state.round - first_round + 1
                return
        elif state.exchanges:
            open_now = state.exchanges.values()
            is_queue = len(open_now) > 1 and state.in_phase
            step = _settle(context, tactics, next(iter(open_now) if is_queue else reversed(open_now)))
        else:
            if to_act is None:
                to_act = _begin(state, tactics, ending)
            if action := _next_action(context, tactics, to_act):
                step = action
            elif not state.order:  # Sides took turns until this round.
                to_act, step = None, initiative.ask_everyone(context)
            elif _can_go_on(state, system):
                to_act, step = None, advance.hand_on(context)
            else:
                break
        for event in step:
            yield event
            if type(event) is FactSet and event.who not in down and is_down(state.combatants[event.who]):
                down.add(event.who)  # They have fled, or are out of the fight in some other way with health left.
                ending.fallen, has_shifted = ending.fallen | {event.who}, True
            if type(event) is not MeterChanged or event.meter in turn_meters:
                continue
            if event.maximum_by:  # Someone has arrived.
                has_shifted = True
            elif is_down(state.combatants[event.who]) != (event.who in down):
                down ^= {event.who}
                ending.fallen |= down & {event.who}
                has_shifted = True
                if to_act is not None and event.who not in down and event.who in state.acting:
                    to_act.insert(0, state.combatants[event.who])  # P-7
    ending.rounds = state.round - first_round


def _with_arrivals(state: State, to_act: list[Combatant] | None) -> list[Combatant] | None:
    """Lists afresh who has the turn or phase. Those who have spent their actions are passed over later."""
    return None if to_act is None else [state.combatants[who] for who in reversed(state.acting)]


def _last_standing(tactics: Tactics, state: State, system: RuleSystem) -> str | None:
    """Returns the winner. A side also wins when a trigger has taken its last enemies out of the battle."""
    return next(iter(tactics.allies)) if len(tactics.allies) == 1 else whose_turn.winner(state, system)


def _can_go_on(state: State, system: RuleSystem) -> bool:
    # Asking about one combatant is much quicker than finding who is next.
    if state.turn is not None and whose_turn.takes_turns(state, system, state.combatants[state.turn]):
        return True
    return whose_turn.up_next(state, system) is not None


def _begin(state: State, tactics: Tactics, ending: Ending) -> list[Combatant]:
    """Counts a turn or a phase, and lists those who act in it, with the first of them last."""
    if counts_as_phase(state):
        ending.phases += 1
        return sorted(map(state.combatants.__getitem__, reversed(state.acting)), key=tactics.helps_allies)
    if state.turn is None:
        return []
    ending.turns += 1
    return [state.combatants[state.turn]]


def _next_action(context: Context, tactics: Tactics, to_act: list[Combatant]) -> Events | None:
    """Finds the next action, and drops from `to_act` those who have none.

    Each is resolved before the next is chosen, since an attack whose target fell first would be aimed anew (P-6).
    """
    state, system = context.state, context.system
    while to_act:
        if whose_turn.takes_turns(state, system, actor := to_act[-1]):
            choose = tactics.action if system.turns.has_action_left(actor) else tactics.follow_up
            if action := choose(actor):
                return action
        to_act.pop()
    return None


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
