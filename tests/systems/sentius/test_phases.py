"""Sentius with a whole side acting at once."""

import pytest


@pytest.fixture
def sides(duel):
    return lambda *adds, **more: duel(*adds, start=False, **more)("phases sides", "start")


def queue(fight):
    return [(fight.state.name(each.rolls[0].who), each.kind) for each in fight.state.stack]


def test_each_waits_only_for_their_own_morale_and_burning(sides):
    fight = sides("", "", "Mook foes")("next", "next", "next", "next", "effect Grub Burning", "next")
    assert queue(fight) == [("Grub", "morale"), ("Grub", "health"), ("Mook", "morale")]
    assert fight.refused("Grub: attack Ada") == "Grub's morale comes first."
    assert queue(fight("Mook: 1", "spread"))[-1] == ("Mook", "attack")


def test_support_and_aim_reach_an_attack_whose_dice_have_not_begun(sides):
    fight = sides("", "", "Bo party")("Ada: attack Grub")
    _, before = fight.owed("Ada")
    aimed = fight("Ada: aim").owed("Ada")[1]
    assert before < aimed < fight("Bo: support Ada bonus=2 total=14").owed("Ada")[1]
    assert not fight("miss").state.effects


def test_the_hosts_modifier_stays_and_a_late_support_is_kept(sides):
    fight = sides("", "", "Bo party")("Ada: attack Grub", "modify Ada 3")
    before = fight.owed("Ada")
    assert fight("Bo: support Ada bonus=2 total=14").owed("Ada") == before
    assert len(fight("miss").state.effects) == 1


def test_one_answer_lets_every_attack_of_a_kind_go_on(battle):
    fight = battle("Ada party defense=10", "Raider x3 foes skills=Professional", system="sentius", start=False)
    fight("phases sides foes", "start", "spread", "answer Slug", "resolve")
    assert queue(fight) == [(f"Raider {n}", "attack") for n in (1, 2, 3)]


def test_an_ambush_is_one_phase_and_its_order_does_not_last(duel):
    fight = duel("", "", "Mook foes", start=False)("phases sides", "ambush Mook Grub")
    assert (fight.json["round"], fight.json["acting"]) == (0, ["Mook", "Grub"])
    assert [fight("next").json["acting"] for _ in range(2)] == [["Ada"], ["Grub", "Mook"]]


def test_a_mob_whose_first_member_is_down_still_rolls_each_round(duel):
    fight = duel("", "", "Rat x3 foes mob=yes", start=False)("phases neighbours", "start")
    fight("roll Ada 9", "roll Grub 5", "roll Rat 2", "resolve", 'hp "Rat 1" -9', "next", "next")
    assert list(fight.json["waiting"]) == ["Ada", "Grub", "Rat 2"]
    fight("roll Ada 5", "roll Grub 2", "roll Rat 9", "resolve")
    assert fight.json["to_act"] == ["Rat 2", "Rat 3"]


def test_a_player_on_another_side_has_no_morale(sides):
    fight = sides("", "player=yes", "Mook foes")(*["next"] * 5)
    assert queue(fight) == [("Mook", "morale")]
