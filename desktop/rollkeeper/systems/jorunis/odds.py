"""Exact chances, counted with the functions that judge a roll in play. They stop at the net, or the host's chart."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Chance
from rollkeeper.systems.jorunis import blow as steps
from rollkeeper.systems.jorunis import charts, rolls
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.rolls import D100, Result
from rollkeeper.systems.jorunis.tables import AIM_MODIFIERS, IGNORE, OUR_RULINGS, House

_REACH = 400  # Fewer than one roll in 100,000 opens further, and a chart may end at 9999.


def skill_roll(skill: int, house: House = OUR_RULINGS) -> dict[Result, Fraction]:
    counts = Counter(rolls.skill_result(die, skill, house) for die in D100)
    return {result: Fraction(counts[result], len(D100)) for result in Result}


def defence(skill: int, house: House = OUR_RULINGS, value: int | None = None) -> dict[Result, Fraction]:
    """Gives the chance of each result of a defence. `value` takes the place of the usual 60% of the skill."""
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
    """Gives the chance that this many d6 come to less than the stat."""
    return Fraction(sum(count for total, count in _ways(dice).items() if rolls.is_under(total, stat, house)), 6**dice)


def open_ended_above(number: int, house: House = OUR_RULINGS) -> Fraction:
    """Gives the chance that an open-ended d100 comes to more than `number`."""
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


def _net_bonuses(attack: int, guard: int | None, house: House, value: int | None = None) -> list[tuple[int, Fraction]]:
    """Lists what may be added to the attack's dice, with its chance. A `guard` of None stands for Ignore."""
    if guard is None:
        return [(attack, Fraction(1))]
    return [(attack - rolls.defence_share(result, guard), p) for result, p in defence(guard, house, value).items()]


def net_above(
    number: int, attack: int, defence_skill: int | None, house: House = OUR_RULINGS, value: int | None = None
) -> Fraction:
    """Gives the chance that an attack nets more than `number`. `attack` is the skill with its modifiers."""
    bonuses = _net_bonuses(attack, defence_skill, house, value)
    return sum((chance * open_ended_above(number - bonus, house) for bonus, chance in bonuses), Fraction())


@cache
def _roll_above(number: int, house: House) -> float:
    return float(open_ended_above(number, house) if abs(number) <= _REACH else number < 0)


def chance(state: State, exchange: Exchange) -> Chance | None:
    """Gives the odds of a declared attack, or None while a skill is still to be asked for."""
    if exchange.kind not in (steps.WEAVE, steps.ROLLS) or exchange.questions:
        return None
    blow, house = Blow.of(exchange), House.of(state.rules)
    if exchange.kind == steps.WEAVE:
        results = skill_roll(rolls.RollData.of(exchange.rolls[0]).under or 0, house)
        woven = names.percent(sum(share for result, share in results.items() if result.succeeds))
        return Chance(f"{woven} to weave", f"{woven} that it takes shape. The attack comes after that.")

    attack = (Fighter.at(state, blow.by).skill(blow.skill) or 0) + AIM_MODIFIERS[blow.aim] + blow.modifier
    guard = None if blow.defence == IGNORE else Fighter.at(state, blow.target).skill(blow.defence_skill) or 0
    bonuses = [(bonus, float(share)) for bonus, share in _net_bonuses(attack, guard, house, blow.defence_value)]

    def above(net: int) -> float:
        return sum(share * _roll_above(net - bonus, house) for bonus, share in bonuses)

    nets = range(bonuses[0][0] - _REACH, attack + _REACH)
    low, middle, high = (nets[bisect_left(nets, -tail, key=lambda net: -above(net))] for tail in (0.75, 0.5, 0.25))
    spread = f"Half the time, the net is {low} to {high}."
    return _by_the_chart(state, blow, above, spread) or Chance(f"net about {middle}", spread)


def _by_the_chart(state: State, blow: Blow, above: Callable[[int], float], spread: str) -> Chance | None:
    rows = charts.Charts.of(state).attack_ranges(blow.chart)
    if not rows:
        return None
    shares = dict.fromkeys((charts.HIT, charts.HOLD, charts.MISS), 0.0)
    for low, high, row in rows:
        shares[row.result] += (1 if low is None else above(low - 1)) - (0 if high is None else above(high))
    shown = {"hit": shares[charts.HIT], "hold": shares[charts.HOLD], "unlisted": 1 - sum(shares.values())}
    parts = [f"{names.percent(round(p, 9))} {word}" for word, p in shown.items() if word == "hit" or round(p, 9)]
    return Chance(" · ".join(parts), f"By your {blow.chart} chart: {names.listing(parts)}. {spread}")
