"""The add-on's limits on a profile. They bind only its editors, so a value past one is kept, with a warning."""

import re
from collections.abc import Iterator
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.model import profile
from rollkeeper.core.model.character import Problem
from rollkeeper.core.model.profile import DEFAULTS, Place, Profile, as_number, as_text, fields, is_table

_Found = Iterator[tuple[Place, str]]

_ITEM_LETTERS = dict.fromkeys(("name", "whiteText1", "whiteText2", "useText", "flavorText"), 200)
_LETTERS = {
    "traits": {"name": 40, "desc": 2400},
    "skills": {"name": 200, "desc": 200},
    "currency": {"name": 200, "description": 250},
    "recipes": {"description": 5000},
    "mapNodes": {"title": 200, "description": 5000},
    "inventory": _ITEM_LETTERS,
    "shop": _ITEM_LETTERS,
}
_EFFECT_LETTERS = {
    "name": 200,
    "desc": 5000,
    "code": 5000,
    "message": 5000,
    "desc1": 2000,
    "desc2": 2000,
    "desc3": 2000,
}
_PAGE_LETTERS = 2400
_SLOTS = {"traits": profile.TRAIT_SLOTS, "inventory": profile.BAG_SLOTS, "buffsActive": 32}
_TRAIT_EFFECTS = ("buff", "removebuff", "setdice", "sound", "effect", "script", "secret")
_CHOICES = {
    "usage": "USE[1-3]|PASSIVE|PASIVO|NONE|(MANA|CHARGE)([1-9]|10)",
    "range": "NONE|MELEE|UNLIMITED|([1-9]|10)0YD",
    "castTime": "NONE|INSTANT|CHANNELED|TURN[1-5]",
    "cooldown": "NONE|[1-6]T|(15|20|30)S|([1-5]|10|15|20|30)M|[1-5][HD]|1W",
}


def problems(own: Profile) -> list[Problem]:
    if not own:
        return []
    found = [*_shapes(own), *_bars(own), *_entries(own), *_traits(own), *_skills(own), *_bag(own)]
    return [Problem("warning", profile.place_text(("profile", *path)), message) for path, message in found]


def _too_long(record: Any, path: Place, limits: dict[str, int]) -> _Found:
    for key, most in limits.items():
        if (length := len(as_text(profile.stored(record, key)))) > most:
            yield (*path, key), f"It has {length} letters, and DiceMaster's editor holds {most}."


def _outside(value: Any, path: Place, least: float, most: float) -> _Found:
    if value is not None and not least <= as_number(value) <= most:
        yield path, f"It is {as_text(value)[:20]}, and DiceMaster allows {least} to {most}."


def _shapes(own: Profile) -> _Found:
    for key, value in fields(own).items():
        if (default := DEFAULTS.get(str(key))) is None:
            if close := names.closest(str(key), [each for each in DEFAULTS if each not in own], cutoff=0.85):
                yield (key,), f'DiceMaster does not use the key "{key}". Did you mean "{close}"?'
        elif is_table(default) and not is_table(value):
            yield (key,), "DiceMaster expects a list in [ ] or an object in { } here."
        elif type(default) is int and type(value) not in (int, float):
            yield (key,), "DiceMaster expects a number here, without quotes."
        elif isinstance(default, list):
            for place, entry in fields(value).items() if key != "framePositions" else ():
                if not (isinstance(place, int) and is_table(entry)):
                    yield (key, place), "DiceMaster expects a list of objects here, with null for an empty place."


def _bars(own: Profile) -> _Found:
    has_orbs = profile.text(own, "charges", "symbol").startswith("charge-")
    ranges: dict[Place, tuple[float, float]] = {
        ("healthMax",): (1, 1000),
        ("health",): (0, profile.whole(own, "healthMax")),
        ("armor",): (0, 1000),
        ("manaMax",): (1, 1000),
        ("charges", "max"): (1, 8 if has_orbs else 100),
        ("charges", "count"): (0, profile.whole(own, "charges", "max")),
        ("currencyActive",): (1, len(profile.entries(own, "currency"))),
        ("pet", "scale"): (0, 1),
        ("morale", "step"): (1, 100),
    }
    for path, (least, most) in ranges.items():
        yield from _outside(profile.stored(own, *path), path, least, most)
    if "health" not in own and 0 < profile.whole(own, "healthMax") < DEFAULTS["health"]:
        yield ("health",), "It is 10 unless given, which is over the maximum, so other players would see no bars."
    yield from _too_long(own, (), {"dice": 8, "shopName": 50})
    yield from _too_long(own.get("pet"), ("pet",), {"name": 30, "type": 30})


