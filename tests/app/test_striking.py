import pytest

from rollkeeper.app import log, recapping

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
    fight = battle(*PARTY, live=True)("hp Brén -1", "heal Brén", "gnoll 9 2", "hp Gnoll -9", "strike 2", "strike 2")
    assert (fight.hp, fight.of("Aria")["uses"]["Heal"]) == ({"Aria": 5, "Brén": 4, "Gnoll": 1}, 3)


def test_what_cannot_be_struck(battle):
    fight = battle(*PARTY, live=True)("attack all 15 3", "battle")
    assert "earlier battle" in fight.refused("strike")
