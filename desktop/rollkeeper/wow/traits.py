"""Telling which stored trait is which, and what on it is the player's own.

`run_lines.py` and Rollkeeper Link's `Load.lua` do the same in the game, and the tests hold all three to one result.
"""

import re
from itertools import product

from rollkeeper.core.model.export_sheet import ExportSheet, Slot
from rollkeeper.wow import dicemaster
from rollkeeper.wow.lua_table import LuaTable

NO_ICON = dicemaster.ICON_FOLDER + "inv_misc_questionmark"
OURS = {"name": "name", "desc": "description", "usage": "uses", "icon": "icon"}
_THEIRS = {"range": "range", "castTime": "cast time", "cooldown": "cooldown"}
_DEFAULTS = {"usage": "USE1", "icon": NO_ICON, "range": "NONE", "castTime": "INSTANT", "cooldown": "NONE"}
_EFFECTS = {"effect": "visual", "removebuff": "remove buff", "setdice": "dice"}


def _bare(value: object) -> bytes:
    """Drops case, spaces and punctuation, unless nothing would be left. Like Lua, it knows these only in ASCII."""
    text = str(value or "").encode("utf-8", "surrogateescape")
    return re.sub(rb"[\s!-/:-@\[-`{-~]", b"", text.lower()) or text


def _likeness(trait: LuaTable, slot: Slot, sheet: ExportSheet) -> int:
    """Our rule text counts for more than the name, since a player may give one trait another's name."""
    text, mark = f"\n{trait.get('desc', '')}", dicemaster.mark(slot)
    named = _bare(trait.get("name")) in (_bare(dicemaster.trait_name(slot)), _bare(mark))
    if mark in text:
        return 3 if named else 2
    return 1 if named and not any(sign in text for sign in sheet.rule_signs) else 0


def arrange(stored: LuaTable, sheet: ExportSheet) -> tuple[dict[int, int], set[int]]:
    """Returns the slot from which each slot takes its trait, and the slots that then hold the wanted trait."""
    sources, kept = {number: number for number in range(1, dicemaster.SLOTS + 1)}, set[int]()
    wanted = enumerate(sheet.slots[: dicemaster.SLOTS], 1)
    for least, (number, slot), step in product((3, 2, 1), wanted, range(dicemaster.SLOTS)):
        other = (number + step - 1) % dicemaster.SLOTS + 1
        if not kept & {number, other} and _likeness(stored.table(sources[other]), slot, sheet) >= least:
            sources[number], sources[other] = sources[other], sources[number]
            kept.add(number)
    return sources, kept


def differences(trait: LuaTable, new: LuaTable) -> list[str]:
    """Names the fields that differ, among those that Rollkeeper owns."""
    old = _DEFAULTS | trait
    if _bare(old["icon"]) == _bare(new["icon"]):
        old["icon"] = new["icon"]
    return [label for key, label in OURS.items() if old.get(key) != new[key]]


def own_settings(trait: LuaTable) -> list[str]:
    """Names what was set up in the game, and is lost if the trait is replaced."""
    parts = [
        f"{label} ({trait[key]})"
        for key, label in _THEIRS.items()
        if trait.get(key, "NONE") not in ("NONE", _DEFAULTS[key])
    ]
    if effects := trait.table("effects"):
        parts.append(f"effects ({', '.join(sorted(str(_EFFECTS.get(kind, kind)) for kind in effects))})")
    if trait.get("approved"):
        parts.append("approval")
    known = {*OURS, *_THEIRS, "effects", "approved", "officers", "traitIndex"}
    return parts + [f'"{key}" setting' for key, value in trait.items() if value and key not in known]
