"""Changing HP by a band's amount, armour first (DM-2)."""

from rollkeeper.core.combatants import health, meters
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.dicemaster import tables
from rollkeeper.systems.dicemaster.sheet import ARMOUR, HP


def armour(state: State, combatant: Combatant) -> int:
    return combatant.meter(ARMOUR).value if tables.is_default(state.rules, tables.ARMOUR) else 0


def change(context: Context, combatant: Combatant, sign: int, size: int | None, opening: str = "") -> Events:
    """Takes or gives `size`, which is None for all. `opening` begins the line of the log."""
    worn = armour(context.state, combatant) if sign < 0 else 0
    amount = worn + combatant.meter(HP).maximum if size is None else size
    stopped = min(worn, amount)
    yield from meters.change(combatant, ARMOUR, -stopped)
    yield from meters.change(combatant, HP, sign * (amount - stopped))
    if context.quiet:
        return
    if size is None:
        what = "loses all HP" if sign < 0 else "is fully healed"
    elif sign < 0:
        what = f"takes {size} damage" + (f", of which armour stops {stopped}" if stopped else "")
    else:
        what = f"is healed for {size}"
    yield Logged(f"{opening} {combatant.mention} {what}.".lstrip(), "result", (combatant.id,))
    yield health.told(context, combatant)
