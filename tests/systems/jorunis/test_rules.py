"""The worked examples by number, then the rulings. Chart answers are made up."""

import json
import random
from contextlib import suppress
from fractions import Fraction as F

import pytest

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.core.ruleset import reference
from rollkeeper.systems.jorunis import odds, rolls
from rollkeeper.systems.jorunis.rolls import Result
from rollkeeper.systems.jorunis.system import SYSTEM
from rollkeeper.systems.jorunis.tables import House
from tests.support import PROFILES, chat_text

HIT = "ogre 50 45 2 41 9"  # 2d6 that come to 9, and 1 IP.


def asked(fight):
    return [question["prompt"] for question in fight.json["questions"]]


def owed(fight):
    return {name: each["for"] for name, each in fight.json["waiting"].items()}


def said(fight, words):
    return any(words in line for line in fight.log)


def ips(fight, name="Ogre"):
    return [wound["ip"] for wound in fight.of(name)["wounds"]]


@pytest.mark.parametrize(
    ("skill", "die", "result"),
    [
        (50, 45, "critical success"),
        (50, 49, "marginal success"),
        (50, 50, "critical failure"),
        (50, 51, "marginal failure"),
        (120, 95, "critical success"),
        (120, 96, "marginal failure"),
        (120, 100, "critical failure"),
    ],
)
def test_examples_3_and_4(duel, skill, die, result):
    fight = duel(f"skill.Climb={skill}")("check Aria Climb", f"roll Aria {die}", "resolve")
    assert fight.log[-1].endswith(f"{die} against {skill}, a {result}.")


@pytest.mark.parametrize(("dice", "net"), [("97 40", 177), ("3 50", -7), ("5", 45)])
def test_example_5(duel, dice, net):
    assert asked(duel()(f"ogre aim=head defend=ignore {dice}"))[0].startswith(f"Net {net} on the melee chart")


@pytest.mark.parametrize(
    ("skill", "defence", "net"),
    [(70, 35, 50), (70, 41, 78), (70, 42, 99), (70, 45, 120), (70, "defend=Ignore", 120), (58, 33, 86), (58, 36, 103)],
)
def test_examples_6_and_7(duel, skill, defence, net):
    assert asked(duel("", f"dodge={skill}")(f"ogre 60 {defence}"))[0].startswith(f"Net {net} ")


@pytest.mark.parametrize("strength", [6, 7])
def test_examples_8_and_9(duel, strength):
    fight = duel("str=16", f"race=muadra str={strength} armour=4")("ogre 60 45 2", "roll Aria 47", "roll Aria 4 5")
    assert asked(fight("resolve")) == ["Aim body, roll 47: which location?"]
    assert asked(fight("Thorax"))[0].startswith("Thorax, edge, impact 12:")
    assert ips(fight("none")) == [7]
    if strength == 7:
        assert not fight.state.exchanges
    else:
        assert fight.json["waiting"]["Ogre"] == {"for": "knockback", "mode": "normal", "dice": "3d6", "under": 6}
        assert (fight("6").effects, fight.of("Aria")["advantage_over"]) == ({"Prone": ["Ogre"]}, "Ogre")


@pytest.mark.parametrize(("rules", "useless"), [((), ["left arm"]), (["limb single"], [])])
def test_example_10(duel, rules, useless):
    fight = duel(rules=rules)("wound Ogre left forearm 9", "wound Ogre left upper arm 6", "wound Ogre right hand 9")
    assert fight.of("Ogre")["useless"] == []
    assert fight("wound Ogre left elbow 1").of("Ogre")["useless"] == useless
    assert fight("wound Ogre right foot 16").of("Ogre")["useless"] == [*useless, "right leg"]


@pytest.mark.parametrize(
    ("rules", "total", "state", "over"),
    [((), 11, "up", None), ((), 12, "fainted", "Ogre"), (["under equal"], 12, "up", None)],
)
def test_example_11_shock(duel, rules, total, state, over):
    fight = duel(rules=rules)(HIT, "Thorax", "E3", str(total))
    assert (fight.of("Ogre")["state"], fight.of("Aria")["advantage_over"]) == (state, over)


