"""Sending each kind of exchange to what resolves, describes and reviews it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.model.events import ExchangeClosed
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import OutcomeTable, Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sentius import (
    actions,
    attacks,
    checks,
    conditions,
    contests,
    crashes,
    fighter,
    missing,
    moves,
    outcome,
    readying,
    rolls,
    upkeep,
    wounds,
)
from rollkeeper.systems.sentius.outcome import Blow, Harm

_GRADES = {
    "critical": f"{outcome.CRITICAL_AT}+",
    "success": f"{outcome.SUCCESS_AT}–{outcome.CRITICAL_AT - 1}",
    "failure": f"{outcome.FAILURE_AT}–{outcome.SUCCESS_AT - 1}",
    "critical failure": f"to {outcome.FAILURE_AT - 1}",
}


def _while_all_stand(state: State, exchange: Exchange) -> Exchange | None:
    involved = [
        *(roll.who for roll in exchange.rolls),
        *(exchange.data[key] for key in ("who", "target") if key in exchange.data),
    ]
    return exchange if all(fighter.standing(state, who) for who in involved) else None


@dataclass(frozen=True, slots=True)
class _Kind:
    resolve: Callable[[Context, Exchange], Events]
    summarise: Callable[[State, Exchange], Summary]
    review: Callable[[State, Exchange], Exchange | None] = _while_all_stand


def _graded(title: str) -> Callable[[State, Exchange], Summary]:
    def summarise(state: State, exchange: Exchange) -> Summary:
        [roll] = exchange.rolls
        lit = frozenset(() if roll.owed else [list(_GRADES).index(rolls.grade(roll))])
        table = OutcomeTable(
            ("Total", "Result"), tuple((span, name.capitalize()) for name, span in _GRADES.items()), lit
        )
        summary = Summary(title.format(state.name(roll.who)), f"It takes {outcome.SUCCESS_AT}.", table=table)
        if roll.owed:
            return summary
        return replace(summary, verdicts={0: f"{rolls.total(roll)}: {rolls.grade(roll)}"}, moods={0: rolls.mood(roll)})

    return summarise


def _go_on(context: Context, exchange: Exchange) -> Events:
    """With what was waiting on a missing value."""
    data, everyone = exchange.data, context.state.combatants
    who = everyone[data["who"]]
    match data["step"]:
        case actions.ACT:
            context = replace(context, overrule=context.overrule or data["overrule"])
            yield from actions.begin(context, who, data["action"], everyone.get(data.get("target", 0)), data["options"])
        case wounds.BLOW:
            yield from wounds.strike(context, who, Blow(**data["blow"]))
        case wounds.HARM:
            yield from wounds.hurt(context, who, Harm(**data["harm"]), data["cause"], subdual=data["subdual"])
        case upkeep.OPENING:
            yield from upkeep.open_turn(context, who)
        case _:
            yield from upkeep.gasp(context, who)


def _brief_missing(state: State, exchange: Exchange) -> Summary:
    whose = next((who for who, _ in exchange.data["gaps"]), exchange.data["who"])
    return Summary(f"A gap in {state.name(whose)}'s sheet", "The answer is kept, so it is asked only once.")


_KINDS = {
    attacks.KIND: _Kind(attacks.resolve, attacks.summarise, attacks.review),
    wounds.ARMOR: _Kind(wounds.resolve_armor, wounds.summarise, wounds.review),
    wounds.HEALTH: _Kind(wounds.resolve_health, wounds.summarise, wounds.review),
    wounds.CRASH_CHECK: _Kind(crashes.resolve_check, crashes.summarise, crashes.review),
    crashes.CRASH: _Kind(crashes.resolve_crash, crashes.summarise, crashes.review),
    contests.KIND: _Kind(contests.resolve, contests.summarise),
    moves.DECK: _Kind(moves.resolve_deck, _graded("{} moves at sea")),
    moves.RUN: _Kind(moves.resolve_run, moves.brief_run),
    readying.DODGE: _Kind(readying.resolve_dodge, _graded("{} dodges")),
    readying.BOLSTER: _Kind(readying.resolve_bolster, _graded("{} bolsters morale")),
    readying.SUPPORT: _Kind(readying.resolve_support, _graded("{} supports an ally")),
    upkeep.MORALE: _Kind(upkeep.resolve_morale, upkeep.brief_morale, upkeep.review_morale),
    upkeep.BREATH: _Kind(upkeep.resolve_breath, _graded("{}'s struggle for breath")),
    checks.RANK: _Kind(checks.call_again, checks.summarise, checks.review),
    missing.KIND: _Kind(_go_on, _brief_missing),
}


def _settle_up(context: Context, exchange: Exchange) -> Events:
    yield from missing.remember(context, exchange)
    for roll in filter(rolls.is_check, exchange.rolls):
        yield from conditions.lose(context.state, context.state.combatants[roll.who], conditions.SUPPORTED)


def resolve(context: Context, exchange: Exchange) -> Events:
    state = context.state
    yield from _settle_up(context, exchange)
    yield from _KINDS[exchange.kind].resolve(context, exchange)
    # One answer may have served several who were caught in one blast.
    while (waiting := state.blocking) and waiting.kind == missing.KIND and missing.is_settled(state, waiting):
        yield ExchangeClosed(waiting.id)
        if _while_all_stand(state, waiting):
            yield from _go_on(context, waiting)


def summarise(state: State, exchange: Exchange) -> Summary:
    return _KINDS[exchange.kind].summarise(state, exchange)


def review(state: State, exchange: Exchange) -> Exchange | None:
    return _KINDS[exchange.kind].review(state, missing.reviewed(state, exchange))


def rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    if exchange.kind not in (attacks.KIND, contests.KIND):
        raise Refusal("This is not an attack, so nobody can be hit or missed. Give what it asks, or `cancel` it.")
    if strange := [each for each in hit if each.id not in summarise(context.state, exchange).strikes]:
        raise Refusal(f"{strange[0].name} is not a target of this.")
    yield from _settle_up(context, exchange)
    if exchange.kind == attacks.KIND:
        yield from attacks.rule_on(context, exchange, hit)
    else:
        yield from contests.conclude(context, exchange, ", by the host's word", won=bool(hit))
