"""Windows that stand apart from the main one, so that they stay up when it is minimised."""

from contextlib import suppress
from typing import ClassVar

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget

from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.widgets import icons, tab_order, windows


def remember_place(window: QWidget, workspace: Workspace, key: str) -> None:
    workspace.settings.geometry.of(key).set(window.saveGeometry().toBase64().toStdString())


def restore_place(window: QWidget, workspace: Workspace, key: str, size: tuple[int, int]) -> None:
    saved = workspace.settings.geometry.of(key).get()
    # Qt moves a restored window back on screen if its monitor has gone.
    if not window.restoreGeometry(QByteArray.fromBase64(saved.encode())):
        windows.fit(window, *size)


class DetachedWindow(QWidget):
    _open: ClassVar[dict[str, "DetachedWindow"]] = {}  # With no parent, nothing else keeps one alive.

    def __init__(self, workspace: Workspace, key: str, title: str, size: tuple[int, int]) -> None:
        """Closes any other window that has the same key."""
        super().__init__()
        self.workspace, self._key = workspace, key
        if other := self._open.get(key):
            other.close()
        self._open[key] = self
        self.setWindowTitle(title)
        self.setWindowIcon(icons.of_the_app())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        restore_place(self, workspace, key, size)

    @classmethod
    def all_open(cls) -> list["DetachedWindow"]:
        return list(cls._open.values())

    def focusNextPrevChild(self, forwards: bool) -> bool:
        tab_order.prepare_for_tab(self)
        return super().focusNextPrevChild(forwards)

    def closeEvent(self, event: QCloseEvent) -> None:
        with suppress(RollkeeperError):  # A place is not worth a message.
            remember_place(self, self.workspace, self._key)
        self._open.pop(self._key, None)
        super().closeEvent(event)
