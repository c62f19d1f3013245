"""Weapons and armour, and the one way of writing them: `Sword: edge 5, point 3; Bow: missile, P4`."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.character import Whole
from rollkeeper.systems.jorunis.tables import AIMS, CLASSES, LOCATIONS, ZONE_OF, ZONES, Terms

MELEE, MISSILE, DYSHA, UNARMED = "melee", "missile", "dysha", "unarmed"
KINDS = Terms("kind of weapon", (MELEE, MISSILE, DYSHA, UNARMED))
RANGES = Terms("range class", "ABC")
COVERS = Terms("location", (*ZONES, *ZONE_OF))
LARGEST, LONGEST_NAME = 999, 40
# The rules do not say which weapons are a part of the body, so this list is ours. A "Wolf's Claw" may be a dagger.
_OF_THE_BODY = re.compile(
    "bite|fangs|teeth|jaws|beak|tusks|claws?|talons|hooves|tail|stinger|fists?|punch|kick|headbutt"
)
_VALUE = re.compile(r"([^\W\d]+) ?(\d{1,9})")

Count = Annotated[Whole, Field(ge=0, le=LARGEST)]


def _by_class(values: dict[str, int]) -> dict[str, int]:
    """Puts values in a fixed order, so that a tie for the best class does not depend on the file."""
    spelt = {CLASSES.in_file(key): value for key, value in values.items()}
    return {kind: spelt[kind] for kind in CLASSES.all if kind in spelt}


class Part(BaseModel):
    """This is the base of every part of a character file. Keys that we do not know are kept."""

    model_config = ConfigDict(extra="allow")


class Weapon(Part):
    """Describes a weapon or a dysha. A dysha either injures by its values or has an `effect`."""

    name: str = ""
    kind: Annotated[str, AfterValidator(lambda word: KINDS.in_file(word) or MELEE)] = MELEE
    skill: str = ""  # It is blank if the skill has the weapon's name.
    values: Annotated[dict[str, Count], AfterValidator(_by_class)] = {}
    quality: Count = 0
    range: Annotated[str, AfterValidator(RANGES.in_file)] = ""
    effect: str = ""

    @property
    def label(self) -> str:
        return tidy(self.name) or "Weapon"

    @property
    def skill_name(self) -> str:
        return tidy(self.skill) or self.label

    @property
    def is_carried(self) -> bool:
        return self.kind in (MELEE, MISSILE)

    @property
    def is_held(self) -> bool:
        """Says whether it needs a hand, and so can be dropped."""
        return self.is_carried and not _OF_THE_BODY.fullmatch(names.fold(self.label))

    @property
    def best_class(self) -> str:
        return max(self.values, key=self.values.__getitem__, default="")

    def written(self, *, short: bool = False) -> str:
        extras = {"skill": "" if self.skill_name == self.label else self.skill_name, "effect": tidy(self.effect)}
        extras |= {} if short else {"range": self.range, "quality": str(self.quality or "")}
        items = ([] if self.kind == MELEE else [self.kind]) + _values(self.values, short)
        return _entry(self.label, items + [f"{key} {value}" for key, value in extras.items() if value], short)


class Armour(Part):
    """Describes one layer of armour. Its name is its material."""

    name: str = ""
    covers: list[Annotated[str, AfterValidator(lambda word: LOCATIONS.find(word) or COVERS.in_file(word))]] = []
    values: Annotated[dict[str, Count], AfterValidator(_by_class)] = {}

    @property
    def locations(self) -> list[str]:
        return [location for location, zone in ZONE_OF.items() if location in self.covers or zone in self.covers]

    def written(self, *, short: bool = False) -> str:
        return _entry(tidy(self.name) or "Armour", _values(self.values, short) + gathered(self.locations), short)


def tidy(name: str) -> str:
    """Returns a name without the marks that separate one item from the next."""
    return names.one_line(re.sub("[:;,]", " ", name))[:LONGEST_NAME].strip()


def gathered(locations: Iterable[str]) -> list[str]:
    """Lists the locations, with each whole zone under its own name."""
    had = set(locations)
    return [
        name
        for zone, own in ZONES.items()
        for name in ([zone] if had.issuperset(own) else [each for each in own if each in had])
    ]


def protection(layers: Iterable[Armour], location: str, kind: str) -> int | None:
    """Adds up the layers (JOR-6), or returns None if none has a value for this place and class."""
    found = [layer.values[kind] for layer in layers if kind in layer.values and location in layer.locations]
    return sum(found) if found else None


def _values(values: dict[str, int], short: bool) -> list[str]:
    if short and values:
        return ["".join(f"{kind[0].upper()}{value}" for kind, value in values.items())]
    return [f"{kind} {value}" for kind, value in values.items()]


def _entry(name: str, items: list[str], short: bool) -> str:
    return f"{name}:{','.join(items)}" if short else f"{name}: {', '.join(items)}".removesuffix(": ")


def written(items: Iterable[Weapon | Armour]) -> str:
    return "; ".join(item.written() for item in items)


def read_values(text: str) -> dict[str, int]:
    """Reads values such as `E5 P3` or `edge 5`."""
    if not text.strip() or _VALUE.sub("", text).strip():
        raise Refusal(f'"{text[:30]}" is not a class with its value. Write it as E5, or as edge 5.')
    found = _VALUE.findall(text)
    return {CLASSES.exactly(kind): names.whole_number(value, "A value", 0, LARGEST) for kind, value in found}


def _entries(text: str) -> Iterator[tuple[str, list[str]]]:
    for entry in re.split(r"[;\n]", text) if names.fold(text) != "none" else ():
        # Without a colon, the name ends where the first value such as E5 begins.
        name, *rest = (
            entry.split(":", 1) if ":" in entry else re.split(r"(?:^|\s)(?=[BEPFSTbepfst]\d)", entry, maxsplit=1)
        )
        if entry.strip():
            yield tidy(name), [item for item in map(names.one_line, "".join(rest).split(",")) if item]


def read_weapons(text: str) -> list[Weapon]:
    weapons = []
    for name, items in _entries(text):
        fields: dict[str, Any] = {"name": name, "values": {}}
        for item in items:
            word, _, rest = item.partition(" ")
            if kind := KINDS.find(item):
                fields["kind"] = kind
            elif (key := names.fold(word)) in ("skill", "effect"):
                fields[key] = tidy(rest)
            elif key == "range":
                fields[key] = RANGES.exactly(rest)
            elif key == "quality":
                fields[key] = names.whole_number(rest, "Quality", 0, LARGEST)
            else:
                fields["values"] |= read_values(item)
        weapons.append(Weapon(**fields))
    return weapons


def read_armour(text: str) -> list[Armour]:
    """Reads armour. A lone number stands for every class, and a layer that names no place covers them all."""
    layers = []
    for name, items in _entries(f"Armour: {text}" if names.is_number(text.strip()) else text):
        values, covers = dict[str, int](), []
        for item in items:
            if names.is_number(item):
                values |= dict.fromkeys(CLASSES.all, names.whole_number(item, "Armour", 0, LARGEST))
            elif any(map(str.isdigit, item)):
                values |= read_values(item)
            else:
                covers.append(AIMS.find(item) or LOCATIONS.exactly(item))
        if not values:
            raise Refusal(f'The armour "{name}" has no values. Write it as "Leather: B2 E3 P1, body, arms".')
        layers.append(Armour(name=name, covers=covers or list(ZONES), values=values))
    return layers


def complete(layers: Iterable[Armour]) -> list[Armour]:
    """Keeps the layers that protect something, and so can be written down and read again."""
    return [layer for layer in layers if layer.values and layer.locations]
