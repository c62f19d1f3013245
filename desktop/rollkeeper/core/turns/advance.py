"""Beginning and ending turns and rounds."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, filterfalse

from rollkeeper.core.combatants import effects, meters
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, RoundProgress
from rollkeeper.core.model.events import FactSet, Logged, OrderSet, ProgressSet, TurnSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.defaults import no_events
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.turns import phases, whose_turn


def begin_order(order: tuple[int, ...]) -> Events:
    """Sets an order in which nobody has had a turn yet."""
    yield OrderSet(order)
    yield ProgressSet(RoundProgress())


def end_turn(context: Context) -> Events:
    """Ends the current turn or phase, and begins the next. One at a time, a turn that is lost passes by itself."""
    state, system = context.state, context.system
    whose_turn.require_started(state)
    if not _is_any_able(context, state.acting) and whose_turn.up_next(state, system) is None:
        raise Refusal("Everyone is down or away, so there is no next turn. Heal someone, or start a new battle.")
    yield from hand_on(context)
    while state.actor and not (state.in_phase or state.blocking) and system.turns.is_lost(state, state.actor):
        yield from hand_on(context)


def hand_on(context: Context) -> Events:
    """Moves on by one turn, for a caller that knows that someone can take it."""
    return chain(finish(context, context.state.acting), begin_next(context))


def _is_any_able(context: Context, whom: Sequence[int]) -> bool:
    state = context.state
    for who in whom:  # noqa: SIM110 - A forecast asks at every turn, and this is twice as quick as `any`.
        if whose_turn.takes_turns(state, context.system, state.combatants[who]):
            return True
    return False


def begin_next(context: Context) -> Events:
    """Begins the turn of the first in the order who has not had one. Those who cannot take it are passed over."""
    state = context.state
    while True:
        if phases.RECORD in state.records and not whose_turn.progress(state).begun:
            yield from phases.arrange_round(context)
        progress = state.progress or whose_turn.progress(state)
        first = next(filterfalse(progress.done.__contains__, state.order), None)
        group = () if first is None else phases.group_of(state, context.system, first) if progress.phases else (first,)
        # This is checked each time round, because the start of a turn can itself bring someone down.
        if not _is_any_able(context, group) and not _is_any_able(context, state.order):
            yield TurnSet(None, state.round)
            return
        if not group:
            yield from _next_round(context)
            if not state.order:
                return
            continue
        yield from begin(context, group)
        if _is_any_able(context, group):
            return
        yield from finish(context, group)


def begin(context: Context, group: tuple[int, ...]) -> Events:
    """Gives the turn to one combatant, or the phase to several. All their turns begin now (P-3)."""
    state = context.state
    before = state.progress or whose_turn.progress(state)
    paused = before.paused and before.paused.difference(group)
    begun, acting = before.begun.union(group), group if before.phases else ()
    yield ProgressSet(RoundProgress(before.done, paused, begun, before.ended, before.number + 1, before.phases, acting))
    yield TurnSet(group[0], state.round)
    if not context.quiet and _is_any_able(context, group):
        yield Logged(
            f"{phases.title(state)}." if before.phases else f"{state.mention(group[0])}'s turn.", "turn", group
        )
    for who in group:
        if who not in before.paused:  # A paused turn goes on as it was.
            yield from _start_of_turn(context, state.combatants[who], is_first_time=who not in before.begun)


def join_phase(context: Context, who: int) -> Events:
    """Lets a late arrival act in the phase that is under way."""
    state = context.state
    before = whose_turn.progress(state)
    acting = tuple(each for each in state.order if each == who or each in before.acting)
    yield ProgressSet(replace(before, begun=before.begun | {who}, acting=acting))
    yield from _start_of_turn(context, state.combatants[who], is_first_time=True)


def leave_turn(state: State, whom: Sequence[int]) -> Events:
    """Takes combatants out of the current turn or phase without ending it for them. The rest of a phase goes on."""
    rest, before = tuple(who for who in state.acting if who not in whom), whose_turn.progress(state)
    if state.turn in whom:
        yield TurnSet(next(iter(rest), None), state.round)
    if before.phases and rest != before.acting:
        yield ProgressSet(replace(before, acting=rest))


def _start_of_turn(context: Context, combatant: Combatant, *, is_first_time: bool) -> Events:
    """Refills a turn. One that the host gives again brings no upkeep."""
    state, turns = context.state, context.system.turns
    if is_first_time and state.effects:
        yield from effects.pass_boundary(context, combatant.id, "turn-start")
    yield from meters.fill(combatant, *turns.meters)
    if turns.began is not no_events:  # A forecast gains much by not calling the parts that a system leaves out.
        yield from turns.began(context, combatant)
    if is_first_time and turns.upkeep_before is not no_events:
        yield from turns.upkeep_before(context, combatant)


def finish(context: Context, group: Sequence[int]) -> Events:
    """Ends these combatants' turns, without beginning another."""
    state, turns = context.state, context.system.turns
    before = state.progress or whose_turn.progress(state)
    for who in group:
        is_first_time = who not in before.ended
        if is_first_time and state.effects:
            yield from effects.pass_boundary(context, who, "turn-end")
        if turns.ended is not no_events:
            yield from turns.ended(context, state.combatants[who])
        if is_first_time and turns.upkeep_after is not no_events:
            yield from turns.upkeep_after(context, state.combatants[who])
    done = before.done.union(group)
    ended = done if before.ended == before.done else before.ended.union(group)
    yield ProgressSet(
        RoundProgress(done, before.paused, before.begun, ended, before.number, before.phases, before.acting)
    )


def step_aside(context: Context) -> Events:
    """Pauses the current turn so that someone else can go. A turn with no action left is ended instead."""
    state = context.state
    if whose_turn.is_spent(state, context.system):
        yield from finish(context, state.acting)
    else:
        before = whose_turn.progress(state)
        yield ProgressSet(replace(before, paused=before.paused.union(state.acting)))


def _next_round(context: Context) -> Events:
    state = context.state
    if (usual := whose_turn.usual_order(state)) != state.order:
        yield OrderSet(usual)
    for combatant in state.combatants.values():
        if combatant.facts:
            stale = [fact for fact in (whose_turn.DELAYED, *whose_turn.OLD_FACTS) if fact in combatant.facts]
            yield from (FactSet(combatant.id, fact, None) for fact in stale)
    yield from effects.pass_boundary(context, None, "round-end")
    yield from context.system.turns.round_ended(context)
    needs_initiative = whose_turn.progress(state).phases == phases.SIDES != phases.chosen(state)
    yield TurnSet(None, state.round + 1)
    yield ProgressSet(RoundProgress())
    if needs_initiative:
        yield OrderSet(())  # The engine asks for it, since no dice gave this order.
    if not context.quiet:
        yield Logged(f"Round {state.round}", "round")
    yield from context.system.turns.round_began(context)


def set_round(context: Context, number: int) -> Events:
    whose_turn.require_started(context.state)
    yield TurnSet(context.state.turn, number)
    yield Logged(f"The host makes it round {number}.")
