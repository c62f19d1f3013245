"""Shows a combatant on the board and in reports, and says what follows when one joins or is edited."""

from collections.abc import Mapping, Sequence
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.events import Event, FactSet, Recorded
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sentius import ammo, conditions, fighter, moves, tasks, turns
from rollkeeper.systems.sentius.sheet import read_sheet
from rollkeeper.systems.sentius.tables import RULES


def down_word(combatant: Combatant) -> str:
    health, why = combatant.meter(fighter.HEALTH), combatant.facts.get(fighter.OUT, "")
    if health.value or not health.maximum:
        return {fighter.DROWNING: "unconscious", fighter.DROWNED: "dead"}.get(why, fighter.FLED)
    if fighter.SUBDUED in combatant.facts:
        return "unconscious"
    return "wrecked" if fighter.sheet(combatant).vehicle else "dead"


def maxima(state: State, combatant: Combatant) -> dict[str, int]:
    own, steps = fighter.sheet(combatant), fighter.rules(state).steps
    return {
        fighter.HEALTH: steps(own.health_die),
        fighter.CYBERNETIC: steps(own.cybernetic_die),
        fighter.RATING: own.armor_rating or 0,
        fighter.ARMOR: steps(own.armor_die),
        fighter.ACTIONS: fighter.ACTIONS_A_TURN,
        **ammo.maxima(combatant),
    }


def trackers(state: State, combatant: Combatant) -> list[Tracker]:
    health = f"d{fighter.die(state, combatant, fighter.HEALTH)}" if combatant.meter(fighter.HEALTH).maximum else "d?"
    armor, cybernetic = (f"d{fighter.die(state, combatant, meter)}" for meter in (fighter.ARMOR, fighter.CYBERNETIC))
    chips = (
        Tracker.of(combatant, fighter.RATING, "AR", "uses", "shield", str(combatant.meter(fighter.RATING).value)),
        Tracker.of(combatant, fighter.ARMOR, "Armor", "uses", "shield_half_full", armor),
        Tracker.of(combatant, fighter.CYBERNETIC, "Cybernetic", "uses", "chip", cybernetic),
    )
    return [
        Tracker.of(combatant, fighter.HEALTH, "Health", "health", text=health),
        Tracker.of(combatant, fighter.ACTIONS, "Actions", "orbs", per_turn=True),
        *(chip for chip in chips if chip.maximum),
        *ammo.trackers(combatant),
    ]


def arrived(context: Context, combatant: Combatant) -> Events:
    """An aircraft that joins a battle has flown in, and its place in this round may have passed."""
    if context.state.round and fighter.sheet(combatant).vehicle == "aircraft":
        yield FactSet(combatant.id, fighter.MOVED_IN, context.state.round)


def notes(state: State, combatant: Combatant) -> list[str]:
    own, weapon, among = fighter.sheet(combatant), fighter.held(combatant), conditions.held(state, combatant)
    found = [f"{weapon.label}: {weapon.effects}"] if weapon else []
    if (shots := combatant.meter(ammo.meter(fighter.held_label(combatant)))).maximum:
        found.append(f"Ammo {shots.value} of {shots.maximum}" if shots.value else "empty, so Reload")
    found += [fighter.defenses_text(own, among), own.size]
    if (stride := fighter.stride(state, combatant)) is not None:
        found.append(f"Stride {stride}")
    if (vehicle := fighter.vehicle_of(state, combatant)) is not combatant and not state.marks_of(vehicle.id).hidden:
        found.append(f"in {vehicle.name}")
    if conditions.UNDERWATER in among and not own.vehicle:
        left = max(0, fighter.breath(own) - fighter.turns_submerged(state, combatant))
        found.append(f"{names.counted(left, 'round')} of breath")
    if (stages := moves.deck_stages(state, combatant, "Move")) is not None:
        found.append(f"on a ship ({RULES.difficulties[stages]})")
    if task := combatant.facts.get(fighter.TASK):
        found.append(f"{tasks.WORK[task['action']]}: {names.counted(task['left'], 'action')} to go")
    return found


def report(state: State, combatant: Combatant) -> dict[str, Any]:
    health = combatant.meter(fighter.HEALTH)
    melee, ranged = fighter.defenses(fighter.sheet(combatant), conditions.held(state, combatant))
    shots = combatant.meter(ammo.meter(fighter.held_label(combatant)))
    return {
        "hp": health.value,
        "max_hp": health.maximum,
        "health_die": fighter.die(state, combatant, fighter.HEALTH) if health.maximum else None,
        "cybernetic_die": fighter.die(state, combatant, fighter.CYBERNETIC),
        "armor_rating": combatant.meter(fighter.RATING).value,
        "armor_die": fighter.die(state, combatant, fighter.ARMOR),
        "melee_defense": melee,
        "ranged_defense": ranged,
        "actions": combatant.meter(fighter.ACTIONS).value,
        "weapon": fighter.held_label(combatant) or None,
        "ammo": shots.value if shots.maximum else None,
        "down": down_word(combatant) if fighter.is_down(combatant) else None,
    }


def edited(context: Context, combatant: Combatant, old_sheet: Mapping[str, Any]) -> Events:
    if read_sheet(old_sheet).weapons != fighter.sheet(combatant).weapons:
        yield FactSet(combatant.id, fighter.HELD, None)
    yield from turns.refit_initiative(context.state, combatant, old_sheet)


def struck(context: Context, entry: Sequence[Event]) -> Events:
    state = context.state
    for event in entry:
        match event:
            case FactSet(who, fighter.OUT | fighter.SUBDUED as fact, why) if why and who in state.combatants:
                yield FactSet(who, fact, None)
            case FactSet(who, fighter.WAS_OUT, why) if who in state.combatants:
                yield FactSet(who, fighter.OUT, why)
                if why != fighter.FLED:
                    yield from conditions.keep_or_gain(state, state.combatants[who], conditions.UNDERWATER)
            case Recorded(moves.SHIP, sea) if sea and sea == state.records.get(moves.SHIP):
                yield Recorded(moves.SHIP, None)
