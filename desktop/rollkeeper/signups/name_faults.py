"""Names that the game's chat will never show, so that their owners' rolls would not find them."""

import re
import unicodedata

from rollkeeper.core.common import names

_PUNCTUATION = " '’-.\"“”"  # Roleplay names have these.
_DOUBLED = re.compile(r"(?i:(.{2,}) \1)|([^\Wa-z]\w{2,})\2")


def fault(name: str, longest: int) -> str:
    """Returns what is wrong with a name, as a sentence, or an empty string."""
    if len(name) > longest:
        return f"The name is over {longest} letters long."
    if _DOUBLED.fullmatch(name):
        return "The name is doubled."
    if odd := [f'"{letter}"' for letter in dict.fromkeys(name) if not _is_allowed(letter)]:
        return f"A character's name cannot have {names.listing(odd, 'or', most=4)}."
    if '"' in name and " " not in name:
        return "A character's name cannot have quotes inside a word."
    return "" if sum(map(str.isalpha, name)) > 1 else "A character's name has at least two letters."


def _is_allowed(letter: str) -> bool:
    is_decorative = unicodedata.normalize("NFKC", letter) != letter
    return letter in _PUNCTUATION or (unicodedata.category(letter)[0] in "LM" and not is_decorative)
