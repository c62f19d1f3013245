"""A free-form character's part of a share code: as many of the profile's short fields as fit."""

from collections.abc import Callable
from typing import Any

from rollkeeper.systems.dicemaster.character import DiceMasterCharacter

_KEYS = ("health", "healthMax", "armor", "dice")


def share_data(character: DiceMasterCharacter, fits: Callable[[object], bool]) -> object:
    data: dict[str, Any] = {}
    for key in _KEYS:
        if key in character.profile and fits(more := {**data, key: character.profile[key]}):
            data = more
    return data


def from_share(data: Any) -> dict[str, object]:
    return {"profile": data}
