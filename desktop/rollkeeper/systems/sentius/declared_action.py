"""One action as declared: what it costs, and the exchange that it opens."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rollkeeper.core.combatants import meters
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange, Payment, Roll
from rollkeeper.core.model.events import ExchangeSet, FactSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.play import exchanges
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sentius import fighter, missing, rolls
from rollkeeper.systems.sentius.rolls import Check


@dataclass(frozen=True, slots=True)
class DeclaredAction:
    context: Context
    actor: Combatant
    name: str
    target: Combatant | None
    options: Mapping[str, str]
    cost: int
    counts_as: str  # For the limit on taking an action twice.

    @property
    def state(self) -> State:
        return self.context.state

    @property
    def other(self) -> Combatant:
        if self.target is None:
            raise Refusal(f"{self.name} needs a target.")
        return self.target

    @property
    def is_own_turn(self) -> bool:
        """What the host has someone do out of turn costs nothing."""
        return self.actor.id in self.state.acting

    def number(self, key: str, low: int, high: int = 999) -> int | None:
        return names.whole_number(self.options[key], key, low, high) if key in self.options else None

    def flag(self, key: str, default: str = "no") -> bool:
        return names.yes_or_no(key, self.options.get(key, default))

    def require_rank(self, skill: str) -> None:
        """A typed total needs none."""
        if rolls.TOTAL.key not in self.options:
            missing.require(self.actor, skill)

    def check(self, skill: str) -> Check:
        self.require_rank(skill)
        return fighter.check(self.state, self.actor, skill)

    def roll(self, check: Check, purpose: str) -> Roll:
        return rolls.with_typed_total(check.as_the_host_says(self.options).roll(self.actor.id, purpose), self.options)

    def pay(self) -> Events:
        if self.is_own_turn:
            used = self.actor.facts.get(fighter.USED, {})
            yield from meters.change(self.actor, fighter.ACTIONS, -self.cost)
            yield FactSet(self.actor.id, fighter.USED, {**used, self.counts_as: used.get(self.counts_as, 0) + 1})

    def told(self, text: str) -> Logged:
        about = (self.actor.id, self.target.id) if self.target else (self.actor.id,)
        return Logged(f"{self.actor.name} {text}.", "action", about)

    def open(self, exchange: Exchange, text: str) -> Events:
        """Cancelling it returns the actions. With a typed total it may be whole already."""
        who, exchange = self.actor.id, replace(exchange, id=self.state.next_id)
        if self.is_own_turn:
            paid = Payment(who, fighter.ACTIONS, meters.room(self.actor, fighter.ACTIONS, -self.cost))
            exchange = replace(
                exchange, paid=(paid,), facts_before=((who, fighter.USED, self.actor.facts.get(fighter.USED)),)
            )
        yield from self.pay()
        yield ExchangeSet(exchange)
        yield self.told(text)
        yield from exchanges.resolve_if_complete(self.context, exchange.id)
