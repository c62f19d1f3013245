"""The sheet fields that traits and powers change, for the builder and the battle's dialogs."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QSpinBox, QWidget

from rollkeeper.core.model.data import Combatant
from rollkeeper.systems.sdn import character as keys
from rollkeeper.systems.sdn import sheet, tables
from rollkeeper.systems.sdn.character import NUMBERS
from rollkeeper.systems.sdn.views.odds_bar import show_number
from rollkeeper.widgets.controls import DropDown, field, number_field
from rollkeeper.widgets.layouts import column, row, titled
from rollkeeper.widgets.system_views import HostTools, SheetForm
from rollkeeper.widgets.text import Label

_DICE = (4, 6, 8, 10, 12, 20)
_PLAIN = {keys.DEFENCE_BONUS: 0, keys.DAMAGE_BONUS: 0, keys.ACTIONS: 1}


class Adjustments(QWidget):
    edited = Signal(object, str)

    def __init__(self) -> None:
        super().__init__()
        self._defence, self._die = DropDown("Defence attribute", tables.ATTRIBUTES), DropDown("Damage die")
        self._numbers = {key: number_field(*NUMBERS[key], plain) for key, plain in _PLAIN.items()}
        for key, picker in ((keys.DEFENCE_ATTRIBUTE, self._defence), (keys.DAMAGE_DIE, self._die)):
            picker.activated.connect(partial(self._tell, key))
        for key, box in self._numbers.items():
            box.valueChanged.connect(partial(self._tell, key))
        defence_bonus, damage_bonus, actions = self._numbers.values()
        self.controls: list[QWidget] = [self._defence, defence_bonus, actions, self._die, damage_bonus]
        grid = QGridLayout()
        for index, control in enumerate(self.controls):
            grid.addLayout(titled(control.accessibleName(), control), *divmod(index, 3))
            grid.setColumnStretch(index % 3, 1)
        self.setLayout(column(grid))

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
        boxes = [(titled(box.accessibleName(), box), 1) for box in self._numbers.values()]
        self._adjustments = Adjustments()
        self._adjustments.show_values(own)
        self._lists = {
            key: field(key.title(), "Names, with commas between", sheet.listed(own.get(key, [])))
            for key in (keys.TRAITS, keys.POWERS)
        }
        self.setLayout(
            column(
                row(*boxes[: len(tables.ATTRIBUTES)]),
                row(
                    *boxes[len(tables.ATTRIBUTES) :],
                    (Label("A ? is asked for when it is needed.", "small", wrap=True), 3),
                ),
                self._adjustments,
                row(*(titled(key.title(), line) for key, line in self._lists.items())),
                spacing=10,
            )
        )

    def options(self) -> dict[str, str]:
        return {
            **{key: "" if box.value() == box.minimum() else str(box.value()) for key, box in self._numbers.items()},
            **{key: "" if value is None else str(value) for key, value in self._adjustments.values().items()},
            **{key: line.text() for key, line in self._lists.items()},
        }
