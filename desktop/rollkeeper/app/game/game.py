"""What is known of the game on this computer, and so which way into DiceMaster suits."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import InputError, RollkeeperError
from rollkeeper.core.model.character import Character
from rollkeeper.storage.database import Database
from rollkeeper.storage.settings import Settings
from rollkeeper.wow import installs, link, running, save, versions
from rollkeeper.wow.installs import Account, Flavour

Route = Literal["install", "link", "run", "codes", "by-hand"]


@dataclass(frozen=True, slots=True)
class Avatar:
    """An avatar is a character in the game, as opposed to one in the library."""

    flavour: Flavour
    account: Account
    key: str

    @property
    def name(self) -> str:
        return save.split_key(self.key)[0]

    @property
    def identity(self) -> str:
        return f"{self.account.folder}|{self.key}"


class Game:
    def __init__(self, database: Database) -> None:
        self._settings = Settings(database)
        self._saved_keys: dict[Path, tuple[int, list[str]]] = {}
        self.flavours: list[Flavour] = []
        self.avatars: list[Avatar] = []
        self._warnings: dict[Flavour, str] = {}
        self._background = ThreadPoolExecutor(1, "game")  # One thread, so that the last answer is the newest.
        self.is_running = False

    def find_clients(self) -> list[Flavour]:
        """Unlike `look`, it reads no save."""
        chosen: list[Flavour] = []
        if folder := self._settings.game_folder.get():
            with suppress(InputError):  # It may be on a drive that is not plugged in.
                chosen = installs.near(Path(folder))
        return chosen or installs.find(sys.platform, Path.home())

    def look(self) -> None:
        """Listing the processes can be slow, so `is_running` follows a moment later."""
        self.flavours = self.find_clients()
        self.avatars = [
            Avatar(flavour, account, key)
            for flavour in self.flavours
            for account in flavour.accounts()
            for key in self._keys(account)
        ]
        self._warnings = {flavour: versions.dicemaster_warning(flavour) for flavour in self.flavours}
        self._background.submit(self._look_at_processes, [flavour.folder for flavour in self.flavours])

    def _look_at_processes(self, folders: list[Path]) -> None:
        try:
            self.is_running = running.game_is_running(*folders)
        except RollkeeperError:  # Installing asks again, and then says why it cannot tell.
            self.is_running = False

    def _keys(self, account: Account) -> list[str]:
        """The save's own spelling of a character wins over its folder's."""
        saved: list[str] = []
        with suppress(OSError, InputError):
            changed = account.save.stat().st_mtime_ns
            if self._saved_keys.get(account.save, (None,))[0] != changed:
                self._saved_keys[account.save] = changed, save.read(account.save)[0].characters()
            saved = self._saved_keys[account.save][1]
        spellings = {
            (names.fold(save.split_key(key)[0]), names.squash(key)): key for key in account.characters() + saved
        }
        return sorted(spellings.values(), key=names.unaccented)

    def choose_folder(self, folder: Path) -> None:
        installs.near(folder)
        self._settings.game_folder.set(str(folder))
        self.look()

    def avatar_for(self, key: int, character: Character) -> Avatar | None:
        """Returns the avatar chosen before, or else the only one of that name. It never guesses between several."""
        remembered = self._settings.avatar.of(key).get()
        if known := next((avatar for avatar in self.avatars if avatar.identity == remembered), None):
            return known
        own = names.fold(character.name).split()[:1]
        same = [avatar for avatar in self.avatars if [names.fold(avatar.name)] == own]
        if character.realm:
            same = [each for each in same if names.squash(save.split_key(each.key)[1]) == names.squash(character.realm)]
        same = [avatar for avatar in same if avatar.account.save.exists()] or same
        return same[0] if len(same) == 1 else None

    def remember_avatar(self, key: int, avatar: Avatar) -> None:
        self._settings.avatar.of(key).set(avatar.identity)

    def flavour_for(self, avatar: Avatar | None) -> Flavour | None:
        with_dicemaster = (flavour for flavour in self.flavours if flavour.has_add_on("DiceMaster"))
        return avatar.flavour if avatar else next(with_dicemaster, next(iter(self.flavours), None))

    def recommend(self, avatar: Avatar | None) -> tuple[Route, str]:
        flavour = self.flavour_for(avatar)
        if flavour is None:
            return "run", "The game was not found on this computer. These lines work wherever you play."
        route, why = self._route(flavour, avatar)
        warning = self._warnings.get(flavour)
        return route, f"{why}\n⚠ {warning}" if warning else why

    def _route(self, flavour: Flavour, avatar: Avatar | None) -> tuple[Route, str]:
        if self.is_running and flavour.has_add_on(link.NAME):
            return "link", "The game is running, and Rollkeeper Link is installed."
        if self.is_running:
            return "run", "The game is running. With it closed, this takes one click."
        if missing := flavour.what_is_missing():
            return "run", missing
        if not any(account.save.exists() for account in ([avatar.account] if avatar else flavour.accounts())):
            return "run", "DiceMaster has not saved anything for this account yet."
        return "install", "The game is closed, so this takes one click."
