"""Closing exchanges: by their dice, by the host's word, or by taking them back."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from rollkeeper.core.combatants import effects, meters
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model import wording
from rollkeeper.core.model.apply import inverse
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.events import Event, ExchangeClosed, ExchangeSet, FactSet, Logged, Resolved
from rollkeeper.core.model.state import State
from rollkeeper.core.play import declarations
from rollkeeper.core.rolls import dice, roll_call
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.core.ruleset.system import Context, Events, RuleSystem
from rollkeeper.core.turns import initiative


def summarise(state: State, system: RuleSystem, exchange: Exchange) -> Summary:
    """Describes an exchange for the host."""
    summary = _worded_summary(state, system, exchange)
    return replace(summary, title=wording.plain(summary.title), outcome=wording.plain(summary.outcome))


def _worded_summary(state: State, system: RuleSystem, exchange: Exchange) -> Summary:
    if exchange.kind == roll_call.KIND:
        return roll_call.summarise(state, system.checks, exchange)
    return (
        initiative.summarise(exchange)
        if exchange.kind in initiative.KINDS
        else system.exchanges.summarise(state, exchange)
    )


def current(state: State) -> Exchange:
    if not state.exchanges:
        raise Refusal("No exchange is open.")
    return state.stack[0]


def ready(state: State, *, partly: bool = False) -> Exchange | None:
    """Returns the exchange that `resolve` would apply. One that a reaction has interrupted is not ready."""
    reachable = (
        state.stack
        if state.in_phase
        else [e for e in reversed(state.exchanges.values()) if e.aside or e is state.blocking]
    )
    whole = (exchange for exchange in reachable if exchange.complete)
    return next(whole, None) or next((e for e in reachable if partly and e.partly_ready), None)


def resolve(context: Context, *, partly: bool = False) -> Events:
    state = context.state
    exchange = ready(state, partly=partly)
    if exchange is None:
        advice = " `resolve ready` applies the rolls that are in." if current(state).partly_ready else ""
        raise Refusal(dice.who_owes(state) + advice)
    yield from resolve_one(context, exchange.id)
    while state.in_phase and (exchange := ready(state, partly=partly)):
        yield from resolve_one(context, exchange.id)


def call_roll(context: Context, whom: Sequence[int], options: Mapping[str, str]) -> Events:
    """Asks for a check. In the window, a secret check has its result at once."""
    opened = context.state.next_id
    yield from roll_call.ask(context, whom, options)
    if context.live:
        yield from resolve_if_complete(context, opened)


def close_roll_call(context: Context) -> Events:
    """Gives the result without those who have not rolled."""
    if (found := roll_call.open_call(context.state)) is None:
        raise Refusal("No roll call is open.")
    yield from resolve_one(context, found.id)


def resolve_if_complete(context: Context, exchange_id: int) -> Events:
    exchange = context.state.exchanges[exchange_id]
    if exchange.complete and (exchange.aside or context.state.in_phase or exchange is context.state.blocking):
        yield from resolve_one(context, exchange_id)


def resolve_one(context: Context, exchange_id: int) -> Events:
    """Applies the rolls that are in. Any that can be applied apart stay open, out of the turn's way."""
    state = context.state
    whole = state.exchanges[exchange_id]
    done, rest = (whole, None) if whole.complete or whole.kind == roll_call.KIND else _split(whole)
    reversal: list[Event] = []
    for event in chain(apply_result(context, done, rest), tidy(context)):
        if (back := inverse(state, event)) is not None:
            reversal.append(back)
        yield event
    yield Resolved(done, tuple(reversed(reversal)))


def _split(exchange: Exchange) -> tuple[Exchange, Exchange]:
    shared, own = exchange.rolls[: exchange.shared], exchange.rolls[exchange.shared :]
    done = replace(exchange, rolls=(*shared, *(roll for roll in own if not roll.owed)))
    waiting = (*(replace(roll, locked=True) for roll in shared), *(roll for roll in own if roll.owed))
    return done, replace(exchange, rolls=waiting, aside=True, paid=())


def apply_result(context: Context, done: Exchange, rest: Exchange | None = None) -> Events:
    """Closes an exchange, or leaves only its `rest` open, and yields what follows from its dice."""
    yield ExchangeSet(rest) if rest else ExchangeClosed(done.id)
    if done.kind in initiative.KINDS:
        yield from initiative.resolve(context, done)
    elif done.kind == roll_call.KIND:
        yield from roll_call.resolve(context, done)
    else:
        yield from context.system.exchanges.resolve(context, done)


def tidy(context: Context) -> Events:
    """Brings effects and open exchanges up to date with who is present and standing."""
    state = context.state
    yield from effects.tidy(context)
    for exchange in list(state.exchanges.values()):
        if exchange.kind in initiative.KINDS:
            yield from initiative.review(context, exchange)
            continue
        review = roll_call.review if exchange.kind == roll_call.KIND else context.system.exchanges.review
        if (reviewed := review(state, exchange)) is None and state.in_phase and exchange.paid:
            yield from _withdraw(context, exchange)
        elif reviewed is None:
            yield ExchangeClosed(exchange.id)
            yield Logged(f"Dropped, as someone in it is down or gone: {_title(context, exchange)}.")
        elif reviewed != exchange:
            yield ExchangeSet(reviewed)


