"""Resolves Crash Checks and crashes. How the check is rolled is not published, so the host says how it went."""

from collections.abc import Sequence

from rollkeeper.core.common import names
from rollkeeper.core.model import wording
from rollkeeper.core.model.data import Combatant, Exchange, Question
from rollkeeper.core.model.events import ExchangeSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sentius import conditions, fighter, outcome, wounds
from rollkeeper.systems.sentius.outcome import Harm
from rollkeeper.systems.sentius.payloads import Crash

CRASH = "crash"
FASTEST = 9999
_EVERYONE, _RIDERS, _VEHICLE = "both", "riders", "vehicle"


def crash(context: Context, victims: Sequence[Combatant], mph: int) -> Events:
    count = mph // outcome.MPH_PER_CHECK
    for victim in victims:
        yield from conditions.lose(context.state, victim, conditions.MOVING)
    whom = wording.listing(victim.mention for victim in victims)
    text = f"A crash at {mph} MPH: {names.counted(count, 'Health check')} for {whom}."
    yield Logged(text, "result", tuple(victim.id for victim in victims))
    for victim in reversed(victims):  # The last opened is served first.
        yield from wounds.hurt(context, victim, Harm(checks=count), "crash")


def resolve_check(context: Context, exchange: Exchange) -> Events:
    state = context.state
    vehicle, answer = state.combatants[Crash.of(exchange).who], exchange.questions[0].answer
    yield Logged(f"{vehicle.mention} {answer} the Crash Check.", "result", (vehicle.id,))
    if answer == wounds.FAILS:
        questions = [Question("At how many MPH?", "number")]
        if fighter.riders(state, vehicle):
            questions.append(
                Question("Who is hurt: the vehicle, its riders, or both?", "choice", (_EVERYONE, _RIDERS, _VEHICLE))
            )
        yield ExchangeSet(Exchange(state.next_id, CRASH, questions=tuple(questions), data=exchange.data))


def _speed(exchange: Exchange) -> int:
    return names.whole_number(exchange.questions[0].answer or "0", "The speed", 0, FASTEST)


def resolve_crash(context: Context, exchange: Exchange) -> Events:
    vehicle = context.state.combatants[Crash.of(exchange).who]
    riders = fighter.riders(context.state, vehicle)
    groups = {_EVERYONE: [vehicle, *riders], _RIDERS: riders}
    yield from conditions.lose(context.state, vehicle, conditions.MOVING)
    yield from crash(context, groups.get(exchange.questions[-1].answer or "") or [vehicle], _speed(exchange))


def review(state: State, exchange: Exchange) -> Exchange | None:
    """Keeps the exchange even for a wreck, which can still crash, and refuses a bad speed as it is given."""
    if exchange.kind == CRASH:
        _speed(exchange)
    return exchange if Crash.of(exchange).who in state.combatants else None


def summarise(state: State, exchange: Exchange) -> Summary:
    name = state.mention(Crash.of(exchange).who)
    if exchange.kind == CRASH:
        return Summary(f"{name} crashes", f"One Health check for each {outcome.MPH_PER_CHECK} MPH, whatever the armor.")
    return Summary(f"{name}'s Crash Check", "The rules do not say what is rolled, so the result is your call.")
