"""Telling whether the game is running. Only the names of processes are asked for."""

import re
from pathlib import Path

import psutil

from rollkeeper.core.common.errors import RollkeeperError

_GAME = re.compile(r"Wow(Classic)?[TB]?(-64|-ARM64)?\.exe|World of Warcraft(?! Launcher)( [\w ]+)?", re.IGNORECASE)
# These stand beside the game's program, but never write a save.
_TOOL = re.compile(r"launcher|error|repair|updat|unins|voiceproxy|wowup|rollkeeper", re.IGNORECASE)
_LINUX_NAME = 15  # Linux cuts the name of a process to this length.


def is_the_game(process_name: str) -> bool:
    return _GAME.fullmatch(process_name.strip()) is not None


def process_names() -> list[str]:
    return [process.info["name"] or "" for process in psutil.process_iter(["name"])]


def _programs(place: Path) -> set[str]:
    client = next((each.parent for each in place.absolute().parents if each.name.lower() == "wtf"), place)
    found = [*client.glob("*.[eE][xX][eE]"), *client.glob("*.app/Contents/MacOS/*")]
    whole = {each.name.lower() for each in found if not _TOOL.search(each.name)}
    return whole | {name[:_LINUX_NAME] for name in whole}


def game_is_running(*places: Path) -> bool:
    """A place is a client's folder or a save in it. That client's programs count too, since one may be renamed."""
    try:
        programs = {name for place in places for name in _programs(place)}
        return any(is_the_game(name) or name.lower() in programs for name in process_names())
    except (OSError, psutil.Error) as error:
        raise RollkeeperError(f"Rollkeeper cannot tell whether the game is running: {error}") from error
