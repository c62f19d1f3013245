"""JSON squeezed into one word of Base64, which neither an editor nor Discord's formatting disturbs."""

import base64
import json
import zlib
from typing import Any

from rollkeeper.core.common import files
from rollkeeper.core.common.errors import InputError

_LARGEST = 16 * files.MEGABYTE


def pack(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def unpack(word: str) -> Any:
    inflater = zlib.decompressobj()
    try:
        value = json.loads(inflater.decompress(base64.b64decode(word + "=="), _LARGEST))
        json.dumps(value, ensure_ascii=False).encode()
    except (ValueError, zlib.error, RecursionError) as error:
        raise InputError("it was cut short or changed") from error
    if not inflater.eof or files.is_nested_too_deeply(value):
        raise InputError("it was cut short or changed")
    return value
