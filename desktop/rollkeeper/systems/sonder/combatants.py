"""What is counted and shown for each combatant."""

from collections.abc import Mapping
from typing import Any

from rollkeeper.core.combatants import meters
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.events import FactSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.core.ruleset.system import (
    Context,
    Events,
)
from rollkeeper.systems.sonder import (
    conditions,
    sheet,
)
from rollkeeper.systems.sonder.tables import RULES


def maxima(state: State, combatant: Combatant) -> dict[str, int]:
    return {sheet.HP: combatant.sheet.get(sheet.HP, RULES.hp), **dict.fromkeys(sheet.RESOURCES, 1)}


def trackers(state: State, combatant: Combatant) -> list[Tracker]:
    pips = (Tracker.of(combatant, key, label, "pip", glyph) for key, (label, glyph) in sheet.RESOURCES.items())
    return [Tracker.of(combatant, sheet.HP, "HP", "health"), *pips]


def notes(state: State, combatant: Combatant) -> list[str]:
    loadout = sheet.loadout(combatant)
    charging = [f"{name} charged {turns}" for name, turns in combatant.facts.get(sheet.CHARGED, {}).items()]
    speed = conditions.speed(state, combatant)
    cantrip = [f"cantrip, range {loadout.cantrip.range}"] if loadout.cantrip else []
    return [
        f"{loadout.hands}, range {loadout.weapon.range}",
        *cantrip,
        loadout.armour_class,
        f"speed {speed}",
        *charging,
    ]


def report(state: State, combatant: Combatant) -> dict[str, Any]:
    hp = combatant.meter(sheet.HP)
    left = [key for key in sheet.RESOURCES if combatant.meter(key).value]
    held = [weapon.name for weapon in sheet.loadout(combatant).held]
    speed = conditions.speed(state, combatant)
    return {"hp": hp.value, "max_hp": hp.maximum, "speed": speed, "left": left, "held": held}


def arrived(context: Context, combatant: Combatant) -> Events:
    yield from meters.change(combatant, "reaction", -1)  # S-10
    budget, points = sheet.rule(context.state, "budget"), sheet.loadout(combatant).character.ranks
    if context.live and not points:
        yield FactSet(combatant.id, sheet.BY_NAME, True)
    if combatant.is_player and budget.isdigit() and points > int(budget):
        yield Logged(f"{combatant.mention} has {points} skill points, over the budget of {budget}.", "overrule")


def edited(context: Context, combatant: Combatant, old_sheet: Mapping[str, Any]) -> Events:
    for fact, keys in ((sheet.HELD, ("weapon", "offhand")), (sheet.SHIELD, ("shield",))):
        if any(old_sheet[key] != combatant.sheet[key] for key in keys):
            yield FactSet(combatant.id, fact, None)
