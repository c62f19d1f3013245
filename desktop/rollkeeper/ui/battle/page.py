"""The Battle page, at full size or as a strip."""

from datetime import datetime
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QMenu, QSplitter

from rollkeeper import systems
from rollkeeper.app import importing
from rollkeeper.app.importing import Found
from rollkeeper.app.workspace import Workspace
from rollkeeper.core import actions, names, roster
from rollkeeper.core.errors import InputError
from rollkeeper.core.model import PARTY
from rollkeeper.share import code
from rollkeeper.ui.battle.chat_dialog import ChatDialog
from rollkeeper.ui.battle.clipboard_watch import ClipboardWatch
from rollkeeper.ui.battle.command_bar import CommandBar
from rollkeeper.ui.battle.copying import CopyPanel
from rollkeeper.ui.battle.desk import Desk
from rollkeeper.ui.battle.dialogs import CheckDialog, RulesDialog
from rollkeeper.ui.battle.log_view import LogView
from rollkeeper.ui.battle.resolver import Resolver
from rollkeeper.ui.battle.roster_panel import RosterPanel
from rollkeeper.ui.import_dialog import Destination, ImportDialog
from rollkeeper.ui.page import Page
from rollkeeper.widgets import icons
from rollkeeper.widgets.controls import action, action_button, menu_button, menu_item
from rollkeeper.widgets.layouts import column, frame, row
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.text import ElidedLabel
from rollkeeper.wow import chat

_MOST_LISTED = 20
_KEPT = "The one before is kept under Earlier encounters, in the battle menu."


def _holds_builds(text: str) -> bool:
    try:
        return bool(importing.read_text(text, "").characters or code.PATTERN.search(text))
    except InputError:
        return False


