"""Turning Lua values into the JSON of `core/model/profile.py` and back, with nothing lost."""

import math
import re
from typing import Any
from urllib.parse import quote, unquote

from rollkeeper.core.model import profile
from rollkeeper.core.model.profile import BYTES, NUMBER, Key, Profile
from rollkeeper.wow.lua_table import BoolKey, LuaTable

_EXACT = 2**53
_NOT_UTF8 = re.compile("[\ud800-\udfff]")
_NUMERAL = r"-?(?:inf|[0-9]+(?:\.[0-9]+)?(?:e[+-]?[0-9]+)?)"
_SPECIAL_KEY = re.compile(rf"\[(?:(true|false)|({_NUMERAL})|bytes:(.*)|bytes|number)\]", re.DOTALL)


def _quoted(text: str) -> str:
    return quote(text, safe=" ,'!?:/", errors="surrogateescape")


def _json_key(key: object) -> Key:
    if isinstance(key, str):
        is_plain = (key.isascii() or not _NOT_UTF8.search(key)) and not _SPECIAL_KEY.fullmatch(key)
        return key if is_plain else f"[bytes:{_quoted(key)}]"
    if isinstance(key, BoolKey):
        return f"[{key.name.lower()}]"
    if key == 0:
        return 0
    return key if isinstance(key, int) and abs(key) < 10**15 else f"[{key!r}]"


def to_json(value: Any) -> Any:
    if isinstance(value, str):
        return value if value.isascii() or not _NOT_UTF8.search(value) else {BYTES: _quoted(value)}
    if isinstance(value, LuaTable):
        return profile.table({_json_key(key): to_json(item) for key, item in value.items()})
    if isinstance(value, float) and (value == 0 or math.isinf(value)):
        return {NUMBER: repr(value).removesuffix(".0")}
    return value


def _number(value: float | str) -> float:
    """Lua has one kind of number. Like the reader, this keeps a whole one as an `int`."""
    number = float(str(value))
    is_minus_zero = number == 0 and math.copysign(1, number) < 0
    return int(number) if number.is_integer() and abs(number) < _EXACT and not is_minus_zero else number


def _lua_key(key: Key) -> object:
    if isinstance(key, int) or not (found := _SPECIAL_KEY.fullmatch(key)):
        return key
    if found[1]:
        return BoolKey(found[1] == "true")
    if found[2]:
        return _number(found[2])
    return key if found[3] is None else unquote(found[3], errors="surrogateescape")


def to_lua(value: Any) -> Any:
    if profile.is_table(value):
        return LuaTable({_lua_key(key): to_lua(item) for key, item in profile.fields(value).items()})
    if isinstance(value, dict):
        if BYTES in value:
            return unquote(value[BYTES], errors="surrogateescape")
        return _number(value[NUMBER]) if re.fullmatch(_NUMERAL, value[NUMBER]) else value[NUMBER]
    return _number(value) if isinstance(value, int | float) and not isinstance(value, bool) else value


def read_profile(stored: LuaTable) -> Profile:
    return profile.as_profile(to_json(stored))


def tidied(written: Profile) -> Profile:
    """One table can be written in several ways by hand. This gives the way that import writes it."""
    return read_profile(to_lua(written))


def updated(stored: Any, wanted: Any) -> Any:
    """Returns `wanted` as Lua, with the order and the holes of `stored`, on which Lua's `#` depends."""

    def lay_out(old: Any, new: Any) -> Any:
        if not (isinstance(old, LuaTable) and isinstance(new, LuaTable)):
            return new
        made = LuaTable({key: lay_out(old.get(key), new[key]) for key in {**old, **new} if key in new})
        if old.keys() == new.keys():
            made.listed = old.listed
        return made

    return lay_out(stored, to_lua(wanted))
