"""One character's DiceMaster profile: writing a sheet into it, and reading one out.

At logout the add-on drops every value that equals its default, so each is read through its default.
"""

import math
import re

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.export_sheet import ExportSheet, Skill, SkillGroup, Slot
from rollkeeper.wow import dicemaster, traits
from rollkeeper.wow.lua_table import LuaTable, from_plain
from rollkeeper.wow.lua_writer import Plain

_NO_DESCRIPTION = "Type a description for your trait here."
_BAR_DEFAULTS = {"health": 10, "healthMax": 10, "manaType": "Mana"}
_CHARGE_DEFAULTS = {"enable": False, "name": "Custom Resource", "count": 0, "max": 3}
_LABELS = {
    "healthMax": "Maximum Health",
    "health": "Current Health",
    "manaType": "Resource Type",
    "enable": "Enable Resource Bar",
    "name": "Resource Name",
    "max": "Maximum Resource",
    "count": "Current Resource",
    "tooltip": "Resource Description",
}


@plain_data
class Change:
    what: str
    before: str
    after: str
    slot: int | None = None
    lost: str = ""  # A sentence that names what the player set up in the game and will not get back.

    def __str__(self) -> str:
        return f"{self.what}: {self.before} → {self.after}" + (f". {self.lost}" if self.lost else "")


def text_of(value: object) -> str:
    """Returns a stored string as the game shows it."""
    if not isinstance(value, str):
        return ""
    text = value.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    return re.sub(r"\|[|n]", lambda code: "|" if code[0] == "||" else "\n", text)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else names.one_line(text_of(str(value)))[:70]


def write_sheet(profile: LuaTable, sheet: ExportSheet, *, tidy: bool = False) -> list[Change]:
    """Touches only what differs, so that doing it twice changes nothing more."""
    changes = [*_write_traits(profile, sheet, tidy), *_write_skills(profile, sheet)]
    changes += _write_fields(profile, dicemaster.bar_fields(sheet), _BAR_DEFAULTS)
    charges = profile.table("charges")
    if charge_changes := _write_fields(charges, dicemaster.charge_fields(sheet), _CHARGE_DEFAULTS):
        profile["charges"] = charges
    if changes := changes + charge_changes:
        profile["dm5Imported"] = True  # One build of the add-on wipes the skills without it.
    return changes


def _write_fields(table: LuaTable, fields: dict[str, Plain], defaults: dict[str, object]) -> list[Change]:
    old = {key: table.get(key, defaults.get(key)) for key in fields}
    changes = [Change(_LABELS[key], _shown(old[key]), _shown(new)) for key, new in fields.items() if old[key] != new]
    if changes:
        table.update(fields)
    return changes


def _loss(name: object, parts: list[str]) -> str:
    return f"{_shown(name)} loses its {names.listing(map(_shown, parts))}." if parts else ""


def _write_traits(profile: LuaTable, sheet: ExportSheet, tidy: bool) -> list[Change]:
    """A stored trait moves to the slot that wants it. Only one that no slot wants is replaced."""
    stored, changes = LuaTable(profile.table("traits")), []
    wanted = dict(enumerate(sheet.slots[: dicemaster.SLOTS], 1))
    sources, kept = traits.arrange(stored, sheet)
    for number, source in sources.items():
        trait, lost = stored.table(source), ""
        after = [_shown(trait.get("name", "empty"))]
        if source != number and trait:
            after.append(f"moved from slot {source}")
        if number in wanted:
            new = from_plain(dicemaster.trait_table(wanted[number], tidy=tidy))
            if number not in kept:
                lost = _loss(trait.get("name", "The unnamed trait"), traits.own_settings(trait))
                trait, after = new, [_shown(new["name"])]
            elif edited := traits.differences(trait, new):
                lost = _loss(new["name"], ["approval"] if trait.get("approved") else [])
                trait = LuaTable(trait | {key: new[key] for key in (*traits.OURS, "approved", "officers")})
                after = [_shown(new["name"]), *after[1:], f"new {names.listing(edited)}"]
        if trait != stored.table(number):
            profile.made("traits")[number] = trait
            before = _shown(stored.table(number).get("name", "empty"))
            changes.append(Change(f"Trait {number}", before, ", ".join(after), number, lost))
    return changes


