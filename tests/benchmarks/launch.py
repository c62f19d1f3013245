import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from rollkeeper import systems
from rollkeeper.app.library import character_file
from rollkeeper.app.workspace import Workspace
from tests.benchmarks.timing import Ratio, against
from tests.support import PROFILES, environment

ROUNDS = 15
FIRST = "The first launch on this data, which has no summaries, check or backup yet"
# Both programs run under this. It notes the time once a key has reached the page, and the processor time and peak
# memory once the program has been quiet for two seconds.
WATCH = """
import builtins, json, os, sys, time
plain_import = builtins.__import__
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication
if not IS_PLAIN:
    builtins.__import__ = plain_import  # Rollkeeper does this itself, when it is the first to load PySide.
marks, used = [], []
def take_a_key(window):
    from PySide6.QtCore import Qt
    key = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Shift, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(window.focusWidget() or window, key)
    marks.append(time.time())
    until_quiet()
def until_quiet():
    used.append(time.process_time())
    if len(used) > 8 and used[-1] - used[-9] < 0.01:
        status = open("/proc/self/status").read() if os.path.exists("/proc/self/status") else "VmHWM: 0"
        print(json.dumps([marks[0], used[-1], int(status.partition("VmHWM:")[2].split()[0])]), flush=True)
        os._exit(0)
    QTimer.singleShot(250, until_quiet)
class Watch(QObject):
    def eventFilter(self, window, event):
        if event.type() == QEvent.Type.Paint and getattr(window, "current", True):
            window.removeEventFilter(self)
            QTimer.singleShot(0, lambda: take_a_key(window))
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


def fill(home, page):
    """Stores 500 characters and 100 events, of every system."""
    with closing(Workspace(home, environment())) as workspace, workspace.database.transaction():
        keys = systems.available()
        samples = [character_file.read(path) for key in keys for path in sorted((PROFILES / key).glob("*.json"))]
        for number in range(500):
            workspace.library.add(samples[number % len(samples)].model_copy(update={"name": f"Character {number}"}))
        for number in reversed(range(100)):
            workspace.open_sample_battle(keys[number % len(keys)])
        workspace.settings.page.set(page)


def launch(program, home):
    """Returns the seconds until it takes typing, the processor's seconds until it is quiet, and its kilobytes."""
    # An installed program has its compiled modules, so the runs share them even where Python is told to write none.
    variables = {**os.environ, "ROLLKEEPER_HOME": str(home), "PYTHONPYCACHEPREFIX": str(home.parent / "compiled")}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    began = time.time()
    source = f"IS_PLAIN = {program is PLAIN}{WATCH}{program}"
    done = subprocess.run([sys.executable, "-c", source], env=variables, capture_output=True, check=True, timeout=60)
    at, processor, memory = json.loads(done.stdout)
    return at - began, processor, memory


def run():
    with tempfile.TemporaryDirectory() as folder:
        homes = {page: Path(folder, page) for page in ("Characters", "Battle")}
        for page, home in homes.items():
            fill(home, page)
        unopened = shutil.copytree(homes["Characters"], Path(folder, "unopened"))
        for home in homes.values():
            launch(OURS, home)
        runs = {title: [] for title in (*homes, FIRST)}
        for number in range(ROUNDS):
            first = {FIRST: shutil.copytree(unopened, Path(folder, str(number)))} if number % 3 == 0 else {}
            for title, home in (homes | first).items():
                # Each has a plain launch just before it, since a machine's speed may change from second to second.
                runs[title].append((launch(PLAIN, home), launch(OURS, home)))
    for title, pairs in runs.items():
        ratios = [median(own[each] / (plain[each] or 1) for plain, own in pairs) for each in range(3)]
        plain, own = ([median(figures) for figures in zip(*side, strict=True)] for side in zip(*pairs, strict=True))
        work = title if title == FIRST else f"Launch until the {title} page takes typing, beside a plain window"
        targets = (None, None) if title == FIRST else (1.9, 2.2)
        yield Ratio(work, ratios[0], targets[0], against(own[0], plain[0]))
        yield Ratio("Its processor time until it is quiet", ratios[1], targets[1], against(own[1], plain[1]))
        if own[2]:  # Only Linux is asked for it.
            yield Ratio("Its memory", ratios[2], None, f"{own[2] / 1024:.0f} MB against {plain[2] / 1024:.0f}")
