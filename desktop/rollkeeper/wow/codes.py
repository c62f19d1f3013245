"""DiceMaster's own import codes: Base64 of a Lua table literal."""

import base64
import re

from rollkeeper.core.common.errors import InputError
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.wow import dicemaster, live_profile, lua_reader, profile, profile_json, profile_steps
from rollkeeper.wow.lua_table import LuaTable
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
_ITEM_ADVICE = "In the Inventory tab, click the Import icon, and paste. Each code adds its item to the bag."
_PROFILE_TRAIT_WARNING = (
    "A code replaces the whole slot, and cannot carry approval. From game version 11.2, DiceMaster 5.2.1 cannot "
    "import a trait at all, though a fork of it may."
)
_SKILL_WARNING = "The skill code erases every skill that is already there, with its cap and modifiers."


def trait_codes(sheet: ExportSheet, *, tidy: bool = False) -> list[str]:
    return [profile_steps.code(trait) for trait in profile_steps.trait_tables(sheet, tidy=tidy).values()]


def skill_code(sheet: ExportSheet) -> str:
    return profile_steps.code(sheet.profile.get("skills", []) if sheet.is_free_form else dicemaster.skill_tables(sheet))


def decode(code: str) -> ExportSheet:
    """Returns a sheet with just the trait, the item or the skills that a code holds. The code is parsed, never run."""
    digits = code.rstrip("=")
    try:
        table = lua_reader.read_value(base64.b64decode(digits + "=" * (-len(digits) % 4)))
    except (ValueError, lua_reader.LuaError) as error:
        raise InputError("A DiceMaster code is cut short, or holds more than plain data.") from error
    if isinstance(table, LuaTable) and "name" in table and "usage" in table:
        return ExportSheet("", "", (profile.read_slot(table),), (), profile={"traits": [profile_json.to_json(table)]})
    if isinstance(table, LuaTable) and all(key in table for key in ("name", "guid", "stackCount", "stackSize")):
        return ExportSheet("", "", (), (), profile={"inventory": [profile_json.to_json(table)]})
    if isinstance(table, LuaTable) and (skills := profile.read_skills(table)):
        return ExportSheet("", "", (), skills, profile={"skills": profile_json.to_json(table)})
    raise InputError("A DiceMaster code holds neither a trait, skills nor a whole item.")


def usage_note(sheet: ExportSheet, *, tidy: bool = False) -> str:
    if sheet.is_free_form:
        return ""
    many = [slot for slot in sheet.slots if (slot.uses or 0) > dicemaster.MOST_LABELLED_USES]
    return " ".join(
        f"{slot.name} has {slot.uses} uses, so its Use row is (None): count them in Rollkeeper."
        if tidy
        else f"{slot.name} has {slot.uses} uses. DiceMaster counts them, but labels the row <Unknown Usage>."
        for slot in many
    )


def not_carried(sheet: ExportSheet) -> str:
    own = ("skills", *profile_steps.BARS) if sheet.is_free_form else ()
    return live_profile.not_carried(sheet, ("traits", "inventory", *own))


def sections(sheet: ExportSheet, *, tidy: bool = False) -> list[Section]:
    traits = tuple(
        Step(f"Slot {number}: {profile.text_of(trait['name'])}", profile_steps.code(trait))
        for number, trait in profile_steps.trait_tables(sheet, tidy=tidy).items()
    )
    warnings = (_PROFILE_TRAIT_WARNING if sheet.is_free_form else _TRAIT_WARNING, usage_note(sheet, tidy=tidy))
    found = [Section("Traits", _TRAIT_ADVICE, traits, " ".join(filter(None, (not_carried(sheet), *warnings))))]
    if not sheet.is_free_form or sheet.profile.get("skills"):
        found.append(Section("Skills", _SKILL_ADVICE, (Step("All skills", skill_code(sheet)),), _SKILL_WARNING))
    if items := profile_steps.item_steps(sheet.profile):
        found.append(Section("Items", _ITEM_ADVICE, items))
    return found
