"""Containers that keep what is inside from making the window larger than the screen."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from rollkeeper.widgets.layouts import column


class Stack(QWidget):
    """Shows one widget at a time. Unlike in a QStackedWidget, those out of sight claim no room."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = column()
        self._shown: QWidget | None = None
        self.setLayout(self._layout)

    def add(self, widget: QWidget) -> None:
        widget.hide()
        self._layout.addWidget(widget)

    def show_only(self, widget: QWidget) -> None:
        if widget is self._shown:
            return
        if self._shown is not None:
            self._shown.hide()
        if self._layout.indexOf(widget) < 0:
            self.add(widget)
        self._shown = widget
        widget.show()


class Overflow(QScrollArea):
    """Scrolls only once its content is at its smallest. A resizable QScrollArea starts at the preferred height."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)

    def _fit(self) -> None:
        least, room = self._content.minimumSizeHint(), self.maximumViewportSize()
        bar = self.verticalScrollBar().sizeHint().width()
        bars = QSize(bar if least.height() > room.height() else 0, bar if least.width() > room.width() else 0)
        self._content.resize((room - bars).expandedTo(least))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and watched is self.widget():
            self._fit()
        return super().eventFilter(watched, event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)
