import json

import pytest

from rollkeeper.core.ruleset.words import quote


def own(**trait):
    return f"own={quote(json.dumps([{'name': 'Tail Sweep', **trait}]))}"


def test_a_boss_attack_uses_the_same_effects(battle):
    sweep = own(uses=2, target="enemies", effects=[{"do": "attack"}, {"do": "disadvantage", "on": "defense"}])
    fight = battle(f"Drake foes {sweep}", "Aria party", "Brén party")("use Tail Sweep")
    assert fight.modes == {"Drake": "normal", "Aria": "disadvantage", "Brén": "disadvantage"}
    assert (fight("12 3 15").hp, fight.of("Drake")["uses"]) == ({"Drake": 5, "Aria": 4, "Brén": 5}, {"Tail Sweep": 1})


def test_a_heal_that_also_hides(battle):
    mend = own(uses=1, effects=[{"do": "heal", "amount": 3}, {"do": "hide"}])
    fight = battle(f"Drake foes {mend}", "Aria party")("hp Drake -4", "tail", "next")
    assert fight.hp["Drake"] == 4
    assert "hidden by Tail Sweep" in fight.refused("attack Drake")


def test_a_passive(battle):
    scales = own(effects=[{"do": "add-hp", "amount": 4}, {"do": "widen-criticals", "amount": 2}])
    fight = battle(f"Drake foes {scales}", "Aria party")("aria 18 17")
    assert (fight.hp, list(fight.json["waiting"])) == ({"Drake": 9, "Aria": 4}, ["Drake", "Aria"])


@pytest.mark.parametrize(
    ("trait", "reason"),
    [
        ({"name": "heal", "effects": [{"do": "go-first"}]}, "built-in name"),
        ({"effects": []}, "at least one effect"),
        ({"effects": [{"do": "attack"}]}, "not an effect of a passive"),
        ({"uses": 1, "target": "ally", "effects": [{"do": "attack"}]}, "aimed at enemies"),
        ({"uses": 1, "target": "enemy", "effects": [{"do": "heal", "amount": 1}]}, "own side"),
        ({"effects": [{"do": "add-hp", "amount": -9}]}, "from 1 to 99"),
        ({"effects": [{"do": "add-uses", "amount": 1, "of": "Swift"}]}, "built-in active"),
        ({"effects": [{"do": "explode"}]}, "JSON list of traits"),
    ],
)
def test_a_trait_that_makes_no_sense_is_refused(battle, trait, reason):
    assert reason in battle(start=False).refused(f"add Drake foes {own(**trait)}")
