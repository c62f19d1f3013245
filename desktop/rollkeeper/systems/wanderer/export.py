"""Carrying a character to DiceMaster, and recognising a build in traits and skills that came from elsewhere."""

import re

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Adopted
from rollkeeper.core.model.export_sheet import ExportSheet, Resource, Skill, SkillGroup, Slot
from rollkeeper.systems.wanderer.build import Build, low_hp_text
from rollkeeper.systems.wanderer.character import Choice, WandererCharacter
from rollkeeper.systems.wanderer.tables import SKILLS, TRAITS, Trait, find_skill, find_trait

# This matches `rule_text`. It is looked for first, since a player may give one trait another's name.
_OUR_RULE = re.compile(r"(?:^|\n)([A-Z][\w ]{1,30}) \((?:\d+ uses? a battle|passive)\): [^\n]*")


def rule_text(trait: Trait, build: Build) -> str:
    """Words a trait's rule. It names the trait, so that a host can tell what a renamed one is."""
    if trait.uses is not None:
        return f"{trait.name} ({names.counted(build.uses[trait.name], 'use')} a battle): {trait.text}"
    text = f"{trait.name} (passive): {trait.text}"
    if trait.has_condition("low-hp"):
        # DiceMaster would turn " HP" after a number into an icon.
        text += f" For you that is {low_hp_text(build.hp).replace('HP', 'hit points')}."
    return text


def _slot(choice: Choice, trait: Trait, build: Build) -> Slot:
    return Slot(
        name=choice.name if choice.name.strip() else trait.name,
        flavour=choice.description,
        rule=rule_text(trait, build),
        icon=choice.icon.strip() or trait.icon,
        uses=build.uses.get(trait.name),
        glyph=trait.glyph,
        tick=trait.name,
        mark=f"\n{trait.name} (",
    )


def export_sheet(character: WandererCharacter) -> ExportSheet:
    build = character.build
    slots = [_slot(choice, trait, build) for choice in character.traits if (trait := find_trait(choice.trait))]
    skills = [Skill(name, SKILLS[name].text, SKILLS[name].icon, rank) for name, rank in character.ranks.items()]
    return ExportSheet(
        name=character.label,
        realm=character.realm,
        slots=tuple(slots),
        skill_groups=(SkillGroup("Wanderer", tuple(skills)),),
        health=build.hp,
        resource=Resource("Inspiration", "Spend one to re-roll a roll that you have just made.", build.inspiration),
        rule_signs=(" a battle): ", " (passive): "),
    )


def _recognise(slot: Slot) -> tuple[Trait | None, str]:
    """Returns the trait in a slot, and the description without our rule text."""
    text = slot.flavour
    for found in reversed(list(_OUR_RULE.finditer(text))):
        if trait := find_trait(found[1]):
            return trait, text[: found.start()] + text[found.end() :]
    if trait := next((trait for trait in TRAITS.values() if trait.text in text), None):
        return trait, text.replace(trait.text, "")
    name = re.sub(r"\|c[0-9a-fA-F]{8}|\|r", "", slot.name)
    # A name may read "Light's Touch (Heal)" or "Heal: Light's Touch".
    parts = (name, *re.split(r"[()\[\]:]|\s[-–]\s", name))
    return next(filter(None, map(find_trait, parts)), None), text


def _choice(slot: Slot, trait: Trait, description: str) -> Choice:
    return Choice(
        trait=trait.name,
        name="" if find_trait(slot.name) is trait else slot.name,
        description=description.strip(),
        icon="" if slot.icon.lower() == trait.icon else slot.icon,
    )


def adopt(sheet: ExportSheet, onto: WandererCharacter | None) -> Adopted:
    base = onto or WandererCharacter(name=sheet.name, realm=sheet.realm)
    traits, skills, unknown = list(base.traits), dict(base.skills), []
    slots = ranks = 0
    readings = [(slot, *_recognise(slot)) for slot in sheet.slots]
    is_a_build = any(trait for _, trait, _ in readings)  # Suggestions are slow, and wasted on prose.
    for slot, trait, description in readings:
        if trait is None:
            close = names.closest(slot.name, TRAITS, cutoff=0.75) if is_a_build else None
            unknown.append(f'"{names.one_line(slot.name)[:40]}"' + (f' (did you mean "{close}"?)' if close else ""))
            continue
        slots += 1
        held = [index for index, choice in enumerate(base.traits) if find_trait(choice.trait) is trait]
        if held:
            traits[held[0]] = _choice(slot, trait, description)
        else:
            traits.append(_choice(slot, trait, description))
    for found in (skill for group in sheet.skill_groups for skill in group.skills):
        if skill := find_skill(found.name):
            ranks += 1
            skills = {name: rank for name, rank in skills.items() if find_skill(name) is not skill}
            skills |= {skill.name: found.rank} if found.rank else {}
        else:
            unknown.append(f'the skill "{names.one_line(found.name)[:40]}"')
    return Adopted(base.model_copy(update={"traits": traits[:100], "skills": skills}), slots, ranks, tuple(unknown))
