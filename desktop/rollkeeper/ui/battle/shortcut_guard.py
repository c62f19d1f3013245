"""Keeps the battle's shortcuts working in text fields, which claim keys such as Ctrl+E on some desktops."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

_KEYS = QKeySequence.StandardKey
_EDITING = (_KEYS.Copy, _KEYS.Cut, _KEYS.Paste, _KEYS.Undo, _KEYS.Redo, _KEYS.SelectAll)
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier


class ShortcutGuard(QObject):
    """It follows the focus, since a filter on the whole application would slow every event."""

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self._page = page
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old is not None:
            old.removeEventFilter(self)
        if new is not None and self._page.isAncestorOf(new):
            new.installEventFilter(self)

    def _is_a_shortcut(self, event: QKeyEvent) -> bool:
        if not event.modifiers() & _COMMAND or any(event.matches(keys) for keys in _EDITING):
            return False
        pressed = QKeySequence(event.keyCombination())
        return any(pressed in each.shortcuts() for each in self._page.window().findChildren(QAction))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._is_a_shortcut(event):
            event.ignore()
            return True
        return False
