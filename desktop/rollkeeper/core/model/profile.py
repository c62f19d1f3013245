"""A DiceMaster profile as JSON that loses nothing: reading it with the add-on's defaults, and changing one value.

A path is the add-on's own keys, with places counted from 1: `text(profile, "traits", 2, "name")`. Nothing here
changes its arguments. A Lua table is a list, with null for a hole, or else an object. What JSON cannot say is put
in brackets: the keys `[0]`, `[true]` and `[bytes:%FF]`, and the values `{"[bytes]": "%FF"}` and `{"[number]": "-0"}`.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias
from urllib.parse import unquote

from rollkeeper.core.common.values import plain_data

Profile: TypeAlias = dict[str, Any]
Key: TypeAlias = int | str
Place: TypeAlias = tuple[Key, ...]

BYTES, NUMBER = "[bytes]", "[number]"
TRAIT_SLOTS, BAG_SLOTS = 5, 42
NO_ICON = "Interface/Icons/inv_misc_questionmark"
_LONGEST_SPARSE_LIST = 64
_WHOLE_KEY = re.compile(r"\[(0|-?[1-9][0-9]{0,14})\]")
_NUMERAL = re.compile(r"\s*[+-]?([0-9]{1,15}\.?[0-9]*|\.[0-9]+)\s*")

_TRAIT = {
    "usage": "USE1",
    "range": "NONE",
    "castTime": "INSTANT",
    "cooldown": "NONE",
    "desc": "Type a description for your trait here.",
    "approved": False,
    "officers": [],
    "icon": NO_ICON,
    "effects": {},
}
DEFAULTS: Profile = {
    "health": 10,
    "healthMax": 10,
    "armor": 0,
    "mana": 20,
    "manaMax": 20,
    "manaType": "Mana",
    "dice": "1D20+0",
    "level": 1,
    "experience": 0,
    "alignment": "(None)",
    "traits": [{"name": f"Trait {word}", **_TRAIT} for word in ("One", "Two", "Three", "Four", "Five")],
    "charges": {
        "enable": False,
        "name": "Custom Resource",
        "color": [1, 1, 1],
        "count": 0,
        "max": 3,
        "tooltip": "Represents the amount of Custom Resource you have accumulated for certain traits.",
        "symbol": "charge-orb",
        "flash": True,
        "pos": False,
    },
    "morale": {
        "enable": False,
        "name": "Progress Bar",
        "count": 100,
        "step": 5,
        "tooltip": "A custom group-wide resource bar that leaders can edit.",
        "color": [1, 1, 0],
        "symbol": "WoWUI",
        "scale": 0.75,
    },
    "pet": {
        "enable": False,
        "name": "Pet Name",
        "type": "Pet",
        "icon": NO_ICON,
        "model": 0,
        "scale": 0.15,
        "health": 5,
        "healthMax": 5,
        "armor": 0,
        "happiness": 3,
        "foodTypes": ["Meat", "Fish", "Fruit", "Fungus", "Bread", "Cheese"],
        "isComplex": False,
        "isEgg": False,
    },
    "currency": [
        {"name": "DiceMaster Coins", "icon": "Interface/AddOns/DiceMaster/Texture/token", "value": 0, "guid": 0}
    ],
    "currencyActive": 1,
    "inventoryIcon": "Interface/Buttons/Button-Backpack-Up",
    "shopIcon": "Interface/Icons/garrison_building_tradingpost",
    **dict.fromkeys(("shopName", "shopModel", "hideShop", "dm5Imported"), False),
    **{key: [] for key in ("skills", "inventory", "shop", "recipes", "buffsActive", "mapNodes", "framePositions")},
}


def is_table(value: object) -> bool:
    if isinstance(value, dict):
        return not (len(value) == 1 and isinstance(value.get(BYTES, value.get(NUMBER)), str))
    return isinstance(value, list)


def fields(value: Any) -> dict[Key, Any]:
    """Returns a table's values by key, whether it is written as a list or an object. Anything else has none."""
    if isinstance(value, list):
        return {place: item for place, item in enumerate(value, 1) if item is not None}
    if not is_table(value):
        return {}
    return {
        int(key[1:-1]) if key[:1] == "[" and _WHOLE_KEY.fullmatch(key) else key: item
        for key, item in value.items()
        if item is not None
    }


def table(values: Mapping[Key, Any]) -> Any:
    """Undoes `fields`."""
    places = [key for key in values if isinstance(key, int) and key > 0]
    if len(places) == len(values) and (last := max(places, default=0)) <= max(len(places), _LONGEST_SPARSE_LIST):
        return [values.get(place) for place in range(1, last + 1)]
    return {f"[{key}]" if isinstance(key, int) else key: item for key, item in values.items()}


def stored(value: Any, *path: Key) -> Any:
    """Returns what is written at a path, or None, with no default."""
    for key in path:
        if isinstance(value, list):
            value = value[key - 1] if isinstance(key, int) and 0 < key <= len(value) else None
        elif isinstance(value, dict):
            value = value.get(f"[{key}]" if isinstance(key, int) else key)
        else:
            return None
    return value


