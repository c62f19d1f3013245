"""The rules written again, in icepool's terms."""

import pytest
from icepool import d6, d100

from rollkeeper.systems.jorunis import odds

OPEN_ENDED = d100.map(lambda first: first + d100 if first >= 96 else first - d100 if first <= 4 else first)


def grade(value):
    """0 to 3: critical success, marginal success, marginal failure, critical failure."""
    return d100.map(lambda die: (1 if die % 5 else 0) if die < min(value, 96) else (2 if die % 5 else 3))


@pytest.mark.parametrize("skill", [0, 1, 5, 6, 50, 95, 96, 120])
def test_a_skill_roll(skill):
    assert list(odds.skill_roll(skill).values()) == [grade(skill).probability(each) for each in range(4)]


@pytest.mark.parametrize(("dice", "stat"), [(2, 3), (3, 12), (4, 15), (5, 31)])
def test_a_stat_roll(dice, stat):
    assert odds.stat_roll(dice, stat) == (dice @ d6).probability("<", stat)


@pytest.mark.parametrize(("attack", "defence"), [(50, None), (65, 70), (-10, 33), (140, 170)])
def test_the_net_of_an_attack(attack, defence):
    share = 0 if defence is None else grade(defence * 6 // 10).map(lambda each: defence * (10, 6, 3, 0)[each] // 10)
    net = OPEN_ENDED + attack - share
    for number in range(-50, 250, 25):
        assert odds.net_above(number, attack, defence) == net.probability(">", number)
