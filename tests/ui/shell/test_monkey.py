"""Seeded, aimless use of the real widgets. Any exception or Qt warning fails it, and the steps are printed."""

import os
import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QColorDialog,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QSpinBox,
)

from rollkeeper import systems
from rollkeeper.ui.characters.page import CharactersPage
from rollkeeper.ui.panel.window import PanelWindow
from tests.ui.driver import LEFT, RIGHT, settle

SEEDS = range(int(os.environ.get("ROLLKEEPER_MONKEY_SEEDS", "1")))
KEYS = ["Tab", "Space", "Return", "Esc", "Down", "Backspace", "-", "Alt+Up", "Ctrl+Return"]
KEYS += [f"Ctrl+{letter}" for letter in "BDEGJKLRRTYZZ"]
TYPED = ["1", "4", "12", "3 12", "6 2", "0", "-3", "X 7 2", "Aria, Brén", "<b>", ""]
LINES = ["next", "auto", "auto", "resolve", "cancel", "start", "start now", "call close", "strike", "undo", "{} 3 2"]
LINES += ["{}", "{}", "remove {}", "turn {}", "hp {} -3", "roll {} 2", "initiative {}", "add Gnoll x2 foes"]
PHASE_LINES = ["spread", "accept", "next", "auto", "npc-dice app", "npc-dice game", "inspire {}", "remove {}", "undo"]
# These leave the window: for the printer, the game's folder, or a forecast's processes.
AVOIDED = ("Print", "Forecast", "Get rolls from the game")


class Monkey:
    def __init__(self, user, seed):
        self.user, self.random = user, random.Random(seed)

    def any_of(self, kind):
        found = [each for each in self.user.front.findChildren(kind) if each.isVisible() and each.isEnabled()]
        found = [each for each in found if not each.accessibleName().startswith(AVOIDED)]
        return self.random.choice(found) if found else None

    def click(self):
        if button := self.any_of(QAbstractButton):
            print("click", button.accessibleName())
            if menu := getattr(button, "menu", lambda: None)():
                menu.popup(button.mapToGlobal(QPoint()))
            else:
                QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))

    def click_board(self):
        board = self.user.battle.roster.board
        if board.isVisible() and self.user.front is self.user.window:
            spot = self.random.choice(board.spots(self.random.randrange(len(board.rows))))
            print("board", spot.what)
            QTest.mouseClick(board.viewport(), self.random.choice([LEFT, RIGHT]), pos=spot.box.center().toPoint())

    def click_phase_table(self):
        table = self.user.battle.resolver.phase_table
        if table.isVisible() and table.lines and self.user.front is self.user.window:
            index = table.model().index(self.random.randrange(len(table.lines)), self.random.randrange(5))
            print("table", index.row(), index.column())
            table.scrollTo(index)
            QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
            if table.entry.isVisible():
                print("type", text := self.random.choice(TYPED))
                self.user.type(text + "\n")

    def pick_from_menu(self):
        top = menu = QApplication.activePopupWidget()
        while isinstance(menu, QMenu):
            items = [each for each in menu.actions() if each.isEnabled() and not each.text().startswith(AVOIDED)]
            if not items:
                break
            item = self.random.choice(items)
            print("pick", item.text())
            if not (menu := QMenu.menuInAction(item)):
                item.trigger()
        if top:
            top.close()

    def choose(self):
        if (box := self.any_of(QComboBox)) and box.count():
            box.setCurrentIndex(self.random.randrange(box.count()))
            print("choose", box.accessibleName(), box.currentText())
            box.activated.emit(box.currentIndex())

    def type(self):
        if field := self.any_of(self.random.choice([QLineEdit, QLineEdit, QSpinBox])):
            print("type", field.accessibleName(), text := self.random.choice(TYPED))
            self.user.focused()
            field.setFocus()
            field.selectAll()
            self.user.type(text + "\n")

    def press(self):
        print("press", keys := self.random.choice(KEYS))
        # A button's own menu would wait for a person.
        if keys != "Space" or not getattr(self.user.focused(), "menu", lambda: None)():
            self.user.press(keys)

    def command(self, lines=LINES):
        self.close_dialogs()
        cast = [each.name for each in self.user.window.workspace.encounter.state.combatants.values()] or ["Aria"]
        print("command", line := self.random.choice(lines).format(f'"{self.random.choice(cast)}"'))
        self.user.window.visit("Battle")
        self.user.focused()
        self.user.fill("Command bar", line + "\n")

    def call(self):
        """Asks everyone for a check, which may be closed before all have rolled."""
        self.close_dialogs()
        self.user.window.visit("Battle")
        print("call")
        self.user.press("Ctrl+K")
        self.choose()
        self.user.press("Return")
        self.close_dialogs()
        for name in ("Roll for them", "Stop waiting")[: self.random.randrange(3)]:
            if self.user.find_all(name):
                self.user.click(name)

    def resize(self):
        print("resize", size := (self.random.randrange(420, 1400), self.random.randrange(380, 900)))
        self.user.window.resize(*size)

    def close_dialogs(self):
        for dialog in self.user.window.findChildren(QDialog):
            dialog.close()
        settle()

    def run(self, steps, *more):
        for _ in range(steps):
            self.random.choice([self.click] * 4 + [self.choose, self.type, self.type, self.press, self.resize, *more])()
            self.pick_from_menu()
            settle()


