"""Sentences for the log that know whom they speak of.

A rule writes an ordinary f-string, with `combatant.mention` where a name goes and `listing` for several. Those put
marks into the text. `Logged` reads the marks into `parts`, from which the players' version is worded.
"""

import re
from collections.abc import Iterable
from typing import Literal, cast

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data

# A `list` holds an `item` for each person, `health` tells how hurt NPCs are, and `side` names a side and its verb.
Role = Literal["name", "list", "item", "health", "side"]
# Unicode sets these code points aside for a program's own use, so no real text holds them.
_OPEN, _BODY, _CLOSE = "\ufde0", "\ufde1", "\ufde2"
_MARK = re.compile(f"{_OPEN}(name|list|item|health|side)((?: [0-9]{{1,9}})*){_BODY}|{_CLOSE}")


@plain_data
class Phrase:
    """A stretch of a sentence, with what it stands for and the combatants that it is about."""

    role: Role
    who: tuple[int, ...]
    parts: "tuple[str | Phrase, ...]"


def marked(role: Role, text: str, *who: int) -> str:
    return f"{_OPEN}{' '.join([role, *map(str, who)])}{_BODY}{text}{_CLOSE}"


def listing(items: Iterable[str], word: str = "and", most: int = 8) -> str:
    """Lists people as `names.listing` does. The players' version leaves out each item that is about the hidden."""
    shown = [marked("item", item) for item in names.shortened(items, most)]
    return marked("list", names.listing(shown, word, most))


def joined(items: Iterable[str]) -> str:
    """Lists people with commas alone, however many there are."""
    return marked("list", ", ".join(marked("item", item) for item in items))


def npc_health(text: str) -> str:
    """Marks words, such as ` (2/3)`, that the players get only while they are told NPCs' exact health."""
    return marked("health", text)


def is_marked(text: str) -> bool:
    return _OPEN in text


def plain(text: str) -> str:
    """Returns the text as the host reads it, without its marks."""
    return _MARK.sub("", text)


def parts_of(text: str) -> tuple[str | Phrase, ...]:
    parts: list[str | Phrase] = []
    outer: list[tuple[re.Match[str], list[str | Phrase]]] = []
    position = 0
    for mark in _MARK.finditer(text):
        if mark.start() > position:
            parts.append(text[position : mark.start()])
        position = mark.end()
        if mark[1]:
            outer.append((mark, parts))
            parts = []
        elif outer:
            opening, before = outer.pop()
            parts = [*before, Phrase(cast(Role, opening[1]), tuple(map(int, opening[2].split())), tuple(parts))]
    return (*parts, text[position:]) if text[position:] else tuple(parts)
