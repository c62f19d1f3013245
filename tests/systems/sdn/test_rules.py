"""The worked examples, the rulings and the switches."""

from fractions import Fraction as F

import pytest

from rollkeeper import systems
from rollkeeper.core.ruleset import reference
from rollkeeper.systems.sdn import odds, tables
from rollkeeper.systems.sdn.tables import Damage, Result


@pytest.mark.parametrize(
    ("dice", "result"), [("2 3", "Heroic"), ("3 3", "Villainous"), ("5 10", "Villainous"), ("6 6", "Failure")]
)
def test_example_2_a_check_at_6(duel, dice, result):
    fight = duel("intellect=6")(f"intellect {dice}")
    assert any(f"Intellect: {result}, with" in line for line in fight.log)
    assert len(fight.of("Ace")["complications"]) == (result == "Villainous")


@pytest.mark.parametrize(
    ("ace", "defence", "dice", "damage", "told"),
    [
        ("combat=6", 3, "2 9 3", 6, "Villainous"),
        ("combat=6", 3, "1 1 3", 9, "Heroic"),
        ("combat=6", 3, "3 3", 0, "misses"),
        ("combat=5 level=7", 1, "1 2 8", 19, "Heroic"),
        ("combat=4", 3, "1 1", 0, "misses"),
        ("combat=4", 2, "1 1 1", 3, "Villainous"),
        ("combat=6 damage-bonus=2 die=d12", 3, "1 1 12", 29, "Heroic"),
        ("combat=6 damage-bonus=-9", 3, "2 9 1", 0, "Villainous"),
        ("combat=4", 3, "mod=+2 bonus=1 die=d6 1 1 6", 15, "Heroic"),
    ],
)
def test_examples_3_to_6_attacks(duel, ace, defence, dice, damage, told):
    fight = duel(ace, f"mobility={defence} hp=30")(f"goon {dice}")
    assert (30 - fight.hp["Goon"], fight.state.exchanges) == (damage, {})
    assert told in " ".join(fight.log)


@pytest.mark.parametrize(
    ("rule", "maximum", "health", "injured"),
    [
        *[("half", *case) for case in ((11, 6, False), (11, 5, True), (10, 5, True), (7, 4, False))],
        *[("round-up", *case) for case in ((7, 4, True), (7, 5, False), (10, 6, False), (1, 1, False))],
    ],
)
def test_example_7_injured(duel, rule, maximum, health, injured):
    fight = duel(f"hp={maximum}", rules=[f"injured {rule}"])(f"hp Ace -{maximum - health}")
    assert fight.of("Ace")["injured"] is injured
    assert ("Injured ½" in fight.board.rows[0].supplies) is injured


@pytest.mark.parametrize(("rule", "figures"), [("up", (3, 5, "Medium", "d4+2")), ("down", (2, 4, "Near", "d4+1"))])
def test_example_8_halving(duel, rule, figures):
    fight = duel("combat=5 mobility=7 defence-bonus=1 hp=10", rules=[f"halving {rule}"])("hp Ace -5")
    ace = fight.of("Ace")
    assert (ace["attributes"]["Combat"], ace["defence"], ace["move"], ace["damage"]) == figures
    assert (ace["max_hp"], fight.json["order"]) == (10, ["Ace", "Goon"])


def test_example_9_initiative_and_ties_that_remain(duel):
    fight = duel("mobility=2", "mobility=5", "Twin foes mobility=5", start=False)
    fight("start", "roll Ace 7", "roll Goon 4", "roll Twin 4", "resolve")
    assert (fight.json["order"], fight.json["waiting"]) == (["Goon", "Twin", "Ace"], {})
    assert [row.initiative for row in fight.board.rows] == ["9"] * 3
    fight("add Late foes mobility=3", "roll Late 6", "resolve", "place Twin first", *["next"] * 4)
    assert (fight.json["order"], fight.turn, fight.json["waiting"]) == (
        ["Twin", "Goon", "Late", "Ace"],
        (2, "Twin"),
        {},
    )


