import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from rollkeeper.widgets import theme
from tests.benchmarks.crowd import Crowd, application
from tests.benchmarks.timing import Ratio

SECONDS = 60


def run():
    theme.apply(application())
    with tempfile.TemporaryDirectory() as folder:
        crowd, loop = Crowd(Path(folder)), QEventLoop()
        crowd.play_until(100)
        crowd.window.activateWindow()
        crowd.page.bar.setFocus()  # Its cursor blinks, and the turn timer ticks.
        QTimer.singleShot(1000 * SECONDS, loop.quit)
        wall, busy = time.perf_counter(), time.process_time()
        loop.exec()
        wall, busy = time.perf_counter() - wall, time.process_time() - busy
        crowd.close()
    yield Ratio("Idle with a battle open, of one core", 100 * busy / wall, 0.5, f"{busy:.2f} s in {wall:.0f}", unit="%")
