"""The Events page: the recaps of this evening and earlier ones, the regulars, and campaigns."""

from PySide6.QtWidgets import QStackedWidget

from rollkeeper.ui.common.page import Page, PageHost
from rollkeeper.ui.events.campaigns import CampaignsTab
from rollkeeper.ui.events.recaps import RecapsTab
from rollkeeper.ui.events.regulars import RegularsTab
from rollkeeper.widgets.controls import Choices
from rollkeeper.widgets.layouts import STRETCH, column, row


class EventsPage(Page):
    def __init__(self, main: PageHost) -> None:
        super().__init__(main)
        self.recaps, self.regulars, self.campaigns = RecapsTab(main), RegularsTab(main), CampaignsTab(main)
        self._tabs: dict[str, Page] = {"Recaps": self.recaps, "Regulars": self.regulars, "Campaigns": self.campaigns}
        self._stack, self._choices = QStackedWidget(), Choices(list(self._tabs), "tab")
        for tab in self._tabs.values():
            self._stack.addWidget(tab)
        self._choices.chosen.connect(self._turn_to)
        self.setLayout(column(row(self._choices, STRETCH), (self._stack, 1), margin=10))

    def choose(self, tab: Page) -> None:
        self._choices.choose(self._stack.indexOf(tab))

    def _turn_to(self, index: int) -> None:
        self._stack.setCurrentIndex(index)
        with self.notices.guarding():
            self.activate()

    def activate(self) -> None:
        list(self._tabs.values())[self._stack.currentIndex()].activate()
