"""A combatant's sheet, in the battle's Edit dialog."""

from PySide6.QtWidgets import QLineEdit

from rollkeeper.core.model.data import Combatant
from rollkeeper.systems.jorunis import gear, sheet
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.tables import DEFENCES, DODGE, RACES, STATS
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown, field
from rollkeeper.widgets.forms import named, text_of
from rollkeeper.widgets.layouts import column, grid
from rollkeeper.widgets.system_views import HostTools, SheetForm
from rollkeeper.widgets.text import Label


class JorunisSheetForm(SheetForm):
    def __init__(self, combatant: Combatant, tools: HostTools) -> None:
        super().__init__()
        own = Fighter(combatant)
        numbers = {stat: own.stat(stat) for stat in STATS.all} | {DODGE: own.skill(DODGE)}
        numbers |= {"XP" if key == "xp" else key.title(): own.sheet[key] for key in sheet.NUMBERS}
        self._boxes: dict[str, QLineEdit | DropDown] = {}
        for name, value in numbers.items():
            self._boxes[name] = field(name, "By race" if name == "Size" else "?", "" if value is None else str(value))
            self._boxes[name].setMaximumWidth(theme.em(5))
        cells = grid(map(named, self._boxes.values()), 6)
        race, defence = DropDown("Race", RACES.all, "Not said"), DropDown("Usual defence", DEFENCES.all)
        for place, (key, picker) in enumerate((("race", race), ("defence", defence))):
            picker.setCurrentIndex(picker.findData(own.sheet[key]))
            cells.addLayout(named(picker), cells.rowCount() - place, place * 3, 1, 3)
            self._boxes[key] = picker
        worn = gear.written(own.layers) or ("none" if own.sheet["armour_known"] else "")
        lists = {
            "Skills": field("Skills", "Sword 60, Climb 45", sheet.written_skills(own.sheet)),
            "Weapons": field("Weapons", "Sword: E5 P3; Bow: missile, P4, skill Archery", gear.written(own.weapons)),
            "Armour": field("Armour", "Leather: B2 E3 P1, body, Shoulders. Or a number, or none", worn),
        }
        for box in lists.values():
            box.setCursorPosition(0)
        self._boxes |= lists
        self._before = self._values()
        note = Label("Whatever you leave blank is asked for when a rule first needs it.", "small", wrap=True)
        self.setLayout(column(note, cells, *map(named, lists.values())))

    def _values(self) -> dict[str, str]:
        return {key: text_of(box) for key, box in self._boxes.items()}

    def options(self) -> dict[str, str]:
        """Gives only what was changed, so that armour nobody has asked about stays unknown."""
        return {key: value for key, value in self._values().items() if value != self._before[key]}
