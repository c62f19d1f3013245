"""The sheet fields that traits and powers change, for the builder and the battle's dialogs."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from rollkeeper.core.model.data import Combatant
from rollkeeper.systems.sdn import character as keys
from rollkeeper.systems.sdn import sheet, tables
from rollkeeper.systems.sdn.character import NUMBERS
from rollkeeper.widgets.controls import DropDown, field, number_field
from rollkeeper.widgets.forms import named, on_change, show_number, text_of
from rollkeeper.widgets.layouts import column, grid, row
from rollkeeper.widgets.system_views import HostTools, SheetForm
from rollkeeper.widgets.text import Label

_DICE = (4, 6, 8, 10, 12, 20)
_FATES = {"": "As their side says", "yes": "Dead, as an NPC", "no": "Downed, as a player"}
_PLAIN = {keys.DEFENCE_BONUS: 0, keys.DAMAGE_BONUS: 0, keys.ACTIONS: 1, keys.MOVES: 1}


class Adjustments(QWidget):
    edited = Signal(object, str)

    def __init__(self) -> None:
        super().__init__()
        self._defence, self._die = DropDown("Defence attribute", tables.ATTRIBUTES), DropDown("Damage die")
        self._numbers = {key: number_field(*NUMBERS[key], plain) for key, plain in _PLAIN.items()}
        pickers: dict[str, DropDown | QSpinBox] = {keys.DEFENCE_ATTRIBUTE: self._defence, keys.DAMAGE_DIE: self._die}
        for key, control in (pickers | self._numbers).items():
            on_change(partial(self._tell, key), control)
        defence_bonus, damage_bonus, actions, moves = self._numbers.values()
        controls: list[QWidget] = [self._defence, defence_bonus, actions, self._die, damage_bonus, moves]
        self.setLayout(grid(map(named, controls), 3, range(3)))

    def show_values(self, values: Mapping[str, Any]) -> None:
        defence = values.get(keys.DEFENCE_ATTRIBUTE, tables.MOBILITY)
        self._defence.set_choices({name: name for name in tables.ATTRIBUTES}, tables.find_attribute(defence) or defence)
        own = values.get(keys.DAMAGE_DIE)
        dice = {str(sides): f"d{sides}" for sides in (*_DICE, own) if sides is not None}
        self._die.set_choices({"": "By level", **dice}, "" if own is None else str(own))
        for key, box in self._numbers.items():
            show_number(box, values.get(key, _PLAIN[key]))

    def values(self) -> dict[str, int | str | None]:
        return {
            keys.DEFENCE_ATTRIBUTE: self._defence.value,
            keys.DAMAGE_DIE: int(self._die.value) if self._die.value else None,
            **{key: box.value() for key, box in self._numbers.items()},
        }

    def _tell(self, key: str, _: int) -> None:
        self.edited.emit({key: self.values()[key]}, key)


class SdnSheetForm(SheetForm):
    def __init__(self, combatant: Combatant, tools: HostTools) -> None:
        super().__init__()
        own = combatant.sheet
        # One below the lowest value stands for "not given".
        limits = dict.fromkeys(tables.ATTRIBUTES, (-1, keys.HIGHEST_SCORE))
        limits |= {key: (0, NUMBERS[key][2]) for key in (keys.LEVEL, keys.MAX_HEALTH)}
        self._numbers: dict[str, QSpinBox] = {
            key: number_field(sheet.label_of(key), low, high, own.get(key, low), unset=sheet.UNKNOWN)
            for key, (low, high) in limits.items()
        }
        self._adjustments = Adjustments()
        self._adjustments.show_values(own)
        self._lists = {
            key: field(key.title(), "Names, with commas between", sheet.listed(own.get(key, [])))
            for key in (keys.TRAITS, keys.POWERS)
        }
        self._npc = DropDown("At 0 Health")
        self._npc.set_choices(_FATES, {True: "yes", False: "no", None: ""}[own.get(keys.NPC)])
        *scores, level, health = ((named(box), 1) for box in self._numbers.values())
        basics = row(
            level, health, (named(self._npc), 2), (Label("A ? is asked for when needed.", "small", wrap=True), 1)
        )
        lists = row(*map(named, self._lists.values()))
        self.setLayout(column(row(*scores), basics, self._adjustments, lists, spacing=10))

    def options(self) -> dict[str, str]:
        return {
            **{key: text_of(box) for key, box in self._numbers.items()},
            **{key: "" if value is None else str(value) for key, value in self._adjustments.values().items()},
            **{key: line.text() for key, line in self._lists.items()},
            keys.NPC: self._npc.value,
        }
