"""Exact odds for any system, and the forecast of the open battle."""

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedWidget

from rollkeeper.ui.common.page import Page, PageHost, SystemPicker
from rollkeeper.ui.odds.exact_view import ExactView
from rollkeeper.ui.odds.forecast_view import ForecastView
from rollkeeper.widgets.controls import Choices
from rollkeeper.widgets.layouts import STRETCH, column, row

EXACT, FORECAST = range(2)


class OddsPage(Page):
    def __init__(self, main: PageHost) -> None:
        super().__init__(main)
        self.tabs = Choices(["Exact odds", "Forecast"], glyphs=["percent", "crystal_ball"])
        self.tabs.chosen.connect(self.activate)
        self._rules, self._stack = SystemPicker(self.workspace), QStackedWidget()
        self._rules.picked.connect(self.activate)
        self.exact: dict[str, ExactView] = {}
        self.forecast = ForecastView(self)
        self._stack.addWidget(self.forecast)
        self.tools.setLayout(row(STRETCH, self._rules, self.tabs))
        self.setLayout(column(self._stack, margin=10))

    def activate(self) -> None:
        self._rules.refresh()
        self._rules.setHidden(self.tabs.index == FORECAST)
        if self.tabs.index == FORECAST:
            self._stack.setCurrentWidget(self.forecast)
            self.forecast.follow_the_battle()
            return
        if (key := self.workspace.system) not in self.exact:
            self.exact[key] = ExactView(self.workspace, key)
            self._stack.addWidget(self.exact[key])
        self._stack.setCurrentWidget(self.exact[key])
        self.exact[key].work_out()

    def hideEvent(self, event: QHideEvent) -> None:
        """Nothing runs on behind the battle, or after the window has closed. Minimising leaves it running."""
        if not event.spontaneous():
            self.forecast.stop()
