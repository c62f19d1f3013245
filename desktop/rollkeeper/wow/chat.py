"""Finding the dice in chat, each once, although DiceMaster prints its rolls twice."""

import codecs
import io
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from rollkeeper.core.common import files
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.common.work import Work
from rollkeeper.wow.chat_line import LONGEST, ChatRoll, Reading, Source, read_line

_WINDOW = 120  # This counts dice. A full raid's rolls can come between a roll and its echo.
_MAY_HOLD_A_ROLL = re.compile(r"[0-9][)）]| rolled |x [dw][0-9]")
# These find the same in bytes. Each begins with a fixed and uncommon byte, which the search can skip ahead to,
# and takes the rest of its line, so that a line is found once.
_SIGNS = tuple(map(re.compile, (rb"\)(?<=[0-9]\)).*", "）.*".encode(), rb"\+(?<= \+) .*", rb"x [dw][0-9].*")))
_BLOCK = 256 * 1024
_SAMPLE = 20
_ROLLS_A_STEP = 20
_LONGEST_BYTES = 4 * LONGEST + 1  # What is left of a longer line is still too long to be read.
_UNBACKED = "A chat line with no roll from the game behind it. Anyone can type one."


@dataclass(slots=True)
class _Entry:
    roll: ChatRoll
    source: Source
    line: int
    is_paired: bool = False

    @property
    def is_echo(self) -> bool:
        return self.source == "group" and self.is_paired


def _partners(recent: deque[_Entry], reading: Reading, sources: tuple[Source, ...]) -> list[_Entry]:
    """Finds an unpaired die for each of this line's dice, or returns none at all."""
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


def _entries(lines: Iterable[str]) -> Iterator[_Entry]:
    recent: deque[_Entry] = deque()
    for number, line in enumerate(lines):
        if _MAY_HOLD_A_ROLL.search(line) and (reading := read_line(line)) is not None:
            _take(recent, reading, number)
            while len(recent) > _WINDOW:
                yield recent.popleft()
    yield from recent


def rolls_in(lines: Iterable[str]) -> Iterator[ChatRoll]:
    return (entry.roll for entry in _entries(lines) if not entry.is_echo)


def rolls_by_line(lines: Iterable[str]) -> dict[int, list[ChatRoll]]:
    """Returns the dice of each line that tells of a roll. A line that only repeats a roll has none."""
    found: dict[int, list[ChatRoll]] = {}
    for entry in _entries(lines):
        found.setdefault(entry.line, []).extend([] if entry.is_echo else [entry.roll])
    return found


def _take(recent: deque[_Entry], reading: Reading, line: int) -> None:
    doubt, partners = "", []
    if reading.source == "group":
        doubt, partners = _UNBACKED, _partners(recent, reading, ("server", "local"))
    elif reading.source == "local":
        # For an onlooker, the group line can come first. The game's line is never shown beside this one.
        partners = _partners(recent, reading, ("group",))
    for partner in partners:
        partner.is_paired = True
        if partner.source == "server":  # Without the add-on, only the group line tells of the bonus.
            partner.roll = replace(partner.roll, bonus=reading.dice[0].bonus, skill=reading.dice[0].skill)
    for die in reading.dice:
        roll = replace(die, doubt=doubt) if doubt and not die.doubt else die
        recent.append(_Entry(roll, reading.source, line, bool(partners)))


def lines_of(text: str) -> list[str]:
    return re.split(r"[\r\n\u2028\u2029]+", text)


def find_rolls(text: str) -> list[ChatRoll]:
    return list(rolls_in(lines_of(text)))


def rolls_in_stream(stream: BinaryIO) -> Iterator[ChatRoll]:
    """Reads a log of any size in flat memory. Real logs hold invalid bytes, which are passed over."""
    buffered = io.BufferedReader(stream, _BLOCK)  # type: ignore[type-var]
    encoding = files.encoding_of(buffered.peek(_BLOCK)[:4096])
    with buffered:
        blocks: Iterator[bytes] = iter(partial(buffered.read, _BLOCK), b"")
        if encoding.startswith(("utf-16", "utf-32")):  # Lines are found by their bytes, which these spread out.
            blocks = (text.encode() for text in codecs.iterdecode(blocks, encoding, "replace"))
        yield from rolls_in(_likely_lines(blocks))


def _likely_lines(blocks: Iterable[bytes]) -> Iterator[str]:
    """Yields the lines that may hold a roll. Nearly all of a log is prose, which is never split or decoded."""
    rest = b""
    for block in chain(blocks, [b"\n"]):
        data = rest + block.replace(b"\r", b"\n")
        end = data.rfind(b"\n") + 1
        signs = (found.start() for pattern in _SIGNS for found in pattern.finditer(data, 0, end))
        starts = sorted({data.rfind(b"\n", 0, sign) + 1 for sign in signs})
        likely = [data[start : data.index(b"\n", start)] for start in starts]
        # A few lines with accents say all that can be learnt of the encoding, and judging the rest is slow.
        sample = b"\n".join(islice((line for line in likely if not line.isascii()), _SAMPLE))
        yield from b"\n".join(likely).decode(files.encoding_of(sample) or "utf-8", "replace").split("\n")
        rest = data[end:][-_LONGEST_BYTES:]


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb", buffering=0) as stream:
            yield stream
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {files.cause_of(path, error)}.") from error


def rolls_in_file(path: Path) -> Iterator[ChatRoll]:
    with _opened(path) as stream:
        yield from rolls_in_stream(stream)


def reading_latest(path: Path, most: int) -> Work[list[ChatRoll]]:
    latest: deque[ChatRoll] = deque(maxlen=most)
    with _opened(path) as stream:
        for number, roll in enumerate(rolls_in_stream(stream)):
            latest.append(roll)
            if number % _ROLLS_A_STEP == 0 and not stream.closed and stream.seekable():
                yield stream.tell() / (os.fstat(stream.fileno()).st_size + 1)
    return list(latest)
