import time
from typing import NamedTuple


class Ratio(NamedTuple):
    work: str
    ratio: float
    target: float | None
    detail: str
    at_least: bool = False
    unit: str = "x"

    def __str__(self):
        if self.target is None:
            verdict = "no target"
        else:
            holds = self.ratio >= self.target if self.at_least else self.ratio <= self.target
            bound = f"at {'least' if self.at_least else 'most'} {self.target:g}{self.unit}"
            verdict = f"{'holds' if holds else 'MISSES'}: {bound}"
        return f"{self.ratio:7.2f}{self.unit}  {self.work} ({verdict}; {self.detail})"


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_times(*works, runs=3):
    """Taken in turn, so that a busy moment slows every side alike."""
    return [min(times) for times in zip(*([timed(work) for work in works] for _ in range(runs)), strict=True)]


def against(own, other):
    scale, unit = (1, "s") if max(own, other) > 2 else (1e3, "ms") if max(own, other) > 1e-4 else (1e6, "µs")
    return f"{own * scale:.2f} {unit} against {other * scale:.2f}"
