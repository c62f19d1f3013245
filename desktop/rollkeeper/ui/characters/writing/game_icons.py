"""Gives the icon search the icons of the player's own DiceMaster folder."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common.errors import InputError, RollkeeperError
from rollkeeper.widgets.writing.icon_library import library
from rollkeeper.wow import icons, installs


def _read(folder: str, home: Path) -> icons.IconList:
    if folder:
        with suppress(InputError):  # It may be on a drive that is not plugged in.
            return icons.read(installs.near(Path(folder)))
    return icons.read(installs.find(sys.platform, home))


class GameIcons:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def place(self) -> str:
        return self._workspace.settings.game_folder.get() or ""

    def reader(self) -> Callable[[], icons.IconList]:
        return partial(_read, self.place(), Path.home())

    def in_use(self) -> list[str]:
        from rollkeeper.app.game import exports  # It loads the whole of a system, which launch does not need.
        from rollkeeper.wow import dicemaster

        used: set[str] = set()
        for character in self._workspace.library.characters.values():
            with suppress(RollkeeperError):
                sheet = exports.sheet_of(character)
                used |= {slot.icon for slot in sheet.slots}
                used |= {skill.icon for group in sheet.skill_groups for skill in group.skills}
        return sorted({dicemaster.icon_path(icon) for icon in used if icon})

    def find_the_game(self, parent: QWidget) -> None:
        if chosen := QFileDialog.getExistingDirectory(parent, "Where is World of Warcraft?"):
            self._workspace.game.choose_folder(Path(chosen))


def supply_icons(workspace: Workspace) -> None:
    """Nothing is read until an icon field or a preview is first shown."""
    library().supply(GameIcons(workspace), icons.IconList())
