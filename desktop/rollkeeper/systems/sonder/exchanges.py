"""Sonder's kinds of exchange: applying each, and putting it into words."""

import re
from collections.abc import Sequence

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import ChatDie, Combatant, Exchange, Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import OutcomeTable, Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit.exchange_kinds import Kind, by_kind
from rollkeeper.systems.sonder import abilities, attacks, contests, defending, odds, rolls, sheet
from rollkeeper.systems.sonder.declared_action import Use
from rollkeeper.systems.sonder.loadout import DEFENSES
from rollkeeper.systems.sonder.tables import RULES

_PHYSICAL = [("Body", sub) for sub in ("Melee", "Unarmed", "Ranged")]


def _targets(exchange: Exchange) -> tuple[int, ...]:
    target = Use.of(exchange).target
    return () if target is None else (target,)


def _involved(exchange: Exchange) -> tuple[int, ...]:
    return *(roll.who for roll in exchange.rolls), *_targets(exchange)


def _title(state: State, exchange: Exchange) -> str:
    """Marks the names in the title, which is stored as plain text."""
    mentions = {state.name(who): state.mention(who) for who in _involved(exchange)}
    any_name = "|".join(map(re.escape, sorted(mentions, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", lambda found: mentions[found[0]], Use.of(exchange).title)


def _resolve_attack(context: Context, exchange: Exchange) -> Events:
    result = attacks.working(context.state, exchange)
    assert result is not None
    return attacks.land(context, exchange, result)


def _resolve_contest(context: Context, exchange: Exchange) -> Events:
    return _conclude(context, exchange, contests.is_won(context.state, exchange), contests.score(exchange))


def _conclude(context: Context, exchange: Exchange, won: bool, how: str) -> Events:
    if exchange.kind == attacks.NOTICE:
        return attacks.after_notice(context.state, exchange, unseen=won)
    return contests.conclude(context, exchange, won, how)


def _rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    if strangers := [each for each in hit if each.id not in _involved(exchange)[1:]]:
        raise Refusal(f"{strangers[0].name} is not the target.")
    if exchange.kind == attacks.STRIKE:
        return attacks.land(context, exchange, attacks.Working(rolls.HOSTS_CALL, attacks.WOUNDS[0] if hit else None))
    return _conclude(context, exchange, bool(hit), rolls.HOSTS_CALL)


def _heals_the_fallen(state: State, exchange: Exchange) -> bool:
    if not all(who in state.combatants for who in _involved(exchange)):
        return False
    actor = state.combatants[exchange.rolls[0].who]
    ability = sheet.loadout(actor).abilities.get(Use.of(exchange).action)
    return ability is not None and ability.heals_its_target and not sheet.is_down(actor)


def _is_forgotten(state: State, exchange: Exchange) -> bool:
    """Says whether `set own=` has taken away the ability that a contest is for."""
    actor = state.combatants.get(exchange.rolls[0].who) if exchange.kind == contests.CONTEST else None
    return actor is not None and Use.of(exchange).action not in sheet.loadout(actor).abilities


def _review(state: State, exchange: Exchange) -> Exchange | None:
    def stands(who: int) -> bool:
        return who in state.combatants and not sheet.is_down(state.combatants[who])

    if len(exchange.rolls) > 2 and Use.of(exchange).action == "Sneak":  # It goes on against the other watchers.
        own, *watching = exchange.rolls
        exchange = exchange.with_rolls((own, *([roll for roll in watching if stands(roll.who)] or watching)))
    if _is_forgotten(state, exchange):
        return None
    if not all(map(stands, _involved(exchange))) and not _heals_the_fallen(state, exchange):
        return None
    return attacks.with_new_effects(state, exchange) if state.in_phase and exchange.kind == attacks.STRIKE else exchange


def _wound_table(result: attacks.Working | None) -> OutcomeTable:
    margins = zip(("1 or a tie", "2", "3 or more"), RULES.wounds.items(), strict=True)
    rows = [("behind", "none", "0"), *((margin, wound, str(hp)) for margin, (wound, hp) in margins)]
    lit = [] if result is None else [[row[1] for row in rows].index(result.wound or "none")]
    return OutcomeTable(("Margin − AC", "Wound", "HP lost"), tuple(rows), frozenset(lit))


def _summarise_attack(state: State, exchange: Exchange) -> Summary:
    result = attacks.working(state, exchange)
    outcome = f"{result.text}: {f'a {result.wound} wound' if result.wound else 'no wound'}." if result else ""
    return Summary(_title(state, exchange), outcome, table=_wound_table(result), strikes=_targets(exchange))


def _summarise_contest(state: State, exchange: Exchange) -> Summary:
    outcome = ""
    if not any(roll.owed for roll in exchange.rolls):
        outcome = f"{contests.score(exchange)}: it {'works' if contests.is_won(state, exchange) else 'fails'}."
    return Summary(_title(state, exchange), outcome, strikes=_targets(exchange))


def _end_prepare(context: Context, exchange: Exchange) -> Events:
    return abilities.unmark_if_fired(context.state, context.state.combatants[exchange.rolls[0].who])


def with_pool(state: State, roll: Roll, line: ChatDie) -> Roll | None:
    named = sheet.loadout(state.combatants[roll.who]).character.pool_named(line.pool)
    if named is None or not roll.pool or roll.dice:
        return None
    pool = rolls.PoolData.of(roll)
    is_asked = named == (pool.main, pool.sub)
    if roll.unsized and roll.purpose == "attack" and named in _PHYSICAL:
        roll, is_asked = rolls.changed(roll, main=named[0], sub=named[1]), True
    may_switch = pool.circumstances is not None and DEFENSES.get(named[1]) == named[0]
    answered = roll if is_asked else defending.switched(state, roll, named[1]) if may_switch else None
    fits = answered is not None and (answered.unsized or answered.count == len(line.dice))
    return rolls.without_focus(answered) if answered and fits else None  # S-3


_ATTACK = Kind(_resolve_attack, _summarise_attack, _review, _rule_on, odds.chance)
_CONTEST = Kind(_resolve_contest, _summarise_contest, _review, _rule_on)
EXCHANGES = by_kind(
    {attacks.STRIKE: _ATTACK, contests.CONTEST: _CONTEST, attacks.NOTICE: _CONTEST, attacks.STAY_HIDDEN: _CONTEST},
    after=_end_prepare,
)
