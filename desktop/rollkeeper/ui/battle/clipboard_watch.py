"""Takes rolls and declarations as soon as they are copied. Of anything else, nothing is kept or shown."""

import sys
import time

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QGuiApplication

from rollkeeper.core.common import files
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets import clipboard

_POLL = 400  # This is in milliseconds. macOS tells only the front application that the clipboard has changed.
_SAME_COPY = 1.0  # Windows can announce one copy several times within this many seconds.


class ClipboardWatch(QAction):
    def __init__(self, controller: BattleController) -> None:
        super().__init__("Take rolls as soon as they are copied", controller)
        self._controller = controller
        self._last, self._last_at = 0, 0.0
        self._timer = QTimer(self, interval=_POLL)
        self._timer.timeout.connect(self.poll)
        self.setCheckable(True)
        self.setChecked(controller.workspace.settings.watch_clipboard.get())
        self._begin()
        self.toggled.connect(self._set)
        QGuiApplication.clipboard().dataChanged.connect(self._on_copy)

    def _set(self, on: bool) -> None:
        with self._controller.notices.guarding():
            self._controller.workspace.settings.watch_clipboard.set(on)
        self._begin()

    def _begin(self) -> None:
        self._timer.stop()
        if self.isChecked():
            self._last = hash(QGuiApplication.clipboard().text())  # What is there already is not news.
            if sys.platform == "darwin":
                self._timer.start()

    def poll(self) -> None:
        if hash(QGuiApplication.clipboard().text()) != self._last:
            self._on_copy()

    def _on_copy(self) -> None:
        if not self.isChecked():
            return
        text = QGuiApplication.clipboard().text()
        is_repeat = hash(text) == self._last and (
            self._timer.isActive() or time.monotonic() - self._last_at < _SAME_COPY
        )
        self._last, self._last_at = hash(text), time.monotonic()
        # What is copied inside Rollkeeper, such as part of the log, was not rolled in the game.
        if is_repeat or len(text) > files.LARGEST_TEXT or clipboard.is_ours(text):
            return
        if self._controller.is_chat(text):
            self._controller.take_chat(text)
