"""Sonder with several attacks open at once."""

import pytest

from rollkeeper.systems.sonder.attacks import Attack
from rollkeeper.systems.sonder.system import SYSTEM


@pytest.fixture
def sides(duel):
    return lambda *adds, **more: duel(*adds, start=False, **more)("phases sides", "start")


def offered(fight):
    return {offer.label: offer.line for offer in SYSTEM.actions.offers(fight.state)}


def reasons(fight, place):
    return [" ".join(exchange.rolls[place].why) for exchange in fight.state.stack]


def test_a_block_and_an_aim_find_their_own_attack(sides):
    fight = sides("weapon=Sword", "weapon=Sword", "Cato party weapon=Sword", "Troll foes weapon=Sword shield=yes")
    fight("Brén: attack Ogre", "Cato: attack Troll")
    fight(offered(fight)["Troll: Shield Block"], 'react Cato "Targeted Strike" part=arm')
    assert ["Shield Block" in why for why in reasons(fight, 1)] == [False, True]
    assert ["Targeted Strike" in why for why in reasons(fight, 0)] == [False, True]


def test_a_button_changes_the_attack_that_it_was_shown_for(sides):
    fight = sides("weapon=Sword", "weapon=Sword shield=yes", "Cato party weapon=Sword")
    fight("Brén: attack Ogre", "Cato: attack Ogre")
    with fight.state.focused_on(fight.state.stack[1].id):
        line = offered(fight)["Ogre: Shield Block"]
    assert ["Shield Block" in why for why in reasons(fight(line), 1)] == [False, True]


def test_anyone_in_the_phase_provokes_by_moving(sides):
    fight = sides("weapon=Sword", "weapon=Sword", "Cato party weapon=Sword")(
        "next", "next", "Brén: attack Ogre", "Cato: move"
    )
    fight(offered(fight)["Ogre: Attack of Opportunity on Cato, if they left range 2"])
    assert [fight.state.name(each.rolls[0].who) for each in fight.state.stack] == ["Brén", "Ogre"]


@pytest.mark.parametrize("has_begun", [False, True])
def test_inspiration_reaches_an_open_attack_or_is_kept(sides, has_begun):
    fight = sides("weapon=Sword", "weapon=Sword", "Cato party weapon=Sword")
    fight("Cato: inspiration Brén", "Brén: attack Ogre")
    if has_begun:
        fight("roll Brén 2")
    fight("Cato: 2")
    assert bool(Attack.of(fight.state.blocking).bonus) != has_begun
    assert bool(fight("miss").state.effects) == has_begun


def test_a_sneak_attack_leads_into_the_first_phase(duel):
    fight = duel(start=False)("phases sides", "Brén: sneak", 'Brén: "Sneak Attack" Ogre', "hit")
    assert (fight.json["round"], fight.json["to_act"], fight.json["waiting"]) == (1, ["Brén"], {})
