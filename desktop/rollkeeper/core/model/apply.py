"""How each event changes the state, and which event would change it back. No rule is consulted here."""

from collections.abc import Callable
from typing import Any, TypeVar, assert_never

from rollkeeper.core.model import events as ev
from rollkeeper.core.model.data import EMPTY_METER, NO_MARKS, Exchange, Meter
from rollkeeper.core.model.state import State

CHAT_MEMORY = 600  # This is more rolls than the copy box of a chat add-on holds.
LINE_MEMORY = 2000  # This is the same for lines of any kind.

_K = TypeVar("_K")
_T = TypeVar("_T")
Change = Callable[[State, Any], None]
CHANGES: dict[type, Change] = {}  # A look-up by the kind of event is several times as quick as a `match`.


def _is_beside(state: State, last: ev.Resolved, event: ev.Event) -> bool:
    """Says whether `last` could still be taken back cleanly after this event."""
    match event:
        case ev.Logged() | ev.TraySet() | ev.ChatRead() | ev.RollSet() | ev.Marked() | ev.Declared():
            return True
        case _ if any(isinstance(back, ev.Ranked) for back in last.reversal):
            return False  # Everything bears on an order that has just been settled.
        case ev.MeterChanged():
            changed = (back for back in last.reversal if isinstance(back, ev.MeterChanged))
            return all((back.who, back.meter) != (event.who, event.meter) for back in changed)
        case ev.Joined():
            return True
        case ev.ExchangeSet():
            return event.exchange.aside and event.exchange.id not in state.exchanges
        case _:
            return False


def _on(*kinds: type) -> Callable[[Change], Change]:
    def register(change: Change) -> Change:
        CHANGES.update(dict.fromkeys(kinds, change))
        return change

    return register


def apply(state: State, event: ev.Event) -> None:
    if state.last_is_fresh and state.last is not None:
        state.last_is_fresh = _is_beside(state, state.last, event)
    CHANGES[type(event)](state, event)


@_on(ev.Logged, ev.Tallied)
def _nothing(state: State, event: ev.Event) -> None:
    pass


@_on(ev.Marked)
def _mark(state: State, event: ev.Marked) -> None:
    _set(state.marks, event.who, None if event.marks == NO_MARKS else event.marks)
    if event.who in state.combatants:
        state.combatants[event.who].player = event.marks.player


@_on(ev.Recorded)
def _record(state: State, event: ev.Recorded) -> None:
    _set(state.records, event.key, event.value)


@_on(ev.RuleSet)
def _set_rule(state: State, event: ev.RuleSet) -> None:
    _set(state.rules, event.name, event.value)


@_on(ev.FactSet)
def _set_fact(state: State, event: ev.FactSet) -> None:
    _set(state.combatants[event.who].facts, event.fact, event.value)


@_on(ev.TraySet)
def _set_tray(state: State, event: ev.TraySet) -> None:
    state.tray = event.tray
    state.next_id = max([state.next_id, *(die.id + 1 for die in event.tray)])


@_on(ev.ChatRead)
def _read_chat(state: State, event: ev.ChatRead) -> None:
    state.chat_marks = (state.chat_marks + event.marks)[-CHAT_MEMORY:]
    state.chat_lines = (state.chat_lines + event.lines)[-LINE_MEMORY:]


@_on(ev.Resolved)
def _resolve(state: State, event: ev.Resolved) -> None:
    state.last, state.last_is_fresh = event, True
    if state.in_phase:
        # A result that a re-roll has replaced goes. Parts of one exchange, and an attack's later steps, all stay.
        earlier = (each for each in state.results if not _is_replaced(each.exchange, event.exchange))
        state.results = (*earlier, event)


def _is_replaced(old: Exchange, new: Exchange) -> bool:
    rerolls = [sum(len(roll.replaced) for roll in exchange.rolls) for exchange in (old, new)]
    return old.id == new.id and rerolls[0] < rerolls[1]


@_on(ev.RollSet)
def _set_roll(state: State, event: ev.RollSet) -> None:
    state.exchanges[event.exchange] = state.exchanges[event.exchange].with_roll(event.index, event.roll)


@_on(ev.MeterChanged)
def _change_meter(state: State, event: ev.MeterChanged) -> None:
    meters = state.combatants[event.who].meters
    old = meters.get(event.meter, EMPTY_METER)
    new = meters[event.meter] = Meter(old.value + event.by, old.maximum + event.maximum_by)
    if not (new.maximum or new.value):
        del meters[event.meter]


@_on(ev.ExchangeSet)
def _set_exchange(state: State, event: ev.ExchangeSet) -> None:
    _put(state, state.exchanges, event.exchange.id, event.exchange)


@_on(ev.ExchangeClosed)
def _close_exchange(state: State, event: ev.ExchangeClosed) -> None:
    del state.exchanges[event.exchange]


