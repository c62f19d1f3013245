import itertools
from collections import Counter

import pytest

from rollkeeper.core.model.state import State
from rollkeeper.systems.sonder import odds, rolls
from tests import icepool_rules


@pytest.mark.parametrize(
    ("attack", "defense", "ac", "light"),
    [
        ((12, 6, 1), (12, 5, 2), 1, False),
        ((3, 8, 2), (7, 4, 0), 0, True),
        ((0, 6, 2), (2, 10, 2), 4, False),
        ((5, 2, 2), (0, 6, 0), 2, False),
    ],
)
def test_icepool_agrees(attack, defense, ac, light):
    found = odds.wounds(State(), odds.successes(*attack), odds.successes(*defense), ac, capped=light)
    assert found == pytest.approx(icepool_rules.wounds(attack, defense, ac, light))


@pytest.mark.parametrize(("dc", "focus"), [(2, 2), (6, 1), (10, 2)])
def test_every_roll_of_three_dice_counts_as_in_play(dc, focus):
    counts = Counter(rolls.count_successes(dice, dc, focus) for dice in itertools.product(range(1, 11), repeat=3))
    assert odds.successes(3, dc, focus) == tuple(counts[n] / 1000 for n in range(7))
