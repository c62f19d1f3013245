"""Changing one field, and removing or moving one entry. Each returns a new profile."""

from typing import Any

from rollkeeper.core.common.errors import InputError
from rollkeeper.core.model import profile
from rollkeeper.core.model.profile import Key, Place, Profile, as_text, changed, fields, stored, table
from rollkeeper.ui.characters.profile import kinds
from rollkeeper.ui.characters.profile.fields import Field, Subject
from rollkeeper.ui.characters.profile.outline import Entry

_OWN_TO_A_STACK = ("stackCount", "lastCastTime", "soulbound")
_GIVEN_WITH_A_COPY = {"requiredSkill": "rank", "skill": "amount"}


def other_stacks(own: Profile, path: Place) -> list[int]:
    """Lists the other slots of the bag that hold the item which `path` is in."""
    guid = profile.text(own, *path[:2], "guid") if path[:1] == ("inventory",) else ""
    bag = profile.entries(own, "inventory") if guid else {}
    return [slot for slot, item in bag.items() if slot != path[1] and as_text(item.get("guid")) == guid]


def in_every_stack(before: Profile, after: Profile, path: Place) -> Profile:
    """Repeats a change to an item in its other stacks, as the add-on does."""
    for slot in other_stacks(before, path):
        old, new = (fields(stored(each, *path[:2])) for each in (before, after))
        for key in old | new:
            if key not in _OWN_TO_A_STACK and repr(old.get(key)) != repr(new.get(key)):
                after = changed(after, ("inventory", slot, key), new.get(key))
    return after


def _in_the_type_of(old: Any, new: Any, field: Field) -> Any:
    """The add-on stores some numbers as strings, and some icons as numbers."""
    if isinstance(old, str) and type(new) in (int, float):
        return str(new)
    is_id = field.control == "icon" and new.isascii() and new.isdecimal() and len(new) < 16
    return int(new) if is_id and type(old) is int else new


def _modifiers(skill: Any) -> list[str]:
    return [as_text(guid) for guid in fields(stored(skill, "skillModifiers")).values()]


def _with_modifier(subject: Subject, path: Place, guid: str) -> Profile:
    skills, skill = subject.by_guid("skills"), stored(subject.own, *path)
    reached, waiting = set(), [guid]
    while waiting:
        if (other := waiting.pop()) not in reached:
            reached.add(other)
            waiting += _modifiers(skills.get(other))
    if as_text(stored(skill, "guid")) in reached:
        one, two = (as_text(stored(each, "name")) for each in (skills[guid], skill))
        raise InputError(f"{one} already adds the bonus of {two}, so the two would go round in a circle.")
    holder = (*path, "skillModifiers")
    return inserted(subject.own, (*holder, end_of(subject.own, holder)), skills[guid]["guid"])


def _without_modifier(own: Profile, path: Place, guid: str) -> Profile:
    holder = (*path, "skillModifiers")
    for place, other in reversed(fields(stored(own, *holder)).items()):
        if as_text(other) == guid:
            own = _closed_up(own, (*holder, place))
    return own


def currency_label(currency: Any) -> Profile:
    return {key: value for key in ("name", "icon", "guid") if (value := stored(currency, key)) is not None}


def _with_copy(subject: Subject, at: Place, field: Field, guid: str) -> Profile:
    own, path, copy = subject.own, (*at, *field.path), subject.by_guid(field.source).get(guid)
    if copy is None:
        return own if guid or not field.unset else changed(own, path, None)
    if field.source == "currency":
        copy = currency_label(copy)
    if key := _GIVEN_WITH_A_COPY.get(field.key):
        given = stored(own, *path, key)
        copy = copy | {key: 1 if given is None else given}
    if stored(own, *at, "type") in ("produce", "consume"):
        own = changed(own, (*at, "guid"), copy["guid"])
    return changed(own, path, copy)


