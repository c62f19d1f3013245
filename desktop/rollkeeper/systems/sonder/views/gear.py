"""Gifts, weapons, shield and chestplate. The builder and the battle's sheet form share it."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import get_args

from PySide6.QtWidgets import QFormLayout

from rollkeeper.systems.sonder.character import SonderCharacter
from rollkeeper.systems.sonder.tables import BARE_HANDS, RULES, Cantrip, Chestplate, Damage, Kind, Power, Reach, Weapon
from rollkeeper.widgets.builder import Editor
from rollkeeper.widgets.layouts import Flow, column
from rollkeeper.widgets.text import Label

_PICKERS = {
    "weapon": "Weapon",
    "offhand": "Second weapon",
    "armour": "Chestplate",
    "rare": "Rare point",
    "cantrip": "Cantrip",
}
_LETTERS = 22  # Qt counts in wide letters, so this fits a weapon with its description.
_FLAGS = {"shield": "Shield", "enkindled": "Enkindled", "faithful": "Faithful", "dual_unarmed": "Dual unarmed"}
_CANTRIPS = [
    Cantrip(kind=kind, power=power, reach=reach)
    for kind, power, reach in product(get_args(Kind), get_args(Power), get_args(Reach))
]


def value_of(key: str, text: str) -> object:
    """Gives what the choice in one of the pickers means on the sheet."""
    return Cantrip.read(text) if key == "cantrip" else text


def _weapons(weapons: Sequence[Weapon]) -> dict[str, str]:
    return {each.name: f"{each.name} · {each.power} {each.kind}, {each.reach}" for each in weapons}


def _plate(name: str, plate: Chestplate) -> str:
    return f"{name} · {'heavy' if plate.heavy else 'light'}, AC {plate.physical}/{plate.magic}/{plate.faith}"


class GearPanel(Editor[SonderCharacter]):
    def __init__(self) -> None:
        super().__init__(SonderCharacter())
        self.pickers = {key: self.choice(title, key, partial(value_of, key)) for key, title in _PICKERS.items()}
        self.flags = {key: self.flag(title, key) for key, title in _FLAGS.items()}
        flags = Flow(gap=8)
        flags.set_items(list(self.flags.values()))
        lines = QFormLayout()
        lines.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)  # Large text puts each name above its picker.
        lines.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for key, title in _PICKERS.items():
            self.pickers[key].setMinimumContentsLength(_LETTERS)
            lines.addRow(Label(title, "dim"), self.pickers[key])
        self.setLayout(column(lines, flags))

    def refresh(self) -> None:
        own, weapons = self.character.as_spelt(), list(self.character.all_weapons.values())
        choices = {
            "weapon": _weapons(weapons),
            "offhand": {"": "None", **_weapons([w for w in weapons if w.power == "light" and w != BARE_HANDS])},
            "armour": {"": "None", **{name: _plate(name, plate) for name, plate in RULES.chestplates.items()}},
            "rare": {"": "None", **{kind: f"One more {kind} AC" for kind in get_args(Damage)}},
            "cantrip": {
                "": "None",
                **{each.words: f"{each.words} · range {each.as_weapon.range}" for each in _CANTRIPS},
            },
        }
        shown = {"weapon": own.weapon or BARE_HANDS.name, "cantrip": own.cantrip.words if own.cantrip else ""}
        for key, picker in self.pickers.items():
            picker.set_choices(choices[key], shown.get(key, getattr(own, key)))
