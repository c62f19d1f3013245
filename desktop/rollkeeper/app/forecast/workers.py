"""Spreading battles over every core."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from dataclasses import field, replace
from random import Random
from typing import Self

import psutil

from rollkeeper import systems
from rollkeeper.app.forecast.tally import Tally
from rollkeeper.core.combatants import records
from rollkeeper.core.commands.line import fire_triggers
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.model.state import State
from rollkeeper.core.play import engine, phase_commands, simulation
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.turns import phases

_BATCH_SECONDS = 0.15  # This is long enough to pay for the hand-off, and short enough to cancel and show progress.
_MOST_WORKERS = 61  # Windows can wait on no more.


class Cancelled(Exception):
    pass


def turn_phases_on(context: Context) -> Events:
    return phase_commands.set_phases(context, phases.SIDES)


@plain_data
class Job:
    system: str
    start: State
    seed: int
    saved: Mapping[str, Sequence[SavedCombatant]] = field(default_factory=dict)  # A trigger may bring these.

    @staticmethod
    def of(system: str, state: State, seed: int, saved: Mapping[str, Sequence[SavedCombatant]] | None = None) -> "Job":
        systems.tactics(system)  # A system with no forecast says so at once.
        needed = dict(saved or {}) if records.TRIGGERS in state.records else {}  # Every batch carries a copy.
        return Job(system, simulation.prepared(state, systems.load(system)), seed, needed)

    @property
    def players_sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(c.side for c in self.start.combatants.values() if c.is_player))

    def in_phases(self) -> "Job":
        """Returns the same battle as it would be if the host turned phases on now."""
        context = Context(self.start.copy(), systems.load(self.system), simulation.roller(Random(self.seed)))
        engine.run(context, turn_phases_on)
        return replace(self, start=context.state)

    def play(self, numbers: range) -> tuple[Tally, float]:
        """Returns the tally and the seconds taken. Each battle has its own dice, so any worker may play it."""
        began, tally = time.perf_counter(), Tally()
        system, tactics = systems.load(self.system), systems.tactics(self.system)
        for number in numbers:
            luck = Random(f"{self.seed}:{number}")
            tally.add(simulation.play(self.start, system, tactics, luck, None, fire_triggers, self.saved))
        return tally, time.perf_counter() - began


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


def _become_a_worker() -> None:
    def end_with_the_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    own = psutil.Process()  # It takes a lower priority, because the game comes first.
    if sys.platform == "win32":
        own.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        own.nice(own.nice() + 5)
    threading.Thread(target=end_with_the_parent, daemon=True).start()


class Workers:
    def __init__(self, count: int | None = None, stop: threading.Event | None = None) -> None:
        self._count, self._stop = count or cores(), stop or threading.Event()
        # Forking a process that runs Qt is not safe.
        self._pool = ProcessPoolExecutor(self._count, multiprocessing.get_context("spawn"), _become_a_worker)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def sharpening(self, job: Job, battles: int) -> Iterator[Tally]:
        """Yields the tally so far, each time that more battles come in."""
        total, seconds, sent, size = Tally(), 0.0, 0, 2
        running: set[Future[tuple[Tally, float]]] = set()
        try:
            while sent < battles or running:
                while sent < battles and len(running) < 2 * self._count:
                    # Batches shrink towards the end, so that all workers finish together.
                    count = max(1, min(size, (battles - sent) // (2 * self._count)))
                    running.add(self._pool.submit(job.play, range(sent, sent + count)))
                    sent += count
                done, running = wait(running, _BATCH_SECONDS, FIRST_COMPLETED)
                if self._stop.is_set():
                    raise Cancelled
                for tally, taken in (future.result() for future in done):
                    total, seconds = total + tally, seconds + taken
                    size = min(4 * size, 1 + int(_BATCH_SECONDS * total.battles / max(seconds, 1e-6)))
                if done:
                    yield total
        except (BrokenExecutor, OSError) as error:
            raise RollkeeperError(f"The forecast's worker processes could not be run: {error}") from error

    def tally(self, job: Job, battles: int) -> Tally:
        [total] = deque(self.sharpening(job, battles), maxlen=1)
        return total
