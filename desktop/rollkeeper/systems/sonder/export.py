"""A Sonder character as DiceMaster holds it, and as it is recognised again."""

import re
from dataclasses import replace
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Adopted
from rollkeeper.core.model.export_sheet import ExportSheet, Skill, SkillGroup, Slot
from rollkeeper.systems.sonder.character import SHOWN_ABILITIES, SonderCharacter
from rollkeeper.systems.sonder.loadout import Loadout
from rollkeeper.systems.sonder.rolls import Pool
from rollkeeper.systems.sonder.tables import A_DEFENSE, COSTS, RULES, UNIVERSAL, WEAPONS, Ability, Cantrip, find

_NO_ARMOUR = "No chestplate"
# They fill the slots that no ability takes, so that nothing of an earlier build is left behind.
_REMINDERS = {
    "Sonder: checks": "Roll a d10 for each point of main skill and sub-skill. Six or more succeeds, and a 10 is two.",
    "Sonder: wounds": "A margin of 1, 2 or 3 after AC costs 2, 4 or 8 hit points. A tie goes to the attacker.",
    "Sonder: a turn": "One Action, one Bonus Action, one Movement and one Reaction, in any order.",
}
_DUAL_UNARMED = "Dual wields bare hands."
_GIFTS = ("Enkindled", "Faithful")


def pool_text(pool: Pool) -> str:
    return f"{pool.name}: {names.counted(pool.dice, 'die', 'dice')} at DC {pool.dc}"


def ability_text(ability: Ability) -> str:
    charge = f", charge {ability.charge} turns" if ability.charge > 1 else ""
    text = f"{ability.name} ({COSTS[ability.cost]}, {ability.type}, range {ability.range}{charge})."
    text += f" Heals {ability.heal} HP." if ability.heal else ""
    against = "a defense" if ability.against == A_DEFENSE else ability.against
    pools = f"{ability.roll} against {against}" if against else ability.roll
    return f"{text} {pools}." if ability.roll else text


def _gear_slots(character: SonderCharacter) -> list[Slot]:
    loadout = Loadout.of(character)
    weapons = dict.fromkeys(f"{weapon.name}: {weapon.text}" for weapon in loadout.held or [loadout.weapon])
    armour = [f"{loadout.armour_class}. Speed {loadout.speed}."]
    armour += [f"Defend with {pool_text(pool)}." for pool in loadout.defenses()]
    if character.rare:
        armour.append(f"Rare point: {character.rare}.")
    armour += [f"{gift}." for gift in _GIFTS if getattr(character, gift.lower())]
    if character.cantrip:
        armour.append(f"Cantrip: {character.cantrip.words}.")
    if character.dual_unarmed:
        armour.append(_DUAL_UNARMED)
    if character.points is not None:
        armour.append(f"Points earned: {character.points}.")
    focus = [f"{skill} {character.focus_in(skill)}" for skill in character.sub_skills if character.focus_in(skill)]
    if focus:
        armour.append(f"Focus: {', '.join(focus)}.")
    attacks = [f"Attack with {pool_text(strike.pool)}." for strike in loadout.strikes()]
    plate = find(character.armour, RULES.chestplates) or _NO_ARMOUR
    return [
        Slot(loadout.hands, "", "\n".join([*weapons, *attacks]), "ability_warrior_offensivestance", None, "sword"),
        Slot(plate, "", "\n".join(armour), "ability_druid_ironfur", None, "shield"),
    ]


def export_sheet(character: SonderCharacter) -> ExportSheet:
    known = character.all_abilities
    shown = [known[name] for name in (find(each, known) for each in character.abilities) if name][:SHOWN_ABILITIES]
    slots = [Slot(each.name, each.text, ability_text(each), each.icon, 0, each.glyph) for each in shown]
    reminders = [Slot(title, "", text, "inv_misc_dice_01", 0, "dice_d10") for title, text in _REMINDERS.items()]
    slots += reminders[: SHOWN_ABILITIES - len(slots)]

    def group(title: str, skills: list[str], about: str, icon: str) -> SkillGroup:
        return SkillGroup(title, tuple(Skill(name, about, icon, character.rank(name)) for name in skills))

    groups = (
        group("Main skills", list(RULES.main_skills), "Main skill.", "spell_holy_wordfortitude"),
        group("Sub-skills", character.sub_skills, "Sub-skill.", "inv_misc_dice_01"),
    )
    return ExportSheet(character.label, character.realm, (*_gear_slots(character), *slots), groups, RULES.hp)


