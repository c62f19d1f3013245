"""The Wanderer character file, and the creation rules that it is checked against."""

from collections.abc import Iterator
from itertools import combinations
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, SerializerFunctionWrapHandler, model_serializer

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Character, Problem, Whole
from rollkeeper.systems.wanderer.build import Build, build_of
from rollkeeper.systems.wanderer.tables import RULES, SKILLS, TRAITS, Trait, find_skill, find_trait


class Choice(BaseModel):
    """A choice is the trait in one slot, with the player's own flavour."""

    model_config = ConfigDict(extra="allow")

    trait: str
    name: str = ""
    description: str = ""
    icon: Annotated[str, BeforeValidator(lambda icon: str(icon) if type(icon) is int else icon)] = ""

    @model_serializer(mode="wrap")
    def _briefly(self, whole: SerializerFunctionWrapHandler) -> Any:
        given = {key: value for key, value in whole(self).items() if value != "" or key == "trait"}
        return self.trait if len(given) == 1 else given


def _as_choice(value: object) -> object:
    return {"trait": value} if isinstance(value, str) else value


class WandererCharacter(Character):
    system: str = "wanderer"
    traits: list[Annotated[Choice, BeforeValidator(_as_choice)]] = Field(default_factory=list, max_length=100)
    skills: dict[str, Whole] = Field(default_factory=dict, max_length=100)

    @property
    def trait_names(self) -> tuple[str, ...]:
        """Lists the traits that exist, once each, spelt as the rules spell them."""
        found = (find_trait(choice.trait) for choice in self.traits)
        return tuple(dict.fromkeys(trait.name for trait in found if trait))

    @property
    def ranks(self) -> dict[str, int]:
        given = {skill.name: rank for name, rank in self.skills.items() if (skill := find_skill(name))}
        return {name: given.get(name, 0) for name in SKILLS}

    @property
    def points_left(self) -> int:
        return RULES.skill_points - sum(self.ranks.values())

    @property
    def build(self) -> Build:
        return build_of(self.trait_names)

    def as_spelt(self) -> "WandererCharacter":
        traits = [c.model_copy(update={"trait": t.name}) if (t := find_trait(c.trait)) else c for c in self.traits]
        skills = {skill.name if (skill := find_skill(name)) else name: rank for name, rank in self.skills.items()}
        return self.model_copy(update={"traits": traits, "skills": skills})


def summary(character: WandererCharacter) -> str:
    return ", ".join(character.trait_names)


def problems(character: WandererCharacter) -> list[Problem]:
    unnamed = [] if character.name.strip() else [Problem("missing", "name", "The character has no name yet.")]
    return [*unnamed, *_trait_problems(character), *_trait_warnings(character), *_skill_problems(character)]


def _trait_problems(character: WandererCharacter) -> Iterator[Problem]:
    seen = set()
    for slot, choice in enumerate(character.traits, 1):
        trait = find_trait(choice.trait)
        if trait is None:
            yield Problem("illegal", f"traits[{slot}]", names.unknown("trait", choice.trait, list(TRAITS)))
        elif trait.name in seen:
            message = f"{trait.name} is taken twice; a trait may not be repeated (our ruling W-20)."
            yield Problem("illegal", f"traits[{slot}]", message)
        else:
            seen.add(trait.name)
    count = len(character.traits)
    if count > RULES.slots:
        yield Problem("illegal", "traits", f"There are {count} traits; a character has exactly {RULES.slots}.")
    elif count < RULES.slots:
        left = names.counted(RULES.slots - count, "more trait")
        yield Problem("missing", "traits", f"Choose {left}: a character has exactly {RULES.slots}.")


def cancelled_rolls(one: Trait, other: Trait) -> list[str]:
    """Lists the rolls on which two passives always cancel each other."""

    passives = (trait for trait in (one, other) if trait.uses is None)
    both = {(part.on, part.do) for trait in passives for part in trait.effects if part.when == "always"}
    return [on for on in ("attack", "defense") if {(on, "advantage"), (on, "disadvantage")} <= both]


def _trait_warnings(character: WandererCharacter) -> Iterator[Problem]:
    found = [(slot, find_trait(choice.trait)) for slot, choice in enumerate(character.traits, 1)]
    slots = {trait: slot for slot, trait in reversed(found) if trait}
    chosen = sorted(slots, key=slots.__getitem__)
    for one, other in combinations(chosen, 2):
        if rolls := cancelled_rolls(one, other):
            message = f"{one.name} and {other.name} cancel on {names.listing(rolls)} rolls: you roll one plain d20."
            yield Problem("warning", f"traits[{slots[other]}]", message)
    for trait in chosen:
        boosted = [part.of for part in trait.effects if part.do == "add-uses"]
        if boosted and not set(boosted) & set(character.trait_names):
            message = f"{trait.name} adds no uses without {names.listing(boosted, 'or')} (our ruling W-8)."
            yield Problem("warning", f"traits[{slots[trait]}]", message)


def _skill_problems(character: WandererCharacter) -> Iterator[Problem]:
    seen = set()
    for name, rank in character.skills.items():
        skill = find_skill(name)
        if skill is None:
            yield Problem("illegal", f"skills.{name}", names.unknown("skill", name, list(SKILLS)))
            continue
        place = f"skills.{skill.name}"
        if skill.name in seen:
            yield Problem("illegal", place, f"{skill.name} is given twice.")
        elif rank > RULES.highest_skill:
            yield Problem("illegal", place, f"{skill.name} is {rank}; no skill may be over {RULES.highest_skill}.")
        elif rank < 0:
            yield Problem("illegal", place, f"{skill.name} is {rank}; no skill may be below 0 (our ruling W-20).")
        seen.add(skill.name)
    left, budget = character.points_left, RULES.skill_points
    if left < 0:
        yield Problem("illegal", "skills", f"{budget - left} skill points are spent; there are only {budget}.")
    elif left > 0:
        yield Problem("missing", "skills", f"Spend {names.counted(left, 'more skill point')}, of {budget}.")
