import copy
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from rollkeeper.app.library import importing
from rollkeeper.app.workspace import Workspace
from rollkeeper.ui.common.import_dialog import ImportDialog
from rollkeeper.ui.shell.window import MainWindow
from rollkeeper.wow.lua_reader import read_variables
from rollkeeper.wow.lua_table import LuaTable
from rollkeeper.wow.lua_writer import saved_variables
from tests.benchmarks.crowd import application
from tests.benchmarks.timing import Ratio, against, timed
from tests.support import FIXTURES, environment


def full_save(count):
    """Copies of the sample free-form character, each with all 42 slots of its bag filled."""
    variables = read_variables((FIXTURES / "saves" / "free-form.lua").read_bytes())
    own = variables["DiceMaster4_Saved"]["profiles"]["Thorgar - Moon Guard"]
    items = own["inventory"].in_order()
    own["inventory"] = LuaTable({slot: items[slot % len(items)] for slot in range(1, 43)})
    profiles = LuaTable({f"Alt{number} - Moon Guard": copy.copy(own) for number in range(count)})
    return saved_variables(LuaTable(DiceMaster4_Saved=LuaTable(profiles=profiles)))


def longest_pause(dialog, path):
    """Returns the longest time for which the window's thread did nothing else, while the dialog read a file."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=1), [time.perf_counter()]

    def tick():
        ticks.append(time.perf_counter())
        if not dialog.is_reading:
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    dialog.read_file(path)
    loop.exec()
    timer.stop()
    return max(later - earlier for earlier, later in pairwise(ticks))


def run():
    app = application()
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "DiceMaster.lua").write_bytes(full_save(50))
        workspace = Workspace(Path(folder) / "home", environment())
        window = MainWindow(workspace)
        window.show()
        while window.current is None:
            app.processEvents()
        whole = timed(lambda: importing.read_file(path))
        pause = longest_pause(ImportDialog(window.current, lambda found: []), path)
        window.close()
        workspace.close()
    work = "Opening 50 characters with full bags, longest pause beside the reading"
    yield Ratio(work, pause / whole, 0.25, against(pause, whole))
