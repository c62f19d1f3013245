"""Running one command against a state."""

from collections.abc import Iterator
from contextlib import contextmanager

from rollkeeper.core import actions, exchanges, records, tray, whose_turn
from rollkeeper.core.apply import apply, inverse
from rollkeeper.core.errors import Refusal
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


@contextmanager
def trial(table: Table, command: Command) -> Iterator[bool]:
    """A command's effect, for a moment, without the cost of a copy for each. True unless it was refused."""
    reversal, was_done = [], True
    try:
        for event in command(table):
            reversal.append(inverse(table.state, event))
            apply(table.state, event)
    except Refusal:
        was_done = False
    yield was_done
    for back in filter(None, reversed(reversal)):
        apply(table.state, back)


def victory(side: str) -> str:
    return "The party has won." if side == PARTY else f"Only {side} are left standing."


def _with_upkeep(table: Table, command: Command) -> Events:
    state = table.state
    turn, winner = (state.round, state.turn), whose_turn.winner(state, table.system)
    was_on_break = records.is_on_break(state)
    yield from command(table)
    if was_on_break and records.is_on_break(state) and turn != (state.round, state.turn):
        yield from records.toggle_break(table)  # Play has gone on, so the host has forgotten to end it.
    yield from exchanges.tidy(table)
    if state.exchanges and (away := [who for who, marks in state.marks.items() if marks.away]):
        yield from actions.roll_for_all(table, away)
    if state.tray:
        if turn != (state.round, state.turn):
            yield from tray.age(table)
        yield from tray.pick_up(table)
    if (side := whose_turn.winner(state, table.system)) and side != winner:
        standing = (c.id for c in state.combatants.values() if not table.system.is_down(c))
        yield Logged(victory(side), "result", winners=tuple(standing))
