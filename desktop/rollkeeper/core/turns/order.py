"""Changing the order in the middle of a round, so that everyone who is able still has exactly one turn in it."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.events import FactSet, Logged, OrderSet, ProgressSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.turns import advance, whose_turn


def rearrange(state: State, order: tuple[int, ...], moved: Sequence[int] = ()) -> Events:
    """Sets a new order. Those in `moved` keep their new places for good, even if they had delayed."""
    if state.progress is None:
        yield ProgressSet(whose_turn.progress(state))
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


def place(context: Context, who: int, after: int | None) -> Events:
    """Moves a combatant for the rest of the battle. Whoever has the turn and is moved down hands it on."""
    state = context.state
    if missing := [each for each in (who, after) if each is not None and each not in state.order]:
        raise Refusal(f"{state.name(missing[0])} has no place in the order yet.")
    if who == after:
        raise Refusal(f"{state.name(who)} cannot come after themselves.")
    hands_on = who == state.turn and after in state.order[state.order.index(who) + 1 :]
    yield from rearrange(state, whose_turn.placed(state.order, who, after), [who])
    where = "first" if after is None else f"after {state.mention(after)}"
    yield Logged(f"{state.mention(who)} now goes {where} in the order.", "note", (who,))
    if hands_on:
        yield from advance.step_aside(context)
        yield from advance.begin_next(context)
    else:
        yield from let_in(context, [who])


def delay(context: Context, who: int, after: int | None = None) -> Events:
    """Puts a turn off to the end of this round, or until after someone else's."""
    state, system = context.state, context.system
    whose_turn.require_started(state)
    name, ahead = state.name(who), [*state.acting, *whose_turn.waiting(state)] if state.acting else []
    if who not in ahead or (who == state.turn and whose_turn.is_spent(state, system)):
        raise Refusal(f"{name} has no turn left in this round.")
    if after is None:
        able = [each for each in ahead if each == who or whose_turn.takes_turns(state, system, state.combatants[each])]
        after = able[-1]
    if after == who:
        raise Refusal(f"{name} is last already.")
    if after not in ahead[ahead.index(who) + 1 :]:
        raise Refusal(f"{state.name(after)} does not come after {name}.")
    usual = whose_turn.usual_order(state)
    yield FactSet(who, whose_turn.DELAYED, list(usual[: usual.index(who)]))
    yield from rearrange(state, whose_turn.placed(state.order, who, after))
    yield Logged(f"{state.mention(who)} delays until after {state.mention(after)}.", "note", (who, after))
    if who == state.turn:
        yield from advance.step_aside(context)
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
    if who == state.turn:
        # A script may follow `place Cato first` with `turn Cato`, although the move has given him the turn.
        if not before.paused:
            raise Refusal(f"It is already {combatant.name}'s turn.")
        yield Logged(f"It is {combatant.mention}'s turn.", "note", (who,))
        return
    yield from context.forbid(f"{combatant.name} is down." if context.system.combatants.is_down(combatant) else None)
    yield Logged(f"The host gives the turn to {combatant.mention}.", "note", (who,))
    position, furthest = state.order.index(who), max(map(state.order.index, (*state.acting, who)))
    if who not in before.done and (
        who in before.paused or whose_turn.DELAYED in combatant.facts or position < furthest
    ):
        yield from advance.step_aside(context)
    else:
        done = frozenset(state.order[:position]) | before.done.intersection(state.order[furthest + 1 :])
        yield ProgressSet(replace(before, done=done))
    yield from advance.begin(context, combatant)
