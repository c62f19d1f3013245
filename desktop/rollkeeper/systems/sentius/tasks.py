"""Locks, traps and powers: work that takes several actions, and carries across rounds (SEN-18)."""

from dataclasses import replace
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.events import FactSet, Logged
from rollkeeper.core.ruleset.system import Events
from rollkeeper.systems.sentius import fighter, weapons, wounds
from rollkeeper.systems.sentius.deed import Deed
from rollkeeper.systems.sentius.outcome import Blow

CHANNEL = "Channel"
WORK = {CHANNEL: "channelling", "Pick Lock": "picking the lock", "Disarm Trap": "disarming the trap"}
POINTS_AN_ACTION = 6


def unfinished(actor: Combatant, action: str) -> dict[str, Any] | None:
    task: dict[str, Any] | None = actor.facts.get(fighter.TASK)
    return task if task and task["action"] == action else None


def _begun(deed: Deed) -> dict[str, Any] | None:
    size = deed.number("points" if deed.name == CHANNEL else "levels", 1)
    if size is None:
        return None
    victim, by_name = deed.target, {each.name: each for each in deed.state.combatants.values()}
    if "on" in deed.options:
        victim = by_name[names.pick("combatant", deed.options["on"], list(by_name))]
    if (dealt := deed.number("wounds", 0, weapons.LARGEST)) is not None and victim is None:
        raise Refusal("A power that deals Wounds needs a target.")
    return {
        "action": deed.name,
        "left": -(-size // POINTS_AN_ACTION) if deed.name == CHANNEL else size,
        "target": victim.id if victim else 0,
        "wounds": dealt,
        "note": names.one_line(deed.options.get("note", ""))[:200],
    }


def work(deed: Deed) -> Events:
    """It takes as many of the turn's actions as it needs."""
    actor = deed.actor
    if (task := _begun(deed) or unfinished(actor, deed.name)) is None:
        needed = "its Construction Points, as in points=8" if deed.name == CHANNEL else "its difficulty, as in levels=2"
        raise Refusal(f"{deed.name} needs {needed}.")
    spent = min(task["left"], max(1, actor.meter(fighter.ACTIONS).value)) if deed.is_own_turn else task["left"]
    left = task["left"] - spent
    yield from replace(deed, cost=spent).pay()
    yield FactSet(actor.id, fighter.TASK, {**task, "left": left} if left else None)
    if left:
        yield deed.told(f"is {WORK[deed.name]}, with {names.counted(left, 'action')} to go")
        return
    victim = fighter.standing(deed.state, task["target"])
    details = (f" at {victim.name}" if victim else "") + (f": {task['note'].rstrip('.')}" if task["note"] else "")
    yield Logged(f"{actor.name} finishes {WORK[deed.name]}{details}.", "result", (actor.id,))
    if victim and task["wounds"] is not None:
        yield from wounds.strike(deed.context, victim, Blow(task["wounds"]))
