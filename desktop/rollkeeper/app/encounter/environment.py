"""The dice and the clock, handed in so that tests can supply their own."""

from collections.abc import Callable
from typing import NamedTuple


class Environment(NamedTuple):
    roll_die: Callable[[int], int]
    clock: Callable[[], float]
