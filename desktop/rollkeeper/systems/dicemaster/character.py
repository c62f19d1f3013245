"""A free-form character, which is a DiceMaster profile and nothing else."""

from typing import ClassVar

from rollkeeper.core.model import profile
from rollkeeper.core.model.character import Character, Problem


class DiceMasterCharacter(Character):
    system: str = "dicemaster"

    is_free_form: ClassVar[bool] = True


def problems(character: DiceMasterCharacter) -> list[Problem]:
    return [] if character.name.strip() else [Problem("missing", "name", "The character has no name.")]


def summary(character: DiceMasterCharacter) -> str:
    traits = profile.used_traits(character.profile).values()
    return ", ".join(profile.as_text(trait.get("name")) for trait in traits) or "No traits"
