"""How long turns take, breaks left out."""

from collections.abc import Sequence

from rollkeeper.app.encounter.log import LogStep

LONGEST_GAP = 3600  # Seconds. A longer silence is a break that nobody announced.


def played(start: float, end: float, *, on_break: bool) -> float:
    return end - start if not on_break and 0 < end - start <= LONGEST_GAP else 0


def this_turn(log: Sequence[LogStep], now: float, *, on_break: bool) -> float:
    seconds = 0.0
    for step in reversed(log):
        seconds += played(step.at, now, on_break=on_break)
        if step.begins_turn:
            break
        now, on_break = step.at, on_break != step.toggles_break
    return seconds
