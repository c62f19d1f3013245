"""Matching what people type to what they mean."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import SupportsFloat

from rollkeeper.core.common.errors import Refusal

_ANSWERS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_NUMBERED = re.compile(r"(.*?\D) ?([0-9]{1,6})")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Returns the form in which names are compared, whatever their case, accents' encoding and spacing."""
    return unicodedata.normalize("NFC", " ".join(text.casefold().replace("’", "'").split()))


@lru_cache(maxsize=4096)
def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", fold(text))
    return unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))


@lru_cache(maxsize=4096)
def squash(text: str) -> str:
    """Keeps only letters and digits, so that `All-In` and `ironhide` find their traits."""
    return "".join(filter(str.isalnum, unaccented(text)))


def one_line(text: str) -> str:
    """Makes text into a label, with no line breaks, control characters or runs of spaces."""
    visible = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def shortened(items: Iterable[str], most: int) -> list[str]:
    """Returns at most `most` items, of which the last may say how many more there are."""
    shown = list(items)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} more"]
    return shown


def listing(items: Iterable[str], word: str = "and", most: int = 8) -> str:
    shown = shortened(items, most)
    return f"{', '.join(shown[:-1])} {word} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def percent(share: SupportsFloat, places: int = 0) -> str:
    """Writes a share as a percentage, which is never 0% or 100% for what is not certain."""
    text, least = f"{float(share):.{places}%}", f"{10**-places:.{places}f}"
    if 0 < float(share) < 1 and float(text[:-1]) in (0, 100):
        return f"<{least}%" if float(share) < 0.5 else f">{100 - float(least):.{places}f}%"
    return text


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def closest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_key = {squash(choice): choice for choice in choices}
    close = difflib.get_close_matches(squash(word[:100]), by_key, n=1, cutoff=cutoff)
    return by_key[close[0]] if close else None


def unknown(what: str, word: str, choices: Sequence[str]) -> str:
    """Says that `word` names nothing, with the likeliest mend."""
    message = f'There is no {what} "{word[:60]}".'
    if close := closest(word, choices):
        return f'{message} Did you mean "{close}"?'
    return f"{message} Choose from {listing(choices, 'or')}." if choices else message


@lru_cache(maxsize=4096)
def split_number(name: str) -> tuple[str, int | None]:
    """Splits `Gnoll 2` into the stem `Gnoll` and the number 2."""
    match = _NUMBERED.fullmatch(name)
    return (match[1].strip(), int(match[2])) if match else (name, None)


@lru_cache(maxsize=4096)
def alphabetical(name: str) -> tuple[str, int]:
    """Returns a sort key by which Gnoll 2 comes before Gnoll 10."""
    stem, number = split_number(name)
    return unaccented(stem), number or 0


def _initials(stem: str) -> str:
    return "".join(squash(word)[:1] for word in stem.split())


def _abbreviates(word: str, name: str) -> bool:
    (letters, number), (stem, own_number) = split_number(word), split_number(name)
    letters = squash(letters)
    if not letters or number != own_number:
        return False
    return letters == _initials(stem) or (number is not None and squash(stem).startswith(letters))


def matches(word: str, choices: Sequence[str]) -> list[str]:
    """Lists the choices that `word` fits best: whole, as a prefix, or as a handle such as `g2`."""
    return list(_matches(word, tuple(choices)))


@lru_cache(maxsize=1024)
def _matches(word: str, choices: tuple[str, ...]) -> list[str]:
    for form in (fold, unaccented, squash):
        if form(word) and (found := [choice for choice in choices if form(choice) == form(word)]):
            return found
    for form in (fold, unaccented):
        if form(word) and (found := [choice for choice in choices if form(choice).startswith(form(word))]):
            return found
    return [choice for choice in choices if _abbreviates(word, choice)]


def pick(what: str, word: str, choices: Sequence[str], giving_way: Sequence[str] = ()) -> str:
    """Finds the one choice that is meant. Those in `giving_way` are newer, and never take a word from another."""
    if giving_way and len(older := matches(word, [each for each in choices if each not in giving_way])) == 1:
        return older[0]
    found = matches(word, choices)
    if len(found) > 1:
        raise Refusal(f'"{word}" could be {listing(found, "or")}.')
    if not found:
        raise Refusal(unknown(what, word, choices))
    return found[0]


@lru_cache(maxsize=8)
def handles(names: tuple[str, ...], reserved: frozenset[str]) -> dict[str, str]:
    """Gives each name the shortest word that `pick` takes for it alone."""

    def handle(name: str) -> str:
        stem, number = split_number(name)
        suffix, letters = ("" if number is None else str(number)), squash(stem)
        options = [letters[:size] + suffix for size in range(1 if suffix else 2, len(letters) + 1)]
        if " " in stem:
            options.insert(1, _initials(stem) + suffix)
        usable = (word for word in options if word not in reserved and not word.isdigit())
        return next((word for word in usable if matches(word, names) == [name]), "")

    return {name: handle(name) for name in names}


def is_number(text: str) -> bool:
    return re.fullmatch(r"[+\-−]?\d{1,9}", text) is not None


def whole_number(text: str, what: str, low: int = -9999, high: int = 9999) -> int:
    if not is_number(text):
        raise Refusal(f'{what} must be a whole number, not "{text[:30]}".')
    number = int(text.replace("−", "-"))
    if not low <= number <= high:
        raise Refusal(f"{what} must be from {low} to {high}, not {number}.")
    return number


def signed_number(text: str) -> int:
    by = whole_number(text, "The change", -999_999_999, 999_999_999)
    if text[0].isdigit():
        raise Refusal(f"Say which way: +{text} or -{text}.")
    return by


def is_yes_or_no(value: str) -> bool:
    return fold(value) in _ANSWERS


def yes_or_no(key: str, value: str) -> bool:
    if not is_yes_or_no(value):
        raise Refusal(f'{key} must be yes or no, not "{value[:20]}".')
    return _ANSWERS[fold(value)]


def read_dice(text: str, *, pool: bool) -> list[int]:
    """Reads typed dice. A pool may be given as it is printed, `[X, 7, 2]`, and percentile dice show 100 as `00`."""
    words = re.sub(r"[\[\],]", " ", text).split()
    printed = {"X": 10, "x": 10} if pool else {"00": 100}
    return [printed.get(word) or whole_number(word, "A die") for word in words]
