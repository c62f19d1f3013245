"""The commands that print what is in the data folder. They read a copy of it, and so change nothing."""

import json
import sys
import time
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import Any

from rollkeeper import systems
from rollkeeper.app.encounter.report import report
from rollkeeper.app.host import handover, recapping
from rollkeeper.app.library.library import Library
from rollkeeper.core.common.errors import InputError
from rollkeeper.storage import encounters
from rollkeeper.storage.database import DATABASE_NAME, DamagedRecord, Database
from rollkeeper.storage.journal import Journal


def library(arguments: Namespace, home: Path) -> int:
    with closing(Database(home / DATABASE_NAME, in_memory=True)) as database:
        characters = Library(database, time.time).characters
        for (key,) in database.query("SELECT id FROM characters WHERE deleted_at IS NULL"):
            if key not in characters:
                print(f"Character {key} is left out: it is damaged, or from a newer Rollkeeper.", file=sys.stderr)
    if arguments.json:
        print(json.dumps([each.model_dump(mode="json") for each in characters.values()], ensure_ascii=False))
    else:
        for each in characters.values():
            print(f"{each.label} ({systems.title(each.system)})")
    return 0


def _event(database: Database, listing: encounters.Listing) -> dict[str, Any]:
    journal, system = Journal(database, listing.id), systems.load(listing.system)
    event: dict[str, Any] = {"title": listing.title, "system": system.key}
    try:
        state = journal.state_at(journal.cursor)
    except DamagedRecord as error:
        print(f"{error} Event {listing.id} is given as it stood before that step.", file=sys.stderr)
        state, event["damaged"] = journal.state_at(journal.undamaged_steps()), True
    return event | {"state": report(state, system)}


def events(arguments: Namespace, home: Path) -> int:
    found = []
    with closing(Database(home / DATABASE_NAME, in_memory=True)) as database:
        for listing in reversed(encounters.listings(database)):
            if not listing.steps:
                continue
            try:
                found.append(_event(database, listing))
            except (InputError, *handover.DAMAGE_ERRORS):
                print(f"Event {listing.id} is left out: it is damaged, or from a newer Rollkeeper.", file=sys.stderr)
                continue
            if not arguments.json:
                print(f"{recapping.title_of(listing.title, listing.began_at)} ({systems.title(found[-1]['system'])})")
    if arguments.json:
        print(json.dumps(found, ensure_ascii=False))
    return 0
