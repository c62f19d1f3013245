"""Plays a battle or installs a character, saying how far it has got, until it is killed."""

import itertools
import random
import sys
import time
from contextlib import suppress

from rollkeeper.app.encounter.environment import Environment
from rollkeeper.app.encounter.report import report
from rollkeeper.app.game import installing
from rollkeeper.app.game.installing import Installer
from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common.errors import Refusal
from rollkeeper.wow import running

_DISK_CALLS = ("mkdir", "BufferedWriter.write", "fsync", "chmod", "replace", "unlink")


def desk_of(workspace):
    from PySide6.QtWidgets import QApplication

    from rollkeeper.ui.battle.page import BattlePage
    from rollkeeper.ui.shell.window import MainWindow

    application, window = QApplication([]), MainWindow(workspace)
    window.show()
    page = window.go_to(BattlePage)

    def enter(line):
        page.controller.enter(line)
        application.processEvents()

    return enter


def play(home, seed, pipe, in_a_window):
    luck = random.Random(seed)
    workspace = Workspace(home, Environment(lambda sides: luck.randint(1, sides), time.time))
    encounter = workspace.encounter
    enter = desk_of(workspace) if in_a_window else encounter.enter
    while True:
        pipe.send((encounter.journal.cursor, report(encounter.state, encounter.system)))
        target, dice = luck.choice(["aria", "g1", "g2"]), f"{luck.randint(1, 20)} {luck.randint(1, 20)}"
        with suppress(Refusal):
            enter(luck.choice([f"{target} {dice}", dice, dice, target, "next", "undo", "auto", "hp all +1"]))


def install(home, save, key, sheet):
    installer = Installer(home, time.time)
    installer.install(save, installing.plan(save, key, sheet, records=installer.records(save)))


def install_until(point, pipe, *arguments):
    """Stops before that call to the disk, and waits to be killed. It sends None if the install has fewer calls."""
    calls = itertools.count()

    def watch(frame, event, called):
        is_writing = event == "c_call" and called.__qualname__ in _DISK_CALLS
        if is_writing and next(calls) == point:
            pipe.send(called.__name__)
            time.sleep(600)

    running.process_names = list  # No test sees this computer's processes.
    sys.setprofile(watch)
    install(*arguments)
    sys.setprofile(None)
    pipe.send(None)
