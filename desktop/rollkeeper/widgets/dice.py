"""Dice as large numerals, and a pad for giving one with the mouse."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from rollkeeper.core.model.data import Roll
from rollkeeper.core.ruleset.display import Face, Mood
from rollkeeper.widgets import text, theme

_GAP = 4


def faces_of(roll: Roll, mood: Mood = "plain") -> list[Face]:
    """Gives the dice that are in. Those that do not count are struck through."""
    dice = list(roll.dice) if roll.result is None else [roll.result]
    kept = dice.index(roll.kept) if roll.kept in dice and roll.mode != "normal" else None
    faces = [Face(str(die), counts=False) for die in roll.replaced[-2:]]
    return faces + [Face(str(die), kept in (None, index), mood) for index, die in enumerate(dice)]


class DiceTiles(QWidget):
    def __init__(self, scale: float = 1.4, *, wraps: bool = False) -> None:
        super().__init__()
        self._scale, self._wraps = scale, wraps
        self.faces: Sequence[Face] = ()
        kind = QSizePolicy.Policy.Preferred if wraps else QSizePolicy.Policy.Fixed
        policy = QSizePolicy(kind, kind)
        policy.setHeightForWidth(wraps)
        self.setSizePolicy(policy)

    def _per_line(self, width: int) -> int:
        return max(1, (width + _GAP) // (self._tile().width() + _GAP) if self._wraps else len(self.faces))

    def heightForWidth(self, width: int) -> int:
        return max(0, -(-len(self.faces) // self._per_line(width)) * (self._tile().height() + _GAP) - _GAP)

    def show_faces(self, faces: Sequence[Face]) -> None:
        is_resized, self.faces = len(faces) != len(self.faces), faces
        self.setAccessibleName(", ".join(face.text + ("" if face.counts else " (not kept)") for face in faces))
        if is_resized:
            self.updateGeometry()
        self.update()

    def _tile(self) -> QSize:
        return QSize(theme.em(self._scale * 1.65), theme.em(self._scale * 1.45))

    def sizeHint(self) -> QSize:
        across, tile = 1 if self._wraps else len(self.faces), self._tile()
        return QSize(max(0, across * (tile.width() + _GAP) - _GAP), tile.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        tile = self._tile()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, face in enumerate(self.faces):
                line, place = divmod(index, self._per_line(self.width()))
                left, top = place * (tile.width() + _GAP), line * (tile.height() + _GAP)
                box = QRectF(left + 0.5, top + 0.5, tile.width() - 1, tile.height() - 1)
                tint = "faint" if not face.counts else "text" if face.mood == "plain" else face.mood
                painter.setPen(QPen(theme.colour("line" if tint in ("text", "faint") else tint), 1))
                painter.setBrush(theme.colour("raised") if face.counts else Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box, 6, 6)
                bold = face.counts and not (self._wraps and face.mood == "plain")
                scale = self._scale * (0.8 if len(face.text) > 2 else 1)
                font = theme.font(scale, bold=bold, struck=not face.counts, underlined=face.mood == "mended")
                text.draw(painter, box, face.text, tint, font, text.CENTRE)


class NumberPad(QWidget):
    """Gives a die by mouse. The keyboard types the number into its field instead."""

    picked = Signal(int)
    COLUMNS = 10

    def __init__(self) -> None:
        super().__init__()
        self._numbers = range(1, 21)
        self._hovered: int | None = None
        self.setAccessibleName("Number pad")
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set_numbers(self, numbers: range) -> None:
        self._numbers = numbers
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(15), -(-len(self._numbers) // self.COLUMNS) * theme.em(1.6))

    def box(self, number: int) -> QRectF:
        line, place = divmod(number - self._numbers.start, self.COLUMNS)
        width, height = (self.width() + 3) / self.COLUMNS, theme.em(1.6)
        return QRectF(place * width, line * height, width - 3, height - 3)

    def _number_at(self, point: QPointF) -> int | None:
        return next((number for number in self._numbers if self.box(number).contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = self._number_at(event.position())
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (number := self._number_at(event.position())) is not None:
            self.picked.emit(number)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number in self._numbers:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour("hover" if number == self._hovered else "raised"))
                painter.drawRoundedRect(self.box(number), 4, 4)
                text.draw(painter, self.box(number), str(number), "text", theme.font(), text.CENTRE)
