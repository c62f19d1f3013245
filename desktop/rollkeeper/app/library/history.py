"""Undo and redo for the library."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rollkeeper.app.library.library import Library
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.character import Character


@plain_data
class _Change:
    key: int
    before: Character | None
    after: Character | None
    typing_in: str


class History:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._done: list[list[_Change]] = []
        self._undone: list[list[_Change]] = []

    def _put(self, key: int, character: Character | None) -> None:
        if character is not None:
            self._library.update(key, character)
        elif key in self._library.characters:
            self._library.delete(key)

    def change(self, key: int, character: Character | None, typing_in: str = "") -> None:
        """Replaces a character, or with None deletes it. A run of typing in one field is one step."""
        change = _Change(key, self._library.characters[key], character, typing_in)
        self._put(key, character)
        if typing_in and self._done and (self._done[-1][0].key, self._done[-1][0].typing_in) == (key, typing_in):
            change = replace(change, before=self._done.pop()[0].before)
        self._record([change])

    @contextmanager
    def adding(self) -> Iterator[None]:
        """Whatever is added to the library meanwhile is one step."""
        known = set(self._library.characters)
        try:
            yield
        finally:
            if added := [key for key in self._library.characters if key not in known]:
                self._record([_Change(key, None, self._library.characters[key], "") for key in added])

    def _record(self, step: list[_Change]) -> None:
        self._done.append(step)
        self._undone.clear()

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> int:
        for change in self._done[-1]:
            self._put(change.key, change.before)
        self._undone.append(self._done.pop())
        return self._undone[-1][0].key

    def redo(self) -> int:
        for change in self._undone[-1]:
            self._put(change.key, change.after)
        self._done.append(self._undone.pop())
        return self._done[-1][0].key
