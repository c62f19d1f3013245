"""Writing Lua 5.1. DiceMaster executes what it imports, so every string is escaped."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from rollkeeper.wow.lua_table import BoolKey, LuaTable

Plain: TypeAlias = "bool | int | str | Sequence[Plain] | Mapping[str, Plain]"

KEYWORD = re.compile(
    "and|break|do|else|elseif|end|false|for|function|if|in|local|nil|not|or|repeat|return|then|true|until|while"
)
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r"}
_AS_THE_GAME_DOES = re.compile(r'["\\\n\r\x00]')
# A pipe is written by number because the game's edit boxes and chat act on it.
_FOR_PASTING = re.compile(r'["\\|\x00-\x1f\x7f]')


def escape(text: str, letters: re.Pattern[str] = _FOR_PASTING) -> str:
    return letters.sub(lambda found: _ESCAPES.get(found[0], f"\\{ord(found[0]):03}"), text)


def _scalar(value: object, letters: re.Pattern[str]) -> str:
    if isinstance(value, str):
        return f'"{escape(value, letters)}"'
    if isinstance(value, BoolKey):
        value = value.value
    if isinstance(value, float) and math.isinf(value):
        return "1e999" if value > 0 else "-1e999"
    return "nil" if value is None else repr(value).lower().removesuffix(".0")


def _key(name: str) -> str:
    bare = re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", name) and not KEYWORD.fullmatch(name)
    return name if bare else f"[{literal(name)}]"


def literal(value: Plain) -> str:
    """Writes a value on one line, as a code needs it."""
    if isinstance(value, int | str):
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
