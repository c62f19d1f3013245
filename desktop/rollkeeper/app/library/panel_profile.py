"""What the panel takes from a character's DiceMaster profile: more bars, traits' costs and cooldowns, and dice."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rollkeeper.core.common import names, notation
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.notation import Notation
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model import profile
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.profile import Profile
from rollkeeper.core.ruleset.display import Tracker

ARMOUR, MANA, CHARGES = "profile:armor", "profile:mana", "profile:charges"
PET, PET_ARMOUR, PROGRESS = "profile:pet", "profile:pet-armor", "profile:morale"
ARMOURS = (ARMOUR, PET_ARMOUR)  # They have no maximum to show, or to refill to.
_MOST_ARMOUR, _MOST_ORBS, _LARGEST = 1000, 8, 9999
_COST = re.compile(r"(MANA|CHARGE)([0-9]{1,3})")
_COOLDOWN = re.compile(r"([0-9]{1,3})([TSMHDW])")
_SECONDS = {"S": 1, "M": 60, "H": 3600, "D": 86_400, "W": 604_800}


@plain_data
class TraitCost:
    """What using a trait takes, besides one of its uses."""

    bar: str = ""
    price: int = 0
    turns: int = 0  # A cooldown is in turns or in seconds.
    seconds: int = 0
    dice: Notation | None = None  # Using the trait puts these in the dice box.


def _label(own: Profile, *path: str) -> str:
    return names.one_line(profile.text(own, *path))[:80]


def _bar(key: str, label: str, value: int, most: int) -> Tracker:
    most = max(1, min(most, _LARGEST))
    has_orbs = key == CHARGES and most <= _MOST_ORBS
    return Tracker(key, label, max(0, min(value, most)), most, "orbs" if has_orbs else "uses")


def bars(character: Character, *, has_resource: bool) -> Iterator[Tracker]:
    """Yields the bars as the profile has them. Under a system's rules, only those that the player has set count."""
    own, is_free = character.profile, character.is_free_form
    if is_free or profile.whole(own, "armor") > 0:
        yield _bar(ARMOUR, "Armour", profile.whole(own, "armor"), _MOST_ARMOUR)
    mana = _label(own, "manaType").replace("RunicPower", "Runic Power")
    if mana != "None" and (is_free or any(key in own for key in ("mana", "manaMax", "manaType"))):
        yield _bar(MANA, mana or "Mana", profile.whole(own, "mana"), profile.whole(own, "manaMax"))
    if profile.get(own, "charges", "enable") is True and (is_free or not has_resource):
        name = _label(own, "charges", "name").partition("/")[0] or "Charges"
        yield _bar(CHARGES, name, profile.whole(own, "charges", "count"), profile.whole(own, "charges", "max"))
    if profile.get(own, "pet", "enable") is True:
        name = _label(own, "pet", "name") or "Pet"
        health = _bar(PET, name, profile.whole(own, "pet", "health"), profile.whole(own, "pet", "healthMax"))
        yield replace(health, style="health")
        if (armour := profile.whole(own, "pet", "armor")) > 0:
            yield _bar(PET_ARMOUR, f"{name}'s armour", armour, _MOST_ARMOUR)
    if profile.get(own, "morale", "enable") is True:
        yield _bar(PROGRESS, _label(own, "morale", "name") or "Progress", profile.whole(own, "morale", "count"), 100)


def _dice(text: str, bonus: int) -> Notation | None:
    try:
        dice = notation.read(text)
    except Refusal:
        return None
    return replace(dice, bonus=dice.bonus + bonus)


def _set_dice(own: Profile, effect: Any) -> Notation | None:
    """The add-on adds the named skill's rank and buffs, but not its modifiers."""
    if not profile.is_table(effect):
        return None
    name = profile.as_text(profile.stored(effect, "skill"))
    named = [skill for skill in profile.skills(own).values() if name and profile.as_text(skill.get("name")) == name]
    alone = {"skills": [{**skill, "skillModifiers": []} for skill in named[:1]], "buffsActive": own.get("buffsActive")}
    return _dice(profile.as_text(profile.stored(effect, "value")), sum(profile.skill_bonuses(alone).values()))


def cost(character: Character, slot: int) -> TraitCost:
    """Under a system's rules the uses are the system's, so only a free-form trait has a price."""
    own = character.profile
    usage = profile.text(own, "traits", slot, "usage")
    found = TraitCost(dice=_set_dice(own, profile.stored(own, "traits", slot, "effects", "setdice")))
    if character.is_free_form and (price := _COST.fullmatch(usage)):
        found = replace(found, bar=MANA if price[1] == "MANA" else CHARGES, price=int(price[2]))
    if (cooldown := _COOLDOWN.fullmatch(profile.text(own, "traits", slot, "cooldown"))) is None:
        return found
    if cooldown[2] == "T":
        return replace(found, turns=int(cooldown[1]))
    return replace(found, seconds=int(cooldown[1]) * _SECONDS[cooldown[2]])


def dice_box(character: Character) -> Notation | None:
    return _dice(profile.text(character.profile, "dice"), 0)


def skill_dice(character: Character) -> dict[str, Notation]:
    """Gives the dice box with each skill's whole bonus, by the skill's name. An unreadable box stands for a d20."""
    own, box = character.profile, dice_box(character) or Notation(1, 20)
    return {
        names.one_line(profile.text(own, "skills", place, "name"))[:80]: replace(box, bonus=box.bonus + bonus)
        for place, bonus in profile.skill_bonuses(own).items()
    }


def duration(seconds: int) -> str:
    """Writes a time in its two largest units, as in `9m 59s`."""
    parts: list[str] = []
    for unit in "DHMS":
        count, seconds = divmod(seconds, _SECONDS[unit])
        if count or parts:
            parts.append(f"{count}{unit.lower()}" if count else "")
    return " ".join(parts[:2]).strip()
