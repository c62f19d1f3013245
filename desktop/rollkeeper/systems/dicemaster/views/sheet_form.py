"""A combatant's sheet, as the host edits it."""

from rollkeeper.core.model.data import Combatant
from rollkeeper.systems.dicemaster import sheet
from rollkeeper.widgets.controls import field, number_field
from rollkeeper.widgets.forms import named_row, text_of
from rollkeeper.widgets.system_views import HostTools, SheetForm


class FreeSheetForm(SheetForm):
    def __init__(self, combatant: Combatant, tools: HostTools) -> None:
        super().__init__()
        own = combatant.sheet
        self._inputs = {
            sheet.HP: number_field("Maximum HP", *sheet.NUMBERS[sheet.HP][1:], own[sheet.HP]),
            sheet.ARMOUR: number_field("Armour", *sheet.NUMBERS[sheet.ARMOUR][1:], own[sheet.ARMOUR]),
        }
        self._texts = {
            sheet.DICE: field("Dice box", "1d20+2", own[sheet.DICE]),
            sheet.DC: field("Difficulty", "The tables'", str(own.get(sheet.DC, ""))),
        }
        self.setLayout(named_row(*self._inputs.values(), *self._texts.values()))

    def options(self) -> dict[str, str]:
        numbers = {key: text_of(box) for key, box in self._inputs.items()}
        return numbers | {key: line.text().strip() for key, line in self._texts.items()}
