"""Shows a preview: a tooltip, or a book's page on paper."""

from PySide6.QtWidgets import QFrame

from rollkeeper.core.model.markup import Reading
from rollkeeper.ui.characters.profile.previews import Tooltip
from rollkeeper.widgets import theme
from rollkeeper.widgets.fitting import Stack
from rollkeeper.widgets.layouts import STRETCH, column, frame
from rollkeeper.widgets.writing.tooltip import TooltipCard, TooltipText, html_of

# A book's colours are chosen for paper, and dark ones could not be read on a tooltip.
_PAPER, _INK = "#cdb583", "#24180a"


class PreviewCard(Stack):
    def __init__(self) -> None:
        super().__init__()
        self._tooltip, self._page = TooltipCard(), TooltipText()
        self._paper: QFrame = frame(column(self._page, STRETCH, margin=12), "paper")
        self._paper.setStyleSheet(f'QFrame[role="paper"] {{ background: {_PAPER}; border-radius: 5px; }}')
        self._paper.setMinimumHeight(theme.em(16))
        self.add(self._tooltip)
        self.add(self._paper)

    def show_preview(self, tip: Tooltip) -> None:
        if tip.markup == "book":
            self._page.show_html(html_of(Reading(tip.text, "book").runs, _INK))
        else:
            self._tooltip.show_tooltip(
                tip.title, tip.lines, tip.text, tip.icon, markup=tip.markup, title_colour=tip.colour
            )
        self.show_only(self._paper if tip.markup == "book" else self._tooltip)
