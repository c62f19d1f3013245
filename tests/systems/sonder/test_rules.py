from dataclasses import replace
from itertools import product

import pytest

from rollkeeper.systems.sonder import rolls
from rollkeeper.systems.sonder.attacks import wound_for
from rollkeeper.systems.sonder.tables import RULES, UNIVERSAL, WEAPONS


def dcs(fight):
    return [owed["dc"] for owed in fight.json["waiting"].values()]


@pytest.mark.parametrize(
    ("dice", "dc", "focus", "successes"),
    [
        ("9 7 6 5 2", 6, 0, 3),
        ("10 7 6 5 2", 6, 0, 4),
        ("10 10 10 5 2", 6, 0, 6),
        ("9 7 5 5 2", 6, 1, 3),
        ("9 7 3 3 2", 6, 1, 2),
        ("9 7 4 4 2", 6, 1, 2),
        ("9 7 4 4 2", 6, 2, 3),
        ("5 5 5", 6, 1, 1),
        *(("8 7 6 6 5 5 4 3", dc, 0, count) for dc, count in zip(range(4, 9), (7, 6, 4, 2, 1), strict=True)),
        ("9", 10, 2, 1),
        ("", 6, 2, 0),
    ],
)
def test_the_pages_examples(dice, dc, focus, successes):
    assert rolls.count_successes(list(map(int, dice.split())), dc, focus) == successes


@pytest.mark.parametrize(
    ("attack", "defense", "hp"),
    [("10 9 8 4 2", "9 7 5 4 2", 20), ("9 7 1 1 1", "9 8 4 1 1", 22), ("7 6 4 1 1", "9 8 4 1 1", 22)],
)
def test_the_pages_contests(duel, attack, defense, hp):
    assert duel()("attack Ogre", f"roll Brén {attack}", f"roll Ogre {defense}", "resolve").hp["Ogre"] == hp


@pytest.mark.parametrize(
    ("margin", "ac", "light", "wound"),
    [(3, 1, False, "moderate"), (2, 2, False, "minor"), (5, 2, False, "major"), (5, 2, True, "moderate")],
)
def test_the_pages_wounds(margin, ac, light, wound):
    assert wound_for(margin, ac, light) == wound


@pytest.mark.parametrize(("focus", "steps"), list(product(range(3), (-2, 0, 2))))
def test_expected_successes_match_a_count_of_every_roll(focus, steps):
    pool = rolls.Pool("Body", "Melee", 3, focus, ((steps, ""),))
    total = sum(rolls.count_successes(dice, pool.dc, focus) for dice in product(range(1, 11), repeat=3))
    assert pool.expected == pytest.approx(total / 1000)


def test_the_tables_are_whole():
    assert (len(WEAPONS), len(RULES.chestplates), len(UNIVERSAL), len(RULES.sub_skills)) == (35, 10, 15, 12)


def test_dice_are_drawn_as_the_server_draws_them():
    roll = rolls.Pool("Body", "Melee", 5, 1).roll(1, "check")
    faces = rolls.faces(replace(roll, dice=(5, 2, 10, 5, 7)))
    assert [(face.text, face.mood) for face in faces] == [
        ("X", "good"),
        ("7", "good"),
        ("6", "mended"),
        ("5", "plain"),
        ("2", "plain"),
    ]


@pytest.mark.parametrize(
    ("focus", "steps", "flags"), [(0, 0, ""), (1, 0, " true"), (0, 1, " false 5"), (2, -3, " true 8")]
)
def test_the_skillroll_command(focus, steps, flags):
    assert (
        rolls.skillroll(rolls.Pool("Body", "Melee", 5, focus, ((steps, ""),)).roll(1, ""))
        == f"/skillroll Body Melee{flags}"
    )


def test_the_working_is_shown(duel):
    fight = duel("weapon=Rapier", "weapon=Sword armour=Plate rare=physical")("ogre 8 1")
    assert (
        "(8 successes against 1, margin 7, less AC 3 is 4, capped as the weapon is light). Ogre has 20/24"
        in fight.log[-1]
    )


@pytest.mark.parametrize(("switch", "hp"), [("hits", 22), ("misses", 24)])
def test_zero_against_zero(duel, switch, hp):
    assert duel(rules=[f"zero-tie {switch}"])("ogre 0 0").hp["Ogre"] == hp


@pytest.mark.parametrize(
    ("bren", "ogre", "keys", "expected"),
    [
        ("weapon=Sword", "weapon=Daggers", "distance=1", [7, 5]),
        ("weapon=Spear", "shield=yes", "distance=3", [6, 6]),
        ("weapon=Greatbow", "weapon=Maul", "distance=10", [6, 7]),
        ("weapon=Daggers", "weapon=Shortbow", "with=Ranged distance=7", [7, 6]),
        ("weapon=Daggers", "weapon=Daggers faithful=yes", "defend=Constitution distance=1", [6, 6]),
        ("weapon=Longbow", "weapon=Sword", "distance=2 part=arm", [8, 6]),
    ],
)
def test_power_reach_and_distance(duel, bren, ogre, keys, expected):
    assert dcs(duel(bren, ogre)(f"attack Ogre {keys}")) == expected


