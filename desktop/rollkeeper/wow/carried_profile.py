"""The profile that a character carries: taking it from a save, and writing it into one."""

from contextlib import suppress
from typing import Any

from rollkeeper.core.common import packing
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model import profile
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.core.model.profile import DEFAULTS, Key, Profile, as_text, fields, stored
from rollkeeper.wow import dicemaster, merge, profile_changes, profile_json, traits
from rollkeeper.wow.lua_table import LuaTable
from rollkeeper.wow.profile import Change, write_sheet

COLLECTIONS = (*merge.LISTS, "inventory", "framePositions")
# Other players ask for these again only when the status has a new serial.
STATUS = (
    *("health", "healthMax", "armor", "mana", "manaMax", "manaType", "charges", "pet", "level", "experience"),
    *("alignment", "buffsActive", "currency", "currencyActive", "shop", "shopIcon", "shopName", "shopModel"),
    "hideShop",
)
_LOGIN_FLAGS = {f"secret{number}{state}" for number in (1, 2, 3) for state in ("Active", "Enabled")}


@plain_data
class Imported:
    key: str  # It is `Name - Realm`.
    profile: Profile

    def packed(self) -> str:
        return packing.pack([self.key, self.profile])


def imported(sheet: ExportSheet) -> Imported | None:
    """A record that an editor has damaged counts as none, and Install says so."""
    with suppress(InputError):
        match packing.unpack(sheet.profile_as_imported):
            case [str(key), dict(kept)]:
                return Imported(key, profile_json.tidied(kept))
    return None


def is_blank(own: Profile) -> bool:
    return not (profile.used_traits(own) or any(fields(own.get(part)) for part in ("skills", "inventory")))


def beyond_rules(whole: Profile, sheet: ExportSheet) -> Profile:
    """Returns what a profile holds that a system's sheet does not write, with the traits in the sheet's order."""
    ruled = {*dicemaster.bar_fields(sheet), "dm5Imported", "traits", "skills", "charges"}
    own = {key: value for key, value in whole.items() if key not in ruled}
    bar = dicemaster.charge_fields(sheet)
    own["charges"] = profile.table({k: v for k, v in fields(whole.get("charges")).items() if k not in bar})

    sources, kept = traits.arrange(profile_json.to_lua(profile.table(fields(whole.get("traits")))), sheet)
    slots: dict[Key, Any] = {}
    for slot, source in sources.items():
        trait = fields(stored(whole, "traits", source))
        if slot in kept:
            trait = {key: value for key, value in trait.items() if key not in (*traits.OURS, "approved", "officers")}
        elif slot <= len(sheet.slots):
            continue
        unusual = {
            key: value
            for key, value in trait.items()
            if key not in _LOGIN_FLAGS and not merge.same(value, None, ("traits", slot, key))
        }
        if unusual:
            slots[slot] = profile.table(unusual)
    own["traits"] = profile.table(slots)

    ours = {skill.name.lower() for group in sheet.skill_groups for skill in group.skills}
    others = {p: s for p, s in profile.skills(whole).items() if profile.as_text(s.get("name")).lower() not in ours}
    # A modifier that matches no skill breaks the add-on's sheet, so a skill that another names comes too.
    named = [guid for skill in others.values() for guid in fields(skill.get("skillModifiers")).values()]
    own["skills"], header = [], None
    for place, entry in profile.entries(whole, "skills").items():
        if entry.get("type") == "header":
            header = entry
        elif place in others or entry.get("guid") in named:
            own["skills"] += [entry] if header is None else [header, entry]
            header = None
    return {key: value for key, value in own.items() if value != []}


def without_displaced_traits(sheet: ExportSheet) -> Profile:
    """A trait outside the rules is carried in a spare slot. Once the build fills that slot, its settings go with it."""
    own = sheet.profile
    taken = [slot for slot in profile.used_traits(own) if slot <= len(sheet.slots) and not sheet.is_free_form]
    if taken and (origin := imported(sheet)):
        for slot in set(taken) & set(profile.used_traits(origin.profile)):
            for key, value in fields(stored(origin.profile, "traits", slot)).items():
                if merge.same(value, stored(own, "traits", slot, key), ("traits", slot, key)):
                    own = profile.changed(own, ("traits", slot, key), None)
    return own


