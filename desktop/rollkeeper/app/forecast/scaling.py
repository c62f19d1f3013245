"""Scaling a planned fight to tonight's party: more or fewer NPCs in each group, with more or less HP."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rollkeeper import systems
from rollkeeper.app.forecast import shortfall
from rollkeeper.app.forecast.evening import BATTLES, Evening, Play
from rollkeeper.app.forecast.fitting import MOST_NPCS, Candidate, Wish
from rollkeeper.app.plans import staging
from rollkeeper.app.plans.plan import Npc, Scene
from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.ruleset.system import RuleSystem
from rollkeeper.core.turns import phases

_CROWDS = (1, 1.5, 0.67, 2, 0.4, 3)  # A group's number is multiplied by each of these in turn.
_TRIES, _ROUGH, _FINALISTS = 4, 50, 3
MOST_STEPS = len(_CROWDS) * _TRIES + _FINALISTS
_MOST_HP = 999
_BELOW = re.compile(r"(.*\sbelow\s+)([0-9]{1,4})\s*", re.IGNORECASE)


@plain_data
class Scaled:
    scene: Scene
    result: Candidate  # Its count and HP are those of all the scene's NPCs together.
    shortfall: str = ""  # It says why the wish is not met, and what would help.

    @property
    def cast(self) -> str:
        listed = (
            f"{npc.label} ({npc.keys['hp']} HP)" if "hp" in npc.keys else npc.label for npc in self.scene.every_npc
        )
        return names.listing(listed, most=8)


def _health(system: RuleSystem, npc: Npc) -> int:
    """Returns an NPC's HP as the rules work it out, or 0 where it has none to scale."""
    state = staging.scene_state(system, Scene(npcs=[npc.model_copy(update={"count": 1})]), 0)
    trackers = (each for c in state.combatants.values() for each in system.combatants.trackers(state, c))
    return next((each.maximum for each in trackers if each.style == "health"), 0)


def scaled(system: RuleSystem, scene: Scene, crowd: float, health: float) -> Scene:
    """Multiplies the numbers and the HP. A lone NPC stays alone, and `below N` moves with the HP."""
    scene = scene.model_copy(deep=True)
    for npc in scene.every_npc:
        if npc.count > 1:  # A group keeps two, since a lone NPC's name has no number and a trigger may use that.
            npc.count = max(2, min(round(npc.count * crowd), max(MOST_NPCS, npc.count)))
        if hp := _health(system, npc):
            npc.keys["hp"] = str(max(1, min(round(hp * health), max(_MOST_HP, hp))))
    stems = {names.fold(npc.name) for npc in scene.every_npc}

    def moved(when: str) -> str:
        found = _BELOW.fullmatch(when)
        if found is None or not any(names.fold(when).lstrip('"').startswith(stem) for stem in stems):
            return when
        return f"{found[1]}{max(1, round(int(found[2]) * health))}"

    for wave in scene.waves:
        wave.when = moved(wave.when)
    for trigger in scene.triggers:
        trigger.when = moved(trigger.when)
    return scene


def search(evening: Evening, index: int, wish: Wish, play: Play) -> Iterator[int | Scaled]:
    """Yields how many scalings it has tried, and last of all the one that comes nearest to the wish."""
    system, tried = systems.load(evening.plan.system), list[Scaled]()

    def attempt(scene: Scene, battles: int) -> Scaled:
        job, npcs = evening.job(index, scene), scene.every_npc
        count, hp = sum(npc.count for npc in npcs), sum(npc.count * int(npc.keys.get("hp", 0)) for npc in npcs)
        return Scaled(scene, Candidate(wish, count, hp, play(job, battles), job.players_sides))

    for crowd in _CROWDS:
        health = 1.0
        for _ in range(_TRIES):
            scene = scaled(system, evening.plan.scenes[index], crowd, health)
            if (latest := next((each for each in tried if each.scene == scene), None)) is None:
                tried.append(latest := attempt(scene, _ROUGH))
                yield len(tried)
            # A fight that the party loses is short, but more HP would not mend that.
            is_lost = latest.result.wins < min(0.5, wish.wins / 2)
            health *= 0.6 if is_lost else max(0.25, min(wish.minutes / max(latest.result.minutes, 1), 4))
    finalists = sorted(tried, key=lambda each: each.result.misses)[:_FINALISTS]
    best = min((attempt(each.scene, BATTLES) for each in finalists), key=lambda each: each.result.misses)
    if best.result.fits:
        yield best
        return
    job, in_phases = evening.job(index, best.scene), None
    if phases.chosen(job.start) == phases.OFF:
        in_phases = play(job.in_phases(), _ROUGH).minutes(wish.pace)
    yield replace(best, shortfall=shortfall.advice(best.result, in_phases))
