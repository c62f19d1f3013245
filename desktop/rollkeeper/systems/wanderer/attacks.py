"""Attack exchanges: opening them, and applying their results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rollkeeper.core.combatants import health, meters
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Exchange, Payment, Roll
from rollkeeper.core.model.events import ExchangeSet, Logged, Tallied
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.systems.wanderer import sheet, wording
from rollkeeper.systems.wanderer.outcome import Outcome, mood, outcome_of, row_for
from rollkeeper.systems.wanderer.rolls import Circumstances, d20
from rollkeeper.systems.wanderer.tables import PLAIN_ATTACK, Trait

# The kinds of exchange. Its first roll is the attack and the rest are defenses. Its data names the
# `action` that began the chain and that action's `user`, and holds the critical `widths` that are over 1.
FIRST, FOLLOW_UP, COUNTER, SWEEP = "attack", "follow-up", "counter", "sweep"


def declare(
    context: Context, actor: Combatant, trait: Trait, defenders: Sequence[Combatant], paid: tuple[Payment, ...]
) -> Events:
    chain = {"action": trait.name, "user": actor.id}
    exchange = exchange_for(context.state, FIRST if trait.targeted else SWEEP, actor, defenders, chain, paid)
    yield ExchangeSet(exchange)
    if not context.quiet:
        yield Logged(f"{title(context.state, exchange)}.", "action", tuple(roll.who for roll in exchange.rolls))


def exchange_for(
    state: State,
    kind: str,
    attacker: Combatant,
    defenders: Sequence[Combatant],
    chain: Mapping[str, Any],
    paid: tuple[Payment, ...] = (),
) -> Exchange:
    action, user = chain["action"], chain["user"]
    bears = action != ATTACK and (  # W-5
        kind in (FIRST, SWEEP) or (attacker.id == user and sheet.rule(state, "assault") == "whole-chain")
    )
    case = Circumstances(sheet.action_named(attacker, action) if bears else PLAIN_ATTACK, defenders, kind == COUNTER)
    rolls, widths, purpose = [], {}, "attack"
    for roller in (attacker, *defenders):
        built = sheet.build(state, roller)
        rolls.append(d20(state, roller, purpose, case, built))
        purpose = "defense"
        if built.critical_width > 1:
            widths[str(roller.id)] = built.critical_width
    data = {"action": action, "user": user, "widths": widths}
    return Exchange(state.next_id, kind, tuple(rolls), (), False, 1 if kind == SWEEP else None, paid, data)


def title(state: State, exchange: Exchange) -> str:
    attacker, *defenders = (state.name(roll.who) for roll in exchange.rolls)
    whom = names.listing(defenders, most=3)
    if exchange.kind == FOLLOW_UP:
        return f"{attacker} follows up on {whom}"
    if exchange.kind == COUNTER:
        return f"{attacker} counterattacks {whom}"
    action = exchange.data["action"]
    return f"{attacker} attacks {whom}" if action == ATTACK else f"{attacker} uses {action} on {whom}"


def width(exchange: Exchange, roll: Roll) -> int:
    widths: dict[str, int] = exchange.data["widths"]
    return widths.get(str(roll.who), 1) if widths else 1


def row(exchange: Exchange, defense: Roll) -> int | None:
    """The row of the crit table for one defender, once both dice are in."""
    attack = exchange.rolls[0]
    own, other = attack.kept, defense.kept
    if own is None or other is None:
        return None
    return row_for(own, other, width(exchange, attack), width(exchange, defense))


def review(state: State, exchange: Exchange) -> Exchange | None:
    """Drops those who are down or gone, and works out again how the rolls not yet begun are made."""

    def stands(roll: Roll) -> bool:
        return roll.who in state.combatants and (roll.locked or not sheet.is_down(state.combatants[roll.who]))

    rolls = [roll for roll in exchange.rolls if stands(roll)]
    if len(rolls) < 2 or not stands(exchange.rolls[0]):
        return None
    if exchange.aside:  # A straggler defends as things stood when the attack was made.
        return replace(exchange, rolls=tuple(rolls))
    attacker, *defenders = (state.combatants[roll.who] for roll in rolls)
    now = exchange_for(state, exchange.kind, attacker, defenders, exchange.data)
    settled = [old.dice or old.result is not None or old.overridden or old.replaced for old in rolls]
    rolls = [old if keep else new for old, new, keep in zip(rolls, now.rolls, settled, strict=True)]
    return replace(exchange, rolls=tuple(rolls), data=now.data)


def resolve(context: Context, exchange: Exchange) -> Events:
    state, rolls = context.state, exchange.rolls
    if not context.quiet:
        criticals = (r for r in rolls if r.kept and not r.locked and mood(r.kept, width(exchange, r)) == "good")
        yield from (Tallied(roll.who, "critical") for roll in criticals)
    if exchange.kind == SWEEP:  # W-16
        rows = ((roll.who, row(exchange, roll)) for roll in rolls[1:])
        hit = [state.combatants[who] for who, found in rows if found is not None and outcome_of(found).hits]
        yield from _strike_several(context, exchange, hit, f" ({rolls[0].kept})")
        return
    attacker, defender, found = state.combatants[rolls[0].who], state.combatants[rolls[1].who], row(exchange, rolls[1])
    assert found is not None
    outcome = outcome_of(found)
    if outcome.hits:
        yield from meters.change(defender, sheet.HP, -1)
    follows = outcome is Outcome.HIT_AGAIN and not sheet.is_down(defender)  # W-3
    if not context.quiet:
        yield from [Tallied(attacker.id, "hit")] * outcome.hits
        text = wording.result(found, attacker.name, defender.name, f"{rolls[0].kept} v {rolls[1].kept}")
        yield Logged(text, "result", (attacker.id, defender.id))
        yield from [health.told(context, defender)] * outcome.hits
        yield from [Logged(f"{attacker.name} attacks again.", "result", (attacker.id,))] * follows
    if follows:
        yield ExchangeSet(exchange_for(state, FOLLOW_UP, attacker, [defender], exchange.data))
    elif outcome is Outcome.COUNTER:  # W-4
        yield ExchangeSet(exchange_for(state, COUNTER, defender, [attacker], exchange.data))


def rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    defenders = [roll.who for roll in exchange.rolls[1:]]
    for combatant in hit:
        yield from context.forbid(None if combatant.id in defenders else f"{combatant.name} is not defending.")
    yield from _strike_several(context, exchange, hit, " (the host's call)")


def _strike_several(context: Context, exchange: Exchange, hit: Sequence[Combatant], how: str) -> Events:
    attacker, *defenders = (context.state.combatants[roll.who] for roll in exchange.rolls)
    for combatant in hit:
        yield from meters.change(combatant, sheet.HP, -1)
        yield Tallied(attacker.id, "hit")
    text = partial(wording.sweep, attacker.name, hit, [each for each in defenders if each not in hit], how)
    yield Logged(text(), "result", tuple(c.id for c in (attacker, *defenders, *hit)), guarded=text(guarded=True))
