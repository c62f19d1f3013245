"""What a host keeps between events, by name: NPCs, parties and waves, presets, plans, and a system's own things."""

import json
from contextlib import suppress
from typing import Any, Literal

from rollkeeper.storage.database import Database, stored_json

Kind = Literal["npc", "group", "preset", "plan", "own"]


class SavedItems:
    def __init__(self, database: Database, kind: Kind, system: str) -> None:
        self._database, self._place = database, (kind, system)

    def contents(self) -> dict[str, Any]:
        """A damaged row is left out."""
        rows = self._database.query(
            "SELECT CAST(name AS TEXT), CAST(body AS BLOB) FROM shelf WHERE kind = ? AND system = ?", self._place
        )
        found = {}
        for name, body in sorted(rows, key=lambda row: row[0].casefold()):
            with suppress(ValueError):
                found[name] = stored_json(body)
        return found

    def keep(self, name: str, value: Any) -> None:
        self._database.query(
            "INSERT OR REPLACE INTO shelf VALUES (?, ?, ?, ?)", [*self._place, name, json.dumps(value)]
        )

    def forget(self, name: str) -> None:
        self._database.query("DELETE FROM shelf WHERE kind = ? AND system = ? AND name = ?", [*self._place, name])
