"""What a new user sees first."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.layouts import STRETCH, column, frame, row, scrolling
from rollkeeper.widgets.text import Label


def _centred(label: QLabel) -> QLabel:
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return label


def _card(glyph: str, title: str, about: str, buttons: tuple[QWidget, ...]) -> QWidget:
    labels = map(_centred, (icons.picture(glyph, 3), Label(title, "title"), Label(about, "dim", wrap=True)))
    card = frame(column(*labels, STRETCH, *buttons, spacing=10, margin=theme.em(1)), "card")
    card.setFixedWidth(theme.em(17))
    return card


def welcome(rules: QWidget, playing: tuple[QWidget, ...], hosting: tuple[QWidget, ...]) -> QWidget:
    question = _centred(Label("Are you playing or hosting?", "title"))
    question.setFont(theme.font(1.9, bold=True))
    cards = row(
        STRETCH,
        _card("account", "I'm playing", "Build a legal character, then send it into DiceMaster.", playing),
        _card("sword_cross", "I'm hosting", "Track turns and health from the rolls in raid chat.", hosting),
        STRETCH,
        spacing=16,
    )
    footnote = Label("You can do both. Everything is stored as you go, so there is no Save button.", "dim", wrap=True)
    parts = (question, row(STRETCH, rules, STRETCH), cards, _centred(footnote))
    return scrolling(column(STRETCH, *parts, STRETCH, STRETCH, spacing=18))
