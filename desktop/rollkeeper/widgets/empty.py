"""What an empty view shows: what to do next."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.layouts import STRETCH, column, frame, row
from rollkeeper.widgets.text import Label


def empty_state(glyph: str, title: str, advice: str, *buttons: QWidget) -> QFrame:
    labels = (icons.picture(glyph, 3), Label(title, "title", wrap=True), Label(advice, "dim", wrap=True))
    for label in labels:
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    choices = row(STRETCH, column(*buttons), STRETCH)
    return frame(column(STRETCH, *labels, choices, STRETCH, spacing=10, margin=theme.em(1)))
