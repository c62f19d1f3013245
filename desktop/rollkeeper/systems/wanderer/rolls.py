"""How a d20 is rolled, and why."""

from collections.abc import Sequence
from functools import lru_cache

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Combatant, Roll
from rollkeeper.core.model.state import State
from rollkeeper.systems.wanderer import sheet
from rollkeeper.systems.wanderer.build import Build, low_hp_limit
from rollkeeper.systems.wanderer.outcome import SIDES, average, net_mode
from rollkeeper.systems.wanderer.tables import MODES, PLAIN_ATTACK, Trait


@plain_data
class Circumstances:
    ability: Trait = PLAIN_ATTACK  # This active trait bears on this pair of rolls.
    defenders: Sequence[Combatant] = ()
    is_counter: bool = False


def _holds(state: State, when: str, roller: Combatant, case: Circumstances) -> bool:
    if when == "low-hp":
        hp = roller.meter(sheet.HP)
        return hp.value <= low_hp_limit(hp.maximum, sheet.rule(state, "frenzy"))
    if when == "target-idle":  # W-12
        return all(defender.meter(sheet.IDLE).value for defender in case.defenders)
    return case.is_counter


@lru_cache(maxsize=4096)
def _roll(who: int, purpose: str, sources: tuple[tuple[str, str], ...]) -> Roll:
    helps, hinders = ([name for given, name in dict.fromkeys(sources) if given == each] for each in MODES)
    mode = net_mode(bool(helps), bool(hinders))
    why = [f"{', '.join(helps)} cancelled by {', '.join(hinders)}"] if helps and hinders else helps + hinders
    return Roll(who, purpose, SIDES, 1 if mode == "normal" else 2, mode, tuple(why))


def d20(state: State, roller: Combatant, purpose: str, case: Circumstances, built: Build | None = None) -> Roll:
    """Makes a roll with the advantage and disadvantage that traits and effects give it now."""
    possible = (built or sheet.build(state, roller)).mode_sources[purpose]
    if case.ability is not PLAIN_ATTACK:
        possible = case.ability.mode_sources[purpose] + possible
    sources: tuple[tuple[str, str], ...] = ()
    for mode, name, when in possible:
        if when == "always" or _holds(state, when, roller, case):
            sources += ((mode, name),)
    for effect in state.effects.values():
        if roller.id in effect.holders:
            sources += tuple((tag, effect.name) for tag in effect.tags if tag in MODES)
    return _roll(roller.id, purpose, sources)


def luck(roll: Roll) -> tuple[float, float] | None:
    return (roll.kept, average(roll.mode)) if roll.sides == SIDES and roll.kept else None
