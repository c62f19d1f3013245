"""The system's part of a share code: `[figures, weapons, armour, skills, origins]`, five short texts.

The figures always fit. The rest is added as a fight needs it: each weapon with its skill, the armour, the other
skills, and then the origins. A skill travels as its level, without the record of how it was bought.
"""

import re
from collections.abc import Callable
from typing import Any

from rollkeeper.core.common.errors import Refusal
from rollkeeper.systems.jorunis import gear
from rollkeeper.systems.jorunis.character import CERTIFICATE, JorunisCharacter, Skill
from rollkeeper.systems.jorunis.tables import RACES, STATS

_FIGURES = ("dodge", "initiative", "weight", "xp")
_ORIGINS = ("occupation", "culture", "religion")
_SKILL = re.compile(r"(.*):(#?)(\d+)(?:\+(\d+))?")
_BASE = 36


def _figures(own: JorunisCharacter) -> str:
    """Writes the race, stats and figures. A stat that is below 36 takes one letter."""
    stats = "".join(
        "0123456789abcdefghijklmnopqrstuvwxyz"[value] if value < _BASE else f"({value})"
        for value in map(own.stat, STATS.all)
    )
    numbers = ("" if (value := getattr(own, key)) is None else str(value) for key in _FIGURES)
    return ",".join([own.race[:1] + ("!" if own.npc else ""), stats, *numbers])


def _skill(own: JorunisCharacter, skill: Skill) -> str:
    start = min(own.start_of(skill), gear.LARGEST)
    return f"{skill.label}:{'#' if skill.is_certificate else ''}{start}{f'+{skill.raised}' if skill.raised else ''}"


def share_data(own: JorunisCharacter, fits: Callable[[object], bool]) -> object:
    parts: dict[str, list[str]] = {"weapons": [], "armour": [], "skills": [], "origins": []}

    def data() -> object:
        return [_figures(own), *(";".join(items) for items in parts.values())]

    def add(**items: str) -> bool:
        new = {part: item for part, item in items.items() if part != "skills" or item not in ("", *parts[part])}
        for part, item in new.items():
            parts[part].append(item)
        if not (kept := fits(data())):
            for part in new:
                parts[part].pop()
        return kept

    def add_weapon(weapon: gear.Weapon) -> None:
        skill = own.skill_named(weapon.skill_name)
        add(weapons=weapon.written(short=True), skills=_skill(own, skill) if skill else "")

    for weapon in own.weapons[:1]:
        add_weapon(weapon)
    for layer in gear.complete(own.armour):
        add(armour=layer.written(short=True))
    for weapon in own.weapons[1:]:
        add_weapon(weapon)
    for skill in sorted(own.skills, key=lambda each: -own.level_of(each)):
        add(skills=_skill(own, skill))
    for key in _ORIGINS:
        if not add(origins=gear.tidy(getattr(own, key))):
            break
    return data()


def from_share(data: Any) -> dict[str, object]:
    figures, weapons, armour, skills, origins = map(str, data)
    kin, stats, *numbers = figures.split(",")
    values = [int(wide) if wide else int(letter, _BASE) for wide, letter in re.findall(r"\((\d+)\)|(\w)", stats)]
    try:
        carried, worn = gear.read_weapons(weapons), gear.read_armour(armour)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from refusal
    return {
        "race": next((race for race in RACES.all if kin.startswith(race[0])), ""),
        "npc": kin.endswith("!"),
        "stats": dict(zip(STATS.all, values, strict=True)),
        **{key: int(number) for key, number in zip(_FIGURES, numbers, strict=True) if number},
        "weapons": [weapon.model_dump() for weapon in carried],
        "armour": [layer.model_dump() for layer in worn],
        "skills": [
            {"name": each[1], "type": CERTIFICATE if each[2] else "normal", "level": each[3], "raised": each[4] or 0}
            for each in map(_SKILL.fullmatch, skills.split(";"))
            if each
        ],
        **dict(zip(_ORIGINS, origins.split(";"), strict=False)),
    }
