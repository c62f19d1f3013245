"""Ammo, unarmed attacks, provisional skills, the armor switches, and P-5 for checks."""

import pytest

from rollkeeper.systems.sentius import export, odds, sharing
from rollkeeper.systems.sentius.character import SentiusCharacter, problems
from rollkeeper.systems.sentius.outcome import Blow, Body, HouseRules
from rollkeeper.systems.sentius.rolls import Check
from rollkeeper.systems.sentius.tables import SKILLS
from tests.cli.test_commands import assert_holds
from tests.support import cases


@pytest.mark.parametrize("case", cases("sentius-next.toml"))
def test_reference_cases(battle, case):
    assert_holds(battle(system="sentius", start=False)(*case["script"].splitlines()[1:]).json, case["expect"])


@pytest.mark.parametrize(
    ("rules", "left"), [([], 0), (["armor-out kept"], 2), (["armor-out kept", "armor-wear per-die"], 2)]
)
def test_what_is_left_at_armor_d0(duel, rules, left):
    fight = duel('weapons="Blade 5"', "ar=3 armor=d4", rules=rules)("Grub 3 3 1 2 5")
    assert fight.dice("Grub") == (left, 0, 8)
    assert fight("Grub 3 3").json["waiting"]["Grub"]["for"] == "Health"


def test_the_odds_follow_the_disintegration_switch():
    attack = Check("Professional"), 10, Blow(5, disintegrates=True), Body(3, armor_rating=5)
    assert odds.attack_steps_lost(*attack) == {0: 1}
    found = odds.attack_steps_lost(*attack, HouseRules.of({"disintegration": "any-critical"}))
    assert found[1] == odds.attack(*attack[:2])["critical"]


def test_a_shot_spends_ammo_and_reload_fills_it(duel):
    fight = duel('weapons="Slug, Ammo 1; Laser, Ammo 3"')
    assert fight("attack Grub", "cancel").of("Ada")["ammo"] == 1
    assert fight("Grub 1 1").of("Ada")["ammo"] == 0
    for line in ("attack Grub", "disarm Grub"):
        assert fight.refused(line) == "Ada's Slug is empty: Reload fills it."
    assert fight("reload").of("Ada")["ammo"] == 1
    assert fight.next_round()("two weapons Grub", "miss", "miss").of("Ada")["ammo"] == 0
    assert fight("change weapon").of("Ada")["ammo"] == 2
    assert fight("battle").of("Ada")["ammo"] == 1


def test_a_burst_needs_all_its_shots(duel):
    fight = duel('weapons="Slug, ROF 3, Ammo 2"')
    assert "2 shots left, not 3" in fight.refused("attack Grub shots=3")
    assert fight("attack Grub shots=2").of("Ada")["ammo"] == 0


def test_unarmed_asks_once_and_works_while_disarmed(duel):
    fight = duel()("effect Ada Disarmed", "use Unarmed Grub")
    assert fight.asks() == ["What are Ada's Unarmed Wounds?"]
    assert fight("3", "3 3 5 5 1").dice("Grub") == (2, 8, 6)
    assert (fight("unarmed Grub").asks(), fight.of("Ada")["actions"]) == ([], 0)


def test_unarmed_takes_no_name(duel):
    assert duel("", "", '"Unarmed Thug" foes')("unarmed 1 1").said("misses Unarmed Thug")


@pytest.mark.parametrize(
    ("word", "skill"),
    [
        ("Int", "Intuition"),
        ("Me", "Melee"),
        ("b", "Bow"),
        ("skill=L", "Leadership"),
        ("Inti", "Intimidation"),
        ("Sleight of Hand", "Sleight of Hand"),
    ],
)
def test_a_provisional_skill_takes_no_prefix(duel, word, skill):
    assert duel()(f"check Ada {word}", "roll Ada 8 6", "resolve").said(f"passes {skill}")


def test_a_rank_above_both_abilities_only_warns():
    own = SentiusCharacter(ancestry="Redcaps", skills={"stealth": "Professional", "Hacking": "Professional"})
    found = [(each.severity, each.place) for each in problems(own) if each.place.startswith("skills")]
    assert (len(SKILLS), found) == (38, [("warning", "skills.Hacking")])


def test_the_additions_survive_a_share_code_and_dicemaster():
    own = SentiusCharacter(skills=dict.fromkeys(SKILLS[8:], "Expert"), unarmed=0, weapons=["Slug, Ammo 6"]).playable()
    shared = SentiusCharacter(**sharing.from_share(sharing.share_data(own, lambda data: True)))
    for back in (shared, export.adopt(export.export_sheet(own), None).character):
        assert (back.skills, back.unarmed, back.weapons[0].capacity) == (own.skills, 0, 6)


def test_an_older_note_about_ammo_still_opens():
    own = SentiusCharacter(weapons=[{"type": "Slug", "ammo": "two clips"}])
    assert [each.severity for each in problems(own) if each.place.endswith("ammo")] == ["warning"]
    assert own.playable().weapons[0].capacity == 0


@pytest.mark.parametrize("line", ["Ada: dodge", "Ada: grab Grub", "Ada: bolster", "check Ada Stealth"])
def test_support_reaches_any_open_check_and_serves_only_that(duel, line):
    fight = duel("", "", "Bo party", start=False)("phases sides", "start", line)
    fight("Bo: support Ada bonus=2 total=14", "Ada: attack Grub")
    bonuses = [roll.data["bonus"] for each in fight.state.exchanges.values() for roll in each.rolls[:1]]
    assert bonuses == [6, 4]


def test_support_leaves_a_check_that_has_begun_and_aim_reaches_disarm(duel):
    fight = duel("", "", "Bo party", start=False)("phases sides", "start", "Ada: disarm Grub", "Ada: aim")
    assert fight("roll Ada 3", "Bo: support Ada bonus=2 total=14").owed("Ada")[1] == 5


def test_a_die_that_is_used_up_is_logged_as_gone(duel):
    fight = duel('weapons="Blade 5"', "ar=3 armor=d4 cybernetic=d4")("Grub 3 3 1 2 1")
    assert fight.said("Grub's armor wears: AR 0, and no Armor die left.")
    assert fight.said("Grub has Health d8, and no cybernetic die left.")
    assert not fight.said("d0")
