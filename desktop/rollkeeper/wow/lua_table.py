"""Lua values in Python. Strings are decoded with `surrogateescape`, so bytes that are not UTF-8 survive."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any


class BoolKey(Enum):
    """In Lua, [true] and [1] are different keys. In a Python dictionary they would be one."""

    FALSE = False
    TRUE = True


class LuaTable(dict[Any, Any]):
    # How many entries were written as a list, holes included. Lua's `#` depends on it.
    listed = 0

    def in_order(self) -> list[Any]:
        """Returns the values at 1, 2, 3 and so on, passing over holes."""
        return [self[key] for key in sorted(key for key in self if type(key) is int and key > 0)]

    def table(self, key: object) -> "LuaTable":
        """Returns the table at `key`, or an empty one that is not attached."""
        found = self.get(key)
        return found if isinstance(found, LuaTable) else LuaTable()

    def made(self, key: object) -> "LuaTable":
        """Returns the table at `key`, and attaches an empty one first if there is none."""
        found = self[key] = self.table(key)
        return found


def from_plain(value: object) -> Any:
    if isinstance(value, Mapping):
        return LuaTable({key: from_plain(item) for key, item in value.items()})
    if isinstance(value, Sequence) and not isinstance(value, str):
        return LuaTable(enumerate(map(from_plain, value), 1))
    return value
