"""The five trait slots, and the player's own words for the one that is selected."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QSizePolicy, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.model.markup import room_beside
from rollkeeper.systems.wanderer.character import Choice, WandererCharacter
from rollkeeper.systems.wanderer.export import rule_text
from rollkeeper.systems.wanderer.tables import RULES, find_trait
from rollkeeper.widgets import icons
from rollkeeper.widgets.builder import Editor
from rollkeeper.widgets.controls import button, field, relabel
from rollkeeper.widgets.forms import show_text
from rollkeeper.widgets.layouts import STRETCH, column, frame, row, titled
from rollkeeper.widgets.problems import ProblemLabel
from rollkeeper.widgets.text import Label
from rollkeeper.widgets.writing.editor import MarkupEditor
from rollkeeper.widgets.writing.icon_field import IconField


class SlotRow(QWidget):
    def __init__(self, number: int) -> None:
        super().__init__()
        self._number = number
        self.pick = button("", role="row")
        self.pick.setCheckable(True)
        self.pick.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.up = button("", None, "arrow_up", "flat", f"Move slot {number} up")
        self.remove = button("", None, "close", "flat", f"Empty slot {number}")
        self.problem = ProblemLabel()
        self.setLayout(column(row((self.pick, 1), self.up, self.remove, spacing=0), self.problem, spacing=1))

    def show_choice(self, choice: Choice | None, uses: int | None, selected: bool) -> None:
        trait = find_trait(choice.trait) if choice else None
        title = f"Slot {self._number}: click a card"
        if choice is not None:
            title = names.one_line(choice.name)[:24] or (trait.name if trait else choice.trait[:24])
            details = [trait.name] if trait and choice.name.strip() else []
            title = " · ".join([title, *details, *([names.counted(uses, "use")] if uses else [])])
        relabel(self.pick, title)
        self.pick.setIcon(icons.icon(trait.glyph, "gold") if trait else QIcon())
        self.pick.setChecked(selected)
        for control in (self.pick, self.remove):
            control.setEnabled(choice is not None)
        self.up.setEnabled(choice is not None and self._number > 1)


class SlotPanel(Editor[WandererCharacter]):
    emptied = Signal(object)  # It carries the traits that are left.

    def __init__(self) -> None:
        super().__init__(WandererCharacter())
        self._selected = 0
        self.rows: list[SlotRow] = []
        self._row_box = column(spacing=2)
        self.problem = ProblemLabel()
        self.name, self.icon = field("Your name for the trait"), IconField("DiceMaster icon")
        self.description = MarkupEditor("Your description of the trait", height=2.8, exported=True)
        self.description.box.setPlaceholderText("Describe it in your own words")
        self.rule = Label(role="small", wrap=True)
        self.name.textEdited.connect(partial(self._write, "name"))
        self.icon.edited.connect(lambda: self._write("icon", self.icon.short_value))
        self.description.edited.connect(partial(self._write, "description"))
        fields = row(titled("Your name for it", self.name, 0), titled("DiceMaster icon", self.icon, 0), spacing=4)
        self._flavour = frame(column(fields, self.icon.warning, (self.description, 1), self.rule, spacing=4))
        self.setLayout(column(self._row_box, self.problem, (self._flavour, 100), STRETCH, spacing=4))

    def refresh(self) -> None:
        character, problems, choices = self.character, self.problems, self.character.traits
        self._selected = min(self._selected, max(len(choices) - 1, 0))
        while len(self.rows) < max(len(choices), RULES.slots):
            self._add_row(len(self.rows))
        for index, slot in enumerate(self.rows):
            choice = choices[index] if index < len(choices) else None
            trait = find_trait(choice.trait) if choice else None
            uses = character.build.uses.get(trait.name) if trait else None
            slot.show_choice(choice, uses, selected=choice is not None and index == self._selected)
            slot.problem.show_problems(problems, f"traits[{index + 1}]")
            slot.setHidden(choice is None and index >= RULES.slots)
        self.problem.show_problems([each for each in problems if each.place == "traits"], "traits")
        self._flavour.setHidden(not choices)
        if choices:
            self._show_flavour(choices[self._selected])

    def _add_row(self, index: int) -> None:
        slot = SlotRow(index + 1)
        slot.pick.clicked.connect(lambda: self.select(index))
        slot.up.clicked.connect(lambda: self._move_up(index))
        slot.remove.clicked.connect(lambda: self._remove(index))
        self.rows.append(slot)
        self._row_box.addWidget(slot)

    def _show_flavour(self, choice: Choice) -> None:
        trait = find_trait(choice.trait)
        rule = rule_text(trait, self.character.build) if trait else ""
        show_text(self.name, choice.name)
        self.icon.show_icon(choice.icon)
        self.description.show_text(choice.description, title=choice.name or choice.trait, limit=room_beside(rule))
        self.name.setPlaceholderText(trait.name if trait else "")
        self.icon.line.setPlaceholderText(trait.icon if trait else "DiceMaster icon")
        self.rule.say(f"Added on export: {rule}" if trait else "")

    def select(self, index: int) -> None:
        self._selected = index
        self.refresh()

    def _write(self, key: str, text: str) -> None:
        choices = list(self.character.traits)
        choices[self._selected] = choices[self._selected].model_copy(update={key: text})
        self.change({"traits": choices}, f"{self._selected}.{key}")

    def _remove(self, index: int) -> None:
        self.emptied.emit([choice for i, choice in enumerate(self.character.traits) if i != index])

    def _move_up(self, index: int) -> None:
        choices = list(self.character.traits)
        choices.insert(index - 1, choices.pop(index))
        self._selected = index - 1
        self.change({"traits": choices})
