"""Playing a battle many times over."""

from typing import NamedTuple


class Pace(NamedTuple):
    """How many seconds a turn and a phase take."""

    turn: float
    phase: float


GUESSED_PACE = Pace(turn=120, phase=300)  # These hold until the host has run an event.
