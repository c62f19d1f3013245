"""Changing the order in the middle of a round, so that everyone who is able still has exactly one turn in it."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.events import FactSet, Logged, OrderSet, ProgressSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.turns import advance, phases, whose_turn


def rearrange(state: State, order: tuple[int, ...], moved: Sequence[int] = ()) -> Events:
    """Sets a new order. Those in `moved` keep their new places for good, even if they had delayed."""
    before = whose_turn.progress(state)
    if (now := replace(before, acting=tuple(who for who in order if who in before.acting))) != state.progress:
        yield ProgressSet(now)
    yield from (
        FactSet(who, whose_turn.DELAYED, None) for who in moved if whose_turn.DELAYED in state.combatants[who].facts
    )
    yield OrderSet(order)


def pass_over_late(state: State, arrivals: Sequence[int]) -> Events:
    """Leaves newcomers out of this round if it has already gone by the places that they were given."""
    for who in sorted(arrivals, key=state.order.index):
        if who != state.turn and whose_turn.place_has_passed(state, who):
            before = whose_turn.progress(state)
            yield ProgressSet(replace(before, done=before.done | {who}))


def let_in(context: Context, moved: Sequence[int]) -> Events:
    """Lets someone who was moved to a place that has passed go at once, unless the current turn is under way.

    In that case they go next, because the next turn is always that of the first who has not had one.
    """
    state, system = context.state, context.system
    able = (who for who in whose_turn.waiting(state) if whose_turn.takes_turns(state, system, state.combatants[who]))
    first = next(able, None)
    if first is None or first not in moved or not whose_turn.is_untouched(state, system):
        return
    if state.order.index(first) < state.order.index(state.turn):
        yield from advance.step_aside(context)
        yield from advance.begin_next(context)


def _block(state: State, who: int) -> list[int]:
    """Lists those who move with someone in the order, which is the whole of their mob."""
    mob = state.mob(who)
    return [each for each in state.order if each in mob]


def place(context: Context, who: int, after: int | None) -> Events:
    """Moves a combatant for the rest of the battle. Whoever has the turn and is moved down hands it on."""
    state = context.state
    if missing := [each for each in (who, after) if each is not None and each not in state.order]:
        raise Refusal(f"{state.name(missing[0])} has no place in the order yet.")
    moved = _block(state, who)
    if after in moved:
        raise Refusal(f"{state.name(who)} cannot come after themselves.")
    after = None if after is None else _block(state, after)[-1]
    hands_on = state.turn in moved and not state.in_phase and after in state.order[state.order.index(who) + 1 :]
    yield from rearrange(state, whose_turn.placed(state.order, moved, after), moved)
    where = "first" if after is None else f"after {state.mention(after)}"
    yield Logged(f"{state.mention(who)} now goes {where} in the order.", "note", (who,))
    if hands_on:
        yield from advance.step_aside(context)
        yield from advance.begin_next(context)
    else:
        yield from let_in(context, moved)


def delay(context: Context, who: int, after: int | None = None) -> Events:
    """Puts a turn off to the end of this round, or until after someone else's."""
    state, system = context.state, context.system
    whose_turn.require_started(state)
    to_act = [c.id for c in whose_turn.to_act(state, system)]
    name, ahead = state.name(who), [*to_act, *whose_turn.waiting(state)] if state.acting else []
    if who not in ahead:
        raise Refusal(f"{name} has no turn left in this round.")
    moved = [each for each in _block(state, who) if each in ahead]
    # Those who share the phase do not come after each other.
    later = [each for each in ahead[ahead.index(who) :] if each not in (*moved, *state.acting)]
    if after is None:
        after = next(
            (each for each in reversed(later) if whose_turn.takes_turns(state, system, state.combatants[each])), who
        )
    if after == who:
        raise Refusal(f"{name} is last already.")
    if after not in later:
        raise Refusal(f"{state.name(after)} does not come after {name}.")
    after, usual = _block(state, after)[-1], whose_turn.usual_order(state)
    yield from (FactSet(each, whose_turn.DELAYED, list(usual[: usual.index(each)])) for each in moved)
    yield from rearrange(state, whose_turn.placed(state.order, moved, after))
    yield Logged(f"{state.mention(who)} delays until after {state.mention(after)}.", "note", (who, after))
    if leaving := [each for each in moved if each in state.acting]:
        before = whose_turn.progress(state)
        yield ProgressSet(replace(before, paused=before.paused.union(leaving)))
        if len(leaving) < len(state.acting):
            yield from advance.leave_turn(state, leaving)
        else:
            yield from advance.begin_next(context)


def give_turn(context: Context, who: int) -> Events:
    """Carries out the host's correction of whose turn it is. The round goes on from that place in the order.

    Someone who had put their turn off, or is due next, only cuts in. Those whom they jump over still act.
    """
    state = context.state
    whose_turn.require_started(state)
    combatant, before = state.combatants[who], whose_turn.progress(state)
    if who not in state.order:
        raise Refusal(f"{combatant.name} has no place in the order yet.")
    if who in state.acting:
        # A script may follow `place Cato first` with `turn Cato`, although the move has given him the turn.
        if not before.paused:
            raise Refusal(f"It is already {combatant.name}'s turn.")
        yield Logged(f"It is {combatant.mention}'s turn.", "note", (who,))
        return
    yield from context.forbid(f"{combatant.name} is down." if context.system.combatants.is_down(combatant) else None)
    yield Logged(f"The host gives the turn to {combatant.mention}.", "note", (who,))
    group = phases.group_around(state, context.system, who)
    position, furthest = state.order.index(group[0]), max(map(state.order.index, (*state.acting, *group)))
    if who not in before.done and (
        who in before.paused or whose_turn.DELAYED in combatant.facts or position < furthest
    ):
        yield from advance.step_aside(context)
        group = tuple(each for each in group if each not in before.done)
    else:
        done = frozenset(state.order[:position]) | before.done.intersection(state.order[furthest + 1 :])
        yield ProgressSet(replace(before, done=done))
    yield from advance.begin(context, group)
