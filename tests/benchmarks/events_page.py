import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from rollkeeper.ui.events.page import EventsPage
from rollkeeper.widgets import theme
from tests.benchmarks.crowd import Crowd, application
from tests.benchmarks.timing import Ratio, against, timed

FEW, MANY = 500, 50_000
SIDES = ("party", "foes")


def store(crowd, steps):
    crowd.play_until(FEW)
    encounter = crowd.controller.encounter
    with crowd.window.workspace.database.transaction():
        while encounter.journal.cursor < steps:
            encounter.enter(
                f"hp {SIDES[encounter.journal.cursor % 2]} +400"
                if encounter.journal.cursor % 1000 < 2
                else crowd.next_line()
            )


def _opening(crowd):
    crowd.window.visit("Battle")
    QApplication.processEvents()
    return timed(lambda: (crowd.window.go_to(EventsPage), crowd.window.repaint()))


def _passes(crowd):
    """Times each pass of the event loop until the recap is drawn, by the clock and by the thread's own work."""
    recaps, passes, after = crowd.window.go_to(EventsPage).recaps, [], 5
    while after:
        start = time.thread_time()
        passes.append((timed(QApplication.processEvents), time.thread_time() - start))
        after -= not recaps.progress.is_running
    assert recaps.recap is not None
    return passes


def run():
    theme.apply(application())
    with tempfile.TemporaryDirectory() as folder:
        crowds = [Crowd(Path(folder, name)) for name in ("few", "many")]
        for crowd, steps in zip(crowds, (FEW, MANY), strict=True):
            store(crowd, steps)
        times = []
        for _ in range(9):  # They are taken in turn, so that a busy moment slows both alike.
            times.append([])
            for crowd in crowds:
                times[-1].append(_opening(crowd))
                crowd.window.visit("Battle")
        few, many = map(min, zip(*times, strict=True))
        clock, work = zip(*_passes(crowds[1]), strict=True)
        for crowd in crowds:
            crowd.close()
    yield Ratio(f"Opening Events with {MANY:,} steps stored, against {FEW}", many / few, 1.5, against(many, few))
    detail = f"at most {1000 * max(work):.0f} ms of its own work; {sum(clock):.1f} s in all"
    yield Ratio("The longest stall while that recap is made", 1000 * max(clock), 100, detail, unit=" ms")
