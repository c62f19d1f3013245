"""Stored characters. A body is the text of a character file."""

from contextlib import suppress

from rollkeeper.storage.database import Database


class CharacterStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def bodies(self) -> dict[int, str]:
        """Returns each character's text by its id. One that is not even text is left out."""
        found = {}
        for key, body in self._database.query("SELECT id, CAST(body AS BLOB) FROM characters WHERE deleted_at IS NULL"):
            with suppress(UnicodeDecodeError):
                found[key] = body.decode()
        return found

    def add(self, body: str) -> int:
        return self._database.insert("INSERT INTO characters (body) VALUES (?)", [body])

    def replace(self, character_id: int, body: str) -> None:
        self._database.query("UPDATE characters SET body = ?, deleted_at = NULL WHERE id = ?", [body, character_id])

    def delete(self, character_id: int, at: float) -> None:
        """Only marks the character as deleted, so that it can come back after a restart too."""
        self._database.query("UPDATE characters SET deleted_at = ? WHERE id = ?", [at, character_id])

    def last_deleted(self) -> tuple[int, str] | None:
        rows = self._database.query(
            """SELECT id, CAST(body AS TEXT) FROM characters WHERE deleted_at IS NOT NULL
               ORDER BY deleted_at DESC, id DESC LIMIT 1"""
        )
        return (rows[0][0], rows[0][1]) if rows else None
