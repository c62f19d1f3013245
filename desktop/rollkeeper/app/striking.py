"""Striking an old entry from the log: its HP, uses and effects are reversed, and all that came since stands."""

from collections import Counter
from collections.abc import Sequence

from rollkeeper.app import log
from rollkeeper.app.log import Entry
from rollkeeper.core import effects, health, meters
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import EffectSet, Event, Logged, MeterChanged, Recorded, Tallied, TurnSet
from rollkeeper.core.state import State
from rollkeeper.core.table import Events, Table
from rollkeeper.storage.journal import Journal

_REACH = 200  # Steps that may lie between an action and its result.


def can_strike(entry: Entry, state: State) -> bool:
    return entry.tone in ("action", "result", "note") and entry.key not in state.records.get(log.STRUCK, ())


def strike(table: Table, journal: Journal, entry: Entry) -> Events:
    """The action goes with its result, and with any re-roll between them."""
    steps = journal.steps(entry.step - _REACH, journal.cursor)
    later = (event for step in steps if step.number > entry.step for event in step.events)
    if any(event == TurnSet(None, 0) for event in later):
        raise Refusal("That was in an earlier battle. Correct the board by hand.")
    around = log.entries_of(map(log.read, steps))
    group = [entry] if entry.exchange is None else [each for each in around if each.exchange == entry.exchange]
    first_new_id = journal.state_at(group[0].step - 1).next_id

    state = table.state
    if not can_strike(entry, state):
        raise Refusal("That entry cannot be struck, or has been already.")
    if entry.exchange in state.exchanges:
        raise Refusal("That exchange is still open. `cancel` takes it back.")
    events = [event for each in group for event in each.events]
    hurt_before = {c.id: dict(c.meters) for c in state.combatants.values()}
    changed = False
    for event in _reversal(table, events, first_new_id):
        changed = True
        yield event
    if not changed and entry.tone != "result":
        raise Refusal("That entry changed no HP, use or effect that still stands.")
    yield Recorded(log.STRUCK, [*state.records.get(log.STRUCK, ()), *(each.key for each in group)])
    yield Logged(f"Struck from the log: {entry.lines[0].text}", "overrule", secret=True)
    for combatant in state.combatants.values():
        bars = (t.meter for t in table.system.trackers(state, combatant) if t.style == "health")
        if any(combatant.meters.get(bar) != hurt_before[combatant.id].get(bar) for bar in bars):
            yield health.told(table, combatant, tone="overrule")


def _reversal(table: Table, events: Sequence[Event], first_new_id: int) -> Events:
    state, net = table.state, Counter[tuple[int, str]]()
    for event in events:
        if isinstance(event, MeterChanged) and not event.maximum_by and event.who in state.combatants:
            net[event.who, event.meter] += event.by
        elif isinstance(event, Tallied):
            yield Tallied(event.who, event.feat, -event.count)
        elif isinstance(event, EffectSet) and event.effect.id >= first_new_id and event.effect.id in state.effects:
            yield from effects.end(state, state.effects[event.effect.id])
    for (who, key), by in net.items():
        combatant = state.combatants[who]
        if any(t.meter == key and not t.per_turn for t in table.system.trackers(state, combatant)):
            yield from meters.change(combatant, key, -by)
    yield from table.system.struck(table, events)
