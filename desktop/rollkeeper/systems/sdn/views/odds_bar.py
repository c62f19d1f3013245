"""A bar that shows the odds of a check."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rollkeeper.systems.sdn import odds
from rollkeeper.systems.sdn.tables import Result
from rollkeeper.widgets import text, theme

_TINTS = {Result.HEROIC: "gold", Result.VILLAINOUS: "mended", Result.FAILURE: "raised"}


class OddsBar(QWidget):
    """Draws a check's three results as shares of one bar, each marked with its initial where there is room."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._chances = odds.check_odds(0)
        self.setAccessibleName(name)
        self.setFixedHeight(theme.em(0.95))

    def show_target(self, target: int) -> None:
        self._chances = odds.check_odds(target)
        words = ", ".join(f"{result} {float(chance):.0%}" for result, chance in self._chances.items())
        self.setAccessibleDescription(words)
        text.set_tip(self, words)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        left = 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for result, chance in self._chances.items():
                width = self.width() * float(chance)
                box = QRectF(left, 0, max(width - 1, 0), self.height())
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour(_TINTS[result]))
                painter.drawRoundedRect(box, 3, 3)
                name = result if width > theme.em(5.5) else result[0]
                label = f"{name} {float(chance):.0%}" if width > theme.em(2.4) else name
                tint = "dim" if result is Result.FAILURE else "on_gold"
                if width > theme.em(0.7):
                    text.draw(painter, box, label, tint, theme.font(0.8, bold=True), text.CENTRE)
                left += width