@pytest.fixture(autouse=True)
def _cancel_the_systems_dialogs(monkeypatch):
    monkeypatch.setattr(QColorDialog, "getColor", lambda *asked, **named: QColor())
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *asked: ("", ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *asked: ([], ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *asked: "")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("key", systems.available())
def test_a_battle_survives_and_reopens_as_it_was(launch, key, seed):
    monkey = Monkey(launch(), f"{key} {seed}")
    monkey.user.click("Battle")
    monkey.user.battle.open_sample(key)
    for _ in range(2):
        monkey.run(40, monkey.command, monkey.command, monkey.command, monkey.click_board, monkey.call)
        monkey.resize()
        before = monkey.user.json
        monkey.user = launch()
        assert monkey.user.json == before


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("key", systems.available())
def test_a_phase_survives_and_reopens_as_it_was(launch, key, seed):
    monkey = Monkey(launch(), f"{key} {seed}")
    monkey.user.click("Battle")
    monkey.user.battle.open_sample(key)
    controller = monkey.user.battle.controller
    assert controller.enter("phases sides")
    while controller.phase is None:
        assert controller.enter("! next" if controller.state.order else "start now")
    in_phase = [monkey.click_phase_table] * 8 + [lambda: monkey.command(PHASE_LINES)] * 2
    monkey.run(80, *in_phase, monkey.command, monkey.click_board)
    before = monkey.user.json, monkey.user.battle.controller.phase
    user = launch()
    user.window.visit("Battle")
    assert (user.json, user.battle.controller.phase) == before


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("key", systems.available())
def test_a_panel_survives_and_reopens_as_it_was(user, key, seed):
    user.window.workspace.add_sample_characters(key)
    user.window.go_to(CharactersPage)
    user.click("Play")
    monkey = Monkey(user.at(PanelWindow), f"{key} {seed}")
    monkey.run(50)
    before = monkey.user.window.playing.trackers
    monkey.user.window.close()
    user.click("Play")
    assert user.at(PanelWindow).window.playing.trackers == before


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("key", systems.available())
def test_the_builder_and_quick_roll_survive(launch, key, seed):
    monkey = Monkey(launch(), f"{key} {seed}")
    monkey.user.window.workspace.add_sample_characters(key)
    for page in ("Quick roll", "Characters"):
        monkey.close_dialogs()
        monkey.user.window.visit(page)
        monkey.run(25)
    before = monkey.user.library
    assert launch().library == before
