"""A whole character as a few Discord messages, for what a share code cannot hold.

Each message has `RKL1-`, the CRC-32 of the whole, its own number and their count, and a piece of the packed file.
"""

import re
import zlib
from collections.abc import Iterator
from typing import Any

from rollkeeper.core.common import names, packing
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.model.character import Character

VERSION = 1
PATTERN = re.compile(r"RKL([0-9]{1,3})-([0-9a-f]{8})-([0-9]{1,4})of([0-9]{1,4})-([A-Za-z0-9+/]*)")
_PIECE = 1850  # A Discord message holds 2,000 letters.


def messages(character: Character) -> list[str]:
    packed = packing.pack(character.model_dump(mode="json", exclude={"profile_as_imported", "portrait", "backstory"}))
    pieces = [packed[start : start + _PIECE] for start in range(0, len(packed), _PIECE)]
    name = re.sub(r"[^\w' -]|_", "", character.label)[:40]
    return [
        f"{name}, for Rollkeeper: RKL{VERSION}-{zlib.crc32(packed.encode()):08x}-{number}of{len(pieces)}-{piece}"
        for number, piece in enumerate(pieces, 1)
    ]


def read(text: str) -> Iterator[Any | InputError]:
    """Yields each character file in a thread, or why it cannot be read. The messages may be in any order."""
    found: dict[tuple[int, str, int], dict[int, str]] = {}
    for version, check, number, count, piece in PATTERN.findall(text):
        pieces = found.setdefault((int(version), check, int(count)), {})
        pieces[int(number)] = max(piece, pieces.get(int(number), ""), key=len)  # A reply quotes only the start.
    for (version, check, count), pieces in found.items():
        shown, numbers = f"The long text RKL{version}-{check}", range(1, count + 1)
        try:
            if version > VERSION:
                raise InputError("it is from a newer Rollkeeper")
            if missing := [str(number) for number in numbers if number not in pieces]:
                raise InputError(f"of its {count} messages, it lacks number {names.listing(missing, most=8)}")
            yield packing.unpack("".join(pieces[number] for number in numbers))
        except InputError as error:
            yield InputError(f"{shown} cannot be read: {error}.")
