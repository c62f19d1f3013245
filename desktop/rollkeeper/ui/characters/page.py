"""The Characters page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QMenu

from rollkeeper import systems
from rollkeeper.app.library import builds, character_file
from rollkeeper.app.library.library import Opened
from rollkeeper.core.common import names
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.ui.characters import story_dialog
from rollkeeper.ui.characters.build_bar import BuildBar
from rollkeeper.ui.characters.editor import BUILD, EXPORT, Editor
from rollkeeper.ui.characters.welcome import welcome
from rollkeeper.ui.characters.writing.game_icons import supply_icons
from rollkeeper.ui.common.import_choices import Destination, is_large
from rollkeeper.ui.common.library_list import LibraryList
from rollkeeper.ui.common.page import Page, PageHost, SystemPicker
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import action, action_button, button, menu_button, menu_item
from rollkeeper.widgets.fitting import Stack
from rollkeeper.widgets.layouts import STRETCH, column, frame, row
from rollkeeper.widgets.shortcuts import Shortcut

if TYPE_CHECKING:
    from rollkeeper.app.library.importing import Found
    from rollkeeper.ui.battle.page import BattlePage
    from rollkeeper.ui.common.import_dialog import ImportDialog

_WIDTH_FOR_BOTH = 62  # The library and a builder need this many lines of text across to stand side by side.


class CharactersPage(Page):
    def __init__(self, main: PageHost) -> None:
        super().__init__(main)
        workspace = self.workspace
        self._library, self._history = workspace.library, workspace.history
        self.key: int | None = workspace.settings.character.get()
        self.setAcceptDrops(True)
        supply_icons(workspace)

        new = action(self, "New character", self._new, Shortcut.NEW_CHARACTER, "plus")
        open_ = action(self, "Open character files", self._open, Shortcut.OPEN_CHARACTERS, "folder_open_outline")
        paste = action(self, "Paste or import", self._paste, Shortcut.IMPORT, "content_paste")
        self._own = [
            action(self, "Duplicate", self._duplicate, Shortcut.DUPLICATE, "content_duplicate"),
            action(self, "Save to a file", self._save, Shortcut.SAVE_CHARACTER, "content_save_outline"),
            action(self, "Delete", self._delete, Shortcut.DELETE, "trash_can_outline"),
        ]
        self._undo = action(self, "Undo", lambda: self._act(self._history.undo), Shortcut.UNDO, "undo")
        self._redo = action(self, "Redo", lambda: self._act(self._history.redo), Shortcut.REDO, "redo")
        self.list = LibraryList(self._library)
        self.list.picked.connect(lambda key: self._act(lambda: key))
        action(self, "Search characters", self._search, Shortcut.SEARCH)
        self._unfold = button("", self._fit_library, "menu", tip="Show or hide the library")
        self._unfold.setCheckable(True)
        self.list.view.clicked.connect(lambda: self._set_unfolded(False))
        self._portrait = button("", self.open_story, role="flat", tip=story_dialog.TITLE)
        self.editor = Editor(self, frame(row(self._unfold, self._portrait, spacing=0)))
        self.build_bar = BuildBar(self.compare)
        self.build_bar.named.connect(self._name_build)
        self.editor.edited.connect(self._edit)

        more = menu_button("", self._fill_menu, "dots_vertical", "flat", "More")
        self.tools.setLayout(row(STRETCH, *map(action_button, (self._undo, self._redo))))
        buttons = row(action_button(open_), *map(action_button, self._own), STRETCH, more, spacing=2)
        self._rules = SystemPicker(workspace)
        adding = (self._rules, action_button(new, "New character", ""), action_button(paste, "Paste or import", ""))
        building = menu_button("Builds", self._fill_builds, "source_branch", "flat", "Other builds of this character")
        side = self._side = frame(column(*adding, (self.list, 1), building, buttons, margin=8), "panel")
        side.setFixedWidth(theme.em(11.5))
        self._first_rules = SystemPicker(workspace)
        self._bring_back = button("Bring back the last deleted", lambda: self._act(self._library.undelete), "restore")
        for_players = (
            button("Build a character", self._begin, "hammer_wrench", "primary"),
            button("Export a sample character", self._export_a_sample, "export"),
            action_button(paste, "Paste or import", ""),
            self._bring_back,
        )
        for_hosts = (
            button("Try the sample battle", lambda: self._battle().open_sample(workspace.system), "play", "primary"),
            button("Try the sample evening", self._open_sample_evening, "script_text_outline"),
            button("Host a battle of my own", self._battle, "flag_variant"),
            button("Use my guild's own dice", lambda: self._battle().open_own_dice(), "dice_d20"),
            button("Add the sample characters", self._add_samples, "account_multiple_plus"),
        )
        self._welcome = welcome(self._first_rules, for_players, for_hosts)
        editing = column(self.build_bar, (self.editor, 1))
        self._stack, self._editing = Stack(), frame(row(side, (editing, 1), spacing=10))
        self._stack.add(self._editing)
        self._stack.show_only(self._welcome)
        self.setLayout(row(self._stack, margin=10))

    @property
    def system(self) -> str:
        shown = self._library.characters.headings.get(self.key or 0)
        return shown.system if shown else super().system

    def _open_sample_evening(self) -> None:
        self._battle().scene.plans.open_sample()

    def activate(self) -> None:
        self._library.refresh()
        self.editor.look_again()
        self._show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_library()

    def _fit_library(self) -> None:
        is_narrow = self.window().width() < theme.em(_WIDTH_FOR_BOTH)
        self._unfold.setVisible(is_narrow)
        self._side.setVisible(not is_narrow or self._unfold.isChecked())

    def _set_unfolded(self, unfolded: bool) -> None:
        self._unfold.setChecked(unfolded)
        self._fit_library()

    def _search(self) -> None:
        self._set_unfolded(True)
        self.list.search.setFocus()

    def _battle(self) -> "BattlePage":
        from rollkeeper.ui.battle.page import BattlePage

        return self.main.go_to(BattlePage)

    def _show(self) -> None:
        characters = self._library.characters
        if self.key not in characters:
            self.key = next(iter(self._library.search()), None)
        self.list.refresh(self.key)
        if self.key is not None:
            self.editor.show_character(self.key, characters[self.key])
            self.build_bar.show_build(characters, self.key)
            story_dialog.show_on_button(self._portrait, characters[self.key])
        self._stack.show_only(self._welcome if self.key is None else self._editing)
        for picker in (self._rules, self._first_rules):
            picker.refresh()
        self._bring_back.setHidden(self.key is not None or not self._library.can_undelete)
        for own in self._own:
            own.setEnabled(self.key is not None)
        self._undo.setEnabled(self._history.can_undo)
        self._redo.setEnabled(self._history.can_redo)

    def _act(self, change: Callable[[], int | None]) -> None:
        """Makes a change, then shows the character that it returns, if any."""
        self.notices.say("")
        with self.notices.guarding():
            if (key := change()) not in (None, self.key):
                self.key = key
                self.workspace.settings.character.set(key)
        self._show()

    def _add(self, addition: Callable[[], int | None]) -> None:
        def add() -> int | None:
            with self._history.adding():
                return addition()

        self.list.search.clear()
        self._act(add)

    def _edit(self, character: Character, typing_in: str) -> None:
        if (key := self.key) is not None:
            was_ready = self.editor.is_ready
            self._act(lambda: self._history.change(key, character, typing_in))
            if self.editor.is_ready and not (was_ready or self.notices.text):
                offer = ("Send it to DiceMaster", partial(self.editor.tabs.choose, EXPORT))
                self.notices.say("Legal and complete.", offer)

    def _blank(self) -> Character:
        return systems.load(self.workspace.system).new_character({})

    def _new(self) -> None:
        system = systems.load(self.workspace.system)
        self._add(lambda: self._library.add(system.new_character(system.characters.starts_with)))
        self._set_unfolded(False)
        self.editor.tabs.choose(BUILD)
        self.editor.name.setFocus()

    def _begin(self) -> None:
        self._new()
        self.notices.say(
            "Give a name and make your choices. Send to DiceMaster, at the top, then takes it into the game."
        )

    def _export_a_sample(self) -> None:
        self._add_samples()
        self.editor.tabs.choose(EXPORT)

    def _duplicate(self) -> None:
        if (key := self.key) is not None:
            self._add(lambda: self._library.duplicate(key))
            self.editor.name.setFocus()
            self.editor.name.selectAll()

    def _fill_builds(self, menu: QMenu) -> None:
        menu_item(menu, "New build from this one", self.new_build, "plus")
        menu_item(menu, "Compare side by side…", self.compare, "compare_horizontal")

    def new_build(self) -> None:
        def add(key: int) -> int:
            added = self._library.add(builds.another(self._library.characters, key))
            avatar = self.workspace.settings.avatar
            avatar.of(added).set(avatar.of(key).get())  # It installs into the same character in the game.
            return added

        if (key := self.key) is not None:
            self._add(partial(add, key))
            self._set_unfolded(False)
            self.build_bar.name.setFocus()
            self.build_bar.name.selectAll()

    def _name_build(self, name: str) -> None:
        if self.key is not None:
            self._edit(self._library.characters[self.key].model_copy(update={"build_name": name}), "build_name")

    def compare(self) -> None:
        from rollkeeper.ui.characters.compare_dialog import CompareDialog

        if self.key is not None and len(self._library.search(system=self.system)) > 1:
            CompareDialog(self, self.key).open()
        else:
            self.notices.say("There is no other build to compare it with.", ("Make one", self.new_build))

    def open_story(self) -> None:
        if (key := self.key) is not None:
            dialog = story_dialog.StoryDialog(self, self._library.characters[key], partial(self._history.change, key))
            dialog.finished.connect(self._show)
            dialog.open()

    def _delete(self) -> None:
        def delete() -> None:
            if self.key is not None:
                label = self._library.characters[self.key].full_label
                self._history.change(self.key, None)
                self.notices.say(f"Deleted {label}.", ("Undo", self._undo.trigger))

        self._act(delete)

    def _save(self) -> None:
        if self.key is not None:
            character = self._library.characters[self.key]
            self.files.save(character.full_label, "json", lambda path: character_file.write(path, character))

    def _open(self) -> None:
        self.open_files(self.files.choose("Open characters", "Builds (*.json *.txt *.csv *.tsv *.lua)"))

    def open_files(self, paths: list[Path]) -> None:
        if len(paths) == 1 and paths[0].suffix.lower() == ".lua" and is_large(paths[0]):
            # A large save takes seconds to read, and the dialog reads it with the window free.
            self._open_import_dialog().read_file(paths[0])
        elif paths:
            self._add(lambda: self._report(self._library.open_files(paths)))

    def _paste(self) -> None:
        self._open_import_dialog(QGuiApplication.clipboard().text())

    def _open_import_dialog(self, text: str = "") -> "ImportDialog":
        from rollkeeper.ui.common.import_dialog import ImportDialog  # Its readers are slow to load, so launch does not.

        dialog = ImportDialog(self, self._offers, text)
        dialog.open()
        return dialog

    def _offers(self, found: "Found") -> list[Destination]:
        offers = self._character_offers(found.characters)
        if found.parts and self.key is not None:
            title = f"Add to {self._library.characters[self.key].label[:24]}"
            offers.append(Destination(title, partial(self._take_parts, self.key, found.parts)))
        if found.parts:
            offers.append(Destination("Add to a new character", partial(self._take_parts, None, found.parts)))
        if found.rolls:
            title = "Take the rolls to the battle"
            offers.append(Destination(title, lambda: self._battle().controller.take_rolls(found.rolls)))
        return offers

    def _character_offers(self, characters: list[Character]) -> list[Destination]:
        """Enter takes the first offer, so that one never changes a character or makes a second of one."""
        if not characters:
            return []
        compared = self._library.compare(characters)
        new, different = len(compared.new), len(compared.different)
        title = f"Add {names.counted(new, 'character')} to the library" if new else "Show in the library"
        offers = [Destination(title, partial(self._take_in, characters))]
        if different:
            replaced = names.counted(len(dict(compared.different)), "character")
            title = f"Add {new} and replace {replaced}" if new else f"Replace {replaced}"
            offers.append(Destination(title, partial(self._take_in, characters, self._replace)))
            title = f"Add {new + different}, keeping both"
            offers.append(Destination(title, partial(self._take_in, characters, self._keep_both)))
        return offers

    def _take_in(self, characters: list[Character], settle: Callable[[Opened], int | None] | None = None) -> None:
        self._add(lambda: (settle or self._report)(self._library.take_in(characters)))

    def _replace(self, opened: Opened) -> int | None:
        replaced, known = dict(opened.compared.different), self._library.characters
        for key, character in replaced.items():
            self._history.change(key, builds.with_what_it_lacks(character, known[key]))
        opened.compared.different.clear()
        opened.notes.append(f"Replaced {names.listing([known[key].full_label for key in replaced])}.")
        self._report(opened)
        return next(iter(replaced), None)

    def _keep_both(self, opened: Opened) -> int | None:
        opened.added.extend(self._library.add(character) for _, character in opened.compared.different)
        opened.compared.different.clear()
        return self._report(opened)

    def _take_parts(self, key: int | None, parts: list[ExportSheet]) -> None:
        from rollkeeper.app.library import importing

        character, notes = importing.with_parts(self._blank() if key is None else self._library.characters[key], parts)
        if key is None:
            self._add(lambda: self._library.add(character))
        else:
            self._edit(character, "")
        if notes:
            self.notices.warn("\n".join(notes))

    def _add_samples(self) -> None:
        self._add(lambda: self._report(self.workspace.add_sample_characters(self.workspace.system)))

    def _report(self, opened: Opened) -> int | None:
        same, different = opened.compared.same, dict(opened.compared.different)
        lines = [
            sentence.format(names.listing([self._library.characters[key].full_label for key in keys]))
            for sentence, keys in (
                ("Added {}.", opened.added),
                ("Already in the library: {}.", same),
                ("Not imported, as the library has another build of: {}.", different),
            )
            if keys
        ]
        offer = ("Replace or keep both…", partial(self._review, opened)) if different else None
        tell = self.notices.warn if opened.failures else self.notices.say
        tell("\n".join(lines + opened.failures + opened.notes), offer)
        return next(iter((*opened.added, *different, *same)), None)

    def _review(self, opened: Opened) -> None:
        from rollkeeper.app.library.importing import Found

        self._open_import_dialog().show_found(lambda: Found([character for _, character in opened.compared.different]))

    def _fill_menu(self, menu: QMenu) -> None:
        menu_item(menu, f"{story_dialog.TITLE}…", self.open_story, "account_box_outline")
        menu_item(menu, "Add the sample characters", self._add_samples, "account_multiple_plus")
        restore = menu_item(menu, "Bring back the last deleted", lambda: self._act(self._library.undelete), "restore")
        restore.setEnabled(self._library.can_undelete)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_files([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])
