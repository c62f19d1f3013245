import icepool
import pytest

from rollkeeper.systems.sentius import odds
from rollkeeper.systems.sentius.rolls import Check


@pytest.mark.parametrize(("rank", "die", "bonus"), [("Untrained", 12, 0), ("Professional", 8, 4), ("Master", 4, 8)])
def test_a_check_and_an_attack(rank, die, bonus):
    total, check = icepool.d(die) + bonus + icepool.d6, Check(rank, 6)
    grades = total.map(lambda n: 0 if n >= 16 else 1 if n >= 12 else 2 if n >= 9 else 3)
    assert list(odds.grades(check).values()) == [grades.probability(n) for n in range(4)]
    landed = total.map(lambda n: "critical" if n >= 15 else "hit" if n >= 11 else "miss")
    assert odds.attack(check, 11) == {kind: landed.probability(kind) for kind in ("miss", "hit", "critical")}
