"""Moving through the order."""

from collections.abc import Container

from rollkeeper.core import effects, order
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import FactSet, Logged, TurnSet
from rollkeeper.core.model import Combatant
from rollkeeper.core.state import State
from rollkeeper.core.system import RuleSystem
from rollkeeper.core.table import Events, Table

_RESUMES = "resumes"


def takes_turns(state: State, system: RuleSystem, combatant: Combatant) -> bool:
    return not (system.is_down(combatant) or state.marks_of(combatant.id).away)


def up_next(state: State, system: RuleSystem, passed_over: Container[int] = ()) -> Combatant | None:
    start = state.order.index(state.turn) + 1 if state.turn in state.order else 0
    ahead = (state.combatants[who] for who in state.order[start:] + state.order[:start] if who not in passed_over)
    return next((combatant for combatant in ahead if takes_turns(state, system, combatant)), None)


def is_spent(state: State, system: RuleSystem) -> bool:
    """Whether the turn has nothing left in it but prose."""
    actor = state.actor
    return actor is not None and not (takes_turns(state, system, actor) and system.has_action_left(actor))


def winner(state: State, system: RuleSystem) -> str | None:
    """The last side standing, once another has fallen."""
    everyone = state.combatants.values()
    standing = {c.side for c in everyone if not system.is_down(c)}
    decided = state.is_under_way and len(standing) == 1 and len({c.side for c in everyone}) > 1
    return standing.pop() if decided else None


def require_started(state: State) -> None:
    if not state.order:
        raise Refusal("Initiative is not settled, so it is nobody's turn yet.")


def end_turn(table: Table) -> Events:
    state = table.state
    require_started(state)
    if up_next(state, table.system) is None:
        raise Refusal("Everyone is down or away, so there is no next turn. Heal someone, or start a new battle.")
    position = 0
    if state.turn is not None:
        position = state.order.index(state.turn) + 1
        yield from _end(table, state.combatants[state.turn])
    yield from begin_from(table, position)


def begin_from(table: Table, position: int) -> Events:
    """Begins the first turn that can be taken at or after this place in the order."""
    state, system = table.state, table.system
    # Checked each time round, since the start of a turn can itself fell someone.
    while up_next(state, system) is not None:
        if position >= len(state.order):
            position = 0
            yield from order.restore(state)
            yield from effects.pass_boundary(state, None, "round-end")
            yield from system.round_ended(table)
            yield TurnSet(None, state.round + 1)
            yield Logged(f"Round {state.round}", "round")
            yield from system.round_began(table)
            if not state.order:
                return
        combatant = state.combatants[state.order[position]]
        yield from _begin(table, combatant)
        if takes_turns(state, system, combatant):
            return
        yield from _end(table, combatant)
        position += 1
    yield TurnSet(None, state.round)


def _begin(table: Table, combatant: Combatant) -> Events:
    yield TurnSet(combatant.id, table.state.round)
    if takes_turns(table.state, table.system, combatant):
        yield Logged(f"{combatant.name}'s turn.", "turn", (combatant.id,))
    if _RESUMES in combatant.facts:  # What the start of a turn brings has happened already.
        yield FactSet(combatant.id, _RESUMES, None)
        return
    yield from effects.pass_boundary(table.state, combatant.id, "turn-start")
    yield from table.system.turn_began(table, combatant)


def _end(table: Table, combatant: Combatant) -> Events:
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
    yield from _begin(table, combatant)


def delay(table: Table, who: int, after: int | None = None) -> Events:
    """For this round only: to its end, or until after someone else."""
    state = table.state
    require_started(state)
    name, ahead = state.name(who), state.order[state.order.index(state.turn) :] if state.turn else ()
    if who not in ahead:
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


def set_round(table: Table, number: int) -> Events:
    require_started(table.state)
    yield TurnSet(table.state.turn, number)
    yield Logged(f"The host makes it round {number}.")
