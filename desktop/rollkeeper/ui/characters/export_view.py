"""Getting a character into DiceMaster."""

from PySide6.QtWidgets import QCheckBox, QWidget

from rollkeeper.app import character_file, exports
from rollkeeper.core import files
from rollkeeper.core.character import Character
from rollkeeper.ui.characters.step_list import StepList
from rollkeeper.ui.page import Page
from rollkeeper.widgets.controls import Choices, button
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.problems import ProblemLabel
from rollkeeper.wow import checklist, codes

CODES, BY_HAND = range(2)


class ExportView(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._database = page, page.workspace.database
        self._key, self._character = 0, Character(system="")
        self.route = Choices(["Import codes", "By hand"], glyphs=["code_braces", "format_list_checks"])
        self.tidy = QCheckBox("No count for traits with over 3 uses")
        self.steps, self.problems = StepList(page.notices), ProblemLabel()
        self.steps.toolbar.addWidget(button("Save as a text file", self._save, "content_save_outline"))
        self.route.chosen.connect(self._show)
        self.tidy.toggled.connect(self._show)
        self.steps.ticked.connect(self._tick)
        self.setLayout(column(row(self.route, STRETCH, self.tidy), self.problems, (self.steps, 1), spacing=8))

    def show_character(self, key: int, character: Character) -> None:
        self._key, self._character = key, character
        self._show()

    def _done(self) -> set[str]:
        return set(self._database.setting(f"ticks:{self._key}", []))

    def _show(self) -> None:
        sheet, by_hand = exports.sheet_of(self._character), self.route.index == BY_HAND
        problems = [p.message for p in character_file.problems(self._character) if p.severity != "warning"]
        self.problems.say("This build is not finished. " + " ".join(problems) if problems else "", "warning")
        self.tidy.setHidden(by_hand or not codes.usage_note(sheet))
        sections = checklist.sections(sheet) if by_hand else exports.code_sections(sheet, tidy=self.tidy.isChecked())
        self.steps.show_steps(sections, self._done())

    def _tick(self, step: str, done: bool) -> None:
        with self._page.notices.guarding():
            self._database.set_setting(
                f"ticks:{self._key}", sorted(self._done() | {step} if done else self._done() - {step})
            )

    def _save(self) -> None:
        character = self._character
        by_hand = self.route.index == BY_HAND
        text = exports.text(character) if by_hand else exports.codes_text(character, tidy=self.tidy.isChecked())
        self._page.save_file(
            f"{character.label} for DiceMaster", "txt", lambda path: files.write_bytes(path, text.encode())
        )