class BattlePage(Page):
    strip_asked = Signal()

    def __init__(self, workspace: Workspace, notices: Notices) -> None:
        super().__init__(workspace, notices)
        desk = self.desk = Desk(workspace, notices, self)
        self._is_strip = False
        self.roster, self.resolver, self.log = RosterPanel(desk), Resolver(desk), LogView(desk)
        self.copying, self.bar = CopyPanel(self, desk), CommandBar(desk)
        self.resolver.sample_asked.connect(self.open_sample)
        self.resolver.chat_help_asked.connect(self._open_chat_dialog)
        self.watch = ClipboardWatch(desk)
        self.resolver.done_entering.connect(self.bar.setFocus)

        self._next = action(
            self, "End the turn", lambda: desk.do(actions.next_turn), "Ctrl+Return Ctrl+Enter", "skip_next"
        )
        self._undo = action(self, "Undo", desk.undo, "Ctrl+Z", "undo")
        self._redo = action(self, "Redo", desk.redo, "Ctrl+Y Ctrl+Shift+Z", "redo")
        self._check = action(self, "Skill check…", self._ask_check, "Ctrl+K", "dice_d20")
        self._strip = action(self, "Strip that stays on top, or back", self.strip_asked.emit, "Ctrl+T", "dock_right")
        self._paste = action(self, "Paste rolls from chat", self._paste_chat, "Ctrl+V Shift+Ins", "content_paste")
        action(self, "Go to the command bar, or clear it", self._escape, "Esc")
        action(self, "Go to the board", self.roster.board.take_keyboard, "Ctrl+B")

        self.title = ElidedLabel(role="title")
        self._next_button, self._check_button = (
            action_button(self._next, "End turn", ""),
            action_button(self._check),
        )
        self.tools.setLayout(
            row(
                (self.title, 1),
                self._next_button,
                self._check_button,
                *map(action_button, (self._undo, self._redo, self._strip)),
                menu_button("", self._fill_menu, "menu", "flat", "Battle menu"),
                spacing=2,
            )
        )
        self._side = frame(column((self.log, 1), self.copying, margin=10), "panel")
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=8)
        for part in (self.roster, self.resolver, self._side):
            self._splitter.addWidget(part)
        self.setLayout(column((self._splitter, 1), self.bar, spacing=8, margin=8))
        desk.changed.connect(self._refresh)
        self.set_strip(False)

    def activate(self) -> None:
        self.desk.encounter.refresh()
        self.desk.announce()
        if self._is_strip or not self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.bar.setFocus()

    def set_strip(self, strip: bool) -> None:
        self._is_strip = self.resolver.is_strip = strip
        for extra in (self._side, self.roster.add_row, self._check_button):
            extra.setHidden(strip)
        self._next_button.setText("" if strip else "End turn")
        self.title.setAlignment(
            Qt.AlignmentFlag.AlignVCenter | (Qt.AlignmentFlag.AlignLeft if strip else Qt.AlignmentFlag.AlignHCenter)
        )
        self._splitter.setOrientation(Qt.Orientation.Vertical if strip else Qt.Orientation.Horizontal)
        self._splitter.setSizes([5200, 4800, 0] if strip else [4600, 4800, 3000])
        self.desk.announce(always=True)
        QTimer.singleShot(0, self, self._scroll_into_place)

    def _scroll_into_place(self) -> None:
        self.roster.board.follow_turn()
        self.log.show_end()

    def _refresh(self) -> None:
        board, encounter = self.desk.board, self.desk.encounter
        self.title.setText(board.title + (f" · next {board.next.name}" if board.next and not self._is_strip else ""))
        self._next.setEnabled(board.round > 0)
        self._check.setEnabled(bool(board.rows))
        self._undo.setEnabled(encounter.can_undo)
        self._redo.setEnabled(encounter.can_redo)
        focused = self.window().focusWidget()
        # The control that had the keyboard may have gone with its exchange.
        if self.isVisible() and (focused is None or not focused.isVisible()):
            self.bar.setFocus()

    def _escape(self) -> None:
        if self.bar.hasFocus():
            self.bar.clear()
            self.notices.say("")
        self.bar.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing that nothing else wants, as after a click in the log, goes to the command bar."""
        if event.text().strip() and event.text().isprintable() and not self.bar.hasFocus():
            self.bar.setFocus()
            self.bar.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _paste_chat(self) -> None:
        if not (text := QGuiApplication.clipboard().text()):
            self.notices.warn("There is no text on the clipboard. Copy the rolls from chat first.")
        elif not (rolls := chat.find_rolls(text)) and _holds_builds(text):
            ImportDialog(self, self._offers, text).open()
        else:
            self.desk.take_rolls(rolls)
            self.bar.setFocus()

    def _offers(self, found: Found) -> list[Destination]:
        present = {names.fold(combatant.name) for combatant in self.desk.state.combatants.values()}
        latest = {names.fold(each.label): each for each in found.characters if each.system == self.desk.system.key}
        new = [character for name, character in latest.items() if name not in present]
        offers = (
            [Destination(f"Add {len(new)} to the party", partial(self.desk.add_characters, new, PARTY))] if new else []
        )
        return offers + (
            [Destination("Take the rolls", partial(self.desk.take_rolls, found.rolls))] if found.rolls else []
        )

    def _open_chat_dialog(self) -> None:
        ChatDialog(self, self.desk, self.watch).open()

    def _ask_check(self) -> None:
        CheckDialog(self, self.desk, self.desk.state.turn).open()

    def open_sample(self, system: str = "") -> None:
        kept = f" {_KEPT}" if self.desk.state.combatants else ""
        advice = "This is the sample battle. Type a target and two numbers, as the command bar shows, and press Enter."
        self.desk.switch(lambda: self.workspace.open_sample_battle(system or self.desk.system.key), advice + kept)

    def _open_script(self) -> None:
        for path in self.choose_files("Open a battle script", "Battle scripts (*.rk)")[:1]:
            self.desk.switch(partial(self.workspace.open_script, path), _KEPT)

    def _fill_menu(self, menu: QMenu) -> None:
        desk, workspace = self.desk, self.workspace
        menu.addActions([self._paste, self.watch])
        menu_item(menu, "Get rolls from the game…", self._open_chat_dialog, "link_variant")
        menu.addSeparator()
        menu.addAction(self._check)
        menu_item(menu, "House rules…", lambda: RulesDialog(self, desk).open(), "scale_balance")
        self.copying.fill(menu.addMenu(icons.icon("content_copy"), "Copy"))
        self._fill_rollers(menu.addMenu(icons.icon("account_question"), "Forget a name from chat"))
        menu.addSeparator()
        menu_item(menu, "New battle with this party", lambda: desk.do(roster.new_battle), "restart")
        menu_item(menu, "New battle, wounds kept", lambda: desk.do(roster.new_battle, keep_wounds=True))
        menu.addSeparator()
        for key in systems.available():
            new = partial(desk.switch, partial(workspace.new_encounter, key), _KEPT)
            menu_item(menu, f"New empty encounter: {systems.title(key)}", new, "plus")
        earlier = menu.addMenu(icons.icon("history"), "Earlier encounters")
        for found in workspace.earlier_encounters()[:_MOST_LISTED]:
            title = f"{datetime.fromtimestamp(found.created_at):%d %b %Y, %H:%M} · {names.counted(found.steps, 'step')}"
            menu_item(earlier, title, partial(desk.switch, partial(workspace.open_encounter, found.id)))
        earlier.setEnabled(not earlier.isEmpty())
        menu_item(menu, "Open a battle script…", self._open_script, "folder_open_outline")
        menu_item(menu, "Open the sample battle", self.open_sample, "sword_cross")

    def _fill_rollers(self, menu: QMenu) -> None:
        rollers = self.desk.encounter.rollers
        meanings = {
            **dict.fromkeys(sorted(rollers.hosts), "rolls for the NPCs"),
            **{k: f"is {v}" for k, v in rollers.aliases.items()},
        }
        for roller, meaning in meanings.items():
            menu_item(menu, f"{roller.title()} {meaning}", partial(self.desk.remember_roller, roller))
        menu.setEnabled(bool(meanings))