@pytest.mark.parametrize(("total", "severed"), [(11, False), (12, True)])
def test_example_11_amputation(duel, total, severed):
    fight = duel()(HIT, "Hands", "left", "A3", str(total))
    assert (fight.of("Ogre")["wounds"][0]["severed"], fight.of("Aria")["advantage_over"]) == (severed, None)


def test_example_12(duel):
    fight = duel("", "con=10")("wound Ogre Thorax 1 B3", "wound Ogre Hips 1 B2", *["next"] * 19)
    assert (fight.turn, fight.hp["Ogre"], fight.of("Ogre")["state"]) == ((10, "Ogre"), 5, "up")
    assert (fight("next").of("Ogre")["state"], fight.json["winner"]) == ("dead", "party")


def test_example_13(duel):
    fight = duel("initiative=40", 'weapons="Bow: missile, P4"', start=False)
    assert fight("start", "roll Aria 100", "roll Ogre 12", "resolve").json["order"] == ["Ogre", "Aria"]


def test_the_odds_command(cli):
    found = json.loads(cli("odds", "jorunis", "--skill", 20, "--aim", "head", "--defence", 70, "--ignore", "--json")[1])
    assert (found["net_above"]["100"], found["defence"]["critical_success"], found["stat"]["3d6"]) == (
        0.049,
        0.08,
        0.625,
    )


def test_the_exact_odds():
    assert list(odds.skill_roll(50).values()) == [F(9, 100), F(2, 5), F(2, 5), F(11, 100)]
    assert list(odds.defence(70).values()) == [F(2, 25), F(33, 100), F(47, 100), F(3, 25)]
    assert (odds.stat_roll(3, 12), odds.open_ended_above(100)) == (F(5, 8), F(49, 1000))
    equal, endless = House(equal_succeeds=True), House(keeps_opening=True)
    assert (odds.skill_roll(50, equal)[Result.CRITICAL_SUCCESS], odds.stat_roll(3, 11, equal)) == (F(1, 10), F(5, 8))
    # Past 200 takes two high dice, and then a third that makes up the rest: on average, 96 of its 100 faces do.
    assert (odds.open_ended_above(200), odds.open_ended_above(200, endless)) == (0, F(25 * 96, 100**3))
    assert odds.open_ended_above(-100) == 1 > odds.open_ended_above(-100, endless)
    shares = dict(zip(Result, (70, 42, 21, 0), strict=True))
    nets = sum(die + 60 - shares[rolls.skill_result(other, 42)] > 100 for die in range(5, 96) for other in rolls.D100)
    highs = [die + more for die in rolls.HIGH for more in rolls.D100]
    opened = sum(total + 60 - shares[rolls.skill_result(other, 42)] > 100 for total in highs for other in rolls.D100)
    assert odds.net_above(100, 60, 70) == F(nets, 100**2) + F(opened, 100**3)


@pytest.mark.parametrize(
    ("rules", "dice", "net"),
    [
        ((), "97 98", 255),
        (["open-ended continues"], "97 98 2", 257),
        (["open-ended continues"], "2 99 10", -47),
        ((), "4 1", 63),
    ],
)
def test_jor_2_open_ending(duel, rules, dice, net):
    assert asked(duel(rules=rules)(f"ogre defend=ignore {dice}"))[0].startswith(f"Net {net} ")


@pytest.mark.parametrize(("rules", "answer", "ip"), [((), "none", 0), (["last-digit ten"], "none", 10), ((), "IP4", 4)])
def test_jor_3_injury_points(duel, rules, answer, ip):
    assert ips(duel(rules=rules)("ogre 50 45 2 40 9", "Thorax", answer)) == [ip]


def test_jor_4_knockback_is_by_one_wound_and_never_on_a_limb(duel):
    fight = duel()("wound Ogre Thorax 12", "wound Ogre Thorax 12", "wound Ogre left knee 15")
    assert owed(fight) == {}
    assert owed(fight("wound Ogre Skull 13")) == {"Ogre": "knockback"}


def test_jor_5_the_defence_can_be_changed_and_keeps_its_dice(duel):
    fight = duel("", "skill.Shield=50")("attack Ogre", "roll Aria 60", "defend Ogre Block")
    assert fight.json["waiting"] == {"Ogre": {"for": "defence", "mode": "normal", "dice": "1d100", "under": 30}}
    assert asked(fight("defend Ogre value=46", "45"))[0].startswith("Net 70 ")


