"""The log as the host reads it: entries, each with the events that it tells of."""

from collections.abc import Iterable, Iterator

from rollkeeper.core.combatants import records
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.events import (
    Declared,
    Event,
    ExchangeClosed,
    ExchangeSet,
    Logged,
    ProgressSet,
    Recorded,
    Resolved,
    Tone,
    TurnSet,
)
from rollkeeper.core.model.state import State
from rollkeeper.storage.journal import Step

STRUCK = "struck"  # The record that lists the keys of struck entries.


@plain_data
class Entry:
    step: int
    index: int
    lines: list[Logged]
    events: tuple[Event, ...]
    exchange: int | None  # An action and its result share one.

    @property
    def key(self) -> str:
        return f"{self.step}.{self.index}"

    @property
    def tone(self) -> Tone:
        return self.lines[0].tone

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


@plain_data
class LogStep:
    number: int
    at: float
    entries: tuple[Entry, ...]
    begins_turn: bool
    toggles_break: bool
    begins_battle: bool
    strikes: bool
    begins_scene: bool = False
    narrates: bool = False

    @property
    def lines(self) -> tuple[Logged, ...]:
        return tuple(line for entry in self.entries for line in entry.lines)


def _entries(step: Step) -> tuple[Entry, ...]:
    entries: list[Entry] = []
    pending: list[Event] = []
    resolving: int | None = None
    runs_on = False
    for event in step.events:
        if isinstance(event, Declared | ProgressSet):
            continue  # It is bookkeeping, and must not part two lines that belong together.
        if not isinstance(event, Logged):
            pending.append(event)
            if isinstance(event, Resolved | TurnSet):
                pending, resolving = [], None
            runs_on = False
            continue
        if runs_on and event.tone == "result":
            entries[-1].lines.append(event)
            continue
        opened = [each.exchange.id for each in pending if isinstance(each, ExchangeSet)]
        closed = [each.exchange for each in pending if isinstance(each, ExchangeClosed)]
        if event.tone == "result":
            resolving = exchange = next(iter(closed), resolving or next(iter(opened), None))
        else:
            exchange = opened[-1] if opened and event.tone == "action" else None
        entries.append(Entry(step.number, len(entries), [event], tuple(pending), exchange))
        pending, runs_on = [], event.tone == "result"
    return tuple(entries)


def read(step: Step) -> LogStep:
    turns = [event for event in step.events if isinstance(event, TurnSet)]
    recorded = {event.key for event in step.events if isinstance(event, Recorded)}
    return LogStep(
        step.number,
        step.at,
        _entries(step),
        bool(turns),
        records.BREAK in recorded,
        TurnSet(None, 0) in turns,
        STRUCK in recorded,
        records.SCENE in recorded,
        any(isinstance(event, Logged) and event.tone == "narration" for event in step.events),
    )


def entries_of(steps: Iterable[LogStep]) -> Iterator[Entry]:
    return (entry for step in steps for entry in step.entries)


class Standing:
    """Is told each entry in order, and gathers the keys of those that no longer stand."""

    def __init__(self, state: State) -> None:
        self.void: set[str] = set(state.records.get(STRUCK, ()))
        self._latest: dict[int | None, tuple[int, tuple[str, ...]]] = {}  # For each exchange, a step and its results.

    def read(self, entry: Entry) -> None:
        if entry.lines[0].retracts:
            self.void.update(self._latest.pop(entry.exchange, (0, ()))[1])
        elif entry.tone == "result" and entry.exchange is not None:
            step, keys = self._latest.get(entry.exchange, (0, ()))
            self._latest[entry.exchange] = entry.step, (*keys, entry.key) if step == entry.step else (entry.key,)


def void_keys(steps: Iterable[LogStep], state: State) -> set[str]:
    """Returns the keys of the entries that no longer stand: those struck, and results that a re-roll took back."""
    standing = Standing(state)
    for entry in entries_of(steps):
        standing.read(entry)
    return standing.void
