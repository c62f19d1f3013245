"""The odds of an attack as it is declared. They stop at the net, unless the host's own chart goes further."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Chance
from rollkeeper.systems.jorunis import blow as steps
from rollkeeper.systems.jorunis import charts, odds, rolls
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.tables import AIM_MODIFIERS, IGNORE, House

_REACH = 400  # Fewer than one roll in 100,000 opens further, and a chart may end at 9999.


@cache
def _roll_above(number: int, house: House) -> float:
    return float(odds.open_ended_above(number, house) if abs(number) <= _REACH else number < 0)


def chance(state: State, exchange: Exchange) -> Chance | None:
    """None while a skill is still to be asked for."""
    if exchange.kind not in (steps.WEAVE, steps.ROLLS) or exchange.questions:
        return None
    blow, house = Blow.of(exchange), House.of(state.rules)
    if exchange.kind == steps.WEAVE:
        results = odds.skill_roll(rolls.RollData.of(exchange.rolls[0]).under or 0, house)
        woven = names.percent(sum(share for result, share in results.items() if result.succeeds))
        return Chance(f"{woven} to weave", f"{woven} that it takes shape. The attack comes after that.")

    attack = (Fighter.at(state, blow.by).skill(blow.skill) or 0) + AIM_MODIFIERS[blow.aim] + blow.modifier
    guard = None if blow.defence == IGNORE else Fighter.at(state, blow.target).skill(blow.defence_skill) or 0
    bonuses = [(bonus, float(share)) for bonus, share in odds.net_bonuses(attack, guard, house, blow.defence_value)]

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
