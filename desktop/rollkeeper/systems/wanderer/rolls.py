"""How a d20 is rolled, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rollkeeper.core.model import Combatant, Roll
from rollkeeper.core.state import State
from rollkeeper.systems.wanderer import sheet
from rollkeeper.systems.wanderer.build import low_hp_limit
from rollkeeper.systems.wanderer.outcome import SIDES, net_mode
from rollkeeper.systems.wanderer.own_traits import LEANINGS
from rollkeeper.systems.wanderer.tables import Part, Trait


@dataclass(frozen=True, slots=True)
class Circumstances:
    ability: Trait | None = None  # The active trait that bears on this pair of rolls.
    defenders: Sequence[Combatant] = ()
    is_counter: bool = False


def _holds(state: State, part: Part, roller: Combatant, case: Circumstances) -> bool:
    match part.when:
        case "always":
            return True
        case "low-hp":
            hp = roller.meter(sheet.HP)
            return hp.value <= low_hp_limit(hp.maximum, sheet.rule(state, "frenzy"))
        case "target-idle":  # W-12
            return all(defender.meter(sheet.IDLE).value for defender in case.defenders)
        case "counter":
            return case.is_counter


def _sources(state: State, roller: Combatant, purpose: str, case: Circumstances) -> Iterator[tuple[str, str]]:
    passives = sheet.build(state, roller).passives
    for trait in (case.ability, *passives) if case.ability else passives:
        for part in trait.effects:
            if part.do in LEANINGS and part.on in ("any", purpose) and _holds(state, part, roller, case):
                yield part.do, trait.name
    for effect in state.effects_on(roller.id):
        yield from ((tag, effect.name) for tag in effect.tags if tag in LEANINGS)


def d20(state: State, roller: Combatant, purpose: str, case: Circumstances) -> Roll:
    sources = dict.fromkeys(_sources(state, roller, purpose, case))
    helps = [name for leaning, name in sources if leaning == "advantage"]
    hinders = [name for leaning, name in sources if leaning == "disadvantage"]
    mode = net_mode(bool(helps), bool(hinders))
    why = [f"{', '.join(helps)} cancelled by {', '.join(hinders)}"] if helps and hinders else helps + hinders
    return Roll(roller.id, purpose, SIDES, 1 if mode == "normal" else 2, mode, tuple(why))
