"""Defines the Sentius character file, and checks it against the creation rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.character import Character, Problem, Whole
from rollkeeper.systems.sentius import weapons
from rollkeeper.systems.sentius.tables import APPRENTICE, DIE_NAMES, PROFESSIONAL, RANKS, RULES, SKILLS, UNTRAINED, find
from rollkeeper.systems.sentius.weapons import Weapon

HUMAN, USUAL_SIZE, USUAL_GRIT = "Human", "Stalker", 6
_GRIT_DICE = (6, 4)


def die_size(text: str) -> int | None:
    found = re.fullmatch(r"(?:1?d)?([0-9]{1,4})", names.fold(text))
    return int(found[1]) if found else None


def _die(value: object) -> object:
    if not isinstance(value, str):
        return value
    if (size := die_size(value)) is None:
        raise ValueError('should be a die, such as "d8"')
    return size


Die = Annotated[Whole, BeforeValidator(_die)]


@plain_data
class Entry:
    """Describes a value that the rules leave to be typed in."""

    label: str
    is_die: bool = False
    needed: bool = True  # A value that is not needed has a default.
    low: int = 0
    high: int = 99
    may_be_none: bool = False  # Such a die may be given as `none`.
    may_stay_blank: bool = False  # A character is complete without it, and a battle asks if it must.

    @property
    def allowed(self) -> Sequence[int]:
        dice = (0, *RULES.dice) if self.may_be_none else RULES.dice
        return dice if self.is_die else range(self.low, self.high + 1)

    def fault(self, value: int) -> str:
        if self.is_die:
            return f"The {self.label} must be {names.listing(DIE_NAMES, 'or')}, not d{value}."
        return f"{self.label} must be from {self.low} to {self.high}, not {value}."

    def text(self, value: int) -> str:
        return str(value) if not self.is_die else f"d{value}" if value else "none"


# The keys are the character's fields, and a share code holds them in this order.
ENTRIES = {
    "melee_defense": Entry("Melee Defense"),
    "ranged_defense": Entry("Ranged Defense"),
    "health_die": Entry("Health die", is_die=True),
    "cybernetic_die": Entry("Cybernetic die", is_die=True, needed=False, may_be_none=True),
    "armor_rating": Entry("Armor Rating"),
    "armor_die": Entry("Armor die", is_die=True, may_be_none=True),
    "heavy_armor": Entry("Heavy Armor", needed=False),
    "grit_die": Entry("Grit die", is_die=True, needed=False),
    "initiative_die": Entry("Initiative die", is_die=True),
    "initiative_bonus": Entry("Initiative bonus", needed=False, low=-99),
    "stride": Entry("Stride", high=999),
    "stride_die": Entry("Stride die", is_die=True),
    "unarmed": Entry("Unarmed Wounds", may_stay_blank=True),
}


class SentiusCharacter(Character):
    """None stands for a value that nobody has given."""

    system: str = "sentius"
    ancestry: str = HUMAN
    abilities: dict[str, str] = Field(default_factory=dict, max_length=100)  # It leaves out starting ranks.
    skills: dict[str, str] = Field(default_factory=dict, max_length=100)
    melee_defense: Whole | None = None
    ranged_defense: Whole | None = None
    health_die: Die | None = None
    cybernetic_die: Die = 0
    armor_rating: Whole | None = 0
    armor_die: Die | None = None
    heavy_armor: Whole = 0  # Heavy Weapons skip this extra AR.
    grit_die: Die = USUAL_GRIT
    initiative_die: Die | None = None
    initiative_bonus: Whole = 0
    stride: Whole | None = None
    stride_die: Die | None = None
    unarmed: Whole | None = None
    shield: bool = False
    npc: bool = False  # Such a character rolls morale even on the party's side.
    size: str = USUAL_SIZE
    vehicle: str = ""
    weapons: list[Weapon] = Field(default_factory=list, max_length=weapons.MOST)

    def as_spelt(self) -> "SentiusCharacter":
        def spelt(ranks: Mapping[str, str], known: Sequence[str]) -> dict[str, str]:
            return {find(name, known) or name: find(rank, RANKS) or rank for name, rank in ranks.items()}

        changes: dict[str, Any] = {
            key: find(getattr(self, key), known) or getattr(self, key) for key, known in CHOSEN.items()
        }
        changes |= {key: spelt(getattr(self, key), known) for key, known in RANKED.items()}
        return self.model_copy(update={**changes, "weapons": [weapon.as_spelt() for weapon in self.weapons]})

    def playable(self) -> "SentiusCharacter":
        """Leaves out whatever the rules do not know, so that any file can be shown and fought with."""
        own = self.as_spelt()
        fields: dict[str, Any] = {key: getattr(own, key) for key in ("name", "realm", "shield", "npc")}
        fields |= {key: getattr(own, key) for key, known in CHOSEN.items() if getattr(own, key) in known}
        fields |= {key: value for key, entry in ENTRIES.items() if (value := getattr(own, key)) in entry.allowed}
        fields |= {"armor_rating": None} if own.armor_rating is None else {}
        for key, known in RANKED.items():
            fields[key] = {name: rank for name, rank in getattr(own, key).items() if name in known and rank in RANKS}
        return SentiusCharacter(**fields, weapons=[weapon.playable() for weapon in own.weapons])

    def starting_rank(self, name: str) -> str:
        if name in SKILLS:
            return UNTRAINED
        ancestry = RULES.ancestries[find(self.ancestry, RULES.ancestries) or HUMAN]
        return {ancestry.raises: PROFESSIONAL, ancestry.lowers: UNTRAINED}.get(name, APPRENTICE)

    def rank(self, name: str) -> str:
        """Returns the rank in an ability or a skill."""
        return self.abilities.get(name) or self.skills.get(name) or self.starting_rank(name)

    def bonus(self, name: str) -> int:
        return RULES.ranks[self.rank(name)].bonus

    def with_rank(self, name: str, rank: str) -> "SentiusCharacter":
        """A starting rank is not stored, so an ability follows the ancestry."""
        key = "skills" if name in SKILLS else "abilities"
        others = {other: own for other, own in getattr(self, key).items() if not find(other, [name])}
        return self.model_copy(
            update={key: others if rank in ("", self.starting_rank(name)) else {**others, name: rank}}
        )


CHOSEN = {"ancestry": tuple(RULES.ancestries), "size": RULES.sizes, "vehicle": ("", *RULES.vehicles)}
RANKED = {"abilities": RULES.abilities, "skills": SKILLS}


def problems(character: SentiusCharacter) -> list[Problem]:
    found = [] if character.name.strip() else [Problem("missing", "name", "The character needs a name.")]
    for key, known in CHOSEN.items():
        if find(value := getattr(character, key), known) is None:
            found.append(Problem("illegal", key, names.unknown(key, value, [each for each in known if each])))
    found += [*_rank_problems(character), *_cap_warnings(character), *_entry_problems(character)]
    for number, weapon in enumerate(character.weapons, 1):
        found += weapon.problems(f"weapons[{number}]")
    if not character.weapons:
        found.append(Problem("warning", "weapons", "There is no weapon, so a battle will ask for one."))
    return found


def _rank_problems(character: SentiusCharacter) -> Iterator[Problem]:
    for (key, known), noun in zip(RANKED.items(), ("ability", "skill"), strict=True):
        seen = set()
        for given, given_rank in getattr(character, key).items():
            place, name, rank = f"{key}.{given}", find(given, known), find(given_rank, RANKS)
            if name is None:
                yield Problem("illegal", place, names.unknown(noun, given, known))
            elif name in seen:
                yield Problem("illegal", place, f"{name} is given twice.")
            elif rank is None:
                yield Problem("illegal", place, f"{name}: {names.unknown('rank', given_rank, RANKS)}")
            elif key == "abilities" and rank != (start := character.starting_rank(name)):
                yield Problem("warning", place, f"A new character's {name} is {start}, not {rank}.")
            elif rank == RANKS[-1]:
                yield Problem("warning", place, f"{name} is {rank}, a rank that the author later dropped.")
            seen.add(name)


def _cap_warnings(character: SentiusCharacter) -> Iterator[Problem]:
    own = character.playable()
    for skill, rank in own.skills.items():
        pair = RULES.skill_abilities.get(skill, ())
        cap = max(map(own.rank, pair), key=RANKS.index, default=RANKS[-1])
        if RANKS.index(rank) > RANKS.index(cap):
            message = f"{skill} is {rank}, but {names.listing(pair)} limit it to {cap} (provisional)."
            yield Problem("warning", f"skills.{skill}", message)


def _entry_problems(character: SentiusCharacter) -> Iterator[Problem]:
    for key, entry in ENTRIES.items():
        value = getattr(character, key)
        if value is None and not entry.may_stay_blank and (key != "armor_die" or character.armor_rating):
            yield Problem("missing", key, f"The {entry.label} is still to be given.")
        elif key == "grit_die" and value not in _GRIT_DICE:
            yield Problem("illegal", key, f"The Grit die is d6, or d4 for companions and wild creatures, not d{value}.")
        elif value is not None and value not in entry.allowed:
            yield Problem("illegal", key, entry.fault(value))


def summary(character: SentiusCharacter) -> str:
    own = character.playable()
    health = [f"Health d{own.health_die}"] if own.health_die else []
    return ", ".join([own.vehicle or own.ancestry, *(weapon.label for weapon in own.weapons[:2]), *health])
