"""Applying each kind of exchange, and putting it into words for the resolver."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import OutcomeTable, Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sonder import attacks, contests, rolls, sheet
from rollkeeper.systems.sonder.tables import RULES


def resolve(context: Context, exchange: Exchange) -> Events:
    if exchange.kind == attacks.STRIKE:
        result = attacks.working(context.state, exchange)
        assert result is not None
        yield from attacks.land(context, exchange, result)
    else:
        yield from _conclude(context, exchange, contests.is_won(context.state, exchange), contests.score(exchange))


def _conclude(context: Context, exchange: Exchange, won: bool, how: str) -> Events:
    if exchange.kind == attacks.NOTICE:
        return attacks.after_notice(context, exchange, unseen=won)
    return contests.conclude(context.state, exchange, won, how)


def _struck(exchange: Exchange) -> tuple[int, ...]:
    return () if exchange.data["target"] is None else (exchange.data["target"],)


def rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    if strangers := [each for each in hit if each.id not in (*_struck(exchange), *(r.who for r in exchange.rolls[1:]))]:
        raise Refusal(f"{strangers[0].name} is not the target.")
    if exchange.kind == attacks.STRIKE:
        yield from attacks.land(
            context, exchange, attacks.Working(rolls.HOSTS_CALL, attacks.WOUNDS[0] if hit else None)
        )
    else:
        yield from _conclude(context, exchange, bool(hit), rolls.HOSTS_CALL)


def review(state: State, exchange: Exchange) -> Exchange | None:
    if exchange.data.get("action") == "Sneak" and len(exchange.rolls) > 2:  # It goes on against the other watchers.
        present = [
            r for r in exchange.rolls[1:] if r.who in state.combatants and not sheet.is_down(state.combatants[r.who])
        ]
        exchange = replace(exchange, rolls=(exchange.rolls[0], *(present or exchange.rolls[1:])))
    involved = [state.combatants.get(who) for who in (*(roll.who for roll in exchange.rolls), *_struck(exchange))]
    stands = all(each and not sheet.is_down(each) for each in involved)
    return exchange if stands else None


def _wound_table(result: attacks.Working | None) -> OutcomeTable:
    rows = [("behind", "none", "0")]
    rows += [
        (margin, wound, str(hp))
        for margin, (wound, hp) in zip(("1 or a tie", "2", "3 or more"), RULES.wounds.items(), strict=True)
    ]
    lit = [] if result is None else [[row[1] for row in rows].index(result.wound or "none")]
    return OutcomeTable(("Margin − AC", "Wound", "HP lost"), tuple(rows), frozenset(lit))


def summarise(state: State, exchange: Exchange) -> Summary:
    title, is_in = exchange.data["title"], not any(roll.owed for roll in exchange.rolls)
    if exchange.kind != attacks.STRIKE:
        outcome = (
            f"{contests.score(exchange)}: it {'works' if contests.is_won(state, exchange) else 'fails'}."
            if is_in
            else ""
        )
        return Summary(title, outcome, strikes=_struck(exchange))
    result = attacks.working(state, exchange)
    outcome = f"{result.text}: {f'a {result.wound} wound' if result.wound else 'no wound'}." if result else ""
    return Summary(title, outcome, table=_wound_table(result), strikes=_struck(exchange))
