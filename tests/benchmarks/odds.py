import math

from rollkeeper.core.model.state import State
from rollkeeper.systems.sonder import odds
from tests import icepool_rules
from tests.benchmarks.timing import Ratio, against, best_times

ATTACK, DEFENSE = (12, 6, 1), (12, 5, 2)


def ours():
    odds.successes.cache_clear()
    return odds.wounds(State(), odds.successes(*ATTACK), odds.successes(*DEFENSE), 1, capped=False)


def theirs():
    return icepool_rules.wounds(ATTACK, DEFENSE, 1, light=False)


def run():
    assert all(map(math.isclose, ours().values(), theirs().values()))
    own, other = best_times(ours, theirs, runs=20)
    yield Ratio("Sonder's odds, speed beside icepool", other / own, 20, against(own, other), at_least=True)
