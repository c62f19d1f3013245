"""The icons that the player's copy of DiceMaster knows. Its Lua is searched as text, and never run."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import compress
from pathlib import Path

from rollkeeper.wow.dicemaster import ICON_FOLDER, icon_path
from rollkeeper.wow.installs import Flavour, inside

OWN_FOLDER = "Interface/AddOns/DiceMaster/Icons/"
_LARGEST_LIST = 16 * 2**20  # The add-on's own is under 2 MB.


def _name(path: str) -> str:
    return path.rpartition("/")[2]


class IconList:
    def __init__(
        self, names: Iterable[str] = (), ids: Mapping[str, str] | None = None, pictures: Iterable[Path] = ()
    ) -> None:
        """`ids` gives the name for each file id."""
        self._ids = ids or {}
        game, files = [ICON_FOLDER + name for name in names], {OWN_FOLDER + file.stem: file for file in pictures}
        self._files = {path.lower(): file for path, file in files.items()}
        self._paths = {path.lower(): path for path in (*files, *game)}
        self._names = {path: _name(key) for key, path in self._paths.items()}
        self._own_by_name = {_name(path).lower(): path for path in files}
        self.has_names = bool(game)

    def search(self, words: str) -> list[str]:
        """Lists the paths whose names hold every word. An exact name or file id comes first, then the pictures."""
        found, paths = list(self._names.values()), list(self._names)
        for word in set(_name(words.replace("\\", "/")).lower().split()):
            holds = [word in name for name in found]
            found, paths = list(compress(found, holds)), list(compress(paths, holds))
        exact = self._known(words)
        return [exact, *(path for path in paths if path != exact)] if exact else paths

    def path(self, typed: str) -> str:
        """Gives what to store. A listed name is not trimmed, as some really end in a space."""
        for exact in (typed, ICON_FOLDER + typed):
            if exact.lower() in self._paths:
                return self._paths[exact.lower()]
        return icon_path(typed) if typed.strip() else ""

    def _known(self, typed: str) -> str:
        path = self.path(typed)
        return self._paths.get((ICON_FOLDER + self._ids[path] if path in self._ids else path).lower(), "")

    def name(self, typed: str) -> str:
        return _name(self._known(typed))

    def file_id(self, typed: str) -> str:
        name = self.name(typed)
        return next((key for key, each in self._ids.items() if each == name), "")

    def picture(self, typed: str) -> Path | None:
        return self._files.get(self._known(typed).lower())

    def warning(self, typed: str) -> str:
        """Says nothing where it cannot know: without a list, or of a texture that is not an icon."""
        path = self.path(typed)
        if not path or self._known(typed):
            return ""
        if path.lower().startswith(OWN_FOLDER.lower()):
            return f'DiceMaster has no picture "{_name(path)[:60]}".' if self._files else ""
        if not self.has_names:
            return ""
        if path.isdigit():
            return f"DiceMaster lists no icon with the file id {path}."
        if not path.lower().startswith(ICON_FOLDER.lower()):
            return ""
        if own := self._own_by_name.get(_name(path).lower()):
            return f"This is one of DiceMaster's own pictures, so it needs its whole path: {own}"
        return f'DiceMaster lists no icon "{_name(path)[:60]}". Check the spelling, or search for it.'


def _table(source: str, variable: str, entry: str) -> list[str]:
    """It takes one entry at a time, since one long search would keep Python's lock from the window."""
    found = re.search(rf"{variable}(?<![^\n]{variable}) *= *\{{", source)
    if found is None:
        return []
    end = source.find("}", found.end())
    return [each[1] for each in re.compile(entry).finditer(source, found.end(), len(source) if end < 0 else end)]


def read(flavours: Sequence[Flavour]) -> IconList:
    """Reads the first client that has DiceMaster. A part that is missing or unreadable is left out."""
    flavour = next((each for each in flavours if each.has_add_on("DiceMaster")), None)
    if flavour is None:
        return IconList()
    add_on, client = inside(flavour.add_ons, "DiceMaster"), flavour.folder.name.lower()
    edition = "Vanilla" if "classic_era" in client else "Cata" if "classic" in client else "Mainline"
    source, pictures = "", []
    with suppress(OSError):
        data = inside(add_on, "Libs", "LibRPMedia", f"LibRPMediaData_{edition}.lua")
        if data.stat().st_size <= _LARGEST_LIST:
            source = data.read_text("utf-8-sig", "replace")
    with suppress(OSError):
        pictures = [file for file in inside(add_on, "Icons").iterdir() if file.suffix.lower() in (".tga", ".blp")]
    names, ids = _table(source, "db_icons_name", r'"([^"]*)"'), _table(source, "db_icons_id", "([0-9]+)")
    by_id = {key: names[place] for place, key in enumerate(ids)} if len(ids) == len(names) else {}
    return IconList(names, by_id, sorted(pictures, key=lambda file: file.name.lower()))
