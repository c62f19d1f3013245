"""Who played in each stored event. It is worked out from the events, so Undo and older events need no care.

Reading every event is slow, so the answer for each is kept under its stamp, and is read again when that changes.
"""

from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rollkeeper import systems
from rollkeeper.app.host import attendance
from rollkeeper.app.host.attendance import Attendee
from rollkeeper.core.common.work import Work
from rollkeeper.storage import encounters
from rollkeeper.storage.database import DamagedRecord, Database, StorageError
from rollkeeper.storage.encounters import Listing
from rollkeeper.storage.journal import Journal
from rollkeeper.storage.saved_items import SavedItems


@cache
def _attendees() -> TypeAdapter[list[Attendee]]:
    return TypeAdapter(list[Attendee])


class PastEvents:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._scripted, self._kept = SavedItems(database, "scripted", ""), SavedItems(database, "attendance", "")
        self._known: dict[int, tuple[str, list[Attendee]]] = {}

    def mark_scripted(self, journal: Journal) -> None:
        """Records that a script wrote this event so far. Only those who join it later count as having played."""
        for last in journal.steps(journal.cursor - 1, journal.cursor):
            self._scripted.keep(str(journal.id), last.at)

    def attendee(self, event: int, who: int) -> Attendee:
        """Returns one of the players that `reading` has listed."""
        return next(each for each in self._known[event][1] if each.who == who)

    def _read(self, listing: Listing) -> Work[list[Attendee]]:
        players = []
        with suppress(DamagedRecord):  # The check at launch reports it, and other events still count.
            players = yield from attendance.read(Journal(self._database, listing.id))
        blank = systems.load(listing.system).characters.battle_sheet(None)
        for each in players:
            each.has_build = each.sheet != blank
        return [each for each in players if each.stayed and not each.marks.mob]

    def _players(self, listing: Listing) -> Work[list[Attendee]]:
        if listing.id not in self._known or self._known[listing.id][0] != listing.stamp:
            try:
                players = _attendees().validate_python(self._kept.get(listing.stamp))
            except ValidationError:
                players = yield from self._read(listing)
                if listing.stamp in self._kept.names():
                    with suppress(StorageError):
                        self._kept.forget(listing.stamp)  # It is damaged, and is kept afresh at exit.
            self._known[listing.id] = listing.stamp, players
            yield None
        return self._known[listing.id][1]

    def reading(self, but: int | None = None) -> Work[list[tuple[Listing, list[Attendee]]]]:
        """Lists the events with their players, oldest first."""
        found, scripted = [], self._scripted.contents()
        listings = encounters.played(self._database, systems.available())
        for listing in sorted(listings, key=lambda each: (each.began_at, each.id)):
            if listing.id != but:
                players, until = (yield from self._players(listing)), scripted.get(str(listing.id))
                until = until if isinstance(until, int | float) else -1
                found.append((listing, [each for each in players if each.joined_at > until]))
        return found

    def keeping(self) -> Work[None]:
        """Stores the players of each event that has changed, and drops what is out of date."""
        listings, kept = encounters.played(self._database, systems.available()), self._kept.names()
        changes: dict[str, Any] = dict.fromkeys(kept - {each.stamp for each in listings})
        for listing in listings:
            if listing.stamp not in kept:
                changes[listing.stamp] = _attendees().dump_python((yield from self._players(listing)), mode="json")
        self._kept.keep_all(changes)
