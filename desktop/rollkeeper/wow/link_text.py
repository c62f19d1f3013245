"""The one line of text in which Rollkeeper and Link pass records to each other. `Text.lua` is its other half.

Records are parted by `;` and their fields by `~`. The last record is a checksum, which shows a text that was cut off.
"""

import string
import zlib
from collections.abc import Iterable, Sequence
from urllib.parse import quote, unquote

from rollkeeper.core.common.errors import InputError

TO_LINK, FROM_LINK = "RKLINK1", "RKRAID1"
# The game's text box doubles a pipe, and may take a backslash as an escape.
_UNESCAPED = " " + "".join(sign for sign in string.punctuation if sign not in "%;~|\\")
_END = ";end~"


def write(heading: str, records: Iterable[Sequence[str | int]]) -> str:
    # `quote` never escapes a tilde.
    written = ("~".join(quote(str(each), _UNESCAPED).replace("~", "%7E") for each in fields) for fields in records)
    body = ";".join([heading, *written])
    return f"{body}{_END}{zlib.adler32(body.encode())}"


def read(heading: str, text: str) -> list[list[str]]:
    body, _, checksum = text.strip().rpartition(_END)
    if checksum != str(zlib.adler32(body.encode(errors="replace"))):
        raise InputError("That text from Rollkeeper Link is cut off or changed. Copy it again in the game.")
    first, *records = body.split(";")
    if first != heading:
        raise InputError("That text is from another version of Rollkeeper Link. Install Link again from here.")
    return [[unquote(each) for each in record.split("~")] for record in records]
