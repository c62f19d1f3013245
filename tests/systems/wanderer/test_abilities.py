import json

import pytest

from rollkeeper.app.host import announcements
from rollkeeper.core.ruleset.words import quote

ATTACK, STUN = {"do": "attack"}, {"do": "stun", "amount": 1}
WHELPS = {"do": "summon", "amount": 2, "of": "Whelp", "hp": 2}


def own(*effects, target="enemies", **keys):
    return f"own={quote(json.dumps([{'name': 'Blast', 'uses': 3, 'target': target, 'effects': effects, **keys}]))}"


@pytest.fixture
def against(battle):
    return lambda *effects, **keys: battle(
        f"Drake foes {own(*effects, **keys)}", "Aria party fortitude=4", "Brén party", "Cole party"
    )


def test_only_the_first_hit_does_the_damage(against):
    assert against(ATTACK, target="enemy", damage=3)("blast Aria 20 5", "12 5").hp["Aria"] == 1


def test_several_targets_are_the_named_and_then_the_healthiest(against):
    assert list(against(ATTACK, targets=2)("hp Aria -1", "use Blast").modes) == ["Drake", "Brén", "Cole"]
    assert list(against(ATTACK, targets=2)("hp Cole -1", "use Blast at=Cole").modes) == ["Drake", "Cole", "Aria"]
    assert "at most 2 targets, not 3" in against(ATTACK, targets=2).refused("use Blast at=Aria,Brén,Cole")


def test_a_skill_roll_resists_damage_and_stun(against):
    fight = against(ATTACK, STUN, damage=2, resist="fortitude", difficulty=12)("use Blast", "8 11 12")
    assert fight.hp == {"Drake": 5, "Aria": 5, "Brén": 3, "Cole": 5}
    assert fight("next", "next").turn == (1, "Cole")
    assert "Brén is stunned, and loses this turn." in fight.log
    assert fight("next", "next", "next").turn == (2, "Brén")
    assert fight("drake 12 5").hp["Drake"] == 4


def test_the_short_form_goes_past_the_stunned(against):
    fight = against(STUN, targets=2)("use Blast at=Aria,Brén")
    assert announcements.result_lines(fight.encounter)[-1].endswith("Next: Cole.")
    assert "stunned" in fight.refused("Aria: drake 12 5")
    assert (fight("drake 12 5").turn, fight.hp["Drake"]) == ((1, "Cole"), 4)


def test_inspiration_takes_back_a_failed_resistance(against):
    fight = against(ATTACK, STUN, target="enemy", resist="Fortitude")(
        "use Blast Aria", "2", "inspire Aria 9", "resolve"
    )
    assert fight("next", "drake 12 5").hp == {"Drake": 4, "Aria": 5, "Brén": 5, "Cole": 5}


def test_a_cooldown_passes_and_cancelling_takes_it_back(against):
    fight = against(ATTACK, cooldown=1)("use Blast", "cancel", "use Blast", "5 9 9 9", *["next"] * 4)
    assert "not ready until round 3" in fight.refused("use Blast")
    assert fight(*["next"] * 4, "use Blast").of("Drake")["uses"] == {"Blast": 1}


def test_a_wind_up_lands_on_the_next_turn(against):
    fight = against(ATTACK, target="enemy", damage=4, wind_up=True)("use Blast Cole")
    assert not fight.json["waiting"]
    assert fight(*["next"] * 4, "12 5").hp["Cole"] == 1
    assert "already acted" in fight.refused("attack Aria")


@pytest.mark.parametrize("lines", [("hp Cole -5", *["next"] * 3), ("hp Drake -5", "hp Drake +5", *["next"] * 4)])
def test_a_wind_up_is_lost_with_its_target_or_its_user(against, lines):
    assert not against(ATTACK, target="enemy", wind_up=True)("use Blast Cole", *lines).json["waiting"]


def test_a_summons(against):
    fight = against(WHELPS, target="self")("use Blast")
    assert (fight.hp["Whelp 1"], fight.hp["Whelp 2"], list(fight.json["waiting"])) == (2, 2, ["Whelp 1"])


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        (own(ATTACK, damage=0), "`damage` is from 1 to 99"),
        (own(STUN, damage=2), "Only an attack"),
        (own(ATTACK, target="enemy", targets=2), "`targets` goes with"),
        (own(ATTACK, resist="Cooking"), "Cooking"),
        (own(STUN, target="self"), "aimed at enemies"),
        (own(WHELPS | {"of": ""}), "needs a name"),
        (own(WHELPS | {"hp": 0}), "1 to 999 HP"),
        (own({"do": "go-first"}, uses=None, wind_up=True), "Only an active trait"),
    ],
)
def test_an_ability_that_makes_no_sense_is_refused(battle, keys, reason):
    assert reason in battle(start=False).refused(f"add Drake foes {keys}")


def test_the_host_and_the_target_are_told_that_a_wind_up_is_about_to_land(against):
    fight = against(ATTACK, target="enemy", wind_up=True)("use Blast Cole", *["drake 3 15"] * 3)
    assert all(words in fight.refused("aria 12 5") for words in ("Blast", "Type `next` first"))
    assert all(words in announcements.call_lines(fight.encounter)[0] for words in ("Blast", "Cole /roll 20"))
