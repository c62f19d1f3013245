"""The library's characters, each read from its stored text when it is first needed.

Reading one loads its system, so what the list shows of each is kept too. A launch then reads only the one on show.
"""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import astuple
from functools import cache
from pathlib import Path
from typing import Any

from rollkeeper import systems
from rollkeeper.app.library import character_file
from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.common.work import Work
from rollkeeper.core.model.character import NEWEST_FORMAT, Character, standing


@plain_data
class Heading:
    """Says who a character is, in the same words as `Character` does."""

    system: str
    name: str
    realm: str
    label: str
    build_label: str
    full_label: str

    @staticmethod
    def of(own: Character) -> "Heading":
        return Heading(own.system, own.name, own.realm, own.label, own.build_label, own.full_label)


@plain_data
class Outline:
    summary: str
    standing: str


@cache
def _installed_at() -> int:
    """Changes with each install, and with each change to a system in a checkout."""
    rules = (*bundled("resources").glob("*/*.toml"), *Path(systems.__path__[0]).glob("*/*.py"))
    return sum(each.stat().st_mtime_ns for each in (bundled("resources"), *rules))


def _checksum(body: str, words: object) -> int:
    """Ties what is kept to the character's text, and to this copy of Rollkeeper, whose rules judged it."""
    return zlib.crc32(f"{_installed_at()} {NEWEST_FORMAT}{words!a}{body}".encode())


def _validated(body: str) -> Character:
    return character_file.validate(json.loads(body), "The library")


class StoredCharacters(Mapping[int, Character]):
    def __init__(self) -> None:
        self.bodies: dict[int, str] = {}
        self.headings: dict[int, Heading] = {}
        self._outlines: dict[int, Outline] = {}
        self._read: dict[int, Character] = {}
        self.has_news = False  # It is true once there is a character that the last `listing` did not have.

    def __getitem__(self, key: int) -> Character:
        if key not in self.headings:
            raise KeyError(key)
        if key not in self._read:
            self._read[key] = _validated(self.bodies[key])
        return self._read[key]

    def __contains__(self, key: object) -> bool:
        return key in self.headings

    def __iter__(self) -> Iterator[int]:
        return iter(self.headings)

    def __len__(self) -> int:
        return len(self.headings)

    def outline(self, key: int) -> Outline:
        if key not in self._outlines:
            character, listing = self[key], systems.listing(self.headings[key].system)
            self._outlines[key] = Outline(listing.summary(character), standing(listing.problems(character)))
        return self._outlines[key]

    def put(self, key: int, body: str, character: Character) -> None:
        self.bodies[key], self._read[key], self.headings[key] = body, character, Heading.of(character)
        self._outlines.pop(key, None)
        self.has_news = True

    def drop(self, key: int) -> None:
        for known in (self.bodies, self.headings, self._outlines, self._read):
            known.pop(key, None)

    def take_text(self, key: int, body: str, kept: Any) -> None:
        """Takes in a character's stored text. It is read at once unless `kept`, from `listing`, still fits it."""
        self.drop(key)
        self.bodies[key] = body
        match kept:
            case [checksum, [heading, outline] as words] if checksum == _checksum(body, words):
                self.headings[key], self._outlines[key] = Heading(*heading), Outline(*outline)
            case _:
                # One that a newer Rollkeeper stored is left as it is, for that Rollkeeper.
                with suppress(InputError, ValueError):
                    self.put(key, body, _validated(body))

    def listing(self) -> Work[dict[str, Any]]:
        """Returns what is worth keeping of each character, as JSON."""
        found = {}
        for key in list(self):
            if key in self:  # It may have been deleted meanwhile.
                words = [list(astuple(self.headings[key])), list(astuple(self.outline(key)))]
                found[str(key)] = [_checksum(self.bodies[key], words), words]
            yield None
        self.has_news = False
        return found
