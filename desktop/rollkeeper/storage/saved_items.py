"""What a host keeps between events, by name: NPCs, parties and waves, presets, plans, and a system's own things."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

from rollkeeper.core.common.errors import Refusal
from rollkeeper.storage.database import Database, stored_json

Kind = Literal["npc", "group", "preset", "plan", "own", "regular", "campaign", "scripted", "attendance"]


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

    def names(self) -> set[str]:
        rows = self._database.query("SELECT CAST(name AS TEXT) FROM shelf WHERE kind = ? AND system = ?", self._place)
        return {name for (name,) in rows}

    def get(self, name: str) -> Any:
        """Returns None for one that is missing or damaged."""
        one = "SELECT CAST(body AS BLOB) FROM shelf WHERE kind = ? AND system = ? AND name = ?"
        for (body,) in self._database.query(one, [*self._place, name]):
            with suppress(ValueError):
                return stored_json(body)
        return None

    def keep(self, name: str, value: Any) -> None:
        self._database.query(
            "INSERT OR REPLACE INTO shelf VALUES (?, ?, ?, ?)", [*self._place, name, json.dumps(value)]
        )

    def keep_all(self, values: Mapping[str, Any]) -> None:
        """Stores them all or none. A value of None forgets that name."""
        with self._database.transaction():
            for name, value in values.items():
                if value is None:
                    self.forget(name)
                else:
                    self.keep(name, value)

    def forget(self, name: str) -> None:
        self._database.query("DELETE FROM shelf WHERE kind = ? AND system = ? AND name = ?", [*self._place, name])


class Undo:
    """Changes saved items, and can take each change back until the app is closed."""

    def __init__(self, items: SavedItems) -> None:
        self._items = items
        self._before: list[tuple[str, dict[str, Any]]] = []

    def change(self, what: str, values: Mapping[str, Any]) -> None:
        stored = self._items.contents()
        self._items.keep_all(values)
        self._before.append((what, {name: stored.get(name) for name in values}))

    def undo(self) -> str:
        """Returns what was taken back."""
        if not self._before:
            raise Refusal("There is nothing to undo.")
        self._items.keep_all(self._before[-1][1])
        return self._before.pop()[0]
