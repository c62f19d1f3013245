"""The one paste box. It says what it has found before anything is added."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QWidget

from rollkeeper import systems
from rollkeeper.app.library import importing
from rollkeeper.app.library.importing import Found
from rollkeeper.app.library.library import Compared
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.model.character import Character, standing
from rollkeeper.ui.common.page import Page
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import action, button, menu_button, menu_item
from rollkeeper.widgets.layouts import STRETCH, column, refill, row
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.text import Label
from rollkeeper.widgets.windows import Dialog

_PROMPT = "Paste share codes or a whole Discord thread, a sign-up list, a form's rows, DiceMaster's codes, or rolls."
_PAUSE = 200  # The text is read again this many milliseconds after the last key.


@dataclass(frozen=True, slots=True)
class Destination:
    """A place that what was found can be sent to."""

    title: str
    take: Callable[[], object]


class ImportDialog(Dialog):
    def __init__(self, page: Page, offers: Callable[[Found], list[Destination]], text: str = "") -> None:
        super().__init__(page, "Paste or import")
        self._page, self._offers = page, offers
        self.box = QPlainTextEdit(text, placeholderText=_PROMPT, tabChangesFocus=True)
        self.box.setAccessibleName("Paste box")
        self.report = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.report.setAccessibleName("What was found")
        self._buttons = row()
        pause = QTimer(self, singleShot=True, interval=_PAUSE)
        pause.timeout.connect(self._read_box)
        self.box.textChanged.connect(pause.start)
        action(self, "Paste", lambda: self.box.setPlainText(QGuiApplication.clipboard().text()), Shortcut.PASTE)
        sources = row(
            Label("WHAT WAS FOUND", "heading"),
            STRETCH,
            button("From a file…", self._choose_file, "folder_open_outline"),
            menu_button("From DiceMaster", self._fill_saves, "upload"),
        )
        footer = row(STRETCH, button("Close", self.reject), self._buttons)
        self.setLayout(column((self.box, 2), sources, (self.report, 3), footer, spacing=8, margin=14))
        self.resize(theme.em(38), theme.em(26))
        self._read_box()

    def _read_box(self) -> None:
        self.show_found(partial(importing.read_text, self.box.toPlainText(), "The pasted text"))

    def read_file(self, path: Path) -> None:
        self.show_found(partial(importing.read_file, path))

    def _choose_file(self) -> None:
        for path in self._page.files.choose("Import from a file", "Builds (*.json *.txt *.csv *.tsv *.lua)")[:1]:
            self.read_file(path)

    def _fill_saves(self, menu: QMenu) -> None:
        game = self._page.workspace.game
        game.look()
        for flavour in game.flavours:
            for account in (account for account in flavour.accounts() if account.save.exists()):
                title = f"{flavour.title}, account {account.folder.name}"
                menu_item(menu, title, partial(self.read_file, account.save))
        if menu.isEmpty():
            menu.addAction("No save was found. From a file opens DiceMaster.lua.").setEnabled(False)

    def show_found(self, read: Callable[[], Found]) -> None:
        try:
            found = read()
        except InputError as error:
            found = Found(notes=[str(error)])
        compared = self._page.workspace.library.compare(found.characters)
        self.report.setPlainText("\n".join(_describe(found, compared)) or "Nothing yet.")
        buttons: list[QWidget] = []
        for index, offer in enumerate(self._offers(found)):
            made = button(offer.title, partial(self._take, offer), role="" if index else "primary")
            made.setDefault(not index)
            buttons.append(made)
        refill(self._buttons, buttons)
        if buttons and not self.box.hasFocus():
            buttons[0].setFocus()

    def _take(self, offer: Destination) -> None:
        self.accept()
        with self._page.notices.guarding():
            offer.take()


def _summary(character: Character) -> str:
    rules = systems.load(character.system).characters
    mark = {"ready": "", "draft": " (a draft)", "illegal": " (not legal)"}[standing(rules.problems(character))]
    return f"{character.label}{mark}: {rules.summary(character)}"


def _describe(found: Found, compared: Compared) -> list[str]:
    lines = [f"✓ {_summary(character)}" for character in compared.new]
    lines += [f"≠ Differs from the one in the library: {_summary(each)}" for _, each in compared.different]
    lines += [f"= Already in the library: {_summary(character)}" for character in compared.same.values()]
    for part in found.parts:
        skills = [f"{skill.name} {skill.rank}" for group in part.skill_groups for skill in group.skills]
        what = f"trait code: {part.slots[0].name}" if part.slots else f"skill code: {names.listing(skills)}"
        lines.append(f"✓ A DiceMaster {what}")
    if found.rolls:
        lines.append(f"✓ {names.counted(len(found.rolls), 'roll')} from chat")
    return lines + ([""] if lines and found.notes else []) + [f"⚠ {note}" for note in found.notes]
