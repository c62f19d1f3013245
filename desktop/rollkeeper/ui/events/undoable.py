"""What the Regulars and Campaigns tabs share: every change is made at once, and can be undone."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from rollkeeper.storage.saved_items import Undo
from rollkeeper.ui.common.page import Page, PageHost
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import action, action_button
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.stepwise import Stepwise


def side_list(name: str) -> QListWidget:
    made = QListWidget()
    made.setAccessibleName(name)
    made.setMinimumWidth(theme.em(11))
    made.setMaximumWidth(theme.em(14))
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return made


class UndoableTab(Page):
    def __init__(self, main: PageHost, history: Undo) -> None:
        super().__init__(main)
        self._history, self.progress = history, Stepwise(self.notices)
        self.undo_button = action_button(action(self, "Undo", self._undo, Shortcut.UNDO, "undo"), "Undo", "")

    def change(self, make: Callable[[], object], done: str) -> None:
        with self.notices.guarding():
            make()
            self.activate()
            self.notices.say(done, ("Undo", self._undo))

    def _undo(self) -> None:
        with self.notices.guarding():
            what = self._history.undo()
            self.activate()
            self.notices.say(f"Undone: {what}.")
