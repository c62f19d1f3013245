import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from rollkeeper import systems
from rollkeeper.app.library import character_file
from rollkeeper.app.workspace import Workspace
from tests.benchmarks.timing import Ratio, against
from tests.support import PROFILES, environment

# Both programs run under this. It notes the time and the peak memory once a paint has ended.
WATCH = """
import json, os, sys, time
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication
marks = []
def mark():
    status = open("/proc/self/status").read() if os.path.exists("/proc/self/status") else "VmHWM: 0"
    marks.append((time.time(), int(status.partition("VmHWM:")[2].split()[0])))
def finish():
    mark()
    print(json.dumps(marks), flush=True)
    os._exit(0)
class Watch(QObject):
    def eventFilter(self, window, event):
        if event.type() == QEvent.Type.Paint and not marks:
            QTimer.singleShot(0, mark)
        if event.type() == QEvent.Type.Paint and getattr(window, "current", True):
            QTimer.singleShot(0, finish)
        return False
watch, real_exec = Watch(), QApplication.exec
def watched_exec(*_):
    [window] = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    window.installEventFilter(watch)
    return real_exec()
QApplication.exec = watched_exec
"""
PLAIN = """
from pydantic import BaseModel
from PySide6.QtWidgets import QLabel
class Character(BaseModel):
    name: str
application, label = QApplication([]), QLabel(Character.model_validate({"name": "Aria"}).name)
label.resize(1280, 720)
label.show()
application.exec()
"""
OURS = "from rollkeeper.__main__ import main; main([])"


def fill(home):
    with closing(Workspace(home, environment())) as workspace, workspace.database.transaction():
        samples = [character_file.read(path) for path in sorted((PROFILES / systems.DEFAULT).glob("*.json"))]
        for number in range(500):
            workspace.library.add(samples[number % len(samples)].model_copy(update={"name": f"Character {number}"}))
        for _ in range(100):
            workspace.open_sample_battle(systems.DEFAULT)


def launch(program, home):
    """Seconds and kilobytes, at the first paint and with the page filled in."""
    began = time.time()
    done = subprocess.run(
        [sys.executable, "-c", WATCH + program],
        env={**os.environ, "ROLLKEEPER_HOME": str(home)},
        capture_output=True,
        check=True,
        timeout=60,
    )
    marks = json.loads(done.stdout)
    return [(at - began, memory) for at, memory in (marks[0], marks[-1])]


def run():
    with tempfile.TemporaryDirectory() as folder:
        fill(home := Path(folder))
        runs = [(launch(PLAIN, home)[0], *launch(OURS, home)) for _ in range(9)]
    (plain, plain_memory), *ours = (map(min, zip(*each, strict=True)) for each in zip(*runs, strict=True))
    for (seconds, memory), title, targets in zip(
        ours, ("first paint", "the page filled in"), ((1.4, 1.35), (None, None)), strict=True
    ):
        yield Ratio(f"Launch to {title}, beside a plain window", seconds / plain, targets[0], against(seconds, plain))
        if memory:  # Only Linux is asked for it.
            yield Ratio(
                "Its memory by then",
                memory / plain_memory,
                targets[1],
                f"{memory / 1024:.0f} MB against {plain_memory / 1024:.0f}",
            )
