"""The list of encounters."""

from dataclasses import dataclass

from rollkeeper.storage.database import Database

# An encounter is made empty, perhaps days before its first step.
BEGAN_AT = "CAST(coalesce((SELECT at FROM steps WHERE encounter = encounters.id AND number = 1), created_at) AS REAL)"


@dataclass(frozen=True, slots=True)
class Listing:
    id: int
    system: str
    began_at: float
    steps: int
    title: str


def create(database: Database, system: str, at: float) -> int:
    return database.insert("INSERT INTO encounters (system, created_at) VALUES (?, ?)", [system, at])


def listings(database: Database) -> list[Listing]:
    """Lists the encounters, newest first."""
    rows = database.query(f"""SELECT id, CAST(system AS TEXT), {BEGAN_AT}, CAST(cursor AS INTEGER), CAST(title AS TEXT)
            FROM encounters ORDER BY id DESC""")
    return [Listing(*row) for row in rows]
