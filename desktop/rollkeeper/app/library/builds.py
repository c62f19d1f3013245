"""Several builds of one character. Each is a whole character of its own, with the same name and its own build name."""

from collections.abc import Mapping
from itertools import count

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Character

# None of these changes how a character plays, and no share code or save holds them.
OWN_KEYS = ("build_name", "portrait", "backstory")


def who(character: Character) -> tuple[str, str, str]:
    return character.system, names.fold(character.label), names.squash(character.realm)


def of(characters: Mapping[int, Character], key: int) -> list[int]:
    """Lists the builds of one character, oldest first."""
    own = who(characters[key])
    return sorted(other for other, character in characters.items() if who(character) == own)


def another(characters: Mapping[int, Character], key: int) -> Character:
    """Copies a build under a build name that is free."""
    taken = [names.fold(characters[other].build_label) for other in of(characters, key)]
    name = next(name for number in count(len(taken) + 1) if (name := f"build {number}") not in taken)
    return characters[key].model_copy(update={"build_name": name}, deep=True)


def usual(namesakes: list[Character]) -> Character | None:
    """Picks the build that a bare name means: the one with no build name, or else the oldest.

    Namesakes that are not named builds of one character give None, since either might be meant.
    """
    labels = [names.fold(each.build_label) for each in namesakes]
    if len(set(map(who, namesakes))) != 1 or len(set(labels)) < len(labels):
        return None
    return namesakes[labels.index("") if "" in labels else 0]


def with_what_it_lacks(character: Character, known: Character) -> Character:
    """Fills in, from the library's character, what a share code, a sign-up or a save could not carry."""
    lacking = [key for key in ("realm", *OWN_KEYS) if not getattr(character, key)]
    return character.model_copy(update={key: getattr(known, key) for key in lacking})
