"""Rehearsing a plan in an event that is held only in memory."""

from functools import partial

from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.app.encounter.environment import Environment
from rollkeeper.app.plans import running, staging
from rollkeeper.app.plans.plan import Plan
from rollkeeper.core.combatants import records
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.play import roster
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.storage import encounters
from rollkeeper.storage.database import Database

SCRATCH_ID = -1  # No stored event has this id, so nothing that is remembered by id is mixed up with one.


def scratch_encounter(scratch: Database, system: str, environment: Environment) -> Encounter:
    """Makes the one event of an empty database."""
    scratch.query("UPDATE encounters SET id = ? WHERE id = ?", [SCRATCH_ID, encounters.create(scratch, system, 0)])
    encounter = Encounter(scratch, SCRATCH_ID, environment, live=True)
    for line in encounter.system.opening_lines:
        encounter.enter(line)
    return encounter


def begin(encounter: Encounter, key: str, plan: Plan, index: int, known: list[SavedCombatant]) -> None:
    """Begins a scene with the players who have signed up, or with stand-ins if there are none."""

    def set_up(context: Context) -> Events:
        yield from roster.enter_all(context, known or staging.party_of(context.system, staging.USUAL_PARTY))
        yield from records.set_npc_dice(context, "app")
        yield from running.adopt(context, key, plan)

    encounter.do(set_up)
    encounter.do(partial(running.go_to, index=index))
