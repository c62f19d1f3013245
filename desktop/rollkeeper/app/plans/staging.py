"""Setting a scene up away from any real event, for a forecast, a rehearsal, or to find its mistakes."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import cycle, islice

from rollkeeper import systems
from rollkeeper.app.library import character_file
from rollkeeper.app.plans import running
from rollkeeper.app.plans.plan import Scene
from rollkeeper.core.commands import line as language
from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.model.data import PARTY
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.model.state import State
from rollkeeper.core.play import engine, roster, waves
from rollkeeper.core.ruleset.system import Command, Context, RuleSystem

USUAL_PARTY = 10


@cache
def _samples(system: str) -> list[SavedCombatant]:
    sheet = systems.load(system).characters.battle_sheet
    characters = map(character_file.read, sorted(bundled("profiles", system).glob("*.json")))
    found = [SavedCombatant(each.label, PARTY, sheet(each)) for each in characters]
    return found or [SavedCombatant("Player", PARTY, sheet(None))]


def players_of(state: State) -> list[SavedCombatant]:
    return [SavedCombatant.of(state, each) for each in state.combatants.values() if each.is_player]


def party_of(system: RuleSystem, size: int, known: list[SavedCombatant] | None = None) -> list[SavedCombatant]:
    """Returns `size` players: those known, and then stand-ins with the builds of the sample characters."""
    party = (known or [])[:size]
    builds = islice(cycle(_samples(system.key)), size - len(party))
    return party + [replace(each, name=f"Player {number}") for number, each in enumerate(builds, len(party) + 1)]


def _empty_battle(system: RuleSystem, party: list[SavedCombatant]) -> Context:
    context = Context(State(), system, partial(random.Random(0).randint, 1))
    for line in system.opening_lines:
        engine.run(context, partial(language.run_line, line=line))
    for member in party:
        engine.run(context, partial(roster.enter, member=member))
    return context


def scene_state(system: RuleSystem, scene: Scene, size: int, known: list[SavedCombatant] | None = None) -> State:
    """Returns the battle as a scene begins for a party of `size`: before `start`, with waves and triggers waiting."""
    context = _empty_battle(system, party_of(system, size, known))
    engine.run(context, partial(running.begin_scene, scene=scene))
    return context.state


def problems(
    system: RuleSystem, scene: Scene, saved: Callable[[], Mapping[str, Sequence[SavedCombatant]]] = dict
) -> list[str]:
    """Tries each part of a scene, and says which would be skipped and why."""
    context = replace(_empty_battle(system, party_of(system, 2)), saved=saved)
    events = engine.run(context, partial(running.begin_scene, scene=scene))

    def attempt(what: str, command: Command, on: Context) -> None:
        events.extend(engine.run(on, partial(running.skipping, what=what, command=command)))

    for check in scene.checks:
        aside = replace(context, state=context.state.copy())
        attempt(f"The check {check.title}", partial(running.call_check, check=check), aside)
    for name in waves.waiting(context.state):
        attempt(f"The wave {name}", partial(waves.bring, name=name), context)
    # What a trigger's line does is tried in a battle under way, with every wave there.
    engine.run(context, partial(running.skipping, what="", command=partial(language.run_line, line="start now")))
    for trigger in scene.triggers:
        if trigger.line not in [waves.line_for(wave.name) for wave in scene.waves]:
            command = partial(language.run_line, line=trigger.line)
            attempt(f"The trigger for {trigger.when}", command, replace(context, live=True))
    skipped = (each.text for each in events if isinstance(each, Logged) and each.tone == "overrule" and each.secret)
    return list(dict.fromkeys(text.replace(" was skipped", "", 1) for text in skipped))
