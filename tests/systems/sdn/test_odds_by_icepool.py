import icepool
import pytest

from rollkeeper.systems.sdn import odds
from rollkeeper.systems.sdn.tables import Damage


@pytest.mark.parametrize("target", range(0, 22, 3))
def test_results_and_damage(target):
    times = icepool.map(
        lambda one, other: 2 if one + other < target else int(min(one, other) < target), icepool.d10, icepool.d10
    )
    assert list(odds.check_odds(target).values()) == [times.probability(n) for n in (2, 1, 0)]
    damage = icepool.map(lambda n, die: n and n * die + 3, times, icepool.d6)
    assert odds.damage_odds(target, Damage.of(6, 5)) == {amount: damage.probability(amount) for amount in damage}
