"""Striking an old entry from the log: its HP, uses and effects are reversed, and all that came since stands."""

from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from rollkeeper.app.encounter import log
from rollkeeper.app.encounter.log import Entry
from rollkeeper.core.combatants import effects, health, meters, records
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.events import (
    EffectSet,
    Event,
    ExchangeSet,
    Logged,
    MeterChanged,
    OrderSet,
    Recorded,
    Resolved,
    Tallied,
    TurnSet,
)
from rollkeeper.core.model.state import State
from rollkeeper.core.play import exchanges
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.storage.journal import Journal, Step

_REACH = 200  # Steps that may lie between an action and its result.


def can_strike(entry: Entry, state: State) -> bool:
    if not (entry.events or entry.lines[0].about) or any(isinstance(event, OrderSet) for event in entry.events):
        return False  # Who has won, and the order, follow from other things.
    return entry.tone in ("action", "result", "note") and entry.key not in state.records.get(log.STRUCK, ())


def strike(context: Context, journal: Journal, entry: Entry) -> Events:
    """Strikes an entry. An action goes with its result, and with any re-roll between them."""
    steps = journal.steps(entry.step - _REACH, journal.cursor)
    later = (event for step in steps if step.number > entry.step for event in step.events)
    if any(event == TurnSet(None, 0) for event in later):
        raise Refusal("That was in an earlier battle. Correct the board by hand.")
    around = list(log.entries_of(map(log.read, steps)))
    group = [entry] if entry.exchange is None else [each for each in around if each.exchange == entry.exchange]
    before, after = journal.state_at(group[0].step - 1), journal.state_at(group[-1].step)

    state = context.state
    if not can_strike(entry, state):
        raise Refusal("That entry cannot be struck, or has been already.")
    if entry.exchange in state.exchanges:
        raise Refusal("That exchange is still open. `cancel` takes it back.")
    events = [event for each in group for event in each.events]
    hurt_before = {c.id: dict(c.meters) for c in state.combatants.values()}
    changed = False
    for event in _reversal(context, events, before):
        changed = True
        yield event
    if not changed and entry.tone != "result":
        raise Refusal("That entry changed no HP, use or effect that still stands.")
    yield Recorded(log.STRUCK, [*state.records.get(log.STRUCK, ()), *(each.key for each in group)])
    yield Logged(f"Struck from the log: {entry.lines[0].text}", "overrule", secret=True)
    for combatant in state.combatants.values():
        bars = (t.meter for t in context.system.combatants.trackers(state, combatant) if t.style == "health")
        if any(combatant.meters.get(bar) != hurt_before[combatant.id].get(bar) for bar in bars):
            yield health.told(context, combatant, tone="overrule")
            yield from _ended_by_the_fall(context, combatant.id, before, after)
    for follow_up in _follow_ups(steps, group):
        if follow_up in state.exchanges:
            yield from exchanges.cancel(context, follow_up)
        elif any(each.exchange == follow_up and can_strike(each, state) for each in around):
            yield Logged("What followed from it stands, and can be struck too.", "overrule", secret=True)


def _follow_ups(steps: Sequence[Step], group: Sequence[Entry]) -> list[int]:
    """Returns the exchanges that a result opened, such as a follow-up."""
    last = group[-1]
    events = next(step.events for step in steps if step.number == last.step)
    after = list(dropwhile(lambda event: event is not last.lines[-1], events))[1:]
    own = takewhile(lambda event: not isinstance(event, Logged | Resolved), after)
    return [each.exchange.id for each in own if isinstance(each, ExchangeSet) and last.tone == "result"]


def _ended_by_the_fall(context: Context, who: int, before: State, after: State) -> Events:
    if who in after.combatants and context.system.combatants.is_down(after.combatants[who]):
        for effect in before.effects.values():
            if effect.source == who and effect.ends_when_down and effect.id not in after.effects:
                text = f"{effect.name} ended when {context.state.name(who)} fell. `effect` gives it again."
                yield Logged(text, "overrule", (who,), secret=True)


def _reversal(context: Context, events: Sequence[Event], before: State) -> Events:
    state, net = context.state, Counter[tuple[int, str]]()
    for event in events:
        if isinstance(event, MeterChanged) and not event.maximum_by and event.who in state.combatants:
            net[event.who, event.meter] += event.by
        elif isinstance(event, Tallied):
            yield Tallied(event.who, event.feat, -event.count)
        elif isinstance(event, EffectSet) and event.effect.id >= before.next_id and event.effect.id in state.effects:
            yield from effects.end(state, state.effects[event.effect.id])
        elif isinstance(event, Recorded):
            yield from records.take_back(context, event, before)
    for (who, key), by in net.items():
        combatant = state.combatants[who]
        if any(t.meter == key and not t.per_turn for t in context.system.combatants.trackers(state, combatant)):
            yield from meters.change(combatant, key, -by)
    yield from context.system.combatants.struck(context, events)
