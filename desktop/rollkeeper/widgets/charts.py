"""A line chart, drawn by hand: Qt's own chart modules are not under the LGPL."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from rollkeeper.widgets import text, theme


@dataclass(frozen=True, slots=True)
class Curve:
    name: str
    points: Sequence[tuple[float, float]]  # Steps gone by, and a share.
    tint: str
    dashed: bool = False


class LineChart(QWidget):
    def __init__(self, name: str, curves: Sequence[Curve], steps: int) -> None:
        super().__init__()
        self.curves, self._steps = curves, steps
        self.setAccessibleName(name)
        self.setAccessibleDescription("; ".join(f"{c.name} ends at {c.points[-1][1]:.0%}" for c in curves))
        self.setFixedHeight(theme.em(9))

    def paintEvent(self, event: QPaintEvent) -> None:
        line, small = theme.em(1), theme.font(0.85)
        plot = QRectF(self.rect()).adjusted(theme.em(2.3), theme.em(1.6), -6, -line - 2)

        def at(step: float, share: float) -> QPointF:
            return QPointF(plot.left() + step / self._steps * plot.width(), plot.bottom() - share * plot.height())

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for share in (0, 0.5, 1):
                painter.setPen(theme.colour("line"))
                painter.drawLine(at(0, share), at(self._steps, share))
                box = QRectF(0, at(0, share).y() - line / 2, plot.left() - 5, line)
                text.draw(painter, box, f"{share:.0%}", "dim", small, text.RIGHT)
            for number in range(1, self._steps + 1, 1 + self._steps // 20):
                box = QRectF(at(number - 0.5, 0).x() - line, plot.bottom() + 2, 2 * line, line)
                text.draw(painter, box, str(number), "dim", small, text.CENTRE)
            left = plot.left() + text.draw(
                painter, QRectF(plot.left(), 0, plot.width(), line), self.accessibleName(), "dim", small
            )
            for curve in self.curves:
                painter.setPen(
                    QPen(theme.colour(curve.tint), 2, Qt.PenStyle.DashLine if curve.dashed else Qt.PenStyle.SolidLine)
                )
                painter.drawPolyline([at(*point) for point in curve.points])
                painter.drawLine(QPointF(left + line, line / 2), QPointF(left + 2 * line, line / 2))
                left += 2.3 * line
                left += text.draw(painter, QRectF(left, 0, self.width() - left, line), curve.name, "text", small)
