"""Running one command against a state."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from rollkeeper.core.combatants import records
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model import wording
from rollkeeper.core.model.apply import apply, inverse
from rollkeeper.core.model.data import PARTY
from rollkeeper.core.model.events import Event, Logged
from rollkeeper.core.play import actions, exchanges, tray
from rollkeeper.core.ruleset.system import Command, Context, Events
from rollkeeper.core.turns import whose_turn


def run(context: Context, command: Command) -> list[Event]:
    """Applies a command's events to `context.state`. A refusal leaves that half changed, so pass a copy."""
    state, events = context.state, []
    turn, winner = (state.round, state.turn), whose_turn.winner(state, context.system)
    upkeep = _upkeep(context, turn, winner, records.is_on_break(state))
    for event in chain(command(context), upkeep):
        apply(state, event)
        if not context.quiet:  # Keeping a forecast's events would give the garbage collector much to do.
            events.append(event)
    return events


@contextmanager
def trial(context: Context, command: Command) -> Iterator[bool]:
    """Applies a command and then takes it back, which is cheaper than a copy. It gives False for a refusal."""
    reversal, was_done = [], True
    try:
        for event in command(context):
            reversal.append(inverse(context.state, event))
            apply(context.state, event)
    except Refusal:
        was_done = False
    yield was_done
    for back in filter(None, reversed(reversal)):
        apply(context.state, back)


def victory(side: str, *standing: int) -> str:
    if side == PARTY:
        return "The party has won."
    return f"Only {wording.marked('side', f'{side} are', *standing)} left standing."


def _upkeep(context: Context, turn: tuple[int, int | None], winner: str | None, was_on_break: bool) -> Events:
    """Yields what follows every command, such as using the dice in the tray. It takes how things stood before."""
    state = context.state
    if was_on_break and records.is_on_break(state) and turn != (state.round, state.turn):
        yield from records.toggle_break(context)  # Play has gone on, so the host has forgotten to end it.
    yield from exchanges.tidy(context)
    if state.exchanges and (away := [who for who, marks in state.marks.items() if marks.away]):
        yield from actions.roll_for_all(context, away)
    if state.tray:
        if turn != (state.round, state.turn):
            yield from tray.age(context)
        yield from tray.pick_up(context)
    if (side := whose_turn.winner(state, context.system)) and side != winner:
        standing = (c.id for c in state.combatants.values() if not context.system.combatants.is_down(c))
        yield Logged(victory(side, *standing), "result")