def _cap_and_modifiers(skill: LuaTable, entries: list[object]) -> list[str]:
    known = {str(entry.get("guid")): entry.get("name") for entry in entries if isinstance(entry, LuaTable)}
    parts = [f"cap of {skill['maxRank']}"] if skill.get("maxRank") not in (None, 0, "0") else []
    modifiers = skill.table("skillModifiers").values()
    return parts + [f"modifier from {known.get(str(guid), 'a missing skill')}" for guid in modifiers]


def _namesakes(entries: list[object], wanted: dict[str, Plain]) -> list[LuaTable]:
    return [
        entry
        for entry in entries
        if isinstance(entry, LuaTable)
        and (entry.get("type") == "header") == ("type" in wanted)
        and str(entry.get("name")).lower() == str(wanted["name"]).lower()
    ]


def _write_skills(profile: LuaTable, sheet: ExportSheet) -> list[Change]:
    """A skill of the same name is updated where it stands and keeps its guid, to which others may refer."""
    entries, changes = profile.table("skills").in_order(), []
    count = len(entries)
    for group in sheet.skill_groups:
        header = dicemaster.header_table(sheet, group.title)
        for skill in group.skills:
            new = dicemaster.skill_table(sheet, skill)
            if not (found := _namesakes(entries, new)):
                if not _namesakes(entries, header):
                    entries.append(from_plain(header))
                entries.append(from_plain(new))
                changes.append(Change(skill.name, "none", str(skill.rank)))
            for old in found:
                wanted = {"rank": skill.rank, "maxRank": 0, "expanded": True, "skillModifiers": LuaTable()}
                wanted["guid"] = old.get("guid", new["guid"])
                if any(old.get(key) != value for key, value in wanted.items()):
                    lost = _loss(skill.name, _cap_and_modifiers(old, entries))
                    changes.append(Change(skill.name, _shown(old.get("rank")), str(skill.rank), lost=lost))
                    old.update(wanted)
    if len(entries) > count:
        odd = {key: value for key, value in profile.table("skills").items() if type(key) is not int or key < 1}
        profile["skills"] = LuaTable(dict(enumerate(entries, 1)) | odd)
    return changes


def read_slot(trait: LuaTable) -> Slot:
    icon = trait.get("icon", traits.NO_ICON)
    icon = dicemaster.icon_path(str(icon) if type(icon) is int else text_of(icon) or traits.NO_ICON)
    bare = icon[len(dicemaster.ICON_FOLDER) :] if icon.lower().startswith(dicemaster.ICON_FOLDER.lower()) else icon
    description = text_of(trait.get("desc"))
    return Slot(
        name=text_of(trait.get("name")),
        flavour="" if description == _NO_DESCRIPTION else description,
        rule="",
        icon="" if icon.lower() == traits.NO_ICON.lower() else bare,
        uses=None,
    )


def read_skills(entries: LuaTable) -> tuple[SkillGroup, ...]:
    skills = []
    for entry in entries.in_order():
        rank = entry.get("rank", entry.get("value")) if isinstance(entry, LuaTable) else None  # `value` in 5.1.4.
        if isinstance(rank, str) and names.is_number(rank):
            rank = names.whole_number(rank, "A rank", -(10**9), 10**9)
        if isinstance(rank, int | float) and math.isfinite(rank) and entry.get("type") != "header":
            skills.append(Skill(text_of(entry.get("name")), "", "", max(-9999, min(round(rank), 9999))))
    return (SkillGroup("", tuple(skills)),) if skills else ()


def read_sheet(profile: LuaTable, name: str, realm: str) -> ExportSheet:
    stored = (profile.table("traits").table(number) for number in range(1, dicemaster.SLOTS + 1))
    slots = tuple(read_slot(trait) for trait in stored if "name" in trait or "desc" in trait)
    return ExportSheet(name, realm, slots, read_skills(profile.table("skills") or profile.table("stats")))
