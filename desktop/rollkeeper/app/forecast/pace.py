"""How long a turn and a phase take in this host's events."""

from collections import Counter
from typing import NamedTuple

from rollkeeper import systems
from rollkeeper.app.encounter import timing
from rollkeeper.app.forecast import GUESSED_PACE, Pace
from rollkeeper.app.workspace import Workspace
from rollkeeper.core.combatants import records
from rollkeeper.core.model.apply import apply
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.play import simulation
from rollkeeper.core.turns import whose_turn
from rollkeeper.storage.journal import Journal

TURN, PHASE = "turn", "phase"
_EVENTS, _QUICKEST = 5, 5
_ENOUGH = {TURN: 10, PHASE: 4}


class Measured(NamedTuple):
    seconds: float  # This is the mean.
    times: int


def _unit(state: State) -> str:
    return PHASE if simulation.counts_as_phase(state) else TURN


def _timed(journal: Journal) -> dict[str, tuple[float, int]]:
    """Returns the seconds that one event spent in turns and in phases, and how many there were of each."""
    system, state, before = systems.load(journal.system), State(), 0.0
    seconds, begun = dict.fromkeys(_ENOUGH, 0.0), Counter[str]()
    for step in journal.steps(0, journal.cursor):
        if state.turn is not None and whose_turn.winner(state, system) is None:
            seconds[_unit(state)] += timing.played(before, step.at, on_break=records.is_on_break(state))
        before = step.at
        for event in step.events:
            apply(state, event)
            if isinstance(event, Logged) and event.tone == "turn":
                begun[_unit(state)] += 1
    return {unit: (seconds[unit], begun[unit]) for unit in _ENOUGH}


def measured(workspace: Workspace) -> dict[str, Measured]:
    """Gives the pace of turns and of phases, where the latest events have enough. Quick rehearsals are left out."""
    events, found = [_timed(Journal(workspace.database, event.id)) for event in workspace.events()[:_EVENTS]], {}
    for unit, enough in _ENOUGH.items():
        real = [(seconds, times) for seconds, times in (each[unit] for each in events) if seconds > _QUICKEST * times]
        if (total := sum(times for _, times in real)) >= enough:
            found[unit] = Measured(sum(seconds for seconds, _ in real) / total, total)
    return found


def current(workspace: Workspace) -> Pace:
    """Gives the pace that the host has set, or else has been measured at, or else our guess."""
    timed, settings = {unit: each.seconds for unit, each in measured(workspace).items()}, workspace.settings
    return Pace(
        settings.turn_seconds.get() or timed.get(TURN, GUESSED_PACE.turn),
        settings.phase_seconds.get() or timed.get(PHASE, GUESSED_PACE.phase),
    )
