import pytest

from rollkeeper.app.host import round_trip
from tests.support import Battle


@pytest.fixture
def in_phases():
    """Makes a battle in phases, at the start of the players' phase."""
    made = []

    def make(system, *adds):
        made.append(fight := Battle(live=True, system=system))
        return fight(*(f"add {add}" for add in adds), "phases sides", "npc-dice app", "start")

    yield make
    for fight in made:
        fight.close()


def test_an_npc_who_can_hit_nobody_passes(in_phases):
    fight = in_phases("sdn", "Aria party hp=30 combat=5 mobility=6", "Goon foes hp=8 combat=1", "Boss foes combat=10")
    lines = round_trip.answer(fight("Aria: heal Aria 1").encounter, [], moves_on=True)
    assert fight.turn == (2, "Aria")
    assert "There is nobody whom Goon can attack." in fight.log
    assert "Goon can" not in " ".join(lines)


def test_an_npc_with_two_actions_attacks_twice(in_phases):
    fight = in_phases("wanderer", "Aria party", "Ogre foes actions=2")
    lines = round_trip.answer(fight("Aria: ogre 9").encounter, [], moves_on=True)
    assert "Aria twice" in lines[-1]
    assert round_trip.decisions(fight.encounter.context()) == 0


def test_one_who_is_disarmed_does_not_hold_up_spread(in_phases):
    fight = in_phases("jorunis", "Aria party", 'Raider x2 foes skills="Axe 50" weapons="Axe: E6 B3"')
    fight("next", "effect r1 Disarmed", "spread")
    assert fight.json["to_act"] == ["Raider 1"]
    assert any("Raider 1 has dropped the Axe" in line for line in fight.log)