def known_by_name() -> list[str]:
    return [*WEAPONS, "Shield", *RULES.chestplates, _NO_ARMOUR, *_GIFTS, *UNIVERSAL]


def _name_by_rule(text: str) -> str:
    """Returns what we called the slot that carries this text, or nothing if the text is not ours."""
    rules = {name: ability_text(ability) for name, ability in UNIVERSAL.items()} | _REMINDERS
    held = [weapon.name for weapon in WEAPONS.values() if f"{weapon.name}: {weapon.text}" in text]
    return next((name for name, rule in rules.items() if rule in text), " and ".join(held))


def _read_slot(slot: Slot, fields: dict[str, Any]) -> bool:
    pieces = [piece for piece in re.split(r"(?i)\sand\s", slot.name) if names.fold(piece) != "shield"]
    weapons = [name for name in (find(piece, WEAPONS) for piece in pieces) if name]
    if len(weapons) == len(pieces) and (weapons or names.fold(slot.name) == "shield"):
        # In a sign-up list the second weapon is an item of its own.
        for name in weapons:
            fields["offhand" if "weapon" in fields else "weapon"] = name
        fields["shield"] = fields.get("shield", False) or names.fold(slot.name).endswith("shield")
    elif (plate := find(slot.name, RULES.chestplates)) or slot.name == _NO_ARMOUR:
        rare = re.search(r"Rare point: (physical|magic|faith)\.", slot.flavour)
        fields |= {"armour": plate or "", "rare": rare[1] if rare else ""}
        fields |= {gift.lower(): True for gift in _GIFTS if f"\n{gift}." in slot.flavour}
        if cantrip := re.search(r"\nCantrip: ([a-z ]+)\.", slot.flavour):
            fields["cantrip"] = Cantrip.read(cantrip[1])
        if points := re.search(r"\nPoints earned: ([0-9]{1,4})\.", slot.flavour):
            fields["points"] = int(points[1])
        if _DUAL_UNARMED in slot.flavour:
            fields["dual_unarmed"] = True
        listed = re.findall(r"(\w+) ([12])\b", slot.flavour.partition("\nFocus: ")[2])
        fields["focus"] = {skill: int(points) for skill, points in listed if skill in RULES.sub_skills}
    elif gift := find(slot.name, _GIFTS):
        fields[gift.lower()] = True
    elif ability := find(slot.name, UNIVERSAL):
        fields["abilities"] = list(dict.fromkeys([*fields["abilities"], ability]))
    else:
        return slot.name in _REMINDERS
    return True


def adopt(sheet: ExportSheet, onto: SonderCharacter | None) -> Adopted:
    base = onto or SonderCharacter(name=sheet.name, realm=sheet.realm)
    fields: dict[str, Any] = {"abilities": base.abilities, "skills": dict(base.as_spelt().skills)}
    strange = [
        f'"{names.one_line(slot.name)[:40]}"'
        for slot in sheet.slots
        if not (_read_slot(slot, fields) or _read_slot(replace(slot, name=_name_by_rule(slot.flavour)), fields))
    ]
    slots, ranks = len(sheet.slots) - len(strange), 0
    for skill in (skill for group in sheet.skill_groups for skill in group.skills):
        if name := find(skill.name, base.all_skills):
            fields["skills"][name], ranks = skill.rank, ranks + 1
        else:
            strange.append(f'the skill "{names.one_line(skill.name)[:40]}"')
    fields["skills"] = {name: rank for name, rank in fields["skills"].items() if rank}
    if "weapon" in fields:
        fields.setdefault("offhand", "")
    return Adopted(base.model_copy(update=fields), slots, ranks, tuple(strange))
