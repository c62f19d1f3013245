"""Several builds of one character. Each is a whole character of its own, with the same name and its own build name."""

from collections.abc import Mapping
from itertools import count

from rollkeeper.app.library.stored_characters import Heading, StoredCharacters
from rollkeeper.core.common import names
from rollkeeper.core.model.character import Character

# None of these changes how a character plays, and no share code or save holds them.
OWN_KEYS = ("build_name", "portrait", "backstory")


def who(character: Character | Heading) -> tuple[str, str, str]:
    return character.system, names.fold(character.label), names.squash(character.realm)


def of(characters: StoredCharacters, key: int) -> list[int]:
    """Lists the builds of one character, oldest first."""
    own = who(characters.headings[key])
    return sorted(other for other, heading in characters.headings.items() if who(heading) == own)


def another(characters: StoredCharacters, key: int) -> Character:
    """Copies a build under a build name that is free."""
    taken = [names.fold(characters.headings[other].build_label) for other in of(characters, key)]
    name = next(name for number in count(len(taken) + 1) if (name := f"build {number}") not in taken)
    return characters[key].model_copy(update={"build_name": name}, deep=True)


def usual(namesakes: Mapping[int, Heading]) -> int | None:
    """Picks the build that a bare name means: the one with no build name, or else the oldest.

    Namesakes that are not named builds of one character give None, since either might be meant.
    """
    by_label = {names.fold(each.build_label): key for key, each in namesakes.items()}
    if len(set(map(who, namesakes.values()))) != 1 or len(by_label) < len(namesakes):
        return None
    return by_label.get("", min(namesakes))


def with_what_it_lacks(character: Character, known: Character) -> Character:
    """Fills in, from the library's character, what a share code, a sign-up or a save could not carry."""
    lacking = [key for key in ("realm", *OWN_KEYS) if not getattr(character, key)]
    return character.model_copy(update={key: getattr(known, key) for key in lacking})
