"""Saving from the open event to the library's characters."""

from collections.abc import Callable, Mapping
from typing import Any

from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import Combatant


class EventLibrary:
    """The notes on what was saved are kept outside the event, so that its Undo cannot make a save count twice."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._library = workspace, workspace.library

    def find(self, combatant: Combatant) -> tuple[int, Character] | None:
        if (key := self._library.key_named(combatant.name, self._workspace.encounter.system.key)) is None:
            return None
        character = self._library.characters[key]
        if character.realm and combatant.realm and names.squash(character.realm) != names.squash(combatant.realm):
            return None
        return key, character

    @property
    def _item(self) -> str:
        return f"saved from event {self._workspace.encounter.id}"

    def notes(self) -> dict[str, Any]:
        return dict(self._workspace.encounter.own_items.contents().get(self._item, {}))

    def save(self, characters: Mapping[int, Character], notes: Mapping[str, Any]) -> Callable[[], None]:
        library, items, item = self._library, self._workspace.encounter.own_items, self._item
        old_characters, old_notes = {key: library.characters[key] for key in characters}, self.notes()

        def store(characters: Mapping[int, Character], notes: Mapping[str, Any]) -> None:
            try:
                with self._workspace.database.transaction():
                    items.keep(item, notes)
                    for key, character in characters.items():
                        library.update(key, character)
            finally:
                library.refresh()  # After a failure, it must show what is stored.

        def undo() -> None:
            if changed := [each.label for key, each in characters.items() if library.characters.get(key) != each]:
                raise Refusal(f"The save stays, since the library has later changes to {names.listing(changed)}.")
            store(old_characters, old_notes)

        store(characters, notes)
        return undo
