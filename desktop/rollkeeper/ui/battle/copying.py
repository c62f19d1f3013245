"""Copying the battle out: for raid chat, Discord, a page or a picture."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from rollkeeper.app import announcing
from rollkeeper.core import files
from rollkeeper.share import chat, discord, html
from rollkeeper.ui.battle import board_picture
from rollkeeper.ui.battle.desk import AUTO_COPY, Desk
from rollkeeper.ui.page import Page
from rollkeeper.widgets.controls import action, action_button, menu_button, menu_item
from rollkeeper.widgets.layouts import column, row
from rollkeeper.widgets.text import Label, set_tip


class CopyPanel(QWidget):
    def __init__(self, page: Page, desk: Desk) -> None:
        super().__init__()
        self._page, self._desk, copy = page, desk, desk.notices.copy
        self._for_chat = {
            "Result": action(page, "Copy the last result for chat", self._copy_result, "F5"),
            "Status": action(page, "Copy the status for chat", lambda: copy(chat.status(desk.board)), "F6"),
            "Order": action(page, "Copy the order for chat", lambda: copy(chat.order(desk.board)), "F7"),
        }
        self.auto = QCheckBox("Copy each result automatically")
        self.auto.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_tip(self.auto, "Leaves one chat line on the clipboard, with the result and who is next.")
        self.auto.setChecked(desk.workspace.database.setting(AUTO_COPY, False))
        self.auto.toggled.connect(self._set_auto)
        buttons = [action_button(each, title, role="") for title, each in self._for_chat.items()]
        board = menu_button("", self._fill_board, "share_variant", tip="The board for Discord, as a page or a picture")
        self.setLayout(column(Label("COPY FOR RAID CHAT", "heading"), row(*buttons, board, spacing=4), self.auto))

    def _set_auto(self, on: bool) -> None:
        with self._desk.notices.guarding():
            self._desk.workspace.database.set_setting(AUTO_COPY, on)

    def _copy_result(self) -> None:
        desk = self._desk
        if results := desk.encounter.last_result():
            desk.notices.copy(announcing.result_lines(results, desk.state, desk.system))
        else:
            desk.notices.say("There is no result to copy yet.")

    def fill(self, menu: QMenu) -> None:
        menu.addActions(list(self._for_chat.values()))
        auto = menu_item(menu, self.auto.text(), self.auto.toggle)
        auto.setCheckable(True)
        auto.setChecked(self.auto.isChecked())
        menu.addSeparator()
        self._fill_board(menu)

    def _fill_board(self, menu: QMenu) -> None:
        board, notices = self._desk.board, self._desk.notices

        def save(suffix: str, data: bytes) -> None:
            self._page.save_file(board.title, suffix, lambda path: files.write_bytes(path, data))

        def save_picture() -> None:
            save("png", board_picture.png(board))

        menu_item(menu, "Copy the board for Discord", lambda: notices.copy(discord.messages(board)))
        menu_item(
            menu,
            "Copy the board as a picture",
            lambda: notices.copy_picture(board_picture.image(board), save_picture),
        )
        # As source text: PySide can crash at exit while a QMimeData made in Python is on the clipboard.
        menu_item(menu, "Copy the board as HTML", lambda: notices.copy([html.page(board)]))
        menu_item(menu, "Save the board as PNG…", save_picture)
        menu_item(menu, "Save the board as HTML…", lambda: save("html", html.page(board).encode()))
