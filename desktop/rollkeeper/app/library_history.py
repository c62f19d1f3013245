"""Undo and redo for the library."""

from dataclasses import dataclass, replace

from rollkeeper.app.library import Library
from rollkeeper.core.character import Character


@dataclass(frozen=True, slots=True)
class _Change:
    key: int
    before: Character | None
    after: Character | None
    typing_in: str


class History:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._done: list[_Change] = []
        self._undone: list[_Change] = []

    def _put(self, key: int, character: Character | None) -> None:
        if character is not None:
            self._library.update(key, character)
        elif key in self._library.characters:
            self._library.delete(key)

    def change(self, key: int, character: Character | None, typing_in: str = "") -> None:
        """Replaces a character, or with None deletes it. A run of typing in one field is one step."""
        change = _Change(key, self._library.characters[key], character, typing_in)
        self._put(key, character)
        if typing_in and self._done and (self._done[-1].key, self._done[-1].typing_in) == (key, typing_in):
            change = replace(change, before=self._done.pop().before)
        self._done.append(change)
        self._undone.clear()

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> int:
        change = self._done[-1]
        self._put(change.key, change.before)
        self._undone.append(self._done.pop())
        return change.key

    def redo(self) -> int:
        change = self._undone[-1]
        self._put(change.key, change.after)
        self._done.append(self._undone.pop())
        return change.key
