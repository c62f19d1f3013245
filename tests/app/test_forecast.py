import threading
from collections import Counter

import pytest

from rollkeeper import systems
from rollkeeper.app.encounter.environment import Environment
from rollkeeper.app.forecast import Pace, fitting, pace, shortfall
from rollkeeper.app.forecast.tally import Tally, quantile
from rollkeeper.app.forecast.workers import Cancelled, Job, Workers
from rollkeeper.app.host import scripts
from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common.errors import Refusal
from rollkeeper.systems.wanderer.odds import Pair
from tests.support import PROFILES, environment


def job_of(fight, seed=1):
    return Job.of(fight.encounter.system.key, fight.state, seed)


def play(job, battles):
    return job.play(range(battles))[0]


@pytest.mark.parametrize(("own", "other"), [([], []), (["All In", "Opportunist"], ["Iron Hide", "Frenzy"])])
def test_a_plain_duel_agrees_with_the_exact_figure(battle, own, other):
    fight = battle(f'A party inspiration=0 traits="{", ".join(own)}"', f'B foes traits="{", ".join(other)}"')
    tally = play(job_of(fight), 2500)
    assert tally.margin("party") < 0.021
    assert abs(tally.share("party") - Pair({"traits": own}, {"traits": other}).duel()) < 1.5 * tally.margin("party")


@pytest.mark.parametrize("gift", ["inspiration=3", "inspiration=0 traits=Assault", "inspiration=0 traits=Heal"])
def test_the_tactics_put_what_a_player_has_to_good_use(battle, gift):
    tally = play(job_of(battle(f"A party {gift}", "B foes")), 600)
    assert tally.share("party") - tally.margin("party") > Pair({"traits": []}, {"traits": []}).duel()


def test_every_trait_and_house_rule_can_be_played(battle):
    builds = ("Assault, Attack All, Debilitate, Enfeeble, Rally", "Stealth, Heal, Heal All, Revive, Taunt")
    adds = [f'{side}{n} {side} hp=3 traits="{builds[n % 2]}"' for side in ("party", "foes") for n in range(4)]
    fight = battle(*adds, "Boss foes actions=2", "Rat vermin", rules=["area targeted", "self-ally no"], live=True)
    fight("away party0", "call Mind", "party0: attack Boss")
    before = fight.state.copy()
    tally = play(job_of(fight), 60)
    assert (tally.wins[None], tally.wins["party"] > 0, tally.wins["foes"] > 0) == (0, True, True)
    assert fight.state == before


def test_a_battle_that_cannot_end_is_a_stalemate(battle):
    tally = play(job_of(battle("A party hp=9999", "B foes hp=9999")), 2)
    assert tally.figures(battle(start=False).state, Pace(60, 300))["stalemates"] == 1
    assert play(job_of(battle("A party", "B foes")("away all")), 2).wins == {None: 2}


@pytest.mark.parametrize("key", ["sonder", "sdn", "sentius"])
def test_other_systems_play_their_sample_battles_out(open_workspace, key):
    played = scripts.play(min((PROFILES / key).glob("*.rk")), open_workspace().database, environment())
    tally = play(Job.of(key, played.encounter.state, 1), 40)
    assert (tally.wins[None], tally.falls.total() >= 40) == (0, True)


def test_someone_known_only_by_name_is_named(battle):
    fight = battle("Aria party", "Ogre foes Body=3", system="sonder", live=True, start=False)
    with pytest.raises(Refusal, match="Aria's sheet does not say"):
        play(job_of(fight), 1)


def test_workers_give_the_same_result_in_steps_and_can_be_stopped(battle):
    job, stop = job_of(battle("A party", "B x2 foes")), threading.Event()
    with Workers(2, stop) as workers:
        steps = list(workers.sharpening(job, 200))
        assert steps[-1] == play(job, 200) != play(job_of(battle("A party", "B x2 foes"), seed=2), 200)
        assert steps[0].margin("party") > steps[-1].margin("party")
        endless = workers.sharpening(job, 10**9)
        next(endless)
        stop.set()
        with pytest.raises(Cancelled):
            next(endless)


def test_margins_and_quantiles():
    assert Tally(Counter(party=50, foes=50)).margin("party") == pytest.approx(0.0962, abs=1e-4)
    assert Tally(Counter(party=100)).margin("party") == pytest.approx(0.0370, abs=1e-4)
    assert [quantile(Counter({1: 5, 2: 4, 9: 1}), share) for share in (0.5, 0.9, 0.91)] == [1, 2, 9]


