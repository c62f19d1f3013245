"""The sheet that an encounter keeps, and the keys of `add` and `set`. A value that is missing is asked for in play."""

import re
from collections.abc import Mapping
from typing import Any, TypedDict

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.systems.jorunis import gear
from rollkeeper.systems.jorunis.character import JorunisCharacter
from rollkeeper.systems.jorunis.gear import LARGEST
from rollkeeper.systems.jorunis.tables import DEFENCES, DODGE, RACES, STATS

NUMBERS = {"initiative": (-LARGEST, LARGEST), "weight": (1, 9999), "size": (-99, 99), "xp": (0, LARGEST)}
_SYNONYMS = {"weapon": "weapons", "armor": "armour", "defense": "defence"}
_KEYS = (*STATS.all, *NUMBERS, "dodge", "race", "defence", "skills", "weapons", "armour")


class Sheet(TypedDict):
    race: str
    size: int | None  # A creature's size takes the place of its race's.
    stats: dict[str, int]
    skills: dict[str, int]
    initiative: int | None
    weight: int | None
    defence: str
    weapons: list[dict[str, Any]]
    armour: list[dict[str, Any]]
    armour_known: bool
    xp: int | None
    # These two are brought to the first battle. From then on, the encounter keeps count.
    wounds: list[dict[str, Any]]
    blood_lost: int


def of(character: JorunisCharacter | None) -> dict[str, Any]:
    own = character or JorunisCharacter()
    return {
        **own.model_dump(include={"race", "stats", "initiative", "weapons", "xp", "wounds", "blood_lost"}),
        "size": None,
        "skills": own.rolled_skills,
        "weight": own.weight or None,
        "defence": DODGE,
        "armour": [layer.model_dump() for layer in gear.complete(own.armour)],
        "armour_known": character is not None,
    }


def with_skill(sheet: Mapping[str, Any], name: str, level: str) -> dict[str, Any]:
    if not (name := gear.tidy(name)):
        raise Refusal("A skill needs a name, as in skill.Sword=60.")
    name = next((own for own in sheet["skills"] if names.fold(own) == names.fold(name)), name[0].upper() + name[1:])
    return {**sheet, "skills": _put(sheet["skills"], name, level, 0)}


def _put(numbers: Mapping[str, int], name: str, value: str, low: int) -> dict[str, int]:
    """Returns the numbers with this one set. A blank value removes it."""
    if not value:
        return {key: number for key, number in numbers.items() if key != name}
    return {**numbers, name: names.whole_number(value, name, low, LARGEST)}


def written_skills(sheet: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} {level}" for name, level in sheet["skills"].items() if name != DODGE)


def _with_skills(sheet: Mapping[str, Any], text: str) -> dict[str, Any]:
    sheet = {**sheet, "skills": {name: level for name, level in sheet["skills"].items() if name == DODGE}}
    for item in filter(None, map(names.one_line, re.split("[,;\n]", text))):
        name, _, level = item.rpartition(" ")
        if not (name and names.is_number(level)):
            raise Refusal(f'"{item[:30]}" is not a skill with its level. Write them as in "Sword 60, Climb 45".')
        sheet = with_skill(sheet, name, level)
    return sheet


def amended(old: Mapping[str, Any], options: Mapping[str, str]) -> dict[str, Any]:
    sheet = dict(old)
    # The list of skills goes first, as it replaces them all.
    for word, text in sorted(options.items(), key=lambda option: names.fold(option[0]) != "skills"):
        key, value = _SYNONYMS.get(names.fold(word), names.fold(word)), text.strip()
        if stat := STATS.find(key):
            sheet["stats"] = _put(sheet["stats"], stat, value, 1)
        elif key == "dodge" or key.startswith("skill."):
            sheet = with_skill(sheet, key.removeprefix("skill."), value)
        elif key == "skills":
            sheet = _with_skills(sheet, value)
        elif key in NUMBERS:
            sheet[key] = names.whole_number(value, key.title(), *NUMBERS[key]) if value else None
        elif key == "race":
            sheet[key] = RACES.pick(value) if value else ""
        elif key == "defence":
            sheet[key] = DEFENCES.pick(value)
        elif key == "weapons":
            sheet[key] = [weapon.model_dump() for weapon in gear.read_weapons(value)]
        elif key == "armour":
            sheet |= {key: [layer.model_dump() for layer in gear.read_armour(value)], "armour_known": bool(value)}
        elif key == "hp":
            raise Refusal("Codex Jorunis has no HP to set or to fit. Blood is CON × 5, so give con= instead.")
        else:
            raise Refusal(f"{names.unknown('key', word, _KEYS)} A skill is given as skill.Sword=60.")
    return sheet
