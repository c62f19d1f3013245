"""Finding the game's folders, and the accounts and characters in them."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rollkeeper.core.common.errors import InputError
from rollkeeper.core.common.values import plain_data

_GAME = "World of Warcraft"
_FLAVOUR = re.compile(r"_\w+_")
_STEAM = (".steam/steam", ".local/share/Steam", ".var/app/com.valvesoftware.Steam/.local/share/Steam")


def _children(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def _folders(folder: Path) -> list[Path]:
    return [each for each in _children(folder) if os.path.isdir(each)]  # noqa: PTH112 (Path.is_dir can raise)


def inside(folder: Path, *parts: str) -> Path:
    """Returns a path in whatever letter case it has on disk, since under Wine that varies."""
    for part in parts:
        same = [each for each in _children(folder) if each.name.lower() == part.lower()]
        folder = folder / part if not same or folder / part in same else same[0]
    return folder


@plain_data
class Account:
    folder: Path

    @property
    def save(self) -> Path:
        return inside(self.folder, "SavedVariables", "DiceMaster.lua")

    def characters(self) -> list[str]:
        """Lists the characters who have logged in, as `Name - Realm`."""
        realms = (realm for realm in _folders(self.folder) if realm.name.lower() != "savedvariables")
        return [f"{character.name} - {realm.name}" for realm in realms for character in _folders(realm)]


@plain_data
class Flavour:
    """A flavour is one client: retail, a classic one, or an old install that has only the one."""

    folder: Path

    @property
    def title(self) -> str:
        name = self.folder.name
        return name.strip("_").replace("_", " ").title() if _FLAVOUR.fullmatch(name) else name

    @property
    def add_ons(self) -> Path:
        return inside(self.folder, "Interface", "AddOns")

    def has_add_on(self, name: str) -> bool:
        return inside(self.add_ons, name).is_dir()

    def add_on_tocs(self) -> list[Path]:
        return [toc for add_on in _folders(self.add_ons) for toc in _children(add_on) if toc.suffix.lower() == ".toc"]

    def accounts(self) -> list[Account]:
        found = [each for each in _folders(inside(self.folder, "WTF", "Account")) if each.name != "SavedVariables"]
        # A symlinked account is listed once, under its real name if that is here too.
        by_target = {each.resolve(): each for each in sorted(found, key=Path.is_symlink, reverse=True)}
        return [Account(each) for each in sorted(by_target.values())]

    def what_is_missing(self) -> str:
        if not inside(self.folder, "Interface").is_dir():
            return f"{self.folder} has no Interface folder, so no add-ons. Install DiceMaster first."
        if not self.has_add_on("DiceMaster"):
            return f"DiceMaster is not in {self.add_ons}. Install it first."
        if not self.accounts():
            return f"{self.folder} has no account in its WTF folder. Log in once, then close the game."
        return ""


def _is_client(folder: Path) -> bool:
    parts = {each.name.lower() for each in _folders(folder)}
    return "wtf" in parts or inside(folder, "Interface", "AddOns").is_dir() or {"interface", "data"} <= parts


def flavours_in(root: Path) -> list[Flavour]:
    named = [each for each in _folders(root) if _FLAVOUR.fullmatch(each.name) and not each.name.startswith("__")]
    is_game = root.name.lower() == _GAME.lower() or any(map(_is_client, named)) or inside(root, "_retail_") in named
    if named and is_game:
        return [Flavour(each) for each in sorted(named, key=lambda each: each.name.lower() != "_retail_")]
    return [Flavour(root)] if _is_client(root) and not _FLAVOUR.fullmatch(root.name) else []


def near(picked: Path) -> list[Flavour]:
    """Finds the install that a folder or file is in, or one that lies just below it."""
    picked = picked.absolute()
    below = (*_under_drive(picked), *_under_drive(inside(picked, "drive_c")))
    for root in (picked, *picked.parents, *below):
        if found := flavours_in(root):
            return sorted(found, key=lambda flavour: not picked.is_relative_to(flavour.folder))
    raise InputError(f"There is no {_GAME} in or near {picked}. Pick the folder that holds _retail_ or WTF.")


def _under_drive(drive: Path) -> Iterator[Path]:
    for parts in ((), ("Program Files (x86)",), ("Program Files",), ("Games",)):
        yield inside(drive, *parts, _GAME)


def _from_registry() -> list[Path]:
    if sys.platform == "win32":
        import winreg

        key = rf"SOFTWARE\WOW6432Node\Blizzard Entertainment\{_GAME}"
        with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, key) as opened:
            folder = Path(winreg.QueryValueEx(opened, "InstallPath")[0])
            return [folder, folder.parent]  # It names a flavour's folder, or the game's own if there are no flavours.
    return []


def _steam_libraries(home: Path) -> Iterator[Path]:
    for steam in (home / place for place in _STEAM):
        yield steam
        with suppress(OSError):
            listing = (steam / "steamapps" / "libraryfolders.vdf").read_text("utf-8", "replace")
            yield from map(Path, re.findall(r'"path"\s+"([^"]+)"', listing))


def usual_places(platform: str, home: Path) -> Iterator[Path]:
    if platform == "win32":
        yield from _from_registry()
        yield Path(os.environ.get("PROGRAMFILES(X86)", r"C:\Program Files (x86)")) / _GAME
    elif platform == "darwin":
        yield from (Path("/Applications") / _GAME, home / "Applications" / _GAME)
    else:
        prefixes = [home / ".wine", *_folders(home / "Games")]
        for library in _steam_libraries(home):
            prefixes += [game / "pfx" for game in _folders(library / "steamapps" / "compatdata")]
        for prefix in prefixes:
            yield from _under_drive(prefix / "drive_c")


def find(platform: str, home: Path) -> list[Flavour]:
    found = (flavour for place in usual_places(platform, home) for flavour in flavours_in(place))
    return list({flavour.folder.resolve(): flavour for flavour in found}.values())
