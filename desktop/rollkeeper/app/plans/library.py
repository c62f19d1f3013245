"""The plans that a host keeps, and a plan as one file."""

import secrets
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from rollkeeper import systems
from rollkeeper.app.library import character_file, documents
from rollkeeper.app.plans.plan import Plan
from rollkeeper.core.common import files, names
from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.common.errors import InputError, Refusal
from rollkeeper.storage.database import Database
from rollkeeper.storage.saved_items import SavedItems

SUFFIX = "rkplan"
LARGEST = 2 * files.MEGABYTE


def read(path: Path) -> Plan:
    plan = documents.read(path, Plan, "an event plan", LARGEST)
    if (system := names.fold(plan.system)) not in systems.available():
        raise InputError(f"{path}: is a plan for {plan.system[:30]}, and this Rollkeeper does not have those rules.")
    return plan.model_copy(update={"system": system})


def write(path: Path, plan: Plan) -> None:
    documents.write(path, plan, indent=2, limit=LARGEST)


def sample() -> Plan:
    return read(min(bundled("profiles").glob(f"*/*.{SUFFIX}")))


class Plans:
    """Each plan has a key that stays when its title changes."""

    def __init__(self, database: Database) -> None:
        self._saved = {system: SavedItems(database, "plan", system) for system in systems.available()}

    def everything(self) -> dict[str, Plan]:
        """Returns the plans by key, in the order of their titles. A damaged one is left out."""
        found = {}
        for saved in self._saved.values():
            for key, stored in saved.contents().items():
                with suppress(ValidationError):
                    found[key] = Plan.model_validate(stored)
        return dict(sorted(found.items(), key=lambda item: names.alphabetical(item[1].label)))

    def add(self, plan: Plan) -> str:
        """Keeps a plan and returns its key. One that is kept already, word for word, is not kept twice."""
        same = next((key for key, kept in self.everything().items() if kept == plan), None)
        key = same or f"{plan.label} ({secrets.token_hex(4)})"
        self.keep(key, plan)
        return key

    def keep(self, key: str, plan: Plan) -> None:
        """Refuses a plan that is past a limit, since that could not be read again."""
        stored = plan.model_dump(mode="json")
        try:
            Plan.model_validate(stored)
        except ValidationError as error:
            raise Refusal(character_file.faults_of(error, "This change cannot be kept", most=1)) from error
        if len(plan.model_dump_json(indent=2).encode()) >= LARGEST:
            raise Refusal(f"This change cannot be kept: a plan holds at most {LARGEST // files.MEGABYTE} MB.")
        self._saved[plan.system].keep(key, stored)

    def forget(self, key: str) -> None:
        for saved in self._saved.values():
            saved.forget(key)
