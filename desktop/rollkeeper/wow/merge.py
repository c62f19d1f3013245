"""Merging a profile three ways: what was imported (`base`), what it is here (`ours`), and the game's (`theirs`)."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model import profile
from rollkeeper.core.model.profile import BAG_SLOTS, DEFAULTS, Key, Place, Profile, fields, is_table, stored

# The game adds to these lists and reorders them, so an entry is known by what it is, not by where it stands.
LISTS = ("skills", "currency", "shop", "recipes", "buffsActive", "mapNodes")


@plain_data
class Conflict:
    path: Place
    game: Any
    here: Any


def same(one: Any, other: Any, path: Place) -> bool:
    """The game drops a value that equals its default, which is no change. In Lua, true is not 1."""
    default = stored(DEFAULTS, *path)
    one, other = profile.filled(one, default), profile.filled(other, default)
    if is_table(one) and is_table(other) and not (fields(one) or fields(other)):
        return True
    return bool(one == other) and json.dumps(one, sort_keys=True) == json.dumps(other, sort_keys=True)


def _identity(entry: Any) -> str:
    marks = (stored(entry, *path) for path in (("guid",), ("item", "guid"), ("name",), ("title",)))
    return json.dumps([stored(entry, "type") == "header", next((mark for mark in marks if mark is not None), None)])


def by_identity(entries: Any, part: Key) -> dict[tuple[str, int], tuple[int, Any]] | None:
    """Returns each entry's place and value, or None if this is not a plain list."""
    whole = profile.filled(entries, DEFAULTS[str(part)])
    if not isinstance(whole, list) or None in whole:
        return None
    seen, found = Counter[str](), {}
    for place, entry in enumerate(whole, 1):
        seen[identity := _identity(entry)] += 1
        found[identity, seen[identity]] = place, stored(entries, place)
    return found


def _followed(before: dict[Key, Any], after: dict[Key, Any]) -> dict[Key, Key]:
    """Says to which slot of a bag each stack has gone."""
    old, new = ({slot: _identity(item) for slot, item in bag.items()} for bag in (before, after))
    slots = {slot: slot for slot in old if new.get(slot) == old[slot]}
    for slot in [slot for slot in old if slot not in slots]:
        moved = (other for other in new if new[other] == old[slot] and other not in slots.values())
        if (found := next(moved, None)) is not None:
            slots[slot] = found
    return slots


@dataclass(slots=True)
class Merge:
    """Without a `base`, all that we have counts as edited, and nothing as a conflict."""

    base: Profile | None = None
    keep_game: bool = False  # It says which side wins a conflict.
    conflicts: list[Conflict] = field(default_factory=list)

    def part(self, key: Key, ours: Profile, theirs: Profile) -> Any:
        return self._value(stored(self.base, key), stored(ours, key), stored(theirs, key), (key,))

    def _value(self, base: Any, ours: Any, theirs: Any, path: Place) -> Any:
        is_edited = ours is not None if self.base is None else not same(base, ours, path)
        if not is_edited or (theirs is not None and same(ours, theirs, path)):
            return theirs
        always_there = is_table(stored(DEFAULTS, *path))
        if all(is_table(side) or (side is None and always_there) for side in (ours, theirs)):
            merged = self._table(base, ours, theirs, path)
            if merged is not None:
                return merged if merged or ours is not None else None
        if self.base is None or same(base, theirs, path) or same(ours, theirs, path):
            return ours
        self.conflicts.append(Conflict(path, theirs, ours))
        return theirs if self.keep_game else ours

    def _table(self, base: Any, ours: Any, theirs: Any, path: Place) -> Any:
        """Returns None where the table can only be taken whole, from one side."""
        if same(base, theirs, path) and (len(path) > 1 or path[0] != "traits"):
            return None
        if path == ("inventory",):
            return self._bag(fields(base), fields(ours), fields(theirs))
        if len(path) == 1 and path[0] in LISTS:
            return self._list(base, ours, theirs, path[0])
        if len(path) == 2 and path[0] == "traits" and self._is_another_trait(base, ours):
            return None
        sides = (base, ours, theirs)
        is_list = any(side and isinstance(side, list) for side in sides) and path != ("traits",)
        if is_list and path[-1] != "color" and len({len(fields(side)) for side in sides}) > 1:
            return None
        old, own, game = map(fields, sides)
        merged = {key: self._value(old.get(key), own.get(key), game.get(key), (*path, key)) for key in game | own | old}
        return profile.table({key: value for key, value in merged.items() if value is not None})

    def _is_another_trait(self, base: Any, ours: Any) -> bool:
        """A trait that was moved here from another slot must not take on the game's changes to this one."""
        name = stored(ours, "name")
        names = [stored(trait, "name") for trait in fields(stored(self.base, "traits")).values()]
        return name is not None and name != stored(base, "name") and name in names

    def _list(self, base: Any, ours: Any, theirs: Any, part: Key) -> Any:
        old, own, game = (by_identity(side, part) for side in (base, ours, theirs))
        if old is None or own is None or game is None:
            return None
        is_reordered = [key for key in own if key in old] != [key for key in old if key in own]
        leading, following = (own, game) if is_reordered else (game, own)
        order = list(leading)
        after = len(order) if self.base is None else 0
        for key in following:
            if key in leading:
                after = order.index(key) + 1
            else:
                order.insert(after, key)
                after += 1
        merged = []
        for key in order:
            place = (own.get(key) or game[key])[0]
            before, here, there = (side.get(key, (0, None))[1] for side in (old, own, game))
            value = self._value(before, here, there, (part, place))
            if value is not None or stored(DEFAULTS, part, place):
                merged.append(value)
        return profile.table(fields(merged))

    def _bag(self, base: dict[Key, Any], ours: dict[Key, Any], theirs: dict[Key, Any]) -> Any:
        """The game's stacks stay where they are. One of ours whose slot is taken gets the first free one."""
        here, there = _followed(base, ours), _followed(base, theirs)
        new_here = {slot: item for slot, item in ours.items() if slot not in here.values()}
        bag = {slot: item for slot, item in theirs.items() if slot not in there.values()}
        waiting: list[tuple[Key, Any]] = []
        twins = _followed(new_here, bag)
        for slot, item in base.items():
            own, game = here.get(slot), there.get(slot)
            sides = (None if own is None else ours[own], None if game is None else theirs[game])
            if (merged := self._value(item, *sides, ("inventory", own or slot))) is None:
                continue
            if game is not None and own in (slot, None):
                bag[game] = merged
            else:
                waiting.append((slot if own is None else own, merged))
        for slot, item in new_here.items():
            if slot in twins:
                bag[twins[slot]] = self._value(None, item, bag[twins[slot]], ("inventory", slot))
            else:
                waiting.append((slot, item))
        for slot, item in sorted(waiting, key=lambda wish: wish[0] in bag):
            free = next((each for each in (slot, *range(1, BAG_SLOTS + 1)) if each not in bag), None)
            if free is None:
                self.conflicts.append(Conflict(("inventory", slot), "a full bag, so it is left out", item))
            else:
                bag[free] = item
        return profile.table(bag)
