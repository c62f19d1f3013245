"""Finding Minecraft's `latest.log`, and reading the rolls that the server adds to it."""

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from rollkeeper.core.common import files, names
from rollkeeper.wow.chat_line import LONGEST, ChatRoll, read_line

_LAUNCHERS = (
    "AppData/Roaming/.minecraft",
    "Library/Application Support/minecraft",
    ".minecraft",
    ".var/app/com.mojang.Minecraft/.minecraft",
)
_BLOCK = 256 * 1024  # No more is read at one look, so that a flood of lines cannot hold up the window.
_HEAD = 256  # A log begins with the time, so its first bytes tell it from the one before.
_CHAT = re.compile(r"\[([0-9]{2}:[0-9]{2}:[0-9]{2})\] \[Render thread/INFO\]: (?:\[System\] )?\[CHAT\] (.*)")
_COLOUR = re.compile("§.")
_FROM_A_PLAYER = ("<", "* ", "[Not Secure]")  # These begin chat and emotes.
_ROLLER = re.compile(r"(\w[\w '’.-]{0,79}?) (rolled .*)")
_LIKE_A_ROLL = re.compile(r"(?i:roll)\w*\b.*(?:[0-9]|\bX\b)")


def find(home: Path) -> Path | None:
    """Returns the newest log in the places where the game's own launcher keeps one."""
    logs = (home / folder / "logs" / "latest.log" for folder in _LAUNCHERS)
    return max(filter(os.path.isfile, logs), key=os.path.getmtime, default=None)


@dataclass(slots=True)
class News:
    rolls: list[ChatRoll] = field(default_factory=list)
    near_misses: list[str] = field(default_factory=list)  # These lines speak of a roll in a form that is not known.


def read(lines: list[str]) -> News:
    news = News()
    for line in lines:
        if len(line) > LONGEST or not (chat := _CHAT.fullmatch(line.rstrip())):
            continue
        text = names.one_line(_COLOUR.sub("", chat[2]))
        if text.startswith(_FROM_A_PLAYER):
            continue
        if roll := _roll(text):
            news.rolls.append(replace(roll, stamp=chat[1]))
        elif _LIKE_A_ROLL.search(text):
            news.near_misses.append(text)
    return news


def _roll(text: str) -> ChatRoll | None:
    """Reads the name apart from the dice, since what is true of names in World of Warcraft does not hold here."""
    found = _ROLLER.fullmatch(text)
    reading = read_line(f"Someone {found[2]}") if found else None
    if found is None or reading is None or not reading.dice[0].pool or reading.dice[0].who != "Someone":
        return None
    return replace(reading.dice[0], who=found[1])


class Tail:
    """Gives the lines added to a file from now on. It never keeps the file open, as the game renames it at restart."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen: tuple[int, int, int] | None = None
        self._head, self._offset, self._is_mid_line = b"", 0, False
        self._has_begun = False

    def new_lines(self) -> list[str]:
        """Raises OSError while the file cannot be read. Whatever it holds when it is first read is old."""
        status = self.path.stat()
        if (now := (status.st_ino, status.st_size, status.st_mtime_ns)) == self._seen:
            return []
        with self.path.open("rb") as stream:
            head = stream.read(_HEAD)
            if not self._has_begun:
                self._offset = stream.seek(0, os.SEEK_END)
                stream.seek(max(0, self._offset - 1))
                self._is_mid_line = stream.read(1) not in (b"", b"\n")
            elif status.st_size < self._offset or not head.startswith(self._head):
                self._offset, self._is_mid_line = 0, False
            self._head, self._has_begun = head, True
            stream.seek(self._offset)
            data = stream.read(_BLOCK)
        self._seen = now if len(data) < _BLOCK else None
        return self._whole_lines(data)

    def _whole_lines(self, data: bytes) -> list[str]:
        """Leaves an unfinished line for the next look, unless it is too long to be chat."""
        whole = data[: data.rfind(b"\n") + 1]
        if not whole:
            if len(data) == _BLOCK:
                self._offset, self._is_mid_line = self._offset + _BLOCK, True
            return []
        self._offset += len(whole)
        lines = whole.decode(files.encoding_of(whole) or "utf-8", "replace").split("\n")[:-1]
        was_mid_line, self._is_mid_line = self._is_mid_line, False
        return lines[1:] if was_mid_line else lines
