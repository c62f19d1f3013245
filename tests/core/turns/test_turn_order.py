import pytest

from rollkeeper.core.common.errors import Refusal

ABC = ("A party", "B party", "C foes")


def test_removing_an_earlier_one_leaves_the_turn_alone(battle):
    assert battle(*ABC)("next", "remove A", "next").turn == (1, "C")


def test_removing_the_actor_begins_the_next_turn(battle):
    assert battle(*ABC)("attack C", "remove A").json["waiting"] == {}
    assert battle(*ABC)("remove A").turn == (1, "B")
    assert battle(*ABC)("next", "next", "remove C").turn == (2, "A")
    assert battle("A party")("remove A").turn == (1, None)


def test_an_arrival_during_a_rally_changes_nothing(battle):
    fight = battle("A party traits=Rally", *ABC[1:])("rally", "next", "add Ghoul foes", "roll Ghoul 100", "resolve")
    assert (fight.turn, fight.effects, fight.json["order"][0]) == ((1, "B"), {"Rally": ["A", "B"]}, "Ghoul")


def test_an_arrival_goes_after_an_equal_roll_and_swift_goes_first(battle):
    fight = battle(*ABC)("add D foes", "add E foes traits=Swift", "add F foes", "roll D 88", "roll E 1", "roll F 88")
    assert fight.json["order"] == ["A", "B", "C"]
    assert fight("resolve").json["order"] == ["E", "A", "B", "D", "F", "C"]


def test_a_downed_first_is_skipped_and_the_round_rises_once(battle):
    assert battle(*ABC)("next", "hp A -5", "next", "next").turn == (2, "B")


def test_next_with_everyone_down_is_a_message(battle):
    assert "Everyone is down" in battle(*ABC)("hp A -5", "hp B -5", "hp C -5").refused("next")


def test_a_lone_stealther_begins_again(battle):
    fight = battle("A party traits=Stealth", "C foes")("hp C -5", "stealth", "next")
    assert (fight.turn, fight.effects) == ((2, "A"), {})


def test_the_last_ones_taunt_covers_every_enemy_turn(battle):
    fight = battle("G1 foes", "G2 foes", "A party", "B party traits=Taunt")("turn B", "taunt")
    for _ in range(2):
        assert "only B" in fight("next").refused("attack A")
    assert fight("next", "next").effects == {}


def test_stepping_past_an_effect_and_undoing_five_times(battle):
    fight = battle('A party traits="Enfeeble, Ambusher"', "C foes")("enfeeble", "a 15 4")
    before = fight.state.copy()
    for _ in range(5):
        assert fight("next").effects == {}
        assert fight("undo").state == before


def test_all_tied_groups_roll_again_together_as_often_as_needed(battle):
    fight = battle(*(f"{name} party" for name in "ABCDE"), "S party traits=Swift", start=False)("start")
    fight("roll A 50", "roll B 50", "roll C 70", "roll D 70", "roll E 50", "roll S 50", "resolve")
    assert (list(fight.modes), fight.turn) == (list("ABCDE"), (0, None))
    fight("roll A 9", "roll B 9", "roll C 9", "roll D 10", "roll E 99", "resolve")
    assert list(fight.modes) == ["A", "B"]
    assert fight("roll A 1", "roll B 2", "resolve").json["order"] == list("SDCEBA")


def test_the_order_forms_as_rolls_arrive(battle):
    fight = battle(*ABC, start=False)("start", "roll C 10", "roll B 60")
    assert [(row.name, row.initiative) for row in fight.board.rows] == [("B", "60"), ("C", "10"), ("A", "")]


def test_start_now_puts_missing_rollers_last_and_breaks_ties(battle):
    fight = battle(*ABC, "D foes", "S foes traits=Swift", start=False)("start", "roll C 5", "roll D 5", "start now")
    order = fight.json["order"]
    assert (order[0], sorted(order[1:3]), order[3:], fight.turn) == ("S", ["C", "D"], ["A", "B"], (1, "S"))
    assert fight("initiative B", "roll B 50", "resolve").json["order"][1] == "B"


def test_joining_and_leaving_while_initiative_is_open(battle):
    fight = battle(*ABC, start=False)("start", "add D foes", "remove B", "roll A 5", "roll C 5", "roll D 9", "resolve")
    fight("add E foes", "roll E 5", "resolve")
    assert list(fight.modes) == ["A", "C"]
    assert (fight("remove C").json["order"], fight.turn) == (["D", "A", "E"], (1, "D"))


def test_numbers_are_never_reused(battle):
    fight = battle("A party", "Ghoul x3 foes", live=True)(
        "remove g2", "add Ghoul foes", "remove g4", 'add "Ghoul x2" foes'
    )
    assert list(fight.hp) == ["A", "Ghoul 1", "Ghoul 3", "Ghoul 5", "Ghoul 6"]
    assert "already here" in fight.refused("add a party")


def test_undoing_attack_all(battle):
    fight = battle('A party traits="Attack All"', "G x2 foes hp=1")("use Attack All", "15 3 4")
    assert (fight.hp, fight.json["winner"], fight.log[-1]) == (
        {"A": 5, "G 1": 0, "G 2": 0},
        "party",
        "The party has won.",
    )
    assert fight("undo").hp == {"A": 5, "G 1": 1, "G 2": 1}
    assert fight("undo").of("A")["uses"] == {"Attack All": 1}


def test_a_new_command_clears_redo(battle):
    fight = battle(*ABC)("hp A -1", "undo", "redo", "undo", "hp B -1")
    with pytest.raises(Refusal, match="nothing to redo"):
        fight("redo")
    assert fight.hp == {"A": 5, "B": 4, "C": 5}


@pytest.mark.parametrize("count", ["0", "201", "999999999", "9" * 40])
def test_a_count_past_the_limit_is_refused(battle, count):
    assert "from 1 to 200" in battle(*ABC).refused(f"add Gnoll x{count} foes")
