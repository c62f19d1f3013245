"""Codex Jorunis with several attacks open at once."""

import pytest

from rollkeeper.core.play import declarations
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.system import SYSTEM


@pytest.fixture
def fight(duel):
    return duel("", "", "Bo party", "Troll foes", start=False)("phases sides", "start")


def offered(fight):
    return {offer.label: offer.line for offer in SYSTEM.actions.offers(fight.state)}


def test_a_defence_goes_to_the_attack_that_is_meant(fight):
    fight("Aria: attack Ogre", "Bo: attack Ogre", "Bo: defend Ogre Block")
    assert [Blow.of(each).defence for each in fight.state.stack] == ["Dodge", "Block"]
    fight("roll Ogre 50", "defend Ogre Counterstrike")
    assert [Blow.of(each).defence for each in fight.state.stack] == ["Dodge", "Counterstrike"]


def test_an_attack_is_withdrawn_at_a_later_step_with_its_first_die(fight):
    fight("Aria: attack Ogre", "Aria: 61 90", "fell Ogre fainted")
    [again] = declarations.proposals(fight.state).values()
    assert (fight.json["to_act"], again.target, again.result) == (["Aria", "Bo"], fight.id("Troll"), 61)


def test_an_attack_declared_on_the_helpless_goes_on(fight):
    assert list(fight("fell Ogre fainted", "Aria: attack Ogre").json["waiting"]) == ["Aria"]


def test_tactical_advantage_outlasts_an_allys_attack(fight):
    fight("Aria: trip Ogre", "hit", "answer yes", "resolve", "Bo: attack Troll")
    assert "Pass it up" not in offered(fight)
    fight(offered(fight)["Aria: Tactical Advantage on Ogre…"])
    assert [Blow.of(each).attacker for each in fight.state.stack] == [fight.id("Bo"), fight.id("Aria")]


def test_a_chart_button_answers_its_own_attack(fight):
    fight("Aria: attack Ogre", "Bo: attack Troll", "Bo: 61 90")
    with fight.state.focused_on(fight.state.stack[1].id):
        line = offered(fight)["2d6"]
    assert [each.kind for each in fight(line).state.stack] == ["attack", "hit"]
