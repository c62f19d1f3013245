"""What a target's button says. The charts are made up."""

import pytest

from rollkeeper.core.common import names
from rollkeeper.systems.jorunis import odds
from rollkeeper.systems.jorunis.system import SYSTEM
from rollkeeper.systems.jorunis.tables import House


def chance(fight):
    return SYSTEM.exchanges.chance(fight.state, fight.state.blocking)


def load(fight, folder, *rows):
    (path := folder / "attack.csv").write_text("\n".join(["chart,min,max,result,dice", *rows]))
    return fight(f'charts "{path}"')


def test_without_a_chart_it_stops_at_the_net(duel):
    found = chance(duel()("ogre aim=head mod=5 defend=ignore"))
    assert (found.short, found.long) == ("net about 95", "Half the time, the net is 70 to 120.")


@pytest.mark.parametrize("rules", [(), ("under equal", "open-ended continues")])
def test_the_hosts_chart_gives_the_chance_to_hit(duel, tmp_path, rules):
    fight = load(duel(rules=rules), tmp_path, "melee,-9999,79,miss,", "melee,80,119,hit,1", "melee,120,9999,hit,2")
    exact = odds.net_above(79, 60, 70, House.of(fight.state.rules), 55)
    assert chance(fight("ogre value=55")).short == f"{names.percent(exact)} hit"


def test_holds_and_gaps_are_told_apart(duel, tmp_path):
    fight = load(duel(), tmp_path, "grapple,,60,miss,", "grapple,91,,hold,")
    assert chance(fight("grapple ogre defend=ignore")).short == "0% hit · 50% hold · 30% unlisted"
    assert chance(fight("cancel", "ogre")).short.startswith("net about")


def test_a_dysha_shows_its_weaving_and_an_unknown_skill_nothing(duel):
    fight = duel("race=muadra skill.Dysha=60", "dodge=")
    assert chance(fight("dysha ogre penalty=10")).short == "49% to weave"
    assert chance(fight("cancel", "ogre")) is None
