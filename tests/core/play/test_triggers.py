"""Narration, triggers, and checks with consequences."""

import pytest

from rollkeeper.core.play import triggers
from rollkeeper.core.projections.players_view import PlayersView

BOARD = ("Aria party Mind=5", "Bren party", "Chief foes hp=12")


def told(fight):
    return " ".join(PlayersView(fight.state).lines(line for step in fight.encounter.log for line in step.lines))


@pytest.mark.parametrize(
    ("condition", "too_early", "enough"),
    [
        ("round 2", ["next", "next"], "next"),
        ("chief below 10", ["hp Chief -2", "set Chief name=Warlord"], "hp Warlord -1"),
        ("Bren down", ["hp Bren -4"], "hp Bren -1"),
        ("party down", ["hp Bren -5"], "hp Aria -5"),
        ("progress 3", ["progress Ritual 5", "progress +2"], "progress +2"),
    ],
)
def test_a_trigger_runs_once_in_the_step_that_meets_it(battle, condition, too_early, enough):
    fight = battle(*BOARD)(f'when {condition}: say "Fools: x=1, ""all"" of you!"', *too_early)
    assert "Fools" not in told(fight)
    assert told(fight(enough, "pause")).count('Fools: x=1, "all" of you!') == 1
    assert len(triggers.armed(fight("undo", "undo").state)) == 1


def test_a_second_wave_arrives_before_the_battle_is_won(battle):
    fight = battle(*BOARD)('when foes down: add "Bog Hag" foes hp=4', 'when "Bog Hag" below 2: say Mercy!')
    assert (fight("hp Chief -12").json["winner"], fight.hp["Bog Hag"], "won" in told(fight)) == (None, 4, False)
    assert told(fight("hp Bog -3")).endswith("Mercy!")


@pytest.mark.parametrize("line", ["hp Nobody -1", "add Spy foes sheet=spy.json", "undo", "paste chat.txt"])
def test_a_line_that_is_refused_is_skipped_and_only_the_host_is_told(battle, line):
    fight = battle(*BOARD)(f"when Bren down: {line}", "hp Bren -5")
    assert ("was skipped" in fight.log[-1], "skipped" in told(fight), fight.hp["Bren"]) == (True, False, 0)


def test_triggers_that_set_each_other_off_end(battle):
    fight = battle(*BOARD)("when Aria down: hp Bren -5", "when Bren down: when Bren down: hp Aria +1", "hp Aria -5")
    assert (fight.hp["Aria"], triggers.armed(fight.state)) == (1, [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [("when Cheif down: next", '"Chief"'), ("when it rains: next", "not a condition"), ("when round 2", "a colon")],
)
def test_a_trigger_that_cannot_be_read_is_refused(battle, line, cause):
    assert cause in battle(*BOARD).refused(line)


def test_triggers_are_disarmed_by_number_and_by_a_new_battle(battle):
    fight = battle(*BOARD)("when round 2: say A", "when round 3: say B", "when off 1")
    assert [each.line for each in triggers.armed(fight.state)] == ["say B"]
    assert triggers.armed(fight("battle").state) == []


def test_say_takes_no_name_that_worked(battle):
    assert battle("Aria party", "Sayid foes")("say 15 3", "say Night falls.").hp["Sayid"] == 4


def test_a_call_hurts_those_who_fail_and_moves_the_bar_for_each_pass(battle):
    fight = battle(*BOARD, "Cato party")("progress Bridge 9", "hp Aria -2")
    fight('call Mind 12 fail="-2, Shaken" pass=+1 progress=3', "roll Aria 8", "roll Bren 8", "call close")
    assert (fight.hp, fight.effects) == ({"Aria": 4, "Bren": 3, "Chief": 12, "Cato": 5}, {"Shaken": ["Bren"]})
    assert fight.board.progress.value == 3


def test_inspiration_takes_a_consequence_back(battle):
    fight = battle(*BOARD)("check Bren Mind 12 fail=-2", "roll Bren 3", "resolve")
    assert (fight.hp["Bren"], fight("inspire Bren 15", "resolve").hp["Bren"]) == (3, 5)


@pytest.mark.parametrize(("keys", "cause"), [("fail=2", "which way"), ("progress=1", "no progress bar")])
def test_a_consequence_that_could_not_be_applied_is_refused(battle, keys, cause):
    assert cause in battle(*BOARD).refused(f"call Mind 12 {keys}")
