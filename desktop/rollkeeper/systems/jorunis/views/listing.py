"""An editable list from the character file: skills, weapons, wounds and the like."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from rollkeeper.core.common.values import plain_data
from rollkeeper.systems.jorunis.views.draft import Bound
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button
from rollkeeper.widgets.layouts import Item, column, discard, frame, row
from rollkeeper.widgets.text import ElidedLabel


@plain_data
class Column:
    title: str
    make: Callable[[Bound, str, tuple[str, int]], QWidget]  # It takes an accessible name and the item's path.
    width: float = 0  # This is in lines of text. With none, the column shares what is left.


def text(title: str, key: str, width: float = 0, hint: str = " ") -> Column:
    return Column(title, lambda bound, name, item: bound.text(name, (*item, key), hint), width)


def number(title: str, key: str, width: float = 2.9) -> Column:
    return Column(title, lambda bound, name, item: bound.number(name, (*item, key)), width)


def optional(title: str, *keys: str, width: float = 2.5) -> Column:
    return Column(title, lambda bound, name, item: bound.optional(name, (*item, *keys)), width)


def choice(title: str, key: str, choices: Sequence[str], width: float, blank: str = "") -> Column:
    return Column(title, lambda bound, name, item: bound.choice(name, (*item, key), choices, blank), width)


def flag(title: str, key: str, width: float = 3.2) -> Column:
    return Column(title, lambda bound, name, item: bound.flag("", (*item, key), name), width)


def _placed(widget: QWidget, width: float) -> Item:
    if not width:
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return widget, 1
    widget.setFixedWidth(theme.em(width))
    return widget


class Listing(QWidget):
    _CLOSE = 1.7

    def __init__(
        self, bound: Bound, key: str, noun: str, columns: Sequence[Column], shows: Callable[[Any], object] = bool
    ) -> None:
        super().__init__()
        self._draft, self._key, self._noun, self._columns, self._shows = bound.draft, key, noun, columns, shows
        bound.watch(self, Listing.refresh)
        self._rows: dict[int, tuple[QWidget, Bound]] = {}
        titles = (_placed(ElidedLabel(each.title, "small"), each.width) for each in columns)
        self._header = frame(row(*titles, _placed(QWidget(), self._CLOSE), spacing=4))
        for title in self._header.findChildren(ElidedLabel):
            if title.minimumWidth():
                title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._box = column(self._header, spacing=3)
        self.setLayout(self._box)

    def refresh(self) -> None:
        wanted = [index for index, item in enumerate(getattr(self._draft.own, self._key)) if self._shows(item)]
        for index in [index for index in self._rows if index not in wanted]:
            self._box.removeWidget(old := self._rows.pop(index)[0])
            discard(old)
        for place, index in enumerate(wanted, 1):
            if index not in self._rows:
                self._rows[index] = self._row(index)
                self._box.insertWidget(place, self._rows[index][0])
                self._rows[index][0].show()
            self._rows[index][1].refresh()
        self.setHidden(not wanted)

    def _row(self, index: int) -> tuple[QWidget, Bound]:
        bound, noun = Bound(self._draft), f"{self._noun} {index + 1}"
        cells = [_placed(c.make(bound, f"{c.title} of {noun}", (self._key, index)), c.width) for c in self._columns]
        remove = button("", partial(self._draft.remove, self._key, index), "close", "flat", f"Remove {noun}")
        return frame(row(*cells, _placed(remove, self._CLOSE), spacing=4)), bound

    def add(self, **values: object) -> None:
        """Adds an item, and moves the keyboard to its row."""
        self._draft.add(self._key, values)
        if self._rows and (first := self._rows[max(self._rows)][0].findChild(QLineEdit)):
            first.setFocus()