def test_jor_6_layers_size_and_missiles(duel):
    armour = 'armour="Mail: P3, body; Cloth: P1, Thorax; Helm: P9, head"'
    fight = duel('race=boccord skill.Bow=50 weapons="Bow: missile, P2"', f"race=boccord {armour}")("ogre 50 45")
    assert "missile chart" in asked(fight)[0]
    assert "impact 1:" in asked(fight("1 47 3", "Thorax"))[0]
    assert (ips(fight("undo", "undo", "1 47 2", "Thorax")), asked(fight)) == ([], [])


def test_jor_7_ties(duel):
    fight = duel("initiative=10", "initiative=20", "Wolf foes initiative=20", start=False)
    fight("start", "roll Aria 50", "roll Ogre 40", "roll Wolf 40", "resolve")
    assert set(owed(fight)) == {"Ogre", "Wolf"}
    assert fight("roll Ogre 1", "roll Wolf 2", "resolve").json["order"] == ["Wolf", "Ogre", "Aria"]


def test_jor_7_only_the_one_who_changes_opponent_rolls_again(duel):
    fight = duel("", "", "Wolf foes")("ogre 50 45 0", *["next"] * 3, "wolf 50 45 0")
    assert owed(fight) == {"Aria": "initiative"}
    assert owed(fight("roll Aria 88", "resolve")) == {"Aria": "initiative"}  # Tied with Ogre.
    fight("roll Aria 87", "resolve", "next", "next")
    assert (fight.turn, fight("next").json["order"]) == ((2, "Wolf"), ["Ogre", "Aria", "Wolf"])


@pytest.mark.parametrize("lines", [("wolf 50 45", "cancel"), ("wolf 50 45 0", "strike", "next", "next", "next")])
def test_jor_7_an_attack_that_is_taken_back_is_no_change_of_opponent(duel, lines):
    fight = duel("", "", "Wolf foes")("ogre 50 45 0", *["next"] * 3, *lines)
    assert (owed(fight), owed(fight("ogre 50 45 0"))) == ({}, {})


@pytest.mark.parametrize(
    "lines",
    [
        ("wolf", "miss"),
        ("grapple wolf 50 45", "hold"),
        ("hold Aria Wolf", "throw wolf", "no"),
        ("wolf 51 45 2 41 9", "Thorax", "E3", "cancel"),
    ],
)
def test_jor_7_any_kind_of_attack_changes_opponent(duel, lines):
    fight = duel("", "", "Wolf foes", live=True)("ogre 50 45 0", *["next"] * 3, *lines)
    assert owed(fight) == {"Aria": "initiative"}


def test_jor_7_a_late_arrival_rolls_again_on_a_full_tie(duel):
    fight = duel()("add Wolf foes", "add Bear foes initiative=8", "roll Wolf 88", "roll Bear 80", "resolve")
    assert (owed(fight), fight.json["order"]) == ({"Wolf": "initiative"}, ["Aria", "Bear", "Ogre"])
    assert fight("roll Wolf 89", "resolve").json["order"] == ["Aria", "Wolf", "Bear", "Ogre"]
    fight("add Rat x2 foes", 'roll "Rat 1" 7', 'roll "Rat 2" 7', "resolve")
    assert (set(owed(fight)), fight.turn) == ({"Rat 1", "Rat 2"}, (1, "Aria"))


@pytest.mark.parametrize("lines", [["ogre 00 00 00"], ["ogre", "roll Aria 00", "roll Ogre 00", "resolve", "00"]])
def test_00_is_100(duel, lines):
    fight = duel()(*lines)
    assert asked(fight)[0].startswith("Net 260 ")
    assert "not 0" in fight.refused("1 0 3")
    assert asked(fight("1 00 3")) == ["Aim body, roll 100: which location?"]


def test_jor_7_taking_up_a_missile_goes_first_from_the_next_round(duel):
    fight = duel()("wield Ogre missile", "next")
    assert (fight.turn, fight("next").turn) == ((1, "Ogre"), (2, "Ogre"))


