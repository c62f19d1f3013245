"""The Sonder character file, and the creation rules that it is checked against."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from pydantic import Field, model_validator

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Character, Problem, Whole
from rollkeeper.systems.sonder.tables import (
    A_DEFENSE,
    BARE_HANDS,
    BUILT_IN,
    RULES,
    WEAPONS,
    Ability,
    Cantrip,
    Damage,
    Weapon,
    find,
    is_words,
    kept_as_a_note,
    note_key,
)

SHOWN_ABILITIES = 3  # DiceMaster has five slots, and the weapon and the armour take two.
RANGES = ("self", "touch", "melee", "weapon", "cantrip")


class SonderCharacter(Character):
    system: str = "sonder"
    skills: dict[str, Whole] = Field(default_factory=dict, max_length=100)
    focus: dict[str, Whole] = Field(default_factory=dict, max_length=100)
    enkindled: bool = False
    faithful: bool = False
    weapon: str = BARE_HANDS.name
    offhand: str = ""
    shield: bool = False
    armour: str = ""
    rare: Damage | Literal[""] = ""
    abilities: list[str] = Field(default_factory=list, max_length=100)  # These are shown in DiceMaster.
    budget: Whole = 0  # It is the host's limit on points, or 0 for none.
    own_skills: list[str] = Field(default_factory=list, max_length=50)
    own_weapons: list[Weapon] = Field(default_factory=list, max_length=50)
    own_abilities: list[Ability] = Field(default_factory=list, max_length=100)
    points: Whole | None = Field(default=None, exclude_if=lambda value: value is None)  # They have been earned.
    cantrip: Cantrip | None = Field(default=None, exclude_if=lambda value: value is None)
    dual_unarmed: bool = Field(default=False, exclude_if=lambda value: not value)

    @property
    def needed_format(self) -> int:
        """A reader of format 1 would keep these three keys, and play as if they were not there."""
        return 2 if self.points is not None or self.cantrip or self.dual_unarmed else 1

    @model_validator(mode="before")
    @classmethod
    def _keep_notes(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        if is_words(data.get("points")):
            data = kept_as_a_note(data, "points")
        cantrip = data.get("cantrip")
        if isinstance(cantrip, str) and (read := Cantrip.read(cantrip)):
            return {**data, "cantrip": read}
        return data if isinstance(cantrip, dict | Cantrip | None) else kept_as_a_note(data, "cantrip")

    @property
    def sub_skills(self) -> list[str]:
        return list(dict.fromkeys([*RULES.sub_skills, *filter(names.squash, self.own_skills)]))

    @property
    def all_skills(self) -> list[str]:
        return [*RULES.main_skills, *self.sub_skills]

    @property
    def all_weapons(self) -> dict[str, Weapon]:
        return {**WEAPONS, **{own.name: own for own in self.own_weapons if own.name not in WEAPONS}}

    @property
    def all_abilities(self) -> dict[str, Ability]:
        own = (each for each in self.own_abilities if not find(each.name, BUILT_IN) and not self.faults_of(each))
        return {**BUILT_IN, **{each.name: each.model_copy(update={"glyph": "star_four_points"}) for each in own}}

    @property
    def ranks(self) -> int:
        return sum(map(self.rank, self.all_skills))

    @property
    def total_focus(self) -> int:
        return sum(map(self.focus_in, self.sub_skills))

    @property
    def spent(self) -> int:
        """Gives what the skills and focus cost under the published point-buy."""
        bought = [(_first_price(skill), self.rank(skill)) for skill in self.all_skills]
        bought += [(RULES.prices["focus"], self.focus_in(skill)) for skill in self.sub_skills]
        return sum(price * steps * (steps + 1) // 2 for price, steps in bought if steps > 0)

    def next_price(self, skill: str, *, focus: bool = False) -> int | None:
        """Gives the price of one more point, or None if no more can be had."""
        if not focus:
            return _first_price(skill) * (self.rank(skill) + 1) if self.rank(skill) < RULES.highest_skill else None
        is_full = self.focus_in(skill) >= RULES.highest_focus or self.total_focus >= RULES.most_focus
        return None if is_full else RULES.prices["focus"] * (self.focus_in(skill) + 1)

    def rank(self, skill: str) -> int:
        return self.skills.get(find(skill, self.skills) or "", 0)

    def focus_in(self, skill: str) -> int:
        return self.focus.get(find(skill, self.focus) or "", 0)

    def weapon_named(self, name: str) -> Weapon | None:
        return self.all_weapons.get(find(name, self.all_weapons) or "")

    def pool_named(self, text: str) -> tuple[str, str] | None:
        main, _, sub = text.partition("+")
        found = find(main, RULES.main_skills), find(sub, self.sub_skills)
        return (found[0], found[1]) if found[0] and found[1] else None

    def faults_of(self, ability: Ability) -> list[str]:
        pools = [ability.roll, "" if ability.against == A_DEFENSE else ability.against]
        faults = [
            f'"{pool}" is not a pool such as Mind + Arcana.' for pool in pools if pool and not self.pool_named(pool)
        ]
        if not names.squash(ability.name):
            faults.append("It needs a name.")
        if ability.range not in RANGES and not (names.is_number(ability.range) and ability.range.isdigit()):
            faults.append(f"Its range must be a number of blocks, or {names.listing(RANGES, 'or')}.")
        if ability.range == "cantrip" and self.cantrip is None:
            faults.append("Its range is the cantrip's, and the character has no cantrip.")
        has_roll = ability.roll or (ability.wounds and ability.range in ("weapon", "cantrip"))
        if ability.against and (not has_roll or ability.range == "self"):
            faults.append("A contest needs a roll of its own, and a range other than self.")
        return faults

    def as_spelt(self) -> "SonderCharacter":
        def spelt(ranks: dict[str, int]) -> dict[str, int]:
            return {find(name, self.all_skills) or name: rank for name, rank in ranks.items()}

        gear = {key: find(getattr(self, key), self.all_weapons) or getattr(self, key) for key in ("weapon", "offhand")}
        armour = find(self.armour, RULES.chestplates) or self.armour
        return self.model_copy(
            update={"skills": spelt(self.skills), "focus": spelt(self.focus), "armour": armour, **gear}
        )


def _first_price(skill: str) -> int:
    return RULES.prices["main" if skill in RULES.main_skills else "sub"]


def problems(character: SonderCharacter) -> list[Problem]:
    unnamed = [] if character.name.strip() else [Problem("missing", "name", "The character has no name yet.")]
    parts = _skill_problems, _point_problems, _gear_problems, _own_problems
    return [*unnamed, *(problem for part in parts for problem in part(character))]


def _point_problems(character: SonderCharacter) -> Iterator[Problem]:
    limits = f"from {RULES.starting_points} to {RULES.most_points}"
    if (points := character.points) is None:
        if note_key("points") in (character.model_extra or {}):
            yield Problem("warning", "points", f"It is not a number {limits}, so it is kept only as a note.")
        return
    if not RULES.starting_points <= points <= RULES.most_points:
        yield Problem("illegal", "points", f"The character has earned {points} points; it must be {limits}.")
    if character.spent > points:
        yield Problem("illegal", "points", f"{character.spent} points are spent, and only {points} are earned.")
    if character.total_focus > RULES.most_focus:
        yield Problem("illegal", "focus", f"Focus is {character.total_focus} in all; the most is {RULES.most_focus}.")


def _ranked(key: str, given: dict[str, int], known: list[str], highest: int) -> Iterator[Problem]:
    seen = set()
    for name, rank in given.items():
        if (skill := find(name, known)) is None:
            what = "sub-skill" if key == "focus" else "skill"
            yield Problem("illegal", f"{key}.{name}", names.unknown(what, name, known))
        elif skill in seen:
            yield Problem("illegal", f"{key}.{skill}", f"{skill} is given twice.")
        elif not 0 <= rank <= highest:
            what = f"Focus in {skill}" if key == "focus" else skill
            yield Problem("illegal", f"{key}.{skill}", f"{what} is {rank}; it must be from 0 to {highest}.")
        seen.add(skill)


def _skill_problems(character: SonderCharacter) -> Iterator[Problem]:
    yield from _ranked("skills", character.skills, character.all_skills, RULES.highest_skill)
    yield from _ranked("focus", character.focus, character.sub_skills, RULES.highest_focus)
    if 0 < character.budget < character.ranks:
        yield Problem("illegal", "skills", f"{character.ranks} points are spent; the host allows {character.budget}.")
    for skill, gift in (("Arcana", "Enkindled"), ("Faith", "Faithful")):
        if character.rank(skill) and not getattr(character, gift.lower()):
            yield Problem("warning", f"skills.{skill}", f"Only the {gift} can attack with {skill}.")


def dual_wield_fault(first: Weapon, second: Weapon, shield: bool) -> str | None:
    if BARE_HANDS in (first, second):
        return "Bare hands cannot be dual wielded without a martial trait."
    if (first.power, second.power) != ("light", "light"):
        return "Only two light weapons can be wielded together."
    return "Two weapons leave no hand for a shield." if shield else None


def _gear_problems(character: SonderCharacter) -> Iterator[Problem]:
    for key, name in (("weapon", character.weapon), ("offhand", character.offhand)):
        if name and not character.weapon_named(name):
            yield Problem("illegal", key, names.unknown("weapon", name, list(character.all_weapons)))
    first, second = map(character.weapon_named, (character.weapon or BARE_HANDS.name, character.offhand))
    if first and second and (fault := dual_wield_fault(first, second, character.shield)):
        yield Problem("illegal", "offhand", fault)
    if character.armour and not find(character.armour, RULES.chestplates):
        yield Problem("illegal", "armour", names.unknown("chestplate", character.armour, list(RULES.chestplates)))
    if character.cantrip is None and note_key("cantrip") in (character.model_extra or {}):
        yield Problem("warning", "cantrip", "It has no kind, power and reach, so it is kept only as a note.")
    if character.cantrip and not (character.enkindled or character.faithful):
        yield Problem("warning", "cantrip", "Only the Enkindled or Faithful can attack with a cantrip.")
    if character.rare and not character.armour:
        yield Problem("illegal", "armour", "The rare point needs a chestplate.")


def _taken(key: str, own: Iterable[str], taken: Iterable[str]) -> Iterator[Problem]:
    seen = list(taken)
    for number, name in enumerate(own, 1):
        if find(name, seen):
            yield Problem("illegal", f"{key}[{number}]", f'The name "{name}" is already taken.')
        seen.append(name)


def _own_problems(character: SonderCharacter) -> Iterator[Problem]:
    yield from _taken("own_skills", character.own_skills, (*RULES.main_skills, *RULES.sub_skills))
    yield from _taken("own_weapons", (own.name for own in character.own_weapons), WEAPONS)
    yield from _taken("own_abilities", (own.name for own in character.own_abilities), BUILT_IN)
    for number, ability in enumerate(character.own_abilities, 1):
        for fault in character.faults_of(ability):
            yield Problem("illegal", f"own_abilities[{number}]", f"{ability.name or 'An ability'}: {fault}")
    known = [*character.all_abilities, *(own.name for own in character.own_abilities)]
    for name in character.abilities:
        if not find(name, known):
            yield Problem("illegal", "abilities", names.unknown("ability", name, known))
    if len(character.abilities) > SHOWN_ABILITIES:
        yield Problem("warning", "abilities", f"DiceMaster has room for the first {SHOWN_ABILITIES} abilities only.")
