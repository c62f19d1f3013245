"""SDN with several attacks open at once."""

import pytest

from rollkeeper.core.play import declarations
from rollkeeper.systems.sdn.system import SYSTEM

ABLE, WEAK = "combat=9 mobility=3 hp=10 die=6", "combat=1 mobility=1"


@pytest.fixture
def fight(duel):
    made = duel(
        ABLE, "combat=1 mobility=1 hp=1", f"Bo party {ABLE}", "Thug foes combat=1 mobility=1 hp=30", start=False
    )
    return made("phases sides", "start", "Ace: attack Goon", "Bo: attack Goon")


def test_an_attack_on_one_who_fell_first_is_withdrawn(fight):
    fight("Ace: 2 3", "Ace: 6")
    assert (fight.json["to_act"], fight.state.exchanges) == (["Bo"], {})


def test_a_hit_whose_damage_came_too_late_is_proposed_with_the_same_dice(fight):
    fight("roll Ace 2 3", "roll Bo 1 4", "resolve", "roll Ace 6", "roll Bo 5", "resolve")
    [again] = declarations.proposals(fight.state).values()
    assert (fight.json["to_act"], again.target, again.dice) == (["Bo"], fight.id("Thug"), (1, 4))
    assert declarations.made_by(fight.state, fight.id("Bo")) == []


def test_a_villainous_hit_is_declined_from_behind_another_attack(fight):
    fight("Bo: 2 9")
    fight(next(offer.line for offer in SYSTEM.actions.offers(fight.state) if offer.label == "Bo declines"))
    assert list(fight.json["waiting"]) == ["Ace"]


def test_a_late_mobility_regroups_neighbours(duel):
    fight = duel("mobility=1", "combat=1", "Bo party mobility=1", start=False)("phases neighbours", "start")
    fight("roll Ace 9", "roll Bo 5", "roll Goon 4", "resolve")
    assert fight.json["acting"] == ["Ace", "Bo"]
    assert fight("answer 4", "resolve").json["acting"] == ["Ace"]
    assert [fight("next").json["to_act"] for _ in range(2)] == [["Goon"], ["Bo"]]
