"""The user's characters."""

import json
from collections.abc import Callable, Iterable
from dataclasses import field, replace
from itertools import count
from pathlib import Path

from rollkeeper import systems
from rollkeeper.app.library import builds, character_file
from rollkeeper.app.library.stored_characters import StoredCharacters
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import InputError, Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.common.work import Work
from rollkeeper.core.model.character import Character
from rollkeeper.storage.characters import CharacterStore
from rollkeeper.storage.database import Database
from rollkeeper.storage.settings import Settings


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
        self._listing = Settings(database).character_listing
        self.characters = StoredCharacters()
        self.refresh()

    def refresh(self) -> None:
        """Takes in what another copy of the app has stored."""
        bodies, known = self._store.bodies(), self.characters.bodies
        if bodies == known:
            return
        kept = self._listing.get()
        for key in known.keys() - bodies.keys():
            self.characters.drop(key)
        for key, body in bodies.items():
            if known.get(key) != body:
                self.characters.take_text(key, body, kept.get(str(key)))

    def keeping_the_listing(self) -> Work[None]:
        """Stores what the list shows, so that the next launch need not read every character."""
        if self.characters.has_news:
            self._listing.set((yield from self.characters.listing()))

    def search(self, text: str = "", system: str | None = None) -> list[int]:
        """Finds the characters in which every word of `text` occurs, in order of name."""
        words, headings = names.unaccented(text).split(), self.characters.headings

        def fits(key: int) -> bool:
            own, build = headings[key], self.characters.outline(key).summary
            about = names.unaccented(f"{own.full_label} {own.realm} {systems.title(own.system)} {build}")
            return all(word in about for word in words)

        def place(key: int) -> tuple[object, ...]:
            """Keeps the builds of one character together."""
            return names.unaccented(headings[key].label), builds.who(headings[key]), key

        found = (key for key, own in headings.items() if system in (None, own.system) and (not words or fits(key)))
        return sorted(found, key=place)

    def key_named(self, name: str, system: str) -> int | None:
        """Finds the character of that name, in its usual build, unless the name is ambiguous."""
        headings, name = self.characters.headings, names.fold(name)
        return builds.usual(
            {k: own for k, own in headings.items() if own.system == system and names.fold(own.name) == name}
        )

    def named(self, name: str, system: str) -> Character | None:
        return None if (key := self.key_named(name, system)) is None else self.characters[key]

    def add(self, character: Character) -> int:
        key = self._store.add(body := character.model_dump_json())
        self.characters.put(key, body, character)
        return key

    def update(self, key: int, character: Character) -> None:
        self._store.replace(key, body := character.model_dump_json())
        self.characters.put(key, body, character)

    def duplicate(self, key: int) -> int:
        original, taken = self.characters[key], {own.name for own in self.characters.headings.values()}
        options = (f"{original.label} (copy{f' {n}' if n > 1 else ''})" for n in count(1))
        name = next(option for option in options if option not in taken)
        return self.add(original.model_copy(update={"name": name}, deep=True))

    def delete(self, key: int) -> None:
        self._store.delete(key, self._clock())
        self.characters.drop(key)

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
        for key, own in sorted(self.characters.headings.items()):
            who = (own.system, names.fold(own.label)) if own.name.strip() else _who(self.characters[key])
            known.setdefault(who, []).append(key)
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
