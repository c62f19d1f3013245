"""Windows of their own."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from rollkeeper.widgets import tab_order


class Dialog(QDialog):
    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        tab_order.prepare_for_tab(self)
        return super().focusNextPrevChild(forwards)


def stay_on_top(window: QWidget, *, on: bool) -> None:
    hint = Qt.WindowType.WindowStaysOnTopHint
    flags = window.windowFlags() | hint if on else window.windowFlags() & ~hint
    # setWindowFlags would hide the window, and the keyboard would go to the game.
    window.overrideWindowFlags(flags)
    if handle := window.windowHandle():
        handle.setFlags(flags)


def fit(window: QWidget, width: int, height: int) -> None:
    """Resizes a window as near this size as the screen allows, with room for the title bar."""
    room = window.screen().availableSize()
    window.resize(min(width, room.width()), min(height, room.height() - 2 * window.fontMetrics().height()))
