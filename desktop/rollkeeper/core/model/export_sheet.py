"""A character with the rules taken out: all that the game's side of Rollkeeper sees of a system."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    flavour: str  # The player's own words.
    rule: str  # Ours, never cut.
    icon: str
    uses: int | None  # None for a passive; 0 for no limit.
    glyph: str = "star_four_points"  # For the player's panel.
    tick: str = ""  # In that panel, the label of the tracker that counts its uses, and of what it ticks.
    mark: str = ""  # Words of its description by which it is known again under another name.


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    description: str
    icon: str
    rank: int


@dataclass(frozen=True, slots=True)
class SkillGroup:
    title: str
    skills: tuple[Skill, ...]


@dataclass(frozen=True, slots=True)
class Resource:
    name: str
    description: str
    maximum: int


@dataclass(frozen=True, slots=True)
class ExportSheet:
    name: str
    realm: str
    slots: tuple[Slot, ...]
    skill_groups: tuple[SkillGroup, ...]
    health: int = 0  # A sheet that was read, not exported, has no bars.
    resource: Resource | None = None
    rule_signs: tuple[str, ...] = ()  # A description with one of these, but not a slot's mark, is another trait's.
