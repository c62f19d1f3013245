"""Attack exchanges: opening them, and applying their results."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rollkeeper.core import health, meters, names
from rollkeeper.core.events import ExchangeSet, Logged, Tallied
from rollkeeper.core.model import Combatant, Exchange, Payment, Roll
from rollkeeper.core.state import State
from rollkeeper.core.system import ATTACK
from rollkeeper.core.table import Events, Table
from rollkeeper.systems.wanderer import sheet, wording
from rollkeeper.systems.wanderer.outcome import Outcome, mood, outcome_of, row_for
from rollkeeper.systems.wanderer.rolls import Circumstances, d20
from rollkeeper.systems.wanderer.tables import Trait

# The kinds of exchange. Its first roll is the attack and the rest are defenses. Its data names the
# `action` that began the chain and that action's `user`, and holds each roller's critical `widths`.
FIRST, FOLLOW_UP, COUNTER, SWEEP = "attack", "follow-up", "counter", "sweep"


def declare(
    state: State, actor: Combatant, trait: Trait, defenders: Sequence[Combatant], paid: tuple[Payment, ...]
) -> Events:
    chain = {"action": trait.name, "user": actor.id}
    exchange = _exchange(state, FIRST if trait.targeted else SWEEP, actor, defenders, chain)
    yield ExchangeSet(replace(exchange, paid=paid))
    yield Logged(f"{title(state, exchange)}.", "action", tuple(roll.who for roll in exchange.rolls))


def _exchange(
    state: State, kind: str, attacker: Combatant, defenders: Sequence[Combatant], chain: dict[str, Any]
) -> Exchange:
    whole_chain = sheet.rule(state, "assault") == "whole-chain" and attacker.id == chain["user"]  # W-5
    ability = sheet.action_named(attacker, chain["action"]) if kind in (FIRST, SWEEP) or whole_chain else None
    case = Circumstances(ability, defenders, is_counter=kind == COUNTER)
    rolls = (d20(state, attacker, "attack", case), *(d20(state, each, "defense", case) for each in defenders))
    widths = {str(c.id): sheet.build(state, c).critical_width for c in (attacker, *defenders)}
    return Exchange(state.next_id, kind, rolls, shared=1 if kind == SWEEP else None, data={**chain, "widths": widths})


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
    return int(exchange.data["widths"][str(roll.who)])


def row(exchange: Exchange, defense: Roll) -> int | None:
    """The row of the crit table for one defender, once both dice are in."""
    attack = exchange.rolls[0]
    if attack.kept is None or defense.kept is None:
        return None
    return row_for(attack.kept, defense.kept, width(exchange, attack), width(exchange, defense))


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
    now = _exchange(state, exchange.kind, attacker, defenders, exchange.data)
    settled = [old.dice or old.result is not None or old.overridden or old.replaced for old in rolls]
    rolls = [old if keep else new for old, new, keep in zip(rolls, now.rolls, settled, strict=True)]
    return replace(exchange, rolls=tuple(rolls), data=now.data)


def resolve(table: Table, exchange: Exchange) -> Events:
    state = table.state
    attack, *defenses = exchange.rolls
    attacker = state.combatants[attack.who]
    rows = [(roll, found) for roll in defenses if (found := row(exchange, roll)) is not None]
    criticals = (r for r in exchange.rolls if r.kept and not r.locked and mood(r.kept, width(exchange, r)) == "good")
    yield from (Tallied(roll.who, "critical") for roll in criticals)
    if exchange.kind == SWEEP:  # W-16
        hit = [state.combatants[roll.who] for roll, found in rows if outcome_of(found).hits]
        yield from _strike_several(table, exchange, hit, f" ({attack.kept})")
        return
    [(defense, found)] = rows
    defender, outcome = state.combatants[defense.who], outcome_of(found)
    if outcome.hits:
        yield from meters.change(defender, sheet.HP, -1)
        yield Tallied(attacker.id, "hit")
    follows = outcome is Outcome.HIT_AGAIN and not sheet.is_down(defender)  # W-3
    text = wording.result(found, attacker.name, defender.name, f"{attack.kept} v {defense.kept}")
    yield Logged(text, "result", (attacker.id, defender.id))
    if outcome.hits:
        yield health.told(table, defender)
    if follows:
        yield Logged(f"{attacker.name} attacks again.", "result", (attacker.id,))
        yield ExchangeSet(_exchange(state, FOLLOW_UP, attacker, [defender], exchange.data))
    elif outcome is Outcome.COUNTER:  # W-4
        yield ExchangeSet(_exchange(state, COUNTER, defender, [attacker], exchange.data))


def rule_on(table: Table, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    defenders = [roll.who for roll in exchange.rolls[1:]]
    for combatant in hit:
        yield from table.forbid(None if combatant.id in defenders else f"{combatant.name} is not defending.")
    yield from _strike_several(table, exchange, hit, " (the host's call)")


def _strike_several(table: Table, exchange: Exchange, hit: Sequence[Combatant], how: str) -> Events:
    attacker, *defenders = (table.state.combatants[roll.who] for roll in exchange.rolls)
    for combatant in hit:
        yield from meters.change(combatant, sheet.HP, -1)
        yield Tallied(attacker.id, "hit")
    text = partial(wording.sweep, attacker.name, hit, [each for each in defenders if each not in hit], how)
    yield Logged(text(), "result", tuple(c.id for c in (attacker, *defenders, *hit)), guarded=text(guarded=True))