def _replacing(ours: Profile, theirs: Profile) -> Profile:
    """A profile from elsewhere arrives as it is. Of what it lacks, only possessions and unknown keys stay."""
    return {key: value for key, value in theirs.items() if key not in DEFAULTS or key in COLLECTIONS} | ours


def _without_replaced_traits(ours: Profile, theirs: Profile) -> Profile:
    """A trait written by hand must not take on the effects of another that stood in its slot."""
    for slot, trait in profile.used_traits(ours).items():
        if trait.get("name") != profile.get(theirs, "traits", slot, "name"):
            theirs = profile.changed(theirs, ("traits", slot), None)
    return theirs


def _with_guids_of(theirs: Profile, ours: Profile) -> Profile:
    """A skill that the game has under the same name is that skill. It keeps its guid, to which others may refer."""
    game, own = profile.skills(theirs).values(), profile.skills(ours)
    own_guids, game_guids = ([skill.get("guid") for skill in side] for side in (own.values(), game))
    spare = {as_text(s.get("name")).lower(): s["guid"] for s in game if s.get("guid") not in (None, *own_guids)}
    renamed = {}
    for place, skill in own.items():
        guid, name = skill.get("guid"), as_text(skill.get("name")).lower()
        if name in spare and (guid is None or guid not in game_guids):
            renamed[as_text(guid)] = spare.pop(name)
            ours = profile.changed(ours, ("skills", place, "guid"), renamed[as_text(guid)])
    for place, skill in own.items():
        for key, guid in fields(skill.get("skillModifiers")).items():
            if as_text(guid) in renamed:
                ours = profile.changed(ours, ("skills", place, "skillModifiers", key), renamed[as_text(guid)])
    return ours


def write(own: LuaTable, sheet: ExportSheet, merging: merge.Merge, *, tidy: bool) -> tuple[LuaTable, list[Change]]:
    """Returns the stored profile with the character in it, and the changes. It may change `own`."""
    if not (sheet.is_free_form or sheet.profile or merging.base):
        return own, write_sheet(own, sheet, tidy=tidy)
    ours = profile_json.tidied(sheet.profile)
    parts = list(fields(ours) | fields(merging.base))
    is_replacing = merging.base is None and sheet.is_free_form and imported(sheet) is not None
    if not is_replacing:
        theirs = profile_json.read_profile(own)
        ours, merging.base = _with_guids_of(theirs, ours), merging.base and _with_guids_of(theirs, merging.base)

    def take(table: LuaTable, keys: list[Key]) -> tuple[LuaTable, list[Change]]:
        before = after = profile_json.read_profile(table)
        if is_replacing:
            after = _replacing(ours, before)
        else:
            if merging.base is None and "traits" in keys:
                after = _without_replaced_traits(ours, before)
            for key in keys:
                after = profile.changed(after, (key,), merging.part(key, ours, after))
        changes = profile_changes.changes(before, after)
        if not merge.same(before.get("skills"), after.get("skills"), ("skills",)):
            after = {"dm5Imported": True} | after  # One build of the add-on wipes the skills without it.
        return profile_json.updated(table, after), changes

    if sheet.is_free_form:
        return take(own, parts)
    # The rules have the last word on skills and bars, and they put the traits in the order that ours are in.
    own, changes = take(own, [key for key in parts if key != "traits"])
    changes = write_sheet(own, sheet, tidy=tidy) + changes
    for slot in range(1, len(sheet.slots) + 1):
        if merging.base and slot in profile.used_traits(merging.base):
            merging.base = profile.changed(merging.base, ("traits", slot), None)
        for key in traits.OURS:
            ours = profile.changed(ours, ("traits", slot, key), None)
    own, later = take(own, ["traits"])
    return own, changes + later
