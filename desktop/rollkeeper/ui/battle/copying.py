"""Copies the battle as the players may see it, for raid chat, Discord, a page or a picture."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from rollkeeper.app.host import announcements
from rollkeeper.core.combatants import records
from rollkeeper.core.common import files
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.share import chat
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets.controls import action, action_button, check_box, check_item, menu_button, menu_item
from rollkeeper.widgets.layouts import column, frame, row
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.text import Label


class CopyPanel(QWidget):
    def __init__(self, page: QWidget, controller: BattleController) -> None:
        super().__init__()
        self._controller, self._last_status = controller, (0, controller.state)
        self._last_result: tuple[list[int], list[int]] = [], []  # They say where it ended, and where it began.
        copies = (
            ("Call", "Copy the call for whoever is to roll", self._copy_call, Shortcut.COPY_CALL),
            ("Remind", "Copy a reminder for those awaited", self._copy_reminder, Shortcut.COPY_REMINDER),
            ("Result", "Copy the last result for chat", self._copy_result, Shortcut.COPY_RESULT),
            ("Status", "Copy the status for chat", self._copy_status, Shortcut.COPY_STATUS),
            ("Changes", "Copy what has changed since the last status", self._copy_changes, Shortcut.COPY_CHANGES),
            ("Order", "Copy the order for chat", self._copy_order, Shortcut.COPY_ORDER),
        )
        self._for_chat = {name: action(page, title, copy, shortcut) for name, title, copy, shortcut in copies}
        self.call, self.remind, self.result = (self._for_chat[name] for name in ("Call", "Remind", "Result"))
        self.players = action(
            page, "The players' view", self._open_players_view, Shortcut.PLAYERS_VIEW, "monitor_share"
        )
        tip = "Leaves each result on the clipboard, with who is next. In a phase, it is the whole phase so far."
        is_on = controller.workspace.settings.auto_copy.get()
        self.auto = check_box("Copy each result automatically", checked=is_on, tip=tip)
        self.auto.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.auto.toggled.connect(self._set_auto)
        buttons = [action_button(each, title, role="") for title, each in self._for_chat.items()]
        tip = "For Discord, a page, a picture or a stream"
        board = menu_button("Board", self._fill_board, "share_variant", tip=tip)
        lines = (row(*buttons[:3], spacing=4), row(*buttons[3:], board, spacing=4))
        self._buttons = frame(column(Label("COPY FOR RAID CHAT", "heading"), *lines, self.auto, spacing=4))
        self._menu = menu_button("Copy for chat", self.fill, "content_copy")
        self.setLayout(column(self._buttons, self._menu))
        self.set_narrow(False)

    def set_narrow(self, narrow: bool) -> None:
        """Where room is short, one menu stands for all the buttons."""
        self._buttons.setHidden(narrow)
        self._menu.setVisible(narrow)

    def _open_players_view(self) -> None:
        from rollkeeper.ui.battle.board.players_window import PlayersWindow

        PlayersWindow(self._controller).show()

    def _set_auto(self, on: bool) -> None:
        with self._controller.notices.guarding():
            self._controller.workspace.settings.auto_copy.set(on)

    def _copy(self, lines: list[str], otherwise: str) -> None:
        if lines:
            self._controller.copier.copy(lines)
        else:
            self._controller.notices.say(otherwise)

    def _copy_call(self) -> None:
        with self._controller.notices.guarding():
            self._copy(announcements.call_lines(self._controller.encounter), "There is nobody to call just now.")

    def _copy_result(self) -> None:
        encounter, told = self._controller.encounter, self._controller.workspace.settings.last_result
        with self._controller.notices.guarding():
            # Pressed again with nothing new, it copies the same again, in case the clipboard was lost.
            now = announcements.bookmark(encounter)
            if self._last_result[0] != now:
                self._last_result = now, told.get()
            self._copy(announcements.result_lines(encounter, self._last_result[1]), "There is no result to copy yet.")
            told.set(now)

    def _copy_reminder(self) -> None:
        self._copy(announcements.remind_lines(self._controller.encounter), "No player is awaited.")

    def _copy_order(self) -> None:
        self._controller.copier.copy(chat.order(self._controller.public_board))

    def _remember_status(self) -> None:
        encounter = self._controller.encounter
        with self._controller.notices.guarding():
            self._controller.workspace.settings.last_status.set([encounter.id, encounter.journal.cursor])
        self._last_status = encounter.id, encounter.state

    def _copy_status(self) -> None:
        self._controller.copier.copy(chat.status(self._controller.public_board))
        self._remember_status()

    def _copy_changes(self) -> None:
        controller, encounter = self._controller, self._controller.encounter
        if self._last_status[0] != encounter.id:
            told = controller.workspace.settings.last_status.get()
            if told[:-1] != [encounter.id]:
                self._copy_status()
                return
            self._last_status = encounter.id, encounter.journal.state_at(min(told[-1], encounter.journal.cursor))
        before = PlayersView(self._last_status[1], like=controller.state).board(controller.system)
        self._copy(chat.changes(before, controller.public_board), "Nothing has changed since the last status.")
        self._remember_status()

    def fill(self, menu: QMenu) -> None:
        menu.addActions(list(self._for_chat.values()))
        check_item(menu, self.auto.text(), self.auto.toggle, checked=self.auto.isChecked())
        menu.addSeparator()
        self._fill_board(menu)

    def _fill_board(self, menu: QMenu) -> None:
        from rollkeeper.share import discord, html
        from rollkeeper.ui.battle.board import board_picture

        controller = self._controller
        board, notices = controller.public_board, controller.notices

        def save(suffix: str, data: bytes) -> None:
            controller.files.save(board.title, suffix, lambda path: files.write_bytes(path, data))

        def save_png() -> None:
            save("png", board_picture.png(board))

        menu.addAction(self.players)
        for value in records.SECRECIES:
            choose = partial(controller.do, records.set_secrecy, value)
            check_item(menu, f"NPC health is {value}", choose, checked=value == records.secrecy(controller.state))
        menu.addSeparator()
        menu_item(menu, "Copy the board for Discord", lambda: notices.copy(discord.messages(board)))
        menu_item(
            menu, "Copy the board as a picture", lambda: notices.copy_picture(board_picture.image(board), save_png)
        )
        # It is copied as source text, since PySide can crash at exit while our QMimeData is on the clipboard.
        menu_item(menu, "Copy the board as HTML", lambda: notices.copy([html.page(board)]))
        menu_item(menu, "Save the board as PNG…", save_png)
        menu_item(menu, "Save the board as HTML…", lambda: save("html", html.page(board).encode()))
