"""Offers the room that a short board leaves below itself."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QWidget

from rollkeeper.widgets import theme
from rollkeeper.widgets.layouts import STRETCH, column, scrolling

_LEAST_HEIGHT = 12  # Fewer lines of text than this are of no use.


class SpareRoom(QWidget):
    room_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.has_room, self._room = False, 0
        self._layout = column(STRETCH)
        self.setLayout(column(scrolling(self._layout)))
        self.hide()

    def set_room(self, height: int) -> None:
        self._room = max(0, height)
        self.updateGeometry()
        if (has_room := height >= theme.em(_LEAST_HEIGHT)) != self.has_room:
            self.has_room = has_room
            self.room_changed.emit()

    def sizeHint(self) -> QSize:
        return QSize(0, self._room)

    def hold(self, widget: QWidget) -> None:
        if self._layout.indexOf(widget) < 0:
            self._layout.insertWidget(0, widget)
