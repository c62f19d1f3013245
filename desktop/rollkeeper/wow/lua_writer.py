"""Writing Lua 5.1. DiceMaster executes what it imports, so every string is escaped."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from rollkeeper.wow.lua_table import BoolKey, LuaTable

Plain: TypeAlias = "bool | float | str | Sequence[Plain] | Mapping[str, Plain] | None"

KEYWORD = re.compile(
    "and|break|do|else|elseif|end|false|for|function|if|in|local|nil|not|or|repeat|return|then|true|until|while"
)
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r"}
_AS_THE_GAME_DOES = re.compile(r'["\\\n\r\x00]')
# A pipe is written by number because the game's edit boxes and chat act on it.
_FOR_PASTING = re.compile(r'["\\|\x00-\x1f\x7f\udc80-\udcff]')
_UNSAFE_IN_CHAT = re.compile(r'["\\|%\x00-\x1f\x7f-\x9f\u2028\u2029]')


def escape(text: str, letters: re.Pattern[str] = _FOR_PASTING) -> str:
    def by_number(letter: str) -> str:
        return "".join(f"\\{byte:03}" for byte in letter.encode("utf-8", "surrogateescape"))

    return letters.sub(lambda found: _ESCAPES.get(found[0]) or by_number(found[0]), text)


def for_chat(text: str) -> str:
    return escape(text, _UNSAFE_IN_CHAT)


def _scalar(value: object, letters: re.Pattern[str]) -> str:
    if isinstance(value, str):
        return f'"{escape(value, letters)}"'
    if isinstance(value, BoolKey):
        value = value.value
    if isinstance(value, float) and math.isinf(value):
        return "1e999" if value > 0 else "-1e999"
    return "nil" if value is None else repr(value).lower().removesuffix(".0")


def _key(key: object) -> str:
    if isinstance(key, str) and re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", key) and not KEYWORD.fullmatch(key):
        return key
    return f"[{_scalar(key, _FOR_PASTING)}]"


def literal(value: Plain) -> str:
    """Writes a value on one line, as a code needs it."""
    if value is None or isinstance(value, int | float | str):
        return _scalar(value, _FOR_PASTING)
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{_key(key)}={literal(item)}" for key, item in value.items()) + "}"
    return "{" + ",".join(map(literal, value)) + "}"


def saved_variables(variables: LuaTable) -> bytes:
    """Writes a whole file, laid out as the game lays it out."""
    lines = [""]

    def write(start: str, value: object, end: str) -> None:
        if not isinstance(value, LuaTable):
            lines.append(start + _scalar(value, _AS_THE_GAME_DOES) + end)
            return
        lines.append(start + "{")
        listed = value.listed
        while listed + 1 in value:
            listed += 1
        for index in range(1, listed + 1):
            write("", value.get(index), ",")
        for key, item in value.items():
            if not (type(key) is int and 0 < key <= listed):
                write(f"[{_scalar(key, _AS_THE_GAME_DOES)}] = ", item, ",")
        lines.append("}" + end)

    for name, value in variables.items():
        write(f"{name} = ", value, "")
    return "\r\n".join([*lines, ""]).encode("utf-8", "surrogateescape")
