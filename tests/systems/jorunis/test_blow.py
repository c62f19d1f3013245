"""What an open attack stores, which released versions wrote in the same form."""

import json

from rollkeeper.systems.jorunis.blow import Blow


def test_an_attack_stores_what_it_has_paid_and_reads_it_back(duel):
    fight = duel()("ogre defend=counter 50 45")
    exchange, (aria, ogre) = fight.state.blocking, fight.state.combatants
    stored = exchange.data["blow"]
    assert stored["paid"] == [[aria, "attack"], [ogre, "defence"]]
    assert stored["facts_before"] == [[aria, "ready", None], [ogre, "may-return-on", None]]
    assert "cost" not in stored
    assert json.loads(json.dumps(exchange.data)) == exchange.data
    cost = Blow.of(exchange).cost
    assert (cost.paid, cost.facts_before) == (exchange.paid, exchange.facts_before)
    assert Blow.of(exchange).into(exchange) == exchange


def test_a_question_about_a_sheet_follows_a_change_of_name(duel):
    fight = duel(ogre="armour=")("ogre 50 45 2 41 9", "Thorax", "set Ogre name=Troll")
    assert [each.prompt for each in fight.state.blocking.questions] == ["Troll's armour at the Thorax, against edge?"]
