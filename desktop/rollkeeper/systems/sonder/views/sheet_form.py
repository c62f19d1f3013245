"""Sonder's parts of the battle's dialogs."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from rollkeeper.core.model.data import Combatant
from rollkeeper.systems.sonder import rolls, sheet
from rollkeeper.systems.sonder.tables import RULES
from rollkeeper.systems.sonder.views.gear import GearPanel
from rollkeeper.widgets.controls import Choices, DropDown, number_field
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.system_views import HostTools, SheetForm
from rollkeeper.widgets.text import Label

_STEPS = (-2, -1, 0, 1, 2)


class SonderSheetForm(SheetForm):
    def __init__(self, combatant: Combatant, tools: HostTools) -> None:
        super().__init__()
        own = sheet.character_of(combatant.sheet)
        self._gear, grid = GearPanel(), QGridLayout()
        self._gear.show_character(own)
        self._numbers = {skill: number_field(skill, 0, rolls.LARGEST, own.rank(skill)) for skill in own.all_skills}
        self._numbers[sheet.HP] = number_field("Maximum HP", 1, 9999, combatant.meter(sheet.HP).maximum)
        for index, box in enumerate(self._numbers.values()):
            grid.addLayout(column(Label(box.accessibleName(), "small"), box, spacing=0), *divmod(index, 6))
        self.setLayout(column(grid, self._gear, spacing=10))

    def options(self) -> dict[str, str]:
        return {
            **{key: str(box.value()) for key, box in self._numbers.items()},
            **{key: picker.value for key, picker in self._gear.pickers.items()},
            **{key: "yes" if flag.isChecked() else "no" for key, flag in self._gear.flags.items()},
        }


class PoolChooser(QWidget):
    """Which pool, how hard, and how many successes are needed."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.main, self.sub = Choices(RULES.main_skills), DropDown("Sub-skill", RULES.sub_skills)
        self._steps = Choices([f"{step:+}".replace("-", "−") if step else "Plain" for step in _STEPS])
        self._steps.choose(_STEPS.index(0))
        self.needed = number_field("Successes needed", 0, 2 * rolls.LARGEST, 0, unset="Just count")
        for signal in (self.main.chosen, self.sub.activated, self._steps.chosen, self.needed.valueChanged):
            signal.connect(self.changed)
        grid = QGridLayout()
        lines = {
            "Pool": row(self.main, Label("+"), (self.sub, 1)),
            "Steps of advantage": row(self._steps, STRETCH),
            "Successes needed": row(self.needed, STRETCH),
        }
        for line, (title, layout) in enumerate(lines.items()):
            grid.addWidget(Label(title, "dim"), line, 0)
            grid.addLayout(layout, line, 1)
        self.setLayout(column(grid))

    @property
    def pool(self) -> tuple[str, str]:
        return RULES.main_skills[self.main.index], self.sub.value

    @property
    def steps(self) -> int:
        return _STEPS[self._steps.index]

    def offer_sub_skills(self, skills: list[str]) -> None:
        self.sub.set_choices({each: each for each in skills}, self.sub.value if self.sub.value in skills else skills[0])
