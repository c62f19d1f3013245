"""What holds in a phase, whatever the system."""

import pytest

from rollkeeper import systems
from rollkeeper.core.ruleset import reference

KEYS = ("wanderer", "sonder", "sdn", "sentius", "jorunis")


@pytest.mark.parametrize("key", KEYS)
def test_the_reference_has_each_ruling_on_phases_once(key):
    rulings = [article.ruling for article in reference.articles(systems.load(key))]
    assert [rulings.count(each) for each in ("Phases", *(f"P-{n}" for n in range(1, 9)))] == [1] * 9


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize("key", KEYS)
def test_spread_needs_nothing_on_a_sheet_and_leaves_players_alone(battle, key, live):
    adds = "Ada party", "Bo party", "Gnoll x3 foes mob=yes", "Rival foes player=yes"
    fight = battle(*adds, system=key, start=False, live=live)("phases sides foes", "start", "spread")
    aimed = {fight.state.name(who): fight.state.name(made.target) for who, [made] in fight.state.declarations.items()}
    assert aimed == {"Gnoll 1": "Ada", "Gnoll 2": "Bo", "Gnoll 3": "Ada"}
    assert len(fight.state.exchanges) == 3