def test_example_10_downed_and_dead(duel):
    fight = duel("combat=6 mobility=3 hp=3", "combat=6 mobility=3 hp=3", "Medic party", "Boss foes")
    fight("goon 1 1 3", "Boss: use heal Boss", "cancel", "! Goon: ace 1 1 3")
    assert [(row.name, row.health) for row in fight.board.rows[:2]] == [("Ace", "downed"), ("Goon", "dead")]
    assert (fight.hp["Ace"], fight.hp["Goon"]) == (0, 0)
    assert fight("next", "next", "next").turn == (2, "Medic")
    assert "presumed dead" in fight.refused("heal goon 2")
    assert fight("heal ace 1").log[-1] == "Medic heals Ace for 1. Ace is back up with 1/3 Health, and is Injured."
    assert fight("next", "next").turn == (3, "Ace")


@pytest.mark.parametrize(
    ("target", "chances"),
    [
        (1, (0, 0, 1)),
        (2, (0, F(19, 100), F(81, 100))),
        (3, (F(1, 100), F(7, 20), F(16, 25))),
        (6, (F(1, 10), F(13, 20), F(1, 4))),
        (8, (F(21, 100), F(7, 10), F(9, 100))),
        (21, (1, 0, 0)),
    ],
)
def test_exact_odds(target, chances):
    assert odds.check_odds(target) == dict(zip(Result, chances, strict=True))


def test_damage_odds():
    damage = Damage.of(4, combat=6)
    villainous, heroic = F(7, 80), F(1, 400)
    spread = {0: F(16, 25), 4: villainous, 5: villainous + heroic, 6: villainous, 7: villainous + heroic}
    assert odds.damage_odds(3, damage) == {**spread, 9: heroic, 11: heroic}
    assert odds.mean_damage(3, damage) == F(7, 20) * F(11, 2) + F(1, 100) * 8
    assert (odds.damage_odds(1, damage), odds.success_chance(6)) == ({0: 1}, F(3, 4))


def test_the_tables():
    assert [tables.die_for(level) for level in (1, 3, 4, 6, 7, 9, 10, 50)] == [4, 4, 6, 6, 8, 8, 10, 10]
    assert [tables.band_for(score) for score in (0, 3, 4, 6, 7)] == ["Near", "Near", "Medium", "Medium", "Far"]


@pytest.mark.parametrize(("rule", "pending"), [("on", 1), ("off", 0)])
def test_sdn_3_complications_on_attacks(duel, rule, pending):
    fight = duel(rules=[f"attack-complications {rule}"])("goon 2 9 3")
    assert (fight.hp["Goon"], len(fight.of("Ace")["complications"])) == (24, pending)


def test_sdn_4_halving_counts_from_the_next_roll(duel):
    fight = duel("combat=8 hp=10")("attack goon", "hp Goon -15")
    assert fight.json["waiting"]["Ace"]["target"] == 6
    fight("roll Ace 5", "hp Ace -5")
    assert fight.json["waiting"]["Ace"]["target"] == 6
    assert fight("9 1").hp["Goon"] == 15 - (1 + 2)


def test_sdn_7_a_hopeless_roll_is_warned_of_and_can_be_mended(duel):
    fight = duel("combat=4 charisma=1")
    [marked] = fight.encounter.system.actions.targets(fight.state, fight.state.actor, "Attack")
    assert "no roll can succeed" in marked.refusal
    assert fight("goon").log[-1] == "Ace attacks Goon. T is 1, so no roll can succeed."
    assert fight("mod +2", "1 1 1").hp["Goon"] == 26
    assert "no roll can succeed" in fight("Ace: charisma").log[-1]


def test_sdn_11_a_move_and_an_action_in_either_order(duel):
    fight = duel("combat=6 mobility=4 actions=2")
    assert "as far as Medium" in fight.refused("move far")
    fight("goon 9 9", "move medium", "goon 9 9")
    assert fight.turn == (1, "Ace")
    assert "has moved" in fight.refused("move")
    assert "no action left" in fight.refused("attack goon")
    assert fight("next", "move", "ace 9 9").turn == (1, "Goon")


def test_a_power_may_change_defence(duel):
    fight = duel(goon="mobility=1 vigor=3 defense=vig defense-bonus=1 hp=9")("goon")
    assert fight.json["waiting"]["Ace"]["target"] == 2


def test_the_reference_has_every_ruling_and_switch():
    found = {each.ruling: each.text for each in reference.articles(systems.load("sdn"))}
    assert {f"SDN-{number}" for number in range(1, 12)} <= set(found)
    assert all(f"`{switch.name} " in found[switch.ruling] for switch in tables.SWITCHES)
