"""Reads ranks, ancestries, weapons, conditions and actions from resources/sentius/rules.toml."""

import tomllib
from collections.abc import Iterable
from typing import Literal

from pydantic import TypeAdapter

from rollkeeper.core.common import names
from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Boundary
from rollkeeper.core.ruleset.display import Switch


@plain_data
class Rung:
    """Holds the die and the bonus that a rank rolls."""

    die: int
    bonus: int

    def __str__(self) -> str:
        return f"d{self.die}{self.bonus:+}"


@plain_data
class Ancestry:
    glyph: str
    raises: str = ""
    lowers: str = ""


@plain_data
class Ship:
    size: str
    difficulty: str


@plain_data
class WeaponType:
    wounds: tuple[int, int]
    skill: str
    glyph: str
    traits: tuple[str, ...] = ()
    piercing: int = 0
    fires_underwater: bool = True

    @property
    def span(self) -> str:
        return "–".join(map(str, dict.fromkeys(self.wounds)))


@plain_data
class Condition:
    glyph: str
    text: str
    amount: int = 0
    ends: Boundary | None = None


@plain_data
class ActionRule:
    glyph: str
    text: str
    cost: int = 1
    limit: int = 1  # It may be taken this many times in a round.
    targets: Literal["", "enemy", "ally", "held"] = ""


@plain_data
class Rules:
    abilities: tuple[str, ...]
    skills: tuple[str, ...]
    weapon_skills: tuple[str, ...]
    sizes: tuple[str, ...]
    vehicles: tuple[str, ...]
    dice: tuple[int, ...]
    difficulties: tuple[str, ...]
    below_ranks: Rung
    above_ranks: Rung
    ranks: dict[str, Rung]
    skill_abilities: dict[str, tuple[str, str]]
    ladders: dict[str, tuple[int, ...]]
    ancestries: dict[str, Ancestry]
    ships: dict[str, Ship]
    weapons: dict[str, WeaponType]
    traits: dict[str, str]
    conditions: dict[str, Condition]
    actions: dict[str, ActionRule]
    switches: tuple[Switch, ...]


RULES = TypeAdapter(Rules).validate_python(
    tomllib.loads(bundled("resources", "sentius", "rules.toml").read_text(encoding="utf-8"))
)
RANKS = tuple(RULES.ranks)
# The combat rules name only `RULES.skills`. The rest come from the author's prototype.
PROVISIONAL_SKILLS = tuple(skill for skill in RULES.skill_abilities if skill not in RULES.skills)
SKILLS = (*RULES.skills, *PROVISIONAL_SKILLS)
UNTRAINED, APPRENTICE, PROFESSIONAL = RANKS[:3]
DIE_NAMES = tuple(f"d{size}" for size in RULES.dice)
ATHLETICS, LEADERSHIP, PHYSICAL, STAMINA = "Athletics", "Leadership", "Physical Resistance", "Stamina Resistance"

_OTHER_SPELLINGS = {
    "resistancephysical": PHYSICAL,
    "physical": PHYSICAL,
    "resistancestamina": STAMINA,
    "stamina": STAMINA,
    **{f"resistance{kind.lower()}": f"{kind} Resistance" for kind in ("Biological", "Discipline", "Magic")},
    **{names.squash(str(rung)): rank for rank, rung in RULES.ranks.items()},
}


def find(name: str, known: Iterable[str]) -> str | None:
    """Returns the name as the rules spell it, if they know it."""
    wanted = names.squash(_OTHER_SPELLINGS.get(names.squash(name), name))
    return next((each for each in known if names.squash(each) == wanted), None)


def pick(what: str, word: str, known: Iterable[str]) -> str:
    """Finds a typed name, for which a prefix will do."""
    choices = list(known)
    return find(word, choices) or names.pick(what, word, choices, PROVISIONAL_SKILLS)


def rank_text(rank: str) -> str:
    return f"{rank} {RULES.ranks[rank]}"
