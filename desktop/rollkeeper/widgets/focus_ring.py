"""A thick ring on whatever has the keyboard, for the high-contrast theme."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

ROOM = "QCheckBox, QRadioButton { padding: 3px 6px; }"  # Without this, the ring would cover their box.
_THICKNESS = 3


class _Ring(QWidget):
    """Lies over a control, so that it serves styled and hand-painted ones alike."""

    def __init__(self, control: QWidget, colour: QColor) -> None:
        super().__init__(control)
        self._colour = colour
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(control.rect())
        control.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # The black line inside keeps the ring apart from a bright button.
            for colour, width in ((QColor("black"), _THICKNESS + 1), (self._colour, _THICKNESS)):
                painter.setPen(QPen(colour, width))
                inset = width / 2
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 4, 4)


class _Follower(QObject):
    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self.colour: QColor | None = None
        self._ring: _Ring | None = None
        application.focusChanged.connect(self._follow)

    def _follow(self) -> None:
        if self._ring is not None and isValid(self._ring):  # It is deleted along with its control.
            self._ring.hide()
            self._ring.deleteLater()
        self._ring = None
        control = QApplication.focusWidget()
        if self.colour is not None and control is not None and not control.isWindow():
            self._ring = _Ring(control, self.colour)


def use(application: QApplication, colour: QColor | None) -> None:
    """From the next change of focus, rings the focused control in this colour, or not at all."""
    follower = application.findChild(_Follower)
    if follower is None and colour is not None:
        follower = _Follower(application)
    if follower is not None:
        follower.colour = colour
