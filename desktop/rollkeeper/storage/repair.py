"""Finding damaged rows in a database that still opens, and repairing them."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from rollkeeper.core.common.work import Work
from rollkeeper.core.model.state import State
from rollkeeper.storage import encounters
from rollkeeper.storage.database import DamagedRecord, Database, StorageError, stored_json
from rollkeeper.storage.journal import Journal

# For each table: its column of JSON, the columns by which a row is found in a backup, and what a row is called.
_TABLES = {
    "characters": ("body", "id", "'A character'"),
    "shelf": ("body", "kind, system, name", "'The saved entry ' || name"),
    "settings": ("value", "key", "'The setting ' || key"),
    "steps": ("events", "encounter, number, at", ""),
}
# These rows only sum up others, and a damaged one is worked out again.
_SUMMARIES = {"shelf": "kind = 'attendance'", "settings": "key = 'listed'"}


def _is_json(body: bytes) -> bool:
    try:
        stored_json(body)
    except ValueError:
        return False
    return True


def _damaged_rows(database: Database) -> Iterator[tuple[str, int, str]]:
    """Yields the table, row id and name of each, apart from steps."""
    for table, (column, _, name) in _TABLES.items():
        if table != "steps":
            rows = f"SELECT rowid, {name}, CAST({column} AS BLOB) FROM {table} WHERE NOT {_SUMMARIES.get(table, 0)}"
            for row, called, body in database.query(rows):
                if not _is_json(body):
                    yield table, row, called


def _checksum(database: Database, encounter: int) -> Work[int]:
    """Sums an event's cursor and steps, yielding now and then."""
    total = zlib.crc32(repr(database.query("SELECT id, cursor FROM encounters WHERE id = ?", [encounter])).encode())
    last, some = (
        0,
        "SELECT number, CAST(events AS BLOB) FROM steps WHERE encounter = ? AND number > ? ORDER BY 1 LIMIT 500",
    )
    while rows := database.query(some, [encounter, last]):
        total, last = zlib.crc32(b"".join(b"%d%s" % (number, events) for number, events in rows), total), rows[-1][0]
        yield None
    return total


def check(database: Database, sound: set[int] | None = None) -> Work[None]:
    """Reads every row and replays every event. It yields after each step, so that a window can do it bit by bit.

    `sound` holds the checksums of events that have replayed before. They are passed over, and the set is updated.
    """
    database.check()
    for _, _, name in _damaged_rows(database):
        raise DamagedRecord(f"{name} in {database.path} is damaged.")
    known, found = set() if sound is None else sound, set()
    listings = encounters.listings(database)
    for done, listing in enumerate(listings):
        found.add(checksum := (yield from _checksum(database, listing.id)))
        if checksum not in known:
            journal = Journal(database, listing.id)
            length = max(journal.cursor, journal.length)
            for number in journal.replay(State(), 0, length):
                yield (done + number / (length + 1)) / len(listings)
    known.clear()
    known.update(found)


def _take_from_backup(database: Database, table: str, row: int, backups: Sequence[Path]) -> bool:
    """Replaces the row's JSON by the newest readable version that differs from it, if there is one."""
    column, key, _ = _TABLES[table]
    [(damaged, *values)] = database.query(f"SELECT CAST({column} AS BLOB), {key} FROM {table} WHERE rowid = ?", [row])
    same_row = f"SELECT CAST({column} AS BLOB) FROM {table} WHERE ({key}) = ({', '.join('?' for _ in values)})"
    for path in backups:
        with suppress(StorageError), closing(Database(path, in_memory=True)) as backup:
            for (body,) in backup.query(same_row, values):
                if body != damaged and _is_json(body):
                    database.query(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", [body.decode(), row])
                    return True
    return False


def _repair_event(database: Database, listing: encounters.Listing, backups: Sequence[Path], may_cut: bool) -> str:
    journal = Journal(database, listing.id)
    undamaged, whole = journal.undamaged_steps(), max(journal.cursor, journal.length)
    if undamaged == whole:
        return ""
    while undamaged < whole:
        rows = database.query("SELECT rowid FROM steps WHERE encounter = ? AND number = ?", [listing.id, undamaged + 1])
        if not rows or not _take_from_backup(database, "steps", rows[0][0], backups):
            break
        before, undamaged = undamaged, journal.undamaged_steps()
        if undamaged == before:
            break
    if undamaged < journal.cursor and not may_cut:
        raise DamagedRecord(f"Step {undamaged + 1} of this event is damaged, and no backup has it.")
    for table in ("steps", "snapshots"):
        database.query(f"DELETE FROM {table} WHERE encounter = ? AND number > ?", [listing.id, undamaged])
    journal.move_cursor(min(journal.cursor, undamaged))
    name = f'The event "{listing.title}"' if listing.title else "An event"
    if undamaged == whole:
        return f"{name} was damaged, and is whole again from a backup."
    return f"{name} was damaged at step {undamaged + 1} of {whole}, and now ends before that step."


def repair(database: Database, backups: Sequence[Path], in_play: int | None = None) -> list[str]:
    """Takes each damaged row from a backup or else drops it, and says what it did.

    If the event `in_play` would lose steps, it raises DamagedRecord and changes nothing.
    """
    done = []
    with database.transaction():
        for table, row, name in list(_damaged_rows(database)):
            if _take_from_backup(database, table, row, backups):
                done.append(f"{name} was damaged, and is now as the last backup had it.")
            else:
                database.query(f"DELETE FROM {table} WHERE rowid = ?", [row])
                done.append(f"{name} was damaged, and no backup has it.")
        for listing in encounters.listings(database):
            if outcome := _repair_event(database, listing, backups, may_cut=listing.id != in_play):
                done.append(outcome)
    return done