@pytest.mark.parametrize(
    ("bren", "keys", "reason"),
    [
        ("weapon=Sword", "with=Arcana", "Enkindled"),
        ("weapon=Sword", "with=Faith", "Faithful"),
        ("weapon=Sword", "with=Ranged", "ranged or a light weapon"),
        ("weapon=Sword", "with=Unarmed", "bare hands"),
        ("weapon=Longbow", "with=Melee", "melee weapon"),
        ("weapon=Unarmed", "with=Ranged", "ranged or a light weapon"),
        ("weapon=Daggers", "with=Ranged distance=16", "reaches 15"),
        ("weapon=Sword", "defend=Constitution", "Enkindled or Faithful"),
        ("weapon=Sword", "colour=red", "takes no colour="),
        ("weapon=Sword Body=60 Melee=41", "", "at most 100"),
    ],
)
def test_attack_refusals(duel, bren, keys, reason):
    assert reason in duel(bren).refused(f"attack Ogre {keys}")


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("weapon=Swrod", '"Sword"?'),
        ("Mele=1", '"Melee"?'),
        ("focus.Melee=3", "0 to 2"),
        ("weapon=Sword offhand=Daggers", "two light"),
    ],
)
def test_add_refusals(duel, keys, reason):
    assert reason in duel().refused(f"add X foes {keys}")


def test_the_default_defense_has_the_most_expected_successes_and_can_be_changed(duel):
    fight = duel("weapon=Sword", "weapon=Sword Dexterity=2 focus.Dexterity=1")("attack Ogre")
    assert fight.state.blocking.rolls[1].data["sub"] == "Dexterity"
    assert fight("defend Ogre Athletics").state.blocking.rolls[1].data["sub"] == "Athletics"
    assert "no defense still to roll" in fight("roll Ogre 1").refused("defend Ogre Dexterity")


def test_the_host_can_set_steps_the_dc_and_focus(duel):
    fight = duel("weapon=Sword focus.Melee=2")("attack Ogre", "adv Brén", "adv Brén", "adv Brén", "dis Ogre")
    assert dcs(fight) == [4, 7]
    assert "from 2 to 10" in fight.refused("dc Brén 11")
    assert (
        fight("dc Brén 9", "focus Brén off", "roll Brén 8 8 8 8 8", "roll Ogre 7 1 1 1 1", "resolve").hp["Ogre"] == 24
    )


def test_checks(duel):
    fight = duel()("check Brén General Stealth 3 steps=1")
    assert fight.json["waiting"]["Brén"].items() >= {"for": "check", "dice": 4, "dc": 5}.items()
    assert fight("roll Brén X 5 4 1", "resolve").log[-1] == "Brén passes General + Stealth: 3 successes, needing 3."
    assert "cannot give 11" in duel().refused("ogre 11 1")


@pytest.mark.parametrize(("blocks", "hp"), [(4, 24), (5, 22), (7, 18), (99, 0)])
def test_falls(duel, blocks, hp):
    assert duel()(f"fall Ogre {blocks}").hp["Ogre"] == hp


def test_the_four_resources(duel):
    fight = duel("weapon=Sword armour=Plate")
    assert (fight.of("Brén")["left"], "reaction" in fight.of("Ogre")["left"]) == (
        ["action", "bonus", "movement", "reaction"],
        False,
    )
    assert "speed is 3" in fight.refused("move 4")
    assert (fight("move 3", "ogre 1 2", "shove ogre 1 2").of("Brén")["left"], fight.turn) == (["reaction"], (1, "Brén"))
    assert "Movement is spent" in fight.refused("move")
    assert "Bonus Action is spent" in fight.refused("use Feint Ogre")
    assert len(fight("next", "next").of("Brén")["left"]) == 4


def test_a_one_round_effect_covers_c_d_e_a_and_then_b(duel):
    fight = duel("", "", "C foes", "D foes", "E foes")("next", "use Disengage")
    covered = []
    while fight("next").effects:
        covered.append(fight.turn[1])
    assert covered == ["C", "D", "E", "Brén", "Ogre"]


def test_a_downed_casters_effect_runs_out_as_the_turn_passes(duel):
    fight = duel("", "", "Cato party")("grapple ogre 3 0", "hp Brén -24", "next", "next")
    assert (fight.of("Ogre")["speed"], fight("next").of("Ogre")["speed"]) == (0, 5)


def test_speed_factors_are_house_values_and_speed_is_capped(duel):
    fight = duel()("effect Ogre Slowed", "effect Brén Hastened", "rule hastened triple", "use Sprint")
    assert (fight.of("Brén")["speed"], fight.of("Ogre")["speed"], fight("rule slowed third").of("Ogre")["speed"]) == (
        20,
        2,
        1,
    )


def test_a_budget_flags_a_player(duel):
    assert "Brén has 20 skill points, over the budget of 15." in duel(rules=["budget 15"]).log


def test_server_replies_are_taken_whole_and_already_mended(duel):
    fight = duel("weapon=Sword focus.Melee=1", "weapon=Sword Dexterity=1", live=True)("ogre")
    fight.paste("Brén rolled Body + Ranged [X, X, X, X, X]\nBrén rolled Body + Melee [X, X]")
    assert len(fight.state.tray) == 2
    fight.paste(
        "[21:00:01] Brén rolled Body + Melee [X, 6, 5, 5, 2]\n[21:00:02] Ogre rolled Body + Dexterity [9, 4, 3, 1]"
    )
    assert "3 successes against 1" in fight.encounter.last_result()[0].text


def test_in_the_window_a_name_alone_is_enough(battle):
    fight = battle("Ann party", "Wolf foes", system="sonder", live=True, start=False)(
        "start", "roll Ann 9 8 7", "1", "wolf"
    )
    assert "does not say which dice" in fight.refused("auto")
    assert fight.paste("Ann rolled Body + Ranged [9, 8, 7, 6]")("1").hp == {"Ann": 24, "Wolf": 16}


def test_a_new_battle_forgets_the_last(duel):
    fight = duel()(
        "feint ogre 1 0", "disarm ogre 3 0", "set Ogre side=party", "battle", "set Ogre side=foes", "start now"
    )
    assert (fight.of("Ogre")["held"], "reaction" in fight.of("Ogre")["left"], bool(fight("use Feint Ogre").modes)) == (
        ["Sword"],
        False,
        True,
    )
