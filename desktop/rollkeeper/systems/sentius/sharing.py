"""Packs a character for a share code as `[choices, ranks, entries, weapons, weapon names]`, by places in tables."""

from collections.abc import Callable
from typing import Any

from rollkeeper.systems.sentius.character import CHOSEN, ENTRIES, RANKED, SentiusCharacter
from rollkeeper.systems.sentius.sheet import FLAGS
from rollkeeper.systems.sentius.tables import RANKS, RULES, SKILLS
from rollkeeper.systems.sentius.weapons import Weapon

_AS_IT_STARTS = "-"
_TYPES, _TRAITS = tuple(RULES.weapons), tuple(RULES.traits)


def _packed(weapon: Weapon) -> list[int | None]:
    traits = sum(1 << _TRAITS.index(trait) for trait in weapon.traits)
    return [
        _TYPES.index(weapon.type),
        weapon.wounds,
        RULES.skills.index(weapon.skill),
        weapon.rof,
        weapon.armor_piercing,
        traits,
        *([weapon.capacity] if weapon.capacity else []),
    ]


def _unpacked(numbers: Any, name: str) -> dict[str, object]:
    kind, wounds, skill, rof, piercing, traits, *ammo = numbers
    own = [trait for place, trait in enumerate(_TRAITS) if traits >> place & 1]
    return {
        "name": name,
        "type": _TYPES[kind],
        "wounds": wounds,
        "skill": RULES.skills[skill],
        "rof": rof,
        "armor_piercing": piercing,
        "traits": own,
        "ammo": ammo[0] if ammo else None,
    }


def share_data(character: SentiusCharacter, fits: Callable[[object], bool]) -> object:
    own = character.playable()
    choices = [
        *(known.index(getattr(own, key)) for key, known in CHOSEN.items()),
        *(int(getattr(own, key)) for key in FLAGS),
    ]
    given = own.abilities | own.skills
    ranks = [
        "".join(str(RANKS.index(given[name])) if name in given else _AS_IT_STARTS for name in known)
        for known in RANKED.values()
    ]
    # What came after the first release is left out while it is unused, so that that release can read the code.
    ranks[-1] = ranks[-1].rstrip(_AS_IT_STARTS).ljust(len(RULES.skills), _AS_IT_STARTS)
    entries = [getattr(own, key) for key in ENTRIES if key != "unarmed" or own.unarmed is not None]
    build = [choices, ranks, entries, list(map(_packed, own.weapons))]
    titles = [weapon.name for weapon in own.weapons]
    while titles and not fits([*build, titles]):
        titles.pop()
    return [*build, titles]


def from_share(data: Any) -> dict[str, object]:
    choices, ranks, entries, weapons, titles = data
    abilities, skills = ranks
    ranks = [abilities, skills + _AS_IT_STARTS * (len(SKILLS) - len(skills))]
    if len(entries) == len(ENTRIES) - 1:
        entries = [*entries, None]
    return {
        **{key: known[place] for (key, known), place in zip(CHOSEN.items(), choices[: len(CHOSEN)], strict=True)},
        **dict(zip(FLAGS, choices[len(CHOSEN) :], strict=True)),
        **{
            key: {name: RANKS[int(digit)] for name, digit in zip(known, digits, strict=True) if digit != _AS_IT_STARTS}
            for (key, known), digits in zip(RANKED.items(), ranks, strict=True)
        },
        **dict(zip(ENTRIES, entries, strict=True)),
        "weapons": [
            _unpacked(each, titles[place] if place < len(titles) else "") for place, each in enumerate(weapons)
        ],
    }
