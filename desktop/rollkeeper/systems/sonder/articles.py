"""The pages of the rules reference that are worked out from Sonder's tables."""

from collections.abc import Sequence

from rollkeeper.core.ruleset.display import Article
from rollkeeper.systems.sonder import (
    export,
)
from rollkeeper.systems.sonder.character import SonderCharacter
from rollkeeper.systems.sonder.loadout import Loadout
from rollkeeper.systems.sonder.tables import RULES, WEAPONS


def table_articles() -> Sequence[Article]:
    plates = {name: Loadout.of(SonderCharacter(armour=name)) for name in RULES.chestplates}
    return [
        *(Article("Abilities", a.name, f"{export.ability_text(a)} {a.text}", glyph=a.glyph) for a in RULES.abilities),
        *(Article("Weapons", weapon.name, weapon.text) for weapon in WEAPONS.values()),
        *(Article("Chestplates", name, f"{worn.armour_class}. Speed {worn.speed}.") for name, worn in plates.items()),
    ]
