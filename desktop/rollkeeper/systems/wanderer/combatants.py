"""What is counted and shown for each combatant."""

from typing import Any

from rollkeeper.core.model.data import EMPTY_METER, Combatant, Effect
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import EffectPreset, Tracker
from rollkeeper.systems.wanderer import sheet
from rollkeeper.systems.wanderer.build import low_hp_text
from rollkeeper.systems.wanderer.tables import TRAITS


def is_down(combatant: Combatant) -> bool:
    return not combatant.meters.get(sheet.HP, EMPTY_METER).value


def maxima(state: State, combatant: Combatant) -> dict[str, int]:
    built = sheet.build(state, combatant)
    inspiration = built.inspiration if combatant.is_player else 0  # W-19
    by_the_rules = {sheet.HP: built.hp, sheet.INSPIRATION: inspiration, sheet.ACTIONS: 1, sheet.IDLE: 1}
    uses = {sheet.uses_of(name): count for name, count in built.uses.items()}
    return {**by_the_rules, **uses, **sheet.read(combatant.sheet).maxima}


def trackers(state: State, combatant: Combatant) -> list[Tracker]:
    found = [Tracker.of(combatant, sheet.HP, "HP", "health")]
    if combatant.meter(sheet.INSPIRATION).maximum:
        found.append(Tracker.of(combatant, sheet.INSPIRATION, "Inspiration", "orbs"))
    for name, trait in sheet.build(state, combatant).actives.items():
        found.append(Tracker.of(combatant, sheet.uses_of(name), name, "uses", trait.glyph))
    if combatant.meter(sheet.ACTIONS).maximum > 1:
        found.append(Tracker.of(combatant, sheet.ACTIONS, "Actions", "uses", "lightning_bolt", per_turn=True))
    return found


def notes(state: State, combatant: Combatant) -> list[str]:
    threshold = low_hp_text(combatant.meter(sheet.HP).maximum, sheet.rule(state, "frenzy"))
    return [
        f"{trait.name} ({threshold})" if trait.has_condition("low-hp") else trait.name
        for trait in sheet.build(state, combatant).passives
    ]


def report(state: State, combatant: Combatant) -> dict[str, Any]:
    hp = combatant.meter(sheet.HP)
    return {
        "hp": hp.value,
        "max_hp": hp.maximum,
        "inspiration": combatant.meter(sheet.INSPIRATION).value,
        "uses": {name: combatant.meter(sheet.uses_of(name)).value for name in sheet.build(state, combatant).uses},
    }


def effect_presets() -> list[EffectPreset]:
    return [EffectPreset(t.lasting_effect, t.target == "self") for t in TRAITS.values() if t.lasting_effect]


def effect_glyph(effect: Effect) -> str:
    return TRAITS[effect.name].glyph if effect.name in TRAITS else ""
