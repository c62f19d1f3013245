"""A carried profile as assignments to make while the player is logged in, for Rollkeeper Link and the /run lines.

Neither can read the game's side first, so a part is replaced whole, and not merged as Install merges it.
"""

from collections.abc import Collection
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model import profile
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.core.model.profile import DEFAULTS, Key, Place, fields, stored
from rollkeeper.wow import carried_profile, merge, profile_changes, profile_json, traits
from rollkeeper.wow.lua_table import LuaTable, from_plain

# Play changes these. Unless one was edited here, the character that it was imported from keeps its own.
_EARNED = ("health", "mana", "armor", "level", "experience", "pet", "currencyActive", *carried_profile.COLLECTIONS)
_NOT_WORTH_NAMING = ("dm5Imported", "framePositions")


@plain_data
class Assignment:
    path: Place
    value: Any
    is_spare: bool  # It is made only for a character other than the one that was imported.


def assignments(sheet: ExportSheet) -> list[Assignment]:
    ours, origin = profile_json.tidied(sheet.profile), carried_profile.imported(sheet)
    base = origin.profile if origin else {}
    paths: list[Place] = []
    for part in fields(ours) | fields(base):
        if part == "traits":
            for slot in sorted({*fields(ours.get(part)), *fields(base.get(part))} & {1, 2, 3, 4, 5}):
                if sheet.is_free_form or int(slot) > len(sheet.slots):
                    paths.append((part, slot))
                else:
                    keys = fields(stored(ours, part, slot)) | fields(stored(base, part, slot))
                    paths += [(part, slot, key) for key in keys if key not in traits.OURS]
        elif part == "charges" and not sheet.is_free_form:
            paths += [(part, key) for key in fields(ours.get(part))]
        elif part != "dm5Imported":
            paths.append((part,))
    found = []
    for path in paths:
        is_unedited = origin is not None and merge.same(stored(base, *path), stored(ours, *path), path)
        is_earned = path[0] in _EARNED or path[0] not in DEFAULTS
        found.append(Assignment(path, profile.get(ours, *path), is_unedited and is_earned))
    return found


def as_lua(sheet: ExportSheet, chosen: list[Assignment]) -> LuaTable:
    """Each entry holds the value `v`, whether it is spare `s`, and its path. `from` is the imported character."""
    made = LuaTable()
    for number, each in enumerate(chosen, 1):
        path = (next(iter(profile_json.to_lua(profile.table({key: True})))) for key in each.path)
        made[number] = entry = from_plain(list(path))
        entry["v"] = profile_json.to_lua(each.value)
        if each.is_spare:
            entry["s"] = True
    if origin := carried_profile.imported(sheet):
        made["from"] = origin.key.partition(" - ")[0]
    return made


def part_names(sheet: ExportSheet, parts: Collection[Key]) -> str:
    """Lists those of the parts in which the profile has something of its own."""
    held = (key for key, value in fields(sheet.profile).items() if not merge.same(value, None, (key,)))
    named = (profile_changes.part_name(key) for key in held if key in parts and key not in _NOT_WORTH_NAMING)
    return names.listing(named, most=len(DEFAULTS))


def not_carried(sheet: ExportSheet, carried: Collection[Key]) -> str:
    missing = part_names(sheet, [key for key in fields(sheet.profile) if key not in carried])
    return f"This way cannot carry: {missing}. Install and Rollkeeper Link can." if missing else ""


def replacing_note(sheet: ExportSheet, chosen: list[Assignment]) -> str:
    whole = [each.path[0] for each in chosen if not each.is_spare and each.path[0] in carried_profile.COLLECTIONS]
    if not sheet.is_free_form:
        whole = [part for part in whole if part != "skills"]
    replaced = part_names(sheet, ["traits", *whole] if sheet.is_free_form else whole)
    notes = []
    if replaced:
        notes.append(f"Unlike Install, it replaces these whole, and what you changed in the game is lost: {replaced}.")
    if any(each.is_spare for each in chosen):
        notes.append(
            "The character that you imported keeps what it has earned in the game, unless you edited that here."
        )
    return " ".join(notes)
