"""The stored log of one encounter: its steps, an undo cursor, and disposable snapshots."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache

from pydantic import TypeAdapter, ValidationError

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.apply import apply
from rollkeeper.core.model.events import Event
from rollkeeper.core.model.state import State
from rollkeeper.storage.database import DamagedRecord, Database, StorageError
from rollkeeper.storage.encounters import BEGAN_AT

SNAPSHOT_EVERY = 50
SNAPSHOT_SHAPE = 3  # Raise it when State changes; older snapshots are then passed over.


class ChangedElsewhere(StorageError):
    """Another copy of the app has written to this encounter."""


@plain_data
class Step:
    number: int
    at: float
    events: list[Event]


@cache
def _pairs() -> TypeAdapter[tuple[State | None, list[Event]]]:
    """Reads and writes states and events alike. They share most of their parts, which are slow to set up twice."""
    return TypeAdapter(tuple[State | None, list[Event]])


def _events_from(body: bytes) -> list[Event]:
    return _pairs().validate_json(b"[null,%s]" % body)[1]


def _state_from(body: bytes) -> State | None:
    return _pairs().validate_json(b"[%s,[]]" % body)[0]


def _events_as_json(events: list[Event]) -> str:
    return _pairs().dump_json((None, events)).decode().removeprefix("[null,").removesuffix("]")


def _state_as_json(state: State) -> str:
    return _pairs().dump_json((state, [])).decode().removeprefix("[").removesuffix(",[]]")


class Journal:
    """Steps are numbered from 1. Those past `cursor` have been undone."""

    def __init__(self, database: Database, encounter: int) -> None:
        self._database, self.id = database, encounter
        rows = database.query(
            """SELECT CAST(system AS TEXT), CAST(cursor AS INTEGER), revision,
                   (SELECT coalesce(max(number), 0) FROM steps WHERE encounter = id)
               FROM encounters WHERE id = ?""",
            [encounter],
        )
        if not rows:
            raise StorageError("That event is no longer there: a backup has been restored. Start Rollkeeper again.")
        self.system: str = rows[0][0]
        self.cursor: int = rows[0][1]
        self._revision: int = rows[0][2]
        self.length: int = rows[0][3]

    @property
    def version(self) -> tuple[int, int]:
        return self.id, self._revision

    def heading(self) -> tuple[str, str]:
        """Returns the title and the host's private notes. They are no part of the log, so undo leaves them alone."""
        [(title, notes)] = self._database.query(
            "SELECT CAST(title AS TEXT), CAST(notes AS TEXT) FROM encounters WHERE id = ?", [self.id]
        )
        return title, notes

    def began_at(self) -> float:
        return float(self._database.query(f"SELECT {BEGAN_AT} FROM encounters WHERE id = ?", [self.id])[0][0])

    def set_title(self, title: str) -> None:
        self._database.query("UPDATE encounters SET title = ? WHERE id = ?", [title, self.id])

    def set_notes(self, notes: str, edited_from: str = "") -> str:
        """Lines that another copy of the app has written since `edited_from` are kept. Returns what is stored."""
        with self._database.transaction():
            known = {*edited_from.splitlines(), *notes.splitlines()}
            notes = "\n".join([notes, *(line for line in self.heading()[1].splitlines() if line not in known)])
            self._database.query("UPDATE encounters SET notes = ? WHERE id = ?", [notes, self.id])
        return notes

    def is_current(self) -> bool:
        return self._database.query("SELECT revision FROM encounters WHERE id = ?", [self.id]) == [(self._revision,)]

    @contextmanager
    def _moving_to(self, cursor: int) -> Iterator[None]:
        with self._database.transaction():
            if not self.is_current():
                raise ChangedElsewhere(
                    "Another Rollkeeper window has changed this battle. It is shown as it now stands."
                )
            self._database.query(
                "UPDATE encounters SET cursor = ?, revision = revision + 1 WHERE id = ?", [cursor, self.id]
            )
            yield
        self.cursor, self._revision = cursor, self._revision + 1

    def move_cursor(self, cursor: int) -> None:
        with self._moving_to(cursor):
            pass

    def append(self, events: Sequence[Event], at: float, state: State) -> Step:
        """Stores one step in place of any that were undone. `state` is the state after it."""
        step, query = Step(self.cursor + 1, at, list(events)), self._database.query
        key = self.id, step.number
        with self._moving_to(step.number):
            if self.length >= step.number:
                query("DELETE FROM steps WHERE encounter = ? AND number >= ?", key)
                query("DELETE FROM snapshots WHERE encounter = ? AND number >= ?", key)
            query("INSERT INTO steps VALUES (?, ?, ?, ?)", [*key, at, _events_as_json(step.events)])
            if step.number % SNAPSHOT_EVERY == 0:
                query("INSERT INTO snapshots VALUES (?, ?, ?, ?)", [*key, SNAPSHOT_SHAPE, _state_as_json(state)])
        self.length = step.number
        return step

    def _damage(self, number: int) -> DamagedRecord:
        return DamagedRecord(f"Step {number} of an event in {self._database.path} is damaged.")

    def _read(self, after: int, through: int) -> Iterator[Step]:
        rows = self._database.query(
            """SELECT number, CAST(at AS REAL), CAST(events AS BLOB) FROM steps
               WHERE encounter = ? AND number > ? AND number <= ?""",
            [self.id, after, through],
        )
        stored = {number: (at, body) for number, at, body in rows}
        for number in range(max(after, 0) + 1, through + 1):
            try:
                at, body = stored[number]
                events = _events_from(body)
            except (KeyError, ValidationError) as error:
                raise self._damage(number) from error
            yield Step(number, at, events)

    def steps(self, after: int, through: int) -> list[Step]:
        return list(self._read(after, through))

    def numbers_with(self, kinds: Sequence[str], after: int, through: int, most: int = -1) -> list[int]:
        """Finds the steps that may hold an event of these kinds, without the cost of reading each one."""
        holds = " OR ".join("instr(events, ?)" for _ in kinds)
        rows = self._database.query(
            f"""SELECT number FROM steps WHERE encounter = ? AND number > ? AND number <= ? AND ({holds})
                ORDER BY number LIMIT ?""",
            [self.id, after, through, *(f'"kind":"{kind}"' for kind in kinds), most],
        )
        return [number for (number,) in rows]

    def replay(self, state: State, after: int, through: int) -> Iterator[int]:
        """Applies each step to `state` and yields its number. A step that cannot be applied is damaged."""
        for step in self._read(after, through):
            try:
                for event in step.events:
                    apply(state, event)
            except (LookupError, TypeError, ValueError) as error:
                raise self._damage(step.number) from error
            yield step.number

    def _replayed(self, state: State, after: int, through: int) -> State:
        list(self.replay(state, after, through))
        return state

    def state_at(self, number: int) -> State:
        for start, body in self._database.query(
            """SELECT number, CAST(state AS BLOB) FROM snapshots WHERE encounter = ? AND number <= ? AND shape = ?
               ORDER BY number DESC LIMIT 1""",
            [self.id, number, SNAPSHOT_SHAPE],
        ):
            with suppress(ValidationError, DamagedRecord):  # The fault may be the snapshot's own.
                if state := _state_from(body):
                    return self._replayed(state, start, number)
        return self._replayed(State(), 0, number)

    def undamaged_steps(self) -> int:
        """Counts the steps that replay from the start, those that were undone included."""
        undamaged = 0
        with suppress(DamagedRecord):
            for _ in self.replay(State(), 0, self.length):
                undamaged += 1
        return undamaged
