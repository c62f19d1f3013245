"""Running one command against a state."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain

from rollkeeper.core.combatants import records
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model import wording
from rollkeeper.core.model.apply import CHANGES, apply, inverse
from rollkeeper.core.model.data import PARTY
from rollkeeper.core.model.events import Event, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.play import actions, exchanges, tray
from rollkeeper.core.ruleset.system import Command, Context, Events
from rollkeeper.core.turns import initiative, whose_turn


def run(context: Context, command: Command) -> list[Event]:
    """Applies a command's events to `context.state`. A refusal leaves that half changed, so pass a copy."""
    state, quiet, events = context.state, context.quiet, []
    turn, winner = _moment(state), whose_turn.winner(state, context.system)
    upkeep = _upkeep(context, turn, winner, records.is_on_break(state))
    for event in chain(command(context), upkeep):
        if quiet and not state.last_is_fresh:
            CHANGES[type(event)](state, event)  # This is all that `apply` would do, and a forecast has many events.
        else:
            apply(state, event)
        if not quiet:  # Keeping a forecast's events would give the garbage collector much to do.
            events.append(event)
    return events


def attempt(context: Context, command: Command) -> list[Event]:
    """Returns the events that a command would yield, or raises its refusal. The state stays as it is."""
    trying, events = replace(context, state=context.state.copy()), []
    for event in command(trying):
        apply(trying.state, event)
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


def catch_up(context: Context) -> Events:
    """Does all that needs no decision: the app rolls what it is to roll, and waiting dice go to their requests."""
    state = context.state
    yield from exchanges.tidy(context)
    while True:
        next_id = state.next_id
        if state.exchanges and (whom := _rolled_by_the_app(context)):
            yield from actions.roll_for_all(context, whom)
        if state.tray:
            yield from tray.pick_up(context)
        while context.live and state.in_phase and (exchange := exchanges.ready(state)):
            yield from exchanges.resolve_one(context, exchange.id)
        # A result may have opened a follow-up, which owes dice in its turn.
        if next_id == state.next_id or not (state.in_phase or records.app_rolls_for_npcs(state)):
            return


def _rolled_by_the_app(context: Context) -> set[int]:
    state = context.state
    whom = {who for who, marks in state.marks.items() if marks.away}
    if records.app_rolls_for_npcs(state) and not context.previewing:
        whom |= {c.id for c in state.combatants.values() if not c.is_player}
    return whom


def _moment(state: State) -> tuple[int, int | None]:
    """Returns a value that changes when a new turn or phase begins."""
    return state.round, -state.progress.number if state.progress and state.in_phase else state.turn


def _upkeep(context: Context, before: tuple[int, int | None], winner: str | None, was_on_break: bool) -> Events:
    """Yields what follows every command, such as using the dice in the tray. It takes how things stood before."""
    state = context.state
    if before != _moment(state):
        if was_on_break and records.is_on_break(state):
            yield from records.toggle_break(context)  # Play has gone on, so the host has forgotten to end it.
        if state.round > before[0] and initiative.can_start(state):
            yield from initiative.ask_everyone(context)  # Sides took turns until this round.
        yield from tray.age(context)
    yield from catch_up(context)
    yield from context.fire_triggers(context)  # A second wave must arrive before the battle is declared won.
    if (side := whose_turn.winner(state, context.system)) and side != winner:
        standing = (c.id for c in state.combatants.values() if not context.system.combatants.is_down(c))
        yield Logged(victory(side, *standing), "result")
