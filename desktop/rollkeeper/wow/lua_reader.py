"""A strict reader for Lua 5.1 data: literals and tables, and nothing that would have to be run."""

import re
from typing import Any

from rollkeeper.core.common.errors import InputError
from rollkeeper.core.common.files import MEGABYTE
from rollkeeper.core.common.work import Work, finish
from rollkeeper.wow.lua_table import BoolKey, LuaTable
from rollkeeper.wow.lua_writer import KEYWORD

LARGEST = 64 * MEGABYTE
DEEPEST = 200
_STEP = 10_000  # This many letters are read in one step.

# Possessive repeats keep every match linear, whatever the input.
# `|(?!)` is for Debian 12's Python 3.11.2, which otherwise keeps what a failed repeat had taken.
_LONG = "|".join(rf"\[{'=' * level}\[.*?\]{'=' * level}\]" for level in range(4))
_GAP = rf"\s*+(?:--(?>{_LONG}|(?!\[=*\[)[^\r\n]*+)\s*+|(?!))*+"
_SCALAR = (
    r""""(?:[^"\\\r\n]++|\\(?:\r\n|\n\r|.))*+"|'(?:[^'\\\r\n]++|\\(?:\r\n|\n\r|.))*+'"""
    r"|(?>-?(?:0[xX][0-9a-fA-F]+|(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d+)?))(?![\w.])"
    rf"|(?:true|false|nil)\b|(?>{_LONG})"
)
_KEY = rf"(?:\[(?![\[=]){_GAP}({_SCALAR}){_GAP}\]|([A-Za-z_]\w*+)){_GAP}={_GAP}"
_FLAGS = re.ASCII | re.DOTALL
# One whole entry a match: that is what makes it quick.
_ENTRY = re.compile(rf"{_GAP}(?:{_KEY}|(?!))?+(?:(\{{)|(?:({_SCALAR})|\}}){_GAP}([,;])?)", _FLAGS)
_SKIP, _SKIP_KEY = re.compile(_GAP, _FLAGS), re.compile(rf"{_GAP}(?:{_KEY})?", _FLAGS)
_ESCAPE = re.compile(rb"\\(\d{1,3}|\r\n|\n\r|.)", re.DOTALL)
_ESCAPED = {b"a": b"\a", b"b": b"\b", b"f": b"\f", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"v": b"\v"}
_ESCAPED |= dict.fromkeys((b"\r\n", b"\n\r", b"\r"), b"\n")
_WORDS = {"true": True, "false": False, "nil": None}


class LuaError(InputError):
    """Its message names the line of the fault."""


def read_variables(data: bytes) -> LuaTable:
    return finish(reading_variables(data))


def reading_variables(data: bytes) -> Work[LuaTable]:
    """Reads a SavedVariables file, which holds `Name = value` any number of times."""
    if len(data) > LARGEST:
        raise LuaError(f"it is over {LARGEST // MEGABYTE} MB")
    return (yield from _reading(data.decode("utf-8", "surrogateescape").removeprefix("\ufeff")))


def read_value(data: bytes) -> Any:
    variables = read_variables(b"value=" + data)
    if set(variables) - {"value"}:
        raise LuaError("there is more after the value")
    return variables.get("value")


def _unescape(found: re.Match[bytes]) -> bytes:
    if not found[1].isdigit():
        return _ESCAPED.get(found[1], found[1])
    if int(found[1]) > 255:
        raise ValueError(f"the escape \\{int(found[1])} is over 255")
    return bytes([int(found[1])])


def _scalar(token: str) -> Any:
    first = token[0]
    if first in "\"'":
        if "\\" not in token:
            return token[1:-1]
        raw = token[1:-1].encode("utf-8", "surrogateescape")
        return _ESCAPE.sub(_unescape, raw).decode("utf-8", "surrogateescape")
    if token in _WORDS:
        return _WORDS[token]
    if first == "[":
        fence = token.index("[", 1) + 1
        return re.sub(r"\r\n|\n\r|\r", "\n", token[fence:-fence]).removeprefix("\n")
    number = float.fromhex(token) if "x" in token or "X" in token else float(token)
    is_whole = number.is_integer() and abs(number) < 2**53 and not (number == 0 and first == "-")
    return int(number) if is_whole else number


def _key(token: str) -> Any:
    key = _scalar(token)
    if key is None:
        raise ValueError("a key is nil")
    return BoolKey(key) if isinstance(key, bool) else key


def _reading(text: str) -> Work[LuaTable]:
    root = table = LuaTable()
    parents: list[LuaTable] = []
    position, must_close, next_entry, step_end = 0, False, _ENTRY.match, _STEP
    try:
        while entry := next_entry(text, position):
            if position > step_end:
                step_end = position + _STEP
                yield position / len(text)
            bracketed, name, opens, token, separator = entry.groups()
            if opens is None and token is None:
                if bracketed or name or not parents:
                    break
                table = parents.pop()
            else:
                if must_close:
                    raise ValueError("a comma is missing before this")
                if name is not None:
                    if KEYWORD.fullmatch(name):
                        break
                    key = name
                elif not parents:
                    break
                elif bracketed is not None:
                    key = _key(bracketed)
                    if type(key) is int and 0 < key <= table.listed:
                        raise ValueError(f"entry {key} is given twice")
                else:
                    key = table.listed = table.listed + 1
                if opens:
                    if len(parents) >= DEEPEST:
                        raise ValueError(f"tables are nested over {DEEPEST} deep")
                    parents.append(table)
                    table[key] = table = LuaTable()
                elif (value := _scalar(token)) is None:
                    table.pop(key, None)
                else:
                    table[key] = value
            if separator == "," and not parents:
                raise ValueError("a comma stands outside any table")
            position, must_close = entry.end(), not (opens or separator) and bool(parents)
    except (ValueError, OverflowError) as fault:
        raise _error(text, _end_of(_SKIP, text, position), str(fault)) from fault
    if parents or _end_of(_SKIP, text, position) < len(text):
        raise _stuck(text, position)
    return root


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def _stuck(text: str, position: int) -> LuaError:
    position = _end_of(_SKIP_KEY, text, position)
    ahead = re.split("[\r\n]", text[position : position + 30])[0]
    if "}" not in text[position:] or not text[position:].strip("\0"):
        return _error(text, position, "it stops before its end, so it is cut off or is not Lua data")
    if ahead[:1] in ("'", '"'):
        return _error(text, position, "a string is not closed, or stands where it cannot")
    return _error(text, position, f"{ahead!a} is not plain data")


def _error(text: str, position: int, cause: str) -> LuaError:
    line = max(text.count("\n", 0, position), text.count("\r", 0, position)) + 1
    return LuaError(f"line {line}: {cause}")
