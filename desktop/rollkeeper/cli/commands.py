"""The commands, each returning its exit status."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from rollkeeper import systems
from rollkeeper.app import character_file, exports, scripts
from rollkeeper.app.encounter import Encounter, Surroundings
from rollkeeper.app.report import report
from rollkeeper.core import files
from rollkeeper.core.board import Board, board_of
from rollkeeper.core.character import Character, Problem, standing
from rollkeeper.core.errors import InputError
from rollkeeper.core.state import State
from rollkeeper.share import chat, discord, html
from rollkeeper.storage.database import Database


def _print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


def _complain(path: Path, problems: list[Problem]) -> None:
    for problem in problems:
        print(f"{path}: {'warning: ' if problem.severity == 'warning' else ''}{problem}", file=sys.stderr)


def check(arguments: Namespace) -> int:
    character = character_file.read(arguments.file)
    problems = character_file.problems(character)
    _complain(arguments.file, problems)
    if standing(problems) != "ready":
        return 1
    print(f"{character.label} is a legal and complete {systems.load(character.system).title} character.")
    return 0


def _exportable(path: Path) -> Character:
    """A draft is let through with its problems named; an illegal build is not."""
    character = character_file.read(path)
    problems = character_file.problems(character)
    _complain(path, problems)
    if standing(problems) == "illegal":
        raise InputError(f"{path}: is not a legal character, so nothing was done.")
    return character


def export(arguments: Namespace) -> int:
    character = _exportable(arguments.file)
    if arguments.json:
        _print_json(exports.everything(character, tidy=arguments.tidy_uses))
    elif arguments.form == "codes":
        print(exports.codes_text(character, tidy=arguments.tidy_uses), end="")
    else:
        print(exports.text(character), end="")
    return 0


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
            _print_json(state | error)
        elif encounter is not None:
            _print_story(encounter, f"{path}\n" if len(arguments.scripts) > 1 else "")
        if played.fault:
            print(played.complaint, file=sys.stderr)
            status = 1
    return status


def _print_story(encounter: Encounter, heading: str) -> None:
    log = (line.text if line.tone == "round" else f"  {line.text}" for step in encounter.log for line in step.lines)
    print(heading + "\n".join([*log, "", *discord.lines(board_of(encounter.state, encounter.system)), ""]))


def board(arguments: Namespace, surroundings: Surroundings, draw: Callable[[Board], bytes]) -> int:
    with closing(Database()) as scratch:
        played = scripts.play(arguments.script, scratch, surroundings)
    if played.fault or played.encounter is None:
        raise InputError(played.complaint)
    shown = board_of(played.encounter.state, played.encounter.system)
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
