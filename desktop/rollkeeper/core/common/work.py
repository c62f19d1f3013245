"""Long work as a generator, which a window runs bit by bit and anything else runs whole."""

import sys
import time
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from typing import TypeVar

_T = TypeVar("_T")
Work = Generator[float | None, None, _T]  # It yields the share that is done, where it knows that.
LAST_STEP = 1.0  # Work yields this before it replaces a file. From then on, it cannot be cancelled.
_TURN, _SWITCH = 0.005, 0.0002  # Seconds.

REDRAW = -1.0  # Yielding this lets a window lay out what has just been added, before the work goes on.


def finish(work: Work[_T]) -> _T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: _T = end.value
        return result


def in_one_step(call: Callable[[], _T]) -> Work[_T]:
    yield None
    return call()


def stretch(work: Work[_T], start: float, end: float) -> Work[_T]:
    """Runs one part of a larger work, which fills the stretch from `start` to `end` of its progress."""
    with closing(work):
        while True:
            try:
                share = next(work)
            except StopIteration as stop:
                result: _T = stop.value
                return result
            yield share if share is None or share == REDRAW else start + share * (end - start)


def _take_a_turn(work: Work[object]) -> float | None:
    until, share = time.perf_counter() + _TURN, next(work)
    while share != LAST_STEP and time.perf_counter() < until:
        share = next(work) or share
    return share


def in_thread(work: Work[_T]) -> Work[_T]:
    """Runs the steps on a thread of their own, so that a long one, such as a write to disk, holds nobody up.

    The thread goes on only when it is asked to. So it seldom keeps Python's lock from a window that is painting,
    and work that is dropped ends at its next step. The work must touch nothing of Qt's, and open its own database.
    """
    # During a long step, the window waits this long for the lock at each of the many calls in one painting.
    sys.setswitchinterval(_SWITCH)
    thread = ThreadPoolExecutor(1, "work")
    try:
        while True:
            turn = thread.submit(_take_a_turn, work)
            while not wait([turn], 2 * _TURN).done:
                yield None
            if isinstance(stop := turn.exception(), StopIteration):
                result: _T = stop.value
                return result
            yield turn.result()
    finally:
        with suppress(RuntimeError):  # Python is exiting, and starts nothing more.
            thread.submit(work.close)
        thread.shutdown(wait=False)
