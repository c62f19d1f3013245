"""The SQLite file: opening, migrating, transactions and settings."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from rollkeeper.core.common.errors import RollkeeperError

DATABASE_NAME = "rollkeeper.db"

# Append only: a database at `user_version` N has had the first N.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE characters (
            id INTEGER PRIMARY KEY, body TEXT NOT NULL, deleted_at REAL)""",
        """CREATE TABLE encounters (
            id INTEGER PRIMARY KEY, system TEXT NOT NULL, created_at REAL NOT NULL,
            cursor INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE steps (
            encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE, number INTEGER NOT NULL,
            at REAL NOT NULL, events TEXT NOT NULL, PRIMARY KEY (encounter, number))""",
        """CREATE TABLE snapshots (
            encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE, number INTEGER NOT NULL,
            shape INTEGER NOT NULL, state TEXT NOT NULL, PRIMARY KEY (encounter, number))""",
    ),
    (
        """CREATE TABLE shelf (
            kind TEXT NOT NULL, system TEXT NOT NULL, name TEXT NOT NULL, body TEXT NOT NULL,
            PRIMARY KEY (kind, system, name))""",
        "ALTER TABLE encounters ADD COLUMN title TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE encounters ADD COLUMN notes TEXT NOT NULL DEFAULT ''",
    ),
    # Steps now hold kinds of event that schema 2 did not know. An older release must refuse them, not see damage.
    (),
)

_LARGEST_JOURNAL = 4 * 2**20  # After a restore, the journal is cut back to this many bytes.
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "it could not be written; the disk may be full or unplugged",
    sqlite3.SQLITE_BUSY: "another program is holding it",
    sqlite3.SQLITE_READONLY: "it, or its folder, is read-only",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened; its folder may be read-only",
    sqlite3.SQLITE_CORRUPT: "it is damaged",
    sqlite3.SQLITE_NOTADB: "it is damaged, or not a Rollkeeper database",
}


class StorageError(RollkeeperError):
    """The database could not be read or written. What it held before is whole."""


class Damaged(StorageError):
    """The file itself is broken."""


class DamagedRecord(StorageError):
    """One step, character or other row cannot be read. The rest of the file can be used."""


def is_wal_safe(version: tuple[int, int, int]) -> bool:
    """In older SQLite, two connections that write with WAL can corrupt the file (sqlite.org/wal.html)."""
    return version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)


def stored_json(body: bytes) -> Any:
    """Raises ValueError if it is damaged. Select it as a BLOB, since reading it as text would hide bad bytes."""
    try:
        return json.loads(body.decode())
    except RecursionError as error:
        raise ValueError("It is nested too deeply.") from error


def _unless_busy(status: int, remaining: int, total: int) -> None:
    if status == sqlite3.SQLITE_BUSY:  # Python would otherwise try for ever.
        raise StorageError("Another program is holding the database. Nothing was changed.")


class Database:
    def __init__(self, path: Path | None = None, *, in_memory: bool = False) -> None:
        """With no path, it is a scratch database. With `in_memory`, it is a copy, and the file is left as it is."""
        self.path, self._settings_set = path, 0
        file = None if in_memory else path
        with self._explained():
            if file is not None:
                file.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(file or ":memory:", isolation_level=None, timeout=5)
        # One bad byte in a title must not make a whole table unreadable.
        self._connection.text_factory = lambda data: data.decode(errors="replace")
        try:
            with self._explained():
                if in_memory and path is not None and path.exists():
                    with closing(sqlite3.connect(path, timeout=5)) as source:
                        source.backup(self._connection, progress=_unless_busy)
            self._prepare()
        except StorageError:
            self.close()
            raise

    def _prepare(self) -> None:
        version = self._version()
        if version > len(MIGRATIONS):
            raise StorageError(f"{self.path} was made by a newer Rollkeeper. Update this one; nothing was changed.")
        # A journal that keeps its size is as safe as one that is emptied, and each commit waits less for the disk.
        journal = "WAL" if is_wal_safe(sqlite3.sqlite_version_info) else "PERSIST"
        kept = f"journal_size_limit = {_LARGEST_JOURNAL}"
        for pragma in (f"journal_mode = {journal}", kept, "synchronous = FULL", "foreign_keys = ON"):
            self.query(f"PRAGMA {pragma}")
        if version < len(MIGRATIONS):
            with self.transaction():
                # Read again under the lock: another copy of the app may have got here first.
                for migration in MIGRATIONS[self._version() :]:
                    for statement in migration:
                        self.query(statement)
                self.query(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _version(self) -> int:
        return int(self.query("PRAGMA user_version")[0][0])

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            kind = Damaged if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) else StorageError
            raise kind(
                f"Rollkeeper could not use {self.path}: {_CAUSES.get(code, error)}. Nothing was changed."
            ) from error
        except OSError as error:
            raise StorageError(f"Rollkeeper could not use {self.path}: {error.strerror}.") from error

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def insert(self, sql: str, parameters: Sequence[object]) -> int:
        self.query(sql, parameters)
        return int(self.query("SELECT last_insert_rowid()")[0][0])

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._connection.in_transaction:
            yield
            return
        self.query("BEGIN IMMEDIATE")
        try:
            yield
            self.query("COMMIT")
        finally:
            self._connection.rollback()

    @property
    def has_changed(self) -> bool:
        """Says whether more has been stored since it was opened than the few settings that merely looking stores."""
        return self._connection.total_changes > self._settings_set

    @property
    def is_empty(self) -> bool:
        return not self.query(
            "SELECT 1 FROM characters UNION ALL SELECT 1 FROM steps UNION ALL SELECT 1 FROM shelf LIMIT 1"
        )

    def check(self) -> None:
        """Reads every page."""
        if self.query("PRAGMA quick_check(1)") != [("ok",)]:
            raise Damaged(f"Rollkeeper could not use {self.path}: it is damaged. Nothing was changed.")
        self.query("SELECT 1 FROM settings, characters, encounters, steps, snapshots, shelf LIMIT 0")

    def copy_to(self, path: Path) -> None:
        """Writes one plain file, which is whole even while another copy of the app is writing."""
        with self._explained(), closing(sqlite3.connect(path)) as copy:
            self._connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def replace_with(self, other: "Database") -> None:
        """Takes on the other's contents in one transaction. Windows would refuse to replace the open file."""
        with self._explained():
            other._connection.backup(self._connection, progress=_unless_busy)

    def setting(self, key: str) -> Any:
        """Returns None for a setting that is missing or damaged."""
        for (body,) in self.query("SELECT CAST(value AS BLOB) FROM settings WHERE key = ?", [key]):
            with suppress(ValueError):
                return stored_json(body)
        return None

    def set_setting(self, key: str, value: object) -> None:
        self.query("INSERT OR REPLACE INTO settings VALUES (?, ?)", [key, json.dumps(value)])
        self._settings_set += 1
