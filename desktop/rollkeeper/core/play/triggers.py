"""Triggers: lines of the command language that wait for something to happen, and then run once."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Literal

from rollkeeper.core.combatants import records
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.events import Logged, Recorded
from rollkeeper.core.model.state import State
from rollkeeper.core.play import engine
from rollkeeper.core.ruleset.system import Context, Events, RuleSystem

MOST_TRIGGERS = 100
RunLine = Callable[[Context, str], Events]


@plain_data
class Trigger:
    """A condition and its line. The fields are stored."""

    kind: Literal["round", "below", "down", "progress"]
    line: str
    number: int = 0
    name: str = ""  # It names a combatant, a mob or a side, which may not have arrived yet.
    who: int | None = None  # A combatant who was here as it was armed is followed through a change of name.

    def condition(self, state: State) -> str:
        """Returns the condition as it is typed, such as `Chief below 10`."""
        name = self.name if self.who is None else state.name(self.who)
        if self.kind in ("round", "progress"):
            return f"{self.kind} {self.number}"
        return f"{name} below {self.number}" if self.kind == "below" else f"{name} down"


def armed(state: State) -> list[Trigger]:
    return [Trigger(**stored) for stored in state.records.get(records.TRIGGERS, ())]


def _stored(triggers: list[Trigger]) -> Recorded:
    return Recorded(records.TRIGGERS, [asdict(trigger) for trigger in triggers] or None)


def arm(context: Context, trigger: Trigger) -> Events:
    state = context.state
    if len(armed(state)) >= MOST_TRIGGERS:
        raise Refusal(f"A battle holds at most {MOST_TRIGGERS} triggers.")
    yield _stored([*armed(state), trigger])
    yield Logged(f"Armed: when {trigger.condition(state)}: {trigger.line}", secret=True)


def disarm(context: Context, number: int | None = None) -> Events:
    """Removes the trigger with this number, counting from 1, or with no number all of them."""
    state, triggers = context.state, armed(context.state)
    if not triggers or (number is not None and not 1 <= number <= len(triggers)):
        raise Refusal(f"There {'is' if len(triggers) == 1 else 'are'} {names.counted(len(triggers), 'trigger')} armed.")
    gone = triggers if number is None else [triggers.pop(number - 1)]
    yield _stored([] if number is None else triggers)
    yield Logged(f"Disarmed: {names.listing(f'when {each.condition(state)}' for each in gone)}.", secret=True)


def watched(state: State, trigger: Trigger) -> list[Combatant]:
    """Lists those whom a trigger's condition is about, as far as they are in the battle."""
    if trigger.who is not None:
        return [c for c in state.combatants.values() if c.id == trigger.who]
    name, everyone = names.fold(trigger.name), state.combatants.values()
    called = [c for c in everyone if name in (names.fold(c.name), names.fold(state.marks_of(c.id).mob))]
    return called or [c for c in everyone if name == c.side or (name == "npcs" and not c.is_player)]


def is_met(state: State, system: RuleSystem, trigger: Trigger) -> bool:
    if trigger.kind == "round":
        return state.round >= trigger.number
    if trigger.kind == "progress":
        bar = records.progress(state)
        return bar is not None and bar.value >= trigger.number
    whom = watched(state, trigger)
    if trigger.kind == "down":
        return bool(whom) and all(map(system.combatants.is_down, whom))
    bars = (next(t for t in system.combatants.trackers(state, c) if t.style == "health") for c in whom)
    return any(bar.maximum and bar.value < trigger.number for bar in bars)


def fire(context: Context, run_line: RunLine) -> Events:
    """Runs each trigger whose condition holds. One is disarmed before it runs, so a chain of them always ends."""
    state = context.state
    while records.TRIGGERS in state.records:
        triggers = armed(state)
        due = next((trigger for trigger in triggers if is_met(state, context.system, trigger)), None)
        if due is None:
            return
        triggers.remove(due)
        yield _stored(triggers)
        yield from _run(context, due, run_line)
        yield from engine.catch_up(context)


def _run(context: Context, trigger: Trigger, run_line: RunLine) -> Events:
    # A trigger may come from someone else's event, so it can read no file and overrule nothing by default.
    bare = Context(context.state, context.system, context.roll_die, saved=context.saved)
    bare = replace(bare, live=context.live, quiet=context.quiet, previewing=context.previewing, rollers=context.rollers)
    condition = trigger.condition(context.state)
    try:
        events = engine.attempt(bare, lambda trying: run_line(trying, trigger.line))
    except Refusal as refusal:
        yield Logged(f"The trigger for {condition} was skipped: `{trigger.line}`: {refusal}", "overrule", secret=True)
    else:
        yield Logged(f"Trigger, when {condition}: {trigger.line}", secret=True)
        yield from events
