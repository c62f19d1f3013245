"""Plays a battle, saying after each step what it has shown, until it is killed."""

import random
import time
from contextlib import suppress

from rollkeeper.app.encounter.environment import Environment
from rollkeeper.app.encounter.report import report
from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common.errors import Refusal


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
