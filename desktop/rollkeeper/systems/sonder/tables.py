"""Skills, weapons, chestplates and abilities, as read from resources/sonder/rules.toml."""

import tomllib
from collections.abc import Iterable
from typing import Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, model_validator

from rollkeeper.core.common import names
from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.ruleset.display import ATTACK, Switch

Kind = Literal["melee", "ranged"]
Power = Literal["light", "medium", "heavy"]
Reach = Literal["short", "average", "long"]
Damage = Literal["physical", "magic", "faith"]
Cost = Literal["action", "bonus", "reaction", "free"]
AbilityType = Literal["damage", "boon", "curse", "defense", "movement"]

COSTS: dict[Cost, str] = {"action": "Action", "bonus": "Bonus Action", "reaction": "Reaction", "free": "free reaction"}
A_DEFENSE = "defense"


class Weapon(BaseModel):
    model_config = ConfigDict(extra="allow", frozen=True)

    name: str
    kind: Kind = "melee"
    power: Power = "medium"
    reach: Reach = "average"

    @property
    def range(self) -> int:
        return RULES.reaches[self.kind][self.reach][0]

    @property
    def awkward_within(self) -> int:
        return RULES.reaches[self.kind][self.reach][1]

    @property
    def text(self) -> str:
        effects = [f"{self.power.capitalize()} {self.kind}, {self.reach} reach, range {self.range}."]
        if self.awkward_within >= 0:
            effects.append(f"Disadvantage within {self.awkward_within}.")
        elif self.kind == "melee":
            effects.append("Advantage on Body defenses.")
        extra = {"light": "Wounds are moderate at most.", "heavy": "Advantage to attack, disadvantage to defend."}
        return " ".join([*effects, *filter(None, [extra.get(self.power)])])


class Cantrip(BaseModel):
    """The attacking cantrip. Its powers and reaches are not published, so the player gives them."""

    model_config = ConfigDict(extra="allow", frozen=True)

    kind: Kind = "ranged"
    power: Power = "medium"
    reach: Reach = "average"

    @staticmethod
    def read(text: str) -> "Cantrip | None":
        """Reads a kind, a power and a reach in any order, as in `ranged light average`."""
        words = names.fold(text).replace(",", " ").split()
        parts = {"kind": Kind, "power": Power, "reach": Reach}
        found = {key: word for key, choices in parts.items() for word in words if word in get_args(choices)}
        return Cantrip.model_validate(found) if len(found) == len(words) == len(parts) else None

    @property
    def words(self) -> str:
        return f"{self.kind} {self.power} {self.reach}"

    @property
    def as_weapon(self) -> Weapon:
        return Weapon(name="Cantrip", kind=self.kind, power=self.power, reach=self.reach)


def note_key(key: str) -> str:
    return f"own_{key}_note"


def kept_as_a_note(data: dict[str, Any], key: str) -> dict[str, Any]:
    """Renames a key that an older file used for a note of its own, so that the file still opens."""
    return {note_key(key) if each == key else each: value for each, value in data.items()}


def is_words(value: object) -> bool:
    return isinstance(value, list | dict) or (isinstance(value, str) and not names.is_number(value))


class Ability(BaseModel):
    model_config = ConfigDict(extra="allow", frozen=True)

    name: str
    cost: Cost = "action"
    type: AbilityType = "boon"
    range: str = Field(default="self", coerce_numbers_to_str=True)  # It is a word, or a number of blocks.
    charge: int = Field(default=1, ge=1, le=99)  # It counts turns.
    duration: int = Field(default=0, ge=0, le=99)  # It counts rounds.
    roll: str = ""  # It names a pool, such as `Mind + Arcana`.
    against: str = ""  # It is `defense`, or another pool.
    text: str = ""
    glyph: str = Field(default="star_four_points", exclude=True)
    icon: str = "spell_holy_magicalsentry"
    heal: int = Field(default=0, ge=0, le=9999, exclude_if=lambda value: not value)  # It counts HP.

    @model_validator(mode="before")
    @classmethod
    def _keep_notes(cls, data: Any) -> Any:
        return kept_as_a_note(data, "heal") if isinstance(data, dict) and is_words(data.get("heal")) else data

    @property
    def is_hostile(self) -> bool:
        return self.type in ("damage", "curse")

    @property
    def heals_its_target(self) -> bool:
        return self.heal > 0 and not self.is_hostile

    @property
    def wounds(self) -> bool:
        return self.type == "damage" and (self.range in ("weapon", "cantrip") or bool(self.against))


@plain_data
class Chestplate:
    heavy: bool
    physical: int
    magic: int
    faith: int


@plain_data
class Rules:
    hp: int
    speed: int
    heavy_speed: int
    top_speed: int
    highest_skill: int
    highest_focus: int
    highest_ac: int
    starting_points: int
    most_points: int
    most_focus: int
    prices: dict[str, int]
    main_skills: tuple[str, ...]
    sub_skills: tuple[str, ...]
    wounds: dict[str, int]
    reaches: dict[Kind, dict[Reach, tuple[int, int]]]
    weapons: dict[Kind, dict[Power, dict[Reach, list[str]]]]
    chestplates: dict[str, Chestplate]
    abilities: tuple[Ability, ...]
    switches: tuple[Switch, ...]


RULES = TypeAdapter(Rules).validate_python(
    tomllib.loads(bundled("resources", "sonder", "rules.toml").read_text(encoding="utf-8"))
)
WEAPONS = {
    name: Weapon(name=name, kind=kind, power=power, reach=reach)
    for kind, powers in RULES.weapons.items()
    for power, reaches in powers.items()
    for reach, listed in reaches.items()
    for name in listed
}
BARE_HANDS, THROWN = WEAPONS["Unarmed"], WEAPONS["Throwing"]
FISTS = ("Unarmed", "Knuckles", "Gauntlets")
UNIVERSAL = {ability.name: ability for ability in RULES.abilities}
DEFAULTS = {switch.name: switch.default for switch in RULES.switches}
PLAIN_ATTACK = Ability(name=ATTACK, glyph="sword", type="damage", range="weapon", text="Your pool against a defense.")
PREPARE = Ability(name="Prepare", glyph="timer_sand", text="Name an action and its trigger. Renewed, it has advantage.")
BUILT_IN = {PLAIN_ATTACK.name: PLAIN_ATTACK, **UNIVERSAL, PREPARE.name: PREPARE}
# These came after the first release. `use Potion` and `use Other` reach them as prefixes, so an older name comes first.
POTION = Ability(name="Potion or consumable", cost="bonus", glyph="flask", text="Consume something.")
OTHER = Ability(name="Other deed", glyph="dots_horizontal", text="Anything else that the host allows.")
DEEDS = {POTION.name: POTION, OTHER.name: OTHER}


def find(name: str, known: Iterable[str]) -> str | None:
    """Returns the name as the rules, or the player's own lists, spell it."""
    wanted = names.squash(name)
    return next((each for each in known if names.squash(each) == wanted), None)