def test_fit_to_time_finds_a_fight_that_holds_up_or_says_that_none_fits(battle):
    fight = battle("P x3 party", "Gnoll x2 foes", start=False)
    *steps, (best, *_) = fitting.search(job_of(fight), fitting.Wish("Gnoll", 45, 0.8, Pace(45, 300)), play)
    assert (best.fits, len(steps) <= fitting.MOST_CANDIDATES) == (True, True)
    fight.encounter.do(lambda context: fitting.recast(context, "Gnoll", best.count, best.hp))
    assert [hp for name, hp in fight.hp.items() if "Gnoll" in name] == [best.hp] * best.count
    again = play(job_of(fight, seed=9), 300)
    assert (again.share("party"), again.minutes(Pace(45, 300))) == (
        pytest.approx(0.8, abs=0.12),
        pytest.approx(45, rel=0.25),
    )
    *_, nearest = fitting.search(
        job_of(fight), fitting.Wish("Gnoll", 1, 0.8, Pace(600, 300)), lambda job, count: play(job, count // 10)
    )
    assert [each.fits for each in nearest] == [False] * 3


@pytest.mark.parametrize(
    ("tried", "said"),
    [
        ([(90, 80), (70, 99)], "The time cannot be met: a fight that the party wins about 80% takes 90 minutes."),
        ([(44, 100), (90, 95)], "The odds cannot be met: in a fight of about 45 minutes, the party wins 100%."),
        ([(44, 100), (90, 80)], "The time and the odds cannot both be met"),
        ([(70, 100), (90, 20)], "The time cannot be met: the closest to 45 minutes is 70 minutes"),
    ],
)
def test_it_says_what_cannot_be_met(tried, said):
    tallies = (
        Tally(Counter(party=wins, foes=100 - wins), lengths=Counter({(minutes, 0): 100})) for minutes, wins in tried
    )
    wish = fitting.Wish("Gnoll", 45, 0.8, Pace(60, 300))
    assert shortfall.explain([fitting.Candidate(wish, 1, 1, tally) for tally in tallies]).startswith(said)


def test_a_short_time_is_sought_among_few_npcs_even_when_the_party_always_wins(battle):
    fight = battle("Hero x4 party hp=60", "Rat foes hp=1", start=False)
    found = fitting.search(job_of(fight), fitting.Wish("Rat", 10, 0.5, Pace(120, 300)), play)
    assert min(each.time_miss for step in found for each in step) <= 1


def test_fitting_in_the_middle_of_a_battle_leaves_the_fallen_out(battle):
    fight = battle("P party", "Gnoll x3 foes")("hp g1 -5")
    fight.encounter.do(lambda context: fitting.recast(context, "Gnoll", 2, 6))
    assert fight.hp == {"P": 5, "Gnoll 1": 0, "Gnoll 2": 6, "Gnoll 3": 6}


def test_the_pace_comes_from_the_hosts_own_turns(tmp_path):
    now = [0]
    workspace = Workspace(tmp_path, Environment(lambda sides: 1, lambda: now[0]))
    workspace.open_sample_battle(systems.DEFAULT)
    assert pace.measured(workspace) == {}
    workspace.new_encounter(systems.DEFAULT)
    for line in ("add A party", "add B foes", "start", "9 8", *["next"] * 19):
        now[0] += 100
        workspace.encounter.enter(line)
    assert pace.measured(workspace) == {"turn": (95, 20)}
    workspace.new_encounter(systems.DEFAULT)
    for line in ("add A x3 party", "add B foes", "phases sides", "start", *["next"] * 4):
        now[0] += 250
        workspace.encounter.enter(line)
    assert pace.measured(workspace) == {"turn": (95, 20), "phase": (200, 5)}
    workspace.close()


def test_a_duel_in_phases_agrees_with_the_exact_figure_and_is_priced_by_the_phase(battle):
    tally = play(job_of(battle("A party inspiration=0", "B foes", start=False)("phases sides")), 1500)
    assert abs(tally.share("party") - Pair({"traits": []}, {"traits": []}).duel()) < 1.5 * tally.margin("party")
    assert tally.minutes(Pace(1, 120)) == 2 * tally.minutes(Pace(999, 60)) > 0


def test_everyone_acts_in_a_phase(battle):
    job = job_of(battle("P x12 party inspiration=0", "Ogre foes hp=12", start=False))
    apart, together = play(job, 200), play(job.in_phases(), 200)
    assert (apart.has_phases, together.has_phases) == (False, True)
    assert quantile(together.rounds, 0.5) == quantile(apart.rounds, 0.5)


def test_someone_alone_among_neighbours_is_priced_as_a_turn(battle):
    fight = battle("A party", "B party", "Ogre foes hp=9999", start=False)("phases neighbours", "start")
    fight("roll A 19", "roll B 18", "roll Ogre 2", "resolve", "set A hp=9999", "set B hp=9999")
    assert play(job_of(fight), 1).lengths == {(200, 200): 1}


@pytest.mark.parametrize("mode", ["off", "neighbours", "sides foes"])
def test_it_plays_on_from_a_phase_with_attacks_open_into_any_other_mode(battle, mode):
    fight = battle("P x3 party", "Gnoll x4 foes hp=2 mob=yes", start=False)("phases sides foes", "start", "spread")
    assert play(job_of(fight(f"phases {mode}")), 30).wins[None] == 0


@pytest.mark.parametrize("key", ["sonder", "sdn", "sentius"])
def test_other_systems_play_in_phases(open_workspace, key):
    played = scripts.play(min((PROFILES / key).glob("*.rk")), open_workspace().database, environment())
    tally = play(Job.of(key, played.encounter.state, 1).in_phases(), 30)
    assert (tally.wins[None], tally.has_phases) == (0, True)


def test_a_mob_is_fitted_to_time_in_phases_and_stays_one_mob(battle):
    fight = battle("P x5 party", "Gnoll x2 foes mob=yes", start=False)("phases sides", "start")
    wish = fitting.Wish("Gnoll", 45, 0.8, Pace(120, 200))
    *_, (best, *_) = fitting.search(job_of(fight), wish, lambda job, count: play(job, count // 3))
    assert best.is_near
    fight.encounter.do(lambda context: fitting.recast(context, "Gnoll", best.count, best.hp))
    assert len(fight.state.mob(fight.id("Gnoll 1"))) == best.count == len(fight.state.order) - 5 > 2
