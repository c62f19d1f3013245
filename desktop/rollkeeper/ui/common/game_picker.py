"""Controls that choose the game's folder and a character in the game."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from rollkeeper.app.game.game import Avatar, Game
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.widgets.controls import DropDown, button, relabel
from rollkeeper.widgets.layouts import column, row
from rollkeeper.widgets.text import ElidedLabel, Label
from rollkeeper.wow.profile import text_of


class FolderPicker(QWidget):
    changed = Signal()

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self._where, self._fault = ElidedLabel(role="dim", middle=True), Label(wrap=True)
        self._choose = button("Find the game…", self._ask, "folder_open_outline")
        self.setLayout(column(row((self._where, 1), self._choose), self._fault))
        self._fault.hide()

    def refresh(self) -> None:
        flavours = self._game.flavours
        self._where.setText(f"The game: {flavours[0].folder}" if flavours else "World of Warcraft was not found.")
        relabel(self._choose, "Change the folder…" if flavours else "Find the game…")

    def _ask(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Pick the game's folder, or any folder inside it"):
            try:
                self._game.choose_folder(Path(folder))
            except RollkeeperError as error:
                self._fault.say(str(error), "bad")
            else:
                self._fault.say("")
                self.changed.emit()


class AvatarPicker(DropDown):
    picked = Signal(object)

    def __init__(self, game: Game) -> None:
        super().__init__("Character in the game")
        self.setPlaceholderText("Which character in the game gets this build?")
        self._game = game
        self.activated.connect(lambda index: self.picked.emit(game.avatars[index]))

    def refresh(self, chosen: Avatar | None) -> None:
        avatars = self._game.avatars
        several = len({avatar.account for avatar in avatars}) > 1
        self.clear()
        for avatar in avatars:
            place = f"  ({avatar.flavour.title}, account {avatar.account.folder.name})" if several else ""
            self.addItem(text_of(avatar.key) + place)
        self.setCurrentIndex(avatars.index(chosen) if chosen in avatars else -1)
        self.setHidden(not avatars)
