"""Opens a window with 40 players and 20 NPCs, stored on disk."""

import random
import time

from PySide6.QtWidgets import QApplication

from rollkeeper.app.encounter.environment import Environment
from rollkeeper.app.workspace import Workspace
from rollkeeper.core.turns import whose_turn
from rollkeeper.ui.battle.page import BattlePage
from rollkeeper.ui.shell.window import FULL_SIZE, MainWindow
from rollkeeper.ui.smoke_test import settle
from tests.benchmarks.forecasting import BUILDS


def application():
    return QApplication.instance() or QApplication([])


class Crowd:
    def __init__(self, home):
        self.home, self._dice = home, random.Random(1)
        self.environment = Environment(lambda sides: self._dice.randint(1, sides), time.time)
        self.window = MainWindow(Workspace(home, self.environment))
        self.window.resize(*FULL_SIZE)
        self.window.show()
        self.page = self.window.go_to(BattlePage)
        self.controller = self.page.controller
        for number in range(40):
            self.controller.enter(f'add Player{number} party hp=400 traits="{BUILDS[number % 5]}"')
        for line in ("add Gnoll x20 foes hp=400", "start", "auto", "start now"):
            self.controller.enter(line)
        settle()

    def next_line(self):
        """Returns a whole plain attack, with dice that lead to no follow-up."""
        state, system = self.controller.state, self.controller.system
        actor = whose_turn.up_next(state, system) if whose_turn.is_spent(state, system) else state.actor
        target = self._dice.choice([c for c in state.combatants.values() if c.side != actor.side])
        handle = next(row.handle for row in self.controller.board.rows if row.who == target.id)
        return f"{handle} {self._dice.randint(3, 18)} {self._dice.randint(3, 18)}"

    def play_until(self, commands):
        while self.controller.encounter.journal.cursor < commands:
            self.controller.encounter.enter(self.next_line())
            if self.controller.encounter.journal.cursor % 20 == 0:
                self.controller.announce()
        self.controller.announce()
        settle()

    def close(self):
        self.window.close()
        self.window.workspace.close()
        self.window.deleteLater()
        settle()
