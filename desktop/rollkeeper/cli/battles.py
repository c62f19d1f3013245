"""The commands that play a script. Each returns its exit status."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing

from rollkeeper import systems
from rollkeeper.app import scripts
from rollkeeper.app.encounter import Encounter, Surroundings
from rollkeeper.app.log import entries_of
from rollkeeper.app.report import report
from rollkeeper.core import files
from rollkeeper.core.board import Board, board_of
from rollkeeper.core.errors import InputError
from rollkeeper.core.state import State
from rollkeeper.core.veil import Veil
from rollkeeper.share import chat, discord, html
from rollkeeper.storage.database import Database


def play(arguments: Namespace, surroundings: Callable[[], Surroundings]) -> int:
    status = 0
    for path in arguments.scripts:
        with closing(Database()) as scratch:
            played = scripts.play(path, scratch, surroundings())
        encounter = played.encounter
        if arguments.json:
            state = (
                report(encounter.state, encounter.system)
                if encounter
                else report(State(), systems.load(systems.DEFAULT))
            )
            error = {"error": {"line": played.fault.line, "message": played.fault.message}} if played.fault else {}
            print(json.dumps(state | error, ensure_ascii=False))
        elif encounter is not None:
            _print_story(encounter, f"{path}\n" if len(arguments.scripts) > 1 else "")
        if played.fault:
            print(played.complaint, file=sys.stderr)
            status = 1
    return status


def _print_story(encounter: Encounter, heading: str) -> None:
    log = (entry.text if entry.tone == "round" else f"  {entry.text}" for entry in entries_of(encounter.log))
    print(heading + "\n".join([*log, "", *discord.lines(board_of(encounter.state, encounter.system)), ""]))


def board(arguments: Namespace, surroundings: Surroundings, draw: Callable[[Board], bytes]) -> int:
    with closing(Database()) as scratch:
        played = scripts.play(arguments.script, scratch, surroundings)
    if played.fault or played.encounter is None:
        raise InputError(played.complaint)
    shown = Veil(played.encounter.state).board(played.encounter.system)
    match arguments.form:
        case "png":
            data = draw(shown)
        case "html":
            data = html.page(shown).encode()
        case form:
            data = ("\n".join(chat.status(shown) if form == "chat" else discord.messages(shown)) + "\n").encode()
    if arguments.output:
        files.write_bytes(arguments.output, data)
    elif arguments.form == "png" and sys.stdout.isatty():
        raise InputError("A picture cannot be printed to the terminal. Name a file with -o.")
    else:
        sys.stdout.buffer.write(data)
    return 0
