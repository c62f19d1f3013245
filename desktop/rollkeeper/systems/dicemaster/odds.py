"""The exact chance of each band of a table, and warnings about its overlaps and gaps."""

from functools import lru_cache
from itertools import accumulate, pairwise

from rollkeeper.core.common.notation import Notation
from rollkeeper.core.common.values import plain_data
from rollkeeper.systems.dicemaster.bands import Band, Span, Table

USUAL_DICE = Notation(1, 20)  # This is the add-on's dice box until a player changes it.


@lru_cache(maxsize=16)
def _ways_below(sizes: tuple[int, ...]) -> list[int]:
    """Counts, for each step above the lowest sum, the ways for these dice to fall below it."""
    below = [0, 1]
    for sides in sizes:
        last = len(below) - 1
        ways = (below[min(step, last)] - below[max(step - sides, 0)] for step in range(1, last + sides))
        below = [0, *accumulate(ways)]
    return below


@plain_data
class Spread:
    """The numbers that a roll can look up."""

    sizes: tuple[int, ...]
    low: int

    @property
    def high(self) -> int:
        return self.low + sum(self.sizes) - len(self.sizes)

    @staticmethod
    def of(dice: Notation, less: Notation | int = 0) -> "Spread":
        """Taking a die away spreads the result just as adding one does, only from a lower start."""
        sizes, low = (dice.sides,) * dice.count, dice.count + dice.bonus
        if isinstance(less, int):
            return Spread(sizes, low - less)
        return Spread(sizes + (less.sides,) * less.count, low - less.count * less.sides - less.bonus)

    def share(self, low: int, high: int) -> float:
        below = _ways_below(self.sizes)
        return (below[high - self.low + 1] - below[low - self.low]) / below[-1]


def spread_for(table: Table, own: Notation = USUAL_DICE, other: Notation = USUAL_DICE, dc: int = 0) -> Spread:
    """`own` and `other` are the dice boxes of the roller and the target."""
    less = (table.dice or other) if table.against == "roll" else dc if table.against == "dc" else 0
    return Spread.of(table.dice or own, less)


def _stretches(table: Table, low: int, high: int) -> list[tuple[int, int, list[int]]]:
    """Cuts the numbers from `low` to `high` wherever a band begins or ends, and lists the bands that fit each piece."""
    cuts = {band.span.low for band in table.bands if band.span.low is not None}
    cuts |= {band.span.high + 1 for band in table.bands if band.span.high is not None}
    edges = sorted({low, high + 1, *(cut for cut in cuts if low < cut <= high)})
    return [
        (start, end - 1, [place for place, band in enumerate(table.bands) if start in band.span])
        for start, end in pairwise(edges)
    ]


def shares(table: Table, spread: Spread) -> list[float]:
    """Gives the chance of each band, and last the chance that none fits."""
    found = [0.0] * (len(table.bands) + 1)
    for low, high, fitting in _stretches(table, spread.low, spread.high):
        found[fitting[0] if fitting else -1] += spread.share(low, high)
    return found


def chances(table: Table, spread: Spread) -> list[tuple[Band | None, float]]:
    return list(zip((*table.bands, None), shares(table, spread), strict=True))


def warnings(table: Table) -> list[str]:
    """Finds overlaps, and gaps between two bands. Results beyond all the bands are an ordinary miss."""
    ends = [end for band in table.bands for end in (band.span.low, band.span.high) if end is not None] or [0]
    below, above = min(ends) - 1, max(ends) + 1
    pieces, found = _stretches(table, below, above), []
    for low, high, fitting in pieces:
        span = Span(None if low == below else low, None if high == above else high).in_words
        if len(fitting) > 1:
            first, second = (table.bands[place].span for place in fitting[:2])
            found.append(f"{table.title}: {first} and {second} overlap at {span}, where the first applies.")
        elif not fitting and below < low and high < above:
            found.append(f"{table.title}: there is a gap at {span}, where nothing happens.")
    return found
