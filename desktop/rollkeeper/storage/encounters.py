"""The list of encounters."""

from collections.abc import Container

from rollkeeper.core.common.values import plain_data
from rollkeeper.storage.database import Database

# An encounter is made empty, perhaps days before its first step.
BEGAN_AT = "CAST(coalesce((SELECT at FROM steps WHERE encounter = encounters.id AND number = 1), created_at) AS REAL)"


@plain_data
class Listing:
    id: int
    system: str
    began_at: float
    steps: int
    title: str
    revision: int
    last_at: float | None  # It is the time of the last step, since after a restore a revision can come round again.

    @property
    def stamp(self) -> str:
        """Changes whenever the encounter does. Raising its first number drops all that is kept under a stamp."""
        return f"1 {self.id} {self.revision} {self.steps} {self.last_at}"


def create(database: Database, system: str, at: float) -> int:
    return database.insert("INSERT INTO encounters (system, created_at) VALUES (?, ?)", [system, at])


def listings(database: Database) -> list[Listing]:
    """Lists the encounters, newest first."""
    rows = database.query(
        f"""SELECT id, CAST(system AS TEXT), {BEGAN_AT}, CAST(cursor AS INTEGER), CAST(title AS TEXT), revision,
                (SELECT CAST(at AS REAL) FROM steps WHERE encounter = encounters.id AND number = cursor)
            FROM encounters ORDER BY id DESC"""
    )
    return [Listing(*row) for row in rows]


def played(database: Database, systems: Container[str]) -> list[Listing]:
    """Lists the encounters of these systems in which something happened."""
    return [each for each in listings(database) if each.steps and each.system in systems]
