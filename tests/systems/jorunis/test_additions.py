"""Useless limbs, manoeuvres, other deeds, remembered answers and the forecast."""

from functools import partial

import pytest

from rollkeeper.app.forecast.workers import Job
from rollkeeper.core.common.errors import Refusal
from rollkeeper.systems.jorunis import charts
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.system import SYSTEM
from rollkeeper.systems.jorunis.tables import ZONES
from tests.cli.test_commands import assert_holds
from tests.support import cases

NO_ARMS = ("wound Aria left hand 3", "treat Aria 1 severed=yes", "wound Aria right elbow 16")
ENFORCED = ["useless-limbs enforced"]
CHARTS = {
    "attack": [["melee", None, 49, "miss", 0, ""], ["melee", 50, None, "hit", 2, ""]],
    "location": [["body", 1, 50, "Thorax"], ["body", 51, 100, "Shoulders"]],
    "injury": [["Thorax, edge", None, None, 0, "K3 E3"], ["Shoulders, edge", None, None, 0, "F3"]],
}


@pytest.mark.parametrize("case", cases("jorunis-next.toml"))
def test_reference_cases(battle, case):
    lines, fight = case["script"].splitlines(), battle(system="jorunis", start=False)
    expected = dict(case["expect"])
    refused = expected.pop("error")["line"]
    fight(*lines[1 : refused - 1])
    assert "arms are useless" in fight.refused(lines[refused - 1])
    assert_holds(fight.json, expected)


def test_useless_limbs_are_only_noted_by_default_and_recalled_beside_the_modifier(duel):
    fight = duel()(*NO_ARMS)
    attack = SYSTEM.actions.available(fight.state, fight.state.actor)[0]
    assert "Mod: 2 limbs useless" in [each.label for each in attack.fields]
    assert fight("ogre 10 10 0").json["combatants"]["Aria"]["useless"] == ["right arm"]


@pytest.mark.parametrize("line", ["attack Ogre", "punch Ogre", "grapple Ogre"])
def test_without_arms_one_can_still_kick(duel, line):
    fight = duel(rules=ENFORCED)(*NO_ARMS)
    assert "arms are useless" in fight.refused(line)
    assert "Aria" in fight("kick Ogre").json["waiting"]


def test_without_legs_or_a_block(duel):
    fight = duel("defence=Block", rules=ENFORCED)("wound Aria left knee 16", "wound Aria right foot 16")
    assert all("legs are useless" in fight.refused(line) for line in ("kick Ogre", "trip Ogre"))
    fight("wound Aria left hand 16", "wound Aria right hand 16", "next", "attack Aria")
    assert fight.json["waiting"]["Aria"]["under"] == 42  # She dodges.
    assert "cannot Block" in fight.refused("defend Aria Block")


def test_new_words_take_no_prefix_that_worked(duel):
    fight = duel("", "", "Other foes", "Manoeuvrer foes")("rule u equal", "og 10 10 0")
    assert fight.state.rules == {"under": "equal"}
    assert "Other" in duel("", "", "Other foes")("other").json["waiting"]
    assert "Otho" in duel("", "", "Otho foes")("ot").json["waiting"]
    assert "Ogre" in duel()("o").json["waiting"]


def test_a_manoeuvre_adds_its_figures_to_the_hosts(duel):
    fight = duel()("manoeuvre Lunge mod=-10 impact=3", "ogre manoeuvre=lunge mod=2 defend=Ignore 50 2 41 7", "Thorax")
    assert "net 102" in str(fight.log)
    assert "impact 15" in str(fight.log)


@pytest.mark.parametrize("phases", [(), ("phases sides",)])
def test_a_double_attack_has_two_whole_blows_and_no_third(duel, phases):
    fight = duel(start=not phases)("manoeuvre double mod=-20 attacks=2", *phases, *(["start"] if phases else []))
    fight("attack Ogre manoeuvre=double", "cancel", "attack Ogre manoeuvre=double", "50 45 0")
    fight("attack Ogre", "cancel", "attack Ogre", "60 45 0")
    assert ("net 90" in str(fight.log), "net 100" in str(fight.log)) == (True, True)
    assert "has made this round's attack" in fight.refused("Aria: attack Ogre")


