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
from rollkeeper.wow import codes, dicemaster, lua_reader, profile_steps, scripts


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
    options = {"tidy": arguments.tidy_uses, "with_scripts": arguments.with_scripts}
    if arguments.json:
        print(json.dumps(exports.everything(character, **options), ensure_ascii=False))
    else:
        print(exports.as_text(character, arguments.form or "text", **options), end="")
    sheet, warnings = exports.sheet_of(character), []
    if arguments.form == "run":
        warnings += [dicemaster.resource_warning(sheet), profile_steps.run_note(sheet)]
    if arguments.form == "share" and character.profile:
        warnings.append("A share code holds little of a DiceMaster profile. --as discord holds all of it.")
    if (arguments.json or arguments.form in ("run", "codes")) and (found := scripts.carried(sheet)):
        fate = "included" if arguments.with_scripts else "left out, unless you add --with-scripts"
        warnings.append(f"Scripts are {fate}. {scripts.WARNING}\n{scripts.as_text(found)}")
    for warning in filter(None, warnings):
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
    plan = installing.plan(
        arguments.save,
        arguments.character,
        sheet,
        tidy=arguments.tidy_uses,
        keep_game=arguments.keep_game,
        records=installer.records(arguments.save),
    )
    if plan.scripts:
        print(f"{scripts.as_text(plan.scripts)}\n{scripts.WARNING} It is installed only with --with-scripts.")
    backup = None if arguments.dry_run else installer.install(arguments.save, plan, with_scripts=arguments.with_scripts)
    winner = "The game's is kept." if arguments.keep_game else "Rollkeeper's is taken, unless you add --keep-game."
    for conflict in plan.conflicts:
        print(f"Conflict: {conflict}. {winner}")
    if not plan.changes:
        ending = f"{plan.key} already has this build. Nothing was changed."
    else:
        ending = f"Installed for {plan.key}. The save as it was is in {backup}" if backup else "Nothing was written."
    notes = (plan.note, codes.usage_note(sheet, tidy=arguments.tidy_uses), dicemaster.resource_warning(sheet), ending)
    print("\n".join([*map(str, plan.changes), *filter(None, notes)]))
    return 0
