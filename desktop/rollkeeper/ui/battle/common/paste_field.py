"""Chat that is pasted into this field goes to the battle, and so does Undo while it is empty."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from rollkeeper.share import code
from rollkeeper.ui.battle.common.controller import BattleController


def _is_chat(controller: BattleController, text: str) -> bool:
    """Several lines are never run as commands."""
    return len(text.strip().splitlines()) != 1 or controller.is_chat(text) or bool(code.PATTERN.search(text))


class PasteField(QLineEdit):
    tab_pressed = Signal()  # An empty field passes the focus on as usual instead.

    def __init__(self, controller: BattleController, *, takes_tab: bool = False) -> None:
        super().__init__()
        self.controller, self._takes_tab = controller, takes_tab

    def _belongs_to_the_battle(self, event: QKeyEvent) -> bool:
        keys = QKeySequence.StandardKey
        if event.matches(keys.Paste):
            return _is_chat(self.controller, QGuiApplication.clipboard().text())
        return not self.text() and (event.matches(keys.Undo) or event.matches(keys.Redo))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and self._belongs_to_the_battle(event):
                event.ignore()
                return False
            is_tab = event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Tab
            if is_tab and self._takes_tab and self.text():
                self.tab_pressed.emit()
                return True
        return super().event(event)