def test_jor_8_counterstrike_is_simultaneous(duel):
    fight = duel()("ogre defend=counter 50 45 2 41 9", "Thorax", "K3", "18")
    assert [offer.label for offer in SYSTEM.actions.offers(fight.state)] == ["Ogre: counterstrike on Aria…"]
    assert ips(fight("react Ogre Attack Aria", "50 45 1 43 4", "Hips", "none"), "Aria") == [3]
    assert "no counterstrike" in fight.refused("react Ogre Attack Aria")


def test_jor_8_a_grapple_defence_may_give_a_hold_and_extra_defences_only_warn(duel):
    fight = duel("", "skill.Grapple=50", "Brén party")("ogre defend=grapple 50 10 0")
    assert fight(SYSTEM.actions.offers(fight.state)[0].line).effects == {"Hold": ["Aria"]}
    assert not said(fight, "extra one")
    assert said(fight("Brén: ogre 50 45 0"), "extra one")


def test_jor_9_effects_go_in_order_and_give_one_advantage_that_can_chain(duel):
    fight, order = duel("", "", "Wolf foes")(HIT, "Thorax", "S3 F3 E1 A1 K1 IP15"), []
    for total in (1, 1, 1, 18, 18, 18):
        order.append(owed(fight)["Ogre"])
        fight(str(total))
    assert order == ["kill", "amputation", "shock", "fumble", "stumble", "knockback"]
    assert "over Ogre alone" in fight.refused("wolf 50 45")
    fight(HIT, "Hips", "E3", "18")
    assert (owed(fight("ogre")), fight.turn) == ({"Aria": "attack"}, (1, "Aria"))  # The fainted Ignore.
    assert "has made this round's attack" in fight("50 0").refused("attack Ogre")
    assert fight("next").turn == (1, "Wolf")


def test_jor_9_a_death_ends_the_rolls(duel):
    fight = duel()(HIT, "Thorax", "K3 E3 S3", "12")
    assert (fight.of("Ogre")["state"], owed(fight), fight.of("Aria")["advantage_over"]) == ("dead", {}, None)


def test_jor_10_conditions_last_until_cleared(duel):
    fight = duel()(HIT, "Thorax", "F3", "18", "next", "next", "next")
    assert "dropped the Sword" in fight.refused("aria")
    assert owed(fight("clear Ogre Disarmed", "aria")) == {"Ogre": "attack", "Aria": "defence"}
    assert fight("cancel", "fell Aria", "next").turn == (3, "Ogre")
    assert fight("wake Aria", "next").turn == (4, "Aria")


@pytest.mark.parametrize("defence", ["Block", "Counterstrike"])
def test_a_dropped_weapon_does_not_defend(duel, defence):
    fight = duel()(HIT, "Thorax", "F3", "18", f"ogre defend={defence}")
    assert fight.json["waiting"]["Ogre"]["under"] == 24  # Of Unarmed 40.
    assert fight("clear Ogre Disarmed", f"defend Ogre {defence}").json["waiting"]["Ogre"]["under"] == 36


def test_a_class_that_the_host_names_is_for_that_blow_alone(duel):
    fight = duel()("ogre class=fire 50 45 2 41 9", "Thorax")
    assert "from 0 to 999" in fight.refused("-1")
    assert "fire, impact 17" in asked(fight("8"))[0]
    assert "edge, impact 14" in asked(fight("none", "next", "next", HIT, "Thorax"))[0]


def test_brawling_does_not_keep_a_stranger_from_naming_a_weapon(battle):
    fight = battle("Aria party", "Ogre foes", system="jorunis")("kick ogre", "cancel", "ogre", "cancel")
    assert asked(fight("ogre with=Axe"))[0] == "Aria's Axe skill?"


def test_a_dysha_that_the_host_fails_costs_no_defence(duel):
    fight = duel("race=muadra skill.Dysha=50")("dysha ogre defend=counter", "miss")
    assert (fight.state.combatants[fight.id("Ogre")].meter("defence").value, SYSTEM.actions.offers(fight.state)) == (
        1,
        [],
    )


def test_whoever_faints_under_an_open_attack_ignores_it(duel):
    fight = duel()("ogre", "fell Ogre")
    assert owed(fight) == {"Aria": "attack"}
    assert owed(fight("! defend Ogre Dodge")) == {"Aria": "attack", "Ogre": "defence"}


def test_the_log_tells_the_xp_that_was_really_lost(duel):
    assert duel("xp=2")("xp Aria -5").log[-1] == "Aria loses 2 XP, and has 0."


