"""The user's characters."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import field, replace
from itertools import count
from pathlib import Path

from rollkeeper import systems
from rollkeeper.app.library import builds, character_file
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import InputError, Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.character import Character
from rollkeeper.storage.characters import CharacterStore
from rollkeeper.storage.database import Database


@plain_data
class Compared:
    """Sorts characters from elsewhere by what the library has of them. The keys are the library's."""

    new: list[Character] = field(default_factory=list)
    same: dict[int, Character] = field(default_factory=dict)
    different: list[tuple[int, Character]] = field(default_factory=list)


@plain_data
class Opened:
    added: list[int]
    compared: Compared
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def _build(character: Character, *without: str) -> str:
    return json.dumps(
        character.model_dump(mode="json", exclude={"name", "realm", "profile_as_imported", *builds.OWN_KEYS, *without}),
        sort_keys=True,
    )


def _who(character: Character) -> tuple[str, str]:
    """Identifies a character by name, or by build if it has no name."""
    return character.system, names.fold(character.label) if character.name.strip() else _build(character)


def _is_same_build(one: Character, other: Character) -> bool:
    """A profile with a full bag is slow to write out, so it is compared as it is."""
    return one.profile == other.profile and _build(one, "profile") == _build(other, "profile")


def _brings_nothing(character: Character, known: Character) -> bool:
    is_told = all(getattr(character, key) in ("", getattr(known, key)) for key in ("portrait", "backstory"))
    return is_told and _is_same_build(character, known)


class Library:
    """Each change is stored before it shows here."""

    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._store, self._clock = CharacterStore(database), clock
        self._bodies: dict[int, str] = {}
        self.characters: dict[int, Character] = {}
        self.refresh()

    def refresh(self) -> None:
        """Takes in what another copy of the app has stored."""
        bodies = self._store.bodies()
        if bodies == self._bodies:
            return
        known, self.characters = self.characters, {}
        for key, body in bodies.items():
            if self._bodies.get(key) == body and key in known:
                self.characters[key] = known[key]
            else:
                # One that a newer Rollkeeper stored is left as it is, for that Rollkeeper.
                with suppress(InputError, ValueError):
                    self.characters[key] = character_file.validate(json.loads(body), "The library")
        self._bodies = bodies

    def search(self, text: str = "", system: str | None = None) -> list[int]:
        """Finds the characters in which every word of `text` occurs, in order of name."""
        words = names.unaccented(text).split()

        def fits(character: Character) -> bool:
            build, title = systems.listing(character.system).summary(character), systems.title(character.system)
            about = f"{character.full_label} {character.realm} {title} {build}"
            return all(word in names.unaccented(about) for word in words)

        found = (
            key
            for key, character in self.characters.items()
            if system in (None, character.system) and (not words or fits(character))
        )

        def place(key: int) -> tuple[object, ...]:
            """Keeps the builds of one character together."""
            character = self.characters[key]
            return names.unaccented(character.label), builds.who(character), key

        return sorted(found, key=place)

    def named(self, name: str, system: str) -> Character | None:
        """Returns the character of that name, in its usual build, unless the name is ambiguous."""
        same = [c for c in self.characters.values() if c.system == system and names.fold(c.name) == names.fold(name)]
        return builds.usual(same)

    def add(self, character: Character) -> int:
        body = character.model_dump_json()
        key = self._store.add(body)
        self.characters[key], self._bodies[key] = character, body
        return key

    def update(self, key: int, character: Character) -> None:
        body = character.model_dump_json()
        self._store.replace(key, body)
        self.characters[key], self._bodies[key] = character, body

    def duplicate(self, key: int) -> int:
        original, taken = self.characters[key], {character.name for character in self.characters.values()}
        options = (f"{original.label} (copy{f' {n}' if n > 1 else ''})" for n in count(1))
        name = next(option for option in options if option not in taken)
        return self.add(original.model_copy(update={"name": name}, deep=True))

    def delete(self, key: int) -> None:
        self._store.delete(key, self._clock())
        del self.characters[key], self._bodies[key]

    @property
    def can_undelete(self) -> bool:
        return self._store.last_deleted() is not None

    def undelete(self) -> int:
        if (found := self._store.last_deleted()) is None:
            raise Refusal("No character has been deleted.")
        key, body = found
        self.update(key, character_file.parse(body, "The library"))
        return key

    def compare(self, characters: Iterable[Character]) -> Compared:
        """A character is known by its system, name and realm. A missing realm fits any, as sign-ups give none.

        In the same way a missing build name fits any build, and a missing portrait or backstory is no difference.
        """
        known: dict[tuple[str, str], list[int]] = {}
        for key, own in self.characters.items():
            known.setdefault(_who(own), []).append(key)
        compared = Compared()
        seen: dict[tuple[object, ...], list[Character]] = {}
        for character in characters:
            who, realm, build_name = _who(character), names.squash(character.realm), names.fold(character.build_label)
            story = character.own_text("portrait"), character.own_text("backstory")
            alike = seen.setdefault((who, realm, build_name, story, _build(character, "profile")), [])
            if any(character.profile == other.profile for other in alike):
                continue
            alike.append(character)
            namesakes = known.get(who, ())
            keys = [key for key in namesakes if not realm or names.squash(self.characters[key].realm) in ("", realm)]
            as_named = [key for key in keys if names.fold(self.characters[key].build_label) == build_name]
            keys = as_named if build_name else list(dict.fromkeys(as_named + keys))
            if equal := [key for key in keys if _brings_nothing(character, self.characters[key])]:
                compared.same[equal[0]] = character
            elif keys:
                compared.different.append((max(as_named or keys), character))
            else:
                compared.new.append(character)
        return compared

    def take_in(self, characters: Iterable[Character]) -> Opened:
        """Adds only the new. What to do with another build of a known character is for the user to say."""
        compared = self.compare(characters)
        return Opened([self.add(character) for character in compared.new], compared)

    def open_files(self, paths: Iterable[Path]) -> Opened:
        """One bad file does not stop the rest."""
        from rollkeeper.app.library import importing

        characters: list[Character] = []
        failures: list[str] = []
        notes: list[str] = []
        for path in paths:
            try:
                found = importing.read_file(path)
            except InputError as error:
                failures.append(str(error))
                continue
            characters += found.characters
            notes += [f"{path.name}: {note}" for note in found.notes]
            if not found.characters:
                failures.append(f"{path}: {found.why_no_character()}")
        return replace(self.take_in(characters), failures=failures, notes=notes)
