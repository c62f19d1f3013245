"""The bag's 42 slots, for the mouse. The list of entries does the same from the keyboard."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from rollkeeper.core.model.profile import BAG_SLOTS, as_number, as_text
from rollkeeper.ui.characters.profile.outline import plain
from rollkeeper.ui.characters.profile.previews import quality_colour
from rollkeeper.widgets import text, theme
from rollkeeper.widgets.writing.icon_library import library

_ACROSS = 7
_SLOTS = range(1, BAG_SLOTS + 1)
_CORNER = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom


class Bag(QWidget):
    picked = Signal(int)
    filled = Signal(int)  # An empty slot was double-clicked.
    dragged = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Bag slots")
        self.setFixedHeight(theme.em(1.9) * BAG_SLOTS // _ACROSS)
        self.setMouseTracking(True)
        self._items: Mapping[int, dict[str, Any]] = {}
        self._current: object = None
        self._pressed = self._over = 0

    def show_items(self, items: Mapping[int, dict[str, Any]], current: object) -> None:
        self._items, self._current = items, current
        self.update()

    def box(self, slot: int) -> QRectF:
        line, place = divmod(slot - 1, _ACROSS)
        width, height = self.width() / _ACROSS, self.height() * _ACROSS / BAG_SLOTS
        return QRectF(place * width, line * height, width, height)

    def _slot_at(self, point: QPointF) -> int:
        return next((slot for slot in _SLOTS if self.box(slot).contains(point)), 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (slot := self._slot_at(event.position())) in self._items:
            self._pressed = self._over = slot
            self.picked.emit(slot)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._over = self._slot_at(event.position())
        item = self._items.get(self._over)
        text.set_tip(self, f"{plain(item.get('name'))}\nDrag to move it." if item else "Double-click to make an item.")
        if self._pressed:
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, end, self._pressed = self._pressed, self._slot_at(event.position()), 0
        if start and end and start != end:
            self.dragged.emit(start, end)
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (slot := self._slot_at(event.position())) and slot not in self._items:
            self.filled.emit(slot)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for slot in _SLOTS:
                box, item = self.box(slot).adjusted(1.5, 1.5, -1.5, -1.5), self._items.get(slot)
                if slot == self._current or (self._pressed and slot == self._over):
                    painter.setPen(QPen(theme.colour("gold"), 3))
                else:
                    painter.setPen(theme.colour("line") if item is None else QColor(quality_colour(item)))
                painter.setBrush(theme.colour("well" if item is None else "game_back"))
                painter.drawRoundedRect(box, 4, 4)
                if item is not None:
                    self._paint_item(painter, box.adjusted(1, 1, -1, -1), item)

    def _paint_item(self, painter: QPainter, box: QRectF, item: dict[str, Any]) -> None:
        count = as_number(item.get("stackCount"))
        if picture := library().picture(as_text(item.get("icon"))):
            painter.drawImage(box, picture)
        else:
            initials = "".join(word[0] for word in plain(item.get("name")).split()[:2])
            upper = box.adjusted(0, 0, 0, -box.height() / 3) if count > 1 else box
            text.draw(painter, upper, initials, "game_gold", theme.font(0.85, bold=True), text.CENTRE)
        if count > 1:
            text.draw(painter, box, str(count), "game_white", theme.font(0.7), _CORNER)
