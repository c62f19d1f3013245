"""What may be typed after `rollkeeper`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from rollkeeper.app.forecast import GUESSED_PACE


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # Slow to import, and needed only here.

        print(f"Rollkeeper {version('rollkeeper')}")
        parser.exit()


def _matching(pattern: Path) -> list[Path]:
    """Windows' shells leave `*.rk` to the program. No file there has `*` or `?` in its name."""
    if sys.platform != "win32" or not {"*", "?"} & set(pattern.name):
        return [pattern]
    return sorted(pattern.parent.glob(pattern.name.replace("[", "[[]").replace("**", "*"))) or [pattern]


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    if not (sys.argv[1:] if argv is None else argv):  # The window need not wait for the parser to be built.
        return argparse.Namespace(command=None, smoke_test=None)
    parser = argparse.ArgumentParser(
        prog="rollkeeper",
        description="A companion for World of Warcraft roleplay events. With no command, opens the window.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    parser.add_argument("--smoke-test", metavar="DIR", type=Path, help="save a picture of each view in DIR")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, help: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=help, description=help, allow_abbrev=False)

    check = command("check", "say whether a character is legal and complete")
    check.add_argument("file", metavar="FILE", type=Path)

    export = command("export", "print a character for DiceMaster")
    export.add_argument("file", metavar="FILE", type=Path)
    form = export.add_mutually_exclusive_group()
    form.add_argument(
        "--as", dest="form", choices=["text", "codes", "run", "share", "discord"], help="one form (default: text)"
    )
    form.add_argument("--json", action="store_true", help="every form, as one JSON object")

    import_ = command("import", "print the characters in share codes, a sign-up list, a CSV or a DiceMaster save")
    import_.add_argument("file", metavar="FILE", help="- reads standard input")

    install = command("install", "write a character into a DiceMaster save, with the game closed")
    install.add_argument("file", metavar="FILE", type=Path)
    install.add_argument("save", metavar="SAVE", type=Path)
    install.add_argument("--character", required=True, metavar='"Name - Realm"', help="who gets it in the game")
    install.add_argument("--dry-run", action="store_true", help="only show what would change")
    install.add_argument("--keep-game", action="store_true", help="where both sides changed a value, keep the game's")

    for exporting in (export, install):
        exporting.add_argument("--tidy-uses", action="store_true", help="show no count for a trait with over 3 uses")
        exporting.add_argument("--with-scripts", action="store_true", help="carry the Lua in effects, once you read it")

    link = command("link", "install or update the Rollkeeper Link add-on")
    link.add_argument("folder", metavar="FOLDER", type=Path, help="one client's folder, such as _retail_")

    rolls = command("rolls", "list the dice in a chat log or pasted chat")
    rolls.add_argument("file", metavar="FILE", help="- reads standard input")
    rolls.add_argument("--json", action="store_true", help="as one JSON object")

    signups = command("signups", "list everyone in a sign-up list, a sign-up bot's export or a spreadsheet")
    signups.add_argument("file", metavar="FILE", help="- reads standard input")
    signups.add_argument("--system", help="whose traits to look for (default: the system that fits best)")
    signups.add_argument("--json", action="store_true", help="as one JSON object")

    play = command("play", "run battle scripts")
    play.add_argument("scripts", metavar="SCRIPT", type=Path, nargs="+")
    play.add_argument("--json", action="store_true", help="one line of JSON for each script")

    board = command("board", "print the initiative board after a script")
    board.add_argument("script", metavar="SCRIPT", type=Path)
    board.add_argument(
        "--as", dest="form", choices=["chat", "discord", "html", "png", "call", "result", "link"], default="chat"
    )
    parts = "with --as link, what Link sends: all, or some of chat,health,banner,notes,bar (default: chat)"
    board.add_argument("--parts", default="chat", help=parts)
    board.add_argument("-o", "--output", metavar="FILE", type=Path, help="write to FILE")

    recap = command("recap", "print the recap of a script, as the players may know it")
    recap.add_argument("script", metavar="SCRIPT", type=Path)
    recap.add_argument("--as", dest="form", choices=["discord", "markdown", "html"], default="discord")

    odds = command("odds", "print exact odds; `odds SYSTEM --help` lists that system's flags")
    odds.add_argument("--json", action="store_true", help="as one JSON object")
    odds.add_argument("system", metavar="SYSTEM")
    odds.add_argument("options", metavar="FLAG", nargs=argparse.REMAINDER)

    forecast = command("forecast", "play a battle many times, from the state after a script")
    forecast.add_argument("script", metavar="SCRIPT", type=Path)
    forecast.add_argument("--battles", metavar="N", type=int, default=2000, help="how many (default: 2000)")
    pace = "how long a turn takes (default: %(default)s)"
    forecast.add_argument("--turn-seconds", metavar="N", type=int, default=GUESSED_PACE.turn, help=pace)
    pace = "how long a phase takes (default: %(default)s)"
    forecast.add_argument("--phase-seconds", metavar="N", type=int, default=GUESSED_PACE.phase, help=pace)
    forecast.add_argument("--json", action="store_true", help="as one JSON object")

    for name, what in (("library", "the characters in your library"), ("events", "your stored events, oldest first")):
        command(name, f"list {what}").add_argument("--json", action="store_true", help="in full, as one JSON list")

    for scripted in (play, board, recap, forecast):
        scripted.add_argument("--seed", type=int, help="make the app's dice repeatable")

    arguments = parser.parse_args(argv)
    if arguments.smoke_test and arguments.command:
        parser.error("--smoke-test takes no command")
    if arguments.command == "play":
        arguments.scripts = [path for pattern in arguments.scripts for path in _matching(pattern)]
    return arguments
