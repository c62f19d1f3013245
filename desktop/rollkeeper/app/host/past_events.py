"""Who played in each stored event. It is worked out from the events, so Undo and older events need no care."""

from contextlib import suppress

from rollkeeper import systems
from rollkeeper.app.host import attendance
from rollkeeper.app.host.attendance import Attendee
from rollkeeper.core.common.work import Work
from rollkeeper.storage import encounters
from rollkeeper.storage.database import DamagedRecord, Database
from rollkeeper.storage.encounters import Listing
from rollkeeper.storage.journal import Journal
from rollkeeper.storage.saved_items import SavedItems


class PastEvents:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._scripted = SavedItems(database, "scripted", "")
        self._known: dict[int, tuple[object, list[Attendee]]] = {}

    def mark_scripted(self, journal: Journal) -> None:
        """Records that a script wrote this event so far. Only those who join it later count as having played."""
        for last in journal.steps(journal.cursor - 1, journal.cursor):
            self._scripted.keep(str(journal.id), last.at)

    def attendee(self, event: int, who: int) -> Attendee:
        """Returns one of the players that `reading` has listed."""
        return next(each for each in self._known[event][1] if each.who == who)

    def reading(self, but: int | None = None) -> Work[list[tuple[Listing, list[Attendee]]]]:
        """Lists the events with their players, oldest first."""
        found, scripted, usable = [], self._scripted.contents(), systems.available()
        for listing in sorted(encounters.listings(self._database), key=lambda each: (each.began_at, each.id)):
            if listing.id == but or not listing.steps or listing.system not in usable:
                continue
            journal = Journal(self._database, listing.id)
            version = journal.version, listing.began_at, listing.steps
            if listing.id not in self._known or self._known[listing.id][0] != version:
                players = []
                with suppress(DamagedRecord):  # The check at launch reports it, and other events still count.
                    players = yield from attendance.read(journal)
                self._known[listing.id] = version, [each for each in players if each.stayed and not each.marks.mob]
            until = scripted.get(str(listing.id))
            until = until if isinstance(until, int | float) else -1
            found.append((listing, [each for each in self._known[listing.id][1] if each.joined_at > until]))
        return found
