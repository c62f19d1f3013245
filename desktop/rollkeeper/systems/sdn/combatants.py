"""What is counted and shown for each combatant."""

from typing import Any

from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.systems.sdn import (
    complications,
    sheet,
    tables,
)
from rollkeeper.systems.sdn.character import MAX_HEALTH
from rollkeeper.systems.sdn.sheet import ACTION, HEALTH, MOVE, Stats, shown


def maxima(state: State, combatant: Combatant) -> dict[str, int]:
    stats = Stats(combatant.sheet)
    return {HEALTH: combatant.sheet.get(MAX_HEALTH, 0), ACTION: stats.actions, MOVE: stats.moves}


def trackers(state: State, combatant: Combatant) -> list[Tracker]:
    unknown = "" if combatant.meter(HEALTH).maximum else sheet.UNKNOWN
    has_several = combatant.meter(ACTION).maximum > 1
    found = [
        Tracker.of(combatant, HEALTH, "Health", "health", text=unknown),
        Tracker.of(combatant, ACTION, "Action", "uses" if has_several else "pip", "sword", per_turn=True),
        Tracker.of(
            combatant, MOVE, "Move", "uses" if combatant.meter(MOVE).maximum > 1 else "pip", "run", per_turn=True
        ),
    ]
    if Stats.of(state, combatant).injured:  # As an effect, the players would see it where NPC health is secret.
        found.append(Tracker("injured", "Injured", 1, 1, "uses", "bandage", "½"))
    return found


def notes(state: State, combatant: Combatant) -> list[str]:
    now = Stats.of(state, combatant)
    figures = {tables.COMBAT: shown(now.score(tables.COMBAT)), **now.figures}
    found = [f"{label} {value}" for label, value in figures.items()]
    return ["Injured", *found] if now.injured else found


def report(state: State, combatant: Combatant) -> dict[str, Any]:
    now, health = Stats.of(state, combatant), combatant.meter(HEALTH)
    damage = now.damage()
    return {
        "hp": health.value if health.maximum else None,
        "max_hp": health.maximum or None,
        "injured": now.injured,
        "down": sheet.is_down(combatant),
        "attributes": {name: now.score(name) for name in tables.ATTRIBUTES},
        "defence": now.defence,
        "move": now.move,
        "damage": damage and str(damage),
        "actions": combatant.meter(ACTION).value,
        "moves": combatant.meter(MOVE).value,
        "complications": [
            {"number": each.number, "note": each.note}
            for each in complications.pending(state)
            if each.who == combatant.id
        ],
    }