def _entries(own: Profile) -> _Found:
    for part, most in _SLOTS.items():
        for place in profile.entries(own, part):
            if place > most:
                yield (part, place), f"DiceMaster has only {most} places here."
    for part, limits in _LETTERS.items():
        for place, entry in profile.entries(own, part).items():
            yield from _too_long(entry, (part, place), limits)
            for key, effect in fields(entry.get("effects")).items():
                yield from _too_long(effect, path := (part, place, "effects", key), _EFFECT_LETTERS)
                for number, page in fields(profile.stored(effect, "pages")).items():
                    if (length := len(as_text(page))) > _PAGE_LETTERS:
                        yield (*path, "pages", number), f"It has {length} letters, and a page holds {_PAGE_LETTERS}."


def _traits(own: Profile) -> _Found:
    for slot in profile.entries(own, "traits"):
        trait, path = fields(profile.stored(own, "traits", slot)), ("traits", slot)
        if "]" in as_text(trait.get("name")):
            yield (*path, "name"), "A ] in the name breaks the trait's chat link."
        if trait.get("approved") is True:
            yield (*path, "approved"), "DiceMaster compares this with a number, so true is an error there."
        for key, pattern in _CHOICES.items():
            if key in trait and not re.fullmatch(pattern, as_text(trait[key])):
                yield (*path, key), f'"{as_text(trait[key])[:20]}" is not one of DiceMaster\'s choices.'
        for kind in fields(trait.get("effects")):
            if kind not in _TRAIT_EFFECTS:
                yield (*path, "effects", kind), f"A trait's effects are named {names.listing(_TRAIT_EFFECTS)}."


def _skills(own: Profile) -> _Found:
    for place, entry in profile.entries(own, "skills").items():
        if not as_text(entry.get("name")):
            yield ("skills", place), "It has no name, so other players would see none of the skills."
    skills = profile.skills(own)
    named = {
        as_text(s.get("guid")): set(map(as_text, fields(s.get("skillModifiers")).values())) for s in skills.values()
    }
    # Whatever cannot be worked out from the skills before it rests on a circle.
    circular = {guid for guid, others in named.items() if others}
    while settled := {guid for guid in circular if not named[guid] & circular}:
        circular -= settled
    for place, skill in skills.items():
        path, guid = ("skills", place), as_text(skill.get("guid"))
        most = as_number(skill.get("maxRank")) or 9999
        yield from _outside(skill.get("maxRank"), (*path, "maxRank"), 0, 9999)
        yield from _outside(skill.get("rank"), (*path, "rank"), -most, most)
        if not guid:
            yield path, 'It has no "guid", so DiceMaster rolls it at +0. Any text that no other skill has will do.'
        elif named[guid] - named.keys():
            yield (*path, "skillModifiers"), "A modifier matches no skill, which breaks DiceMaster's sheet."
        elif guid in circular:
            yield (*path, "skillModifiers"), "Its modifiers lead round in a circle, which DiceMaster cannot add up."


def _bag(own: Profile) -> _Found:
    for slot, item in profile.entries(own, "inventory").items():
        path = ("inventory", slot)
        if missing := [key for key in ("name", "guid", "stackCount", "stackSize") if key not in item]:
            yield path, f"An item has no defaults, and this one lacks {names.listing(missing)}."
        else:
            yield from _outside(item["stackCount"], (*path, "stackCount"), 1, as_number(item["stackSize"]))
        yield from _outside(item.get("quality"), (*path, "quality"), 0, 7)
