"""Each trait as DiceMaster's tooltip will show it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from rollkeeper.core.model.markup import Run
from rollkeeper.widgets import theme
from rollkeeper.widgets.layouts import STRETCH, column, frame, refill, scrolling
from rollkeeper.widgets.text import Label
from rollkeeper.widgets.writing.tooltip import TooltipText, html_of
from rollkeeper.wow.markup import Preview


def _text(preview: Preview) -> TooltipText:
    name = Run(symbol="block", detail="h2"), Run(preview.name, "white"), Run(symbol="block", detail="p")
    usage = Run(f"{preview.usage}\n" if preview.usage else "", "white")
    return TooltipText(html_of([*name, usage, *preview.runs]))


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
            parts.append(frame(column(_text(preview), margin=8), "game-tooltip"))
            for warning in preview.warnings:
                parts.append(Label(f"⚠ {warning}", "small", wrap=True))
                theme.set_mood(parts[-1], "warning")
        refill(self._cards, parts)
