"""Raid-Helper's JSON export, in its old and new spelling."""

import json
import re

from rollkeeper.core.common.errors import InputError
from rollkeeper.signups import listed
from rollkeeper.signups.entry import Entry

# Guilds' sites keep the export as a script's variable, perhaps under a comment.
_START = re.compile(r"(?:\s|//.*+)*+(?:[\w ]{1,80}=\s*+)?(?=\{|\[\s*+\{)")
_KEY = re.compile(r'"sign[uU]ps"\s*:\s*\[')


def read(text: str) -> list[Entry] | None:
    """Numbers the entries by their place in the list, since the whole file is often one line."""
    if not ((start := _START.match(text)) and _KEY.search(text)):
        return None
    try:
        data, _ = json.JSONDecoder(strict=False).raw_decode(text, start.end())
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: Raid-Helper's JSON is cut short or damaged: {error.msg}.") from error
    except (RecursionError, ValueError) as error:
        raise InputError("Raid-Helper's JSON is damaged: it is nested too deeply, or has a huge number.") from error
    if isinstance(data, dict):
        data = data["postedEvents"] if isinstance(data.get("postedEvents"), list) else [data]
    events = []
    for event in data:
        people = event.get("signUps", event.get("signups")) if isinstance(event, dict) else None
        if isinstance(people, list) and "system" not in event:  # A character file may have keys of its own.
            title = f"{_text(event, 'title')} {_text(event, 'date')}"
            events.append(listed.Event(title, [_entry(place, each) for place, each in enumerate(people, 1)]))
    return listed.of_last_event(events) if events else None


def _text(record: object, key: str) -> str:
    value = record.get(key) if isinstance(record, dict) else None
    return value if isinstance(value, str) else ""


def _entry(place: int, record: object) -> Entry:
    name, role = _text(record, "name"), _text(record, "className") or _text(record, "class")
    text = ", ".join(filter(None, (name, role))) or f"Sign-up {place}"
    return listed.person(place, text, name, role, _text(record, "status"))
