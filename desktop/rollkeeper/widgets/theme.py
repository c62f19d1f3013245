"""Colours, fonts and the style sheet."""

from functools import cache
from string import Template

from PySide6.QtGui import QColor, QFont, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from rollkeeper.core.bundled import bundled
from rollkeeper.core.palette import colours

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
_SMALLEST_TEXT = 10  # Points.
_SAMPLE, _SAMPLE_LINES = "Rollkeeper battle 12", 6.9


@cache
def colour(name: str) -> QColor:
    return QColor(colours()[name])


@cache
def _font(scale: float, bold: bool) -> QFont:
    sized = QFont(QApplication.font())
    sized.setPointSizeF(sized.pointSizeF() * scale)
    sized.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return sized


def font(scale: float = 1.0, *, bold: bool = False) -> QFont:
    """Every size follows the application's font, so that text can be enlarged as a whole."""
    return QFont(_font(scale, bold))


@cache
def em(count: float) -> int:
    """A length in lines of text. Widths are measured so too, so a font that is wide for its height counts as taller."""
    metrics = QFontMetrics(QApplication.font())
    return round(max(metrics.height(), metrics.horizontalAdvance(_SAMPLE) / _SAMPLE_LINES) * count)


def apply(application: QApplication) -> None:
    application.setStyle("Fusion")
    palette = QPalette()
    for role, name in _ROLES.items():
        palette.setColor(role, colour(name))
    application.setPalette(palette)
    base = application.font()
    base.setPointSizeF(max(base.pointSizeF(), _SMALLEST_TEXT))
    application.setFont(base)
    for remembered in (_font, em):
        remembered.cache_clear()
    sheet = Template(bundled("resources", "theme.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(colours()))


def set_mood(widget: QWidget, mood: str) -> None:
    if (widget.property("mood") or "") != mood:
        widget.setProperty("mood", mood)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