def test_unarmed_combat(duel):
    fight = duel()("trip ogre 50 45 1", "yes")
    assert (ips(fight), fight.of("Aria")["advantage_over"]) == ([], "Ogre")
    assert "needs a hold" in fight.refused("throw ogre")
    assert "grapple chart" in asked(fight("grapple ogre 50 45"))[0]
    assert fight("hold", "next", "next", "throw ogre", "yes").effects == {"Prone": ["Ogre"]}
    assert asked(fight("kick aria 50 45 1 42 3", "Hips")) == ["Ogre's Kick: its blunt value?"]
    assert ips(fight("2", "none"), "Aria") == [2]


def test_dyshas(duel):
    weaver = 'race=muadra skills="Blast 60, Cage 50" weapons="Blast: dysha, F6; Cage: dysha, effect Caged"'
    fight = duel(weaver)("dysha ogre penalty=10 50")
    assert (said(fight, "Blast fails: 50 against 50"), owed(fight)) == (True, {})
    assert "Net 110 on the missile" in asked(fight("undo", "dysha ogre penalty=10 49 50 45"))[0]
    assert "fire, impact 9" in asked(fight("1 41 4", "Thorax"))[0]
    assert fight("cancel", "dysha ogre with=cage 10 50 45 1").effects == {"Caged": ["Ogre"]}
    assert "Only a muadra" in fight.refused("dysha aria")


def test_isho_and_colour_are_counted_and_can_be_taken_back(duel):
    fight = duel("race=muadra skill.Dysha=50")("spend Aria color=2", "dysha ogre isho=5")
    assert fight.of("Aria")["spent"] == {"isho": 5, "colour": 2}
    assert fight("cancel").of("Aria")["spent"] == {"isho": 0, "colour": 2}
    assert fight("dysha ogre isho=4 77").of("Aria")["spent"]["isho"] == 4
    assert fight("spend Aria isho=3", "strike").of("Aria")["spent"]["isho"] == 3
    assert "3 isho and 2 colour spent" in SYSTEM.combatants.notes(fight.state, fight.state.actor)
    assert fight("spend Aria isho=-9", "battle wounded").of("Aria")["spent"] == {"isho": 0, "colour": 2}
    assert fight("battle").of("Aria")["spent"] == {"isho": 0, "colour": 0}


def test_a_broken_weapon_neither_attacks_nor_blocks(duel):
    fight = duel('weapons="Sword: E5; Knife: P2, skill Sword"')("break Aria", "break Ogre sword")
    assert "Sword is broken" in fight.refused("ogre")
    assert "broken already" in fight.refused("break Aria")
    assert fight("ogre with=Knife defend=Block").json["waiting"]["Ogre"]["under"] == 24
    assert owed(fight("cancel", "clear Aria Broken", "ogre"))["Aria"] == "attack"


def test_those_known_only_by_name_are_asked_once(battle):
    fight = battle("Aria party", "Ogre foes", system="jorunis")("ogre")
    assert asked(fight) == ["Aria's Weapon skill?", "Ogre's Dodge skill?"]
    fight("60 41 60 70 2 47 9", "Thorax")
    assert asked(fight) == ["Aria's Strength?", "Aria's Weapon: its class and value, as in E5?"]
    assert "from 1 to 999" in fight.refused("answer 0")
    assert asked(fight("16", "E5")) == ["Ogre's armour at the Thorax, against edge?"]
    assert asked(fight("4", "A3 B2")) == ["Ogre's Strength?", "Ogre's Constitution?"]
    fight("12 10 5 200", "next", "next", "ogre 60 41 2 47 9", "Thorax")
    assert (fight.hp["Ogre"], asked(fight)[0][:23]) == (48, "Thorax, edge, impact 11")


def test_dice_from_chat_follow_the_whole_attack(duel):
    fight = duel(live=True)("ogre").paste(chat_text("Aria 97", "Aria 40", "Ogre 35", sides=100))
    assert asked(fight)[0].startswith("Net 127 ")


def test_the_hosts_word(duel):
    fight = duel()("ogre", "hit", "2 41 9", "Thorax", "E3 S3", "miss", "hit")
    assert (fight.of("Ogre")["state"], fight.effects) == ("up", {"Prone": ["Ogre"]})
    assert fight("ogre", "cancel").of("Aria")["advantage_over"] == "Ogre"
    assert (fight("ogre 50 45", "miss").log[-1], fight.state.exchanges) == ("Aria misses Ogre.", {})


