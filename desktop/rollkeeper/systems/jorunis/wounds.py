"""Wounds, the codes of their effects, and how they heal."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.systems.jorunis.gear import LARGEST, Count, Part
from rollkeeper.systems.jorunis.tables import LIMBS, LOCATIONS, SIDES, SINGULAR, ZONE_OF, House, is_on_a_limb

USELESS_OVER = 15
FLESH_WOUND_XP = 3
MOST_DICE = 30
BLEED = "B"
CODES = "KAEFS" + BLEED  # They are rolled in this order (JOR-9).
_NOTHING = ("", "n", "no", "none", "nil")
_ITEM = re.compile(r"ip ?\+?(?P<after>\d{1,9})|(?P<code>[a-z]) ?(?P<count>\d{1,9})|\+?(?P<before>\d{1,9})(?: ?ip\b)?")


class Wound(Part):
    location: Annotated[str, AfterValidator(lambda word: LOCATIONS.in_file(word) or "Thorax")] = "Thorax"
    side: Annotated[str, AfterValidator(SIDES.in_file)] = ""
    ip: Count = 0
    bleed: Count = 0
    serious: bool = False
    severed: bool = False
    rate: Count | None = None  # A treated wound has a Healing Rate.
    points: Count | None = None  # These are the Healing Points, once they are rolled.

    @property
    def place(self) -> str:
        return place_name(self.location, self.side)

    @property
    def limb(self) -> str:
        return f"{self.side} {LIMBS[ZONE_OF[self.location]]}".strip() if is_on_a_limb(self.location) else ""

    @property
    def awaits_points(self) -> bool:
        return self.rate is not None and self.points is None and self.ip > 0

    def __str__(self) -> str:
        facts = {
            f"{self.ip} IP": True,
            f"bleeds {self.bleed}": self.bleed > 0,
            "severed": self.severed,
            "serious": self.serious,
            f"Healing Rate {self.rate}": self.rate is not None,
            f"heals {self.points} a day": self.points is not None,
        }
        return f"{self.place}: {', '.join(fact for fact, holds in facts.items() if holds)}"

    def eased(self, points: int) -> "Wound | None":
        """Returns the wound with fewer IP, or None once it has healed. What is severed stays so."""
        left = max(0, self.ip - points)
        return self.model_copy(update={"ip": left}) if left or self.severed else None

    def rested(self, days: int) -> "Wound | None":
        return self if self.rate is None and self.points is None else self.eased((self.points or 0) * days)


def place_name(location: str, side: str) -> str:
    return f"{side} {SINGULAR[location]}".capitalize() if side and is_on_a_limb(location) else location


def useless_limbs(wounds: Iterable[Wound], house: House) -> list[str]:
    """Lists the limbs that these wounds have made useless (JOR-4, JOR-13)."""
    totals, severed = Counter[str](), set[str]()
    for wound in wounds:
        if wound.severed and house.enforces_limbs:
            severed.add(wound.limb)
        totals[wound.limb] = max(totals[wound.limb], wound.ip) if house.single_wound else totals[wound.limb] + wound.ip
    return [limb for limb, points in totals.items() if limb and (points > USELESS_OVER or limb in severed)]


def flesh_wound_refusal(name: str, xp: int, wounds: Iterable[Wound]) -> str | None:
    if not any(wound.serious for wound in wounds):
        return f"{name} has no wound that is marked serious."
    return f"The Flesh Wound rule costs {FLESH_WOUND_XP} XP, and {name} has {xp}." if xp < FLESH_WOUND_XP else None


@plain_data
class Injury:
    """Holds one result of the injury chart."""

    extra_ip: int
    codes: dict[str, int]

    @staticmethod
    def read(text: str) -> "Injury":
        """Reads an injury such as `E3 B1`, `IP2 K3`, `2 K3` or `none`."""
        folded = names.fold(text)
        if names.squash(text) in _NOTHING and not folded.strip("-–— .\"'abcdefghijklmnopqrstuvwxyz"):
            return Injury(0, {})
        if _ITEM.sub("", folded).strip(" ,;/+."):
            raise Refusal(f'"{text[:30]}" is not an injury. Write codes as in "E3 B1", extra IP as "IP2", or "none".')
        found: dict[str, int] = {}
        for item in _ITEM.finditer(folded):
            code = (item["code"] or "ip").upper()
            if code not in (*CODES, "IP"):
                raise Refusal(f"{code} is not an effect. The codes are {names.listing(CODES)}.")
            if code in found:
                raise Refusal(f'{code} is given twice in "{text[:30]}".')
            low, high = (0, LARGEST) if code == "IP" else (1, LARGEST if code == BLEED else MOST_DICE)
            number = item["count"] or item["after"] or item["before"]
            found[code] = names.whole_number(number, f"The number with {code}", low, high)
        return Injury(found.get("IP", 0), {code: found[code] for code in CODES if code in found})

    @property
    def written_codes(self) -> str:
        return " ".join(f"{code}{count}" for code, count in self.codes.items())
