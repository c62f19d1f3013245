"""Closing exchanges: by their dice, by the host's word, or by taking them back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rollkeeper.core import dice, effects, initiative, meters, roll_call
from rollkeeper.core.apply import inverse
from rollkeeper.core.display import Briefing
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import Event, ExchangeClosed, ExchangeSet, FactSet, Logged, Resolved
from rollkeeper.core.model import Exchange
from rollkeeper.core.state import State
from rollkeeper.core.system import RuleSystem
from rollkeeper.core.table import Events, Table


def brief(state: State, system: RuleSystem, exchange: Exchange) -> Briefing:
    if exchange.kind == roll_call.KIND:
        return roll_call.brief(state, system.checks, exchange)
    return initiative.brief(exchange) if exchange.kind in initiative.KINDS else system.brief(state, exchange)


def current(state: State) -> Exchange:
    if not state.exchanges:
        raise Refusal("No exchange is open.")
    return state.stack[0]


def ready(state: State, *, partly: bool = False) -> Exchange | None:
    """The exchange that `resolve` would apply. One that a reaction has interrupted is not ready."""
    reachable = [e for e in reversed(state.exchanges.values()) if e.aside or e is state.blocking]
    whole = (exchange for exchange in reachable if exchange.complete)
    return next(whole, None) or next((e for e in reachable if partly and e.partly_ready), None)


def resolve(table: Table, *, partly: bool = False) -> Events:
    state = table.state
    exchange = ready(state, partly=partly)
    if exchange is None:
        advice = " `resolve ready` applies the rolls that are in." if current(state).partly_ready else ""
        raise Refusal(dice.who_owes(state) + advice)
    yield from resolve_one(table, exchange.id)


def call_roll(table: Table, whom: Sequence[int], options: Mapping[str, str]) -> Events:
    """In the window, a secret check has its result at once."""
    opened = table.state.next_id
    yield from roll_call.ask(table, whom, options)
    if table.live:
        yield from resolve_if_complete(table, opened)


def close_roll_call(table: Table) -> Events:
    """Gives the result without those who have not rolled."""
    if (found := roll_call.open_call(table.state)) is None:
        raise Refusal("No roll call is open.")
    yield from resolve_one(table, found.id)


def resolve_if_complete(table: Table, exchange_id: int) -> Events:
    exchange = table.state.exchanges[exchange_id]
    if exchange.complete and (exchange.aside or exchange is table.state.blocking):
        yield from resolve_one(table, exchange_id)


def resolve_one(table: Table, exchange_id: int) -> Events:
    """Applies the rolls that are in. Any that can be applied apart stay open, out of the turn's way."""
    state = table.state
    whole = state.exchanges[exchange_id]
    done, rest = (whole, None) if whole.complete or whole.kind == roll_call.KIND else _split(whole)
    reversal: list[Event] = []
    for event in _resolution(table, done, rest):
        if (back := inverse(state, event)) is not None:
            reversal.append(back)
        yield event
    yield Resolved(done, tuple(reversed(reversal)))


def _split(exchange: Exchange) -> tuple[Exchange, Exchange]:
    shared, own = exchange.rolls[: exchange.shared], exchange.rolls[exchange.shared :]
    done = replace(exchange, rolls=(*shared, *(roll for roll in own if not roll.owed)))
    waiting = (*(replace(roll, locked=True) for roll in shared), *(roll for roll in own if roll.owed))
    return done, replace(exchange, rolls=waiting, aside=True, paid=())


def _resolution(table: Table, done: Exchange, rest: Exchange | None) -> Events:
    yield ExchangeSet(rest) if rest else ExchangeClosed(done.id)
    if done.kind in initiative.KINDS:
        yield from initiative.resolve(table, done)
    elif done.kind == roll_call.KIND:
        yield from roll_call.resolve(table, done)
    else:
        yield from table.system.resolve(table, done)
    yield from tidy(table)


def tidy(table: Table) -> Events:
    """Brings effects and open exchanges up to date with who is present and standing."""
    state = table.state
    yield from effects.tidy(table)
    for exchange in list(state.exchanges.values()):
        if exchange.kind in initiative.KINDS:
            yield from initiative.review(table, exchange)
            continue
        review = roll_call.review if exchange.kind == roll_call.KIND else table.system.review
        if (reviewed := review(state, exchange)) is None:
            yield ExchangeClosed(exchange.id)
            yield Logged(f"Dropped, as someone in it is down or gone: {_title(table, exchange)}.")
        elif reviewed != exchange:
            yield ExchangeSet(reviewed)


def _title(table: Table, exchange: Exchange) -> str:
    return brief(table.state, table.system, exchange).title


def rule_on(table: Table, exchange_id: int, hit: Sequence[int]) -> Events:
    """`hit` and `miss`."""
    state = table.state
    exchange = state.exchanges[exchange_id]
    if exchange.kind in initiative.KINDS:
        raise Refusal("Initiative has no hit or miss. `start now` goes on without the missing rolls.")
    if exchange.kind == roll_call.KIND:
        raise Refusal("A check has no hit or miss. Type its dice, or `cancel` it.")
    yield ExchangeClosed(exchange_id)
    yield from table.system.rule_on(table, exchange, [state.combatants[who] for who in dict.fromkeys(hit)])


def cancel(table: Table, exchange_id: int) -> Events:
    state = table.state
    exchange = state.exchanges[exchange_id]
    yield ExchangeClosed(exchange_id)
    for payment in exchange.paid:
        if payment.who in state.combatants:
            yield from meters.change(state.combatants[payment.who], payment.meter, -payment.by)
    for who, fact, value in reversed(exchange.facts_before):
        if who in state.combatants:
            yield FactSet(who, fact, value)
    if exchange.kind == initiative.TIEBREAK:
        yield from initiative.forget(state)
        if arrival := initiative.open_exchange(state, initiative.ARRIVAL):
            yield ExchangeClosed(arrival.id)
    yield Logged(f"Cancelled: {_title(table, exchange)}.")


def move_on(table: Table) -> Events:
    """Clears the way for a new action or turn, or refuses."""
    state = table.state
    before = state.blocking
    while table.live and (exchange := ready(state)):
        yield from resolve_one(table, exchange.id)
    if table.live and (exchange := state.blocking) and exchange.partly_ready:
        yield from resolve_one(table, exchange.id)
    if state.blocking is None:
        if state.exchanges and not table.live:
            yield from table.forbid(_still_open(table, current(state)))
        return
    if state.blocking is before:
        yield from table.forbid(_still_open(table, state.blocking))
    else:
        follows = _title(table, state.blocking)
        yield from table.forbid(f"The open result leads to another exchange ({follows}). `resolve` it first.")
    while exchange := state.blocking:
        yield ExchangeClosed(exchange.id)
        yield Logged(f"Dropped with no result: {_title(table, exchange)}. What it cost stays spent.", "overrule")


def _still_open(table: Table, exchange: Exchange) -> str:
    way_out = "`resolve` applies it." if exchange.complete else dice.who_owes(table.state)
    return f"An exchange is open: {_title(table, exchange)}. {way_out}"
