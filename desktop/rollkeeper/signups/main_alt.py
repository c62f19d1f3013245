"""A guild's sheet of players with their main and other characters. Each row is one player, named by the main."""

import re

from rollkeeper.core.common import names
from rollkeeper.signups import spreadsheet
from rollkeeper.signups.build_text import Lexicon
from rollkeeper.signups.entry import Entry

_CHARACTER = r"(?:char(?:acter)?s?|toons?)?(?:names?)?"
_MAIN = re.compile(rf"(?:your)?mains?{_CHARACTER}")
_BESIDE_MAIN = re.compile(
    rf"alts?\d*{_CHARACTER}\d*|(?:player|discord|member|user)(?:name|user|username|tag|id|handle)?"
)


def read(text: str, lexicon: Lexicon) -> list[Entry] | None:
    if "main" not in text.lower():
        return None
    return spreadsheet.read(text, lexicon, names_will_do=True, name_column=_main_column)


def _main_column(header: list[str]) -> int | None:
    titles = [names.squash(title[:80]) for title in header]
    # Beside a column for the character, Main only says whose alt that character is.
    if not any(map(_BESIDE_MAIN.fullmatch, titles)) or {"character", "charactername"} & set(titles):
        return None
    return next((index for index, title in enumerate(titles) if _MAIN.fullmatch(title)), None)
