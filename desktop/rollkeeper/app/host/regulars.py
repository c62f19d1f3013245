"""Regulars: everyone who has played, as the stored events have them, with the host's changes laid on top."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from pydantic import BaseModel, ValidationError

from rollkeeper.app.host.attendance import Attendee
from rollkeeper.app.host.past_events import PastEvents
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.work import Work, finish
from rollkeeper.core.model.returning import LAST_BUILD, FindRegular, Returning
from rollkeeper.core.play import roster
from rollkeeper.storage.database import Database
from rollkeeper.storage.encounters import Listing
from rollkeeper.storage.saved_items import SavedItems, Undo
from rollkeeper.storage.settings import Settings


def day(at: float) -> str:
    return f"{datetime.fromtimestamp(at):%d %b %Y}".lstrip("0")


def trait_names(sheet: dict[str, Any]) -> list[str]:
    """Lists what a battle's sheet names as its traits, powers, abilities or weapons."""
    lists = (sheet.get(key) for key in ("traits", "powers", "abilities", "weapons"))
    items = (item for each in lists if isinstance(each, list) for item in each)
    return [str(item.get("name", "") if isinstance(item, dict) else item) for item in items]


class Build(BaseModel, defer_build=True):
    sheet: dict[str, Any]
    at: float


class Regular(BaseModel, defer_build=True):
    """Its fields are a stored format. What is stored of a regular is only what the host has changed."""

    name: str
    realm: str = ""
    roleplay_name: str = ""
    other_names: list[tuple[str, str]] = []  # Each is a name and realm from before a merge or a new name.
    notes: str = ""
    noted_at: float = 0
    builds: dict[str, Build] = {}
    forgotten_events: list[int] = []
    is_forgotten: bool = False  # Playing again makes a regular of them afresh.
    key: str = ""
    events: dict[int, int] = {}  # Each event that they came to leads to their id in it. This is never stored.

    @property
    def label(self) -> str:
        return f"{self.name}-{self.realm}" if self.realm else self.name


class Register:
    """All the regulars at one moment, with an index of their names."""

    def __init__(self) -> None:
        self.everyone: list[Regular] = []
        self._named: dict[str, list[tuple[str, Regular]]] = {}

    def add(self, regular: Regular) -> Regular:
        self.everyone.append(regular)
        for name, realm in [(regular.name, regular.realm), *regular.other_names, (regular.roleplay_name, "")]:
            if name:
                self._named.setdefault(names.fold(name), []).append((names.squash(realm), regular))
        return regular

    def matching(self, name: str, realm: str = "") -> list[Regular]:
        """More than one means namesakes, whom only a realm tells apart."""
        if names.fold(name) not in self._named and "-" in name:
            name, _, realm = name.partition("-")
            return [each for own, each in self._named.get(names.fold(name), ()) if own and own == names.squash(realm)]
        realm, named = names.squash(realm), self._named.get(names.fold(name), [])
        found = [each for own, each in named if own == realm] or [each for own, each in named if not (own and realm)]
        return list({id(each): each for each in found}.values())

    def note(self, listing: Listing, player: Attendee) -> None:
        """Takes in that someone played. Whatever is newer, the event's word or the host's, is kept."""
        name = player.name.removesuffix(f"-{player.realm.replace(' ', '')}") if player.realm else player.name
        found = self.matching(name, player.realm)
        if len(found) == 1:
            [regular] = found
        else:
            regular = self.add(Regular(name=name, realm=player.realm, key=_key(name, player.realm)))
        if listing.id in regular.forgotten_events:
            return
        if player.realm and not regular.realm:
            self._learn_realm(regular, player.realm)
        regular.events[listing.id], regular.is_forgotten = player.who, False
        if player.noted_at > regular.noted_at:
            regular.notes, regular.noted_at = player.marks.note, player.noted_at
        old = regular.builds.get(listing.system)
        # A build that came back unchanged keeps its date.
        is_recalled = old is not None and player.marks.flag.startswith(LAST_BUILD)
        if player.has_build and not is_recalled and (old is None or player.built_at > old.at):
            regular.builds[listing.system] = Build.model_construct(sheet=player.sheet, at=player.built_at)

    def _learn_realm(self, regular: Regular, realm: str) -> None:
        regular.realm, named = realm, self._named[names.fold(regular.name)]
        named[:] = [(names.squash(realm) if each is regular else own, each) for own, each in named]

    @property
    def remembered(self) -> list[Regular]:
        return sorted((each for each in self.everyone if not each.is_forgotten), key=lambda each: names.fold(each.name))


def _key(name: str, realm: str) -> str:
    return f"{name}-{realm}" if realm else name


