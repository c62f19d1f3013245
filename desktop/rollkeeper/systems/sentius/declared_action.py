"""Holds an action as it was declared, pays for it, and opens its exchange."""

from collections.abc import Mapping
from dataclasses import field, replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Combatant, Exchange, Roll
from rollkeeper.core.model.events import ExchangeSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.play import exchanges
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.sentius import ammo, fighter, missing, rolls
from rollkeeper.systems.sentius.payloads import Attempt
from rollkeeper.systems.sentius.rolls import Check


@plain_data
class DeclaredAction:
    context: Context
    actor: Combatant
    name: str
    target: Combatant | None
    options: Mapping[str, str]
    cost: int
    counts_as: str  # The limit on taking an action twice counts it under this name.
    shots: Mapping[str, int] = field(default_factory=dict)  # It says how many are fired from each weapon, by label.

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
        """Says whether the action must be paid for. What the host has someone do out of turn costs nothing."""
        return self.actor.id in self.state.acting

    def number(self, key: str, low: int, high: int = 999) -> int | None:
        return names.whole_number(self.options[key], key, low, high) if key in self.options else None

    def flag(self, key: str, default: str = "no") -> bool:
        return names.yes_or_no(key, self.options.get(key, default))

    def named(self, word: str) -> Combatant:
        by_name = {each.name: each for each in self.state.combatants.values()}
        return by_name[names.pick("combatant", word, list(by_name))]

    def require_rank(self, skill: str) -> None:
        """Asks for the rank in the skill, unless a typed total makes it needless."""
        if rolls.TOTAL.key not in self.options:
            missing.require(self.actor, skill)

    def check(self, skill: str) -> Check:
        self.require_rank(skill)
        return fighter.check(self.state, self.actor, skill)

    def roll(self, check: Check, purpose: str) -> Roll:
        return rolls.with_typed_total(check.as_the_host_says(self.options).roll(self.actor.id, purpose), self.options)

    def pay(self, cost: Cost | None = None) -> Events:
        cost = cost or Cost()
        for label, count in self.shots.items():
            yield from self.context.forbid(ammo.refusal(self.actor, label, count))
            yield from cost.pay(self.actor, ammo.meter(label), count)
        if self.is_own_turn:
            used = self.actor.facts.get(fighter.USED, {})
            yield from cost.pay(self.actor, fighter.ACTIONS, self.cost)
            times = used.get(self.counts_as, 0) + 1
            yield from cost.set_fact(self.actor, fighter.USED, {**used, self.counts_as: times})

    def logged(self, text: str) -> Logged:
        about = (self.actor.id, self.target.id) if self.target else (self.actor.id,)
        return Logged(f"{self.actor.mention} {text}.", "action", about)

    def open(self, exchange: Exchange, text: str) -> Events:
        """Pays for the action and opens its exchange, which a typed total may have completed already."""
        cost, exchange = Cost(), replace(exchange, id=self.state.next_id)
        yield from self.pay(cost)
        yield ExchangeSet(cost.attached_to(exchange))
        yield self.logged(text)
        yield from exchanges.resolve_if_complete(self.context, exchange.id)

    def attempt(self, kind: str, owed: tuple[Roll, ...], ending: str) -> Events:
        """Opens an exchange whose rolls decide whether the action comes off."""
        exchange = Exchange(0, kind, owed, data=Attempt(self.name).stored())
        yield from self.open(exchange, f"tries to {self.name.lower()} {ending}")
