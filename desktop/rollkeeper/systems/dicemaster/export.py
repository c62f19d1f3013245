"""A free-form character in DiceMaster's terms."""

from rollkeeper.core.model import profile
from rollkeeper.core.model.character import Adopted
from rollkeeper.core.model.export_sheet import ExportSheet, Skill, SkillGroup, Slot
from rollkeeper.systems.dicemaster import from_profile, sheet, traits
from rollkeeper.systems.dicemaster.character import DiceMasterCharacter


def export_sheet(character: DiceMasterCharacter) -> ExportSheet:
    own, played = character.profile, from_profile.battle_sheet(character)
    slots = tuple(
        Slot(
            trait.name,
            profile.text(own, "traits", slot, "desc"),
            "",
            profile.text(own, "traits", slot, "icon"),
            None if trait.is_passive else trait.uses,
            tick=trait.name,
        )
        for slot, trait in zip(profile.used_traits(own), traits.on_sheet(played), strict=True)
    )
    skills = tuple(Skill(name, "", profile.NO_ICON, bonus) for name, bonus in played[sheet.SKILLS].items())
    groups = (SkillGroup("Skills", skills),) if skills else ()
    return ExportSheet(character.name, character.realm, slots, groups, played[sheet.HP])


def adopt(found: ExportSheet, into: DiceMasterCharacter | None) -> Adopted:
    """No trait's name belongs to this system, so it recognises none."""
    character = into or DiceMasterCharacter(name=found.name, realm=found.realm)
    return Adopted(character, 0, 0, tuple(slot.name for slot in found.slots))
