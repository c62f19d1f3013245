"""What stays in view through every step: the stats, what follows from them, and the point pools."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from rollkeeper.systems.jorunis import creation
from rollkeeper.systems.jorunis.character import JorunisCharacter
from rollkeeper.systems.jorunis.creation import Pool
from rollkeeper.systems.jorunis.tables import SHORT, STATS
from rollkeeper.widgets import text, theme
from rollkeeper.widgets.layouts import STRETCH, column, grid, scrolling, value_tile
from rollkeeper.widgets.text import Label


class PoolBar(QWidget):
    def __init__(self, pool: Pool) -> None:
        super().__init__()
        self._pool = pool
        self.setAccessibleName(f"{pool.name} pool")

    @property
    def _reading(self) -> str:
        return f"{-self._pool.left} over" if self._pool.left < 0 else f"{self._pool.left} left"

    def show_pool(self, pool: Pool) -> None:
        self._pool = pool
        self.setAccessibleDescription(f"{self._reading}, of {pool.size}")
        text.set_tip(self, f"{pool.formula} = {pool.size}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), theme.em(1.75))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        pool, line = self._pool, QRectF(0, 0, self.width(), theme.em(1.1))
        tint = "bad" if pool.left < 0 else "gold" if pool.left else "good" if pool.size else "faint"
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            used = text.draw(painter, line, self._reading, tint, theme.font(0.9, bold=True), text.RIGHT)
            text.draw(painter, line.adjusted(0, 0, -used - 4, 0), pool.name, "text", theme.font(0.9))
            painter.setPen(Qt.PenStyle.NoPen)
            for share, colour in ((1, "well"), (min(1, pool.spent / max(1, pool.size)), tint)):
                painter.setBrush(theme.colour(colour))
                painter.drawRoundedRect(QRectF(0, line.bottom() + 2, line.width() * share, 6), 3, 3)


class Totals(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._stats = {stat: Label(role="title") for stat in STATS.all}
        short = {"Intelligence": "INT", **SHORT}
        tiles = (value_tile(value, short.get(stat, stat), "card", 2) for stat, value in self._stats.items())
        stats = grid(tiles, 4, range(4))
        stats.setSpacing(4)
        self._follows = Label(wrap=True)
        self._pools = [PoolBar(pool) for pool in creation.pools(JorunisCharacter())]
        headings = Label("STATS", "heading"), Label("POINT POOLS", "heading")
        parts = column(headings[0], stats, self._follows, headings[1], *self._pools, STRETCH, spacing=8)
        self.setLayout(column(scrolling(parts), margin=10))
        self.setFixedWidth(theme.em(13.6))

    def show_character(self, own: JorunisCharacter) -> None:
        for stat, label in self._stats.items():
            label.setText(str(own.stat(stat) or "–"))
            label.setAccessibleName(f"{stat} {own.stat(stat)}")
        self._follows.setText(f"Size {own.size:+} · Injury bonus {own.injury_bonus:+}\nBlood {own.blood} · {own.xp} XP")
        for bar, pool in zip(self._pools, creation.pools(own), strict=True):
            bar.show_pool(pool)
