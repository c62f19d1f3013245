"""What a roll table is made of: dice, and bands of results that change HP."""

import re
from dataclasses import field
from typing import Literal

from rollkeeper.core.common import names, notation
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.notation import Notation
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.ruleset.words import straighten

ATTACK, DEFEND, OWN = "attack", "defend", "own"
LARGEST = 999_999
Against = Literal["", "dc", "roll"]
_RANGE = re.compile(r"([+-]?[0-9]{1,9})?\.\.([+-]?[0-9]{1,9})?")


@plain_data
class Amount:
    """A change to HP. The sign stands for the whole size, so `-1d4+1` takes 2 to 5."""

    sign: int
    size: int | Notation | Literal["roll", "all"]

    def __str__(self) -> str:
        return f"{'-' if self.sign < 0 else '+'}{self.size}"

    @staticmethod
    def read(text: str) -> "Amount":
        tidy = "".join(text.casefold().replace("−", "-").replace("–", "-").split())
        sign, size = -1 if tidy.startswith("-") else 1, tidy[1:] if tidy.startswith(("+", "-")) else tidy
        if not re.fullmatch(r"roll|all|[0-9]+|[0-9]*d[0-9].*", size):
            raise Refusal(f'"{text[:20]}" is not an amount. Write it as -2, +4, -roll, -all or -1d4.')
        if size == tidy != "0":
            raise Refusal(f"Say which way HP goes: -{size[:20]} for damage, or +{size[:20]} for healing.")
        if size in ("roll", "all"):
            return Amount(sign, "roll" if size == "roll" else "all")
        return Amount(sign, notation.read(size) if "d" in size else names.whole_number(size, "An amount", 0, LARGEST))


@plain_data
class Span:
    """A range of results, with None for an open end."""

    low: int | None
    high: int | None

    def __str__(self) -> str:
        if self.low is not None and self.low == self.high:
            return str(self.low)
        return "..".join("" if end is None else str(end) for end in (self.low, self.high))

    def __contains__(self, number: int) -> bool:
        return (self.low is None or self.low <= number) and (self.high is None or number <= self.high)

    @property
    def in_words(self) -> str:
        if self.low is None:
            return "any result" if self.high is None else f"{self.high} or less"
        if self.high is None:
            return f"{self.low} or more"
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"

    @staticmethod
    def read(text: str) -> "Span":
        tidy = text.replace("−", "-").replace("…", "..")
        found = _RANGE.fullmatch(f"{tidy}..{tidy}" if names.is_number(tidy) else tidy)
        if found is None:
            raise Refusal(f'"{text[:20]}" is not a range. Write it as 6..17, 18.., ..5 or 20.')
        low, high = (names.whole_number(end, "A result", -LARGEST, LARGEST) if end else None for end in found.groups())
        if low is not None and high is not None and low > high:
            raise Refusal(f"The range {low}..{high} runs backwards. Put the lower number first.")
        return Span(low, high)


@plain_data
class Band:
    span: Span
    target: Amount | None = None
    own: Amount | None = None  # It is written `self=`.
    counter: bool = False
    say: str = ""

    @property
    def effect(self) -> str:
        parts = [f"{who} {amount} HP" for who, amount in (("target", self.target), ("self", self.own)) if amount]
        if self.counter:
            parts.append("a counterattack")
        return ", ".join(parts) or self.say or "nothing"


@plain_data
class Table:
    name: str
    dice: Notation | None  # None stands for the roller's own dice box.
    against: Against = ""
    bands: tuple[Band, ...] = ()

    @property
    def title(self) -> str:
        return self.name[:1].upper() + self.name[1:]

    @property
    def takes_target(self) -> bool:
        return self.against == "roll" or any(band.target or band.counter for band in self.bands)

    @property
    def only_heals(self) -> bool:
        signs = {band.target.sign for band in self.bands if band.target}
        return signs == {1}

    def band_for(self, number: int) -> Band | None:
        """Returns the first band that fits."""
        return next((band for band in self.bands if number in band.span), None)


@plain_data
class Tables:
    """All of a guild's dice."""

    rolls: dict[str, Table] = field(default_factory=dict)
    dc: int | None = None
    ties: dict[str, str] = field(default_factory=dict)  # A trait's folded name leads to the name of a roll.

    def tied_to(self, trait: str) -> Table | None:
        """A trait that nobody has tied makes the roll that has its name, if there is one (DM-4)."""
        return self.rolls.get(self.ties.get(trait_key(trait), trait_key(trait)))


def trait_key(name: str) -> str:
    """Returns a trait's name as a line of the tables can hold it."""
    return names.fold(straighten(name))
