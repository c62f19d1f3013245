"""A whole event as one file, for a co-host. It holds everything: hidden NPCs, notes, and each step to undo."""

from pathlib import Path

from pydantic import BaseModel, Field

from rollkeeper import systems
from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.app.host import recapping
from rollkeeper.app.library import documents
from rollkeeper.core.common import files
from rollkeeper.core.common.errors import InputError, Refusal
from rollkeeper.core.model.apply import apply
from rollkeeper.core.model.events import Event
from rollkeeper.core.model.state import State
from rollkeeper.core.play import exchanges
from rollkeeper.core.projections.board import board_of
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.core.ruleset.system import RuleSystem
from rollkeeper.storage import encounters, journal
from rollkeeper.storage.database import DamagedRecord, Database

SUFFIX = "rkevent"
LARGEST = 64 * files.MEGABYTE
_LAST_MOMENT = 32_503_680_000  # The year 3000, past which Windows cannot show a date.
# Sheets and exchanges hold a system's own data, which only using it can check.
DAMAGE_ERRORS = (
    DamagedRecord,
    Refusal,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
    AssertionError,
    StopIteration,
)


class _Step(BaseModel):
    at: float = Field(ge=0, le=_LAST_MOMENT)
    events: list[Event]


class Handover(documents.Document):
    format: int = 2  # A reader of format 1 knows nothing of phases, triggers or plans, and would drop or misread them.
    kind: str = "event"
    title: str = ""
    notes: str = ""
    aliases: dict[str, str] = Field(default_factory=dict)
    steps: list[_Step] = Field(min_length=1)


def write(path: Path, encounter: Encounter) -> None:
    steps = [_Step(at=step.at, events=step.events) for step in encounter.journal.steps(0, encounter.journal.cursor)]
    if not steps:
        raise Refusal("Nothing has happened yet, so there is nothing to hand over.")
    title, notes = encounter.journal.heading()
    present = {combatant.name for combatant in encounter.state.combatants.values()}
    aliases = {roller: name for roller, name in encounter.rollers.aliases.items() if name in present}
    handover = Handover(system=encounter.system.key, title=title, notes=notes, aliases=aliases, steps=steps)
    documents.write(path, handover, limit=LARGEST)


def take(path: Path, database: Database) -> tuple[int, dict[str, str]]:
    """Stores the file as a new encounter, or changes nothing. Returns its id, and who is who in chat."""
    given = documents.read(path, Handover, "an event from Rollkeeper", LARGEST)
    system, state = systems.load(given.system), State()
    try:
        with database.transaction():
            stored = journal.Journal(database, encounters.create(database, system.key, given.steps[0].at))
            for step in given.steps:
                for event in step.events:
                    apply(state, event)
                stored.append(step.events, step.at, state)
            stored.set_title(given.title)
            stored.set_notes(given.notes)
            _try_out(state, system)
            recapping.recap(stored)
    except DAMAGE_ERRORS as error:
        raise InputError(f"{path}: is damaged: its steps do not make a battle. Ask for it again.") from error
    return stored.id, given.aliases


def _try_out(state: State, system: RuleSystem) -> None:
    board_of(state, system)
    PlayersView(state).board(system)
    system.actions.offers(state)
    for exchange in state.stack:
        exchanges.summarise(state, system, exchange)
    for combatant in state.combatants.values():
        system.actions.available(state, combatant)
