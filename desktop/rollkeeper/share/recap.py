"""The recap of an event, as plain data. It holds only what the players may know."""

from dataclasses import dataclass, field
from math import ceil

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data

COLUMNS = ("Name", "Hits", "Heals", "Criticals", "Luck", "Turns", "Time")
SPARKS = "Health at the start, then after each round (░ is down)"
LUCK = "Luck is how much better the average roll was than the expected one. Time leaves out breaks."
_BARS = "▁▂▃▄▅▆▇█"


@plain_data
class Moment:
    """What someone did, worded to follow their name. Several people can share the `brief` wording."""

    text: str = "took part"
    brief: str = "took part"


@plain_data
class TurningPoint:
    text: str
    weight: int


@dataclass(slots=True)
class Person:
    name: str
    is_player: bool
    feats: dict[str, int] = field(default_factory=dict)
    rolls: list[tuple[float, float]] = field(default_factory=list)  # What each came to, and would on average.
    turns: int = 0
    seconds: float = 0
    best: Moment = field(default_factory=Moment)
    who: int = 0


@dataclass(slots=True)
class Line:
    """A line of the chart shows health over time, as shares of the maximum."""

    name: str
    is_party: bool  # It is true for a player, and for any side that has one.
    points: list[tuple[float, float]] = field(default_factory=list)  # Rounds gone by, and the share then.

    @property
    def sparks(self) -> str:
        """Draws a bar for the start, and one for the end of each round."""
        ends = {ceil(at): share for at, share in self.points}
        return "".join(_BARS[round(share * (len(_BARS) - 1))] if share else "░" for share in ends.values())


@dataclass(slots=True)
class Battle:
    title: str
    story: dict[int, list[str]] = field(default_factory=dict)  # By round; 0 is before the first.
    sides: list[Line] = field(default_factory=list)
    people: list[Line] = field(default_factory=list)

    @property
    def rounds(self) -> int:
        return max((ceil(line.points[-1][0]) for line in self.sides), default=0)

    def is_dashed(self, side: Line) -> bool:
        """Only the first side of players is drawn solid, so that two such sides can be told apart."""
        return side is not next((each for each in self.sides if each.is_party), None)

    @property
    def has_sparks(self) -> bool:
        """A short battle has no bars, since two or three beside a name look like the chart's key."""
        return self.rounds > 2


@dataclass(slots=True)
class Recap:
    title: str
    about: str
    battles: list[Battle]
    people: list[Person]
    rolls_under: bool
    turning_points: list[TurningPoint] = field(default_factory=list)

    @property
    def players(self) -> list[Person]:
        return [person for person in self.people if person.is_player]

    def cells(self, person: Person) -> tuple[str, ...]:
        feats = (str(person.feats.get(feat, 0)) for feat in ("hit", "heal", "critical"))
        return person.name, *feats, self._luck(person), str(person.turns), names.clock(person.seconds)

    def _luck(self, person: Person) -> str:
        if not person.rolls:
            return "–"
        rolled, expected = (sum(column) / len(person.rolls) for column in zip(*person.rolls, strict=True))
        edge = round(expected - rolled if self.rolls_under else rolled - expected, 1) + 0
        return f"{edge:+.1f} ({rolled:.1f} v {expected:.1f}, {names.counted(len(person.rolls), 'roll')})"


def round_title(number: int) -> str:
    return f"Round {number}" if number else "Before the first round"
