"""Colours, fonts and the style sheet."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from string import Template
from typing import TypeVar, cast

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from rollkeeper.core.common import palette
from rollkeeper.core.common.bundled import bundled
from rollkeeper.widgets import focus_ring

_ROLES = {
    QPalette.ColorRole.Window: "window",
    QPalette.ColorRole.WindowText: "text",
    QPalette.ColorRole.Base: "well",
    QPalette.ColorRole.AlternateBase: "panel",
    QPalette.ColorRole.Text: "text",
    QPalette.ColorRole.Button: "raised",
    QPalette.ColorRole.ButtonText: "text",
    QPalette.ColorRole.Highlight: "gold",
    QPalette.ColorRole.HighlightedText: "on_gold",
    QPalette.ColorRole.PlaceholderText: "faint",
    QPalette.ColorRole.ToolTipBase: "raised",
    QPalette.ColorRole.ToolTipText: "text",
}
_SMALLEST_TEXT = 10  # This is in points.
_SAMPLE, _SAMPLE_LINES = "Rollkeeper battle 12", 6.9


_C = TypeVar("_C", bound=Callable[..., object])
_forgetters: list[Callable[[], None]] = []
_tints: dict[str, str] = {}


def remembered(work_out: _C) -> _C:
    """Caches a function until the theme or the text size changes."""
    cached = lru_cache(maxsize=1024)(work_out)
    _forgetters.append(cached.cache_clear)
    return cast(_C, cached)


@remembered
def colour(name: str) -> QColor:
    return QColor((_tints or palette.colours())[name])


@remembered
def font(
    scale: float = 1.0, *, bold: bool = False, italic: bool = False, struck: bool = False, underlined: bool = False
) -> QFont:
    """Every size follows the application's font, so that text can be enlarged as a whole. Do not change the result."""
    sized = QFont(QApplication.font())
    sized.setPointSizeF(sized.pointSizeF() * scale)
    sized.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    sized.setItalic(italic)
    sized.setStrikeOut(struck)
    sized.setUnderline(underlined)
    return sized


@remembered
def em(count: float) -> int:
    """Turns lines of text into pixels. It serves for widths too, so a font that is wide counts as taller."""
    metrics = QFontMetrics(QApplication.font())
    return round(max(metrics.height(), metrics.horizontalAdvance(_SAMPLE) / _SAMPLE_LINES) * count)


def apply(application: QApplication, theme: str = palette.DEFAULT, text_size: int = 100) -> None:
    """`text_size` is in percent. Widgets that exist already keep their sizes, so make them again."""
    _tints.update(palette.colours(theme))
    application.setStyle("Fusion")
    roles = QPalette()
    for role, name in _ROLES.items():
        roles.setColor(role, QColor(_tints[name]))
    application.setPalette(roles)
    base = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    base.setPointSizeF(max(base.pointSizeF(), _SMALLEST_TEXT) * text_size / 100)
    application.setFont(base)
    sheet = Template(bundled("resources", "theme.qss").read_text(encoding="utf-8"))
    ring = palette.colours(theme).get("focus_ring")
    application.setStyleSheet(sheet.substitute(_tints) + (focus_ring.ROOM if ring else ""))
    focus_ring.use(application, QColor(ring) if ring else None)
    for forget in _forgetters:  # This comes last, as restyling has widgets measure themselves in the old font.
        forget()


@contextmanager
def styled_afterwards() -> Iterator[None]:
    """Turns the style sheet off while a page is made, since Qt styles a widget again each time that it is nested.

    Nothing that is made meanwhile may measure itself, and every other widget is styled again too.
    """
    application = cast(QApplication, QApplication.instance())
    sheet = application.styleSheet()
    application.setStyleSheet("")
    try:
        yield
    finally:
        application.setStyleSheet(sheet)


def set_mood(widget: QWidget, mood: str) -> None:
    if (widget.property("mood") or "") != mood:
        widget.setProperty("mood", mood)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
