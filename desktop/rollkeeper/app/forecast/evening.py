"""The forecast of a whole plan: how long each scene takes, with its narration, checks and fight."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import field
from functools import partial

from rollkeeper import systems
from rollkeeper.app.forecast import Pace
from rollkeeper.app.forecast.tally import Tally
from rollkeeper.app.forecast.workers import Job
from rollkeeper.app.plans import running, staging
from rollkeeper.app.plans.plan import Plan, Scene
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.play import engine
from rollkeeper.core.ruleset.system import Context
from rollkeeper.share import narration

BATTLES = 300
SECONDS_A_LINE = 20  # This is our guess at sending one chat line and having it read.
Play = Callable[[Job, int], Tally]


@plain_data
class Evening:
    """A plan, and the party that is expected. Stand-ins make up the number beyond those who are known."""

    plan: Plan
    players: int
    known: list[SavedCombatant] = field(default_factory=list)
    saved: Mapping[str, Sequence[SavedCombatant]] = field(default_factory=dict)

    def job(self, index: int, scene: Scene) -> Job:
        """Sets a fight up after the scenes before it, since one of those may have turned phases on."""
        system = systems.load(self.plan.system)
        # A wave that the host brings by hand is taken to come when the NPCs before it are down.
        waves = [wave.model_copy(update={"when": wave.when.strip() or "npcs down"}) for wave in scene.waves]
        state = staging.scene_state(system, Scene(), self.players, self.known)
        context = Context(state, system, lambda sides: 1, saved=lambda: self.saved)
        for each in (*self.plan.scenes[:index], scene.model_copy(update={"waves": waves})):
            engine.run(context, partial(running.begin_scene, scene=each))
        return Job.of(system.key, state, 1, self.saved)


@plain_data
class SceneForecast:
    scene: Scene
    tally: Tally | None = None
    wins: float = 0
    fault: str = ""  # It says why the scene's fight could not be played.

    def story_minutes(self, pace: Pace) -> float:
        """Prices the narration by its chat lines, and each check as a phase, in which everyone also rolls."""
        prose = (self.scene.narration, *(wave.narration for wave in self.scene.waves))
        lines = sum(len(narration.chat_lines(each)) for each in prose)
        return (lines * SECONDS_A_LINE + len(self.scene.checks) * pace.phase) / 60

    def fight_minutes(self, pace: Pace) -> float:
        return self.tally.minutes(pace) if self.tally else 0


def forecast(evening: Evening, play: Play) -> Iterator[list[SceneForecast]]:
    """Yields the scenes so far, each time that one is done."""
    done: list[SceneForecast] = []
    for index, scene in enumerate(evening.plan.scenes):
        done = [*done, _of_scene(evening, index, play) if scene.has_fight else SceneForecast(scene)]
        yield done


def _of_scene(evening: Evening, index: int, play: Play) -> SceneForecast:
    scene = evening.plan.scenes[index]
    try:
        job = evening.job(index, scene)
        tally = play(job, BATTLES)
    except RollkeeperError as error:
        return SceneForecast(scene, fault=str(error))
    return SceneForecast(scene, tally, tally.share(*job.players_sides))
