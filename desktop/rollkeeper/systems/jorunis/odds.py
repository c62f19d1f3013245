"""Exact chances, counted over the same functions that judge a roll in play."""

from collections import Counter
from fractions import Fraction
from functools import cache

from rollkeeper.systems.jorunis import rolls
from rollkeeper.systems.jorunis.rolls import D100, Result
from rollkeeper.systems.jorunis.tables import OUR_RULINGS, House


def skill_roll(skill: int, house: House = OUR_RULINGS) -> dict[Result, Fraction]:
    counts = Counter(rolls.skill_result(die, skill, house) for die in D100)
    return {result: Fraction(counts[result], len(D100)) for result in Result}


def defence(skill: int, house: House = OUR_RULINGS, value: int | None = None) -> dict[Result, Fraction]:
    """`value` takes the place of the usual 60% of the skill."""
    return skill_roll(rolls.defence_value(skill) if value is None else value, house)


@cache
def _ways(dice: int) -> Counter[int]:
    if not dice:
        return Counter({0: 1})
    ways = Counter[int]()
    for total, count in _ways(dice - 1).items():
        ways.update({total + record_opponent: count for record_opponent in range(1, 7)})
    return ways


def stat_roll(dice: int, stat: int, house: House = OUR_RULINGS) -> Fraction:
    """That this many d6 come to under the stat."""
    return Fraction(sum(count for total, count in _ways(dice).items() if rolls.is_under(total, stat, house)), 6**dice)


def open_ended_above(number: int, house: House = OUR_RULINGS) -> Fraction:
    """That an open-ended d100 comes to more than `number`."""
    known: dict[int, Fraction] = {}

    def chance(dice: tuple[int, ...]) -> Fraction:
        total = rolls.open_total(dice)
        is_falling = dice[0] in rolls.LOW
        # A roll that goes on moves one way only, so once it is past the number the rest cannot matter.
        if not rolls.is_open(dice, house) or (total > number) != is_falling:
            return Fraction(total > number)
        if total not in known:
            known[total] = sum((chance((*dice, die)) for die in D100), Fraction()) / len(D100)
        return known[total]

    return sum((chance((die,)) for die in D100), Fraction()) / len(D100)


def net_bonuses(attack: int, guard: int | None, house: House, value: int | None = None) -> list[tuple[int, Fraction]]:
    """Lists what may be added to the attack's dice, with its chance. A `guard` of None stands for Ignore."""
    if guard is None:
        return [(attack, Fraction(1))]
    return [(attack - rolls.defence_share(result, guard), p) for result, p in defence(guard, house, value).items()]


def net_above(
    number: int, attack: int, defence_skill: int | None, house: House = OUR_RULINGS, value: int | None = None
) -> Fraction:
    """Gives the chance that an attack nets more than `number`. `attack` is the skill with its modifiers."""
    bonuses = net_bonuses(attack, defence_skill, house, value)
    return sum((chance * open_ended_above(number - bonus, house) for bonus, chance in bonuses), Fraction())
