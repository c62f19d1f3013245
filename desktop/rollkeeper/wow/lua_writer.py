"""Python values as Lua 5.1 literals. DiceMaster executes what it imports, so every string is escaped."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

Plain: TypeAlias = "bool | int | str | Sequence[Plain] | Mapping[str, Plain]"

_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r"}
_KEYWORD = re.compile(
    "and|break|do|else|elseif|end|false|for|function|if|in|local|nil|not|or|repeat|return|then|true|until|while"
)


def escape(text: str) -> str:
    # A pipe is written by number because the game's edit boxes and chat act on it.
    return re.sub(r'["\\|\x00-\x1f\x7f]', lambda found: _ESCAPES.get(found[0], f"\\{ord(found[0]):03}"), text)


def _key(name: str) -> str:
    bare = re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", name) and not _KEYWORD.fullmatch(name)
    return name if bare else f"[{literal(name)}]"


def literal(value: Plain) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, str):
        return f'"{escape(value)}"'
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{_key(key)}={literal(item)}" for key, item in value.items()) + "}"
    return "{" + ",".join(map(literal, value)) + "}"