@_on(ev.TurnSet)
def _set_turn(state: State, event: ev.TurnSet) -> None:
    state.turn, state.round = event.who, event.round
    if event.who is None and not event.round:  # A new battle begins.
        state.declarations, state.results, state.times_attacked, state.last_target = {}, (), {}, {}


@_on(ev.ProgressSet)
def _set_progress(state: State, event: ev.ProgressSet) -> None:
    if state.progress is None or event.progress is None or state.progress.number != event.progress.number:
        state.declarations, state.results = {}, ()
    state.progress = event.progress


@_on(ev.Declared)
def _declare(state: State, event: ev.Declared) -> None:
    for change, declarations in ((-1, state.declarations.get(event.who, ())), (1, event.declarations)):
        for each in declarations:
            if each.status == "made" and each.is_hostile and each.target is not None:
                state.times_attacked[each.target] = state.times_attacked.get(each.target, 0) + change
                state.last_target[event.who] = each.target
    _set(state.declarations, event.who, event.declarations or None)


@_on(ev.EffectSet)
def _set_effect(state: State, event: ev.EffectSet) -> None:
    _put(state, state.effects, event.effect.id, event.effect)


@_on(ev.EffectEnded)
def _end_effect(state: State, event: ev.EffectEnded) -> None:
    del state.effects[event.effect]


@_on(ev.Ranked)
def _rank(state: State, event: ev.Ranked) -> None:
    state.combatants[event.who].rank = event.rank


@_on(ev.OrderSet)
def _set_order(state: State, event: ev.OrderSet) -> None:
    state.order = event.order


@_on(ev.Joined)
def _join(state: State, event: ev.Joined) -> None:
    _put(state, state.combatants, event.combatant.id, event.combatant.copy())
    state.departed.pop(event.combatant.id, None)


@_on(ev.Left)
def _leave(state: State, event: ev.Left) -> None:
    state.departed[event.who] = state.combatants.pop(event.who).name


@_on(ev.Edited)
def _edit(state: State, event: ev.Edited) -> None:
    combatant = state.combatants[event.who]
    if combatant.name != event.name:
        state.former_names += ((event.who, combatant.name),)
    combatant.name, combatant.side, combatant.sheet = event.name, event.side, event.sheet


def inverse(state: State, event: ev.Event) -> ev.Event | None:
    """Returns the event that would take `event` back, if there is one. Ask before applying it."""
    match event:
        case ev.Logged() | ev.Resolved() | ev.ChatRead() | ev.TraySet():
            return None
        case ev.Tallied():
            return ev.Tallied(event.who, event.feat, -event.count)
        case ev.Marked():
            return ev.Marked(event.who, state.marks_of(event.who))
        case ev.Recorded():
            return ev.Recorded(event.key, state.records.get(event.key))
        case ev.RollSet():
            return ev.RollSet(event.exchange, event.index, state.exchanges[event.exchange].rolls[event.index])
        case ev.MeterChanged():
            return ev.MeterChanged(event.who, event.meter, -event.by, -event.maximum_by)
        case ev.ExchangeSet():
            exchange = state.exchanges.get(event.exchange.id)
            return ev.ExchangeSet(exchange) if exchange else ev.ExchangeClosed(event.exchange.id)
        case ev.ExchangeClosed():
            return ev.ExchangeSet(state.exchanges[event.exchange])
        case ev.TurnSet():
            return ev.TurnSet(state.turn, state.round)
        case ev.Declared():
            return ev.Declared(event.who, state.declarations.get(event.who, ()))
        case ev.ProgressSet():
            return ev.ProgressSet(state.progress)
        case ev.EffectSet():
            effect = state.effects.get(event.effect.id)
            return ev.EffectSet(effect) if effect else ev.EffectEnded(event.effect.id)
        case ev.EffectEnded():
            return ev.EffectSet(state.effects[event.effect])
        case ev.FactSet():
            return ev.FactSet(event.who, event.fact, state.combatants[event.who].facts.get(event.fact))
        case ev.Ranked():
            return ev.Ranked(event.who, state.combatants[event.who].rank)
        case ev.OrderSet():
            return ev.OrderSet(state.order)
        case ev.Joined():
            return ev.Left(event.combatant.id)
        case ev.Left():
            return ev.Joined(state.combatants[event.who].copy())
        case ev.Edited():
            old = state.combatants[event.who]
            return ev.Edited(old.id, old.name, old.side, old.sheet)
        case ev.RuleSet():
            return ev.RuleSet(event.name, state.rules.get(event.name))
        case _:
            assert_never(event)


def _set(items: dict[_K, _T], key: _K, item: _T | None) -> None:
    if item is None:
        items.pop(key, None)
    else:
        items[key] = item


def _put(state: State, items: dict[int, _T], key: int, item: _T) -> None:
    is_returning = key < state.next_id and key not in items
    items[key] = item
    if key >= state.next_id:
        state.next_id = key + 1
    elif is_returning:
        for each in sorted(items):
            items[each] = items.pop(each)
