"""A trait in battle: its uses or its cost, and its cooldown (DM-4, DM-5)."""

import re
from collections.abc import Mapping
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.values import per_sheet, plain_data
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Events
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.dicemaster import sheet

_USAGE = re.compile(r"(USE|MANA|CHARGE)([0-9]{1,3})")
_COOLDOWN = re.compile(r"([0-9]{1,3})([TSMHDW])")
_SHORT_MINUTES = 5
_NEXT_BATTLE = 1_000_000  # No battle reaches this round.


@plain_data
class Trait:
    name: str
    is_passive: bool
    uses: int  # It is 0 for no limit.
    meter: str  # A use takes `price` from this meter.
    price: int
    rounds: int  # The cooldown lasts this many.

    @property
    def ready_fact(self) -> str:
        """Names the fact that holds the round from which the trait can be used again."""
        return f"ready:{self.name}"


def _rounds(cooldown: str) -> int:
    if (found := _COOLDOWN.fullmatch(cooldown)) is None:
        return 0
    if found[2] == "T":
        return int(found[1])
    return 1 if found[2] == "S" or (found[2] == "M" and int(found[1]) <= _SHORT_MINUTES) else _NEXT_BATTLE


def _read(name: str, usage: str, cooldown: str) -> Trait:
    found = _USAGE.fullmatch(usage)
    kind, count = (found[1], int(found[2])) if found else ("", 0)
    if kind == "USE":
        return Trait(name, False, count, f"uses:{name}", min(count, 1), _rounds(cooldown))
    meter = sheet.MANA if kind == "MANA" else sheet.CHARGES
    return Trait(name, usage in ("PASSIVE", "PASIVO"), 0, meter, count, _rounds(cooldown))


@per_sheet
def on_sheet(own: Mapping[str, Any]) -> list[Trait]:
    return [_read(**stored) for stored in own.get(sheet.TRAITS, ())]


def bar_label(combatant: Combatant, meter: str) -> str:
    return str(combatant.sheet.get(sheet.LABELS, {}).get(meter) or meter.capitalize())


def rounds_left(state: State, combatant: Combatant, trait: Trait) -> int:
    return max(0, int(combatant.facts.get(trait.ready_fact, 0)) - max(state.round, 1))


def when_ready(state: State, combatant: Combatant, trait: Trait) -> str:
    left = rounds_left(state, combatant, trait)
    return "in the next battle" if left > _NEXT_BATTLE // 2 else f"in {names.counted(left, 'round')}"


def refusal(state: State, combatant: Combatant, trait: Trait) -> str | None:
    if trait.is_passive:
        return f"{trait.name} is passive."
    if (held := combatant.meter(trait.meter).value) < trait.price:
        if trait.uses:
            return f"{combatant.name} has no use of {trait.name} left."
        return f"{trait.name} costs {trait.price} {bar_label(combatant, trait.meter)}, and {combatant.name} has {held}."
    if rounds_left(state, combatant, trait):
        return f"{trait.name} is on cooldown, and is ready {when_ready(state, combatant, trait)}."
    return None


def spend(state: State, combatant: Combatant, trait: Trait, cost: Cost) -> Events:
    yield from cost.pay(combatant, trait.meter, trait.price)
    if trait.rounds:
        yield from cost.set_fact(combatant, trait.ready_fact, max(state.round, 1) + trait.rounds)
