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


def _store(crowd, steps):
    crowd.play_until(FEW)
    encounter = crowd.controller.encounter
    with crowd.window.workspace.database.transaction():
        while encounter.journal.cursor < steps:
            encounter.enter(
                f"hp {SIDES[encounter.journal.cursor % 2]} +400"
                if encounter.journal.cursor % 1000 < 2
                else crowd.next_line()
            )


def _open(crowd):
    """Returns how long the page takes to be drawn, the longest stall, and the time until the recap is there."""
    opening = []
    for _ in range(5):
        crowd.window.visit("Battle")
        QApplication.processEvents()
        opening.append(timed(lambda: (crowd.window.go_to(EventsPage), crowd.window.repaint())))
    recaps, stalls, start = crowd.window.page(EventsPage).recaps, [], time.perf_counter()
    while recaps.progress.is_running:
        stalls.append(timed(QApplication.processEvents))
    stalls += [timed(QApplication.processEvents) for _ in range(5)]
    assert recaps.recap is not None
    return min(opening), max(stalls), time.perf_counter() - start


def run():
    theme.apply(application())
    found = []
    for steps in (FEW, MANY):
        with tempfile.TemporaryDirectory() as folder:
            crowd = Crowd(Path(folder))
            _store(crowd, steps)
            found.append(_open(crowd))
            crowd.close()
    (few, _, few_whole), (many, stall, whole) = found
    yield Ratio(f"Opening Events with {MANY:,} steps stored, against {FEW}", many / few, 1.5, against(many, few))
    yield Ratio("The longest stall while that recap is made", 1000 * stall, 100, f"{whole:.1f} s in all", unit=" ms")
    each, few_each = whole / MANY, few_whole / FEW
    yield Ratio(
        "That recap's time for each step, against the short one's", each / few_each, None, against(each, few_each)
    )
