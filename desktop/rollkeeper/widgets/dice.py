"""Dice as large numerals, and a pad for giving one with the mouse."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from rollkeeper.core.display import Mood
from rollkeeper.core.model import Roll
from rollkeeper.widgets import text, theme

_GAP = 4


@dataclass(frozen=True, slots=True)
class Face:
    text: str
    counts: bool = True
    mood: Mood = "plain"


def faces_of(roll: Roll, mood: Mood = "plain") -> list[Face]:
    """The dice that are in. Those that do not count are struck through."""
    dice = list(roll.dice) if roll.result is None else [roll.result]
    kept = dice.index(roll.kept) if roll.kept in dice and roll.mode != "normal" else None
    faces = [Face(str(die), counts=False) for die in roll.replaced[-2:]]
    return faces + [Face(str(die), kept in (None, index), mood) for index, die in enumerate(dice)]


class DiceTiles(QWidget):
    def __init__(self, scale: float = 1.4) -> None:
        super().__init__()
        self._scale = scale
        self.faces: Sequence[Face] = ()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_faces(self, faces: Sequence[Face]) -> None:
        self.faces = faces
        self.setAccessibleName(", ".join(face.text + ("" if face.counts else " (not kept)") for face in faces))
        self.updateGeometry()
        self.update()

    def _tile(self) -> QSize:
        return QSize(theme.em(self._scale * 1.65), theme.em(self._scale * 1.45))

    def sizeHint(self) -> QSize:
        return QSize(max(0, len(self.faces) * (self._tile().width() + _GAP) - _GAP), self._tile().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        tile = self._tile()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, face in enumerate(self.faces):
                box = QRectF(index * (tile.width() + _GAP) + 0.5, 0.5, tile.width() - 1, tile.height() - 1)
                tint = "faint" if not face.counts else "text" if face.mood == "plain" else face.mood
                painter.setPen(QPen(theme.colour("line" if tint in ("text", "faint") else tint), 1))
                painter.setBrush(theme.colour("raised") if face.counts else Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box, 6, 6)
                font = theme.font(self._scale * (0.8 if len(face.text) > 2 else 1), bold=face.counts)
                font.setStrikeOut(not face.counts)
                text.draw(painter, box, face.text, tint, font, text.CENTRE)


class NumberPad(QWidget):
    """For the mouse only: the keyboard types the number into its field."""

    picked = Signal(int)
    COLUMNS = 10

    def __init__(self) -> None:
        super().__init__()
        self._sides, self._hovered = 20, 0
        self.setAccessibleName("Number pad")
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set_sides(self, sides: int) -> None:
        self._sides = sides
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(15), -(-self._sides // self.COLUMNS) * theme.em(1.6))

    def box(self, number: int) -> QRectF:
        line, place = divmod(number - 1, self.COLUMNS)
        width, height = (self.width() + 3) / self.COLUMNS, theme.em(1.6)
        return QRectF(place * width, line * height, width - 3, height - 3)

    def _number_at(self, point: QPointF) -> int:
        return next((number for number in range(1, self._sides + 1) if self.box(number).contains(point)), 0)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = self._number_at(event.position())
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = 0
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (number := self._number_at(event.position())):
            self.picked.emit(number)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number in range(1, self._sides + 1):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour("hover" if number == self._hovered else "raised"))
                painter.drawRoundedRect(self.box(number), 4, 4)
                text.draw(painter, self.box(number), str(number), "text", theme.font(), text.CENTRE)
