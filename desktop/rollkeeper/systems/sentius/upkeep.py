"""Runs what comes before and after a turn's actions: morale, Burning, and then drowning."""

from dataclasses import replace

from rollkeeper.core.combatants import health, meters
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.model.events import ExchangeClosed, ExchangeSet, FactSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit import open_exchanges
from rollkeeper.systems.sentius import conditions, fighter, missing, odds, outcome, rolls, wounds
from rollkeeper.systems.sentius.outcome import Harm
from rollkeeper.systems.sentius.payloads import HealthCheck, Morale, Paused
from rollkeeper.systems.sentius.tables import STAMINA

MORALE, BREATH = "morale", "breath"
OPENING = "opening"  # Like BREATH, this step may wait on a missing value.
FIRST_MORALE_ROUND = 3


def before_actions(context: Context, combatant: Combatant) -> Events:
    if fighter.is_down(combatant):
        return
    state, left_over = context.state, context.state.blocking
    yield from open_turn(context, combatant)
    if state.in_phase:  # The queue serves what is left over first.
        return
    if left_over and left_over is not state.blocking and BREATH in (left_over.kind, Paused.of(left_over).step):
        # The last turn's drowning roll comes before this turn's morale.
        yield ExchangeClosed(left_over.id)
        yield ExchangeSet(replace(left_over, id=state.next_id))


def open_turn(context: Context, combatant: Combatant) -> Events:
    state = context.state
    is_due = state.round >= FIRST_MORALE_ROUND and not state.marks_of(combatant.id).away
    is_tested = is_due and fighter.has_morale(combatant)
    if is_tested and missing.lacks(combatant, "health_die"):
        yield missing.pause(state, Paused(OPENING, combatant.id), (combatant.id, "health_die"))
        return
    steps = [_ask_morale(state, combatant)] if is_tested else []
    if conditions.find(state, combatant, conditions.BURNING):
        steps.append(wounds.hurt(context, combatant, Harm(checks=1), conditions.BURNING))  # SEN-12
    for step in open_exchanges.in_opening_order(state, steps):
        yield from step


def _ask_morale(state: State, combatant: Combatant) -> Events:
    roll = rolls.plain_dice(combatant.id, MORALE, fighter.sheet(combatant).grit_die, 1, "Grit")
    yield ExchangeSet(Exchange(state.next_id, MORALE, (roll,), data=_morale_terms(state, combatant)))


def holds_up(exchange: Exchange, who: int) -> bool:
    """Says whether an exchange comes before someone's actions: their upkeep, or a gap in their sheet."""
    if exchange.kind == missing.KIND:
        return Paused.of(exchange).who == who
    is_upkeep = exchange.kind in (MORALE, BREATH) or HealthCheck.of(exchange).cause == conditions.BURNING
    return is_upkeep and any(roll.who == who for roll in exchange.rolls)


def _morale_terms(state: State, combatant: Combatant) -> dict[str, int]:
    bolster = conditions.best(conditions.held(state, combatant), conditions.BOLSTERS)
    return Morale(bolster, fighter.die(state, combatant, fighter.HEALTH)).stored()


def _holds(state: State, exchange: Exchange) -> bool:
    terms = Morale.of(exchange)
    return outcome.morale_holds(sum(exchange.rolls[0].dice), terms.bolster, terms.die, fighter.rules(state))


def review_morale(state: State, exchange: Exchange) -> Exchange | None:
    combatant = fighter.standing(state, exchange.rolls[0].who)
    return None if combatant is None else replace(exchange, data=_morale_terms(state, combatant))


def resolve_morale(context: Context, exchange: Exchange) -> Events:
    state, [roll], terms = context.state, exchange.rolls, Morale.of(exchange)
    combatant, holds = state.combatants[roll.who], _holds(state, exchange)
    less = f" less {terms.bolster}" if terms.bolster else ""
    told = health.told(context, combatant, f"Morale: {sum(roll.dice)}{less}, against Health d{terms.die}.")
    yield from conditions.lose(state, combatant, *conditions.BOLSTERS)
    if not holds:
        yield FactSet(combatant.id, fighter.OUT, fighter.FLED)
        burning = (each for each in state.stack if HealthCheck.of(each).cause == conditions.BURNING and each.rolls)
        yield from [ExchangeClosed(each.id) for each in burning if each.rolls[0].who == combatant.id]
    yield Logged(f"{combatant.mention} {'stands firm' if holds else 'flees'}.", "result", (combatant.id,))
    yield told


def summarise_morale(state: State, exchange: Exchange) -> Summary:
    terms, bound = Morale.of(exchange), "at most" if fighter.rules(state).equal_morale_holds else "under"
    less = f", less {terms.bolster}," if terms.bolster else ""
    [roll] = exchange.rolls
    chance = names.percent(odds.morale_holds(roll.sides, terms.die, terms.bolster, fighter.rules(state)))
    about = f"The Grit die{less} must be {bound} {terms.die}: {chance} to hold."
    summary = Summary(f"{state.mention(roll.who)}'s morale", about)
    if not exchange.complete:
        return summary
    holds = _holds(state, exchange)
    return replace(summary, verdicts={0: "holds" if holds else "flees"}, moods={0: "good" if holds else "bad"})


def after_actions(context: Context, combatant: Combatant) -> Events:
    state, among, used = context.state, conditions.held(context.state, combatant), combatant.facts.get(fighter.USED, {})
    dive = conditions.find(state, combatant, conditions.UNDERWATER)
    if dive and combatant.facts.get(fighter.OUT) == fighter.DROWNING:  # SEN-19
        yield from meters.change(combatant, fighter.HEALTH, -combatant.meter(fighter.HEALTH).value)
        yield FactSet(combatant.id, fighter.OUT, None if combatant.meter(fighter.HEALTH).maximum else fighter.DROWNED)
        yield FactSet(combatant.id, fighter.WAS_OUT, fighter.DROWNING)
        yield Logged(f"{combatant.mention} drowns.", "result", (combatant.id,))
    if fighter.is_down(combatant):
        return
    is_swimmer = bool(dive or conditions.SWIMMING in among) and not fighter.sheet(combatant).vehicle
    for action, is_owed in (("Drive", conditions.DRIVING in among), ("Swim", is_swimmer)):
        if is_owed and action not in used and not state.marks_of(combatant.id).away:  # SEN-20
            yield Logged(f"{combatant.mention} did not {action} this round, and had to.", "overrule", (combatant.id,))
    if dive and is_swimmer:
        turns = fighter.turns_submerged(state, combatant) + 1
        yield FactSet(combatant.id, fighter.SUBMERGED, [dive.id, turns])
        if turns > fighter.breath(fighter.sheet(combatant)):
            yield from ask_breath_check(context, combatant)


def ask_breath_check(context: Context, combatant: Combatant) -> Events:
    state = context.state
    if missing.lacks(combatant, STAMINA):
        yield missing.pause(state, Paused(BREATH, combatant.id), (combatant.id, STAMINA))
        return
    roll = fighter.check(state, combatant, STAMINA).roll(combatant.id, STAMINA)
    yield ExchangeSet(Exchange(state.next_id, BREATH, (roll,)))
    yield Logged(f"{combatant.mention} is out of breath.", "action", (combatant.id,))


def resolve_breath(context: Context, exchange: Exchange) -> Events:
    [roll] = exchange.rolls
    result = "holds on"
    if not rolls.has_passed(roll):
        yield FactSet(roll.who, fighter.OUT, fighter.DROWNING)
        result = "is unconscious, and drowns as their next turn ends unless rescued"
    yield rolls.logged(context.state, roll, result)
