"""Arranging widgets."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import ceil
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from rollkeeper.widgets.text import CENTRE, Label

STRETCH = None
_Part = QWidget | QLayout
Item = _Part | tuple[_Part, int] | None
_Box = TypeVar("_Box", bound=QBoxLayout)
_REMEASURING = (QEvent.Type.LayoutRequest, QEvent.Type.Show)
_MOST_WIDTHS = 8
_DEEPEST_LAYOUT = 4


def _filled(box: _Box, items: Sequence[Item], spacing: int, margin: int) -> _Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, stretch)
        else:
            box.addLayout(part, stretch)
    return box


def row(*items: Item, spacing: int = 6, margin: int = 0) -> QHBoxLayout:
    """An item is a widget or layout, one of those paired with its stretch, or STRETCH."""
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 6, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def grid(parts: Iterable[_Part], across: int, stretched: Iterable[int] = ()) -> QGridLayout:
    """Fills a grid line by line. The `stretched` columns share any spare width."""
    made = QGridLayout()
    made.setContentsMargins(0, 0, 0, 0)
    for index, part in enumerate(parts):
        if isinstance(part, QWidget):
            made.addWidget(part, *divmod(index, across))
        else:
            made.addLayout(part, *divmod(index, across))
    for place in stretched:
        made.setColumnStretch(place, 1)
    return made


def frame(layout: QLayout, role: str = "clear") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


class _Unclipped(QScrollArea):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().eventFilter(watched, event)

    def minimumSizeHint(self) -> QSize:
        least, content = super().minimumSizeHint(), self.widget()
        width = content.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width() if content else 0
        return QSize(width, least.height())


def scrolling(layout: QLayout, *, clips: bool = True) -> QScrollArea:
    """Makes an area that scrolls up and down only. Unless it `clips`, it is never narrower than what it holds."""
    area = QScrollArea() if clips else _Unclipped()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(frame(layout))
    return area


def titled(title: str, control: QWidget, spacing: int = 2) -> QVBoxLayout:
    return column(Label(title, "small"), control, spacing=spacing)


def heading_row(title: str, *ends: QWidget, spacing: int = 6) -> QHBoxLayout:
    return row(Label(title, "heading"), STRETCH, *ends, spacing=spacing)


def value_tile(value: Label, caption: str, role: str = "clear", margin: int = 0) -> QFrame:
    under = Label(caption, "small")
    for label in (value, under):
        label.setAlignment(CENTRE)
    return frame(column(value, under, spacing=0, margin=margin), role)


def finish_layouts() -> None:
    """Settles nested layouts at once. Qt does so one level at a time, and would paint the window again after each."""
    for _ in range(_DEEPEST_LAYOUT):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def lay_out_now(*widgets: QWidget) -> None:
    """Does the layout that each of these is waiting for."""
    for widget in widgets:
        QCoreApplication.sendPostedEvents(widget, QEvent.Type.LayoutRequest)


def discard(widget: QWidget) -> None:
    """Deletes a widget in a way that is safe from inside its own signal."""
    widget.hide()
    widget.deleteLater()


def refill(box: QBoxLayout, widgets: Sequence[QWidget]) -> None:
    while item := box.takeAt(0):
        if old := item.widget():
            discard(old)
    for widget in widgets:
        box.addWidget(widget)
        widget.show()


def how_many_fit(widgets: Sequence[QWidget], width: int, gap: int) -> int:
    """Counts the widgets that fit side by side, starting from the first."""
    return sum(end - gap <= width for end in accumulate(widget.sizeHint().width() + gap for widget in widgets))


class Flow(QWidget):
    """Wraps widgets like words. With `cell`, they form equal columns at least that wide."""

    def __init__(self, cell: int = 0, gap: int = 6, *, height: int = 0, items: Iterable[QWidget] = ()) -> None:
        """Given a `height`, it does not ask each widget for its own."""
        super().__init__()
        self.cell, self._gap, self._height = cell, gap, height
        self.items: list[QWidget] = []
        # Qt asks for the height at the same few widths many times over, and measuring the widgets is slow.
        self._measured: dict[tuple[int, int], list[QRect]] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.set_items(list(items))

    def set_items(self, items: Sequence[QWidget], *, keep: bool = False) -> None:
        """Replaces the widgets. The old ones are deleted, or with `keep` only hidden."""
        if list(items) == self.items and (not items or (self.cell and keep)):
            return
        for old in self.items:
            if old not in items:
                (QWidget.hide if keep else discard)(old)
        for item in items:
            if item not in self.items:
                item.setParent(self)
                item.show()
        self.items = list(items)
        self._measured.clear()
        self._arrange()
        self.updateGeometry()

    def _columns(self, width: int) -> int:
        return max(1, (width + self._gap) // (self.cell + self._gap))

    def _places(self, width: int) -> list[QRect]:
        if not self.isVisible():  # Only a widget that is shown hears that those inside it have changed.
            self._measured.clear()
            return self._measure(width)
        if (width, self.cell) not in self._measured:
            self._measured[width, self.cell] = self._measure(width)
        return self._measured[width, self.cell]

    def _measure(self, width: int) -> list[QRect]:
        gap, columns, places = self._gap, self._columns(width), []
        cell = (width + gap) // columns - gap
        if self._height:
            spots = (divmod(index, columns) for index in range(len(self.items)))
            down = self._height + gap
            return [QRect(place * (cell + gap), line * down, cell, self._height) for line, place in spots]
        heights = [item.heightForWidth(cell) for item in self.items if self.cell and item.hasHeightForWidth()]
        sizes = [] if heights else [item.sizeHint() for item in self.items]
        height = max(heights or [size.height() for size in sizes], default=0)
        x = y = 0
        for own in [cell] * len(self.items) if self.cell else [min(size.width(), width) for size in sizes]:
            if x and x + own > width:
                x, y = 0, y + height + gap
            places.append(QRect(x, y, own, height))
            x += own + gap
        return places

    def _arrange(self) -> None:
        for item, place in zip(self.items, self._places(self.width()), strict=True):
            item.setGeometry(place)

    def heightForWidth(self, width: int) -> int:
        if self._height and self.items:
            return ceil(len(self.items) / self._columns(width)) * (self._height + self._gap) - self._gap
        return self._places(width)[-1].bottom() + 1 if self.items else 0

    def sizeHint(self) -> QSize:
        return QSize(self.cell, self.heightForWidth(self.width()))

    def event(self, event: QEvent) -> bool:
        if event.type() in _REMEASURING and not self._height:
            before = self._measured.get((self.width(), self.cell))
            self._measured.clear()
            if before != self._places(self.width()):
                self._arrange()
                self.updateGeometry()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if len(self._measured) > _MOST_WIDTHS:
            self._measured.clear()
        self._arrange()
