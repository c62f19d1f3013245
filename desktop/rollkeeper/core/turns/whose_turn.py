"""Who has had a turn in this round, who may act now, and who is still to come. Nothing else works that out."""

from collections.abc import Container, Sequence
from itertools import chain

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, RoundProgress
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import RuleSystem

DELAYED = "came-after"  # This fact about someone who has delayed lists those who stood before them.
# The first release stored no progress. It kept a position in the order, and these two facts.
OLD_FACTS = _HAS_ACTED, _RESUMES = "has-acted", "resumes"


def progress(state: State) -> RoundProgress:
    """Returns how far the round has got. In a battle from the first release, ask before changing the order."""
    if state.progress is not None:
        return state.progress
    passed = state.order[: state.order.index(state.turn)] if state.turn in state.order else ()
    done = frozenset(who for who in state.order if who in passed or _HAS_ACTED in state.combatants[who].facts)
    paused = frozenset(who for who in state.order if _RESUMES in state.combatants[who].facts) - done
    return RoundProgress(done, paused, begun=done | paused | set(state.acting), ended=done)


def takes_turns(state: State, system: RuleSystem, combatant: Combatant) -> bool:
    return not (
        system.combatants.is_down(combatant) or (combatant.id in state.marks and state.marks[combatant.id].away)
    )


def waiting(state: State) -> list[int]:
    """Lists those whose turn is still to come in this round, in the order in which they will take it."""
    done, acting = progress(state).done, state.acting
    return [who for who in state.order if who not in done and who not in acting]


def to_act(state: State, system: RuleSystem) -> list[Combatant]:
    """Lists those whose turn it is who are standing, are not away, and have an action left."""
    acting = (state.combatants[who] for who in state.acting)
    return [c for c in acting if takes_turns(state, system, c) and system.turns.has_action_left(c)]


def actor(state: State, system: RuleSystem) -> Combatant | None:
    """Returns whoever an action with no name is for. In a phase, that is the first who is still to act."""
    if not state.in_phase:
        return state.actor
    return next(iter(to_act(state, system)), state.combatants[state.acting[0]])


def placed(order: tuple[int, ...], moved: Sequence[int], after: int | None) -> tuple[int, ...]:
    """Returns the order with some combatants moved behind another, or to the front."""
    others = [each for each in order if each not in moved]
    place = 0 if after is None else others.index(after) + 1
    return (*others[:place], *moved, *others[place:])


def usual_order(state: State) -> tuple[int, ...]:
    """Returns the order as it would be if nobody had delayed."""
    order = state.order
    delayed = {who: facts[DELAYED] for who in order if DELAYED in (facts := state.combatants[who].facts)}
    for who, before in sorted(delayed.items(), key=lambda item: len(item[1])):
        order = placed(order, [who], next((each for each in reversed(before) if each in order), None))
    return order


def up_next(state: State, system: RuleSystem, passed_over: Container[int] = ()) -> Combatant | None:
    """Returns whoever takes the next turn, in this round or at the top of the next."""
    ahead = (state.combatants[who] for who in chain(waiting(state), usual_order(state)) if who not in passed_over)
    return next((combatant for combatant in ahead if takes_turns(state, system, combatant)), None)


def place_has_passed(state: State, who: int) -> bool:
    """Says whether the round has already gone by this combatant's place in the order."""
    return state.turn is not None and progress(state).done.issuperset(state.order[: state.order.index(who)])


def is_spent(state: State, system: RuleSystem) -> bool:
    """Says whether the turn, or the whole phase, has no action left in it."""
    return state.turn is not None and not to_act(state, system)


def is_untouched(state: State, system: RuleSystem) -> bool:
    """Says whether nothing of the turn has been spent, so that someone else can still go before it."""
    if state.actor is None or state.blocking is not None or state.in_phase:
        return False
    return all(meter.value == meter.maximum for meter in map(state.actor.meter, system.turns.meters))


def winner(state: State, system: RuleSystem) -> str | None:
    """Returns the last side standing, once another has fallen."""
    everyone, last = state.combatants.values(), None
    for combatant in everyone if state.is_under_way else ():
        if combatant.side != last and not system.combatants.is_down(combatant):
            if last is not None:
                return None
            last = combatant.side
    return last if any(combatant.side != last for combatant in everyone) else None


def require_started(state: State) -> None:
    if not state.order:
        raise Refusal("Initiative is not settled, so it is nobody's turn yet.")
