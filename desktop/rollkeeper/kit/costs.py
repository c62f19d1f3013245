"""Paying for an action in such a way that cancelling it gives everything back."""

from dataclasses import dataclass
from typing import Any

from rollkeeper.core.combatants import meters
from rollkeeper.core.model.data import Combatant, Exchange, Payment
from rollkeeper.core.model.events import FactSet, MeterChanged
from rollkeeper.core.ruleset.system import Events


@dataclass(slots=True)
class Cost:
    """What an action has spent and changed so far. Attach it to the action's exchange, and the engine refunds it."""

    paid: tuple[Payment, ...] = ()
    facts_before: tuple[tuple[int, str, Any], ...] = ()

    def pay(self, combatant: Combatant, meter: str, amount: int = 1) -> Events:
        """Takes as much of `amount` as the meter holds. An overruled action may find less there than it costs."""
        if by := meters.room(combatant, meter, -amount):
            self.paid += (Payment(combatant.id, meter, by),)
            yield MeterChanged(combatant.id, meter, by)

    def set_fact(self, combatant: Combatant, fact: str, value: object) -> Events:
        if combatant.facts.get(fact) != value:
            self.facts_before += ((combatant.id, fact, combatant.facts.get(fact)),)
            yield FactSet(combatant.id, fact, value)

    def attached_to(self, exchange: Exchange) -> Exchange:
        return exchange.with_cost(self.paid, self.facts_before)
