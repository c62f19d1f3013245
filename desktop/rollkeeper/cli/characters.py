"""The commands that read a character. Each returns its exit status."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from rollkeeper import systems
from rollkeeper.app.game import exports, installing
from rollkeeper.app.library import character_file, importing
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.model.character import Character, standing
from rollkeeper.wow import codes, dicemaster, lua_reader


def _read(path: Path) -> tuple[Character, str]:
    """Reads a character, prints its problems, and returns it with its standing."""
    character = character_file.read(path)
    problems = character_file.problems(character)
    for problem in problems:
        print(f"{path}: {'warning: ' if problem.severity == 'warning' else ''}{problem}", file=sys.stderr)
    return character, standing(problems)


def check(arguments: Namespace) -> int:
    character, verdict = _read(arguments.file)
    if verdict != "ready":
        return 1
    print(f"{character.label} is a legal and complete {systems.load(character.system).title} character.")
    return 0


def _exportable(path: Path) -> Character:
    """A draft is let through with its problems named; an illegal build is not."""
    character, verdict = _read(path)
    if verdict == "illegal":
        raise InputError(f"{path}: is not a legal character, so nothing was done.")
    return character


def export(arguments: Namespace) -> int:
    character = _exportable(arguments.file)
    if arguments.json:
        print(json.dumps(exports.everything(character, tidy=arguments.tidy_uses), ensure_ascii=False))
    else:
        print(exports.as_text(character, arguments.form or "text", tidy=arguments.tidy_uses), end="")
    if arguments.form == "run" and (warning := dicemaster.resource_warning(exports.sheet_of(character))):
        print(f"{arguments.file}: warning: {warning}", file=sys.stderr)
    return 0


def import_(arguments: Namespace) -> int:
    source = "standard input" if arguments.file == "-" else arguments.file
    if arguments.file == "-":
        found = importing.read_bytes(sys.stdin.buffer.read(lua_reader.LARGEST + 1), source)
    else:
        found = importing.read_file(Path(source))
    for note in found.notes:
        print(f"{source}: {note}", file=sys.stderr)
    if not found.characters:
        raise InputError(f"{source}: {found.why_no_character()}")
    spelt = [systems.load(each.system).characters.as_spelt(each).model_dump() for each in found.characters]
    print(json.dumps(spelt, ensure_ascii=False, indent=2))
    return 0


def install(arguments: Namespace, installer: installing.Installer) -> int:
    sheet = exports.sheet_of(_exportable(arguments.file))
    plan = installing.plan(arguments.save, arguments.character, sheet, tidy=arguments.tidy_uses)
    backup = None if arguments.dry_run else installer.install(arguments.save, plan)
    if not plan.changes:
        ending = f"{plan.key} already has this build. Nothing was changed."
    else:
        ending = f"Installed for {plan.key}. The save as it was is in {backup}" if backup else "Nothing was written."
    notes = (plan.note, codes.usage_note(sheet, tidy=arguments.tidy_uses), dicemaster.resource_warning(sheet), ending)
    print("\n".join([*map(str, plan.changes), *filter(None, notes)]))
    return 0
