"""Running one command against a state."""

from rollkeeper.core import exchanges, tray, turns
from rollkeeper.core.apply import apply
from rollkeeper.core.events import Event, Logged
from rollkeeper.core.model import PARTY
from rollkeeper.core.table import Command, Events, Table


def run(table: Table, command: Command) -> list[Event]:
    """Applies a command's events to `table.state`. A refusal leaves that state half changed: pass a copy."""
    events = []
    for event in _with_upkeep(table, command):
        apply(table.state, event)
        events.append(event)
    return events


def victory(side: str) -> str:
    return "The party has won." if side == PARTY else f"Only {side} are left standing."


def _with_upkeep(table: Table, command: Command) -> Events:
    state = table.state
    turn, winner = (state.round, state.turn), turns.winner(state, table.system)
    yield from command(table)
    yield from exchanges.tidy(table)
    if state.tray:
        if turn != (state.round, state.turn):
            yield from tray.age(table)
        yield from tray.pick_up(table)
    if (side := turns.winner(state, table.system)) and side != winner:
        yield Logged(victory(side), "result")
