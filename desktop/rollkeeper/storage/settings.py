"""Every setting, with its stored key, its type and its default.

Each is a row of its own and is read afresh, so two open copies of the app never overwrite each other's other settings.
The window reads some before its first paint, which is too early to import pydantic.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypedDict, TypeVar, get_args, get_origin, is_typeddict

from rollkeeper.core.common import palette
from rollkeeper.storage.database import Database

_T = TypeVar("_T")
TEXT_SIZES = (90, 100, 115, 130, 150)  # These are percentages.


class PanelState(TypedDict, total=False):
    """What a player has spent, ticked and chosen in the panel."""

    spent: dict[str, int]
    ticked: list[str]
    rules: dict[str, str]
    began: dict[str, int]  # The character's profile gave its bars these values, from which `spent` counts.
    turns_left: dict[str, int]  # These two hold the cooldowns, by trait.
    ready_at: dict[str, int]


def _is_of_type(value: Any, kind: Any) -> bool:
    if is_typeddict(kind):
        fields = kind.__annotations__
        return isinstance(value, dict) and all(_is_of_type(value[key], fields[key]) for key in fields if key in value)
    if get_origin(kind) is dict:
        return isinstance(value, dict) and all(_is_of_type(each, get_args(kind)[1]) for each in value.values())
    if get_origin(kind) is list:
        return isinstance(value, list) and all(_is_of_type(each, get_args(kind)[0]) for each in value)
    return kind is Any or type(value) is kind


@dataclass(frozen=True)
class Setting(Generic[_T]):
    database: Database
    key: str
    kind: type[_T]
    default: _T
    choices: Collection[_T] | None = None

    def get(self) -> _T:
        """Returns the stored value, or the default if that is missing, damaged or not allowed."""
        value: _T = self.database.setting(self.key)
        is_allowed = _is_of_type(value, self.kind) and (self.choices is None or value in self.choices)
        return value if is_allowed else self.default

    def set(self, value: _T) -> None:
        self.database.set_setting(self.key, value)

    def of(self, owner: int | str) -> Self:
        """Returns the setting of one character or window."""
        return replace(self, key=f"{self.key}:{owner}")


class Settings:
    """The keys are stored, so they never change. An id of 0 stands for none."""

    def __init__(self, database: Database) -> None:
        self.theme = Setting(database, "theme", str, palette.DEFAULT, palette.THEMES)
        self.text_size = Setting(database, "text size", int, 100, TEXT_SIZES)
        self.shortcuts = Setting(database, "shortcuts", dict[str, str], {})
        self.page = Setting(database, "page", str, "")
        self.strip = Setting(database, "strip", bool, False)
        self.system = Setting(database, "system", str, "")
        self.encounter = Setting(database, "encounter", int, 0)
        self.character = Setting(database, "character", int, 0)
        self.character_listing = Setting(database, "listed", dict[str, Any], {})  # See `StoredCharacters`.
        self.hosts = Setting(database, "hosts", list[str], [])
        self.aliases = Setting(database, "aliases", dict[str, str], {})
        self.last_folder = Setting(database, "folder", str, "")
        self.game_folder = Setting(database, "game folder", str, "")
        self.tidy_uses = Setting(database, "tidy uses", bool, False)
        self.auto_copy = Setting(database, "auto-copy", bool, False)
        self.watch_clipboard = Setting(database, "watch the clipboard", bool, False)
        self.link_parts = Setting(database, "link-parts", list[str], [])  # See `link_message.PARTS`.
        self.link_timer = Setting(database, "link-timer", int, 0, range(3601))  # This is in seconds.
        self.link_moves_on = Setting(database, "link-moves-on", bool, False)
        self.minecraft_log = Setting(database, "minecraft log", str, "")  # It is the path that is followed, if any.
        self.last_status = Setting(database, "status-told", list[int], [])  # It holds an encounter's id and a step.
        self.last_result = Setting(database, "result-told", list[int], [])  # See `announcements.bookmark`.
        self.turn_seconds = Setting(database, "turn-seconds", int, 0)
        self.phase_seconds = Setting(database, "phase-seconds", int, 0)
        self.panel_on_top = Setting(database, "panel-on-top", bool, False)
        # There is one of these for each window or character, which `of` picks.
        self.geometry = Setting(database, "place", str, "")
        self.narrated = Setting(database, "narrated", list[int], [])  # There is one for each event.
        # For each event, it holds the channel that the host last chose, and the scene in which they chose it.
        self.narration_channel = Setting(database, "narration channel", dict[str, str], {})
        self.avatar = Setting(database, "avatar", str, "")
        self.steps_done = Setting(database, "ticks", list[str], [])
        self.panel = Setting(database, "playing", PanelState, PanelState())
