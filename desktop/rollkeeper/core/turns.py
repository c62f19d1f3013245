"""Moving through the order."""

from collections.abc import Container
from itertools import chain

from rollkeeper.core import effects, order
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import FactSet, Logged, TurnSet
from rollkeeper.core.model import Combatant
from rollkeeper.core.state import State
from rollkeeper.core.system import RuleSystem
from rollkeeper.core.table import Events, Table

_RESUMES = "resumes"


def takes_turns(state: State, system: RuleSystem, combatant: Combatant) -> bool:
    return not (system.is_down(combatant) or (combatant.id in state.marks and state.marks[combatant.id].away))


def up_next(state: State, system: RuleSystem, passed_over: Container[int] = ()) -> Combatant | None:
    start = state.order.index(state.turn) + 1 if state.turn in state.order else 0
    this_round = (who for who in state.order[start:] if order.HAS_ACTED not in state.combatants[who].facts)
    ahead = (state.combatants[who] for who in chain(this_round, state.order) if who not in passed_over)
    return next((combatant for combatant in ahead if takes_turns(state, system, combatant)), None)


def is_spent(state: State, system: RuleSystem) -> bool:
    """Whether the turn has nothing left in it but prose."""
    actor = state.actor
    return actor is not None and not (takes_turns(state, system, actor) and system.has_action_left(actor))


def winner(state: State, system: RuleSystem) -> str | None:
    """The last side standing, once another has fallen."""
    everyone, last = state.combatants.values(), None
    for combatant in everyone if state.is_under_way else ():
        if combatant.side != last and not system.is_down(combatant):
            if last is not None:
                return None
            last = combatant.side
    return last if any(combatant.side != last for combatant in everyone) else None


def require_started(state: State) -> None:
    if not state.order:
        raise Refusal("Initiative is not settled, so it is nobody's turn yet.")


def end_turn(table: Table) -> Events:
    state, system, position = table.state, table.system, 0
    require_started(state)
    actor = state.actor
    if not (actor and takes_turns(state, system, actor)) and up_next(state, system) is None:
        raise Refusal("Everyone is down or away, so there is no next turn. Heal someone, or start a new battle.")
    if actor is not None:
        position = state.order.index(actor.id) + 1
        yield from _end(table, actor)
    yield from begin_from(table, position)


def begin_from(table: Table, position: int) -> Events:
    """Begins the first turn that can be taken at or after this place in the order."""
    state, system = table.state, table.system
    while True:
        combatant = state.combatants[state.order[position]] if position < len(state.order) else None
        is_able = combatant is not None and takes_turns(state, system, combatant)
        # Checked each time round, since the start of a turn can itself fell someone.
        if not is_able and not any(takes_turns(state, system, state.combatants[who]) for who in state.order):
            yield TurnSet(None, state.round)
            return
        if combatant is None:
            yield from _next_round(table)
            if not state.order:
                return
            position = 0
            continue
        if order.HAS_ACTED in combatant.facts:
            position += 1
            continue
        yield from _begin(table, combatant, is_able)
        if takes_turns(state, system, combatant):
            return
        yield from _end(table, combatant)
        position += 1


def _next_round(table: Table) -> Events:
    state = table.state
    yield from order.restore(state)
    yield from order.forget(state, _RESUMES)
    yield from effects.pass_boundary(state, None, "round-end")
    yield from table.system.round_ended(table)
    yield TurnSet(None, state.round + 1)
    yield Logged(f"Round {state.round}", "round")
    yield from table.system.round_began(table)


def _begin(table: Table, combatant: Combatant, is_able: bool) -> Events:
    state = table.state
    yield TurnSet(combatant.id, state.round)
    if is_able and not table.quiet:
        yield Logged(f"{combatant.name}'s turn.", "turn", (combatant.id,))
    if _RESUMES in combatant.facts:  # What the start of a turn brings has happened already.
        yield FactSet(combatant.id, _RESUMES, None)
        return
    if state.effects:
        yield from effects.pass_boundary(state, combatant.id, "turn-start")
    yield from table.system.turn_began(table, combatant)


def _end(table: Table, combatant: Combatant) -> Events:
    if table.state.effects:
        yield from effects.pass_boundary(table.state, combatant.id, "turn-end")
    yield from table.system.turn_ended(table, combatant)


def give_turn(table: Table, who: int) -> Events:
    """The host's correction: this one's turn begins, in the same round."""
    state = table.state
    require_started(state)
    combatant = state.combatants[who]
    if who not in state.order:
        raise Refusal(f"{combatant.name} has no place in the order yet.")
    if who == state.turn:
        raise Refusal(f"It is already {combatant.name}'s turn.")
    yield from table.forbid(f"{combatant.name} is down." if table.system.is_down(combatant) else None)
    yield Logged(f"The host gives the turn to {combatant.name}.", "note", (who,))
    yield from _begin(table, combatant, takes_turns(state, table.system, combatant))


def delay(table: Table, who: int, after: int | None = None) -> Events:
    """For this round only: to its end, or until after someone else."""
    state = table.state
    require_started(state)
    name, ahead = state.name(who), state.order[state.order.index(state.turn) :] if state.turn else ()
    if who not in ahead or (who == state.turn and is_spent(state, table.system)):
        raise Refusal(f"{name} has no turn left in this round.")
    if after is None:
        after = [each for each in ahead if each == who or takes_turns(state, table.system, state.combatants[each])][-1]
    if after not in ahead[ahead.index(who) + 1 :]:
        raise Refusal(
            f"{name} is last already." if after == who else f"{state.name(after)} does not come after {name}."
        )
    position = state.order.index(who)
    yield from order.put_off(state, who, after)
    yield Logged(f"{name} delays until after {state.name(after)}.", "note", (who, after))
    if who == state.turn:
        yield FactSet(who, _RESUMES, True)
        yield from begin_from(table, position)


def place(table: Table, who: int, after: int | None) -> Events:
    """Whoever has the turn and is moved down hands it on, so that those in between keep theirs."""
    state = table.state
    if who != state.turn or after not in state.order[state.order.index(who) + 1 :]:
        yield from order.place(table, who, after)
        return
    position, was_spent = state.order.index(who), is_spent(state, table.system)
    yield from order.place(table, who, after)
    if was_spent:
        yield from _end(table, state.combatants[who])
    yield FactSet(who, order.HAS_ACTED if was_spent else _RESUMES, True)
    yield from begin_from(table, position)


def set_round(table: Table, number: int) -> Events:
    require_started(table.state)
    yield TurnSet(table.state.turn, number)
    yield Logged(f"The host makes it round {number}.")
