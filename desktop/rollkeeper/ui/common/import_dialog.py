"""The one paste box. It says what it has found before anything is added."""

from collections.abc import Callable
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
from rollkeeper.core.common.work import Work, finish, in_one_step, in_thread, stretch
from rollkeeper.core.model import profile
from rollkeeper.core.model.character import Character, standing
from rollkeeper.ui.common.import_choices import SMALL, Destination, is_large
from rollkeeper.ui.common.page import Page
from rollkeeper.widgets import theme, windows
from rollkeeper.widgets.controls import DropDown, action, button, menu_button, menu_item
from rollkeeper.widgets.layouts import STRETCH, column, frame, refill, row
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.stepwise import Stepwise
from rollkeeper.widgets.text import Label
from rollkeeper.widgets.windows import Dialog

_PROMPT = "Paste share codes or a whole Discord thread, a sign-up list, a form's rows, DiceMaster's codes, or rolls."
_PAUSE = 200  # The text is read again this many milliseconds after the last key.


class ImportDialog(Dialog):
    def __init__(self, page: Page, offers: Callable[[Found], list[Destination]], text: str = "") -> None:
        super().__init__(page, "Paste or import")
        self._page, self._offers = page, offers
        self.box = QPlainTextEdit(text, placeholderText=_PROMPT, tabChangesFocus=True)
        self.box.setAccessibleName("Paste box")
        self.report = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.report.setAccessibleName("What was found")
        self._buttons = row()
        self._found = Found()
        self._summaries: dict[int, str] = {}
        self.progress = Stepwise(page.notices)
        self.who, self.rules = DropDown("Character from the save"), DropDown("Read it as")
        for key in systems.available():
            self.rules.addItem(systems.title(key), key)
        self.who.currentIndexChanged.connect(self._show_rules)
        self.rules.activated.connect(self._read_as)
        self._choice = frame(row(Label("Read"), (self.who, 1), Label("as"), (self.rules, 1)))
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
        found = column((self.report, 1), self.progress, self._choice, spacing=8)
        self.setLayout(column((self.box, 2), sources, (found, 3), footer, spacing=8, margin=14))
        windows.fit(self, theme.em(38), theme.em(26))
        self._read_box()

    def _read_box(self) -> None:
        text = self.box.toPlainText()
        read = partial(importing.read_text, text, "The pasted text")
        self._read(partial(in_one_step, read), is_long=len(text) > SMALL)

    def read_file(self, path: Path) -> None:
        self._read(partial(importing.reading_file, path), is_long=is_large(path))

    def _choose_file(self) -> None:
        for path in self._page.files.choose("Import from a file", "Builds (*.json *.txt *.csv *.tsv *.lua)")[:1]:
            self.read_file(path)

    def _fill_saves(self, menu: QMenu) -> None:
        for flavour in self._page.workspace.game.find_clients():
            for account in (account for account in flavour.accounts() if account.save.exists()):
                title = f"{flavour.title}, account {account.folder.name}"
                menu_item(menu, title, partial(self.read_file, account.save))
        if menu.isEmpty():
            menu.addAction("No save was found. From a file opens DiceMaster.lua.").setEnabled(False)

    @property
    def is_reading(self) -> bool:
        return self.progress.is_running

    def _read(self, begin: Callable[[], Work[Found]], *, is_long: bool) -> None:
        self.progress.stop()
        if not is_long:
            self._show_new(finish(_summarising(begin())))
            return
        self.report.clear()
        self._choice.hide()
        refill(self._buttons, [])
        self.progress.start("Reading", lambda: in_thread(_summarising(begin())), self._show_new)

    def show_found(self, read: Callable[[], Found]) -> None:
        self._read(partial(in_one_step, read), is_long=False)

    def _show_new(self, read: tuple[Found, dict[int, str]]) -> None:
        found, self._summaries = read
        self._found = found
        self.who.clear()
        self.who.addItems([f"{sheet.name} - {sheet.realm}" for sheet in found.profiles])
        self._choice.setVisible(bool(found.profiles))
        self._show()

    def _show_rules(self, index: int) -> None:
        if index >= 0:
            self.rules.setCurrentIndex(self.rules.findData(self._found.characters[index].system))

    def _read_as(self) -> None:
        found, index = self._found, self.who.currentIndex()
        character, notes = importing.read_as(found.profiles[index], systems.load(self.rules.currentData()))
        found.characters[index], self._summaries[id(character)] = character, _summary(character)
        found.notes = [note for note in found.notes if not note.startswith(f"{character.label}: ")] + notes
        self._show()
        self.rules.setFocus()

    def _show(self) -> None:
        found = self._found
        compared = self._page.workspace.library.compare(found.characters)
        self.report.setPlainText("\n".join(_describe(found, compared, self._summaries)) or "Nothing yet.")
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


def _summarising(reading: Work[Found]) -> Work[tuple[Found, dict[int, str]]]:
    """Returns what was found, with each character's summary by its `id`."""
    try:
        found = yield from stretch(reading, 0, 0.8)
    except InputError as error:
        found = Found(notes=[str(error)])
    summaries = {}
    for done, character in enumerate(found.characters):
        summaries[id(character)] = _summary(character)
        yield 0.8 + 0.2 * done / len(found.characters)
    return found, summaries


def _describe(found: Found, compared: Compared, summaries: dict[int, str]) -> list[str]:
    lines = [f"✓ {summaries[id(character)]}" for character in compared.new]
    lines += [f"≠ Differs from the one in the library: {summaries[id(each)]}" for _, each in compared.different]
    lines += [f"= Already in the library: {summaries[id(character)]}" for character in compared.same.values()]
    for part in found.parts:
        skills = [f"{skill.name} {skill.rank}" for group in part.skill_groups for skill in group.skills]
        what = f"trait code: {part.slots[0].name}" if part.slots else f"skill code: {names.listing(skills)}"
        if importing.kind_of(part) == "item":
            what = f"item code: {profile.text(part.profile, 'inventory', 1, 'name')}"
        lines.append(f"✓ A DiceMaster {what}")
    if found.rolls:
        lines.append(f"✓ {names.counted(len(found.rolls), 'roll')} from chat")
    return lines + ([""] if lines and found.notes else []) + [f"⚠ {note}" for note in found.notes]
