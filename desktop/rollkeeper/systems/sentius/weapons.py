"""Defines a weapon and its one-line form, such as `Rifle: Slug 3, Firearm, ROF 2, AP 1, Linked`."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.character import Problem, Whole
from rollkeeper.systems.sentius.outcome import Blow
from rollkeeper.systems.sentius.tables import ATHLETICS, RULES, WeaponType, find, pick

MOST, LONGEST_NAME, LARGEST, MOST_AMMO = 8, 40, 99, 999
OTHER = "Other"
_COUNTED = re.compile(r"(.*?)\s*([0-9]{1,9})?")
_COUNTS = {"rof": "rof", "ap": "armor_piercing", "ammo": "ammo"}


class Weapon(BaseModel):
    """Describes a weapon. Whatever is left out comes from its type."""

    model_config = ConfigDict(extra="allow", frozen=True)

    name: str = ""
    type: str
    wounds: Whole | None = None
    skill: str = ""
    rof: Whole = 1
    armor_piercing: Whole = 0
    traits: list[str] = Field(default_factory=list, max_length=30)
    ammo: Any = None  # Older files may hold a note of the player's under this key, so any value must open.

    @model_validator(mode="before")
    @classmethod
    def _from_a_line(cls, given: Any) -> Any:
        try:
            return _fields(given) if isinstance(given, str) else given
        except Refusal as refusal:
            raise ValueError(str(refusal).rstrip(".")) from refusal

    def as_spelt(self) -> "Weapon":
        return self.model_copy(
            update={
                "type": find(self.type, RULES.weapons) or self.type,
                "skill": find(self.skill, RULES.weapon_skills) or self.skill,
                "traits": [find(trait, RULES.traits) or trait for trait in self.traits],
            }
        )

    def playable(self) -> "Weapon":
        """Fills every blank and mends every fault. The properties below need this form."""
        kind = find(self.type, RULES.weapons) or OTHER
        row = RULES.weapons[kind]
        return Weapon(
            name=names.one_line(re.sub("[:;<>|]", " ", self.name))[:LONGEST_NAME].strip(),
            type=kind,
            wounds=row.wounds[0] if self.wounds is None else max(0, min(self.wounds, LARGEST)),
            skill=find(self.skill, RULES.weapon_skills) or row.skill,
            rof=max(1, min(self.rof, LARGEST)),
            armor_piercing=max(0, min(self.armor_piercing, LARGEST)),
            traits=[trait for trait in RULES.traits if find(trait, self.traits) and trait not in row.traits],
            ammo=self.capacity or None,
        )

    @property
    def capacity(self) -> int:
        """Returns the shots that it holds, or 0 if they are not counted."""
        text = str(self.ammo).strip()
        return int(text) if text.isascii() and names.is_number(text) and 0 < int(text) <= MOST_AMMO else 0

    @property
    def row(self) -> WeaponType:
        return RULES.weapons[self.type]

    @property
    def label(self) -> str:
        return self.name or self.type

    @property
    def all_traits(self) -> list[str]:
        return [*self.row.traits, *self.traits]

    @property
    def is_thrown(self) -> bool:
        return "Thrown" in self.traits or self.skill == ATHLETICS

    @property
    def is_melee(self) -> bool:
        return self.skill == "Melee" and not self.is_thrown

    @property
    def cost(self) -> int:
        return 2 if self.rof > 1 and not self.is_melee else 1

    @property
    def works_underwater(self) -> bool:
        is_bow = self.skill == "Bow" and "Crossbow" not in self.traits
        return self.row.fires_underwater and not (self.is_thrown or is_bow)

    @property
    def blow(self) -> Blow:
        traits = self.all_traits
        return Blow(
            (self.wounds or 0) * (2 if "Linked" in traits else 1),
            self.armor_piercing + self.row.piercing,
            deadly="Deadly" in traits,
            disintegrates="Disintegration" in traits,
            heavy="Heavy Weapon" in traits,
        )

    @property
    def effects(self) -> str:
        """Says what the weapon does, as in `3 Wounds, AR -1, Linked`."""
        blow = self.blow
        counts = [f"AR -{blow.piercing}" if blow.piercing else "", f"ROF {self.rof}" if self.rof > 1 else ""]
        return ", ".join([names.counted(blow.wounds, "Wound"), *filter(None, counts), *self.all_traits])

    @property
    def line(self) -> str:
        counts = [f"ROF {self.rof}" if self.rof > 1 else "", f"AP {self.armor_piercing}" if self.armor_piercing else ""]
        counts.append(f"Ammo {self.capacity}" if self.capacity else "")
        text = ", ".join([f"{self.type} {self.wounds}", self.skill, *filter(None, counts), *self.traits])
        return f"{self.name}: {text}" if self.name else text

    def problems(self, place: str) -> Iterator[Problem]:
        if (kind := find(self.type, RULES.weapons)) is None:
            yield Problem("illegal", f"{place}.type", names.unknown("type of weapon", self.type, list(RULES.weapons)))
            return
        row, label = RULES.weapons[kind], self.playable().label
        if self.wounds is None and row.wounds[0] != row.wounds[1]:
            yield Problem("missing", f"{place}.wounds", f"{label} needs its Wounds: {row.span}.")
        elif self.wounds is not None and not row.wounds[0] <= self.wounds <= row.wounds[1]:
            yield Problem(
                "illegal", f"{place}.wounds", f"{label}: {kind} weapons deal {row.span} Wounds, not {self.wounds}."
            )
        if self.skill and not find(self.skill, RULES.weapon_skills):
            yield Problem("illegal", f"{place}.skill", names.unknown("weapon skill", self.skill, RULES.weapon_skills))
        for key, title, low in (("rof", "rate of fire", 1), ("armor_piercing", "Armor Piercing", 0)):
            if not low <= getattr(self, key) <= LARGEST:
                yield Problem("illegal", f"{place}.{key}", f"{label}'s {title} must be from {low} to {LARGEST}.")
        if self.ammo is not None and not self.capacity:
            message = f"{label}'s ammo is not counted, as it is not a number from 1 to {MOST_AMMO}."
            yield Problem("warning", f"{place}.ammo", message)
        for trait in self.traits:
            if not find(trait, RULES.traits):
                yield Problem("illegal", f"{place}.traits", names.unknown("weapon trait", trait, list(RULES.traits)))


def bare_hands(wounds: int) -> Weapon:
    return Weapon(name="Bare hands", type=OTHER, wounds=wounds).playable()


def _counted(part: str) -> tuple[str, str | None]:
    found = _COUNTED.fullmatch(names.one_line(part))
    assert found is not None
    return found[1], found[2]


def _fields(line: str) -> dict[str, Any]:
    name, _, rest = line.rpartition(":")
    (kind, wounds), *others = map(_counted, rest.split(","))
    fields: dict[str, Any] = {
        "name": names.one_line(name),
        "type": pick("type of weapon", kind, RULES.weapons),
        "traits": [],
    }
    fields["wounds"] = None if wounds is None else names.whole_number(wounds, "A weapon's Wounds", 0, LARGEST)
    for word, count in others:
        if key := _COUNTS.get(names.fold(word)):
            fields[key] = names.whole_number(
                count or "", word, int(key != "armor_piercing"), MOST_AMMO if key == "ammo" else LARGEST
            )
        elif count is not None:
            raise Refusal(f'"{word[:30]} {count}": after the type, only ROF, AP and Ammo take a number.')
        elif (known := pick("weapon skill or trait", word, [*RULES.weapon_skills, *RULES.traits])) in RULES.traits:
            fields["traits"].append(known)
        else:
            fields["skill"] = known
    return fields


def read_all(text: str) -> list[Weapon]:
    """Reads weapons with semicolons between them. As with any inline build, Wounds are not held to the table."""
    found = [Weapon(**_fields(line)) for line in text.split(";") if line.strip()]
    if len(found) > MOST:
        raise Refusal(f"A sheet holds at most {MOST} weapons.")
    for weapon in found:
        if weapon.wounds is None and len(set(weapon.row.wounds)) > 1:
            raise Refusal(
                f'Say its Wounds, {weapon.row.span}, as in weapon="{weapon.type} {weapon.row.wounds[0] or 1}".'
            )
    return [weapon.playable() for weapon in found]


# These are the choices when the host is asked what someone attacks with.
STOCK = tuple(
    kind if row.wounds[0] == row.wounds[1] else f"{kind} {wounds}"
    for kind, row in RULES.weapons.items()
    if kind != OTHER
    for wounds in range(row.wounds[0], row.wounds[1] + 1)
)
