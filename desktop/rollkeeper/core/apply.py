"""How each event changes the state, and which event would change it back. No rule is consulted here."""

from typing import TypeVar, assert_never

from rollkeeper.core import events as ev
from rollkeeper.core.model import EMPTY_METER, NO_MARKS, Meter
from rollkeeper.core.state import State

CHAT_MEMORY = 600  # Rolls; more than the copy box of a chat add-on holds.

_T = TypeVar("_T")


def _is_beside(state: State, last: ev.Resolved, event: ev.Event) -> bool:
    """Whether `last` could still be taken back cleanly after this event."""
    match event:
        case ev.Logged() | ev.TraySet() | ev.ChatRead() | ev.RollSet() | ev.Marked():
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


def apply(state: State, event: ev.Event) -> None:
    if state.last_is_fresh and state.last is not None:
        state.last_is_fresh = _is_beside(state, state.last, event)
    match event:
        case ev.Logged() | ev.Tallied():
            pass
        case ev.Marked():
            state.marks[event.who] = event.marks
            if event.marks == NO_MARKS:
                del state.marks[event.who]
        case ev.Recorded():
            state.records[event.key] = event.value
            if event.value is None:
                del state.records[event.key]
        case ev.TraySet():
            state.tray = event.tray
            state.next_id = max([state.next_id, *(heard.id + 1 for heard in event.tray)])
        case ev.ChatRead():
            state.chat_marks = (state.chat_marks + event.marks)[-CHAT_MEMORY:]
        case ev.Resolved():
            state.last, state.last_is_fresh = event, True
        case ev.RollSet():
            exchange = state.exchanges[event.exchange]
            state.exchanges[event.exchange] = exchange.with_roll(event.index, event.roll)
        case ev.MeterChanged():
            combatant = state.combatants[event.who]
            old = combatant.meter(event.meter)
            combatant.meters[event.meter] = Meter(old.value + event.by, old.maximum + event.maximum_by)
            if combatant.meters[event.meter] == EMPTY_METER:
                del combatant.meters[event.meter]
        case ev.ExchangeSet():
            _put(state, state.exchanges, event.exchange.id, event.exchange)
        case ev.ExchangeClosed():
            del state.exchanges[event.exchange]
        case ev.TurnSet():
            state.turn, state.round = event.who, event.round
        case ev.EffectSet():
            _put(state, state.effects, event.effect.id, event.effect)
        case ev.EffectEnded():
            del state.effects[event.effect]
        case ev.FactSet():
            state.combatants[event.who].facts[event.fact] = event.value
            if event.value is None:
                del state.combatants[event.who].facts[event.fact]
        case ev.Ranked():
            state.combatants[event.who].rank = event.rank
        case ev.OrderSet():
            state.order = event.order
        case ev.Joined():
            _put(state, state.combatants, event.combatant.id, event.combatant.copy())
            state.departed.pop(event.combatant.id, None)
        case ev.Left():
            state.departed[event.who] = state.combatants.pop(event.who).name
        case ev.Edited():
            combatant = state.combatants[event.who]
            combatant.name, combatant.side, combatant.sheet = event.name, event.side, event.sheet
        case ev.RuleSet():
            if event.value is None:
                del state.rules[event.name]
            else:
                state.rules[event.name] = event.value
        case _:
            assert_never(event)


def inverse(state: State, event: ev.Event) -> ev.Event | None:
    """The event that would take `event` back. Ask before applying it. Records have no inverse."""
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


def _put(state: State, items: dict[int, _T], key: int, item: _T) -> None:
    returning = key not in items and key < state.next_id
    items[key] = item
    state.next_id = max(state.next_id, key + 1)
    if returning:
        for each in sorted(items):
            items[each] = items.pop(each)
