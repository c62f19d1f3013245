"""A free-form character's part of a share code: `[health, armour, dice, traits, skills]`.

A trait is `[name, usage, cooldown, description]` without what is empty at its end, and a skill is `[name, bonus]`.
"""

from collections.abc import Callable
from typing import Any

from rollkeeper.core.model import profile
from rollkeeper.systems.dicemaster.character import DiceMasterCharacter

_TRAIT_KEYS = ("name", "usage", "cooldown", "desc")


def share_data(character: DiceMasterCharacter, fits: Callable[[object], bool]) -> object:
    """What a host needs comes first: the bars, the traits' names and costs, then the skills."""
    own, used = character.profile, profile.used_traits(character.profile)
    traits: dict[int, list[str]] = {slot: [] for slot in used}
    skills: list[list[object]] = []

    def data() -> object:
        bars = [max(-9999, min(profile.whole(own, key), 9999)) for key in ("healthMax", "armor")]
        return [*bars, profile.text(own, "dice")[:12], [trait for trait in traits.values() if trait], skills]

    def widen(count: int) -> None:
        for slot, shorter in traits.items():
            values = [profile.as_text(profile.stored(own, "traits", slot, key)) for key in _TRAIT_KEYS[:count]]
            while len(values) > 1 and not values[-1]:
                values.pop()
            traits[slot] = values
            if not fits(data()):
                traits[slot] = shorter

    widen(1)
    widen(3)
    for place, bonus in profile.skill_bonuses(own).items():
        skills.append([profile.text(own, "skills", place, "name"), bonus])
        if not fits(data()):
            skills.pop()
    widen(4)
    return data()


def from_share(data: Any) -> dict[str, object]:
    health, armour, dice, traits, skills = data
    usable = {"maxRank": 0, "skillModifiers": [], "expanded": True, "showOnMenu": True, "canEdit": True}
    own = {
        "health": health,
        "healthMax": health,
        "armor": armour,
        "dice": dice,
        "traits": [{key: value for key, value in zip(_TRAIT_KEYS, trait, strict=False) if value} for trait in traits],
        "skills": [
            {"name": name, "rank": bonus, "guid": f"RK_{name}", "icon": profile.NO_ICON, **usable}
            for name, bonus in skills
        ],
    }
    return {"profile": own}
