"""What a battle takes from a character's profile: the bars, the dice box, skill bonuses and traits."""

from contextlib import suppress
from typing import Any

from rollkeeper.core.common import names, notation
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model import profile
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.profile import Profile
from rollkeeper.systems.dicemaster import sheet
from rollkeeper.systems.dicemaster.table_lines import LONGEST_NAME

_LARGEST = 9999


def _label(value: object, longest: int) -> str:
    return names.one_line(profile.as_text(value))[:longest].strip()


def _traits(own: Profile) -> list[dict[str, str]]:
    """Gives each trait a name that no other action has."""
    found, taken = [], {"attack", ""}
    for slot, trait in profile.used_traits(own).items():
        if names.fold(name := _label(trait.get("name"), LONGEST_NAME)) in taken:
            name = f"{name[: LONGEST_NAME - 10]} (slot {slot})".strip()
        taken.add(names.fold(name))
        found.append({"name": name, **{key: profile.as_text(trait.get(key)) for key in ("usage", "cooldown")}})
    return found


def _skills(own: Profile) -> dict[str, int]:
    bonuses, found = profile.skill_bonuses(own), dict[str, int]()
    for place, skill in profile.skills(own).items():
        if name := _label(skill.get("name"), 150):
            found.setdefault(name, bonuses[place])
    return found


def battle_sheet(character: Character | None) -> dict[str, Any]:
    if character is None:
        return dict(sheet.BLANK)
    own = character.profile

    def count(*path: str) -> int:
        return max(0, min(profile.whole(own, *path), _LARGEST))

    dice, mana = _label(profile.get(own, "dice"), 20), _label(profile.get(own, "manaType"), 20)
    with suppress(Refusal):  # A box that cannot be read is refused when it is to be rolled.
        dice = str(notation.read(dice))
    charges = _label(profile.get(own, "charges", "name"), 80).partition("/")[0]
    return {
        sheet.HP: max(1, count("healthMax")),
        sheet.ARMOUR: count("armor"),
        sheet.MANA: 0 if mana == "None" else count("manaMax"),
        sheet.CHARGES: count("charges", "max") if profile.get(own, "charges", "enable") else 0,
        sheet.START: {sheet.HP: count("health"), sheet.MANA: count("mana"), sheet.CHARGES: count("charges", "count")},
        sheet.LABELS: {sheet.MANA: {"RunicPower": "Runic Power", "None": ""}.get(mana, mana), sheet.CHARGES: charges},
        sheet.DICE: dice,
        sheet.SKILLS: _skills(own),
        sheet.TRAITS: _traits(own),
    }
