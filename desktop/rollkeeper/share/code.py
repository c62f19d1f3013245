"""The share code: a build in one word that fits a chat line.

`RK1-`, then in base 62: the byte 1, raw DEFLATE of the JSON `[system, name, data]`, and that JSON's CRC-32.
The number after `RK` is the format that the character needs, as in its file.
Letters and digits alone pass through Discord's formatting and the game's chat unchanged.
"""

import json
import re
import string
import zlib
from typing import Any

from rollkeeper.core.common import files, names
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.character import FORMAT, NEWEST_FORMAT, Character
from rollkeeper.core.ruleset.system import RuleSystem

LONGEST = 255
PATTERN = re.compile(r"(?<![A-Za-z0-9])RK([0-9]{1,3})-([A-Za-z0-9]*)")
_DIGITS = string.digits + string.ascii_letters
_RAW = -zlib.MAX_WBITS


@plain_data
class Shared:
    system: str
    name: str
    data: Any


def _encode(system: str, name: str, data: object, version: int = FORMAT) -> str:
    text = json.dumps([system, name, data], ensure_ascii=False, separators=(",", ":")).encode()
    packed = b"\x01" + zlib.compress(text, 9, _RAW) + zlib.crc32(text).to_bytes(4)
    number, digits = int.from_bytes(packed[: 2 * LONGEST]), []
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits.append(_DIGITS[digit])
    return f"RK{version}-{''.join(reversed(digits))}"


def encode(character: Character, system: RuleSystem, longest: int = LONGEST) -> str:
    """Makes a character's code, leaving out the realm and whatever flavour does not fit."""
    name = names.one_line(character.name)[:LONGEST]
    bare = system.characters.share_data(character, lambda data: False)
    while name and len(_encode(system.key, name, bare)) > LONGEST:
        name = name[:-1]
    data = system.characters.share_data(character, lambda data: len(_encode(system.key, name, data)) <= longest)
    if len(code := _encode(system.key, name, data, character.needed_format)) > LONGEST:
        raise InputError(f"{character.label} has too much on the sheet for a share code.")
    return code


def decode(found: re.Match[str]) -> Shared:
    shown = f"The share code {found[0][:14]}…"
    if int(found[1]) > NEWEST_FORMAT:
        raise InputError(f"{shown} is from a newer Rollkeeper. Update this one to read it.")
    number = 0
    for digit in found[2][: 2 * LONGEST]:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    packed = number.to_bytes((number.bit_length() + 7) // 8)
    try:
        text = zlib.decompress(packed[1:-4], _RAW)
        if int(found[1]) >= FORMAT and packed[0] == 1 and zlib.crc32(text).to_bytes(4) == packed[-4:]:
            system, name, data = json.loads(text)
            if files.is_nested_too_deeply([system, name, data]):
                raise InputError(f"{shown} is nested too deeply to be a build.")
            return Shared(str(system), str(name), data)
    except (zlib.error, ValueError, TypeError, RecursionError):
        pass
    raise InputError(f"{shown} is incomplete: it was cut short or changed. Ask for it again.")
