"""Long work as a generator, which a window runs bit by bit and anything else runs whole."""

from collections.abc import Generator
from typing import TypeVar

_T = TypeVar("_T")
Work = Generator[float | None, None, _T]  # It yields the share that is done, where it knows that.

REDRAW = -1.0  # Yielding this lets a window lay out what has just been added, before the work goes on.


def finish(work: Work[_T]) -> _T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: _T = end.value
        return result
