"""Finding the dice in chat, each once, although DiceMaster prints its rolls twice."""

import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from rollkeeper.core import files
from rollkeeper.core.errors import InputError
from rollkeeper.wow.chat_line import LONGEST, ChatRoll, Reading, Source, read_line

_WINDOW = 120  # Dice. A full raid's rolls can come between a roll and its echo.
_MAY_HOLD_A_ROLL = re.compile(r"[0-9][)）]| rolled ")
_UNBACKED = "A chat line with no roll from the game behind it. Anyone can type one."
_REPEATED = "DiceMaster's copy of the roll just before it, most likely."


@dataclass(slots=True)
class _Entry:
    roll: ChatRoll
    source: Source
    is_paired: bool = False


def _partners(recent: deque[_Entry], reading: Reading, sources: tuple[Source, ...]) -> list[_Entry]:
    """An unpaired die for each of this line's dice, or none."""
    found: list[_Entry] = []
    for die in reading.dice:
        same = (
            entry
            for entry in reversed(recent)
            if entry.roll.value == die.value
            and (entry.roll.who, entry.roll.low, entry.roll.high) == (die.who, die.low, die.high)
            and entry.source in sources
            and not entry.is_paired
            and all(entry is not other for other in found)
        )
        if (partner := next(same, None)) is None:
            return []
        found.append(partner)
    return found


def rolls_in(lines: Iterable[str]) -> Iterator[ChatRoll]:
    recent: deque[_Entry] = deque()
    for line in filter(_MAY_HOLD_A_ROLL.search, lines):
        if (reading := read_line(line)) is not None:
            _take(recent, reading)
            while len(recent) > _WINDOW:
                yield from _unless_an_echo(recent.popleft())
    for entry in recent:
        yield from _unless_an_echo(entry)


def _take(recent: deque[_Entry], reading: Reading) -> None:
    doubt, partners = "", []
    if reading.source == "group":
        doubt, partners = _UNBACKED, _partners(recent, reading, ("server", "local"))
    elif reading.source == "local":
        # For an onlooker, the group line can come first.
        partners = _partners(recent, reading, ("group",))
        if not partners and (echoed := _partners(recent, reading, ("server",))) and echoed[0] in list(recent)[-10:]:
            doubt, partners = _REPEATED, echoed
    for partner in partners:
        partner.is_paired = True
    for die in reading.dice:
        recent.append(_Entry(replace(die, doubt=die.doubt or doubt), reading.source, bool(partners)))


def _unless_an_echo(entry: _Entry) -> Iterator[ChatRoll]:
    if not (entry.source == "group" and entry.is_paired):
        yield entry.roll


def find_rolls(text: str) -> list[ChatRoll]:
    return list(rolls_in(re.split(r"[\r\n\u2028\u2029]+", text)))


def rolls_in_stream(stream: BinaryIO) -> Iterator[ChatRoll]:
    """Reads a log of any size in flat memory. Real logs hold invalid bytes, which are passed over."""
    buffered = io.BufferedReader(stream, files.MEGABYTE)  # type: ignore[type-var]
    encoding = files.encoding_of(buffered.peek(files.MEGABYTE))
    with io.TextIOWrapper(buffered, encoding, errors="replace") as text:
        yield from rolls_in(_short_lines(text))


def _short_lines(text: io.TextIOBase) -> Iterator[str]:
    is_whole = True
    while line := text.readline(LONGEST):
        was_whole, is_whole = is_whole, len(line) < LONGEST or line[-1] == "\n"
        if was_whole and is_whole:
            yield line


def rolls_in_file(path: Path) -> Iterator[ChatRoll]:
    try:
        yield from rolls_in_stream(path.open("rb", buffering=0))
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {files.cause_of(path, error)}.") from error
