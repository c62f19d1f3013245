"""A character with the rules taken out: all that the game's side of Rollkeeper sees of a system."""

from dataclasses import field
from typing import Any

from rollkeeper.core.common.values import plain_data


@plain_data
class Slot:
    name: str
    flavour: str  # These are the player's own words.
    rule: str  # These are our words, which are never cut.
    icon: str
    uses: int | None  # It is None for a passive, and 0 for no limit.
    glyph: str = "star_four_points"  # The player's panel shows it.
    tick: str = ""  # In that panel, it is the label of the tracker that counts the uses, and of what a use ticks.
    mark: str = ""  # By these words of its description it is known again under another name.


@plain_data
class Skill:
    name: str
    description: str
    icon: str
    rank: int


@plain_data
class SkillGroup:
    title: str
    skills: tuple[Skill, ...]


@plain_data
class Resource:
    name: str
    description: str
    maximum: int

    @property
    def plural_name(self) -> str:
        """DiceMaster lets a name give its singular after a slash, as in "Runes/Rune"."""
        return self.name.partition("/")[0]


@plain_data
class ExportSheet:
    name: str
    realm: str
    slots: tuple[Slot, ...]
    skill_groups: tuple[SkillGroup, ...]
    health: int = 0  # A sheet that was read, not exported, has no bars.
    resource: Resource | None = None
    rule_signs: tuple[str, ...] = ()  # A description with one of these, but not a slot's mark, is another trait's.
    # These three are the character's own fields. A free-form sheet's slots and skills are only for showing.
    profile: dict[str, Any] = field(default_factory=dict, hash=False)
    profile_as_imported: str = ""
    is_free_form: bool = False