def test_another_deed_takes_the_attack(duel):
    fight = duel()('use Other note="bars the gate"')
    assert "Aria does something else: bars the gate." in str(fight.log)
    assert all("this round's attack" in fight.refused(line) for line in ("use Other", "Aria: attack Ogre"))


@pytest.mark.parametrize("live", [True, False])
def test_only_the_window_remembers_a_chart_and_only_for_the_exact_key(duel, live):
    fight = duel(live=live)("ogre 50 45", "miss", "aria 50 45")
    assert (fight.state.blocking is None) == live
    assert duel(live=live)("ogre 50 45 0", "aria 51 45").state.blocking.kind == "chart"


def test_a_loaded_chart_comes_before_an_answer(duel):
    fight = duel(live=True)("ogre 50 45 0")
    fight.encounter.do(partial(charts.load, new=CHARTS))
    assert fight("aria 50 45").state.blocking.kind == "hit"


@pytest.mark.parametrize(("live", "shared"), [(True, 70), (False, None)])
def test_a_sheet_answer_serves_namesakes_in_the_window(battle, live, shared):
    adds = ("Al party skill.Weapon=50", '"Ogre 1" foes', '"Ogre 2" foes', '"Ogre 3" foes dodge=5', "Rat foes")
    fight = battle(*adds, system="jorunis", live=live)("o1 50 45 70 0", "add Ogre x1 foes")
    dodges = [each.sheet["skills"].get("Dodge") for each in fight.state.combatants.values()]
    assert dodges == [None, 70, shared, 5, None, shared]


def forecast(fight, loaded=CHARTS, battles=60):
    fight.encounter.do(partial(charts.load, new=loaded))
    return Job.of("jorunis", fight.state, 1).play(range(battles))[0]


@pytest.mark.parametrize("phases", [(), ("phases sides",)])
def test_a_forecast_favours_the_better_fighter(duel, phases):
    tally = forecast(duel("con=18", 'con=8 dodge=10 skills="Sword 10"', start=False)(*phases))
    assert (tally.wins[None], tally.wins["party"] > 50) == (0, True)


def test_a_forecast_of_a_crowd_plays_every_effect(duel):
    injury = [[f"{place}, edge", None, None, 4, "A3 E2 F3 S3 B2"] for place in ("Thorax", "Shoulders")]
    injury += [[f"{place}, blunt", None, None, 0, "E4"] for place in (*ZONES["body"], "Shoulders")]
    fight = duel("", "", "Bo party", "Rat foes", rules=ENFORCED)
    fight("set Aria skill.Kick=20", *(f'set {n} weapons="Sword: E5; Kick: unarmed, B1, skill Unarmed"' for n in "abor"))
    tally = forecast(fight, {**CHARTS, "injury": injury}, 30)
    assert (tally.wins["party"] > 0, tally.wins["foes"] > 0) == (True, True)


@pytest.mark.parametrize(
    ("ogre", "loaded", "named"),
    [
        ("", {"attack": CHARTS["attack"]}, "Aim body, roll"),
        ("", {"location": CHARTS["location"]}, "on the melee chart"),
        ("dodge=", CHARTS, "Ogre's Dodge skill"),
        ("initiative=", CHARTS, "Initiative of Ogre"),
    ],
)
def test_a_forecast_names_what_is_missing(duel, ogre, loaded, named):
    with pytest.raises(Refusal, match=named):
        forecast(duel("", ogre, start=False), loaded)


def test_in_a_phase_a_shared_answer_closes_the_same_question_elsewhere(battle):
    adds = ("Al party skill.Weapon=50", "Bo party skill.Weapon=50", '"Ogre 1" foes', '"Ogre 2" foes')
    fight = battle(*adds, system="jorunis", live=True, start=False)("phases sides", "start")
    fight("Al: o1 50 45", "Bo: o2 60 45", "Al: answer 70")
    assert [Blow.of(each).net for each in fight.state.stack] == [100, 110]
