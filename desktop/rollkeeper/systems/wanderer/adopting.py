"""Recognising a Wanderer build in traits and skills that came from elsewhere."""

import re

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Adopted
from rollkeeper.core.model.export_sheet import ExportSheet, Slot
from rollkeeper.systems.wanderer.character import Choice, WandererCharacter
from rollkeeper.systems.wanderer.tables import TRAITS, Trait, find_skill, find_trait

# How `export.rule_text` begins. It is looked for first, since a player may give one trait another's name.
_OUR_RULE = re.compile(r"(?:^|\n)([A-Z][\w ]{1,30}) \((?:\d+ uses? a battle|passive)\): [^\n]*")


def _recognise(slot: Slot) -> tuple[Trait | None, str]:
    """The trait, and the description without our rule text."""
    text = slot.flavour
    for found in reversed(list(_OUR_RULE.finditer(text))):
        if trait := find_trait(found[1]):
            return trait, text[: found.start()] + text[found.end() :]
    if trait := next((trait for trait in TRAITS.values() if trait.text in text), None):
        return trait, text.replace(trait.text, "")
    name = re.sub(r"\|c[0-9a-fA-F]{8}|\|r", "", slot.name)
    # As in "Light's Touch (Heal)" or "Heal: Light's Touch".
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
    traits, skills, strange = list(base.traits), dict(base.skills), []
    slots = ranks = 0
    readings = [(slot, *_recognise(slot)) for slot in sheet.slots]
    is_a_build = any(trait for _, trait, _ in readings)  # Suggestions are slow, and wasted on prose.
    for slot, trait, description in readings:
        if trait is None:
            close = names.closest(slot.name, TRAITS, cutoff=0.75) if is_a_build else None
            strange.append(f'"{names.one_line(slot.name)[:40]}"' + (f' (did you mean "{close}"?)' if close else ""))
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
            strange.append(f'the skill "{names.one_line(found.name)[:40]}"')
    return Adopted(base.model_copy(update={"traits": traits[:100], "skills": skills}), slots, ranks, tuple(strange))
