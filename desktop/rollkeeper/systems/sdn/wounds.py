"""Losing and regaining Health."""

from dataclasses import dataclass, field

from rollkeeper.core.combatants import health, meters
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Exchange, Question
from rollkeeper.core.model.events import ExchangeSet, Logged, Tallied
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.sdn import sheet
from rollkeeper.systems.sdn.character import MAX_HEALTH
from rollkeeper.systems.sdn.missing import MISSING, Gap
from rollkeeper.systems.sdn.sheet import HEALTH, Stats

HEALING, HARM = "healing", "harm"  # These are kinds of exchange.
LARGEST_AMOUNT = 9999


@dataclass
class Involved(Payload):
    cast: list[int] = field(default_factory=list)  # Whoever acts comes first, and then the target.

    def combatants(self, state: State) -> list[Combatant]:
        return [state.combatants[who] for who in self.cast]

    def line(self, text: str) -> Logged:
        return Logged(text, "result", tuple(self.cast))


@dataclass(kw_only=True)
class Harm(Involved):
    amount: int


def change(context: Context, combatant: Combatant, by: int, line: Logged) -> Events:
    """Changes Health, logs `line` as the cause, and tells what is left in a line of its own."""
    state = context.state
    was_injured, was_down = Stats.of(state, combatant).injured, sheet.is_down(combatant)
    yield from meters.change(combatant, HEALTH, by)
    yield line
    now, meter = Stats.of(state, combatant), combatant.meter(HEALTH)
    if sheet.is_down(combatant):
        yield health.told(context, combatant)
    elif meter.maximum:
        text = f"{combatant.mention} {'is back up with' if was_down else 'has'} {meter.value}/{meter.maximum} Health"
        if now.injured:
            text += ", and is still Injured" if was_injured else ", and is Injured"
        elif was_injured:
            text += ", and is no longer Injured"
        triggers = [each["name"] for each in now.abilities if each["when_injured"] and now.injured and not was_injured]
        reminder = f" {names.listing(triggers)} may trigger." if triggers else ""
        yield health.told(context, combatant, f"{text}.{reminder}")


def open_healing(state: State, healer: Combatant, patient: Combatant, cost: Cost) -> Events:
    """Asks how much a heal restores, since no amount is published."""
    question = Question(f"Health restored to {patient.name}?", "number")
    exchange = Exchange(state.next_id, HEALING, (), (question,), data=Involved([healer.id, patient.id]).stored())
    yield ExchangeSet(cost.attached_to(exchange))
    yield Logged(f"{healing_title(state, exchange)}.", "action", (healer.id, patient.id))


def _restored(exchange: Exchange) -> int:
    return names.whole_number(exchange.questions[0].answer or "0", "The Health restored", 0, LARGEST_AMOUNT)


def review_healing(state: State, exchange: Exchange) -> Exchange:
    _restored(exchange)  # A bad answer is refused as it is given.
    return exchange


def healing_title(state: State, exchange: Exchange) -> str:
    healer, patient = Involved.of(exchange).cast
    return f"{state.mention(healer)} heals {'themselves' if healer == patient else state.mention(patient)}"


def resolve_healing(context: Context, exchange: Exchange) -> Events:
    involved, amount = Involved.of(exchange), _restored(exchange)
    healer, patient = involved.combatants(context.state)
    if meters.room(patient, HEALTH, amount):
        yield Tallied(healer.id, "heal")
    yield from change(
        context, patient, amount, involved.line(f"{healing_title(context.state, exchange)} for {amount}.")
    )


def harm(context: Context, combatant: Combatant, amount: int) -> Events:
    """Deals damage that no attack roll decides, as from a fall or a power."""
    exchange = Exchange(context.state.next_id, HARM, data=Harm([combatant.id], amount=amount).stored())
    if (exchange := review_harm(context.state, exchange)).questions:
        yield ExchangeSet(exchange)
    else:
        yield from resolve_harm(context, exchange)


def review_harm(state: State, exchange: Exchange) -> Exchange:
    return MISSING.ask(state, exchange, [Gap(Harm.of(exchange).cast[0], MAX_HEALTH)])


def harm_title(state: State, exchange: Exchange) -> str:
    dealt = Harm.of(exchange)
    return f"{state.mention(dealt.cast[0])} takes {dealt.amount} damage"


def resolve_harm(context: Context, exchange: Exchange) -> Events:
    state, dealt = context.state, Harm.of(exchange)
    yield from change(context, dealt.combatants(state)[0], -dealt.amount, dealt.line(f"{harm_title(state, exchange)}."))
