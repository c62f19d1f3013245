"""The SDN character file, and the creation rules that it is checked against."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Character, Problem, Whole
from rollkeeper.systems.sdn import tables
from rollkeeper.systems.sdn.tables import ATTRIBUTES, FIRST_SCORE, find_attribute

LEVEL, MAX_HEALTH, ACTIONS, MOVES, NPC = "level", "max_health", "actions", "moves", "npc"
DEFENCE_ATTRIBUTE, DEFENCE_BONUS = "defence_attribute", "defence_bonus"
DAMAGE_DIE, DAMAGE_BONUS = "damage_die", "damage_bonus"
TRAITS, POWERS = "traits", "powers"
# The rules set no upper limits; these only keep a slip of the keyboard out.
HIGHEST_SCORE, MOST_ABILITIES, LONGEST_NAME = 99, 20, 40
NUMBERS = {
    LEVEL: ("Level", 1, 99),
    MAX_HEALTH: ("Maximum Health", 1, 9999),
    DEFENCE_BONUS: ("Defence bonus", -99, 99),
    DAMAGE_DIE: ("Damage die", 2, 100),
    DAMAGE_BONUS: ("Damage bonus", -99, 99),
    ACTIONS: ("Actions per turn", 1, 9),
    MOVES: ("Moves per turn", 1, 9),
}


class Ability(BaseModel):
    """A trait or a power. No list of them is published, so each is the player's own words."""

    model_config = ConfigDict(extra="allow")

    name: str = ""
    text: str = ""
    adds_power: bool = False
    when_injured: bool = False

    @property
    def label(self) -> str:
        return names.one_line(self.name)[:LONGEST_NAME].strip()


def _named(value: object) -> object:
    return {"name": value} if isinstance(value, str) else value


def bare_die(value: object) -> object:
    """Reads `d8` as 8."""
    return re.sub(r"^\s*1?[dD]", "", value) if isinstance(value, str) else value


_Abilities = Annotated[list[Annotated[Ability, BeforeValidator(_named)]], Field(max_length=MOST_ABILITIES)]


class SdnCharacter(Character):
    system: str = "sdn"
    npc: bool = False
    level: Whole = 1
    attributes: dict[str, Whole] = Field(default_factory=dict, max_length=100)
    max_health: Whole | None = None  # No formula is published, so it is never worked out.
    traits: _Abilities = Field(default_factory=list)
    powers: _Abilities = Field(default_factory=list)
    defence_attribute: str = tables.MOBILITY
    defence_bonus: Whole = 0
    damage_die: Annotated[Whole | None, BeforeValidator(bare_die)] = None  # It replaces the level's die.
    damage_bonus: Whole = 0
    actions: Whole = 1
    moves: Whole = 1

    @property
    def scores(self) -> dict[str, int]:
        given = {find_attribute(name): score for name, score in self.attributes.items()}
        return {name: given.get(name, FIRST_SCORE) for name in ATTRIBUTES}

    @property
    def is_new(self) -> bool:
        """Says whether the limits of creation apply (SDN-10)."""
        return not self.npc and self.level <= 1

    @property
    def points_left(self) -> int:
        return tables.POINTS - sum(max(0, score - FIRST_SCORE) for score in self.scores.values())

    @property
    def starting_powers(self) -> int:
        return tables.FIRST_POWERS + sum(trait.adds_power for trait in self.traits)

    def as_spelt(self) -> "SdnCharacter":
        attributes = {find_attribute(name) or name: score for name, score in self.attributes.items()}
        defence = find_attribute(self.defence_attribute) or self.defence_attribute
        return self.model_copy(update={"attributes": attributes, DEFENCE_ATTRIBUTE: defence})


def problems(character: SdnCharacter) -> list[Problem]:
    unnamed = [] if character.name.strip() else [Problem("missing", "name", "The character has no name yet.")]
    return [
        *unnamed,
        *_attribute_problems(character),
        *_number_problems(character),
        *_ability_problems(character, TRAITS, character.traits, tables.FIRST_TRAITS),
        *_ability_problems(character, POWERS, character.powers, character.starting_powers),
    ]


def _attribute_problems(character: SdnCharacter) -> Iterator[Problem]:
    seen = set()
    for name, score in character.attributes.items():
        attribute = find_attribute(name)
        place = f"attributes.{attribute or name}"
        if attribute is None:
            yield Problem("illegal", place, names.unknown("attribute", name, ATTRIBUTES))
        elif attribute in seen:
            yield Problem("illegal", place, f"{attribute} is given twice.")
        elif not FIRST_SCORE <= score <= HIGHEST_SCORE:
            yield Problem("illegal", place, f"{attribute} is {score}; it must be from 1 to {HIGHEST_SCORE}.")
        seen.add(attribute)
    left = character.points_left if character.is_new else 0
    if left < 0:
        spent = tables.POINTS - left
        yield Problem("illegal", "attributes", f"{spent} points are spent; a new character has {tables.POINTS}.")
    elif left:
        yield Problem("warning", "attributes", f"{names.counted(left, 'point')} still to spend.")


def _number_problems(character: SdnCharacter) -> Iterator[Problem]:
    if character.max_health is None:
        yield Problem("missing", MAX_HEALTH, "Maximum Health is needed. No formula is published: ask your Dispatcher.")
    for key, (label, low, high) in NUMBERS.items():
        if (value := getattr(character, key)) is not None and not low <= value <= high:
            yield Problem("illegal", key, f"{label} is {value}; it must be from {low} to {high}.")
    if not find_attribute(character.defence_attribute):
        yield Problem("illegal", DEFENCE_ATTRIBUTE, names.unknown("attribute", character.defence_attribute, ATTRIBUTES))


def _ability_problems(character: SdnCharacter, key: str, given: list[Ability], first: int) -> Iterator[Problem]:
    noun, count = key.removesuffix("s"), sum(bool(each.label) for each in given)
    for number, each in enumerate(given, 1):
        if each.text.strip() and not each.label:
            yield Problem("missing", f"{key}[{number}]", f"{noun.title()} {number} has no name yet.")
    if count < first and not character.npc:
        yield Problem("missing", key, f"{names.counted(first - count, noun)} still to name.")
    elif count > first and character.is_new:
        unless = ", unless a trait adds one" if key == POWERS else ""
        yield Problem("illegal", key, f"A new character has {names.counted(first, noun)}, not {count}{unless}.")


def summary(character: SdnCharacter) -> str:
    scores = [f"{name} {score}" for name, score in character.scores.items() if score != FIRST_SCORE]
    return ", ".join([f"Level {character.level}", *scores])
