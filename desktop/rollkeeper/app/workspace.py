"""All that one user has: the library, the open encounter and their settings.

Its parts are imported and opened on first use, so that the window can appear before them.
"""

from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from rollkeeper import systems
from rollkeeper.app.encounter.environment import Environment
from rollkeeper.core.common import names
from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.common.work import Work, in_thread
from rollkeeper.storage import encounters
from rollkeeper.storage.database import DATABASE_NAME, Damaged, DamagedRecord, Database, StorageError
from rollkeeper.storage.saved_items import SavedItems
from rollkeeper.storage.settings import Settings

if TYPE_CHECKING:
    from rollkeeper.app.encounter.encounter import Encounter
    from rollkeeper.app.game.game import Game
    from rollkeeper.app.game.installing import Installer
    from rollkeeper.app.host.campaigns import Campaigns
    from rollkeeper.app.host.regulars import Regulars
    from rollkeeper.app.library.history import History
    from rollkeeper.app.library.library import Library, Opened
    from rollkeeper.core.ruleset.system import Context, Rollers
    from rollkeeper.storage.backups import Backups


class Workspace:
    def __init__(self, home: Path, environment: Environment) -> None:
        self.home, self.environment = home, environment
        path = home / DATABASE_NAME
        # SQLite takes an emptied file for a new one.
        is_emptied = False
        with suppress(OSError):
            is_emptied = not path.stat().st_size
        if is_emptied and self.backups.automatic():
            raise Damaged(f"Rollkeeper could not use {path}: it has been emptied. Nothing was changed.")
        self.database = Database(path)
        self.settings = Settings(self.database)
        self.on_repair: Callable[[str], None] = lambda message: None  # This tells the user what a repair did.

    @cached_property
    def backups(self) -> "Backups":
        from rollkeeper.storage.backups import Backups

        return Backups(self.home)

    def check_and_back_up(self, *, even_if_recent: bool = False) -> Work[None]:
        """Checks a copy of the database bit by bit, and keeps it as a backup if one is due."""
        from rollkeeper.storage import repair

        self.backups.remove_abandoned_folders()
        with closing(Database(self.database.path, in_memory=True)) as copy:
            yield from repair.check(copy, sound := self.backups.sound_events())
            self.backups.note_sound_events(sound)
            now = self.environment.clock()
            if (even_if_recent or self.backups.is_due(now)) and not copy.is_empty:
                self.backups.make(copy, now)

    def back_up(self, *, even_if_recent: bool = False) -> None:
        if even_if_recent or self.backups.is_due(self.environment.clock()):
            list(self.check_and_back_up(even_if_recent=True))

    def backing_up(self, path: Path) -> Work[None]:
        """Writes everything as one file. It has its own copy of the database, so any one thread can run it."""
        with closing(Database(self.database.path, in_memory=True)) as copy:
            yield from self.backups.writing_everything(copy, path)

    def restoring(self, path: Path) -> Work[str]:
        """It has its own connection, so any one thread can run it. The workspace must then be opened again."""
        with closing(Database(self.database.path)) as database:
            return (yield from self.backups.restoring(database, path, self.environment.clock()))

    def repair(self, in_play: int | None = None) -> None:
        """Raises DamagedRecord, and changes nothing, if the event `in_play` would lose steps."""
        if message := self.backups.repair(self.database, self.environment.clock(), in_play):
            self.on_repair(message)

    @cached_property
    def library(self) -> "Library":
        from rollkeeper.app.library.library import Library

        return Library(self.database, self.environment.clock)

    @cached_property
    def history(self) -> "History":
        """The library's undo is kept here, so that it outlasts a window that is made again."""
        from rollkeeper.app.library.history import History

        return History(self.library)

    @cached_property
    def regulars(self) -> "Regulars":
        from rollkeeper.app.host.regulars import Regulars

        return Regulars(self.database, self.environment.clock)

    @cached_property
    def campaigns(self) -> "Campaigns":
        from rollkeeper.app.host.campaigns import Campaigns

        return Campaigns(self.database, self.regulars)

    def after_launch(self) -> Generator[object, None, None]:
        yield from in_thread(self.check_and_back_up())
        yield from self.keeping_summaries()

    def keeping_summaries(self) -> Work[None]:
        """Stores who played in each new event, and the list of characters, so that neither is read whole again."""
        with suppress(StorageError):  # Without them, the app is only slower.
            stamps = {each.stamp for each in encounters.played(self.database, systems.available())}
            # This is asked here, because loading the regulars would slow every launch.
            if stamps != SavedItems(self.database, "attendance", "").names():
                yield from self.regulars.past.keeping()
            if "library" in vars(self):
                yield from self.library.keeping_the_listing()

    @cached_property
    def game(self) -> "Game":
        from rollkeeper.app.game.game import Game

        return Game(self.database)

    @cached_property
    def installer(self) -> "Installer":
        from rollkeeper.app.game.installing import Installer

        return Installer(self.home, self.environment.clock)

    @cached_property
    def encounter(self) -> "Encounter":
        usable = [each.id for each in encounters.listings(self.database) if each.system in systems.available()]
        if (current := self.settings.encounter.get()) not in usable:
            self.new_encounter(self.system)
            return self.encounter
        return self._encounter(current)

    def close(self) -> None:
        self.database.close()

    @property
    def system(self) -> str:
        """Returns the key of the rules for new characters, samples and Quick roll."""
        chosen = self.settings.system.get()
        return chosen if chosen in systems.available() else systems.DEFAULT

    def choose_system(self, key: str) -> None:
        """Chooses the rules, and moves an encounter that has nobody in it over to them."""
        self.settings.system.set(key)
        if not self.encounter.state.combatants and self.encounter.system.key != key:
            self.new_encounter(key)

    def _encounter(self, encounter_id: int) -> "Encounter":
        from rollkeeper.app.encounter.encounter import Encounter

        try:
            encounter = Encounter(self.database, encounter_id, self.environment, live=True)
        except DamagedRecord:
            self.repair()
            encounter = Encounter(self.database, encounter_id, self.environment, live=True)
        encounter.rollers = self._all_rollers()
        encounter.remembering = partial(self._remembering, encounter_id)
        return encounter

    def _remembering(self, encounter_id: int, context: "Context") -> "Context":
        context.regular = self.regulars.finder(context.system.key, but=encounter_id)
        context.last_seen = lambda player: self.campaigns.as_last_seen(encounter_id, player)
        return context

    def _all_rollers(self) -> "Rollers":
        known = self.rollers()
        return replace(known, aliases={**self.regulars.aliases(), **known.aliases})

    def refresh_rollers(self) -> None:
        self.encounter.rollers = self._all_rollers()

    def open_encounter(self, encounter_id: int) -> None:
        encounter = self._encounter(encounter_id)
        self.settings.encounter.set(encounter_id)
        self.encounter = encounter

    def new_encounter(self, system: str) -> None:
        self.open_encounter(encounters.create(self.database, system, self.environment.clock()))
        for line in self.encounter.system.opening_lines:
            self.encounter.enter(line)

    def events(self) -> list[encounters.Listing]:
        """Lists the events in which something happened, newest first."""
        return [found for found in encounters.listings(self.database) if found.steps]

    def open_file(self, path: Path) -> None:
        """Opens a script, or an event from a co-host."""
        if path.suffix.lower() == ".rk":
            self.open_script(path)
            return
        from rollkeeper.app.host import handover

        encounter_id, aliases = handover.take(path, self.database)
        self.settings.aliases.set({**aliases, **self.rollers().aliases})
        self.open_encounter(encounter_id)

    def open_script(self, path: Path) -> None:
        """Plays a script into a new encounter, or changes nothing."""
        from rollkeeper.app.host import scripts

        with self.database.transaction():
            played = scripts.play(path, self.database, self.environment)
            if played.fault or played.encounter is None:
                raise InputError(played.complaint)
            self.regulars.past.mark_scripted(played.encounter.journal)
        self.open_encounter(played.encounter.id)

    def add_sample_characters(self, system: str) -> "Opened":
        return self.library.open_files(sorted(bundled("profiles", system).glob("*.json")))

    def open_sample_battle(self, system: str) -> None:
        self.open_script(min(bundled("profiles", system).glob("*.rk")))

    def rollers(self) -> "Rollers":
        from rollkeeper.core.ruleset.system import Rollers

        return Rollers(frozenset(self.settings.hosts.get()), self.settings.aliases.get())

    def remember_roller(self, roller: str, *, name: str | None = None, host: bool = False) -> None:
        """Says who a name in chat is: a combatant's `name`, a `host`, or, with neither, nobody."""
        with self.database.transaction():
            known, key = self.rollers(), names.fold(roller)
            aliases = {other: value for other, value in known.aliases.items() if other != key}
            self.settings.hosts.set(sorted(known.hosts | {key} if host else known.hosts - {key}))
            self.settings.aliases.set(aliases if name is None else {**aliases, key: name})
        self.refresh_rollers()
