"""The order in which Tab visits controls. Qt puts one that is made later after all else in its window."""

from collections.abc import Iterator
from itertools import pairwise
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

_NEXT = "next_by_tab"


def _laid_out(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    """Asks for the place of each widget, since going through `itemAt` makes PySide lose track of who owns one."""
    held: dict[int, QWidget | QLayout] = {layout.indexOf(each): each for each in widgets}
    held |= {layout.indexOf(each): each for each in layout.children() if isinstance(each, QLayout)}
    places = sorted(held.keys() - {-1})
    if isinstance(layout, QGridLayout):
        places.sort(key=lambda place: cast(tuple[int, ...], layout.getItemPosition(place)))
    for each in map(held.__getitem__, places):
        yield from _laid_out(each, widgets) if isinstance(each, QLayout) else [each]


def _as_read(part: QWidget) -> Iterator[QWidget]:
    """Yields a widget and all that it holds. What no layout places is taken line by line, as it stands."""
    yield part
    held = [each for each in part.children() if isinstance(each, QWidget) and not each.isWindow()]
    held.sort(key=lambda each: (each.y(), each.x()))
    layout = part.layout()
    for child in dict.fromkeys([*(_laid_out(layout, held) if layout else ()), *held]):
        yield from _as_read(child)


def chain(window: QWidget) -> None:
    """Has Tab visit a window's controls in the order in which they are read."""
    widgets = _as_read(window)
    stops = [each for each in widgets if each.focusPolicy() & Qt.FocusPolicy.TabFocus and not each.focusProxy()]
    for one, other in [*pairwise(stops), *((each, each.property(_NEXT)) for each in stops if each.property(_NEXT))]:
        QWidget.setTabOrder(one, other)


def jump(one: QWidget, other: QWidget) -> None:
    """Has Tab go straight from one control to the other, whatever lies between them."""
    one.setProperty(_NEXT, other)


def prepare_for_tab(window: QWidget) -> None:
    """Works the order out for the Tab key. Qt also moves on from a control that it hides, and that must not wait."""
    focused = window.focusWidget()
    if focused is None or (focused.isVisible() and focused.isEnabled()):
        chain(window)