def _withdraw(context: Context, exchange: Exchange) -> Events:
    """Gives back an action whose target fell first, and proposes it again with the same dice (P-6)."""
    first = declarations.first_step(context.state, exchange)
    behind = declarations.behind(context.state, first)
    yield from take_back(context, exchange)
    yield Logged(f"Withdrawn, as someone in it is down or gone: {_title(context, exchange)}.")
    if behind is not None:
        who, declaration = behind
        again = declarations.on_another_target(context, who, declarations.with_own_dice(declaration, first, who))
        yield from declarations.note(context.state, who, again)


def _title(context: Context, exchange: Exchange) -> str:
    return _worded_summary(context.state, context.system, exchange).title


def rule_on(context: Context, exchange_id: int, hit: Sequence[int]) -> Events:
    """Closes an exchange by the host's word, for `hit` and `miss`."""
    state = context.state
    exchange = state.exchanges[exchange_id]
    if exchange.kind in initiative.KINDS:
        raise Refusal("Initiative has no hit or miss. `start now` goes on without the missing rolls.")
    if exchange.kind == roll_call.KIND:
        raise Refusal("A check has no hit or miss. Type its dice, or `cancel` it.")
    yield ExchangeClosed(exchange_id)
    yield from context.system.exchanges.rule_on(
        context, exchange, [state.combatants[who] for who in dict.fromkeys(hit)]
    )


def take_back(context: Context, exchange: Exchange) -> Events:
    """Closes an exchange as if it had never been opened, and refunds what it cost."""
    state = context.state
    yield ExchangeClosed(exchange.id)
    yield from declarations.take_back(state, exchange)
    for payment in exchange.paid:
        if payment.who in state.combatants:
            yield from meters.change(state.combatants[payment.who], payment.meter, -payment.by)
    for who, fact, value in reversed(exchange.facts_before):
        if who in state.combatants:
            yield FactSet(who, fact, value)


def cancel(context: Context, exchange_id: int) -> Events:
    state = context.state
    exchange = state.exchanges[exchange_id]
    yield from take_back(context, exchange)
    if exchange.kind == initiative.TIEBREAK:
        yield from initiative.forget(state)
        if arrival := initiative.open_exchange(state, initiative.ARRIVAL):
            yield ExchangeClosed(arrival.id)
    yield Logged(f"Cancelled: {_title(context, exchange)}.")


def move_on(context: Context) -> Events:
    """Clears the way for a new action, or refuses. In a phase any number of exchanges may be open (P-4)."""
    if not context.state.in_phase:
        yield from close_turn(context)


def close_turn(context: Context) -> Events:
    """Clears the way for a new turn or phase, or refuses."""
    state = context.state
    before = state.blocking
    while context.live and (exchange := ready(state)):
        yield from resolve_one(context, exchange.id)
    if context.live and (exchange := state.blocking) and exchange.partly_ready:
        yield from resolve_one(context, exchange.id)
    if context.live and state.in_phase:  # P-8
        while exchange := ready(state, partly=True):
            yield from resolve_one(context, exchange.id)
        yield from [ExchangeSet(replace(each, aside=True)) for each in state.stack if not each.aside]
    if state.blocking is None:
        if state.exchanges and not context.live:
            yield from context.forbid(_still_open(context, current(state)))
        return
    if state.blocking is before:
        yield from context.forbid(_still_open(context, state.blocking))
    else:
        follows = wording.plain(_title(context, state.blocking))
        yield from context.forbid(f"The open result leads to another exchange ({follows}). `resolve` it first.")
    while exchange := state.blocking:
        yield ExchangeClosed(exchange.id)
        yield Logged(f"Dropped with no result: {_title(context, exchange)}. What it cost stays spent.", "overrule")


def _still_open(context: Context, exchange: Exchange) -> str:
    way_out = "`resolve` applies it." if exchange.complete else dice.who_owes(context.state)
    return f"An exchange is open: {wording.plain(_title(context, exchange))}. {way_out}"


def involving(context: Context, whom: Container[int], *, as_target: bool = False) -> int | None:
    """Returns the oldest open exchange that a name points to. One that they began comes before one against them."""
    state, found = context.state, {}
    for exchange in reversed(state.exchanges.values()):
        behind = declarations.behind(state, exchange)
        people = [*([behind[0]] if behind else []), *(roll.who for roll in exchange.rolls)]
        if people and people[0] in whom:
            found[False] = exchange.id
        elif any(who in whom for who in (*people, *_worded_summary(state, context.system, exchange).strikes)):
            found[True] = exchange.id
    return found.get(as_target, found.get(not as_target))
