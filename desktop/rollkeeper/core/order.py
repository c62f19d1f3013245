"""The host's changes to a settled order."""

from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import FactSet, Logged, OrderSet
from rollkeeper.core.state import State
from rollkeeper.core.table import Events, Table

_CAME_AFTER = "came-after"  # A fact about one who has delayed: those who stood before them.
HAS_ACTED = "has-acted"  # A fact about one who was moved past the turn after their own: they wait for the next round.


def _placed(order: tuple[int, ...], who: int, after: int | None) -> tuple[int, ...]:
    others = [each for each in order if each != who]
    others.insert(0 if after is None else others.index(after) + 1, who)
    return tuple(others)


def place(table: Table, who: int, after: int | None) -> Events:
    """For good. Nobody gains a turn by it."""
    state = table.state
    if missing := [each for each in (who, after) if each is not None and each not in state.order]:
        raise Refusal(f"{state.name(missing[0])} has no place in the order yet.")
    if who == after:
        raise Refusal(f"{state.name(who)} cannot come after themselves.")
    if _CAME_AFTER in state.combatants[who].facts:
        yield FactSet(who, _CAME_AFTER, None)
    before, now = state.order, _placed(state.order, who, after)
    yield OrderSet(now)
    where = "first" if after is None else f"after {state.name(after)}"
    text = f"{state.name(who)} now goes {where} in the order."
    if state.turn in before:
        passed, now_passed = before[: before.index(state.turn)], now[: now.index(state.turn)]
        yield from (FactSet(each, HAS_ACTED, True) for each in passed if each not in now_passed)
        if who in now_passed and who not in passed and HAS_ACTED not in state.combatants[who].facts:
            text += " That place has passed in this round."
    yield Logged(text, "note", (who,))


def _usual(state: State) -> tuple[int, ...]:
    order = state.order
    delayed = {who: facts[_CAME_AFTER] for who in order if _CAME_AFTER in (facts := state.combatants[who].facts)}
    for who, before in sorted(delayed.items(), key=lambda item: len(item[1])):
        order = _placed(order, who, next((each for each in reversed(before) if each in order), None))
    return order


def put_off(state: State, who: int, after: int) -> Events:
    usual = _usual(state)
    yield FactSet(who, _CAME_AFTER, list(usual[: usual.index(who)]))
    yield OrderSet(_placed(state.order, who, after))


def forget(state: State, fact: str) -> Events:
    yield from [FactSet(c.id, fact, None) for c in state.combatants.values() if fact in c.facts]


def restore(state: State) -> Events:
    """As a round ends, those who delayed go back to their places."""
    yield from forget(state, HAS_ACTED)
    if any(_CAME_AFTER in c.facts for c in state.combatants.values()):
        yield OrderSet(_usual(state))
        yield from forget(state, _CAME_AFTER)
