"""The conditions that a combatant can be under, and the speed that they leave."""

from dataclasses import replace
from fractions import Fraction

from rollkeeper.core.combatants import effects
from rollkeeper.core.model.data import Combatant, Effect
from rollkeeper.core.model.events import EffectEnded, EffectSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import EffectPreset
from rollkeeper.core.ruleset.system import Events
from rollkeeper.systems.sonder import sheet
from rollkeeper.systems.sonder.tables import PREPARE, RULES, UNIVERSAL

STEALTH, SLOWED, HASTENED = "Stealth", "Slowed", "Hastened"
GRAPPLED, INSPIRED, FEINTED = "Grappled", "Inspired", "Feinted"
GLYPHS = {
    STEALTH: "eye_off",
    SLOWED: "snail",
    HASTENED: "fast_forward",
    GRAPPLED: "kabaddi",
    INSPIRED: "music",
    FEINTED: "fencing",
    **{ability.name: ability.glyph for ability in (PREPARE, *UNIVERSAL.values())},
}
_FACTORS = {"half": "1/2", "third": "1/3", "three-quarters": "3/4", "double": "2", "half-again": "3/2", "triple": "3"}


def find(state: State, combatant: Combatant, name: str, source: int | None = None) -> Effect | None:
    held = state.effects_on(combatant.id)
    return next((effect for effect in held if effect.name == name and source in (None, effect.source)), None)


def speed(state: State, combatant: Combatant) -> int:
    if find(state, combatant, GRAPPLED):
        return 0
    blocks = sheet.loadout(combatant).speed * (2 if find(state, combatant, "Sprint") else 1)
    for name in (HASTENED, SLOWED):
        if find(state, combatant, name):
            blocks = int(blocks * Fraction(_FACTORS[sheet.rule(state, name.lower())]))
    return min(blocks, RULES.top_speed)


def lose(state: State, combatant: Combatant, name: str, source: int | None = None) -> Events:
    while effect := find(state, combatant, name, source):
        others = tuple(who for who in effect.holders if who != combatant.id)
        yield EffectSet(replace(effect, holders=others)) if others else EffectEnded(effect.id)


def gain(state: State, holder: Combatant, effect: Effect) -> Events:
    """Begins an effect. Applied again, it renews and does not stack (S-12)."""
    is_per_user = effect.name == FEINTED and sheet.rule(state, "feint") == "per-user"  # Two may feint in one phase.
    yield from lose(state, holder, effect.name, effect.source if is_per_user else None)
    yield from effects.begin(state, replace(effect, holders=(holder.id,)))


def for_rounds(state: State, name: str, source: Combatant, rounds: int, *tags: str) -> Effect:
    """Makes an effect that lasts until as many of its source's turns have ended as it has rounds."""
    return effects.lasting_from_now(state, Effect(0, name, (), source.id, "turn-end", rounds, tags=tags))


def effect_presets() -> list[EffectPreset]:
    timed = (SLOWED, HASTENED, GRAPPLED, "Sprint", "Disengage")
    presets = [EffectPreset(Effect(0, name, (), ends="turn-end"), name in UNIVERSAL) for name in timed]
    return [EffectPreset(Effect(0, STEALTH, ()), on_source=True), *presets]
