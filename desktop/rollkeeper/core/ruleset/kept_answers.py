"""Answers that the window keeps for later events. Each change is a record of the event too, so Undo takes it back."""

from collections.abc import Mapping
from typing import Any

from rollkeeper.core.model.events import Recorded
from rollkeeper.core.ruleset.system import Context

ITEM = "answers"  # They are stored under this name among a system's own items.
_PREFIX = "answer: "  # Such a record lists the answer from before this event, and then each change to it.


def _in_records(records: Mapping[str, Any]) -> dict[str, list[str | None]]:
    return {key.removeprefix(_PREFIX): value for key, value in records.items() if key.startswith(_PREFIX)}


def everything(records: Mapping[str, Any], own_items: Mapping[str, Any]) -> dict[str, str]:
    """Lists the answers by key. What is kept comes first, since a later event may have corrected this one."""
    found = {key: given[-1] for key, given in _in_records(records).items()} | own_items.get(ITEM, {})
    return {key: answer for key, answer in found.items() if answer is not None}


def find(context: Context, key: str) -> str | None:
    """Returns the answer for this exact key. A script is always asked."""
    return everything(context.state.records, context.own_items()).get(key) if context.live else None


def change(context: Context, key: str, answer: str | None) -> Recorded:
    """Keeps an answer, or with None forgets it."""
    return Recorded(_PREFIX + key, [*context.state.records.get(_PREFIX + key, [find(context, key)]), answer])


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, str | None]:
    """Says how the kept answers change when an event's records do, by a step, by Undo or by Redo."""
    old, new = _in_records(before), _in_records(after)
    undone = {key: given[0] for key, given in old.items() if key not in new}
    return undone | {key: given[-1] for key, given in new.items() if given != old.get(key)}
