"""Saying what a control would change, while the mouse or the keyboard is on it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from rollkeeper.widgets.notices import Notices


class _Pointing(QObject):
    def __init__(self, widget: QWidget, notices: Notices, explain: Callable[[], str]) -> None:
        super().__init__(widget)
        self._notices, self._explain, self._said = notices, explain, ""
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        is_tabbed_to = isinstance(event, QFocusEvent) and event.gotFocus() and event.reason() in _BY_KEY
        if (kind == QEvent.Type.Enter or is_tabbed_to) and self._notices.is_free:
            self._said = self._explain()
            self._notices.hint(self._said)
        elif kind == QEvent.Type.Leave and self._said and self._notices.text == self._said:
            self._notices.hint("")
        return False


_BY_KEY = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


def explain(notices: Notices, explanation: Callable[[], str], *widgets: QWidget) -> None:
    for widget in widgets:
        _Pointing(widget, notices, explanation)
