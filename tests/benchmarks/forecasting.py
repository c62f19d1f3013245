import random
import timeit

from rollkeeper import systems
from rollkeeper.app.forecast.workers import Job, Workers, cores
from rollkeeper.core.play import simulation
from tests.benchmarks.timing import Ratio, against, best_times
from tests.support import Battle

BUILDS = (
    "Assault, Heal, Swift, Lucky, Iron Hide",
    "Caretaker, Heal, Heal All, Revive, Rally",
    "Attacker, All In, Frenzy, Iron Hide, Opportunist",
    "Taunt, Enfeeble, Defender, Opportunist, Iron Hide",
    "Assault, Attack All, Stealth, Ambusher, Attacker",
)


def ten_against_six(builds):
    battle = Battle()
    party = (f'Player{n} party traits="{builds[n % len(builds)]}"' for n in range(10))
    battle.set_up([*party, "Gnoll x5 foes hp=6", 'Warlord foes hp=12 traits="Attack All, Frenzy"'], start=False)
    battle.close()
    return Job.of("wanderer", battle.state, 1)


def each_die(job, battles=200):
    system, tactics, rolled = systems.load(job.system), systems.tactics(job.system), []
    for number in range(battles):
        luck = random.Random(f"{job.seed}:{number}")
        die = simulation.roller(luck)
        simulation.play(job.start, system, tactics, luck, lambda sides, die=die: rolled.append(sides) or die(sides))
    own, other = best_times(
        lambda: job.play(range(battles)),
        lambda: timeit.timeit("randint(1, 20)", globals={"randint": random.randint}, number=500_000),
        runs=5,
    )
    return own / len(rolled), other / 500_000


def run():
    job = ten_against_six(BUILDS)
    jobs = {"": job, ", in phases": job.in_phases(), ", players with no traits": ten_against_six([""])}
    for title, each in jobs.items():
        own, other = each_die(each)
        yield Ratio(f"Forecast, each die, beside randint{title}", own / other, 60, against(own, other))
    if cores() > 1:
        with Workers(1) as one, Workers(2) as two:
            alone, paired = best_times(lambda: one.tally(job, 1500), lambda: two.tally(job, 1500), runs=4)
        yield Ratio("Forecast, speed on two cores", alone / paired, 1.7, against(paired, alone), at_least=True)