def test_striking_takes_back_a_whole_attack_and_nothing_later(duel):
    fight = duel("", "", "Wolf foes")(HIT, "Thorax", "E3 S3 B2", "18 18", "wound Ogre Hips 5", "strike 2")
    ogre = fight.of("Ogre")
    assert (ips(fight), ogre["state"], ogre["bleeding"], fight.effects) == ([5], "up", 0, {})
    assert fight.of("Aria")["advantage_over"] is None


def test_undo_goes_back_through_every_step(duel):
    fight, states = duel(), []
    for line in ("ogre", "97 45", "12", "2", "41 9", "Calves", "right", "S2 B1", "12", "next"):
        states.append(fight.json)
        fight(line)
    assert [fight("undo").json for _ in states] == states[::-1]


def test_healing_by_the_day(duel):
    fight = duel()("wound Aria Thorax 9 B1", "wound Aria left foot 4", "treat Aria 1 rate=3")
    assert "all fighting is over" in fight.refused("rest")
    assert "still bleeding" in fight("battle wounded").refused("rest")
    assert "Healing Rate 3" in asked(fight("staunch Aria", "rest"))[0]
    assert "from 0 to 999" in fight.refused("-1")
    assert [ips(fight(line), "Aria") for line in ("2", "rest 3", "treat Aria foot heal=1", "rest")] == [
        [7, 4],
        [1, 4],
        [1, 3],
        [3],
    ]
    assert ips(fight("battle"), "Aria") == []


def test_jor_12_flesh_wound(duel):
    fight = duel("xp=2")("wound Aria Thorax 9 serious=yes", "wound Aria Hips 2", "wound Aria Face 5 serious=yes")
    assert "all fighting is over" in fight.refused("fleshwound Aria")
    assert "costs 3 XP" in fight("fell Ogre dead").refused("fleshwound Aria")
    assert (ips(fight("xp party 2", "fleshwound Aria"), "Aria"), fight.of("Aria")["xp"]) == ([2], 1)
    assert (ips(fight("strike"), "Aria"), fight.of("Aria")["xp"]) == ([9, 2, 5], 4)


def test_stat_and_hidden_rolls(duel):
    fight = duel("spot=11 skill.Tra-sense=40 skill.Lore=15", live=True)("check Aria CON 4", "12")
    assert fight.log[-1] == "Aria falls short on Constitution: 12 against 12."
    assert "54 against 55" in fight("check Aria Tra-sense plus=Lore", "54").log[-1]
    assert "not on the sheet" in fight("check Ogre Spot", "9").log[-1]
    hidden = fight.encounter.enter("check Aria Spot secret=yes")
    assert (len(hidden), PlayersView(fight.state).lines(hidden)) == (2, [])


def test_an_npcs_blood_can_be_kept_from_the_players(duel):
    fight = duel()("npc-health hidden", "wound Ogre Hips 1 B3", "next")
    assert PlayersView(fight.state).lines(fight.encounter.enter("next"))[:2] == [
        "Ogre loses 3 points of blood.",
        "Round 2",
    ]


@pytest.mark.parametrize(
    ("before", "line", "reason"),
    [
        ((), "ogre class=blunt", "no blunt value"),
        ((), "ogre aim=tail", "no aim"),
        ((), "ogre with=Swrod", 'Did you mean "Sword"'),
        ((), "ogre penalty=5", "only for a dysha"),
        ((), "ogre isho=5", "only for a dysha"),
        ((), "spend Aria", "Say how much"),
        ((), "break Aria Axe", "no weapon of Aria's"),
        ((), "ogre 101", "1 to 100"),
        ((), "attack Aria", "other than Aria"),
        ((), "defend Ogre Block", "No attack on Ogre"),
        ((), "wound Ogre hand 3", "which side"),
        ((), "check Aria CON 7", "from 2 to 6"),
        ((), "check Aria Sword 3", "takes a d100"),
        ((), "set Ogre weapons=Axe:Q4", "no class"),
        ((), "set Ogre skills=Axe", "not a skill with its level"),
        ((), "set Ogre hp=3", "no HP"),
        (["ogre 50 45"], "answer 31", "from 0 to 30"),
        ([HIT], "hit", "landed already"),
        ([HIT, "Thorax"], "answer X3", "not an effect"),
        ([HIT, "Thorax"], "E3 E2", "twice"),
        ([HIT, "Thorax"], "nasty", "not an injury"),
    ],
)
def test_refusals(duel, before, line, reason):
    assert reason in duel()(*before).refused(line)


