"""Health as pips and Inspiration as orbs. Spent ones are hollow, so colour is not the only sign."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from rollkeeper.widgets import icons, text, theme

_MOST_PIPS = 10


def _set_fill(painter: QPainter, tint: str, filled: bool) -> None:
    painter.setPen(Qt.PenStyle.NoPen if filled else QPen(theme.colour("faint"), 1))
    painter.setBrush(theme.colour(tint) if filled else Qt.BrushStyle.NoBrush)


def draw_health(painter: QPainter, box: QRectF, value: int, maximum: int, tint: str) -> None:
    height = min(box.height(), theme.em(0.7))
    top = box.center().y() - height / 2
    if maximum > _MOST_PIPS:
        for width, filled in ((box.width() - 2, False), ((box.width() - 2) * value / maximum, True)):
            _set_fill(painter, tint, filled)
            painter.drawRoundedRect(QRectF(box.left(), top, width, height), 2, 2)
        return
    step = min(theme.em(0.6), box.width() / max(maximum, 1))
    for index in range(maximum):
        _set_fill(painter, tint, index < value)
        pip = QRectF(box.left() + index * step, top, step - 2, height)
        painter.drawRoundedRect(pip if index < value else pip.adjusted(0.5, 0.5, -0.5, -0.5), 2, 2)


def draw_orbs(painter: QPainter, box: QRectF, value: int, maximum: int, tint: str = "orb") -> None:
    step = theme.em(0.62)
    fits = maximum * step <= box.width() + 2
    radius = step / 2 - 1.2
    for index in range(maximum if fits else 1):
        _set_fill(painter, tint, index < value)
        painter.drawEllipse(QPointF(box.left() + index * step + step / 2, box.center().y()), radius, radius)
    if not fits:
        text.draw(painter, box.adjusted(step + 2, 0, 0, 0), str(value), tint, theme.font(0.9))


def draw_token(painter: QPainter, box: QRectF, glyph: str, *, filled: bool) -> None:
    """Draws one of a turn's resources."""
    radius = theme.em(0.55)
    _set_fill(painter, "gold", filled)
    painter.drawEllipse(box.center(), radius, radius)
    icons.draw(painter, box, glyph, "on_gold" if filled else "faint", theme.em(0.72))


class Pips(QWidget):
    def __init__(self, name: str, *, orbs: bool = False) -> None:
        super().__init__()
        self._name, self._orbs = name, orbs
        self.value = self.maximum = 0
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_value(self, value: int, maximum: int) -> None:
        self.value, self.maximum = value, maximum
        self.setAccessibleName(f"{self._name}: {value} of {maximum}")
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(0.62) * min(self.maximum, _MOST_PIPS), theme.em(1))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._orbs:
                draw_orbs(painter, QRectF(self.rect()), self.value, self.maximum)
            else:
                draw_health(painter, QRectF(self.rect()), self.value, self.maximum, "health")
