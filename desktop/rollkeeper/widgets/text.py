"""Labels and tooltips that show text as it is. Qt would otherwise read a name like <b> as markup."""

import html
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QStaticText
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from rollkeeper.widgets import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter

_FONTS = {
    "brand": (1.2, True),
    "title": (1.2, True),
    "heading": (0.9, True),
    "small": (0.9, False),
    "strong": (1, True),
}


class Label(QLabel):
    def __init__(self, text: str = "", role: str = "", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)  # Otherwise one long word would widen the window.
        if role in _FONTS:
            self.setFont(theme.font(_FONTS[role][0], bold=_FONTS[role][1]))

    def say(self, text: str, mood: str = "") -> None:
        """Shows `text`, or hides the label if there is none."""
        self.setText(text)
        theme.set_mood(self, mood)
        self.setHidden(not text)


class ElidedLabel(Label):
    """Shows one line, and cuts it short when there is no room."""

    def __init__(self, text: str = "", role: str = "", *, middle: bool = False) -> None:
        """`middle` keeps the end, which is what tells Gnoll 1 from Gnoll 2."""
        super().__init__(text, role)
        self._briefer: tuple[str, ...] = ()
        self._middle = middle
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def set_wordings(self, text: str, *briefer: str) -> None:
        """Before it elides, it tries each briefer wording."""
        self._briefer = briefer
        self.setText(text)

    @property
    def shown(self) -> str:
        font, wordings = self.font(), (self.text(), *self._briefer)
        fitting = next((each for each in wordings if width(each, font) < self.width()), wordings[-1])
        return _elided(fitting, font, self.width(), self._middle)[0].text()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), self.shown)


def tooltip(text: str) -> str:
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def set_tip(widget: QWidget, text: str) -> None:
    if (tip := tooltip(text)) != widget.toolTip():
        widget.setToolTip(tip)


def literal(text: str) -> str:
    """Escapes text for buttons and menus, where & marks a shortcut."""
    return text.replace("&", "&&")


def draw(
    painter: QPainter,
    box: QRect | QRectF,
    text: str,
    tint: str,
    font: QFont,
    align: Qt.AlignmentFlag = LEFT,
    *,
    middle: bool = False,
) -> int:
    """Paints one elided line and returns its width."""
    room, (across, down) = box.width(), _shares_before(align)
    shown, used, needed = _elided(text, font, max(0, round(room)), middle)
    painter.setFont(font)
    painter.setPen(theme.colour(tint))
    painter.drawStaticText(QPointF(box.x() + (room - used) * across, box.y() + (box.height() - needed) * down), shown)
    return used


@cache
def _shares_before(align: Qt.AlignmentFlag) -> tuple[float, float]:
    """Says how much of the spare room goes to the left of a text, and how much above it."""
    flag = Qt.AlignmentFlag
    across = 1 if align & flag.AlignRight else 0.5 if align & flag.AlignHCenter else 0
    return across, 1 if align & flag.AlignBottom else 0.5 if align & flag.AlignVCenter else 0


def width(text: str, font: QFont) -> int:
    return _elided(text, font, 10_000, False)[1]


@lru_cache(maxsize=2048)
def _elided(text: str, font: QFont, room: int, middle: bool) -> tuple[QStaticText, int, int]:
    """Returns the line as it is drawn, with its width and height."""
    metrics, cut = QFontMetrics(font), Qt.TextElideMode.ElideMiddle if middle else Qt.TextElideMode.ElideRight
    shown = QStaticText(metrics.elidedText(" ".join(text.replace("\t", " ").splitlines()), cut, room))
    shown.setTextFormat(Qt.TextFormat.PlainText)
    return shown, metrics.horizontalAdvance(shown.text()), metrics.height()
