"""Icons, drawn from the Material Design icon font."""

from functools import cache
from pathlib import Path

from fonticon_mdi7 import MDI7
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontDatabase, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QLabel

from rollkeeper.core.common.bundled import bundled
from rollkeeper.widgets.theme import colour, em, remembered

_MARKER_GLYPHS = {"diamond": "rhombus", "moon": "moon_waning_crescent", "cross": "close_thick"}


@cache
def font(pixels: int) -> QFont:
    sized = QFont(_family())
    sized.setPixelSize(pixels)
    return sized


@cache
def _family() -> str:
    # The font is given as bytes, because FreeType on Windows cannot open a path that is not ASCII.
    added = QFontDatabase.addApplicationFontFromData(Path(MDI7.__font_file__).read_bytes())
    return QFontDatabase.applicationFontFamilies(added)[0]


@cache
def letter(glyph: str) -> str:
    return str(getattr(MDI7, glyph)[-1])  # The attribute is the font's name, a dot, and the letter.


def draw(painter: QPainter, box: QRect | QRectF, glyph: str, tint: str, pixels: int | None = None) -> None:
    painter.setFont(font(pixels or round(min(box.width(), box.height()))))
    painter.setPen(colour(tint))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, letter(glyph))


def _pixmap(glyph: str, tint: str, size: int) -> QPixmap:
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        draw(painter, pixmap.rect(), glyph, tint, round(size * 0.9))
    return pixmap


@remembered
def icon(glyph: str, tint: str = "dim") -> QIcon:
    """Makes an icon for a button or a menu. It is drawn at twice the size, so it is sharp on dense screens too."""
    made = QIcon(_pixmap(glyph, tint, 2 * em(1)))
    made.addPixmap(_pixmap(glyph, "line", 2 * em(1)), QIcon.Mode.Disabled)
    return made


def picture(glyph: str, size: float) -> QLabel:
    made = QLabel()
    made.setPixmap(QIcon(_pixmap(glyph, "gold", 2 * em(size))).pixmap(em(size)))
    return made


@cache
def of_the_app() -> QIcon:
    return QIcon(str(bundled("resources", "icon.png")))


def marker(name: str) -> tuple[str, str]:
    """Gives a raid marker's glyph and tint."""
    return _MARKER_GLYPHS.get(name, name), f"marker_{name}"
