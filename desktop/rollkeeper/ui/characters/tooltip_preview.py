"""Each trait as DiceMaster's tooltip will show it."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QSizePolicy, QWidget

from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.layouts import STRETCH, column, frame, refill, scrolling
from rollkeeper.widgets.text import Label
from rollkeeper.wow.markup import Preview, Run

# These stand in for the game's own art, which Rollkeeper does not ship.
_GLYPHS = {
    "health": ("heart", "game_red"),
    "armour": ("shield", "dim"),
    "mana": ("rhombus", "orb"),
    "bullet": ("menu_right", "game_white"),
    "food": ("food_drumstick", "dim"),
    "wood": ("pine_tree", "dim"),
    "iron": ("anvil", "dim"),
    "leather": ("texture_box", "dim"),
    "image": ("image", "dim"),
}


def _write(cursor: QTextCursor, run: Run, scale: float = 0.9) -> None:
    style = QTextCharFormat()
    style.setFont(theme.font(scale, bold=scale > 1))
    style.setForeground(QColor(run.colour) if "#" in run.colour else theme.colour(f"game_{run.colour or 'gold'}"))
    if run.symbol in _GLYPHS:
        glyph, tint = _GLYPHS[run.symbol]
        style.setFont(icons.font(theme.em(0.8)))
        style.setForeground(theme.colour(tint))
        cursor.insertText(icons.letter(glyph), style)
    else:
        cursor.insertText("\n" + "―" * 14 if run.symbol else run.text, style)


class TooltipText(QWidget):
    def __init__(self, preview: Preview) -> None:
        super().__init__()
        self.document = QTextDocument(self)
        self.document.setDocumentMargin(0)
        cursor = QTextCursor(self.document)
        _write(cursor, Run(preview.name, "white"), 1.05)
        for run in (Run(f"\n{preview.usage}\n" if preview.usage else "\n", "white"), *preview.runs):
            _write(cursor, run)
        self.setAccessibleName("Tooltip preview")
        self.setAccessibleDescription(self.document.toPlainText())
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        self.document.setTextWidth(width)
        return round(self.document.size().height())

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), theme.em(3))

    def paintEvent(self, event: QPaintEvent) -> None:
        self.document.setTextWidth(self.width())
        with QPainter(self) as painter:
            self.document.drawContents(painter, QRectF(event.rect()))


class TooltipPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: Sequence[Preview] | None = None
        self._cards = column()
        self.setLayout(column(Label("AS DICEMASTER WILL SHOW IT", "heading"), scrolling(column(self._cards, STRETCH))))

    def show_previews(self, previews: Sequence[Preview]) -> None:
        if previews == self._shown:
            return
        self._shown = previews
        parts: list[QWidget] = [] if previews else [Label("Choose traits under Build.", "dim", wrap=True)]
        for preview in previews:
            parts.append(frame(column(TooltipText(preview), margin=8), "game-tooltip"))
            for warning in preview.warnings:
                parts.append(Label(f"⚠ {warning}", "small", wrap=True))
                theme.set_mood(parts[-1], "warning")
        refill(self._cards, parts)