def filled(value: Any, default: Any) -> Any:
    """Fills in defaults field by field, as the add-on does at login."""
    if value is None:
        return default
    if not (is_table(value) and is_table(default) and default):
        return value
    own = fields(value)
    return table(own | {key: filled(own.get(key), item) for key, item in fields(default).items()})


def get(profile: Profile, *path: Key) -> Any:
    """Returns the value at a path as the add-on would see it, or None. Do not change what it returns."""
    return filled(stored(profile, *path), stored(DEFAULTS, *path))


def as_text(value: Any) -> str:
    """Returns a string or a number as text, with markup and escape codes left in. Anything else is empty."""
    if isinstance(value, dict) and not is_table(value):
        return unquote(value[BYTES]) if BYTES in value else str(value[NUMBER])
    return str(value) if isinstance(value, str | int | float) and not isinstance(value, bool) else ""


def as_number(value: Any) -> float:
    """Reads a number, or a string that holds one, since the add-on stores both. Anything else is 0."""
    if isinstance(value, str) and _NUMERAL.fullmatch(value):
        value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < math.inf:
        return 0
    return int(value) if value == int(value) else value


def text(profile: Profile, *path: Key) -> str:
    return as_text(get(profile, *path))


def whole(profile: Profile, *path: Key) -> int:
    return int(as_number(get(profile, *path)))


def entries(profile: Profile, *path: Key) -> dict[int, dict[str, Any]]:
    """Returns the records of a list, such as the skills or the bag, by place and in order. Holes are passed over."""
    found = fields(get(profile, *path))
    places = sorted(key for key in found if isinstance(key, int) and key > 0 and is_table(found[key]))
    return {place: found[place] if isinstance(found[place], dict) else {} for place in places}


def changed(profile: Profile, path: Sequence[Key], value: Any) -> Profile:
    """Returns the profile with one value set, and all else as it was. None removes it, leaving a hole in a list."""

    def put(holder: Any, rest: Sequence[Key]) -> Any:
        if not rest:
            return value
        own = fields(holder)
        own[rest[0]] = put(own.get(rest[0]), rest[1:])
        return table({key: item for key, item in own.items() if item is not None})

    if value is None and stored(profile, *path) is None:
        return profile
    return as_profile(put(profile, path))


def as_profile(value: Any) -> Profile:
    """A profile is always an object, even an empty one."""
    return {f"[{key}]" if isinstance(key, int) else key: item for key, item in fields(value).items()}


def used_traits(profile: Profile) -> dict[int, dict[str, Any]]:
    """Returns the traits that the player has written, by slot, with their defaults."""
    return {
        slot: trait
        for slot, trait in entries(profile, "traits").items()
        if slot <= TRAIT_SLOTS and any(stored(profile, "traits", slot, key) is not None for key in ("name", "desc"))
    }


def skills(profile: Profile) -> dict[int, dict[str, Any]]:
    """Returns the skills without their headers, by place."""
    return {place: entry for place, entry in entries(profile, "skills").items() if entry.get("type") != "header"}


def skill_bonuses(profile: Profile) -> dict[int, int]:
    """Returns each skill's whole bonus by place: its rank, its active buffs, and the whole bonus of its modifiers.

    A modifier that is missing, or that leads back to the skill, adds nothing.
    """
    known = skills(profile)
    places = {as_text(skill.get("guid")): place for place, skill in reversed(known.items())}
    buffs: dict[str, float] = {}
    for buff in entries(profile, "buffsActive").values():
        name = as_text(buff.get("skill"))
        buffs[name] = buffs.get(name, 0) + as_number(buff.get("skillRank")) * as_number(buff.get("count", 1))
    bonuses: dict[int, int] = {}
    begun: set[int] = set()
    waiting = list(reversed(known))
    while waiting:
        skill = known[place := waiting[-1]]
        guids = map(as_text, fields(skill.get("skillModifiers")).values())
        modifiers = [places[guid] for guid in guids if guid in places]
        if place not in begun:
            begun.add(place)
            waiting += [other for other in modifiers if other not in begun]
        elif waiting.pop() not in bonuses:
            own = as_number(skill.get("rank")) + buffs.get(as_text(skill.get("name")), 0)
            bonuses[place] = int(own) + sum(bonuses.get(other, 0) for other in modifiers)
    return {place: bonuses[place] for place in known}


def place_text(path: Sequence[Key]) -> str:
    """Writes a path as `traits[2].name`."""
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path).lstrip(".")


@plain_data
class Script:
    """Lua that the add-on would run. We only ever show it."""

    path: Place
    owner: str  # It is the name of the trait or item that carries it.
    code: str


def scripts(value: Any, path: Place = (), owner: str = "") -> Iterator[Script]:
    """Finds scripts at every depth, since effects, recipes and the shop hold whole items."""
    own = fields(value)
    is_script = as_text(own.get("type")) == "script" or path[-1:] == ("script",) or "effects" in path[-2:-1]
    if is_script and (code := as_text(own.get("code"))).strip():
        yield Script(path, owner, code)
    for key, item in own.items():
        if isinstance(item, dict | list):
            yield from scripts(item, (*path, key), as_text(own.get("name")) or owner)
