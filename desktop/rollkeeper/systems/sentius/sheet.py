"""Makes the sheet that a battle keeps, and changes it by `key=value` words."""

from collections.abc import Mapping
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import per_sheet
from rollkeeper.core.model.character import Character
from rollkeeper.systems.sentius import weapons
from rollkeeper.systems.sentius.character import CHOSEN, ENTRIES, SentiusCharacter, die_size
from rollkeeper.systems.sentius.tables import RANKS, RULES, SKILLS, UNTRAINED, find, pick

FLAGS = ("shield", "npc")
_SHORT = {
    "health": "health_die",
    "cybernetic": "cybernetic_die",
    "ar": "armor_rating",
    "armor": "armor_die",
    "armour": "armor_die",
    "heavy": "heavy_armor",
    "grit": "grit_die",
    "initiative": "initiative_die",
    "weapon": "weapons",
}
_KEYS = (*ENTRIES, *CHOSEN, *FLAGS, *RULES.abilities, *SKILLS, *_SHORT, "weapons", "defense", "skills")


def stored(character: SentiusCharacter) -> dict[str, Any]:
    return character.model_dump(include=set(SentiusCharacter.model_fields) - set(Character.model_fields))


def battle_sheet(character: SentiusCharacter | None) -> dict[str, Any]:
    """A skill that a file leaves out is Untrained. With no file it is unknown, and is asked for."""
    if character is None:
        return stored(SentiusCharacter(armor_rating=None))
    own = character.playable()
    return stored(own) | {"skills": {skill: own.rank(skill) for skill in SKILLS}}


read_sheet = per_sheet(SentiusCharacter.model_validate)


def _entry(key: str, text: str) -> int | None:
    entry = ENTRIES[key]
    if not text.strip():
        return None if entry.needed else int(SentiusCharacter.model_fields[key].default)
    if not entry.is_die:
        return names.whole_number(text, entry.label, entry.low, entry.high)
    if (size := 0 if names.fold(text) == "none" else die_size(text)) is None:
        raise Refusal(f'The {entry.label} must be a die, such as d8, not "{text[:20]}".')
    if size not in entry.allowed:
        raise Refusal(entry.fault(size))
    return size


def amend_sheet(sheet: Mapping[str, Any], options: Mapping[str, str]) -> dict[str, Any]:
    """An empty value takes back what was given."""
    new = dict(sheet)
    for word, value in options.items():
        if names.fold(word) == "hp":
            raise Refusal("Sentius has no HP to set or to vary. Give a Health die, as in health=d8.")
        if (key := find(word, _KEYS)) is None:
            raise Refusal(names.unknown("key", word, [each.replace("_", "-") for each in _KEYS]))
        key = _SHORT.get(key, key)
        if key == "defense":
            new |= {each: _entry(each, value) for each in ("melee_defense", "ranged_defense")}
        elif key in ENTRIES:
            new[key] = _entry(key, value)
        elif key in FLAGS:
            new[key] = names.yes_or_no(key, value)
        elif key in CHOSEN:
            is_cleared = key == "vehicle" and names.fold(value) in ("", "no", "none")
            new[key] = "" if is_cleared else pick(key, value, filter(None, CHOSEN[key]))
        elif key == "weapons":
            new[key] = [weapon.model_dump() for weapon in weapons.read_all(value)]
        elif key == "skills":
            new[key] = dict.fromkeys(SKILLS, pick("rank", value or UNTRAINED, RANKS)) | new[key]
        else:
            group = "skills" if key in SKILLS else "abilities"
            others = {name: rank for name, rank in new[group].items() if name != key}
            new[group] = others | ({key: pick("rank", value, RANKS)} if value.strip() else {})
    return new


def as_options(own: SentiusCharacter) -> dict[str, str]:
    """Returns the words from which `amend_sheet` would make this sheet."""
    return {
        **{key: getattr(own, key) for key in CHOSEN},
        **{key: "" if (value := getattr(own, key)) is None else entry.text(value) for key, entry in ENTRIES.items()},
        **{key: "yes" if getattr(own, key) else "no" for key in FLAGS},
        **{name: own.abilities.get(name, "") for name in RULES.abilities},
        **{name: own.skills.get(name, "") for name in SKILLS},
        "weapons": "; ".join(weapon.line for weapon in own.weapons),
    }
