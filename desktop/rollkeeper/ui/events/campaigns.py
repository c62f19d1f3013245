"""The Campaigns tab: which events belong together, who came to them, and the running totals."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from rollkeeper.app.host import recapping
from rollkeeper.app.host.campaigns import Totals
from rollkeeper.core.common import names
from rollkeeper.ui.common import pages
from rollkeeper.ui.common.page import PageHost
from rollkeeper.ui.events.undoable import UndoableTab, side_list
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button, check_box, field
from rollkeeper.widgets.empty import empty_state
from rollkeeper.widgets.layouts import STRETCH, column, frame, row, titled
from rollkeeper.widgets.tables import TextTable

_COLUMNS = ("Name", "Events", "Hits", "Heals", "Criticals", "Turns", "Came to")
_ID = Qt.ItemDataRole.UserRole


class CampaignsTab(UndoableTab):
    def __init__(self, main: PageHost) -> None:
        super().__init__(main, main.workspace.campaigns.history)
        self._campaigns, self._chosen = self.workspace.campaigns, ""
        self.list = side_list("Campaigns list")
        self.list.currentTextChanged.connect(self._show)
        self._name = field("Name of the campaign")
        self._name.setFont(theme.font(1.2, bold=True))
        self._name.editingFinished.connect(self._rename)
        tip = "Whoever joins an event of this campaign is as hurt as their last one left them."
        self._wounds = check_box("Wounds carry over", tip=tip)
        self._wounds.clicked.connect(self._carry_wounds)
        self.events = QListWidget()
        self.events.setAccessibleName("Events in the campaign")
        self.events.setMaximumHeight(theme.em(8))
        self.events.itemChanged.connect(self._place)
        self.totals = TextTable("Attendance and totals", _COLUMNS)
        next_event = button("Begin the next event", self._next_event, "sword_cross", "primary")
        details = column(
            self._name,
            row(next_event, self._wounds, STRETCH, button("Delete", self._delete, "delete"), self.undo_button),
            (titled("Tick the events that belong to it", self.events), 1),
            (self.totals, 2),
        )
        begin = partial(button, "New campaign", self._begin, "plus")
        self._whole = frame(row(column(begin(), (self.list, 1)), (details, 1), spacing=12))
        advice = "A campaign is a series of events, with attendance and each player's running totals."
        self._nothing = empty_state("map", "No campaign yet", advice, begin())
        self.setLayout(column((self._whole, 1), (self._nothing, 1), self.progress))

    def activate(self) -> None:
        found = list(self._campaigns.all())
        self._whole.setHidden(not found)
        self._nothing.setHidden(bool(found))
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems(found)
            self.list.setCurrentRow(found.index(self._chosen) if self._chosen in found else 0)
        self._show(found[self.list.currentRow()] if found else "")

    def _show(self, name: str) -> None:
        self._chosen = name
        self._name.setText(name)
        self.totals.show_rows([])
        if (campaign := self._campaigns.all().get(name)) is None:
            self.progress.stop()
            return
        self._wounds.setChecked(campaign.carries_wounds)
        own = self._campaigns.events(campaign)
        places = {event.id: f"{place}. " for place, event in enumerate(own, 1)}
        listed = {event.id: event for event in (*own, *self.workspace.events())}
        with QSignalBlocker(self.events):
            current = self.events.currentRow()
            self.events.clear()
            for key in sorted(listed, reverse=True):
                title = recapping.title_of(listed[key].title, listed[key].began_at)
                item = QListWidgetItem(places.get(key, "") + title, self.events)
                item.setData(_ID, key)
                item.setCheckState(Qt.CheckState.Checked if key in places else Qt.CheckState.Unchecked)
            self.events.setCurrentRow(max(0, current))
        self.progress.start("Adding up", partial(self._campaigns.totalling, campaign), self._show_totals)

    def _show_totals(self, totals: list[Totals]) -> None:
        def cells(each: Totals) -> list[str]:
            counts = (len(each.attended), *(each.feats[feat] for feat in ("hit", "heal", "critical")), each.turns)
            return [each.name, *map(str, counts), ", ".join(map(str, each.attended))]

        self.totals.show_rows(map(cells, totals))

    def _begin(self) -> None:
        taken = set(map(names.fold, self._campaigns.all()))
        self._chosen = next(f"Campaign {n}" for n in range(1, len(taken) + 2) if f"campaign {n}" not in taken)
        self.change(partial(self._campaigns.begin, self._chosen), "Name the campaign, and tick its events.")
        self._name.setFocus()
        self._name.selectAll()

    def _rename(self) -> None:
        def rename() -> None:
            self._chosen = self._campaigns.rename(self._chosen, self._name.text())

        if self._chosen and self._name.text() != self._chosen:
            self.change(rename, "The campaign has its new name.")

    def _carry_wounds(self, on: bool) -> None:
        self._rename()
        done = "Those who join from now on bring their wounds." if on else "Everyone begins each event unhurt."
        self.change(partial(self._campaigns.carry_wounds, self._chosen, on=on), done)

    def _place(self, item: QListWidgetItem) -> None:
        is_in = item.checkState() == Qt.CheckState.Checked
        place = partial(self._campaigns.place, item.data(_ID), self._chosen if is_in else None)
        done = f"The event is {'now' if is_in else 'no longer'} part of {self._chosen}."
        QTimer.singleShot(0, self, partial(self.change, place, done))  # The list cannot be refilled in its own signal.

    def _delete(self) -> None:
        self.change(partial(self._campaigns.delete, self._chosen), f"{self._chosen} is deleted. Its events are kept.")

    def _next_event(self) -> None:
        self._rename()
        if campaign := self._campaigns.all().get(self._chosen):
            with self.notices.guarding():
                earlier = self._campaigns.events(campaign)
                self.workspace.new_encounter(earlier[-1].system if earlier else self.workspace.system)
                self._campaigns.place(self.workspace.encounter.id, self._chosen)
                self.main.visit(pages.BATTLE)
