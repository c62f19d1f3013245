"""Prose as lines for the game's chat."""

import re

from rollkeeper.core.common import names
from rollkeeper.share import chat

# The keys are stored. Each has a title, and the chat command that a copied line begins with.
CHANNELS = {"raid": ("Raid", "/raid"), "warning": ("Warning", "/rw"), "emote": ("Emote", "/e")}
_END = r"[.!?…。！？][\"'”’»)\]*_]{0,3}"
_ENDS_SENTENCE = re.compile(rf"{_END}$")
_GAP = re.compile(rf"{_END} ")
_TITLES = ("mr.", "mrs.", "ms.", "dr.", "st.", "sgt.", "lt.", "capt.", "cpt.", "gen.", "prof.", "mt.")


def paragraphs(prose: str) -> list[str]:
    """Splits prose at its line breaks, except those in mid-sentence, which text from a PDF or a mail has."""
    found: list[list[str]] = [[]]
    for line in map(names.one_line, prose.splitlines()):
        if line:
            found[-1].append(line)
        if not line or _ENDS_SENTENCE.search(line[-4:]):
            found.append([])
    return [" ".join(lines) for lines in found if lines]


def sentences(paragraph: str) -> list[str]:
    found, start = [], 0
    for gap in _GAP.finditer(paragraph):
        last_word = paragraph[max(0, gap.end() - 8) : gap.end()].split()[-1]
        if not paragraph[gap.end() : gap.end() + 1].islower() and last_word.lower() not in _TITLES:
            found.append(paragraph[start : gap.end() - 1])
            start = gap.end()
    return [*found, paragraph[start:]]


def chat_lines(prose: str) -> list[str]:
    """Each paragraph begins a line. A sentence is split only if it is too long for a line by itself."""
    return [line for paragraph in paragraphs(prose) for line in chat.pack(sentences(paragraph))]


def addressed(line: str, channel: str) -> str:
    return f"{CHANNELS[channel][1]} {line}"
