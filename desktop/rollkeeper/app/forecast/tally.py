"""What many battles came to."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, TypeVar

from rollkeeper.app.forecast import Pace
from rollkeeper.core.model.state import State
from rollkeeper.core.play.simulation import Ending

_Number = TypeVar("_Number", int, float)
_Z = 1.96  # This gives 95% confidence.


def quantile(counts: Counter[_Number], share: float) -> _Number:
    """Returns the least value that this share of the battles did not exceed."""
    wanted, seen = share * counts.total(), 0
    for value in sorted(counts):
        seen += counts[value]
        if seen >= wanted:
            return value
    return 0


@dataclass(slots=True)
class Tally:
    """It holds only counts, so that it comes out the same in whatever order the battles are added."""

    wins: Counter[str | None] = field(default_factory=Counter)  # Stalemates count under None.
    rounds: Counter[int] = field(default_factory=Counter)
    lengths: Counter[tuple[int, int]] = field(default_factory=Counter)  # Each is a number of turns and of phases.
    falls: Counter[int] = field(default_factory=Counter)

    def add(self, ending: Ending) -> None:
        self.wins[ending.winner] += 1
        self.rounds[ending.rounds] += 1
        self.lengths[ending.turns, ending.phases] += 1
        self.falls.update(ending.fallen)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.wins + other.wins, self.rounds + other.rounds, self.lengths + other.lengths, self.falls + other.falls
        )

    @property
    def battles(self) -> int:
        return self.wins.total()

    @property
    def has_phases(self) -> bool:
        return any(phases for _, phases in self.lengths)

    def share(self, *sides: str | None) -> float:
        return sum(self.wins[side] for side in sides) / self.battles

    def margin(self, *sides: str | None) -> float:
        """Measures to the farther end of Wilson's interval, so it is not zero even if one side has always won."""
        count, share = self.battles, self.share(*sides)
        centre = (share + _Z**2 / (2 * count)) / (1 + _Z**2 / count)
        half = _Z * math.sqrt(share * (1 - share) / count + _Z**2 / (4 * count**2)) / (1 + _Z**2 / count)
        return abs(centre - share) + half

    def minutes(self, pace: Pace, share: float = 0.5) -> float:
        seconds = Counter[float]()
        for (turns, phases), battles in self.lengths.items():
            seconds[turns * pace.turn + phases * pace.phase] += battles
        return quantile(seconds, share) / 60

    def figures(self, state: State, pace: Pace) -> dict[str, Any]:
        sides = dict.fromkeys(combatant.side for combatant in state.combatants.values())
        sides |= dict.fromkeys(filter(None, self.wins))  # A trigger may have brought another side.
        spread = {"median": 0.5, "p90": 0.9}
        return {
            "battles": self.battles,
            "wins": {side: self.share(side) for side in sides},
            "margins": {side: self.margin(side) for side in sides},
            "stalemates": self.share(None),
            "rounds": {key: quantile(self.rounds, share) for key, share in spread.items()},
            "minutes": {key: self.minutes(pace, share) for key, share in spread.items()},
            "falls": {c.name: self.falls[c.id] / self.battles for c in state.combatants.values()},
        }
