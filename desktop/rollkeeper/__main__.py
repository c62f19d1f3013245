"""Wires up the real dice, clock and folders. Imports wait until a command needs them, Qt above all."""

import builtins
import errno
import gc
import importlib
import io
import os
import random
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rollkeeper.cli.arguments import parse
from rollkeeper.core.common.errors import RollkeeperError

if TYPE_CHECKING:
    from rollkeeper.app.encounter.environment import Environment
    from rollkeeper.core.projections.board import Board


def _environment(seed: int | None = None) -> "Environment":
    from rollkeeper.app.encounter.environment import Environment

    dice = random.Random(seed)
    return Environment(lambda sides: dice.randint(1, sides), time.time)


def _home() -> Path:
    import platformdirs

    return Path(os.environ.get("ROLLKEEPER_HOME") or platformdirs.user_data_dir("Rollkeeper", appauthor=False))


def _draw(board: "Board") -> bytes:
    from rollkeeper.ui.launch import draw_board

    return draw_board(board)


def _import_qt() -> None:
    """Loads PySide without its hook, which reads the source of every later module for a feature that we do not use."""
    plain_import = builtins.__import__
    importlib.import_module("PySide6.QtCore")
    builtins.__import__ = plain_import


def _open_window() -> int:
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"  # Looking for them reads every installed package's list.
    # Launch makes many objects that all live on, and looking through them for garbage took a tenth of its time.
    gc.disable()
    try:
        _import_qt()
        from rollkeeper.ui import launch

        return launch.open_window(_home(), _environment())  # It turns the collector on again once the page is up.
    finally:
        gc.enable()


def _run(arguments: Namespace) -> int:
    if arguments.smoke_test:
        _import_qt()
        from rollkeeper.ui import launch

        return launch.smoke_test(arguments.smoke_test, _environment(seed=1))

    if arguments.command is None:
        return _open_window()

    if arguments.command == "rolls":
        from rollkeeper.cli.rolls import rolls

        return rolls(arguments)

    if arguments.command == "signups":
        from rollkeeper.cli.signups import signups

        return signups(arguments, _home())

    if arguments.command == "link":
        from rollkeeper.cli.link import install_link

        return install_link(arguments.folder)

    if arguments.command == "odds":
        from rollkeeper.cli.odds import odds

        return odds(arguments)

    if arguments.command in ("library", "events"):
        from rollkeeper.cli import stored

        return (stored.library if arguments.command == "library" else stored.events)(arguments, _home())

    from rollkeeper.app.game.installing import Installer
    from rollkeeper.cli import battles, characters

    match arguments.command:
        case "check":
            return characters.check(arguments)
        case "export":
            return characters.export(arguments)
        case "import":
            return characters.import_(arguments)
        case "install":
            return characters.install(arguments, Installer(_home(), time.time))
        case "play":
            return battles.play(arguments, lambda: _environment(arguments.seed))
        case "recap":
            return battles.recap(arguments, _environment(arguments.seed))
        case "forecast":
            return battles.forecast(arguments, _environment(arguments.seed))
        case _:
            return battles.board(arguments, _environment(arguments.seed), _draw)


def _is_a_closed_pipe(error: OSError) -> bool:
    is_windows_form = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_windows_form


def main(argv: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()  # A forecast's workers are this same program.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run(parse(argv))
        if sys.stdout is not None:  # The windowed program on Windows has none.
            sys.stdout.flush()  # A failure can still be handled here, but not at exit.
        return status
    except RollkeeperError as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        if not _is_a_closed_pipe(error):
            raise
        # The reader has gone, as `head` does. This keeps Python from complaining as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
