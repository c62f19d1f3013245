"""DiceMaster's own import codes: Base64 of a Lua table literal."""

import base64
import re

from rollkeeper.core.common.errors import InputError
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.wow import dicemaster, lua_reader, profile
from rollkeeper.wow.lua_table import LuaTable
from rollkeeper.wow.lua_writer import Plain, literal
from rollkeeper.wow.steps import Section, Step

# Base64 of a "{", then of a key, a "[" or another "{", at a length that no word has.
PATTERN = re.compile(r"(?<![A-Za-z0-9+/-])e[w-z0-3][A-Za-z0-9+/]{38,}={0,2}")
_TRAIT_ADVICE = (
    "In DiceMaster's Traits tab, pick the slot, click the Import icon on the bottom toolbar, and paste. "
    "If a code is refused, type /reload and paste it again: the box may have cut it short."
)
_TRAIT_WARNING = (
    "A code replaces the whole slot, so it cannot keep a trait's range, cast time, cooldown, effects or approval. "
    "From game version 11.2, DiceMaster 5.2.1 cannot import a trait at all, though a fork of it may. "
    "Install, Rollkeeper Link and the /run lines have neither fault."
)
_SKILL_ADVICE = (
    "In the Skills tab, click Choose a Template, then Import, and paste. That menu shows only while you have "
    "no skills; otherwise /run DiceMasterImportDialog:Show() should open the box."
)
_SKILL_WARNING = "The skill code erases every skill that is already there, with its cap and modifiers."


def _encode(value: Plain) -> str:
    return base64.b64encode(literal(value).encode()).decode()


def trait_codes(sheet: ExportSheet, *, tidy: bool = False) -> list[str]:
    return [_encode(dicemaster.trait_table(slot, tidy=tidy)) for slot in sheet.slots[: dicemaster.SLOTS]]


def skill_code(sheet: ExportSheet) -> str:
    return _encode(dicemaster.skill_tables(sheet))


def decode(code: str) -> ExportSheet:
    """Returns a sheet with just the trait or the skills that a code holds. The code is parsed, never run."""
    digits = code.rstrip("=")
    try:
        table = lua_reader.read_value(base64.b64decode(digits + "=" * (-len(digits) % 4)))
    except (ValueError, lua_reader.LuaError) as error:
        raise InputError("A DiceMaster code is cut short, or holds more than plain data.") from error
    if isinstance(table, LuaTable) and "name" in table and "usage" in table:
        return ExportSheet("", "", (profile.read_slot(table),), ())
    if isinstance(table, LuaTable) and (skills := profile.read_skills(table)):
        return ExportSheet("", "", (), skills)
    raise InputError("A DiceMaster code holds neither a trait nor skills. It may be an item's.")


def usage_note(sheet: ExportSheet, *, tidy: bool = False) -> str:
    many = [slot for slot in sheet.slots if (slot.uses or 0) > dicemaster.MOST_LABELLED_USES]
    return " ".join(
        f"{slot.name} has {slot.uses} uses, so its Use row is (None): count them in Rollkeeper."
        if tidy
        else f"{slot.name} has {slot.uses} uses. DiceMaster counts them, but labels the row <Unknown Usage>."
        for slot in many
    )


def sections(sheet: ExportSheet, *, tidy: bool = False) -> list[Section]:
    traits = [
        Step(f"Slot {number}: {slot.name}", code)
        for number, (slot, code) in enumerate(zip(sheet.slots, trait_codes(sheet, tidy=tidy), strict=False), 1)
    ]
    return [
        Section("Traits", _TRAIT_ADVICE, tuple(traits), f"{_TRAIT_WARNING} {usage_note(sheet, tidy=tidy)}".strip()),
        Section("Skills", _SKILL_ADVICE, (Step("All skills", skill_code(sheet)),), _SKILL_WARNING),
    ]
