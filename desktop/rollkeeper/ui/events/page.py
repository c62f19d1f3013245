"""The Events page: this evening's recap, and those of earlier ones."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QListWidget, QMenu, QPushButton, QStackedWidget, QWidget

from rollkeeper import systems
from rollkeeper.app.host import recapping
from rollkeeper.core.common import files, names
from rollkeeper.share import recap, recap_text
from rollkeeper.share.recap import Battle, Recap
from rollkeeper.storage.encounters import Listing
from rollkeeper.storage.journal import Journal
from rollkeeper.ui.common import pages
from rollkeeper.ui.common.page import Page, PageHost
from rollkeeper.widgets import theme
from rollkeeper.widgets.charts import Curve, LineChart
from rollkeeper.widgets.controls import Choices, action, action_button, field, menu_button, menu_item
from rollkeeper.widgets.empty import empty_state
from rollkeeper.widgets.layouts import STRETCH, Flow, column, frame, refill, row, scrolling
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.tables import TextTable
from rollkeeper.widgets.text import ElidedLabel, Label


def _battle_card(battle: Battle) -> QWidget:
    parts: list[QWidget] = [Label(battle.title, "title")]
    if battle.rounds:
        curves = [Curve(s.name, s.points, "health" if s.is_party else "foe", not s.is_party) for s in battle.sides]
        parts.append(LineChart("Health by round", curves, battle.rounds))
    if battle.has_sparks:
        sparks = Flow(cell=theme.em(7 + 0.5 * min(battle.rounds, 30)), gap=4)
        sparks.set_items([_spark(line) for line in battle.people])
        parts += [Label(f"{recap.SPARKS}:", "small", wrap=True), sparks]
    for number, told in battle.story.items():
        story = Label("\n".join(told), wrap=True)
        story.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        parts += [Label(recap.round_title(number).upper(), "heading"), story]
    return frame(column(*parts, margin=12), "card")


def _spark(line: recap.Line) -> QWidget:
    bars = Label(line.sparks, "small")
    theme.set_mood(bars, "good" if line.is_party else "bad")
    return frame(row(bars, (ElidedLabel(line.name, "small", middle=True), 1), spacing=6, margin=2))


class EventsPage(Page):
    def __init__(self, main: PageHost) -> None:
        super().__init__(main)
        self._events: list[Listing] = []
        self._shown: tuple[int, object] | None = None
        self._is_seen = False
        self.recap: Recap | None = None
        self.list = QListWidget()
        self.list.setAccessibleName("Events")
        self.list.setFixedWidth(theme.em(14))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show)
        self.title, self._about = field("Title of the event"), Label(role="dim", wrap=True)
        self.title.setFont(theme.font(1.2, bold=True))
        self.title.textEdited.connect(self._rename)
        self._cards, self.people = column(spacing=10), TextTable("Who did what", recap.COLUMNS)
        parts, tabs = QStackedWidget(), Choices(["The story", "Who did what"], "tab", ["book_open_variant", "podium"])
        parts.addWidget(scrolling(column(self._cards, STRETCH)))
        parts.addWidget(frame(column((self.people, 1), Label(recap.LUCK, "small", wrap=True))))
        tabs.chosen.connect(parts.setCurrentIndex)
        save_markdown = partial(self._save, "md", recap_text.markdown)
        save_html = partial(self._save, "html", recap_text.page)
        buttons = {
            "Copy": action(self, "Copy the recap as Markdown", self._copy, Shortcut.COPY_RECAP, "content_copy"),
            "Markdown…": action(
                self, "Save the recap as Markdown", save_markdown, Shortcut.SAVE_MARKDOWN, "language_markdown"
            ),
            "HTML…": action(self, "Save the recap as HTML", save_html, Shortcut.SAVE_HTML, "web"),
            "Reopen": action(self, "Reopen this event", self._reopen, Shortcut.REOPEN, "sword_cross"),
        }
        heading = Flow()  # With enlarged text, the buttons wrap onto a second line.
        heading.set_items([tabs, *(action_button(each, title, "") for title, each in buttons.items())])
        self._whole = frame(
            row(
                column(self._new_button(), (self.list, 1)),
                (column(self.title, self._about, heading, (parts, 1)), 1),
                spacing=12,
            )
        )
        self._nothing = empty_state(
            "book_open_variant",
            "No event yet",
            "Host a battle, and its recap is written here as you go.",
            self._new_button(),
        )
        self.setLayout(column(self._whole, self._nothing, margin=10))

    def _new_button(self) -> QPushButton:
        return menu_button("New event", self._fill_systems, "plus", "")

    def _fill_systems(self, menu: QMenu) -> None:
        for key in systems.available():
            menu_item(menu, systems.title(key), partial(self._begin, key))

    def _begin(self, system: str) -> None:
        with self.notices.guarding():
            self.workspace.new_encounter(system)
            self.main.visit(pages.BATTLE)

    def activate(self) -> None:
        chosen = self._events[self.list.currentRow()].id if self._events and self._is_seen else None
        self._events, self._is_seen = self.workspace.events(), True
        ids = [event.id for event in self._events]
        self._whole.setHidden(not ids)
        self._nothing.setHidden(bool(ids))
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems([self._entry(event) for event in self._events])
            self.list.setCurrentRow(
                next((ids.index(each) for each in (chosen, self.workspace.encounter.id) if each in ids), 0)
            )
        self._show()
        self.list.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self._is_seen = False  # Coming back from the battle shows that battle's recap.

    def _entry(self, event: Listing) -> str:
        is_open = " · open" if event.id == self.workspace.encounter.id else ""
        system = systems.title(event.system) if event.system in systems.available() else event.system
        about = f"{system} · {names.counted(event.steps, 'step')}"
        return f"{recapping.title_of(event.title, event.began_at)}\n{about}{is_open}"

    def _journal(self) -> Journal:
        return Journal(self.workspace.database, self._events[self.list.currentRow()].id)

    def _show(self) -> None:
        if not self._events:
            return
        journal = self._journal()
        if (title := journal.heading()[0]) != self.title.text():  # Another copy of the app may have changed it.
            self.title.setText(title)
        if journal.version == self._shown:
            return
        self.recap = self._shown = None
        refill(self._cards, [])
        with self.notices.guarding():
            shown = self.recap = recapping.recap(journal)
            self._shown = journal.version
            self.title.setPlaceholderText(shown.title)
            self._about.setText(f"{shown.about}. It shows only what the players may know.")
            self.people.show_rows(map(shown.cells, shown.people))
            refill(self._cards, list(map(_battle_card, shown.battles)) or [Label("No battle has begun yet.", "dim")])

    def _rename(self, title: str) -> None:
        with self.notices.guarding():
            self._journal().set_title(title)
            event = replace(self._events[self.list.currentRow()], title=title)
            self.list.currentItem().setText(self._entry(event))
            if self.recap:
                self.recap.title = recapping.title_of(title, event.began_at)

    def _copy(self) -> None:
        if self.recap:
            self.notices.copy([recap_text.markdown(self.recap)])

    def _save(self, suffix: str, form: Callable[[Recap], str]) -> None:
        if shown := self.recap:
            self.files.save(shown.title, suffix, lambda path: files.write_bytes(path, form(shown).encode()))

    def _reopen(self) -> None:
        if self._events:
            with self.notices.guarding():
                self.workspace.open_encounter(self._journal().id)
                self.main.visit(pages.BATTLE)
