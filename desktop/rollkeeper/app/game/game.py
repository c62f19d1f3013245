"""What is known of the game on this computer, and so which way into DiceMaster suits."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Literal

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import InputError, RollkeeperError
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.common.work import Work, in_thread, stretch
from rollkeeper.core.model.character import Character
from rollkeeper.storage.database import Database
from rollkeeper.storage.settings import Settings
from rollkeeper.wow import installs, link, running, save, versions
from rollkeeper.wow.installs import Account, Flavour

Route = Literal["install", "link", "run", "codes", "by-hand"]


@plain_data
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


def _reading_keys(path: Path) -> Work[list[str]]:
    with suppress(InputError):  # Installing says what is wrong with it.
        saved, _ = yield from save.reading(path)
        return saved.characters()
    return []


class Game:
    def __init__(self, database: Database) -> None:
        self._settings = Settings(database)
        self._saved_keys: dict[Path, tuple[int, list[str]]] = {}
        self._unread: dict[Path, int] = {}  # These saves have changed, at these times, since they were read.
        self.flavours: list[Flavour] = []
        self.avatars: list[Avatar] = []
        self._warnings: dict[Flavour, str] = {}
        self._background = ThreadPoolExecutor(1, "game")  # One thread, so that the last answer is the newest.
        self.is_running = False

    def find_clients(self) -> list[Flavour]:
        chosen: list[Flavour] = []
        if folder := self._settings.game_folder.get():
            with suppress(InputError):  # It may be on a drive that is not plugged in.
                chosen = installs.near(Path(folder))
        return chosen or installs.find(sys.platform, Path.home())

    def look(self) -> None:
        """It reads no save. Listing the processes can be slow, so `is_running` follows a moment later."""
        self.flavours, self._unread = self.find_clients(), {}
        for path in (account.save for flavour in self.flavours for account in flavour.accounts()):
            with suppress(OSError):
                if (changed := path.stat().st_mtime_ns) != self._saved_keys.get(path, (None,))[0]:
                    self._unread[path] = changed
        self._list_avatars()
        self._warnings = {flavour: versions.dicemaster_warning(flavour) for flavour in self.flavours}
        self._background.submit(self._look_at_processes, [flavour.folder for flavour in self.flavours])

    @property
    def has_unread_saves(self) -> bool:
        """While it is true, `avatars` may lack someone, or spell them as their folder does."""
        return bool(self._unread)

    def reading_saves(self) -> Work[None]:
        while self._unread:
            path, changed = next(iter(self._unread.items()))
            keys = yield from stretch(in_thread(_reading_keys(path)), 0, 1 / len(self._unread))
            self._saved_keys[path] = changed, keys
            if self._unread.get(path) == changed:
                del self._unread[path]
        self._list_avatars()

    def _list_avatars(self) -> None:
        self.avatars = [
            Avatar(flavour, account, key)
            for flavour in self.flavours
            for account in flavour.accounts()
            for key in self._keys(account)
        ]

    def _look_at_processes(self, folders: list[Path]) -> None:
        try:
            self.is_running = running.game_is_running(*folders)
        except RollkeeperError:  # Installing asks again, and then says why it cannot tell.
            self.is_running = False

    def _keys(self, account: Account) -> list[str]:
        """The save's own spelling of a character wins over its folder's."""
        saved = self._saved_keys[account.save][1] if account.save in self._saved_keys and account.save.exists() else []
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
