"""What is counted and shown for each combatant."""

from collections.abc import Sequence
from typing import Any

from rollkeeper.core.combatants import meters
from rollkeeper.core.model.data import Combatant, Effect
from rollkeeper.core.model.events import Event, FactSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import EffectPreset, Tracker
from rollkeeper.core.ruleset.system import (
    Context,
    Events,
)
from rollkeeper.systems.jorunis import fighter, library_changes, needs, tables, turns, wounds
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.tables import House
from rollkeeper.systems.jorunis.wounds import Wound


def maxima(state: State, combatant: Combatant) -> dict[str, int]:
    blood = (Fighter(combatant).stat(tables.CON) or 0) * tables.BLOOD_PER_CON
    return {fighter.BLOOD: blood, fighter.ATTACK: 1, fighter.DEFENCE: 1}


def is_down(combatant: Combatant) -> bool:
    return Fighter(combatant).is_down


def down_word(combatant: Combatant) -> str:
    return "dead" if Fighter(combatant).is_dead else "unconscious"


def trackers(state: State, combatant: Combatant) -> list[Tracker]:
    unknown = "" if combatant.meter(fighter.BLOOD).maximum else "?"
    found = [
        Tracker.of(combatant, fighter.BLOOD, "Blood", "health", "water", unknown),
        Tracker.of(combatant, fighter.ATTACK, "Attack", "pip", "sword"),
        Tracker.of(combatant, fighter.DEFENCE, "Defence", "pip", "shield"),
    ]
    # These are sums over the wounds, with no meter behind them. Only `treat` changes them.
    for label, glyph, key in (("IP", "bandage", "ip"), ("Bleeding", "water", "bleed")):
        if total := sum(wound[key] for wound in combatant.facts.get(fighter.WOUNDS, {}).values()):
            found.append(Tracker(key, label, total, total, "uses", glyph, str(total)))
    return found


def notes(state: State, combatant: Combatant) -> list[str]:
    own = Fighter(combatant)
    found = []
    if over := combatant.facts.get(fighter.ADVANTAGE):
        found.append(f"Tactical Advantage over {state.name(over)}")
    if manoeuvre := combatant.facts.get(fighter.SECOND_BLOW):
        found.append(f"second blow to come ({manoeuvre})")
    if (skill := own.skill(own.ready.skill_name)) is not None:
        found.append(f"{own.ready.label} {skill}")
    if spent := fighter.written_costs(own.spent):
        found.append(f"{spent} spent")
    found += [f"{e.tags[0]} broken" for e in state.effects_on(own.id) if e.name == fighter.BROKEN and e.tags]
    found += [f"{limb} useless" for limb in wounds.useless_limbs(own.wounds.values(), House.of(state.rules))]
    return found + [f"{wound.place.lower()} severed" for wound in own.wounds.values() if wound.severed]


def report(state: State, combatant: Combatant) -> dict[str, Any]:
    own, blood = Fighter(combatant), combatant.meter(fighter.BLOOD)
    over = combatant.facts.get(fighter.ADVANTAGE)
    return {
        "hp": blood.value,
        "max_hp": blood.maximum,
        "blood_lost": own.blood_lost,
        "bleeding": own.bleeding,
        "state": "dead" if own.is_dead else "fainted" if own.is_down else "up",
        "wounds": [wound.model_dump() for wound in own.wounds.values()],
        "useless": wounds.useless_limbs(own.wounds.values(), House.of(state.rules)),
        "advantage_over": state.name(over) if over else None,
        "xp": own.xp,
        "spent": own.spent,
    }


def arrived(context: Context, combatant: Combatant) -> Events:
    own = Fighter(combatant)
    is_unhurt = fighter.WOUNDS_TAKEN not in combatant.facts and not own.blood_lost
    brought, lost = own.details["wounds"], own.details["blood_lost"]
    if brought or lost:
        yield own.with_sheet({**own.sheet, "wounds": [], "blood_lost": 0})
        for wound in brought:
            yield from own.take_wound(Wound.model_validate(wound))
        yield from meters.change(combatant, fighter.BLOOD, -lost)
        yield Logged(f"{own.mention} arrives hurt.", "note", (own.id,))
    yield from needs.take_shared_answers(context, combatant)
    if context.live and is_unhurt:
        yield library_changes.note_arrival(context.state, own)


def effect_presets() -> Sequence[EffectPreset]:
    given = (fighter.PRONE, fighter.DISARMED, fighter.HOLD)  # Broken needs its weapon, so `break` gives it.
    return [EffectPreset(Effect(0, name, ()), on_source=name != fighter.HOLD) for name in given]


def effect_glyph(effect: Effect) -> str:
    return fighter.GLYPHS.get(effect.name, "")


def struck(context: Context, entry: Sequence[Event]) -> Events:
    """Takes back the facts that a struck entry of the log changed."""
    for event in reversed(entry):
        if isinstance(event, FactSet) and event.who in context.state.combatants:
            own = Fighter.at(context.state, event.who)
            yield from own.take_back(event)
            yield from turns.take_back_opponent(context.state, own, event)
