"""Offers the ways for rolls to get out of the game: Rollkeeper Link, the clipboard watch and the chat log."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QListWidget, QWidget

from rollkeeper.app.encounter import pasting
from rollkeeper.core.common.work import in_thread
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs.form import Form
from rollkeeper.ui.common.game_picker import FolderPicker
from rollkeeper.widgets import theme, windows
from rollkeeper.widgets.controls import button, check_box, key_name
from rollkeeper.widgets.layouts import STRETCH, Flow, Item, row
from rollkeeper.widgets.stepwise import Stepwise
from rollkeeper.widgets.text import Label
from rollkeeper.wow import chat, link
from rollkeeper.wow.chat_line import ChatRoll
from rollkeeper.wow.installs import Flavour

_LATEST = 500
_LINK = (
    "The game cannot copy chat by itself. With our small add-on, /rollkeeper or a key of your choice shows the recent "
    "rolls, ready for {copy}. /rollkeeper raid copies the whole party. "
    "The copy box of Prat, ElvUI, Elephant or Listener works for rolls too."
)
_LOG = "For catching up: /chatlog writes it minutes late, so its rolls only ever wait in the tray."


class ChatDialog(Form):
    def __init__(self, parent: QWidget, controller: BattleController, watch: QAction) -> None:
        super().__init__(parent, controller, "Rolls from the game")
        self._game = controller.workspace.game
        self._rolls: list[ChatRoll] = []
        self._folder, self._installs = FolderPicker(self._game), Flow()
        self._folder.changed.connect(self._show_game)
        watching = check_box(watch.text(), checked=watch.isChecked())
        watching.toggled.connect(watch.setChecked)
        self.list = QListWidget()
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setAccessibleName("Rolls in the log")
        self._take = button("Put the selected in the tray", self._take_selected, role="primary")
        self.list.itemSelectionChanged.connect(lambda: self._take.setEnabled(bool(self.list.selectedItems())))
        self._take.setEnabled(False)
        self.progress = Stepwise(controller.notices, lambda error: self.status.say(str(error), "bad"))
        body: list[Item] = [
            Label("Rollkeeper Link", "title"),
            Label(_LINK.format(copy=key_name("Ctrl+C")), "dim", wrap=True),
            self._folder,
            self._installs,
            Label("Clipboard watch", "title"),
            watching,
            Label("Anything else that you copy is ignored, and nothing of it is kept.", "dim", wrap=True),
            row(Label("Chat log", "title"), STRETCH, button("Read a chat log…", self._choose_log, "text_box_search")),
            Label(_LOG, "dim", wrap=True),
            (self.list, 1),
            self.progress,
        ]
        self.lay_out(body, self._take, spacing=6)
        windows.fit(self, theme.em(34), theme.em(30))
        self._game.look()
        self._show_game()

    def _show_game(self) -> None:
        self._folder.refresh()
        installs = []
        for flavour in self._game.flavours:
            verb = "Update" if flavour.has_add_on(link.NAME) else "Install"
            installs.append(button(f"{verb} in {flavour.title}", partial(self._install, flavour)))
        self._installs.set_items(installs)

    def _install(self, flavour: Flavour) -> None:
        if self.attempt(partial(link.install, flavour)):
            self.status.say("Installed. Type /reload in the game, or restart it, and then /rollkeeper.", "good")
        self._show_game()

    def _choose_log(self) -> None:
        title = "Open Logs/WoWChatLog.txt, in the game's folder"
        for path in self.controller.files.choose(title, "Chat logs (*.txt)")[:1]:
            self._read_log(path)

    def _read_log(self, path: Path) -> None:
        self.status.say("")
        show = partial(self._show_rolls, path)
        self.progress.start("Reading the log", lambda: in_thread(chat.reading_latest(path, _LATEST)), show)

    def _show_rolls(self, path: Path, rolls: list[ChatRoll]) -> None:
        self._rolls = rolls
        self.status.say(f"The latest {len(rolls)} rolls." if rolls else f"{path.name} holds no rolls.")
        self.list.clear()
        self.list.addItems([str(roll) for roll in self._rolls])
        self.list.scrollToBottom()

    def _take_selected(self) -> None:
        places = sorted(index.row() for index in self.list.selectedIndexes())
        self.controller.do(pasting.take_from_log, [self._rolls[place] for place in places])
        self.accept()
