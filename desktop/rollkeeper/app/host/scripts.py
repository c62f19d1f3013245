"""Playing a script file (.rk) into an encounter."""

from pathlib import Path

from rollkeeper import systems
from rollkeeper.app.encounter import pasting
from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.app.encounter.environment import Environment
from rollkeeper.core.commands.line import is_blank
from rollkeeper.core.common import files, names
from rollkeeper.core.common.errors import InputError, Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.ruleset.words import straighten, unquote
from rollkeeper.storage import encounters
from rollkeeper.storage.database import Database

LARGEST = 8 * files.MEGABYTE


@plain_data
class Played:
    path: Path
    encounter: Encounter | None  # It is as it stood before the fault.
    fault: str = ""
    line: int = 0  # This is 0 where the file as a whole is at fault.

    @property
    def complaint(self) -> str:
        return f"{self.path}: line {self.line}: {self.fault}" if self.line else self.fault


def play(path: Path, database: Database, environment: Environment) -> Played:
    try:
        text = files.read_text(path, LARGEST)
    except InputError as error:
        return Played(path, None, str(error))
    encounter = None
    for number, line in enumerate(files.lines(text), 1):
        if is_blank(line):
            continue
        try:
            if encounter is None:
                encounter = _begin(line, database, environment)
                encounter.folder = path.parent
            else:
                _enter(encounter, line)
        except (Refusal, InputError) as error:
            return Played(path, encounter, str(error), number)
    if encounter is None:
        return Played(path, None, f"The script is empty. It starts with `system {systems.DEFAULT}`.", line=1)
    return Played(path, encounter)


def _enter(encounter: Encounter, line: str) -> None:
    """`paste` is tried last, so that a combatant, an ability or an answer that begins with that word keeps it."""
    try:
        encounter.enter(line)
    except Refusal:
        word, *rest = straighten(line).split(maxsplit=1)
        if names.fold(word) != "paste":
            raise
        if not rest:
            raise Refusal("The file is missing. The form is `paste FILE`.") from None
        path = encounter.folder / unquote(rest[0]).replace("\\", "/")
        text = files.read_text(path, files.LARGEST_TEXT)
        encounter.do(lambda context: pasting.paste_chat(context, text))


def _begin(line: str, database: Database, environment: Environment) -> Encounter:
    match names.fold(line).split():
        case ["system", key]:
            system = systems.load(key.strip('"'))
        case _:
            raise Refusal(f"A script starts with a line such as `system {systems.DEFAULT}`.")
    encounter_id = encounters.create(database, system.key, environment.clock())
    return Encounter(database, encounter_id, environment, live=False)
