"""The ways for rolls to get out of the game: Rollkeeper Link, the clipboard watch and the chat log."""

from collections import deque
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QCheckBox, QDialog, QListWidget

from rollkeeper.app.encounter import pasting
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.common.game_picker import FolderPicker
from rollkeeper.ui.common.page import Page
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button
from rollkeeper.widgets.layouts import STRETCH, Flow, column, row
from rollkeeper.widgets.text import Label
from rollkeeper.wow import chat, link
from rollkeeper.wow.chat_line import ChatRoll
from rollkeeper.wow.installs import Flavour

_LATEST = 500
_LINK = (
    "The game cannot copy chat by itself. With our small add-on, /rollkeeper or a key of your choice shows the recent "
    "rolls, ready for {copy}. It sends nothing. The copy box of Prat, ElvUI, Elephant or Listener works too."
)
_LOG = "For catching up: /chatlog writes it minutes late, so its rolls only ever wait in the tray."


class ChatDialog(QDialog):
    def __init__(self, page: Page, controller: BattleController, watch: QAction) -> None:
        super().__init__(page)
        self._page, self._controller, self._game = page, controller, controller.workspace.game
        self._rolls: list[ChatRoll] = []
        self.setWindowTitle("Rolls from the game")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._folder, self._installs, self._status = FolderPicker(self._game), Flow(), Label(wrap=True)
        self._folder.changed.connect(self._show_game)
        watching = QCheckBox(watch.text())
        watching.setChecked(watch.isChecked())
        watching.toggled.connect(watch.setChecked)
        self.list = QListWidget()
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setAccessibleName("Rolls in the log")
        self._take = button("Put the selected in the tray", self._take_selected, role="primary")
        self.list.itemSelectionChanged.connect(lambda: self._take.setEnabled(bool(self.list.selectedItems())))
        self._take.setEnabled(False)
        copy_keys = QKeySequence(QKeySequence.StandardKey.Copy).toString(QKeySequence.SequenceFormat.NativeText)
        self.setLayout(
            column(
                Label("Rollkeeper Link", "title"),
                Label(_LINK.format(copy=copy_keys), "dim", wrap=True),
                self._folder,
                self._installs,
                Label("Clipboard watch", "title"),
                watching,
                Label("Anything else that you copy is ignored, and nothing of it is kept.", "dim", wrap=True),
                row(Label("Chat log", "title"), STRETCH, button("Read a chat log…", self._read_log, "text_box_search")),
                Label(_LOG, "dim", wrap=True),
                (self.list, 1),
                self._status,
                row(STRETCH, button("Close", self.reject), self._take),
                margin=14,
            )
        )
        self.resize(theme.em(34), theme.em(30))
        self._status.hide()
        self._game.look()
        self._show_game()

    def _show_game(self) -> None:
        self._folder.refresh()
        self._installs.set_items(
            [
                button(
                    f"{'Update' if each.has_add_on(link.NAME) else 'Install'} in {each.title}",
                    partial(self._install, each),
                )
                for each in self._game.flavours
            ]
        )

    def _install(self, flavour: Flavour) -> None:
        try:
            link.install(flavour)
        except RollkeeperError as error:
            self._status.say(str(error), "bad")
        else:
            self._status.say("Installed. Type /reload in the game, or restart it, and then /rollkeeper.", "good")
        self._show_game()

    def _read_log(self) -> None:
        for path in self._page.files.choose("Open Logs/WoWChatLog.txt, in the game's folder", "Chat logs (*.txt)")[:1]:
            try:
                self._rolls = list(deque(chat.rolls_in_file(path), _LATEST))
            except RollkeeperError as error:
                self._status.say(str(error), "bad")
                return
            self.list.clear()
            self.list.addItems([str(roll) for roll in self._rolls])
            self.list.scrollToBottom()
            self._status.say(f"The latest {len(self._rolls)} rolls." if self._rolls else f"{path.name} holds no rolls.")

    def _take_selected(self) -> None:
        self._controller.do(
            pasting.take_from_log, [self._rolls[n] for n in sorted(i.row() for i in self.list.selectedIndexes())]
        )
        self.accept()
