"""Attack exchanges: opening them, and applying their results."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from rollkeeper.core.combatants import health, meters
from rollkeeper.core.model.data import Combatant, Exchange, Payment, Roll
from rollkeeper.core.model.events import ExchangeSet, Logged, Tallied
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.model.state import State
from rollkeeper.core.model.wording import listing
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.wanderer import abilities, sheet, wording
from rollkeeper.systems.wanderer.combatants import is_down
from rollkeeper.systems.wanderer.outcome import Outcome, mood, outcome_of, row_for
from rollkeeper.systems.wanderer.rolls import Circumstances, d20
from rollkeeper.systems.wanderer.tables import PLAIN_ATTACK, Trait

# These are the kinds of exchange. In each, the first roll is the attack and the rest are defenses.
KINDS = FIRST, FOLLOW_UP, COUNTER, SWEEP = "attack", "follow-up", "counter", "sweep"


@dataclass
class Attack(Payload):
    """Follow-ups and counters make a chain, in which each remembers how the chain began."""

    action: str
    user: int
    widths: dict[str, int] = field(default_factory=dict)  # It holds, by id, the critical widths that are over 1.

    @classmethod
    def of(cls, holder: Exchange | Roll) -> Self:
        return cls(**holder.data)  # The data holds nothing else, and a forecast reads it for every die.

    def width(self, roll: Roll) -> int:
        return self.widths.get(str(roll.who), 1) if self.widths else 1

    def row(self, attack: Roll, defense: Roll) -> int | None:
        """Returns the row of the crit table for one defender, once both dice are in."""
        own, other = attack.kept, defense.kept
        if own is None or other is None:
            return None
        return row_for(own, other, self.width(attack), self.width(defense))


def declare(context: Context, actor: Combatant, trait: Trait, defenders: Sequence[Combatant], cost: Cost) -> Events:
    kind = FIRST if trait.targeted else SWEEP
    exchange = exchange_for(context.state, kind, actor, defenders, Attack(trait.name, actor.id), cost.paid)
    yield ExchangeSet(cost.attached_to(exchange) if cost.facts_before else exchange)
    if not context.quiet:
        yield Logged(f"{title(context.state, exchange)}.", "action", tuple(roll.who for roll in exchange.rolls))


def exchange_for(
    state: State,
    kind: str,
    attacker: Combatant,
    defenders: Sequence[Combatant],
    chain: Attack,
    paid: tuple[Payment, ...] = (),
) -> Exchange:
    """Makes the next exchange of a chain. Only a house rule carries the trait past the first exchange (W-5)."""
    trait = PLAIN_ATTACK
    if chain.action != ATTACK and (
        kind in (FIRST, SWEEP) or (attacker.id == chain.user and sheet.rule(state, "assault") == "whole-chain")
    ):
        trait = sheet.action_named(attacker, chain.action)
    case = Circumstances(trait, defenders, kind == COUNTER)
    rolls, widths = list[Roll](), {}
    for roller in (attacker, *defenders):
        built = sheet.build(state, roller)
        rolls.append(d20(state, roller, "defense" if rolls else "attack", case, built))
        if built.critical_width > 1:
            widths[str(roller.id)] = built.critical_width
    data = vars(Attack(chain.action, chain.user, widths))
    return Exchange(state.next_id, kind, tuple(rolls), (), False, 1 if kind == SWEEP else None, paid, data)


def title(state: State, exchange: Exchange) -> str:
    attacker, *defenders = (state.mention(roll.who) for roll in exchange.rolls)
    whom = listing(defenders, most=3)
    if exchange.kind == FOLLOW_UP:
        return f"{attacker} follows up on {whom}"
    if exchange.kind == COUNTER:
        return f"{attacker} counterattacks {whom}"
    action = Attack.of(exchange).action
    return f"{attacker} attacks {whom}" if action == ATTACK else f"{attacker} uses {action} on {whom}"


def review(state: State, exchange: Exchange) -> Exchange | None:
    """Drops those who are down or gone, and works out again how the rolls not yet begun are made."""

    def stands(roll: Roll) -> bool:
        return roll.who in state.combatants and (roll.locked or not is_down(state.combatants[roll.who]))

    rolls = [roll for roll in exchange.rolls if stands(roll)]
    if len(rolls) < 2 or not stands(exchange.rolls[0]):
        return None
    if exchange.aside:  # A straggler defends as things stood when the attack was made.
        return replace(exchange, rolls=tuple(rolls))
    attacker, *defenders = (state.combatants[roll.who] for roll in rolls)
    now = exchange_for(state, exchange.kind, attacker, defenders, Attack.of(exchange))
    settled = [old.dice or old.result is not None or old.overridden or old.replaced for old in rolls]
    rolls = [old if keep else new for old, new, keep in zip(rolls, now.rolls, settled, strict=True)]
    return replace(exchange, rolls=tuple(rolls), data=now.data)


def _landing(attacker: Combatant, exchange: Exchange) -> Trait:
    """Returns the trait whose damage and stun a hit carries. A follow-up or a counter is a plain one (W-21)."""
    return sheet.action_named(attacker, Attack.of(exchange).action) if exchange.kind in (FIRST, SWEEP) else PLAIN_ATTACK


def resolve(context: Context, exchange: Exchange) -> Events:
    """Applies an attack on one defender, and opens the follow-up or the counter that it leads to."""
    state, chain, (attack, defense) = context.state, Attack.of(exchange), exchange.rolls
    attacker, defender, row = state.combatants[attack.who], state.combatants[defense.who], chain.row(attack, defense)
    assert row is not None
    outcome = outcome_of(row)
    if not context.quiet:
        yield from _tally_criticals(exchange)
    trait = PLAIN_ATTACK if chain.action == ATTACK else _landing(attacker, exchange)
    if outcome.hits:
        yield from meters.change(defender, sheet.HP, -trait.damage)
    if not context.quiet:
        text = wording.result(row, attacker.mention, defender.mention, f"{attack.kept} v {defense.kept}")
        told = Logged(text, "result", (attacker.id, defender.id))
        yield from (Tallied(attacker.id, "hit"), told, health.told(context, defender)) if outcome.hits else (told,)
    if "stun" in trait.kinds and outcome.hits:
        yield from abilities.stun(context, trait, [defender])
    if outcome is Outcome.HIT_AGAIN and not is_down(defender):  # W-3
        if not context.quiet:
            yield Logged(f"{attacker.mention} attacks again.", "result", (attacker.id,))
        yield ExchangeSet(exchange_for(state, FOLLOW_UP, attacker, [defender], chain))
    elif outcome is Outcome.COUNTER:  # W-4
        yield ExchangeSet(exchange_for(state, COUNTER, defender, [attacker], chain))


def resolve_sweep(context: Context, exchange: Exchange) -> Events:
    """Applies one attack roll against every defender. It leads to no follow-up or counter (W-16)."""
    chain, (attack, *defenses) = Attack.of(exchange), exchange.rolls
    yield from _tally_criticals(exchange)
    rows = ((roll.who, chain.row(attack, roll)) for roll in defenses)
    hit = [context.state.combatants[who] for who, row in rows if row is not None and outcome_of(row).hits]
    yield from _hit_several(context, exchange, hit, f" ({attack.kept})")


def _tally_criticals(exchange: Exchange) -> Events:
    chain = Attack.of(exchange)
    for roll in exchange.rolls:
        if roll.kept and not roll.locked and mood(roll.kept, chain.width(roll)) == "good":
            yield Tallied(roll.who, "critical")


def rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    defenders = [roll.who for roll in exchange.rolls[1:]]
    for combatant in hit:
        yield from context.forbid(None if combatant.id in defenders else f"{combatant.name} is not defending.")
    yield from _hit_several(context, exchange, hit, " (the host's call)")


def _hit_several(context: Context, exchange: Exchange, hit: Sequence[Combatant], how: str) -> Events:
    attacker, *defenders = (context.state.combatants[roll.who] for roll in exchange.rolls)
    trait = _landing(attacker, exchange)
    for combatant in hit:
        yield from meters.change(combatant, sheet.HP, -trait.damage)
        yield Tallied(attacker.id, "hit")
    if not context.quiet:
        text = wording.sweep(attacker.mention, hit, [each for each in defenders if each not in hit], how)
        yield Logged(text, "result", tuple(c.id for c in (attacker, *defenders, *hit)))
    if "stun" in trait.kinds:
        yield from abilities.stun(context, trait, hit)
