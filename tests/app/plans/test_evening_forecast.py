import json

import pytest

from rollkeeper import systems
from rollkeeper.app.forecast import Pace, evening, scaling
from rollkeeper.app.forecast.evening import Evening
from rollkeeper.app.forecast.fitting import Wish
from rollkeeper.app.forecast.workers import Job
from rollkeeper.app.plans.plan import Plan, Scene
from rollkeeper.core.model.saved_combatant import SavedCombatant

PACE = Pace(60, 300)
RAT = {"name": "Rat", "keys": {"hp": "1"}}
OGRES = {"name": "Ogre", "count": 12, "keys": {"hp": "30"}}


def play(job, battles):
    return job.play(range(min(battles, 12)))[0]


def tonight(*scenes, players=4, system="wanderer", **more):
    return Evening(Plan(system=system, scenes=[Scene(**each) for each in scenes]), players, **more)


def played(*scenes, **more):
    return list(evening.forecast(tonight(*scenes, **more), play))[-1]


def test_narration_and_checks_take_time():
    [talk] = played({"narration": "One.\nTwo.\nThree.", "checks": [{"title": "Climb"}]})
    assert (talk.story_minutes(PACE), talk.fight_minutes(PACE)) == (6, 0)


@pytest.mark.parametrize("lines", [[], ["phases sides"]])
@pytest.mark.parametrize("when", ["foes down", "Rat down", ""])
def test_a_second_wave_comes_before_the_win(when, lines):
    wave = {"name": "Ogres", "when": when, "npcs": [OGRES]}
    alone, followed = played({"npcs": [RAT], "lines": lines}, {"npcs": [RAT], "waves": [wave]})
    assert (alone.wins, followed.wins, followed.tally.has_phases) == (1, 0, bool(lines))


def test_a_trigger_brings_saved_npcs():
    saved = {"Ogres": [SavedCombatant("Ogre x12", "foes", {"traits": [], "skills": {}, "hp": 30})]}
    scene = {"npcs": [RAT], "triggers": [{"when": "foes down", "line": "bring Ogres"}]}
    assert (played(scene)[0].wins, played(scene, saved=saved)[0].wins) == (1, 0)


@pytest.mark.parametrize("line", ["remove Drake", "hp Drake -999"])
def test_a_trigger_can_end_the_fight(line):
    scene = {"npcs": [{"name": "Drake", "keys": {"hp": "900"}}], "triggers": [{"when": "round 2", "line": line}]}
    [fight] = played(scene, players=8)
    assert (fight.wins, set(fight.tally.rounds)) == (1, {2})


@pytest.mark.parametrize("lines", [[], ["phases sides"]])
@pytest.mark.parametrize(
    "ability",
    [
        {"effects": [{"do": "attack"}], "damage": 9, "resist": "Mind", "difficulty": 40, "wind_up": True},
        {"effects": [{"do": "attack"}], "damage": 9, "targets": 3},
        {"effects": [{"do": "stun", "amount": 9}], "cooldown": 3},
        {"effects": [{"do": "summon", "amount": 9, "of": "Whelp", "hp": 9}], "target": "self", "uses": 2},
    ],
)
def test_abilities_are_played(ability, lines):
    own = json.dumps([{"name": "Doom", "uses": 99, "target": "enemies", **ability}])
    plain, armed = (
        {"npcs": [{"name": "Drake", "keys": {"hp": "14", **keys}}], "lines": lines} for keys in ({}, {"own": own})
    )
    without, with_it = played(plain, armed)
    assert without.wins > 0.9 > with_it.wins


def test_a_system_with_no_forecast_says_so():
    [fight] = played({"npcs": [{"name": "Rat"}]}, system="sentius")
    assert (fight.tally, "forecast" in fight.fault) == (None, True)


def test_players_count_on_any_side(battle):
    job = Job.of("wanderer", battle("Aria red player=yes hp=50", "Rat foes hp=1").state, 1)
    assert play(job, 12).share(*job.players_sides) == 1


def test_scaling_keeps_a_boss_alone_and_moves_its_triggers():
    triggers = [{"when": "Drake below 10", "line": "say Roar"}, {"when": "party below 2", "line": "say Ouch"}]
    scene = Scene(npcs=[{"name": "Drake", "keys": {"hp": "20"}}, {"name": "Imp", "count": 4}], triggers=triggers)
    bigger = scaling.scaled(systems.load("wanderer"), scene, 1.5, 2)
    assert [(npc.count, npc.keys["hp"]) for npc in bigger.npcs] == [(1, "40"), (6, "10")]
    assert ([each.when for each in bigger.triggers], scene.npcs[1].count) == (["Drake below 20", "party below 2"], 4)


def test_a_wish_is_met_or_the_nearest_says_what_would_help():
    party = tonight({"npcs": [{"name": "Drake", "keys": {"hp": "5"}}]}, players=12)
    *_, met = scaling.search(party, 0, Wish("", 45, 1, PACE), play)
    assert (met.result.fits, met.result.hp > 5, met.shortfall) == (True, True, "")
    *_, nearest = scaling.search(party, 0, Wish("", 45, 0.5, PACE), play)
    assert (nearest.result.fits, "With phases" in nearest.shortfall) == (False, True)
