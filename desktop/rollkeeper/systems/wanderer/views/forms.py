"""Wanderer's parts of the battle's dialogs."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout

from rollkeeper.core.model import Combatant
from rollkeeper.core.table import Command
from rollkeeper.systems.wanderer import checks, sheet
from rollkeeper.systems.wanderer.tables import RULES, SKILLS
from rollkeeper.widgets.controls import Choices, number_field
from rollkeeper.widgets.layouts import column, row
from rollkeeper.widgets.system_views import CheckForm, SheetForm
from rollkeeper.widgets.text import Label, set_tip

_TITLES = {sheet.HP: "Maximum HP", sheet.INSPIRATION: "Inspiration", sheet.ACTIONS: "Actions a turn"}


class WandererSheetForm(SheetForm):
    def __init__(self, combatant: Combatant) -> None:
        super().__init__()
        own = combatant.sheet
        self._order = list(own["traits"])
        self.numbers = {
            key: number_field(_TITLES[key], low - 1, high, own.get(key, low - 1), unset="By the rules")
            for key, (low, high) in sheet.NUMBER_KEYS.items()
        }
        self.skills = {name: number_field(name, -99, 99, own["skills"].get(name, 0)) for name in SKILLS}
        self.traits = {trait.name: QCheckBox(trait.name) for trait in RULES.traits}
        grid = QGridLayout()
        for index, trait in enumerate(RULES.traits):
            self.traits[trait.name].setChecked(trait.name in own["traits"])
            set_tip(self.traits[trait.name], trait.text)
            grid.addWidget(self.traits[trait.name], index % 5, index // 5)
        rows = (
            row(*(column(Label(box.accessibleName(), "small"), box, spacing=2) for box in boxes.values()))
            for boxes in (self.numbers, self.skills)
        )
        self.setLayout(column(next(rows), Label("TRAITS", "heading"), grid, next(rows), spacing=10))

    def options(self) -> dict[str, str]:
        traits = [name for name in dict.fromkeys([*self._order, *self.traits]) if self.traits[name].isChecked()]
        return {
            "traits": ", ".join(traits),
            **{
                key: "default" if box.value() == box.minimum() else str(box.value())
                for key, box in self.numbers.items()
            },
            **{name: str(box.value()) for name, box in self.skills.items()},
        }


class WandererCheckForm(CheckForm):
    def __init__(self) -> None:
        super().__init__()
        self.skill = Choices(list(SKILLS), glyphs=[skill.glyph for skill in SKILLS.values()])
        self.difficulty = number_field("Difficulty", 0, 999, 0, unset="None: just give the total")
        form = QFormLayout()
        form.addRow("Difficulty", self.difficulty)
        ruling = Label("d20 + skill, passing at the difficulty or over. This is our ruling (W-15).", "small")
        self.setLayout(column(self.skill, form, ruling, spacing=10))

    def command(self, who: int) -> Command:
        skill, difficulty = list(SKILLS)[self.skill.index], self.difficulty.value() or None
        return lambda table: checks.ask(table, who, skill, difficulty)
