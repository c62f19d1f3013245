"""The exchanges of an attack: applying them, describing them, and the host's word in place of their dice."""

from collections.abc import Callable, Sequence

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Exchange, Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Mood, Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.jorunis import attacks, injuries, needs, rolls, turns
from rollkeeper.systems.jorunis import blow as steps
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.tables import IGNORE, House
from rollkeeper.systems.jorunis.wounds import Injury

_NEXT: dict[str, Callable[[Context, Blow, Exchange], Events]] = {
    steps.WEAVE: attacks.woven,
    steps.ROLLS: attacks.rolled,
    steps.OPEN_END: attacks.rolled,
    steps.CHART: attacks.charted,
    steps.CONTEST: attacks.contested,
    steps.HIT: injuries.hit_rolled,
    steps.LOCATION: injuries.located,
    steps.SIDE: injuries.sided,
    steps.IMPACT: injuries.weigh,
    steps.INJURY: injuries.injured,
    steps.TOLL: injuries.take_toll,
    steps.EFFECT: injuries.effect_rolled,
}
_READERS: dict[str, Callable[[str], object]] = {steps.CHART: attacks.read_dice, steps.INJURY: Injury.read}
_ANSWERS = {
    steps.CHART: "d6 from the chart",
    steps.CONTEST: "Contest won",
    steps.LOCATION: "Location",
    steps.SIDE: "Side",
    steps.INJURY: "Effects",
}
_AFTER_A_HIT = (steps.HIT, steps.LOCATION, steps.SIDE, steps.IMPACT, steps.INJURY)


def resolve(context: Context, exchange: Exchange) -> Events:
    yield from needs.remember(context, exchange)
    yield from _NEXT[exchange.kind](context, Blow.of(exchange), exchange)
    yield from turns.face(context.state, Blow.of(exchange))


def review(state: State, exchange: Exchange) -> Exchange | None:
    """It follows every command, so a bad answer is refused here as it is given, and never left in the way."""
    blow = Blow.of(exchange)
    if not all(who in state.combatants for who in blow.people):
        return None
    for need, answer in needs.answers(exchange):
        need.met(Fighter.at(state, need.who), answer)
    if exchange.kind in _READERS and exchange.complete:
        _READERS[exchange.kind](steps.answer_of(exchange))
    if exchange.kind != steps.ROLLS:
        return exchange
    if Fighter.at(state, blow.target).is_down and not blow.defends_helpless:
        blow.defence = IGNORE
    return attacks.asked_again(state, blow, exchange)


def rule_on(context: Context, exchange: Exchange, hit: Sequence[int]) -> Events:
    blow, step, is_hit = Blow.of(exchange), exchange.kind, bool(hit)
    if set(hit) - {blow.target}:
        raise Refusal(f"Only {context.state.name(blow.target)} can be hit by this.")
    yield from needs.remember(context, exchange)
    if step in (steps.ROLLS, steps.OPEN_END) or (step == steps.WEAVE and is_hit):
        yield from attacks.engage(context, blow)
    if step == steps.EFFECT:
        yield from injuries.settle_effect(context, blow, "the host's word", passed=not is_hit)
    elif step == steps.CONTEST:
        yield from attacks.decide_contest(context, blow, won=is_hit)
    elif step == steps.TOLL or (is_hit and step in _AFTER_A_HIT):
        raise Refusal("That blow has landed already. Give what is asked, or `cancel`.")
    elif is_hit and attacks.needs_dice(blow):
        yield attacks.ask_the_chart(context.state, blow, is_hit=True)
        yield blow.told("The host calls it a hit.", "dice")
    else:
        yield from attacks.land(context, blow, int(is_hit))
    yield from turns.face(context.state, Blow.of(exchange))


def verdict(roll: Roll, house: House) -> tuple[str, Mood]:
    die, under = roll.kept, roll.data.get("under")
    if die is not None and roll.purpose == "location":
        return f"{rolls.injury_points(die, house)} IP", "plain"
    if die is None or under is None:
        return "", "plain"
    if roll.sides == 100:
        result = rolls.skill_result(die, under, house)
        return result.value, result.mood
    return ("passes", "good") if rolls.is_under(die, under, house) else ("fails", "bad")


def _title(state: State, blow: Blow, exchange: Exchange) -> str:
    """A question that has been answered has no dice to show, so its title tells the answer."""
    if exchange.kind == steps.EFFECT:
        return f"{state.name(blow.target)}'s {exchange.rolls[0].purpose} roll"
    if exchange.kind in _ANSWERS and exchange.complete:
        return f"{_ANSWERS[exchange.kind]}: {steps.answer_of(exchange)}"
    return f"The hit on {state.name(blow.target)}" if exchange.kind in _AFTER_A_HIT else blow.title


def summarise(state: State, exchange: Exchange) -> Summary:
    blow = Blow.of(exchange)
    judged = dict(enumerate(verdict(roll, House.of(state.rules)) for roll in exchange.rolls))
    return Summary(
        _title(state, blow, exchange),
        verdicts={index: words for index, (words, _) in judged.items()},
        moods={index: mood for index, (_, mood) in judged.items()},
        strikes=(blow.target,),
    )
