"""Charts, drawn by hand: Qt's own chart modules are not under the LGPL."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import SupportsFloat

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.widgets import text, theme
from rollkeeper.widgets.layouts import STRETCH, column
from rollkeeper.widgets.text import Label


@plain_data
class Curve:
    name: str
    points: Sequence[tuple[float, float]]  # Each is the steps gone by, and a share.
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
            key = QRectF(plot.left(), 0, plot.width(), line)
            left = key.left() + text.draw(painter, key, self.accessibleName(), "dim", small)
            for curve in self.curves:
                style = Qt.PenStyle.DashLine if curve.dashed else Qt.PenStyle.SolidLine
                painter.setPen(QPen(theme.colour(curve.tint), 2, style))
                painter.drawPolyline([at(*point) for point in curve.points])
                painter.drawLine(QPointF(left + line, line / 2), QPointF(left + 2 * line, line / 2))
                left += 2.3 * line
                left += text.draw(painter, QRectF(left, 0, self.width() - left, line), curve.name, "text", small)


class BarChart(QWidget):
    """Draws shares, one to a line, each with its figure."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.bars: list[tuple[str, float]] = []
        self._notes: Sequence[str] = ()
        self.setAccessibleName(name)

    def show_bars(self, bars: Sequence[tuple[str, SupportsFloat]], notes: Sequence[str] = ()) -> None:
        """A note follows its bar's figure."""
        self.bars, self._notes = [(label, float(share)) for label, share in bars], notes
        pairs = zip(bars, self._figures(), strict=True)
        self.setAccessibleDescription("; ".join(f"{label}: {figure}" for (label, _), figure in pairs))
        self.setFixedHeight(len(bars) * theme.em(1.4))
        self.update()

    def _figures(self) -> list[str]:
        shown = (names.percent(share, 1) for _, share in self.bars)
        return [figure + note for figure, note in zip_longest(shown, self._notes, fillvalue="")]

    def paintEvent(self, event: QPaintEvent) -> None:
        step, font, figures = theme.em(1.4), theme.font(0.95), self._figures()
        measure = QFontMetrics(font).horizontalAdvance
        left = min(max((measure(label) for label, _ in self.bars), default=0) + 10, self.width() * 0.45)
        right = max(map(measure, figures), default=0) + 10
        room, largest = self.width() - left - right, max((share for _, share in self.bars), default=1)
        # Small shares are drawn to a larger scale, so that they can be compared.
        scale = room / (1 if largest > 0.35 else 0.35)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (label, share) in enumerate(self.bars):
                top = index * step
                text.draw(painter, QRectF(0, top, left - 6, step), label, "dim", font)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour("gold"))
                painter.drawRoundedRect(QRectF(left, top + 4, max(share * scale, 1 if share else 0), step - 8), 3, 3)
                text.draw(painter, QRectF(left + share * scale + 6, top, right, step), figures[index], "text", font)


class ChartCard(QFrame):
    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._title, self.chart = Label(title, "title", wrap=True), BarChart(title)
        self.note = Label(role="small", wrap=True)
        self.setLayout(column(self._title, self.chart, self.note, STRETCH, margin=10))

    def retitle(self, title: str) -> None:
        self._title.setText(title)
        self.chart.setAccessibleName(title)
