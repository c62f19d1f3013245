"""Keeps conditions such as Burning. Each is an effect known by its first tag, so that the host may rename it."""

from collections.abc import Iterable
from dataclasses import replace

from rollkeeper.core.combatants import effects
from rollkeeper.core.model.data import Combatant, Effect
from rollkeeper.core.model.events import EffectEnded, EffectSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import EffectPreset
from rollkeeper.core.ruleset.system import Events
from rollkeeper.systems.sentius.tables import RULES

COVER, DODGES, BOLSTERS = ("Soft cover", "Hard cover"), ("Dodging", "Critical dodge"), ("Bolstered", "Critical bolster")
AIMING, BURNING, ARM_HIT, LEG_HIT = "Aiming", "Burning", "Arm hit", "Leg hit"
GRABBED, PRONE, DISARMED, SUPPORTED = "Grabbed", "Prone", "Disarmed", "Supported"
DRIVING, MOVING, SWIMMING, UNDERWATER = "Driving", "Moving vehicle", "Swimming", "Underwater"


def _model(name: str) -> Effect:
    row = RULES.conditions[name]
    outlasts_a_fall = name in (BURNING, UNDERWATER)
    return Effect(0, name, (), ends=row.ends, ends_when_down=not outlasts_a_fall, tags=(name,), glyph=row.glyph)


PRESETS = tuple(EffectPreset(_model(name), on_source=name != GRABBED) for name in RULES.conditions)


def find(state: State, holder: Combatant, name: str) -> Effect | None:
    return next((effect for effect in state.effects_on(holder.id) if effect.tags[:1] == (name,)), None)


def held(state: State, holder: Combatant) -> frozenset[str]:
    return frozenset(effect.tags[0] for effect in state.effects_on(holder.id) if effect.tags)


def best(among: Iterable[str], kinds: Iterable[str]) -> int:
    """Returns the largest amount among these conditions, because those of one kind do not stack."""
    return max((RULES.conditions[name].amount for name in set(among) & set(kinds)), default=0, key=abs)


def end_for(effect: Effect, holder: Combatant) -> Events:
    others = tuple(who for who in effect.holders if who != holder.id)
    yield EffectSet(replace(effect, holders=others)) if others else EffectEnded(effect.id)


def lose(state: State, holder: Combatant, *names: str) -> Events:
    for name in names:
        while effect := find(state, holder, name):
            yield from end_for(effect, holder)


def gain(state: State, holder: Combatant, name: str, *tags: str, source: Combatant | None = None) -> Events:
    """Gives a condition, or renews one from the same source. One that runs out does so by its source's turns."""
    whose = (source or holder).id
    for effect in state.effects_on(holder.id):
        if effect.tags[:1] == (name,) and effect.source == whose:
            yield from end_for(effect, holder)
    effect = replace(_model(name), holders=(holder.id,), source=whose, tags=(name, *tags))
    yield from effects.begin(state, effects.lasting_from_now(state, effect))


def keep_or_gain(state: State, holder: Combatant, name: str) -> Events:
    if find(state, holder, name) is None:
        yield from gain(state, holder, name)
