import pytest

DUEL = ("Aria party traits=Attacker", "Gnoll foes")
SWEEP = ('Ogre foes traits="Attack All"', "Aria party", "Brén party", "Cato party")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("roll Aria 1 2 3", "owes 2 dice"),
        ("roll Aria 21", "not on a d20"),
        ("roll Aria 0", "not on a d20"),
        ("roll Aria x", "whole number"),
        ("resolve", "Still waiting for Aria (attack) and Gnoll (defense)"),
        ("next", "An exchange is open"),
        ("attack Gnoll", "An exchange is open"),
        ("gnoll 17 4", "An exchange is open"),
        ("1 2 3", "takes 2 numbers"),
        ("hit Aria", "not defending"),
        ("answer 3", "No question"),
    ],
)
def test_refusals_while_an_attack_is_open(battle, line, reason):
    assert reason in battle(*DUEL)("attack Gnoll").refused(line)


def test_dice_may_come_over_several_lines(battle):
    fight = battle(*DUEL)("attack Gnoll", "roll Aria 3", "roll Gnoll 9")
    assert list(fight.modes) == ["Aria"]
    assert "owes no dice" in fight.refused("roll Gnoll 2")
    assert fight("roll Aria 12", "resolve").hp["Gnoll"] == 4


def test_auto_rolls_what_is_owed_and_does_not_resolve(battle):
    fight = battle(*DUEL)("attack Gnoll", "roll Aria 3", "auto Aria")
    assert list(fight.modes) == ["Gnoll"]
    assert [len(roll.dice) for roll in fight("auto").state.blocking.rolls] == [2, 1]
    assert "Nobody owes" in fight.refused("auto")


def test_overriding_how_a_roll_is_made(battle):
    fight = battle(*DUEL)("attack Gnoll", "roll Gnoll 15", "dis Gnoll", "flat Aria", "hp Aria -1")
    assert fight.modes == {"Aria": "normal", "Gnoll": "disadvantage"}
    assert fight("roll Aria 9", "roll Gnoll 2", "resolve").hp["Gnoll"] == 4


def test_hit_and_miss(battle):
    assert battle(*DUEL)("attack Gnoll", "hit Gnoll").hp["Gnoll"] == 4
    assert battle(*DUEL)("attack Gnoll", "miss", "next").hp["Gnoll"] == 5
    assert battle(*SWEEP)("use Attack All", "hit ar ca ca").hp == {"Ogre": 5, "Aria": 4, "Brén": 5, "Cato": 4}


def test_an_exchange_goes_with_someone_who_is_downed_or_removed(battle):
    assert battle(*DUEL)("attack Gnoll", "hp Gnoll -9").state.exchanges == {}
    assert list(battle(*SWEEP)("use Attack All", "remove Brén").modes) == ["Ogre", "Aria", "Cato"]


def test_in_a_script_attack_all_waits_unless_told_not_to(battle):
    fight = battle(*SWEEP)("use Attack All", "roll Ogre 15", "roll Aria 3")
    assert "`resolve ready`" in fight.refused("resolve")
    assert (fight("resolve ready").hp["Aria"], list(fight.modes)) == (4, ["Brén", "Cato"])


def test_in_the_window_an_absent_defender_holds_up_nobody(battle):
    fight = battle(*SWEEP, live=True)("use Attack All", "roll Ogre 15", "roll Aria 3", "roll Cato 18", "ogre 12 5")
    assert (fight.hp, fight.turn) == ({"Ogre": 4, "Aria": 4, "Brén": 5, "Cato": 5}, (1, "Aria"))
    assert fight("roll Brén 2", "resolve").hp == {"Ogre": 4, "Aria": 4, "Brén": 4, "Cato": 5}


def test_the_window_resolves_a_complete_exchange_on_moving_on(battle):
    fight = battle(*DUEL, live=True)("attack Gnoll", "roll Aria 9 12", "roll Gnoll 4", "next")
    assert (fight.hp["Gnoll"], fight.turn) == (4, (1, "Gnoll"))
    fight("attack Aria", "roll Gnoll 20", "roll Aria 4 5")
    assert "Gnoll follows up on Aria" in fight.refused("next")


def test_a_late_arrival_blocks_a_script_but_not_the_window(battle):
    assert "An exchange is open" in battle(*DUEL)("add Ghoul foes").refused("next")
    assert battle(*DUEL, live=True)("add Ghoul foes", "gnoll 12 3", "next").turn == (1, "Gnoll")


def test_an_arrival_in_the_middle_of_an_attack(battle):
    fight = battle(*DUEL)("attack Gnoll", "add Ghoul foes", "roll Aria 9 12", "roll Gnoll 4", "resolve")
    assert (fight.hp["Gnoll"], list(fight.modes)) == (4, ["Ghoul"])