def test_the_reference_has_every_ruling_and_the_sample_plays(cli):
    assert {f"JOR-{n}" for n in range(1, 13)} <= {article.ruling for article in reference.articles(SYSTEM)}
    status, out, _ = cli("play", PROFILES / "jorunis" / "ridge-road.rk")
    assert (status, "Round 3: Tessaly's turn" in out) == (0, True)


LINES = """\
@|@ # #|@ aim=arms # # 2 # 7|@ defend=counter|@ defend=grapple|dysha @|trip @|grapple @|throw @|kick @|@: @ # #
hit|miss|hold|cancel|next|next|auto|auto|resolve|undo|strike|strike 2|Thorax|Hands|left|yes|no|none|E5|K2 A3 B9
E4 F4 S4|#|#|2|# 7|answer #|defend @ Block|defend @ Ignore|wound @ Skull 14 B#|treat @ 1 rate=2|treat @ 1 heal=#
treat @ 1 bleed=2|staunch @|wake @|fell @|rest|fleshwound @|xp @ 3|wield @ missile|wield @ melee|shift @
react @ Attack @|hold @ @|set @ con=|set @ weapons=none|set @ dodge=#|hp @ -#|adjust @ IP -1|check @ CON
break @|clear @ Broken|spend @ isho=#|dysha @ isho=#|call Dodge|delay|turn @|away @|back @|initiative @"""
RARE = (
    "remove @",
    "add Wolf foes",
    "add Aria party",
    "add Ogre foes con=9",
    "battle wounded",
    "start now",
    "start now",
)


@pytest.mark.parametrize("seed", range(4))
def test_random_commands_raise_nothing_but_refusals(duel, seed):
    chance, fight, done = random.Random(seed), duel(live=bool(seed % 2))("add Wolf foes", "start now"), 0
    for count in range(500):
        if count % 50 == 49:  # A board that has lost its cast would refuse nearly everything.
            fight("battle wounded", *["add Aria party"] * ("Aria" not in fight.json["combatants"]))
            fight("add Ogre foes", "add Wolf foes con=9", "start now")
        line = chance.choice(RARE if chance.random() < 0.05 else LINES.replace("\n", "|").split("|"))
        fills = {"@": ("Aria", "Ogre", "Wolf"), "#": ("1", "3", "6", "12", "45", "97")}
        line = "".join(chance.choice(fills.get(letter, letter)) for letter in line)
        with suppress(Refusal):
            fight("!" * (chance.random() < 0.15) + line)
            done += 1
            SYSTEM.actions.offers(fight.state)
            for exchange in fight.state.stack:
                SYSTEM.exchanges.chance(fight.state, exchange)
            for each in fight.state.combatants.values():
                assert 0 <= each.meter("blood").value <= each.meter("blood").maximum
                assert SYSTEM.actions.personal_offers(each)
                assert SYSTEM.actions.available(fight.state, each)
            assert len(fight.board.rows) == len(fight.json["combatants"])
    assert done > 100
    assert fight.encounter.journal.state_at(fight.encounter.journal.cursor).combatants == fight.state.combatants


@pytest.mark.parametrize(
    ("weapon", "drops"),
    [("Bite: T7", False), ("claws: E4", False), ("Bolt: dysha, S4", False), ("Iron Claw: E4", True)],
)
def test_only_a_weapon_in_the_hand_is_dropped_but_any_fumble_gives_the_advantage(duel, weapon, drops):
    fight = duel()(f'set Ogre weapons="{weapon}"', HIT, "Thorax", "F3", "18")
    assert (fight.effects, fight.of("Aria")["advantage_over"]) == ({"Disarmed": ["Ogre"]} if drops else {}, "Ogre")
    assert said(fight, "Ogre drops their weapon" if drops else "Ogre fumbles with nothing to drop")
