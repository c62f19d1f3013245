"""Gifts, weapons, shield and chestplate. The builder and the battle's sheet form share it."""

from collections.abc import Sequence
from typing import get_args

from rollkeeper.systems.sonder.character import SonderCharacter
from rollkeeper.systems.sonder.tables import BARE_HANDS, RULES, Chestplate, Damage, Weapon
from rollkeeper.widgets.builder import Editor
from rollkeeper.widgets.layouts import STRETCH, column, grid, row
from rollkeeper.widgets.text import Label

_PICKERS = {"weapon": "Weapon", "offhand": "Second weapon", "armour": "Chestplate", "rare": "Rare point"}


def _weapons(weapons: Sequence[Weapon]) -> dict[str, str]:
    return {each.name: f"{each.name} · {each.power} {each.kind}, {each.reach}" for each in weapons}


def _plate(name: str, plate: Chestplate) -> str:
    return f"{name} · {'heavy' if plate.heavy else 'light'}, AC {plate.physical}/{plate.magic}/{plate.faith}"


class GearPanel(Editor[SonderCharacter]):
    def __init__(self) -> None:
        super().__init__(SonderCharacter())
        self.pickers = {key: self.choice(title, key) for key, title in _PICKERS.items()}
        self.flags = {key: self.flag(key.capitalize(), key) for key in ("shield", "enkindled", "faithful")}
        cells = (part for key, title in _PICKERS.items() for part in (Label(title, "dim"), self.pickers[key]))
        self.setLayout(column(grid(cells, 2, [1]), row(*self.flags.values(), STRETCH, spacing=14)))

    def refresh(self) -> None:
        own, weapons = self.character.as_spelt(), list(self.character.all_weapons.values())
        choices = {
            "weapon": _weapons(weapons),
            "offhand": {"": "None", **_weapons([w for w in weapons if w.power == "light" and w != BARE_HANDS])},
            "armour": {"": "None", **{name: _plate(name, plate) for name, plate in RULES.chestplates.items()}},
            "rare": {"": "None", **{kind: f"One more {kind} AC" for kind in get_args(Damage)}},
        }
        for key, picker in self.pickers.items():
            picker.set_choices(choices[key], getattr(own, key) or (BARE_HANDS.name if key == "weapon" else ""))
