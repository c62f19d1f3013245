"""Sonder's parts of the battle's dialogs."""

from rollkeeper.core.model.data import Combatant
from rollkeeper.systems.sonder import rolls, sheet
from rollkeeper.systems.sonder.tables import find
from rollkeeper.systems.sonder.views.gear import GearPanel
from rollkeeper.widgets.controls import number_field
from rollkeeper.widgets.forms import named
from rollkeeper.widgets.layouts import column, grid
from rollkeeper.widgets.system_views import HostTools, SheetForm


class SonderSheetForm(SheetForm):
    def __init__(self, combatant: Combatant, tools: HostTools) -> None:
        super().__init__()
        own = sheet.character_of(combatant.sheet)
        self._gear = GearPanel()
        self._gear.show_character(own)
        self._numbers = {skill: number_field(skill, 0, rolls.LARGEST, own.rank(skill)) for skill in own.all_skills}
        self._numbers[sheet.HP] = number_field("Maximum HP", 1, 9999, combatant.meter(sheet.HP).maximum)
        self.setLayout(column(grid((named(box, 0) for box in self._numbers.values()), 6), self._gear, spacing=10))

    def options(self) -> dict[str, str]:
        return {
            **{key: picker.value for key, picker in self._gear.pickers.items() if not find(key, self._numbers)},
            **{
                key: "yes" if flag.isChecked() else "no"
                for key, flag in self._gear.flags.items()
                if not find(key, self._numbers)
            },
            **{key: str(box.value()) for key, box in self._numbers.items()},
        }
