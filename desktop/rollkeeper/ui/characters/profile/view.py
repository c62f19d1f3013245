"""The whole editor of a profile: its sections, the list of entries, a form and a tooltip."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QPushButton

from rollkeeper.app.game import exports
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.model import profile
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.profile import Place, Profile
from rollkeeper.ui.characters.profile import additions, edits, kinds, outline, previews
from rollkeeper.ui.characters.profile.additions import Addition
from rollkeeper.ui.characters.profile.bag import Bag
from rollkeeper.ui.characters.profile.controls import Control, submenu
from rollkeeper.ui.characters.profile.entry_list import EntryList
from rollkeeper.ui.characters.profile.fields import Kind, Subject
from rollkeeper.ui.characters.profile.form import Form
from rollkeeper.ui.characters.profile.outline import SECTIONS, Entry
from rollkeeper.ui.characters.profile.preview_card import PreviewCard
from rollkeeper.widgets import theme
from rollkeeper.widgets.builder import Editor
from rollkeeper.widgets.controls import Choices, action, button, field, menu_item, relabel
from rollkeeper.widgets.fitting import Stack
from rollkeeper.widgets.layouts import STRETCH, column, frame, row, scrolling
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.text import ElidedLabel, Label

_EMPTY = {
    "Skills": "There are no skills here yet. Choose New skill.",
    "Books": "There are no books yet. New book puts one in the bag.",
    "Recipes": "There are no recipes yet. Choose New recipe, and then the item that it makes.",
}


class ProfileEditor(Editor[Character]):
    def __init__(self, notices: Notices) -> None:
        super().__init__(Character(system=""))
        self._notices = notices
        self.subject = Subject({})
        self.entry: Entry | None = None
        self._places: dict[str, tuple[Place, Kind | None]] = {}  # Each section remembers where the user was.
        self._typing: tuple[str, Subject, Profile] | None = None  # The field, and the profile before and after.
        self._is_editing = False
        self.forms: dict[Kind, Form] = {}
        self._offers: dict[QPushButton, list[Addition]] = {}

        self.sections = Choices(list(SECTIONS), "tab")
        self.sections.chosen.connect(self._change_section)
        for (
            tab
        ) in self.sections.buttons:  # With the usual padding, ten tabs and the search would not fit in large text.
            tab.setStyleSheet("padding-left: 7px; padding-right: 7px;")
        self.search = field("Search this character", "Search")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._open_found)
        action(self, "Search this character", self.search.setFocus, Shortcut.SEARCH_WITHIN)

        self.list, self.bag = EntryList(), Bag()
        self.list.picked.connect(lambda entry: self.go_to(entry.path, entry.kind))
        self.list.opened.connect(self._take_keyboard)
        self.list.deleted.connect(self._remove)
        self.bag.picked.connect(lambda slot: self.go_to(("inventory", slot)))
        self.bag.filled.connect(
            lambda slot: self._add(Addition("", ("inventory", slot), additions.new_item(self.subject)))
        )
        self.bag.dragged.connect(lambda slot, other: self._swap(("inventory", slot), other))
        self._new = [self._add_button("") for _ in range(2)]
        self._side = frame(column((self.list, 1), row(*self._new, spacing=4)))

        self._title = ElidedLabel(role="title")
        self._add_inside = self._add_button("plus")
        self._moves = {
            by: button("", partial(self._move, by), f"arrow_{way}", "flat", f"Move {way}")
            for by, way in ((-1, "up"), (1, "down"))
        }
        self._delete = button("", self._remove, "trash_can_outline", "flat", "Remove this entry")
        self._about, self._warnings, self._approval = Label(role="small", wrap=True), Label(wrap=True), Label(wrap=True)
        self._unlock = button("Unlock", self._end_approval, "lock_open_variant")
        self._lock = frame(row((self._approval, 1), self._unlock, margin=6), "card")
        self._activate = button("Make it the active currency", self._make_active)
        self._stack, self.card = Stack(), PreviewCard()
        self._stack.setStyleSheet(f"*:disabled {{ color: {theme.colour('dim').name()}; }}")
        heading = row((self._title, 1), self._add_inside, *self._moves.values(), self._delete, spacing=2)
        body = scrolling(column(self._about, self._lock, self._stack, row(self._activate, STRETCH), STRETCH))
        middle = frame(column(heading, (body, 1), margin=10), "panel")
        middle.setMinimumWidth(theme.em(17))
        beside = scrolling(column(self.card, self._warnings, STRETCH, self.bag))
        beside.setMinimumWidth(theme.em(10))
        beside.setMaximumWidth(theme.em(19))
        main = row(self._side, (middle, 9), (beside, 5), spacing=8)
        self.setLayout(column(row(self.sections, (self.search, 1), spacing=8), (main, 1), spacing=8))

    def _add_button(self, glyph: str) -> QPushButton:
        made = button("Add", glyph=glyph)
        made.clicked.connect(lambda: self._offer(made))
        return made

    @property
    def section(self) -> str:
        return list(SECTIONS)[self.sections.index]

    @property
    def _path(self) -> Place:
        return self.entry.path if self.entry else ()

    @property
    def _is_searching(self) -> bool:
        return bool(self.search.text().strip())

    def follow_undo(self, character: Character) -> None:
        """Goes to what Undo or Redo has changed in the character on show, so that nothing changes out of sight."""
        if self._is_editing or self._is_searching or character.profile == self.subject.own:
            return
        path = outline.first_difference(self.subject.own, character.profile)
        subject = replace(self.subject, own=character.profile)
        if found := outline.holder_of(subject, path, self.section) or outline.holder_of(
            self.subject, path, self.section
        ):
            section, entry = found
            self.sections.buttons[list(SECTIONS).index(section)].setChecked(True)
            self._places[section] = entry.path, entry.kind

    def refresh(self) -> None:
        character = self.character
        self.subject = Subject.of(character, None if character.is_free_form else exports.sheet_of(character))
        self._show(keep=self.entry)

    def go_to(self, path: Place, kind: Kind | None = None) -> None:
        self._places[self.section], self._typing = (path, kind), None
        self._show(keep=self.entry)

    def _change_section(self) -> None:
        self.entry = None
        self.search.clear()
        self._show()

    def _search(self) -> None:
        if self._is_searching:
            self._places.pop(self.section, None)
        self._show()

    def _open_found(self) -> None:
        if self.entry:
            self.search.clear()
            self._take_keyboard()

    def _nearest(self, entries: Sequence[Entry]) -> Entry | None:
        """Finds the entry last shown or, if it has gone, the one before it or the one that held it."""
        path, kind = self._places.get(self.section, ((), None))
        if kind is None and not path:
            return next(iter(entries), None)
        by_path = {entry.path: entry for entry in entries if entry.path or entry.kind is kind}
        earlier = [(*path[:-1], path[-1] - 1)] if path and isinstance(path[-1], int) else []
        for each in (path, *earlier, *(path[:length] for length in range(len(path) - 1, 0, -1))):
            if each in by_path:
                return next((e for e in entries if (e.path, e.kind) == (each, kind)), by_path[each])
        return next(iter(entries), None)

    def _show(self, keep: Entry | None = None) -> None:
        subject = self.subject
        if self._is_searching:
            tops = outline.search(subject, self.search.text(), keep)
        else:
            tops = list(SECTIONS[self.section](subject))
        self.entry = entry = self._nearest(list(outline.walk(tops)))
        self.list.show_entries(tops, entry)
        if entry and self._is_searching:
            # A result stands for an entry of its section, which is where clearing the search leaves the user.
            self.sections.buttons[list(SECTIONS).index(entry.detail)].setChecked(True)
            whole = outline.walk(SECTIONS[self.section](subject))
            self.entry = entry = next(each for each in whole if (each.path, each.kind) == (entry.path, entry.kind))
        if entry:
            self._places[self.section] = entry.path, entry.kind
        offers = [] if self._is_searching else list(additions.in_section(subject, self.section, entry).items())
        for made, (title, offered) in zip(self._new, [*offers, ("", []), ("", [])], strict=False):
            self._show_offer(made, title, offered)
        self._side.setHidden(len(tops) == 1 and not offers and not self._is_searching)
        self._side.setFixedWidth(theme.em(15 if self._is_searching else 13))
        self.bag.setVisible(self.section == "Inventory")
        self.bag.show_items(profile.entries(subject.own, "inventory"), next(iter(self._path[1:]), None))
        self._show_tools(entry)
        if entry:
            self._show_entry(entry)
        else:
            advice = _EMPTY.get(self.section, "The character's file holds something other than a list here.")
            self._title.setText("Nothing found" if self._is_searching else self.section)
            self._about.say("No entry holds all of those words." if self._is_searching else advice)
            self._warnings.say("")

    def _show_offer(self, made: QPushButton, title: str, offered: list[Addition]) -> None:
        self._offers[made] = offered
        relabel(made, title)
        made.setHidden(not title)
        made.setEnabled(bool(offered))

    def _show_tools(self, entry: Entry | None) -> None:
        subject, is_locked = self.subject, edits.is_locked(self.subject.own, self._path)
        title, offered = additions.inside(subject, entry) if entry else ("", [])
        self._show_offer(self._add_inside, title, [] if is_locked else offered)
        moves = {by: bool(entry and edits.neighbour(subject, entry, by)) for by in self._moves}
        for by, made in self._moves.items():
            made.setVisible(any(moves.values()))
            made.setEnabled(moves[by])
        self._delete.setVisible(bool(entry and edits.can_remove(subject, entry)) and not is_locked)
        self._lock.setVisible(is_locked)
        officers = names.listing(map(outline.plain, subject.record((*self._path[:2], "officers")).values()))
        self._approval.setText(f"Approved by {officers}. As in the game, unlocking it ends the approval.")
        is_currency = self._path[:1] == ("currency",)
        self._activate.setVisible(is_currency and self._path[1] != profile.whole(subject.own, "currencyActive"))
        self._stack.setEnabled(not is_locked)
        for part in (self._stack, self.card):
            part.setVisible(entry is not None)

    def _show_entry(self, entry: Entry) -> None:
        if entry.kind not in self.forms:
            self.forms[entry.kind] = form = Form(entry.kind)
            form.edited.connect(self._set)
            self._stack.add(form)
        self.forms[entry.kind].show_entry(self.subject, entry.path)
        self._stack.show_only(self.forms[entry.kind])
        is_in_a_slot = entry.kind in (kinds.TRAIT, kinds.ITEM)
        self._title.setText(f"{entry.kind.title} in slot {entry.path[1]}" if is_in_a_slot else entry.kind.title)
        self._about.say(" ".join(previews.notes(self.subject, entry)))
        own = [(*entry.path, *each.path) for each in entry.kind.fields] + ([entry.path] if entry.path else [])
        places = {profile.place_text(("profile", *path)) for path in own}
        broken = [problem.message for problem in self.problems if problem.place in places]
        self._warnings.say("\n\n".join((*previews.warnings(self.subject, entry), *broken)), "warning")
        self.card.show_preview(previews.tooltip(self.subject, entry))

    def _take_keyboard(self) -> None:
        if self.entry:
            self.forms[self.entry.kind].take_keyboard()

    def _keep(self, own: Profile, typing_in: str = "") -> None:
        if repr(own) != repr(self.subject.own):  # To Python, though not to Lua, 0 equals False.
            self._is_editing = True
            self.change({"profile": own}, typing_in)
            self._is_editing = False

    def _set(self, control: Control, value: Any) -> None:
        """A run of typing is applied to the profile as it was before, so that typing a value back restores it."""
        typing_in = profile.place_text(("profile", *self._path, *control.field.path)) if control.is_typed else ""
        before = self.subject
        if typing_in and self._typing and (self._typing[0], self._typing[2]) == (typing_in, before.own):
            before = replace(before, own=self._typing[1].own)
        try:
            own = edits.with_value(before, self._path, control.field, value)
        except InputError as error:
            self._notices.warn(str(error))
            self._show(keep=self.entry)
        else:
            self._typing = typing_in, before, own
            self._keep(own, typing_in)

    def _offer(self, made: QPushButton) -> None:
        offered = self._offers[made]
        if offered[0].title == made.accessibleName():
            self._add(offered[0])
            return
        for old in made.findChildren(QMenu):
            old.deleteLater()
        menu, groups = QMenu(made), dict[str, QMenu]()
        for each in offered:
            menu_item(submenu(menu, groups, each.group), each.title, partial(self._add, each))
        menu.popup(made.mapToGlobal(made.rect().bottomLeft()))

    def _add(self, addition: Addition) -> None:
        self.search.clear()
        self._keep(addition.made(self.subject.own))
        self.go_to((*addition.path, *addition.then))
        self._take_keyboard()

    def _remove(self) -> None:
        if (entry := self.entry) and self._delete.isVisible():
            self._keep(edits.removed(self.subject.own, entry))
            if not self._notices.is_warning:
                self._notices.say(f"Removed {entry.title}. Undo brings it back.")

    def _move(self, by: int) -> None:
        if self.entry and (other := edits.neighbour(self.subject, self.entry, by)):
            self._swap(self._path, other)

    def _swap(self, path: Place, other: int) -> None:
        self._keep(edits.swapped(self.subject.own, path, other))
        self.go_to((*path[:-1], other))

    def _end_approval(self) -> None:
        self._keep(edits.unlocked(self.subject.own, self._path))
        self._take_keyboard()

    def _make_active(self) -> None:
        self._keep(profile.changed(self.subject.own, ("currencyActive",), self._path[1]))
