"""The Regulars tab: everyone who has played, to edit, merge or forget."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from rollkeeper import systems
from rollkeeper.app.event_library import EventLibrary
from rollkeeper.app.host.regulars import Register, Regular, day
from rollkeeper.app.library import bestiary
from rollkeeper.core.common import names
from rollkeeper.core.model.data import PARTY
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.storage.saved_items import SavedItems
from rollkeeper.ui.common.page import PageHost, views_of
from rollkeeper.ui.events.undoable import UndoableTab, side_list
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown, button, field, menu_button, menu_item
from rollkeeper.widgets.empty import empty_state
from rollkeeper.widgets.layouts import STRETCH, column, frame, refill, row, scrolling, titled
from rollkeeper.widgets.system_views import HostTools, SheetForm
from rollkeeper.widgets.text import Label


class _Notes(QPlainTextEdit):
    left = Signal()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()


class RegularsTab(UndoableTab):
    def __init__(self, main: PageHost) -> None:
        super().__init__(main, main.workspace.regulars.history)
        self._regulars = self.workspace.regulars
        self._everyone: list[Regular] = []
        self._shown: Regular | None = None
        self._form: SheetForm | None = None
        self._find, self.list = field("Find a regular"), side_list("Regulars list")
        self._find.setMaximumWidth(theme.em(14))
        self._find.textChanged.connect(self._filter)
        self.list.currentRowChanged.connect(self._show)
        self._name, self._roleplay_name = field("Name"), field("Roleplay name", "As chat shows it, if it differs")
        self._notes = _Notes(placeholderText="They come back with the player, and only you see them.")
        self._notes.setAccessibleName("Private notes")
        self._notes.setTabChangesFocus(True)
        self._notes.setFixedHeight(theme.em(4))
        for finished in (self._name.editingFinished, self._roleplay_name.editingFinished, self._notes.left):
            finished.connect(self._save)
        self._about, self._system, self._sheet = Label(role="dim", wrap=True), DropDown("Build"), column()
        self._system.setMinimumWidth(theme.em(16))
        self._system.activated.connect(self._show_build)
        merge = menu_button("Merge into", self._fill_merge, "call_merge")
        forget = button("Forget", self._forget, "account_remove", tip="Their events stay as they are.")
        self._details = frame(
            column(
                row((titled("Name", self._name), 1), (titled("Roleplay name", self._roleplay_name), 1)),
                row((self._about, 1), merge, forget, self.undo_button),
                titled("Private notes", self._notes),
                row((self._system, 1), button("Keep this build", self._save_build, "check"), STRETCH),
                (scrolling(column(self._sheet, STRETCH)), 1),
            )
        )
        self._whole = frame(row(column(self._find, (self.list, 1)), (self._details, 1), spacing=12))
        self._nothing = empty_state(
            "account_group", "No regulars yet", "Everyone who plays is kept here. Next time, their name is enough."
        )
        self._whole.hide()
        self._nothing.hide()
        self.setLayout(column((self._whole, 1), (self._nothing, 1), self.progress))

    def activate(self) -> None:
        self.workspace.refresh_rollers()
        self.progress.start("Reading your events", self._regulars.reading, self._fill)

    def _fill(self, register: Register) -> None:
        everyone = register.remembered
        self._whole.setHidden(not everyone)
        self._nothing.setHidden(bool(everyone))
        if everyone == self._everyone:
            return  # Coming back to the window keeps whatever is being typed.
        self._everyone, keys = everyone, [each.key for each in everyone]
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems([each.label for each in everyone])
            self.list.setCurrentRow(keys.index(self._shown.key) if self._shown and self._shown.key in keys else 0)
        self._show()
        self._filter()

    def _filter(self) -> None:
        wanted = names.unaccented(self._find.text())
        fits = [wanted in names.unaccented(f"{each.label} {each.roleplay_name}") for each in self._everyone]
        for place, is_shown in enumerate(fits):
            self.list.setRowHidden(place, not is_shown)
        if any(fits) and not fits[self.list.currentRow()]:
            self.list.setCurrentRow(fits.index(True))

    def _show(self) -> None:
        before = self._shown
        regular = self._shown = self._everyone[self.list.currentRow()] if self._everyone else None
        if regular is None:
            return
        # Only what has changed is filled in, since the host may be typing in the next field by now.
        before = before if before and before.key == regular.key else None
        if not before or before.name != regular.name:
            self._name.setText(regular.name)
        if not before or before.roleplay_name != regular.roleplay_name:
            self._roleplay_name.setText(regular.roleplay_name)
        if not before or before.notes != regular.notes:
            self._notes.setPlainText(regular.notes)
        others = [*(name for name, _ in regular.other_names), *self._regulars.chat_names(regular)]
        also = f" Also known as {names.listing(others)}." if others else ""
        self._about.setText(f"Played in {names.counted(len(regular.events), 'event')}.{also}")
        if not before or before.builds != regular.builds:
            dates = {key: day(build.at) for key, build in regular.builds.items() if key in systems.available()}
            titles = {
                key: f"Build for {systems.title(key)}: {dates.get(key, 'none yet')}" for key in systems.available()
            }
            newest = max(dates, key=lambda key: regular.builds[key].at, default=self.workspace.system)
            self._system.set_choices(titles, newest)
            self._show_build()

    def _sheet_of(self, regular: Regular) -> SavedCombatant:
        build, system = regular.builds.get(self._system.value), systems.load(self._system.value)
        return SavedCombatant(regular.name, PARTY, build.sheet if build else system.characters.battle_sheet(None))

    def _show_build(self) -> None:
        self._form = None
        refill(self._sheet, [])
        if self._shown is not None:
            with self.notices.guarding():
                key = self._system.value
                state = bestiary.scratch_state(systems.load(key), self._sheet_of(self._shown))
                own = SavedItems(self.workspace.database, "own", key)
                tools = HostTools(
                    lambda: state,
                    lambda _: False,
                    self.notices,
                    own,
                    self.files.choose,
                    self.files.save,
                    EventLibrary(self.workspace),
                )
                self._form = views_of(key).sheet_form(next(iter(state.combatants.values())), tools)
                refill(self._sheet, [self._form])

    def _save(self) -> None:
        typed = self._name.text(), self._roleplay_name.text(), self._notes.toPlainText()
        if (regular := self._shown) and typed != (regular.name, regular.roleplay_name, regular.notes):
            self.change(partial(self._regulars.edit, regular, *typed), f"{regular.name} is changed.")

    def _save_build(self) -> None:
        if (regular := self._shown) and (form := self._form):

            def keep() -> None:
                system = systems.load(self._system.value)
                sheet = system.combatants.amend_sheet(self._sheet_of(regular).sheet, form.options())
                self._regulars.set_build(regular, system.key, sheet)

            self.change(keep, f"{regular.name}'s build is kept.")

    def _fill_merge(self, menu: QMenu) -> None:
        menu.setStyleSheet("QMenu { menu-scrollable: 1 }")
        for other in self._everyone:
            if (regular := self._shown) and other is not regular:
                merge = partial(self._regulars.merge, regular, other)
                menu_item(
                    menu, other.label, partial(self.change, merge, f"{regular.name} is merged into {other.name}.")
                )

    def _forget(self) -> None:
        if regular := self._shown:
            self.list.setFocus(Qt.FocusReason.OtherFocusReason)  # This keeps what was typed, for Undo to bring back.
            self.change(partial(self._regulars.forget, regular), f"{regular.name} is forgotten.")
