"""The list of encounters."""

from dataclasses import dataclass

from rollkeeper.storage.database import Database


@dataclass(frozen=True, slots=True)
class Listing:
    id: int
    system: str
    created_at: float
    steps: int
    title: str


def create(database: Database, system: str, at: float) -> int:
    with database.transaction():
        database.query("INSERT INTO encounters (system, created_at) VALUES (?, ?)", [system, at])
        return int(database.query("SELECT last_insert_rowid()")[0][0])


def listings(database: Database) -> list[Listing]:
    """Newest first."""
    rows = database.query("SELECT id, system, created_at, cursor, title FROM encounters ORDER BY id DESC")
    return [Listing(*row) for row in rows]
