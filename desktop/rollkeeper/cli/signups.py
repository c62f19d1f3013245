"""The `signups` command. It reads a copy of the library, and so changes nothing."""

import json
import sys
import time
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from rollkeeper import systems
from rollkeeper.app.game import exports
from rollkeeper.app.host import sign_ups
from rollkeeper.app.host.regulars import Regulars, trait_names
from rollkeeper.app.host.sign_ups import SignUp
from rollkeeper.app.library import importing
from rollkeeper.app.library.library import Library
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.model.state import State
from rollkeeper.signups import formats
from rollkeeper.storage.database import DATABASE_NAME, Database


def signups(arguments: Namespace, home: Path) -> int:
    keys = [names.pick("system", arguments.system, systems.available())] if arguments.system else systems.available()
    known = [systems.load(key) for key in keys]
    source, words = arguments.file, importing.lexicon(*known)
    if source == "-":
        source = "standard input"
        if len(data := sys.stdin.buffer.read(formats.LARGEST_FILE + 1)) > formats.LARGEST_FILE:
            raise InputError(f"{source}: is too long to be a sign-up list.")
        text, note = formats.text_of(data, source, words)
    else:
        text, note = formats.text_of_file(Path(source), words)
    with closing(Database(home / DATABASE_NAME, in_memory=True)) as database:
        library, regulars = Library(database, time.time), Regulars(database, time.time)
        try:
            found = max(
                (
                    sign_ups.read(text, system, library, State(), regular=regulars.finder(system.key))
                    for system in known
                ),
                key=_fit,
            )
        except InputError as error:
            raise InputError(f"{source}: {error}") from error
    if not (people := sign_ups.people(found)):
        raise InputError(f"{source}: {sign_ups.why_nobody(found, text)}")
    for remark in filter(None, (note, *sign_ups.notes(found))):
        print(f"{source}: {remark}", file=sys.stderr)
    for each in found:
        if each.is_faulty and not each.name:
            print(f"{source}: line {each.line} is left out. {' '.join(each.remarks)}", file=sys.stderr)
    if arguments.json:
        players = [
            {"name": each.name, "coming": each.wanted, "traits": _traits(each), "notes": each.problems}
            for each in people
        ]
        print(json.dumps({"players": players}, ensure_ascii=False, indent=2))
    else:
        for each in people:
            build = f": {', '.join(traits)}" if (traits := _traits(each)) else ""
            problems = f"  [{' '.join(each.problems)}]" if each.problems else ""
            print(f"{each.name}{'' if each.wanted else ' (not coming)'}{build}{problems}")
    return 0


def _fit(found: list[SignUp]) -> tuple[int, int, int]:
    """Says how well a system suits a list: by the builds that it reads, then by those that the library adds."""
    built = [each for each in found if each.character or each.last_build]
    return sum(each.given for each in built), len(built), -sum(len(each.flags) for each in built)


def _traits(each: SignUp) -> list[str]:
    if each.character is None:
        return trait_names(each.last_build or {})
    return [slot.name for slot in exports.sheet_of(each.character).slots]
