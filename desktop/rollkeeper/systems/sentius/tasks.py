"""Tracks work on locks, traps and powers, which takes several actions and carries across rounds (SEN-18)."""

from dataclasses import replace
from typing import TypedDict

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.events import FactSet, Logged
from rollkeeper.core.ruleset.system import Events
from rollkeeper.systems.sentius import fighter, weapons, wounds
from rollkeeper.systems.sentius.declared_action import DeclaredAction
from rollkeeper.systems.sentius.outcome import Blow

CHANNEL = "Channel"
WORK = {CHANNEL: "channelling", "Pick Lock": "picking the lock", "Disarm Trap": "disarming the trap"}
POINTS_AN_ACTION = 6


class Task(TypedDict):
    action: str
    left: int
    target: int
    wounds: int | None
    note: str


def unfinished(actor: Combatant, action: str) -> Task | None:
    task: Task | None = actor.facts.get(fighter.TASK)
    return task if task and task["action"] == action else None


def _begun(action: DeclaredAction) -> Task | None:
    size = action.number("points" if action.name == CHANNEL else "levels", 1)
    if size is None:
        return None
    victim = action.named(action.options["on"]) if "on" in action.options else action.target
    if (dealt := action.number("wounds", 0, weapons.LARGEST)) is not None and victim is None:
        raise Refusal("A power that deals Wounds needs a target.")
    return {
        "action": action.name,
        "left": -(-size // POINTS_AN_ACTION) if action.name == CHANNEL else size,
        "target": victim.id if victim else 0,
        "wounds": dealt,
        "note": names.one_line(action.options.get("note", ""))[:200],
    }


def work(action: DeclaredAction) -> Events:
    """Spends as many of the turn's actions on the task as it needs."""
    actor = action.actor
    if (task := _begun(action) or unfinished(actor, action.name)) is None:
        needed = "its difficulty, as in levels=2"
        if action.name == CHANNEL:
            needed = "its Construction Points, as in points=8"
        raise Refusal(f"{action.name} needs {needed}.")
    spent = min(task["left"], max(1, actor.meter(fighter.ACTIONS).value)) if action.is_own_turn else task["left"]
    left = task["left"] - spent
    yield from replace(action, cost=spent).pay()
    yield FactSet(actor.id, fighter.TASK, {**task, "left": left} if left else None)
    if left:
        yield action.logged(f"is {WORK[action.name]}, with {names.counted(left, 'action')} to go")
        return
    victim = fighter.standing(action.state, task["target"])
    details = (f" at {victim.mention}" if victim else "") + (f": {task['note'].rstrip('.')}" if task["note"] else "")
    yield Logged(f"{actor.mention} finishes {WORK[action.name]}{details}.", "result", (actor.id,))
    if victim and task["wounds"] is not None:
        yield from wounds.strike(action.context, victim, Blow(task["wounds"]))
