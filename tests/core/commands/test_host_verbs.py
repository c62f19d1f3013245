"""The host's own commands."""

import pytest

from rollkeeper.core.model.events import Logged
from tests.support import chat_text

FOUR = ("Aria party", "Brén party", "Cato party", "Gnoll foes hp=3")


def test_a_delay_is_for_one_round(battle):
    fight = battle(*FOUR)("delay")
    assert (fight.turn, fight.json["order"]) == ((1, "Brén"), ["Brén", "Cato", "Gnoll", "Aria"])
    fight("delay after Gnoll")
    assert (fight.turn, fight.json["order"]) == ((1, "Cato"), ["Cato", "Gnoll", "Brén", "Aria"])
    assert fight("next", "next", "next").turn == (1, "Aria")
    assert "last already" in fight.refused("delay")
    assert (fight("next").turn, fight.json["order"]) == ((2, "Aria"), ["Aria", "Brén", "Cato", "Gnoll"])


def test_a_delay_with_no_name_is_for_whoever_is_yet_to_act(battle):
    fight = battle(*FOUR)("gnoll 3 10", "delay")
    assert (fight.turn, fight.json["order"]) == ((1, "Cato"), ["Aria", "Cato", "Gnoll", "Brén"])
    assert "no turn left" in fight.refused("delay Aria")


def test_a_delayed_turn_does_not_begin_twice(battle):
    fight = battle("Aria party actions=2", "Gnoll foes")("gnoll 3 10", "delay Aria", "next")
    assert (fight.turn, fight.state.actor.meter("actions").value) == ((1, "Aria"), 1)


def test_a_moved_order_survives_later_arrivals(battle):
    fight = battle(*FOUR)("place Gnoll after Aria", "place Cato first", "add Dag party", "roll Dag 1", "resolve")
    assert (fight.json["order"], fight.turn) == (["Cato", "Aria", "Gnoll", "Brén", "Dag"], (1, "Cato"))


def test_the_away_are_skipped_and_defended_for(battle):
    fight = battle("Gnoll foes", "Aria party", "Brén party", live=True)("away Aria", "aria 20")
    assert any(line.startswith("Aria rolls") and "by Rollkeeper" in line for line in fight.log)
    assert (fight.hp["Aria"], list(fight.json["waiting"])) == (4, ["Gnoll"])
    assert fight("cancel", "next").turn == (1, "Brén")
    assert fight("back Aria", "next", "next").turn == (2, "Aria")
    assert "down or away" in fight("away all").refused("next")


def test_rolling_for_all_npcs_leaves_the_players_owing(battle):
    fight = battle("Aria party", "Gnoll x3 foes", start=False)("start", "auto npcs")
    assert list(fight.json["waiting"]) == ["Aria"]
    assert "No NPC owes" in fight.refused("auto npcs")


def test_damage_and_healing_for_several(battle):
    fight = battle(*FOUR)("hp party -2", "hp aria gnoll +1", "hp all -1")
    assert fight.hp == {"Aria": 3, "Brén": 2, "Cato": 2, "Gnoll": 2}
    assert fight("undo").hp == {"Aria": 4, "Brén": 3, "Cato": 3, "Gnoll": 3}


def test_a_name_comes_before_a_group(battle):
    assert battle("All party", "Aria party")("hp all -1").hp == {"All": 4, "Aria": 5}


def test_a_buff_in_turns_is_counted_by_each_holder(battle):
    fight = battle(*FOUR)("buff Blessed Aria Cato turns=1")
    assert [line.holders for line in fight.board.effects] == [("Aria", "Cato")]
    held = [[line.holders for line in fight("next").board.effects] for _ in range(5)]
    assert held == [[("Aria", "Cato")], [("Aria",), ("Cato",)], [("Aria",)], [("Aria",)], []]


def test_a_debuff_in_rounds_can_act_like_one_of_the_rules(battle):
    fight = battle("Aria party", "Gnoll foes")("debuff Fog foes rounds=2 like=Enfeeble", "attack Gnoll")
    assert fight.modes == {"Aria": "normal", "Gnoll": "disadvantage"}
    assert fight.json["effects"] == [{"name": "Fog", "on": ["Gnoll"], "ends": "until round 2 ends"}]
    assert fight("cancel", "next", "next", "next").effects == {"Fog": ["Gnoll"]}
    assert fight("next").effects == {}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("buff X Aria turns=1 rounds=1", "not both"),
        ("buff X Aria turn=1", 'Did you mean "turns"'),
        ("buff X", "combatant is missing"),
        ("progress +1", "no progress bar yet"),
        ("npc-health loud", "exact, vague or hidden"),
        ("place Aria after Aria", "themselves"),
        ("call close", "No roll call"),
        ("call Luck", 'no skill "Luck"'),
        ("call Mind 5 dc=3", 'no key "dc"'),
        ("set Aria marker=hat", 'no raid marker "hat"'),
        ("bring Ogre", "no saved NPC"),
        ("strike 9", "to strike"),
    ],
)
def test_refusals(battle, line, reason):
    assert reason in battle(*FOUR).refused(line)


def test_the_progress_bar_outlasts_a_battle(battle):
    fight = battle(*FOUR)("progress Break the ward 5", "progress +9", "battle", "progress -1")
    assert str(fight.board.progress) == "Break the ward: 4 of 5"
    assert fight("progress off").board.progress is None


def test_a_roll_call(battle):
    fight = battle("Aria party Mind=4", "Brén party", "Cato party", "Dag party", "Gnoll foes", live=True)
    fight("away Dag", "call Mind 12").paste(chat_text("Brén 11", "Aria 8"))
    assert list(fight.json["waiting"]) == ["Cato"]
    assert fight("gnoll 17 4").hp["Gnoll"] == 4
    assert fight("call close").log[-1] == "Mind against 12. Passed: Aria 12. Fell short: Brén 11. No roll: Cato."


def test_inspiration_in_a_roll_call_keeps_the_skill(battle):
    fight = battle("Aria party Mind=4", "Brén party", live=True)("call Mind 12", "2 3", "inspire Aria 8")
    assert fight.log[-1] == "Mind against 12. Passed: Aria 12. Fell short: Brén 3."


def test_a_secret_check_is_rolled_at_once_and_marked(battle):
    fight = battle(*FOUR, live=True)("check Aria Mind 10 secret=yes")
    assert not fight.state.exchanges
    assert {(type(line), line.secret) for line in fight.encounter.log[-1].lines} == {(Logged, True)}
