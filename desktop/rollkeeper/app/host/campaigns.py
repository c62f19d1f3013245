"""A campaign is a series of events, with attendance, running totals and, where wanted, carried wounds."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import BaseModel, ValidationError

from rollkeeper.app.host import recapping
from rollkeeper.app.host.regulars import Regulars
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.work import Work, finish
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.play import roster
from rollkeeper.share.recap import Person
from rollkeeper.storage import encounters
from rollkeeper.storage.database import Database
from rollkeeper.storage.encounters import Listing
from rollkeeper.storage.journal import Journal
from rollkeeper.storage.saved_items import SavedItems, Undo


class Campaign(BaseModel):
    """Its fields are a stored format."""

    events: list[int] = []
    carries_wounds: bool = False


@dataclass(slots=True)
class Totals:
    name: str
    attended: list[int] = field(default_factory=list)  # These are places in the campaign, counted from 1.
    feats: Counter[str] = field(default_factory=Counter)
    turns: int = 0


class Campaigns:
    def __init__(self, database: Database, regulars: Regulars) -> None:
        self._database, self._regulars = database, regulars
        self._items = SavedItems(database, "campaign", "")
        self.history = Undo(self._items)
        self._players: dict[tuple[int, int], dict[int, Person]] = {}
        self._states: dict[tuple[object, int], State] = {}  # A whole party asks for the same one.

    def all(self) -> dict[str, Campaign]:
        found = {}
        for name, data in self._items.contents().items():
            with suppress(ValidationError):  # One that a newer Rollkeeper stored is left as it is.
                found[name] = Campaign.model_validate(data)
        return found

    def _free(self, name: str, but: str = "") -> str:
        if not (name := names.one_line(name)) or len(name) > roster.LONGEST_NAME:
            raise Refusal(f"A campaign needs a name of at most {roster.LONGEST_NAME} letters.")
        if any(names.fold(name) == names.fold(other) and other != but for other in self._items.contents()):
            raise Refusal(f"There is already a campaign called {name}.")
        return name

    def _named(self, name: str) -> Campaign:
        if (found := self.all().get(name)) is None:
            raise Refusal(f"The campaign {name} is no longer there.")
        return found

    def begin(self, name: str) -> str:
        name = self._free(name)
        self.history.change(f"beginning {name}", {name: Campaign().model_dump()})
        return name

    def rename(self, name: str, new_name: str) -> str:
        new_name = self._free(new_name, but=name)
        self.history.change(f"renaming {name}", {name: None, new_name: self._named(name).model_dump()})
        return new_name

    def delete(self, name: str) -> None:
        self.history.change(f"deleting {name}", {name: None})

    def carry_wounds(self, name: str, *, on: bool) -> None:
        changed = self._named(name).model_copy(update={"carries_wounds": on})
        self.history.change(f"the change to {name}", {name: changed.model_dump()})

    def place(self, event: int, name: str | None) -> None:
        """Puts an event into one campaign, or none, and takes it out of any other."""
        changed = {other: each for other, each in self.all().items() if event in each.events}
        for each in changed.values():
            each.events.remove(event)
        if name is not None:
            changed.setdefault(name, self._named(name)).events.append(event)
        self.history.change("moving the event", {other: each.model_dump() for other, each in changed.items()})

    def events(self, campaign: Campaign) -> list[Listing]:
        found = (each for each in encounters.listings(self._database) if each.id in campaign.events)
        return sorted(found, key=lambda each: (each.began_at, each.id))

    def totalling(self, campaign: Campaign) -> Work[list[Totals]]:
        """Adds up the recaps, so that the totals hold only what the players may know."""
        register = yield from self._regulars.reading()
        totals: dict[str, Totals] = {}
        for place, listing in enumerate(self.events(campaign), 1):
            came = [each for each in register.remembered if listing.id in each.events]
            journal = Journal(self._database, listing.id)
            if came and journal.version not in self._players:
                recap = yield from recapping.making(journal)
                self._players[journal.version] = {person.who: person for person in recap.players}
            for regular in came:
                if person := self._players[journal.version].get(regular.events[listing.id]):
                    own = totals.setdefault(regular.key, Totals(regular.label))
                    own.attended.append(place)
                    own.feats.update(person.feats)
                    own.turns += person.turns
        return sorted(totals.values(), key=lambda each: (-len(each.attended), names.fold(each.name)))

    def as_last_seen(self, event: int, player: Combatant) -> Combatant | None:
        """Returns a player as their last event of this campaign left them, if the campaign carries wounds."""
        campaign = next((each for each in self.all().values() if event in each.events and each.carries_wounds), None)
        if campaign is None:
            return None
        found = finish(self._regulars.reading(but=event)).matching(player.name, player.realm)
        if len(found) != 1:
            return None
        series = self.events(campaign)
        own = [each.id for each in series].index(event)
        for listing in reversed(series[:own]):
            if listing.id in found[0].events and listing.system == series[own].system:
                journal, who = Journal(self._database, listing.id), found[0].events[listing.id]
                attendee = self._regulars.past.attendee(listing.id, who)
                place = journal.version, attendee.left - 1 if attendee.left else journal.cursor
                if place not in self._states:
                    self._states[place] = journal.state_at(place[1])
                return self._states[place].combatants.get(who)
        return None
