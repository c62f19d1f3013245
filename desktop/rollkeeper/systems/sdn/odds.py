"""Exact odds, counted over every throw with the functions that settle play."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from rollkeeper.systems.sdn.tables import DICE, SIDES, Damage, Result, result_of

_THROWS = tuple(product(range(1, SIDES + 1), repeat=DICE))


@cache
def check_odds(target: int) -> dict[Result, Fraction]:
    """Gives the chance of each result, best first."""
    counts = Counter(result_of(dice, target) for dice in _THROWS)
    return {result: Fraction(counts[result], len(_THROWS)) for result in Result}


def success_chance(target: int) -> Fraction:
    return 1 - check_odds(target)[Result.FAILURE]


def damage_odds(target: int, damage: Damage) -> dict[int, Fraction]:
    """Gives the chance of each amount from one attack, lowest first. A miss is 0."""
    chances: dict[int, Fraction] = {}
    for result, chance in check_odds(target).items():
        for die in range(1, damage.sides + 1):
            amount = damage.total(die, result)
            chances[amount] = chances.get(amount, Fraction()) + chance / damage.sides
    return {amount: chance for amount, chance in sorted(chances.items()) if chance}


def mean_damage(target: int, damage: Damage) -> Fraction:
    return sum((amount * chance for amount, chance in damage_odds(target, damage).items()), Fraction())