def _with_value(subject: Subject, at: Place, field: Field, value: Any) -> Profile:
    own, path, old = subject.own, (*at, *field.path), field.value(subject.own, at)
    match field.control:
        case "copy":
            return _with_copy(subject, at, field, value)
        case "modifiers":
            return _with_modifier(subject, at, value[0]) if value[1] else _without_modifier(own, at, value[0])
        case "set" | "conditions":
            return changed(own, (*path, value[0]), value[1] or None)
        case "names":
            return changed(own, path, table(dict.fromkeys(value, True)))
        case "colour":
            for place, part in enumerate(value, 1):
                if round(profile.as_number(stored(old, place)) * 255) != part:
                    own = changed(own, (*path, place), part / 255)
            return own
    if isinstance(value, str) and value == as_text(old):
        return own
    value = _in_the_type_of(old, value, field)
    if value == "PASSIVE" and field.key == "usage":
        for key in ("range", "castTime", "cooldown"):
            own = changed(own, (*at, key), "NONE")
    if value == "" and field.unset:
        value = field.unset[1]
    is_same = value == old and isinstance(value, bool) == isinstance(old, bool)
    return own if is_same else changed(own, path, value)


def with_value(subject: Subject, at: Place, field: Field, value: Any) -> Profile:
    """Sets a field of the entry `at`. For a set or modifiers, `value` is one member and whether it is in."""
    return in_every_stack(subject.own, _with_value(subject, at, field, value), at)


def end_of(own: Profile, holder: Place) -> int:
    return max((key for key in fields(profile.get(own, *holder)) if isinstance(key, int) and key > 0), default=0) + 1


def _shifted(own: Profile, path: Place, by: int) -> Profile:
    """Moves along what stands at a place in a list and after it. Keys that are not places stay."""
    first, values = path[-1], fields(stored(own, *path[:-1]))
    if not isinstance(first, int):
        return own
    moved = {key + by if isinstance(key, int) and key >= first else key: value for key, value in values.items()}
    return changed(own, path[:-1], table(moved))


def inserted(own: Profile, path: Place, value: Any) -> Profile:
    return changed(_shifted(own, path, 1), path, value)


def _closed_up(own: Profile, path: Place) -> Profile:
    return _shifted(changed(own, path, None), path, -1)


def _is_slot(path: Place) -> bool:
    return path[:-1] in (("traits",), ("inventory",))


def can_remove(subject: Subject, entry: Entry) -> bool:
    if entry.kind is kinds.PAGE:
        return len(subject.record(entry.path[:-1])) > 1
    if len(entry.path) < 2 or entry.kind is kinds.COINS or entry.path[-1] == "item":
        return False
    if (*entry.path, "name") in subject.ruled:
        return False
    return stored(subject.own, *entry.path) is not None


def removed(own: Profile, entry: Entry) -> Profile:
    """Also mends what would be left pointing at nothing, which breaks the add-on."""
    path, place = entry.path, entry.path[-1]
    if _is_slot(path):
        return changed(own, path, None)
    after = _closed_up(own, path)
    if entry.kind is kinds.SKILL:
        for other in profile.skills(after):
            after = _without_modifier(after, ("skills", other), profile.text(own, *path, "guid"))
    active = profile.whole(own, "currencyActive")
    if entry.kind is kinds.CURRENCY and isinstance(place, int) and active >= place:
        after = changed(after, ("currencyActive",), 1 if active == place else active - 1)
    return in_every_stack(own, after, path)


def neighbour(subject: Subject, entry: Entry, by: int) -> int | None:
    """Gives the place that an entry would move to, if it can move that way."""
    path = entry.path
    if not (path and isinstance(place := path[-1], int)) or entry.kind is kinds.COINS:
        return None
    if entry.kind is kinds.TRAIT and any(("traits", slot, "name") in subject.ruled for slot in (place, place + by)):
        return None
    last = profile.BAG_SLOTS if entry.kind is kinds.ITEM else end_of(subject.own, path[:-1]) - 1
    return place + by if (2 if entry.kind is kinds.CURRENCY else 1) <= place + by <= last else None


def swapped(own: Profile, path: Place, other: Key) -> Profile:
    there = (*path[:-1], other)
    after = changed(changed(own, path, stored(own, *there)), there, stored(own, *path))
    if path[0] == "currency" and (active := profile.whole(own, "currencyActive")) in (path[-1], other):
        after = changed(after, ("currencyActive",), other if active == path[-1] else path[-1])
    return after if _is_slot(path) else in_every_stack(own, after, path)


def is_locked(own: Profile, path: Place) -> bool:
    """The add-on locks a trait that officers have approved."""
    trait = stored(own, *path[:2]) if path[:1] == ("traits",) else None
    return profile.as_number(stored(trait, "approved")) > 0 and bool(fields(stored(trait, "officers")))


def unlocked(own: Profile, path: Place) -> Profile:
    return changed(changed(own, (*path[:2], "approved"), 0), (*path[:2], "officers"), None)
