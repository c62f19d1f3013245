"""A Wanderer character as DiceMaster holds it."""

from rollkeeper.core.common import names
from rollkeeper.core.model.export_sheet import ExportSheet, Resource, Skill, SkillGroup, Slot
from rollkeeper.systems.wanderer.build import Build, low_hp_text
from rollkeeper.systems.wanderer.character import Choice, WandererCharacter
from rollkeeper.systems.wanderer.tables import SKILLS, Trait, find_trait


def rule_text(trait: Trait, build: Build) -> str:
    """Names the trait, so that a host can tell what a renamed one is."""
    if trait.uses is not None:
        return f"{trait.name} ({names.counted(build.uses[trait.name], 'use')} a battle): {trait.text}"
    text = f"{trait.name} (passive): {trait.text}"
    if any(part.when == "low-hp" for part in trait.effects):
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
