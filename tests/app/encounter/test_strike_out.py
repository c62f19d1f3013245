import pytest

from rollkeeper.app.encounter import log
from rollkeeper.app.host import recapping
from rollkeeper.core.combatants import records
from rollkeeper.core.projections.players_view import PlayersView

PARTY = ('Aria party traits="Assault, Rally, Heal, Attack All"', "Brén party", "Gnoll foes")


def standing(fight):
    void = log.void_keys(fight.encounter.log, fight.state)
    entries = log.entries_of(fight.encounter.log)
    return [entry.text for entry in entries if entry.tone == "result" and entry.key not in void][1:]


@pytest.mark.parametrize("lines", [["assault gnoll 17 4"], ["assault gnoll", "17 4"], ["assault gnoll", "hit"]])
def test_only_that_entrys_hp_and_use_come_back(battle, lines):
    fight = battle(*PARTY, live=True)(*lines, "gnoll 15 3", "aria 12 2", "strike 3")
    assert (fight.hp, fight.of("Aria")["uses"]["Assault"]) == ({"Aria": 4, "Brén": 5, "Gnoll": 4}, 2)
    assert (fight.turn, len(standing(fight))) == ((1, "Gnoll"), 2)
    assert fight.log[-1] == "Gnoll has 4/5 HP."
    assert {p.name: p.feats["hit"] for p in recapping.recap(fight.encounter.journal).people} == {
        "Aria": 0,
        "Brén": 1,
        "Gnoll": 1,
    }
    assert fight("undo").hp["Gnoll"] == 3


def test_an_effect_ends_and_an_older_one_stays(battle):
    fight = battle(*PARTY, live=True)("buff Luck Aria turns=3", "rally", "gnoll 3 10", "strike 2")
    assert (list(fight.effects), fight.of("Aria")["uses"]["Rally"]) == (["Luck"], 2)


def test_a_follow_up_is_an_entry_of_its_own(battle):
    fight = battle(*PARTY, live=True)("gnoll 20 4", "15 3", "strike")
    assert fight.hp["Gnoll"] == 4
    assert fight("strike").hp["Gnoll"] == 5


def test_a_re_roll_goes_with_its_attack(battle):
    fight = battle(*PARTY, live=True)("gnoll 3 10", "inspire Aria 15")
    assert standing(fight) == ["Aria hits Gnoll (15 v 10). Gnoll has 4/5 HP."]
    fight("next", "strike")
    assert (fight.hp["Gnoll"], fight.of("Aria")["inspiration"], standing(fight)) == (5, 3, [])


def test_a_struck_heal_and_a_raised_victim(battle):
    fight = battle(*PARTY, live=True)("hp Brén -1", "heal Brén", "gnoll 9 2", "hp Gnoll -9", "strike", "strike")
    assert (fight.hp, fight.of("Aria")["uses"]["Heal"]) == ({"Aria": 5, "Brén": 4, "Gnoll": 1}, 3)


def test_what_cannot_be_struck(battle):
    fight = battle(*PARTY, live=True)("attack all 15 3", "battle")
    assert "earlier battle" in fight.refused("strike")


def test_the_winning_blow_is_struck_and_not_the_win(battle):
    fight = battle("Aria party", "Gnoll foes hp=1", live=True)("effect Gnoll Taunt", "gnoll 15 3")
    assert fight.hp["Gnoll"] == 0
    assert fight("strike").hp["Gnoll"] == 1
    assert "0 results" in fight.refused("strike")


def test_a_step_of_progress_is_taken_back(battle):
    fight = battle(*PARTY, live=True)("progress Ritual 5", "progress +2", "progress +1", "strike 2")
    assert records.progress(fight.state).value == 1


def test_an_open_follow_up_goes_with_its_critical_and_a_settled_one_is_mentioned(battle):
    fight = battle(*PARTY, live=True)("gnoll 20 3", "strike")
    assert (fight.hp["Gnoll"], fight.state.exchanges) == (5, {})
    assert fight("undo", "15 3", "strike 2").log[-1] == "What followed from it stands, and can be struck too."


def test_the_host_is_told_of_an_effect_that_ended_with_the_fall(battle):
    fight = battle("Brén party hp=1 traits=Taunt", "Gnoll foes", "Aria party", live=True)
    fight("use Taunt", "next", "attack Brén", "hit", "strike")
    assert fight.log[-1] == "Taunt ended when Brén fell. `effect` gives it again."


def test_the_last_result_is_public_and_of_this_battle(battle):
    fight = battle(*PARTY, live=True)("gnoll 15 3", "check Gnoll Strength 10 secret=yes")

    def told():
        return PlayersView(fight.state).lines(fight.encounter.last_result())

    assert told()[-1] == "Gnoll has 4/5 HP."
    fight("hp Gnoll -1", "strike 2")
    assert told() == ["Correction: an earlier result is struck.", "Gnoll has 4/5 HP."]
    fight("battle")
    assert told() == []
