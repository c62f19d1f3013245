"""One character's DiceMaster profile: writing a sheet into it, and reading one out.

At logout the add-on drops every value that equals its default, so each is read through its default.
"""

import math
from dataclasses import dataclass

from rollkeeper.core import names
from rollkeeper.core.export import ExportSheet, Skill, SkillGroup, Slot
from rollkeeper.wow import dicemaster
from rollkeeper.wow.lua_table import LuaTable, from_plain
from rollkeeper.wow.lua_writer import Plain

_NO_ICON = dicemaster.ICON_FOLDER + "inv_misc_questionmark"
_NO_DESCRIPTION = "Type a description for your trait here."
_TRAIT_DEFAULTS = {"usage": "USE1", "range": "NONE", "castTime": "INSTANT", "cooldown": "NONE", "icon": _NO_ICON}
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


@dataclass(frozen=True, slots=True)
class Change:
    what: str
    before: str
    after: str
    slot: int | None = None

    def __str__(self) -> str:
        return f"{self.what}: {self.before} → {self.after}"


def text_of(value: object) -> str:
    """A stored string as it is shown."""
    if not isinstance(value, str):
        return ""
    return value.encode("utf-8", "surrogateescape").decode("utf-8", "replace").replace("||", "|")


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


def _write_traits(profile: LuaTable, sheet: ExportSheet, tidy: bool) -> list[Change]:
    changes = []
    for number, slot in enumerate(sheet.slots[: dicemaster.SLOTS], 1):
        old, new = profile.table("traits").table(number), dicemaster.trait_table(slot, tidy=tidy)
        if any(old.get(key, _TRAIT_DEFAULTS.get(key)) != new[key] for key in ("name", "desc", *_TRAIT_DEFAULTS)):
            profile.made("traits")[number] = from_plain(new)
            after = _shown(new["name"]) + (", updated" if old.get("name") == new["name"] else "")
            changes.append(Change(f"Trait {number}", _shown(old.get("name", "empty")), after, number))
    return changes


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
                    same = old.get("rank") == skill.rank
                    after = f"{skill.rank}, with no cap or modifiers" if same else str(skill.rank)
                    changes.append(Change(skill.name, _shown(old.get("rank")), after))
                    old.update(wanted)
    if len(entries) > count:
        odd = {key: value for key, value in profile.table("skills").items() if type(key) is not int or key < 1}
        profile["skills"] = LuaTable(LuaTable.of_list(entries) | odd)
    return changes


def read_slot(trait: LuaTable) -> Slot:
    icon = trait.get("icon", _NO_ICON)
    icon = str(dicemaster.icon_path(str(icon) if type(icon) is int else text_of(icon) or _NO_ICON))
    bare = icon[len(dicemaster.ICON_FOLDER) :] if icon.lower().startswith(dicemaster.ICON_FOLDER.lower()) else icon
    description = text_of(trait.get("desc"))
    return Slot(
        name=text_of(trait.get("name")),
        flavour="" if description == _NO_DESCRIPTION else description,
        rule="",
        icon="" if icon.lower() == _NO_ICON.lower() else bare,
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
    traits = (profile.table("traits").table(number) for number in range(1, dicemaster.SLOTS + 1))
    slots = tuple(read_slot(trait) for trait in traits if "name" in trait or "desc" in trait)
    return ExportSheet(name, realm, slots, read_skills(profile.table("skills") or profile.table("stats")))
