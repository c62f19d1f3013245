"""The exchanges of an attack: applying them, describing them, and the host's word in place of their dice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange, Roll
from rollkeeper.core.model.events import Event, FactSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Mood, Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit.exchange_kinds import Kind, by_kind
from rollkeeper.systems.jorunis import attacks, fighter, healing, injuries, needs, odds, rolls, turns
from rollkeeper.systems.jorunis import blow as steps
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.needs import MISSING
from rollkeeper.systems.jorunis.tables import IGNORE, House
from rollkeeper.systems.jorunis.wounds import Injury

_Read = TypeVar("_Read")
_AFTER_A_HIT = (steps.HIT, steps.LOCATION, steps.SIDE, steps.IMPACT, steps.INJURY)


def _dice(exchange: Exchange) -> list[int]:
    return [roll.kept or 0 for roll in exchange.rolls]


def _answer(exchange: Exchange) -> str:
    return exchange.questions[-1].answer or ""


def _is_too_late(state: State, blow: Blow, step: str) -> bool:
    """Says whether the target has fallen to something else before this blow could wound them (P-6)."""
    if blow.attacker is None or step in (steps.TOLL, steps.EFFECT):
        return False
    target = Fighter.at(state, blow.target)
    return target.is_dead if blow.at_fallen else target.is_down


def _step(apply: Callable[[Context, Blow, _Read], Events], read: Callable[[Exchange], _Read], label: str = "") -> Kind:
    """Makes one step of an attack. `apply` takes what `read` finds, and `label` names the answer to its question."""

    def resolve(context: Context, exchange: Exchange) -> Events:
        yield from apply(context, Blow.of(exchange), read(exchange))
        yield from turns.record_opponent(context.state, Blow.of(exchange))

    def review(state: State, exchange: Exchange) -> Exchange | None:
        blow = Blow.of(exchange)
        if not all(who in state.combatants for who in blow.people):
            return None
        if state.in_phase and _is_too_late(state, blow, exchange.kind):
            return None
        if exchange.complete:
            read(exchange)  # A bad answer is refused as it is given, so that it is never left in the way.
        if exchange.kind != steps.ROLLS:
            return exchange
        if Fighter.at(state, blow.target).is_down and not blow.defends_helpless:
            blow.defence = IGNORE
        return attacks.asked_again(state, blow, exchange)

    return Kind(resolve, partial(_summarise, label), review, _rule_on)


def _rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    blow, step, is_hit = Blow.of(exchange), exchange.kind, bool(hit)
    if any(each.id != blow.target for each in hit):
        raise Refusal(f"Only {context.state.name(blow.target)} can be hit by this.")
    if step in (steps.ROLLS, steps.OPEN_END) or (step == steps.WEAVE and is_hit):
        yield from attacks.pay_for_defence(context, blow)
    if step == steps.EFFECT:
        yield from injuries.settle_effect(context, blow, "the host's word", passed=not is_hit)
    elif step == steps.CONTEST:
        yield from attacks.decide_contest(context, blow, won=is_hit)
    elif step == steps.TOLL or (is_hit and step in _AFTER_A_HIT):
        raise Refusal("That blow has landed already. Give what is asked, or `cancel`.")
    elif is_hit and attacks.needs_dice(blow):
        yield attacks.ask_the_chart(context.state, blow, is_hit=True)
        yield blow.log_line("The host calls it a hit.", "dice")
    elif step == steps.CHART and not is_hit:
        yield from attacks.chart_answered(context, blow, 0)
    else:
        yield from attacks.hit_or_miss(context, blow, int(is_hit))
    yield from turns.record_opponent(context.state, Blow.of(exchange))


def _verdict(roll: Roll, house: House) -> tuple[str, Mood]:
    die, under = roll.kept, rolls.RollData.of(roll).under
    if die is not None and roll.purpose == "location":
        return f"{rolls.injury_points(die, house)} IP", "plain"
    if die is None or under is None:
        return "", "plain"
    if roll.sides == 100:
        result = rolls.skill_result(die, under, house)
        return result.value, result.mood
    return ("passes", "good") if rolls.is_under(die, under, house) else ("fails", "bad")


def _summarise(label: str, state: State, exchange: Exchange) -> Summary:
    blow = Blow.of(exchange)
    if exchange.kind == steps.EFFECT:
        title = f"{state.mention(blow.target)}'s {exchange.rolls[0].purpose} roll"
    elif label and exchange.complete:  # An answered question has no dice to show, so its title tells the answer.
        title = f"{label}: {_answer(exchange)}"
    else:
        title = (
            f"The hit on {state.mention(blow.target)}" if exchange.kind in _AFTER_A_HIT else blow.marked_title(state)
        )
    verdicts, moods = {}, {}
    for index, roll in enumerate(exchange.rolls):
        verdicts[index], moods[index] = _verdict(roll, House.of(state.rules))
    return Summary(title, verdicts=verdicts, moods=moods, strikes=(blow.target,))


def _remark(exchange: Exchange, events: Sequence[Event]) -> str:
    gains = any(isinstance(each, FactSet) and each.fact == fighter.ADVANTAGE and each.value for each in events)
    return "gains Tactical Advantage" if gains else ""


_KINDS = {
    steps.WEAVE: _step(attacks.woven, _dice),
    steps.ROLLS: _step(attacks.rolled, _dice),
    steps.OPEN_END: _step(attacks.rolled, _dice),
    steps.CHART: _step(
        attacks.chart_answered, lambda exchange: attacks.read_dice(_answer(exchange)), "d6 from the chart"
    ),
    steps.CONTEST: _step(attacks.decide_contest, lambda exchange: _answer(exchange) == "yes", "Contest won"),
    steps.HIT: _step(injuries.hit_rolled, _dice),
    steps.LOCATION: _step(injuries.location_chosen, _answer, "Location"),
    steps.SIDE: _step(injuries.side_chosen, _answer, "Side"),
    steps.IMPACT: _step(injuries.work_out_impact, MISSING.asked),
    steps.INJURY: _step(injuries.injury_answered, lambda exchange: Injury.read(_answer(exchange)), "Effects"),
    steps.TOLL: _step(lambda context, blow, _: injuries.start_effects(context, blow), MISSING.asked),
    steps.EFFECT: _step(injuries.effect_rolled, _dice),
    turns.KIND: Kind(turns.resolve, lambda state, exchange: Summary("New initiative, from the next round")),
    healing.REST: Kind(healing.pass_days, lambda state, exchange: Summary("Healing"), healing.review),
}
# The odds may be asked of the engine's own exchanges too, which are not in the table.
EXCHANGES = replace(by_kind(_KINDS, before=needs.remember, review=MISSING.review), chance=odds.chance, remark=_remark)
