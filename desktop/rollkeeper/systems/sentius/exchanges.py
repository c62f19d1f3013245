"""Says what resolves, describes and reviews each kind of exchange."""

from dataclasses import replace
from functools import partial
from typing import NoReturn

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.events import ExchangeClosed
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import OutcomeTable, Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit import open_exchanges
from rollkeeper.kit.exchange_kinds import Kind, by_kind
from rollkeeper.systems.sentius import (
    actions,
    attacks,
    checks,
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
from rollkeeper.systems.sentius.payloads import Paused

_GRADES = {
    "critical": f"{outcome.CRITICAL_AT}+",
    "success": f"{outcome.SUCCESS_AT}–{outcome.CRITICAL_AT - 1}",
    "failure": f"{outcome.FAILURE_AT}–{outcome.SUCCESS_AT - 1}",
    "critical failure": f"to {outcome.FAILURE_AT - 1}",
}


def _while_all_stand(state: State, exchange: Exchange) -> Exchange | None:
    # A support names its `target` under the same key as a paused action.
    named = Paused.of(exchange)
    involved = [*(roll.who for roll in exchange.rolls), *filter(None, (named.who, named.target))]
    return exchange if all(fighter.standing(state, who) for who in involved) else None


def _not_an_attack(*given: object) -> NoReturn:
    raise Refusal("This is not an attack, so nobody can be hit or missed. Give what it asks, or `cancel` it.")


def _graded(title: str, state: State, exchange: Exchange) -> Summary:
    [roll], rows = exchange.rolls, tuple((span, name.capitalize()) for name, span in _GRADES.items())
    lit = frozenset(() if roll.owed else [list(_GRADES).index(rolls.grade(roll))])
    table = OutcomeTable(("Total", "Result"), rows, lit)
    summary = Summary(title.format(state.mention(roll.who)), f"It takes {outcome.SUCCESS_AT}.", table=table)
    if roll.owed:
        return summary
    return replace(summary, verdicts={0: f"{rolls.total(roll)}: {rolls.grade(roll)}"}, moods={0: rolls.mood(roll)})


def _resume(context: Context, exchange: Exchange) -> Events:
    """Goes on with the step that was waiting on a missing value."""
    paused, everyone = Paused.of(exchange), context.state.combatants
    who = everyone[paused.who]
    if paused.action:
        context = replace(context, overrule=context.overrule or bool(paused.overrule))
        yield from actions.begin(context, who, paused.action, everyone.get(paused.target or 0), paused.options or {})
    elif paused.blow:
        yield from wounds.strike(context, who, Blow(**paused.blow))
    elif paused.harm:
        yield from wounds.hurt(context, who, Harm(**paused.harm), paused.cause or "", subdual=bool(paused.subdual))
    elif paused.step == upkeep.OPENING:
        yield from upkeep.open_turn(context, who)
    else:
        yield from upkeep.ask_breath_check(context, who)


def _use_answers_and_support(context: Context, exchange: Exchange) -> Events:
    state = context.state
    yield from missing.remember(context, exchange)
    for roll in filter(rolls.is_check, exchange.rolls):
        yield from fighter.use_support(state, roll)


def _resume_others(context: Context, resolved: Exchange) -> Events:
    """Goes on with each step that needs no answer now, since one answer may serve all who are caught in a blast."""
    state = context.state

    def is_answered(exchange: Exchange) -> bool:
        return exchange.kind == missing.KIND and not missing.VALUES.review(state, exchange).questions

    while waiting := next(filter(is_answered, open_exchanges.in_play(state)), None):
        yield ExchangeClosed(waiting.id)
        if _while_all_stand(state, waiting):
            yield from _resume(context, waiting)


def _summarise_missing(state: State, exchange: Exchange) -> Summary:
    whose = next((who for (who, _), _ in missing.VALUES.asked(exchange)), Paused.of(exchange).who)
    return Summary(f"A gap in {state.mention(whose)}'s sheet", "The answer is kept, so it is asked only once.")


_kind = partial(Kind, review=_while_all_stand, rule_on=_not_an_attack)
_KINDS = {
    attacks.KIND: _kind(
        attacks.resolve, attacks.summarise, review=attacks.review, rule_on=attacks.rule_on, chance=attacks.chance
    ),
    wounds.ARMOR: _kind(wounds.resolve_armor, wounds.summarise, review=wounds.review),
    wounds.HEALTH: _kind(wounds.resolve_health, wounds.summarise, review=wounds.review),
    wounds.CRASH_CHECK: _kind(crashes.resolve_check, crashes.summarise, review=crashes.review),
    crashes.CRASH: _kind(crashes.resolve_crash, crashes.summarise, review=crashes.review),
    contests.KIND: _kind(contests.resolve, contests.summarise, rule_on=contests.rule_on),
    moves.DECK: _kind(moves.resolve_deck, partial(_graded, "{} moves at sea")),
    moves.RUN: _kind(moves.resolve_run, moves.summarise_run),
    readying.DODGE: _kind(readying.resolve_dodge, partial(_graded, "{} dodges")),
    readying.BOLSTER: _kind(readying.resolve_bolster, partial(_graded, "{} bolsters morale")),
    readying.SUPPORT: _kind(readying.resolve_support, partial(_graded, "{} supports an ally")),
    upkeep.MORALE: _kind(upkeep.resolve_morale, upkeep.summarise_morale, review=upkeep.review_morale),
    upkeep.BREATH: _kind(upkeep.resolve_breath, partial(_graded, "{}'s struggle for breath")),
    checks.RANK: _kind(checks.call_again, checks.summarise, review=checks.review),
    missing.KIND: _kind(_resume, _summarise_missing),
}
EXCHANGES = by_kind(_KINDS, before=_use_answers_and_support, after=_resume_others, review=missing.VALUES.review)
