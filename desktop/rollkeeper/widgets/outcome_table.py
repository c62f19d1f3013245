"""A rules table, with the rows that applied lit and marked."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rollkeeper.core.ruleset.display import OutcomeTable
from rollkeeper.widgets import icons, text, theme


class OutcomeTableView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table = OutcomeTable((), ())
        self.setAccessibleName("Outcome table")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_table(self, table: OutcomeTable) -> None:
        self.table = table
        self.setAccessibleDescription("; ".join(", ".join(table.rows[index]) for index in sorted(table.lit)))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(20), (len(self.table.rows) + 1) * theme.em(1.1))

    def paintEvent(self, event: QPaintEvent) -> None:
        height, gutter, narrow = theme.em(1.1), theme.em(1.3), theme.em(4.8)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, cells in enumerate((self.table.header, *self.table.rows), -1):
                box, lit = QRectF(0, (index + 1) * height, self.width(), height), index in self.table.lit
                if lit:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(theme.colour("gold_wash"))
                    painter.drawRoundedRect(box, 4, 4)
                    icons.draw(painter, QRectF(0, box.top(), gutter, height), "menu_right", "gold")
                tint = "gold_bright" if lit else "faint" if index < 0 else "dim"
                for place, cell in enumerate(cells):
                    left = gutter + place * narrow
                    width = self.width() - left if place == len(cells) - 1 else narrow
                    font = theme.font(0.9, bold=lit or index < 0)
                    text.draw(painter, QRectF(left, box.top(), width, height), cell, tint, font)
