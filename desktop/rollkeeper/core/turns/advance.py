"""Beginning and ending turns and rounds."""

from dataclasses import replace
from itertools import filterfalse

from rollkeeper.core.combatants import effects, meters
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, RoundProgress
from rollkeeper.core.model.events import FactSet, Logged, OrderSet, ProgressSet, TurnSet
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.turns import whose_turn


def begin_order(order: tuple[int, ...]) -> Events:
    """Sets an order in which nobody has had a turn yet."""
    yield OrderSet(order)
    yield ProgressSet(RoundProgress())


def end_turn(context: Context) -> Events:
    """Ends the current turn and begins the next."""
    state, system = context.state, context.system
    whose_turn.require_started(state)
    actor = state.actor
    if not (actor and whose_turn.takes_turns(state, system, actor)) and whose_turn.up_next(state, system) is None:
        raise Refusal("Everyone is down or away, so there is no next turn. Heal someone, or start a new battle.")
    if actor is not None:
        yield from finish(context, actor)
    yield from begin_next(context)


def begin_next(context: Context) -> Events:
    """Begins the turn of the first in the order who has not had one. Those who cannot take it are passed over."""
    state, system = context.state, context.system
    while True:
        who = next(filterfalse(whose_turn.progress(state).done.__contains__, state.order), None)
        combatant = None if who is None else state.combatants[who]
        is_able = combatant is not None and whose_turn.takes_turns(state, system, combatant)
        # This is checked each time round, because the start of a turn can itself bring someone down.
        if not is_able and not any(whose_turn.takes_turns(state, system, state.combatants[w]) for w in state.order):
            yield TurnSet(None, state.round)
            return
        if combatant is None:
            yield from _next_round(context)
            if not state.order:
                return
            continue
        yield from begin(context, combatant)
        if whose_turn.takes_turns(state, system, combatant):
            return
        yield from finish(context, combatant)


def begin(context: Context, combatant: Combatant) -> Events:
    """Gives someone the turn. A paused turn goes on as it was, and one that is given again brings no upkeep."""
    state, system, who = context.state, context.system, combatant.id
    before = whose_turn.progress(state)
    paused = before.paused and before.paused - {who}
    yield ProgressSet(RoundProgress(before.done, paused, before.begun | {who}, before.ended))
    yield TurnSet(who, state.round)
    if not context.quiet and whose_turn.takes_turns(state, system, combatant):
        yield Logged(f"{combatant.mention}'s turn.", "turn", (who,))
    if who in before.paused:
        return
    is_first_time = who not in before.begun
    if is_first_time and state.effects:
        yield from effects.pass_boundary(state, who, "turn-start")
    yield from meters.fill(combatant, *system.turns.meters)
    yield from system.turns.began(context, combatant)
    if is_first_time:
        yield from system.turns.upkeep_before(context, combatant)


def finish(context: Context, combatant: Combatant) -> Events:
    """Ends someone's turn, without beginning another."""
    state, who = context.state, combatant.id
    before = whose_turn.progress(state)
    is_first_time = who not in before.ended
    if is_first_time and state.effects:
        yield from effects.pass_boundary(state, who, "turn-end")
    yield from context.system.turns.ended(context, combatant)
    if is_first_time:
        yield from context.system.turns.upkeep_after(context, combatant)
    yield ProgressSet(RoundProgress(before.done | {who}, before.paused, before.begun, before.ended | {who}))


def step_aside(context: Context) -> Events:
    """Pauses the current turn so that someone else can go. A turn with no action left is ended instead."""
    state = context.state
    if state.actor is None:
        return
    if whose_turn.is_spent(state, context.system):
        yield from finish(context, state.actor)
    else:
        before = whose_turn.progress(state)
        yield ProgressSet(replace(before, paused=before.paused | {state.actor.id}))


def _next_round(context: Context) -> Events:
    state = context.state
    if (usual := whose_turn.usual_order(state)) != state.order:
        yield OrderSet(usual)
    for combatant in state.combatants.values():
        if combatant.facts:
            stale = [fact for fact in (whose_turn.DELAYED, *whose_turn.OLD_FACTS) if fact in combatant.facts]
            yield from (FactSet(combatant.id, fact, None) for fact in stale)
    yield from effects.pass_boundary(state, None, "round-end")
    yield from context.system.turns.round_ended(context)
    yield ProgressSet(RoundProgress())
    yield TurnSet(None, state.round + 1)
    yield Logged(f"Round {state.round}", "round")
    yield from context.system.turns.round_began(context)


def set_round(context: Context, number: int) -> Events:
    whose_turn.require_started(context.state)
    yield TurnSet(context.state.turn, number)
    yield Logged(f"The host makes it round {number}.")
