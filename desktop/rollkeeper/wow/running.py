"""Whether the game is running. Only the names of processes are looked at; none is opened."""

import csv
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rollkeeper.core.errors import RollkeeperError

_GAME = re.compile(r"Wow(Classic)?[TB]?(-64|-ARM64)?\.exe|World of Warcraft(?! Launcher)( [\w ]+)?", re.IGNORECASE)


def is_the_game(process_name: str) -> bool:
    return _GAME.fullmatch(process_name.strip()) is not None


def _output_of(*command: str) -> list[str]:
    no_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    done = subprocess.run(command, capture_output=True, check=True, timeout=10, creationflags=no_console)
    if not done.stdout.strip():  # A true list has Rollkeeper itself in it.
        raise subprocess.SubprocessError(f"{command[0]} listed nothing.")
    return done.stdout.decode(errors="replace").splitlines()


def process_names(platform: str) -> Iterator[str]:
    if platform == "win32":
        yield from (row[0] for row in csv.reader(_output_of("tasklist", "/FO", "CSV", "/NH")) if row)
    elif platform == "linux":
        for name in Path("/proc").glob("[0-9]*/comm"):
            with suppress(OSError):  # It has ended meanwhile.
                yield name.read_text("utf-8", "replace")
    else:
        yield from _output_of("ps", "-axco", "comm=")


def game_is_running() -> bool:
    try:
        return any(map(is_the_game, process_names(sys.platform)))
    except (OSError, subprocess.SubprocessError) as error:
        raise RollkeeperError(f"Rollkeeper cannot tell whether the game is running: {error}") from error