class Regulars:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database, self._clock = database, clock
        self._items = SavedItems(database, "regular", "")
        self.past, self.history = PastEvents(database), Undo(self._items)
        self._latest: tuple[object, Register] | None = None

    def _stored(self) -> dict[str, Regular]:
        found = {}
        for key, data in self._items.contents().items():
            with suppress(ValidationError):  # One that a newer Rollkeeper stored is left as it is.
                found[key] = Regular.model_validate(data).model_copy(update={"key": key})
        return found

    def reading(self, but: int | None = None) -> Work[Register]:
        """Leaves out the event `but`, so that a look-up in the open event need not read it again at each step."""
        events = yield from self.past.reading(but)
        version = self._items.contents(), [(listing.id, players) for listing, players in events]
        if self._latest is None or self._latest[0] != version:
            register = Register()
            for regular in self._stored().values():
                register.add(regular)
            for listing, players in events:
                for player in players:
                    register.note(listing, player)
                yield None
            self._latest = version, register
        return self._latest[1]

    def finder(self, system: str, but: int | None = None) -> FindRegular:
        """Returns a look-up by name and realm. It reads the events when it is first used, and only then."""
        register: Register | None = None

        def find(name: str, realm: str) -> Returning | None:
            nonlocal register
            register = register or finish(self.reading(but))
            found = [each for each in register.matching(name, realm) if not each.is_forgotten]
            if len(found) != 1:
                return None
            regular, build = found[0], found[0].builds.get(system)
            flag = f"{LAST_BUILD} {day(build.at)}." if build else ""
            return Returning(regular.name, regular.realm, regular.notes, build.sheet if build else None, flag)

        return find

    def aliases(self) -> dict[str, str]:
        """Leads each roleplay name and former name, as chat may show it, to the name that the board has."""
        return {
            names.fold(other): regular.name
            for regular in self._stored().values()
            for other in (regular.roleplay_name, *(name for name, _ in regular.other_names))
            if other and not regular.is_forgotten
        }

    def chat_names(self, regular: Regular) -> Iterator[str]:
        """Yields the names that the host has matched to them while pasting chat."""
        for roller, name in Settings(self._database).aliases.get().items():
            if names.fold(name) == names.fold(regular.name):
                yield roller

    def _changes(self, regular: Regular) -> Regular:
        return self._stored().get(regular.key) or Regular(name=regular.name, realm=regular.realm)

    def _keep(self, what: str, changes: dict[str, Regular | None]) -> None:
        self.history.change(what, {k: v and v.model_dump(exclude={"key", "events"}) for k, v in changes.items()})

    def edit(self, regular: Regular, name: str, roleplay_name: str, notes: str) -> None:
        name, roleplay_name, own = names.one_line(name), names.one_line(roleplay_name), self._changes(regular)
        if not name or max(len(name), len(roleplay_name)) > roster.LONGEST_NAME:
            raise Refusal(f"A regular needs a name, and a name is at most {roster.LONGEST_NAME} letters.")
        register = finish(self.reading())
        for wanted in {name, roleplay_name} - {regular.name, regular.roleplay_name, ""}:
            for holder in register.matching(wanted, regular.realm):
                if holder.key != regular.key:
                    raise Refusal(f"{wanted} is already the name of {holder.label}. If they are one, merge them.")
        if names.fold(name) != names.fold(own.name):
            own.other_names = [*own.other_names, (own.name, own.realm)]
        if notes != regular.notes:
            own.notes, own.noted_at = notes, self._clock()
        own.name, own.roleplay_name = name, roleplay_name
        self._keep(f"the change to {regular.name}", {regular.key: own})

    def set_build(self, regular: Regular, system: str, sheet: dict[str, Any]) -> None:
        own = self._changes(regular)
        own.builds[system] = Build(sheet=sheet, at=self._clock())
        self._keep(f"the change to {regular.name}'s build", {regular.key: own})

    def merge(self, regular: Regular, into: Regular) -> None:
        """Makes one of two. The newer build in each system is kept, and both their notes."""
        own, other = self._changes(into), self._changes(regular)
        own.other_names = [*own.other_names, (regular.name, regular.realm), *other.other_names]
        if own.roleplay_name and other.roleplay_name:
            own.other_names.append((other.roleplay_name, ""))
        own.roleplay_name = own.roleplay_name or other.roleplay_name
        own.notes = "\n".join(dict.fromkeys(filter(None, (into.notes, regular.notes))))
        own.noted_at = self._clock()
        own.forgotten_events = sorted(
            {*own.forgotten_events, *other.forgotten_events} - {*into.events, *regular.events}
        )
        for system, build in other.builds.items():
            if system not in own.builds or build.at > own.builds[system].at:
                own.builds[system] = build
        self._keep(f"merging {regular.name} into {into.name}", {regular.key: None, into.key: own})

    def forget(self, regular: Regular) -> None:
        """Their events stay as they are, but no longer bring them back."""
        old = self._changes(regular)
        gone = Regular(name=old.name, realm=old.realm, is_forgotten=True, other_names=old.other_names)
        if old.roleplay_name:
            gone.other_names.append((old.roleplay_name, ""))
        gone.forgotten_events = [*old.forgotten_events, *regular.events]
        self._keep(f"forgetting {regular.name}", {regular.key: gone})
