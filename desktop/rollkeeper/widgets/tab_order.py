"""The order in which Tab visits controls. Qt puts one that is made later after all else in its window."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def stops(part: QWidget) -> list[QWidget]:
    """Lists the controls that Tab stops at, among a widget and all that it holds."""
    return [
        each
        for each in (part, *part.findChildren(QWidget))
        if each.focusPolicy() & Qt.FocusPolicy.TabFocus and part.isAncestorOf(each) and not each.focusProxy()
    ]


def chain(*parts: QWidget) -> None:
    for one, other in pairwise(stop for part in parts for stop in stops(part)):
        QWidget.setTabOrder(one, other)
