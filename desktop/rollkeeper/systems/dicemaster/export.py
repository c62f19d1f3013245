"""Showing a profile as a sheet, and taking in a profile, a trait or skills from elsewhere."""

import re
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.model import profile
from rollkeeper.core.model.character import Adopted
from rollkeeper.core.model.export_sheet import ExportSheet, Resource, Skill, SkillGroup, Slot
from rollkeeper.core.model.profile import Profile
from rollkeeper.systems.dicemaster import from_profile, traits
from rollkeeper.systems.dicemaster.character import DiceMasterCharacter


def _words(value: Any) -> str:
    """The game stores a pipe doubled, and a new line as `|n`."""
    return re.sub(r"\|[|n]", lambda code: "|" if code[0] == "||" else "\n", profile.as_text(value))


def _icon(value: Any) -> str:
    return profile.as_text(value).removeprefix("Interface/Icons/") or "inv_misc_questionmark"


def _slot(trait: dict[str, Any], played: traits.Trait) -> Slot:
    uses = None if played.is_passive else played.uses
    description = "" if trait["desc"] == profile.get({}, "traits", 1, "desc") else _words(trait["desc"])
    return Slot(_words(trait["name"]), description, "", _icon(trait["icon"]), uses, tick=played.name)


def _skill_groups(own: Profile) -> tuple[SkillGroup, ...]:
    bonuses = profile.skill_bonuses(own)
    groups: list[tuple[str, list[Skill]]] = [("Skills", [])]
    for place, entry in profile.entries(own, "skills").items():
        name = _words(entry.get("name"))
        if place in bonuses:
            groups[-1][1].append(Skill(name, _words(entry.get("desc")), _icon(entry.get("icon")), bonuses[place]))
        else:
            groups.append((name, []))
    return tuple(SkillGroup(title, tuple(skills)) for title, skills in groups if skills)


def export_sheet(character: DiceMasterCharacter) -> ExportSheet:
    own, resource = character.profile, None
    if profile.get(own, "charges", "enable") is True:
        name, description = (_words(profile.get(own, "charges", key)) for key in ("name", "tooltip"))
        resource = Resource(name, description, profile.whole(own, "charges", "max"))
    return ExportSheet(
        name=character.label,
        realm=character.realm,
        slots=tuple(
            map(_slot, profile.used_traits(own).values(), traits.on_sheet(from_profile.battle_sheet(character)))
        ),
        skill_groups=_skill_groups(own),
        health=profile.whole(own, "healthMax"),
        resource=resource,
        profile=own,
        profile_as_imported=character.profile_as_imported,
        is_free_form=True,
    )


def adopt(sheet: ExportSheet, onto: DiceMasterCharacter | None) -> Adopted:
    """A trait replaces its namesake or takes a free slot. Skills replace all skills, as they do in the game."""
    if onto is None:
        return Adopted(DiceMasterCharacter(name=sheet.name, realm=sheet.realm, profile=sheet.profile), 0, 0, ())
    own, left_out = onto.profile, []
    for trait in profile.fields(sheet.profile.get("traits")).values():
        used, name = profile.used_traits(own), profile.stored(trait, "name")
        slots = [slot for slot in used if used[slot]["name"] == name]
        slots += [slot for slot in range(1, profile.TRAIT_SLOTS + 1) if slot not in used]
        if slots:
            own = profile.changed(own, ("traits", slots[0]), trait)
        else:
            left_out.append(f'"{names.one_line(_words(name))[:40]}", as all five slots are taken')
    if "skills" in sheet.profile:
        own = profile.changed(own, ("skills",), sheet.profile["skills"])
    return Adopted(onto.model_copy(update={"profile": own}), 0, 0, tuple(left_out))
