"""Finds exact odds by putting every face of every die through the functions that play uses."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import TypeVar, get_args

from rollkeeper.systems.sentius import outcome
from rollkeeper.systems.sentius.outcome import OUR_RULINGS, Blow, Body, Grade, Harm, HouseRules, Landing
from rollkeeper.systems.sentius.rolls import Check

_Result = TypeVar("_Result")


def _throws(*sizes: int) -> Iterator[tuple[tuple[int, ...], Fraction]]:
    throws = list(product(*(range(1, size + 1) for size in sizes)))
    return ((faces, Fraction(1, len(throws))) for faces in throws)


def _chances(check: Check, results: Sequence[_Result], judge: Callable[[int], _Result]) -> dict[_Result, Fraction]:
    found = dict.fromkeys(results, Fraction())
    for faces, chance in _throws(check.rung.die, check.grit):
        found[judge(sum(faces) + check.bonus)] += chance
    return found


def grades(check: Check) -> dict[Grade, Fraction]:
    """Returns the chance of each of a check's four results, best first."""
    return _chances(check, get_args(Grade), outcome.grade)


def passes(check: Check) -> Fraction:
    found = grades(check)
    return found["critical"] + found["success"]


def attack(check: Check, defense: int, rules: HouseRules = OUR_RULINGS) -> dict[Landing, Fraction]:
    """`hit` leaves out the criticals, so the three come to 1."""
    return _chances(check, get_args(Landing), lambda total: outcome.landing(total, defense, rules))


def shrinks(die: int, count: int = 1) -> Fraction:
    """Returns the chance that any of `count` Armor or Health dice is low."""
    return sum((chance for faces, chance in _throws(*[die] * count) if outcome.is_low(faces)), Fraction())


def steps_lost(body: Body, harm: Harm, rules: HouseRules = OUR_RULINGS) -> dict[int, Fraction]:
    """Returns the chance of losing each number of steps, from the cybernetic and Health dice together."""
    bodies = {body.shrunk(harm.steps): Fraction(1)}
    for _ in range(harm.checks):
        after = defaultdict[Body, Fraction](Fraction)
        for each, chance in bodies.items():
            low = shrinks(each.checked_die(rules)) if each.health else Fraction()
            after[each] += chance * (1 - low)
            after[each.shrunk(1)] += chance * low
        bodies = after
    whole = body.health + body.cybernetic
    return dict(sorted((whole - each.health - each.cybernetic, chance) for each, chance in bodies.items() if chance))


def attack_steps_lost(
    check: Check, defense: int, blow: Blow, body: Body, rules: HouseRules = OUR_RULINGS
) -> dict[int, Fraction]:
    """Does the same for a whole attack, from the roll to the last Health check. A miss loses no steps."""
    found = defaultdict[int, Fraction](Fraction)
    for landing, chance in attack(check, defense, rules).items():
        struck = replace(blow, critical=landing == "critical")
        harm = Harm() if landing == "miss" else outcome.harm(struck, body.net(struck), rules)
        for steps, share in steps_lost(body, harm, rules).items():
            found[steps] += chance * share
    return {steps: chance for steps, chance in sorted(found.items()) if chance}


def morale_holds(grit: int, health_die: int, bolster: int = 0, rules: HouseRules = OUR_RULINGS) -> Fraction:
    held = (chance for (face,), chance in _throws(grit) if outcome.morale_holds(face, bolster, health_die, rules))
    return sum(held, Fraction())
