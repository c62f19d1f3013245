"""How a d20 is rolled, and why."""

from collections.abc import Sequence
from functools import lru_cache

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Combatant, Roll
from rollkeeper.core.model.state import State
from rollkeeper.systems.wanderer import sheet
from rollkeeper.systems.wanderer.build import Build, leanings, low_hp_limit
from rollkeeper.systems.wanderer.outcome import SIDES, net_mode
from rollkeeper.systems.wanderer.tables import MODES, PLAIN_ATTACK, Trait


@plain_data
class Circumstances:
    ability: Trait = PLAIN_ATTACK  # The active trait that bears on this pair of rolls.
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
    helps, hinders = ([name for own, name in dict.fromkeys(sources) if own == leaning] for leaning in MODES)
    mode = net_mode(bool(helps), bool(hinders))
    why = [f"{', '.join(helps)} cancelled by {', '.join(hinders)}"] if helps and hinders else helps + hinders
    return Roll(who, purpose, SIDES, 1 if mode == "normal" else 2, mode, tuple(why))


def d20(state: State, roller: Combatant, purpose: str, case: Circumstances, built: Build | None = None) -> Roll:
    possible = (built or sheet.build(state, roller)).leanings[purpose]
    if case.ability is not PLAIN_ATTACK:
        possible = leanings([case.ability], purpose) + possible
    sources: tuple[tuple[str, str], ...] = ()
    for leaning, name, when in possible:
        if when == "always" or _holds(state, when, roller, case):
            sources += ((leaning, name),)
    for effect in state.effects.values():
        if roller.id in effect.holders:
            sources += tuple((tag, effect.name) for tag in effect.tags if tag in MODES)
    return _roll(roller.id, purpose, sources)
