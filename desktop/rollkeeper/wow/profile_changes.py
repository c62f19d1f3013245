"""Saying in the player's words how two profiles differ."""

from collections.abc import Iterator
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.model import profile
from rollkeeper.core.model.profile import DEFAULTS, Key, Place, Profile, as_text, fields, is_table, stored
from rollkeeper.wow import merge
from rollkeeper.wow.profile import Change

_PARTS = {
    "health": "Current Health",
    "healthMax": "Maximum Health",
    "armor": "Armour",
    "mana": "Current Mana",
    "manaMax": "Maximum Mana",
    "manaType": "Resource Type",
    "charges": "Resource bar",
    "morale": "Progress bar",
    "dice": "Dice box",
    "buffsActive": "Active buffs",
    "mapNodes": "Map nodes",
    "currencyActive": "Shown currency",
    "framePositions": "Window positions",
}
_ENTRIES = {"traits": "Trait", "inventory": "Bag slot", "skills": "Skill", "recipes": "Recipe", "shop": "Shop item"}
_LONGEST = 70


def part_name(key: Key) -> str:
    return _PARTS.get(str(key)) or (str(key).capitalize() if key in DEFAULTS else f'"{names.one_line(str(key))}"')


def _name(value: Any) -> str:
    found = (stored(value, *path) for path in (("name",), ("item", "name"), ("title",)))
    return names.one_line(next(filter(None, map(as_text, found)), ""))[:_LONGEST]


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if is_table(value) and stored(value, "code") is not None:
        return "a script"
    if is_table(value):
        return _name(value) or (names.counted(len(fields(value)), "value") if fields(value) else "none")
    return "none" if value is None else names.one_line(as_text(value))


def _pair(one: Any, other: Any, path: Place) -> tuple[str, str]:
    """Long texts are shown from a little before the first difference."""
    first, second = (_shown(profile.filled(side, stored(DEFAULTS, *path))) for side in (one, other))
    alike = next(
        (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), min(len(first), len(second))
    )
    if alike > _LONGEST // 2:
        first, second = "…" + first[alike - 20 :], "…" + second[alike - 20 :]
    return first[:_LONGEST], second[:_LONGEST]


def _label(path: Place, *sides: Profile) -> str:
    if len(path) == 1:
        return part_name(path[0])
    if not isinstance(path[1], int):
        return f"{part_name(path[0])}, {names.one_line(profile.place_text(path[1:]))}"
    entry = f"{_ENTRIES.get(str(path[0])) or part_name(path[0])} {path[1]}"
    if len(path) == 2:
        return entry
    name = next(filter(None, (_name(profile.get(side, *path[:2])) for side in sides)), "")
    return f"{entry}{f' ({name})' if name else ''}, {names.one_line(profile.place_text(path[2:]))}"


def _differences(old: Any, new: Any, path: Place) -> Iterator[tuple[Place, Any, Any]]:
    if merge.same(old, new, path):
        return
    has_default = is_table(stored(DEFAULTS, *path))
    is_replaced = len(path) == 2 and all(stored(old, key) != stored(new, key) for key in ("name", "icon"))
    if not all(is_table(side) or (side is None and has_default) for side in (old, new)) or (
        is_replaced and path[0] != "pet"
    ):
        yield path, old, new
        return
    is_list = len(path) == 1 and path[0] in merge.LISTS
    before, after = (merge.by_identity(side, path[0]) if is_list else None for side in (old, new))
    if before is None or after is None:
        for key in fields(old) | fields(new):
            yield from _differences(stored(old, key), stored(new, key), (*path, key))
        return
    for identity, (place, _) in (before | after).items():
        yield from _differences(before.get(identity, (0, None))[1], after.get(identity, (0, None))[1], (*path, place))
    if [key for key in before if key in after] != [key for key in after if key in before]:
        yield path, "as ordered in the game", "as ordered here"


def changes(old: Profile, new: Profile) -> list[Change]:
    found = []
    for part in fields(new) | fields(old):
        for path, before, after in _differences(stored(old, part), stored(new, part), (part,)):
            slot = path[1] if part == "traits" and path[1:] and path[1] in range(1, profile.TRAIT_SLOTS + 1) else 0
            is_lost = len(path) == 2 and _name(before) and _name(before) != _name(after)
            lost = f"{_name(before)} is {'removed' if after is None else 'replaced'}." if is_lost else ""
            found.append(Change(_label(path, new, old), *_pair(before, after, path), int(slot) or None, lost))
    return found


def conflict_text(conflict: merge.Conflict, ours: Profile) -> str:
    game, here = _pair(conflict.game, conflict.here, conflict.path)
    return f"{_label(conflict.path, ours)}: the game has {game}; Rollkeeper has {here}"
