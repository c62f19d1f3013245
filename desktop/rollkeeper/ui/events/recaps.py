"""The Recaps tab: this evening's recap, and those of earlier ones."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget

from rollkeeper import systems
from rollkeeper.app.host import recapping
from rollkeeper.core.common import files, names
from rollkeeper.core.common.work import Work
from rollkeeper.share import recap, recap_post, recap_text
from rollkeeper.share.recap import Recap
from rollkeeper.storage.encounters import Listing
from rollkeeper.storage.journal import Journal
from rollkeeper.ui.common import pages
from rollkeeper.ui.common.page import Page, PageHost
from rollkeeper.ui.common.png import png_of
from rollkeeper.ui.events import picture, story
from rollkeeper.ui.events.undoable import side_list
from rollkeeper.widgets import clipboard, theme
from rollkeeper.widgets.controls import Choices, DropDown, action, action_button, field, menu_button, menu_item
from rollkeeper.widgets.empty import empty_state
from rollkeeper.widgets.layouts import STRETCH, Flow, column, frame, refill, row, scrolling
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.stepwise import Stepwise
from rollkeeper.widgets.tables import TextTable
from rollkeeper.widgets.text import Label

_MOST_PEOPLE = 300


class RecapsTab(Page):
    def __init__(self, main: PageHost) -> None:
        super().__init__(main)
        self._events: list[Listing] = []
        self._shown: tuple[int, object] | None = None
        self._is_seen = False
        self.recap: Recap | None = None
        self._parts: list[story.Part] = []
        self.list, self.progress = side_list("Events"), Stepwise(self.notices)
        self.list.currentRowChanged.connect(self._show)
        self.title, self._about = field("Title of the event"), Label(role="dim", wrap=True)
        self.title.setFont(theme.font(1.2, bold=True))
        self.title.textEdited.connect(self._rename)
        self._cards, self.people = column(spacing=10), TextTable("Who did what", recap.COLUMNS)
        self._part, self._post = DropDown("Part of the story"), Label(wrap=True)
        self._part.activated.connect(self._show_part)
        self._part.hide()
        parts = QStackedWidget()
        tabs = Choices(["The story", "Who did what", "The post"], "tab", ["book_open_variant", "podium", "forum"])
        parts.addWidget(frame(column(self._part, (scrolling(column(self._cards, STRETCH)), 1))))
        parts.addWidget(frame(column((self.people, 1), Label(recap.LUCK, "small", wrap=True))))
        parts.addWidget(scrolling(column(frame(column(self._post, margin=12), "card"), STRETCH)))
        tabs.chosen.connect(parts.setCurrentIndex)
        save_markdown = partial(self._save, "md", recap_text.writing_markdown)
        save_html = partial(self._save, "html", recap_text.writing_page)
        buttons = {
            "Copy for Discord": action(self, "Copy the recap as one Discord message", self._copy_post, glyph="forum"),
            "Picture": action(self, "Copy a picture to go with the message", self._copy_picture, glyph="image"),
            "Copy": action(self, "Copy the recap as Markdown", self._copy, Shortcut.COPY_RECAP, "content_copy"),
            "Markdown…": action(
                self, "Save the recap as Markdown", save_markdown, Shortcut.SAVE_MARKDOWN, "language_markdown"
            ),
            "HTML…": action(self, "Save the recap as HTML", save_html, Shortcut.SAVE_HTML, "web"),
        }
        reopen = action(self, "Reopen this event", self._reopen, Shortcut.REOPEN, "sword_cross")
        top = row((self.title, 1), action_button(reopen, "Reopen", ""))
        self._sharing = list(buttons.values())
        heading = Flow()  # With enlarged text, the buttons wrap onto a second line.
        heading.set_items([tabs, *(action_button(each, title, "") for title, each in buttons.items())])
        self._whole = frame(
            row(
                column(self._new_button(), (self.list, 1)),
                (column(top, self._about, heading, (parts, 1), self.progress), 1),
                spacing=12,
            )
        )
        self._nothing = empty_state(
            "book_open_variant",
            "No event yet",
            "Host a battle, and its recap is written here as you go.",
            self._new_button(),
        )
        self.setLayout(column(self._whole, self._nothing))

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
        if journal.version == self._shown and (self.recap or not self.progress.isHidden()):
            return
        self.recap, self._shown = None, journal.version
        refill(self._cards, [])
        self.people.show_rows([])
        self._part.hide()
        self._post.setText("")
        self._about.setText("")
        self._allow_sharing()
        self.title.setPlaceholderText(recapping.title_of("", journal.began_at()))
        self.progress.start("Writing the recap", partial(self._making, journal), self._show_recap)

    def _making(self, journal: Journal) -> Work[Recap]:
        """Fills in one thing at a time, so that the window can answer in between."""
        made = yield from recapping.making(journal)
        rows = []
        for person in made.people[:_MOST_PEOPLE]:
            rows.append(made.cells(person))
            yield None
        self.people.show_rows(rows)
        yield None
        self._parts = story.parts(made.battles)
        yield None
        self._post.setText(recap_post.message(made))
        yield from story.filling(self._cards, self._parts[0])
        return made

    def _show_recap(self, made: Recap) -> None:
        self.recap = made
        self._allow_sharing()
        self._about.setText(f"{made.about}. It shows only what the players may know.")
        count = len(self._parts)
        self._part.set_choices({str(place): f"Part {place + 1} of {count}" for place in range(count)}, "0")
        self._part.setHidden(count < 2)

    def _show_part(self) -> None:
        part = self._parts[self._part.currentIndex()]
        self.progress.start("Laying out the story", partial(story.filling, self._cards, part), lambda _: None)

    def _allow_sharing(self) -> None:
        for each in self._sharing:
            each.setEnabled(self.recap is not None)

    def _rename(self, title: str) -> None:
        with self.notices.guarding():
            self._journal().set_title(title)
            event = replace(self._events[self.list.currentRow()], title=title)
            self.list.currentItem().setText(self._entry(event))
            if self.recap:
                self.recap.title = recapping.title_of(title, event.began_at)
                self._post.setText(recap_post.message(self.recap))

    def _copy_post(self) -> None:
        if self.recap:
            self.notices.copy([recap_post.message(self.recap)])

    def _copy_picture(self) -> None:
        if shown := self.recap:
            drawn = picture.draw(shown)
            save = partial(self.files.save, shown.title, "png", lambda path: files.write_bytes(path, png_of(drawn)))
            self.notices.copy_picture(drawn, save)

    def _copy(self) -> None:
        def copy(text: str) -> None:
            clipboard.copy(text)
            self.notices.say("The whole recap is on the clipboard, as Markdown.")

        if shown := self.recap:
            self.progress.start("Writing the Markdown", partial(recap_text.writing_markdown, shown), copy)

    def _save(self, suffix: str, form: Callable[[Recap], Work[str]]) -> None:
        if shown := self.recap:

            def save(text: str) -> None:
                self.files.save(shown.title, suffix, lambda path: files.write_bytes(path, text.encode()))

            self.progress.start("Writing the file", partial(form, shown), save)

    def _reopen(self) -> None:
        if self._events:
            with self.notices.guarding():
                self.workspace.open_encounter(self._journal().id)
                self.main.visit(pages.BATTLE)
