"""Moving through the order."""

from rollkeeper.core import effects
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import Logged, TurnSet
from rollkeeper.core.model import Combatant
from rollkeeper.core.state import State
from rollkeeper.core.system import RuleSystem
from rollkeeper.core.table import Events, Table


def up_next(state: State, system: RuleSystem) -> Combatant | None:
    start = state.order.index(state.turn) + 1 if state.turn in state.order else 0
    ahead = (state.combatants[who] for who in state.order[start:] + state.order[:start])
    return next((combatant for combatant in ahead if not system.is_down(combatant)), None)


def is_spent(state: State, system: RuleSystem) -> bool:
    """Whether the turn has nothing left in it but prose."""
    actor = state.actor
    return actor is not None and (system.is_down(actor) or not system.has_action_left(actor))


def winner(state: State, system: RuleSystem) -> str | None:
    """The last side standing, once another has fallen."""
    everyone = state.combatants.values()
    standing = {c.side for c in everyone if not system.is_down(c)}
    decided = state.round > 0 and len(standing) == 1 and len({c.side for c in everyone}) > 1
    return standing.pop() if decided else None


def require_started(state: State) -> None:
    if state.round == 0:
        raise Refusal("Initiative is not settled, so it is nobody's turn yet.")


def end_turn(table: Table) -> Events:
    state = table.state
    require_started(state)
    if up_next(state, table.system) is None:
        raise Refusal("Everyone is down, so there is no next turn. Heal someone, or start a new battle.")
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
            yield TurnSet(None, state.round + 1)
            yield Logged(f"Round {state.round}", "round")
            yield from system.round_began(table)
            if not state.order:
                return
        combatant = state.combatants[state.order[position]]
        yield from _begin(table, combatant)
        if not system.is_down(combatant):
            return
        yield from _end(table, combatant)
        position += 1
    yield TurnSet(None, state.round)


def _begin(table: Table, combatant: Combatant) -> Events:
    yield TurnSet(combatant.id, table.state.round)
    if not table.system.is_down(combatant):
        yield Logged(f"{combatant.name}'s turn.", "turn", (combatant.id,))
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


def set_round(table: Table, number: int) -> Events:
    require_started(table.state)
    yield TurnSet(table.state.turn, number)
    yield Logged(f"The host makes it round {number}.")
