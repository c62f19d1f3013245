"""A figure that shows where the wounds are. It faces the viewer, so its left is on our right."""

from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QWidget

from rollkeeper.systems.jorunis.tables import SIDES, is_on_a_limb
from rollkeeper.systems.jorunis.wounds import USELESS_OVER, Wound, place_name
from rollkeeper.widgets import icons, text, theme

Place = tuple[str, str]  # It is a location, and its side if it has one.

# These outline the half on our right, on a sheet 110 wide and 200 high, with x counted from the middle.
_WIDTH, _HEIGHT = 110, 200
_HALVES = {
    "Skull": ((0, 1), (6, 2), (10, 6), (11.5, 12), (0, 12)),
    "Eyes": ((0, 13), (11.5, 13), (11.5, 20), (0, 20)),
    "Face": ((0, 21), (11, 21), (9, 27), (4, 31), (0, 31)),
    "Neck": ((0, 32), (6, 32), (7, 39), (0, 39)),
    "Thorax": ((0, 40), (15, 40), (18, 53), (16, 69), (0, 69)),
    "Abdomen": ((0, 70), (16, 70), (14.5, 79), (15.5, 88), (0, 88)),
    "Hips": ((0, 89), (16, 89), (19, 102), (8, 101), (0, 100)),
    "Groin": ((0, 101), (7, 102), (2.5, 112), (0, 112)),
    "Shoulders": ((16.5, 40), (26, 42), (31, 47), (32, 54), (19.5, 54)),
    "Upper Arms": ((19.5, 55), (32, 55), (35, 72), (23.5, 74)),
    "Elbows": ((23.8, 75), (35.3, 73), (38, 82), (26.5, 84)),
    "Forearms": ((26.8, 85), (38.3, 83), (43, 103), (34, 105)),
    "Hands": ((34, 106), (43.5, 104), (48, 112), (46, 120), (39, 121), (35, 115)),
    "Thighs": ((8.5, 102.5), (19, 103.5), (20, 118), (17.5, 140), (4.5, 140), (3, 114)),
    "Knees": ((4.5, 141), (17.5, 141), (17.5, 152), (5, 152)),
    "Calves": ((5, 153), (17.5, 153), (18.5, 164), (15.5, 186), (7, 186), (4.5, 164)),
    "Feet": ((7, 187), (15.5, 187), (24, 195), (23, 199), (6, 199)),
}


def _outline(location: str, side: str) -> QPainterPath:
    half = _HALVES[location]
    mirrored = [(-x, y) for x, y in reversed(half)]
    points = {"left": list(half), "right": mirrored, "": [*half, *mirrored]}[side]
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(_WIDTH / 2 + x, y) for x, y in points]))
    path.closeSubpath()
    return path


class BodyDiagram(QWidget):
    """Serves the mouse only. A list beside it says the same, and buttons do the same."""

    picked = Signal(str, str)

    def __init__(self, height: float = 17) -> None:
        super().__init__()
        self.setAccessibleName("Body diagram")
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(theme.em(height * _WIDTH / _HEIGHT), theme.em(height))
        scale = QTransform.fromScale(self.width() / _WIDTH, self.height() / _HEIGHT)
        self.parts = {
            (location, side): scale.map(_outline(location, side))
            for location in _HALVES
            for side in (SIDES.all if is_on_a_limb(location) else ("",))
        }
        self._wounds: dict[Place, list[Wound]] = {}
        self._hovered: Place | None = None

    def show_wounds(self, wounds: Sequence[Wound]) -> None:
        self._wounds = defaultdict(list)
        for wound in wounds:
            side = (wound.side or "left") if is_on_a_limb(wound.location) else ""
            self._wounds[wound.location, side].append(wound)
        self.setAccessibleDescription("; ".join(map(str, wounds)) or "No wounds")
        self.update()

    def _place_at(self, point: QPointF) -> Place | None:
        return next((place for place, path in self.parts.items() if path.contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = place = self._place_at(event.position())
        text.set_tip(self, "\n".join(map(str, self._wounds.get(place, ()))) or place_name(*place) if place else "")
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (place := self._place_at(event.position())):
            self.picked.emit(*place)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, path in self.parts.items():
                self._paint_part(painter, path, self._wounds.get(place, []), is_hovered=place == self._hovered)
            for place, wounds in self._wounds.items():
                self._paint_numbers(painter, self.parts[place].boundingRect(), wounds)
            top = QRectF(0, 0, self.width(), theme.em(1.2))
            text.draw(painter, top, "right", "faint", theme.font(0.8), text.LEFT)
            text.draw(painter, top, "left", "faint", theme.font(0.8), text.RIGHT)

    def _paint_part(self, painter: QPainter, path: QPainterPath, wounds: list[Wound], *, is_hovered: bool) -> None:
        fill, is_severed = QColor(theme.colour("foe" if wounds else "hover")), any(each.severed for each in wounds)
        if wounds:
            harm = min(sum(each.ip for each in wounds), USELESS_OVER)
            fill.setAlpha(0 if is_severed else 70 + 110 * harm // USELESS_OVER)
        pen = QPen(theme.colour("gold" if is_hovered else "bad" if wounds else "line"), 1)
        pen.setStyle(Qt.PenStyle.DashLine if is_severed else Qt.PenStyle.SolidLine)
        painter.setPen(pen)
        painter.setBrush(fill)
        painter.drawPath(path)

    def _paint_numbers(self, painter: QPainter, part: QRectF, wounds: list[Wound]) -> None:
        box = QRectF(0, 0, theme.em(2), theme.em(1))
        box.moveCenter(part.center())
        points = "✕" if any(each.severed for each in wounds) else str(sum(each.ip for each in wounds))
        width = text.draw(painter, box, points, "text", theme.font(0.85, bold=True), text.CENTRE)
        if any(each.bleed for each in wounds):
            icons.draw(painter, box.translated(width / 2 + theme.em(0.35), 0), "water", "game_red", theme.em(0.8))
