"""Gifts, weapons, shield and chestplate. The builder and the battle's sheet form share it."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from rollkeeper.systems.sonder.character import SonderCharacter
from rollkeeper.systems.sonder.tables import BARE_HANDS, RULES, Chestplate, Damage, Weapon
from rollkeeper.widgets.controls import DropDown
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.text import Label

_PICKERS = {"weapon": "Weapon", "offhand": "Second weapon", "armour": "Chestplate", "rare": "Rare point"}


def _weapons(weapons: Sequence[Weapon]) -> dict[str, str]:
    return {each.name: f"{each.name} · {each.power} {each.kind}, {each.reach}" for each in weapons}


def _plate(name: str, plate: Chestplate) -> str:
    return f"{name} · {'heavy' if plate.heavy else 'light'}, AC {plate.physical}/{plate.magic}/{plate.faith}"


class GearPanel(QWidget):
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.pickers = {key: DropDown(title) for key, title in _PICKERS.items()}
        self.flags = {key: QCheckBox(key.capitalize()) for key in ("shield", "enkindled", "faithful")}
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        for line, (key, picker) in enumerate(self.pickers.items()):
            picker.activated.connect(partial(self._picked, key))
            grid.addWidget(Label(_PICKERS[key], "dim"), line, 0)
            grid.addWidget(picker, line, 1)
        for key, flag in self.flags.items():
            flag.clicked.connect(partial(self._ticked, key))
        self.setLayout(column(grid, row(*self.flags.values(), STRETCH, spacing=14)))

    def show_character(self, character: SonderCharacter) -> None:
        own, weapons = character.as_spelt(), list(character.all_weapons.values())
        choices = {
            "weapon": _weapons(weapons),
            "offhand": {"": "None", **_weapons([w for w in weapons if w.power == "light" and w != BARE_HANDS])},
            "armour": {"": "None", **{name: _plate(name, plate) for name, plate in RULES.chestplates.items()}},
            "rare": {"": "None", **{kind: f"One more {kind} AC" for kind in get_args(Damage)}},
        }
        for key, picker in self.pickers.items():
            picker.set_choices(choices[key], getattr(own, key) or (BARE_HANDS.name if key == "weapon" else ""))
        for key, flag in self.flags.items():
            flag.setChecked(getattr(own, key))

    def _picked(self, key: str, _index: int) -> None:
        self.edited.emit({key: self.pickers[key].value})

    def _ticked(self, key: str) -> None:
        self.edited.emit({key: self.flags[key].isChecked()})
