"""The traits, skills and house rules, as read from resources/wanderer/rules.toml."""

import tomllib
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pydantic import TypeAdapter

from rollkeeper.core.common import names
from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Effect
from rollkeeper.core.ruleset.display import ATTACK, Article, Switch

EffectKind = Literal[
    "attack",
    "advantage",
    "disadvantage",
    "heal",
    "hide",
    "taunt",
    "go-first",
    "widen-criticals",
    "add-hp",
    "add-inspiration",
    "add-uses",
    "stun",
    "summon",
]
MODES: tuple[EffectKind, ...] = ("advantage", "disadvantage")
PURPOSES = ("attack", "defense", "check")
ModeSource = tuple[str, str, str]  # It holds advantage or disadvantage, the trait that gives it, and when.
Reach = Literal["self", "enemy", "enemies", "ally", "allies", "downed-ally"]


@plain_data
class Part:
    """A part is one thing that a trait does. Its fields are stored in the traits that hosts make."""

    do: EffectKind
    on: Literal["any", "attack", "defense"] = "any"
    when: Literal["always", "low-hp", "target-idle", "counter"] = "always"
    amount: int = 0
    of: str = ""
    hp: int = 1  # Each summoned NPC has this many.


@dataclass(frozen=True)
class Trait:
    name: str
    effects: tuple[Part, ...]
    glyph: str = ""
    icon: str = ""
    text: str = ""
    uses: int | None = None  # A passive trait has none.
    target: Reach = "self"
    # The rest are ours, and only a host's own trait has them (W-21 to W-26).
    damage: int = 1
    targets: int = 0  # It reaches at most this many enemies or allies. With 0 it reaches all.
    resist: str = ""  # A roll of this skill takes the place of the attack and defense rolls.
    difficulty: int = 10
    cooldown: int = 0
    wind_up: bool = False

    @cached_property
    def rolls_to_hit(self) -> bool:
        return self.does("attack") and not self.resist

    @cached_property
    def targeted(self) -> bool:
        return self.target in ("enemy", "ally", "downed-ally")

    @cached_property
    def hostile(self) -> bool:
        return self.target in ("enemy", "enemies")

    @cached_property
    def kinds(self) -> frozenset[EffectKind]:
        return frozenset(part.do for part in self.effects)

    @cached_property
    def lasting_effect(self) -> Effect | None:
        """Gives what an active trait leaves behind until its user's next turn (W-9)."""
        tags = tuple(part.do for part in self.effects if part.do in (*MODES, "hide", "taunt"))
        if not tags or self.uses is None or self.rolls_to_hit:
            return None
        return Effect(0, self.name, (), ends="turn-start", ends_when_down="taunt" in tags, tags=tags, glyph=self.glyph)

    @cached_property
    def mode_sources(self) -> dict[str, tuple[ModeSource, ...]]:
        parts = [part for part in self.effects if part.do in MODES]
        return {on: tuple((p.do, self.name, p.when) for p in parts if p.on in ("any", on)) for on in PURPOSES}

    def has_condition(self, when: str) -> bool:
        return any(part.when == when for part in self.effects)

    def does(self, kind: EffectKind) -> bool:
        return kind in self.kinds

    def total(self, kind: EffectKind) -> int:
        return sum(part.amount for part in self.effects if part.do == kind)


@plain_data
class Skill:
    name: str
    glyph: str
    icon: str
    text: str


@plain_data
class Rules:
    slots: int
    skill_points: int
    highest_skill: int
    hp: int
    inspiration: int
    skills: tuple[Skill, ...]
    traits: tuple[Trait, ...]
    switches: tuple[Switch, ...]


RULES = TypeAdapter(Rules).validate_python(
    tomllib.loads(bundled("resources", "wanderer", "rules.toml").read_text(encoding="utf-8"))
)
TRAITS = {trait.name: trait for trait in RULES.traits}
SKILLS = {skill.name: skill for skill in RULES.skills}
DEFAULTS = {switch.name: switch.default for switch in RULES.switches}
PLAIN_ATTACK = Trait(ATTACK, (Part("attack"),), "sword", text="Your d20 against theirs.", target="enemy")

_TRAITS_BY_KEY = {names.squash(name): trait for name, trait in TRAITS.items()}
_SKILLS_BY_KEY = {names.squash(name): skill for name, skill in SKILLS.items()}


def find_trait(name: str) -> Trait | None:
    return _TRAITS_BY_KEY.get(names.squash(name))


def find_skill(name: str) -> Skill | None:
    return _SKILLS_BY_KEY.get(names.squash(name))


def articles() -> list[Article]:
    """Lists the traits and skills for the rules reference."""
    found = []
    for trait in RULES.traits:
        uses = "" if trait.uses is None else f" {names.counted(trait.uses, 'use')} a battle."
        section = "Active traits" if uses else "Passive traits"
        found.append(Article(section, trait.name, trait.text + uses, glyph=trait.glyph))
    return found + [Article("Skills", skill.name, skill.text, glyph=skill.glyph) for skill in RULES.skills]
