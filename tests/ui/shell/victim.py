"""Works the real window up to a moment of the evening, says what it shows, and waits there to be killed."""

import re

from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from rollkeeper.app.workspace import Workspace
from rollkeeper.ui.battle.phase.table_model import cells
from rollkeeper.ui.shell.window import MainWindow
from rollkeeper.widgets import theme
from tests.support import environment
from tests.ui.driver import User, settle

CHAT = "[Raid] Aria: attack g2\nAria rolls 18 (1-20)\n[Raid] Brén: I spit at Gnoll 1.\nStranger rolls 9 (1-20)"


def on_screen(user):
    settle()
    page = user.battle
    words = [each.text() for kind in (QLabel, QAbstractButton) for each in page.findChildren(kind) if each.isVisible()]
    return {
        "battle": user.json,
        "board": page.roster.board.rows,
        "table": [cells(line) for line in page.resolver.phase_table.lines],
        "log": [entry.text for step in page.controller.encounter.log for entry in step.entries],
        "narration": [line.text for line in page.scene.narration.waiting],
        "words": sorted(each for each in words if not re.fullmatch(r"\d+:\d\d", each)),  # Each process has its clock.
    }


def mid_phase(user):
    user.click("Battle")
    user.command(*(f"add {name} party" for name in ("Aria", "Brén", "Cato", "Dagna")), "add Gnoll x2 foes")
    user.command("phases sides", "start", "Dagna: g1 17 4")
    user.paste(CHAT)


def mid_scene(user):
    user.click("Try the sample evening", "Run this plan")
    user.command("add Aria party", "add Brén party")
    user.click("Begin the first scene", "Next scene", "Start with phases")
    user.press("F10")


def play(home, moment, pipe):
    theme.apply(application := QApplication([]))
    window = MainWindow(Workspace(home, environment()))
    window.resize(1280, 720)
    window.show()
    while not (window.current and window.isActiveWindow()):
        application.processEvents()
    moment(user := User(_Waiter(), window))
    pipe.send(on_screen(user))
    application.exec()


class _Waiter:
    """It stands in for pytest-qt, which does not run in this process."""

    def waitUntil(self, is_ready):
        while not is_ready():
            QApplication.processEvents()
