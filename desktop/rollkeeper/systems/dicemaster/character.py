"""A free-form character is a DiceMaster profile. It has no creation rules, only the add-on's limits."""

from typing import ClassVar

from rollkeeper.core.common import names
from rollkeeper.core.model import profile, profile_limits
from rollkeeper.core.model.character import Character, Problem


class DiceMasterCharacter(Character):
    system: str = "dicemaster"

    is_free_form: ClassVar[bool] = True


def problems(character: DiceMasterCharacter) -> list[Problem]:
    unnamed = [] if character.name.strip() else [Problem("missing", "name", "The character needs a name.")]
    return [*unnamed, *profile_limits.problems(character.profile)]


def summary(character: DiceMasterCharacter) -> str:
    own = character.profile
    traits = [names.one_line(profile.as_text(trait["name"]))[:40] for trait in profile.used_traits(own).values()]
    bars = f"{profile.whole(own, 'healthMax')} HP, {names.one_line(profile.text(own, 'dice'))[:20]}"
    return f"{', '.join(traits) or 'No traits'}; {bars}"
