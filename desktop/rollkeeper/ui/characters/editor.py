"""One character: its name, its system's builder, its DiceMaster profile, and the ways into DiceMaster."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from rollkeeper.app.library import character_file
from rollkeeper.core.common import names
from rollkeeper.core.model.character import Character, Problem, standing
from rollkeeper.ui.characters.profile.trait_slots import following_the_build
from rollkeeper.ui.common.page import Page, views_of
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import Choices, action, action_button, field, menu_button
from rollkeeper.widgets.fitting import Overflow, Stack
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.system_views import Builder
from rollkeeper.widgets.text import Label, set_tip

if TYPE_CHECKING:
    from rollkeeper.ui.characters.export_view import ExportView
    from rollkeeper.ui.characters.profile.view import ProfileEditor

BUILD, EXTRAS, EXPORT = range(3)
_WIDTH_FOR_TITLES = 50  # In fewer lines of text across, the longest tab is shortened so that the name shows.
_WATCH_EVERY = 100  # Milliseconds.
_STANDINGS = {
    "ready": ("✓ Legal and complete", "good"),
    "draft": ("Draft", "warning"),
    "illegal": ("Not legal", "bad"),
}


class Editor(QWidget):
    edited = Signal(object, str)

    def __init__(self, page: Page, lead: QWidget) -> None:
        """The widget `lead` is placed before the name."""
        super().__init__()
        self._page = page
        self._key, self._character = 0, Character(system="")
        self.is_ready = False
        self._problems: list[Problem] = []
        self._builders: dict[str, Builder] = {}
        self.name, self.realm = field("Character name"), field("Realm")
        set_tip(self.realm, "The realm is optional.")
        self.name.setFont(theme.font(1.2, bold=True))
        self.name.textEdited.connect(partial(self._write, "name"))
        self.realm.textEdited.connect(partial(self._write, "realm"))
        self.standing = Label(role="strong")
        self.tabs = Choices(
            ["Build", "Extras", "Send to DiceMaster"], "tab", ["hammer_wrench", "bag_personal", "export"]
        )
        set_tip(self.tabs.buttons[EXTRAS], "What the rules do not cover: cooldowns, effects, inventory, a pet and more")
        self.tabs.chosen.connect(self._change_tab)
        self._stack = Stack()
        self._shown_as_running = False
        self._watch = QTimer(self, interval=_WATCH_EVERY)
        self._watch.timeout.connect(self._follow_the_game)
        self.play = action(self, "Open the player's panel", self._open_panel, Shortcut.PANEL, "dice_d20")
        sheet = menu_button("", self._fill_sheet, "printer", tip="Character sheet")
        identity = (lead, (self.name, 3), (self.realm, 2), self.standing)
        heading = row(*identity, STRETCH, self.tabs, action_button(self.play, "Play", ""), sheet, spacing=8)
        # A builder that is too wide for enlarged text scrolls by itself, so that the heading stays in reach.
        self.setLayout(column(heading, (Overflow(self._stack), 1), spacing=8))

    def resizeEvent(self, event: QResizeEvent) -> None:
        tab = self.tabs.buttons[EXPORT]
        tab.setText("Send" if self.width() < theme.em(_WIDTH_FOR_TITLES) else tab.accessibleName())

    @cached_property
    def export(self) -> "ExportView":
        from rollkeeper.ui.characters.export_view import ExportView

        self._stack.add(view := ExportView(self._page))
        return view

    @cached_property
    def profile(self) -> "ProfileEditor":
        from rollkeeper.ui.characters.profile.view import ProfileEditor

        self._stack.add(view := ProfileEditor(self._page.notices))
        view.edited.connect(self.edited)
        return view

    @property
    def builder(self) -> Builder:
        system = self._character.system
        if (make := views_of(system).builder) is None:
            return self.profile
        if system not in self._builders:
            builder = self._builders[system] = make(self._page.notices)
            builder.edited.connect(self._take_build)
            self._stack.add(builder)
        return self._builders[system]

    @property
    def _shows_profile(self) -> bool:
        return self.tabs.index == EXTRAS or (self.tabs.index == BUILD and self._character.is_free_form)

    def show_character(self, key: int, character: Character) -> None:
        if key == self._key and self._shows_profile:
            self.profile.follow_undo(character)
        self._key, self._character = key, character
        for line, text in ((self.name, character.name), (self.realm, character.realm)):
            if line.text() != text:
                line.setText(text)
        self._problems = problems = character_file.problems(character)
        self.is_ready = standing(problems) == "ready"
        self.standing.say(*_STANDINGS[standing(problems)])
        set_tip(self.standing, "\n".join(problem.message for problem in problems))
        self._show()

    def _take_build(self, built: Character, typing_in: str) -> None:
        built, lost = following_the_build(self._character, built)
        self.edited.emit(built, typing_in)
        if lost and not self._page.notices.is_warning:
            self._page.notices.say(f"What Extras held for {names.listing(lost)} is gone too. Undo brings it back.")

    def _open_panel(self) -> None:
        from rollkeeper.ui.panel.window import PanelWindow

        PanelWindow(self._page.workspace, self._key).show()

    def _fill_sheet(self, menu: QMenu) -> None:
        from rollkeeper.ui.common import printing

        printing.fill_menu(menu, self._page.files, self._character)

    def look_again(self) -> None:
        """Looks for the game again, since it may have been started or closed."""
        if self.tabs.index == EXPORT:
            self._page.workspace.game.look()

    def _follow_the_game(self) -> None:
        """Redraws the export once the background search has found out whether the game is running."""
        if self.tabs.index != EXPORT or not self.isVisible():
            self._watch.stop()
        elif self._shown_as_running != self._page.workspace.game.is_running:
            self._show()

    def _change_tab(self) -> None:
        self.look_again()
        self._show()

    def _show(self) -> None:
        self.tabs.buttons[EXTRAS].setHidden(self._character.is_free_form)
        if self._character.is_free_form and self.tabs.index == EXTRAS:
            self.tabs.buttons[BUILD].setChecked(True)
        if self.tabs.index == EXPORT:
            self._shown_as_running = self._page.workspace.game.is_running
            self._watch.start()
            self.export.show_character(self._key, self._character)
            self._stack.show_only(self.export)
        elif self._shows_profile:
            self.profile.show_character(self._character, self._problems)
            self._stack.show_only(self.profile)
        else:
            self.builder.show_character(self._character)
            self._stack.show_only(self.builder)

    def _write(self, key: str, text: str) -> None:
        self.edited.emit(self._character.model_copy(update={key: text}), key)
