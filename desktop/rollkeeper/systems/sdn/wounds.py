"""Losing and regaining Health."""

from rollkeeper.core.combatants import health, meters
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Exchange, Payment, Question
from rollkeeper.core.model.events import ExchangeSet, Logged, Tallied
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sdn import asking, sheet
from rollkeeper.systems.sdn.character import MAX_HEALTH
from rollkeeper.systems.sdn.sheet import HEALTH, Stats

HEALING, HARM = "healing", "harm"  # Kinds of exchange.
LARGEST_AMOUNT = 9999


def change(context: Context, combatant: Combatant, by: int, line: Logged) -> Events:
    """`line` tells of the cause. What is left goes in a line of its own."""
    state = context.state
    was_injured, was_down = Stats.of(state, combatant).injured, sheet.is_down(combatant)
    yield from meters.change(combatant, HEALTH, by)
    yield line
    now, meter = Stats.of(state, combatant), combatant.meter(HEALTH)
    if sheet.is_down(combatant):
        yield health.told(context, combatant)
    elif meter.maximum:
        text = f"{combatant.name} {'is back up with' if was_down else 'has'} {meter.value}/{meter.maximum} Health"
        if now.injured:
            text += ", and is still Injured" if was_injured else ", and is Injured"
        elif was_injured:
            text += ", and is no longer Injured"
        triggers = [each["name"] for each in now.abilities if each["when_injured"] and now.injured and not was_injured]
        yield health.told(context, combatant, f"{text}." + f" {names.listing(triggers)} may trigger." * bool(triggers))


def open_healing(state: State, healer: Combatant, patient: Combatant, paid: tuple[Payment, ...]) -> Events:
    """How much a heal restores is not published, so it is asked."""
    question = Question(f"Health restored to {patient.name}?", "number")
    exchange = Exchange(state.next_id, HEALING, (), (question,), paid=paid, data={"cast": [healer.id, patient.id]})
    yield ExchangeSet(exchange)
    yield Logged(f"{brief_healing(state, exchange).title}.", "action", (healer.id, patient.id))


def _restored(exchange: Exchange) -> int:
    return names.whole_number(exchange.questions[0].answer or "0", "The Health restored", 0, LARGEST_AMOUNT)


def review_healing(state: State, exchange: Exchange) -> Exchange:
    _restored(exchange)  # A bad answer is refused as it is given.
    return exchange


def brief_healing(state: State, exchange: Exchange) -> Summary:
    healer, patient = exchange.data["cast"]
    return Summary(f"{state.name(healer)} heals {'themselves' if healer == patient else state.name(patient)}")


def resolve_healing(context: Context, exchange: Exchange) -> Events:
    healer, patient = (context.state.combatants[who] for who in exchange.data["cast"])
    amount = _restored(exchange)
    if meters.room(patient, HEALTH, amount):
        yield Tallied(healer.id, "heal")
    text = f"{brief_healing(context.state, exchange).title} for {amount}."
    yield from change(context, patient, amount, Logged(text, "result", (healer.id, patient.id)))


def harm(context: Context, combatant: Combatant, amount: int) -> Events:
    """Damage that no attack roll decides, as from a fall or a power."""
    exchange = Exchange(context.state.next_id, HARM, data={"cast": [combatant.id], "amount": amount})
    if (exchange := review_harm(context.state, exchange)).questions:
        yield ExchangeSet(exchange)
    else:
        yield from resolve_harm(context, exchange)


def review_harm(state: State, exchange: Exchange) -> Exchange:
    return asking.asking(state, exchange, [(exchange.data["cast"][0], MAX_HEALTH)])


def brief_harm(state: State, exchange: Exchange) -> Summary:
    return Summary(f"{state.name(exchange.data['cast'][0])} takes {exchange.data['amount']} damage")


def resolve_harm(context: Context, exchange: Exchange) -> Events:
    [who] = exchange.data["cast"]
    line = Logged(f"{brief_harm(context.state, exchange).title}.", "result", (who,))
    yield from change(context, context.state.combatants[who], -exchange.data["amount"], line)
