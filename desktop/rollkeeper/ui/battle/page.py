"""Lays out the Battle page, at full size or as a strip."""

import importlib
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSplitter

from rollkeeper import systems
from rollkeeper.core.combatants import records
from rollkeeper.core.play import actions, phase_commands, roster
from rollkeeper.core.ruleset.system import Command
from rollkeeper.ui.battle.board.roster_panel import RosterPanel
from rollkeeper.ui.battle.clipboard_watch import ClipboardWatch
from rollkeeper.ui.battle.command_bar import CommandBar
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.copying import CopyPanel
from rollkeeper.ui.battle.dialogs.form import Form
from rollkeeper.ui.battle.dialogs.group_dialogs import DamageDialog, ProgressDialog, RollCallDialog
from rollkeeper.ui.battle.link_controls import LinkControls
from rollkeeper.ui.battle.log_view import LogView
from rollkeeper.ui.battle.minecraft_watch import MinecraftWatch
from rollkeeper.ui.battle.phase import switching
from rollkeeper.ui.battle.phase.header import PhaseHeader
from rollkeeper.ui.battle.plans.scene_panel import ScenePanel
from rollkeeper.ui.battle.resolver.resolver import Resolver
from rollkeeper.ui.battle.shortcut_guard import ShortcutGuard
from rollkeeper.ui.battle.turn_timer import TurnTimer
from rollkeeper.ui.common import pages
from rollkeeper.ui.common.page import Page, PageHost
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.controls import action, action_button, menu_button, menu_item
from rollkeeper.widgets.layouts import column, frame, row
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.text import CENTRE, LEFT, ElidedLabel

# These are the shares of the board, the resolver and the log, by whether it is the strip and whether it is a phase.
_SIZES = {
    (False, False): [4600, 4800, 3000],
    (False, True): [3700, 6000, 2700],
    (True, False): [4300, 5700, 0],
    (True, True): [2400, 7600, 0],
}
_NARROW = 56  # In a window of fewer lines of text across, the log gives way to the board and the resolver.
_NARROW_SIZES = [3000, 5000, 2000]
_KEPT = "The one before is kept, under Events."


def _holds_sign_ups(controller: BattleController, text: str) -> bool:
    from rollkeeper.app.host import sign_ups

    return sign_ups.is_a_list(text, controller.system, controller.workspace.library)


class BattlePage(Page):
    def __init__(self, main: PageHost) -> None:
        super().__init__(main)
        controller = self.controller = BattleController(self)
        self.roster = RosterPanel(controller)
        self.resolver, self.log = Resolver(controller, self.roster.spare_room), LogView(controller)
        self.copying, self.bar = CopyPanel(self, controller), CommandBar(controller)
        self.scene = ScenePanel(self, controller)
        self.resolver.evening_asked.connect(self.scene.plans.open_sample)
        self.resolver.story.next_scene_asked.connect(self.scene.plans.next_scene.trigger)
        self.scene.plans.scene_began.connect(lambda: QTimer.singleShot(0, self, self._scroll_into_place))
        self.resolver.finish_asked.connect(self.scene.plans.finish)
        self.resolver.plans_asked.connect(self.scene.plans.open_editor)
        self.resolver.sample_asked.connect(self.open_sample)
        self.resolver.own_dice_asked.connect(self.open_own_dice)
        self.resolver.chat_help_asked.connect(self._open_chat_dialog)
        self.watch = ClipboardWatch(controller)
        for switch in (self.watch, self.copying.auto):
            controller.quick_chat_asked.connect(partial(switch.setChecked, True))
        self.minecraft = MinecraftWatch(controller)
        self.link = LinkControls(self, controller)
        ShortcutGuard(self)
        self.resolver.done_entering.connect(self.bar.setFocus)

        def command(title: str, change: Command, shortcut: Shortcut, glyph: str) -> QAction:
            return action(self, title, partial(controller.run, change), shortcut, glyph)

        def dialog(title: str, kind: Callable[..., Form], shortcut: Shortcut, glyph: str) -> QAction:
            return action(self, title, lambda: kind(self, controller).open(), shortcut, glyph)

        self._next = command("End the turn", actions.next_turn, Shortcut.END_TURN, "skip_next")
        self._undo = action(self, "Undo", controller.undo, Shortcut.UNDO, "undo")
        self._redo = action(self, "Redo", controller.redo, Shortcut.REDO, "redo")
        self._check = dialog("Roll call…", RollCallDialog, Shortcut.ROLL_CALL, "dice_d20")
        self._pause = command("Begin or end a break", records.toggle_break, Shortcut.BREAK, "coffee")
        self._spread = command("Spread the NPCs' attacks", phase_commands.spread, Shortcut.SPREAD, "call_split")
        self._during = [
            command("Roll all NPC dice", actions.roll_for_npcs, Shortcut.ROLL_FOR_NPCS, "dice_multiple"),
            command("Delay this turn", lambda context: actions.delay(context, None), Shortcut.DELAY, "debug_step_over"),
            dialog("Damage, healing and effects…", DamageDialog, Shortcut.EFFECTS, "flask"),
            dialog("Group progress…", ProgressDialog, Shortcut.PROGRESS, "progress_check"),
            action(self, "Private notes", self._open_notes, Shortcut.NOTES, "note_text_outline"),
            action(self, "Forecast", self._forecast, Shortcut.FORECAST, "crystal_ball"),
            action(self, "Unprompted rolls", self._open_roll_history, glyph="history"),
        ]
        title = "Strip that stays on top, or back"
        strip = action(self, title, lambda: main.set_strip(not main.is_strip), Shortcut.STRIP, "dock_right")
        self._paste = action(self, "Paste rolls from chat", self._paste_chat, Shortcut.PASTE_ROLLS, "content_paste")
        action(self, "Go to the command bar, or clear it", self._escape, Shortcut.COMMAND_BAR)
        action(self, "Go to the board", self.roster.board.take_keyboard, Shortcut.BOARD)
        action(self, "Go to the phase table", self.resolver.phase_table.take_keyboard, Shortcut.PHASE_TABLE)

        self.title, self.timer = ElidedLabel(role="title"), TurnTimer(controller, self._pause)
        self._next_button, self._check_button = action_button(self._next, "End turn", ""), action_button(self._check)
        buttons = (self._next_button, self._check_button, *map(action_button, (self._undo, self._redo, strip)))
        menu = menu_button("", self._fill_menu, "menu", "flat", "Battle menu")
        self._timer_place = frame(row(self.timer))
        self.tools.setLayout(row((self.title, 1), self._timer_place, *buttons, menu, spacing=2))
        self._side_column = column((self.scene, 2), (self.log, 1), self.copying, margin=10)
        self._side = frame(self._side_column, "panel")
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=8)
        for part in (self.roster, self.resolver, self._side):
            self._splitter.addWidget(part)
        copies = {"Call": self.copying.call, "Remind": self.copying.remind, "Result": self.copying.result}
        self.phase_header = PhaseHeader(controller, {**copies, "End": self._next}, self._spread, self._pause)
        self._strip_copies = frame(
            row(*(action_button(copies[each], each, "") for each in ("Call", "Result")), spacing=4)
        )
        foot = row((self.bar, 1), self._strip_copies, spacing=4)
        self._column = column(self.phase_header, (self._splitter, 1), foot, spacing=8, margin=8)
        self.setLayout(self._column)
        self._shape: tuple[bool, bool, bool] | None = None
        self.resolver.phase_table.selection_changed.connect(self.bar.show_example)
        controller.changed.connect(self._refresh)

    @property
    def system(self) -> str:
        return self.controller.system.key

    def activate(self) -> None:
        self.controller.encounter.refresh()
        self.controller.announce()
        if self.resolver.is_strip or not self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.bar.setFocus()

    def prepare(self) -> None:
        """Loads the readers of chat while the host is in the game, so that the first paste does not wait for them."""
        importlib.import_module("rollkeeper.app.encounter.pasting")

    def set_strip(self, strip: bool) -> None:
        self.resolver.is_strip = strip
        for extra in (self._side, self.roster.add_row, self._check_button):
            extra.setHidden(strip)
        self._next_button.setText("" if strip else "End turn")
        self.title.setAlignment(LEFT if strip else CENTRE)
        self._splitter.setOrientation(Qt.Orientation.Vertical if strip else Qt.Orientation.Horizontal)
        self.phase_header.set_strip(strip)
        self.scene.set_strip(strip)
        (self._column if strip else self._side_column).insertWidget(0, self.scene, 0 if strip else 2)
        self.controller.announce(always=True)
        QTimer.singleShot(0, self, self._scroll_into_place)

    def _scroll_into_place(self) -> None:
        self.roster.board.follow_turn()
        self.log.show_end()

    def _refresh(self) -> None:
        board, encounter = self.controller.board, self.controller.encounter
        leads = (f"Round {board.round}: ", f"R{board.round}: ", "")
        phase, is_strip = self.controller.phase, self.resolver.is_strip
        if phase is None:
            self.title.set_wordings(board.title, *(lead + board.turn.name for lead in leads if board.turn))
        elif is_strip:
            self.title.set_wordings(*(lead + phase.title for lead in leads))
        else:
            self.title.set_wordings(f"Round {board.round}")
        has_header = phase is not None and board.winner is None
        self._next_button.setHidden(has_header)
        self._timer_place.setHidden(has_header and not is_strip)
        self._strip_copies.setVisible(is_strip and not has_header)
        self._spread.setEnabled(phase is not None and phase.can_spread)
        self._share_width()
        self._next.setEnabled(bool(encounter.state.order))
        self._check.setEnabled(bool(board.rows))
        self._undo.setEnabled(encounter.can_undo)
        self._redo.setEnabled(encounter.can_redo)
        focused = self.window().focusWidget()
        # The control that had the keyboard may have gone with its exchange.
        if self.isVisible() and (focused is None or not focused.isVisible()):
            self.bar.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._shape is not None:
            self._share_width()

    def _share_width(self) -> None:
        is_strip, in_phase = self.resolver.is_strip, self.controller.phase is not None
        is_narrow = not is_strip and self.window().width() < theme.em(_NARROW)
        if (shape := (is_strip, in_phase, is_narrow)) != self._shape:
            self._shape = shape
            self.copying.set_narrow(is_narrow)
            self.scene.set_narrow(is_narrow)
            self._side_column.activate()  # The splitter must know the new least width before it shares.
            self._splitter.setSizes(_NARROW_SIZES if is_narrow else _SIZES[is_strip, in_phase])

    def _escape(self) -> None:
        if self.bar.hasFocus():
            self.bar.clear()
            self.notices.say("")
            self.resolver.phase_table.select(None)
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
        elif not self.controller.is_chat(text) and _holds_sign_ups(self.controller, text):
            self.roster.open_sign_ups(text)
        else:
            self.controller.take_chat(text)
            self.bar.setFocus()

    def _open_chat_dialog(self) -> None:
        from rollkeeper.ui.battle.dialogs.chat_dialog import ChatDialog

        ChatDialog(self, self.controller, self.watch).open()

    def _forecast(self) -> None:
        from rollkeeper.ui.odds.page import FORECAST, OddsPage

        self.main.page(OddsPage).tabs.buttons[FORECAST].setChecked(True)
        self.main.go_to(OddsPage)

    def _open_rules(self) -> Form:
        from rollkeeper.ui.battle.dialogs.rules_dialog import RulesDialog

        dialog = RulesDialog(self, self.controller)
        dialog.open()
        return dialog

    def _open_roll_history(self) -> None:
        from rollkeeper.ui.battle.dialogs.side_windows import RollHistory

        RollHistory(self, self.controller).show()

    def _open_notes(self) -> None:
        from rollkeeper.ui.battle.dialogs.side_windows import NotesWindow

        notes = self.findChild(NotesWindow) or NotesWindow(self, self.controller)
        notes.show()
        notes.activateWindow()

    def open_sample(self, system: str = "") -> None:
        kept = f" {_KEPT}" if self.controller.state.combatants else ""
        advice = "This is the sample battle. Type a target and the dice, as the command bar shows, and press Enter."
        self.controller.switch(partial(self.workspace.open_sample_battle, system or self.system), advice + kept)

    def open_own_dice(self) -> None:
        """Begins an event for a guild's own dice, at the form that takes them."""
        key = systems.free_form()
        self.controller.switch(partial(self.workspace.choose_system, key))
        if self.system != key:
            self.controller.switch(partial(self.workspace.new_encounter, key), _KEPT)
        self._open_rules().finished.connect(self._ask_for_names)

    def _ask_for_names(self) -> None:
        self.roster.names.setFocus()
        self.notices.say("Now type who is fighting, such as Aria, Brén, Gnoll x4. The dice are under House rules.")

    def _open_file(self) -> None:
        for path in self.files.choose("Open an event or a script", "Events and scripts (*.rkevent *.rk)")[:1]:
            self.controller.switch(partial(self.workspace.open_file, path), _KEPT)

    def _hand_over(self) -> None:
        from rollkeeper.app.host import handover  # Its models take long to build.

        title = self.controller.encounter.journal.heading()[0] or "Rollkeeper event"
        self.files.save(title, handover.SUFFIX, lambda path: handover.write(path, self.controller.encounter))

    def _fill_menu(self, menu: QMenu) -> None:
        controller, workspace = self.controller, self.workspace
        chat_menu = menu.addMenu(icons.icon("content_paste"), "Rolls from chat")
        chat_menu.addActions([self._paste, self.watch])
        self.minecraft.fill(chat_menu)
        menu_item(chat_menu, "Get rolls from the game…", self._open_chat_dialog, "link_variant")
        self._fill_rollers(chat_menu.addMenu(icons.icon("account_question"), "Forget a name from chat"))
        self.copying.fill(menu.addMenu(icons.icon("content_copy"), "Copy"))
        self.link.fill(menu.addMenu(icons.icon("link_variant"), "Tell the raid through Link"))
        self.scene.fill(menu.addMenu(icons.icon("script_text_outline"), "Plans, scenes and triggers"))
        menu.addActions([self.roster.sign_ups, self.roster.npcs])
        menu_item(menu, "House rules…", self._open_rules, "scale_balance")
        switching.fill_menu(menu.addMenu(icons.icon("account_group"), "Phases and NPC dice"), controller)
        if fill := controller.views.fill_menu:
            fill(menu, controller.tools)
        menu.addSeparator()
        menu.addActions([self._check, self._spread, *self._during, self._pause, self.copying.players])
        menu.addSeparator()
        menu_item(menu, "New battle with this party", lambda: controller.do(roster.new_battle), "restart")
        menu_item(menu, "New battle, wounds kept", lambda: controller.do(roster.new_battle, keep_wounds=True))
        events = menu.addMenu(icons.icon("plus"), "New event")
        for key in systems.available():
            begin = partial(workspace.new_encounter, key)
            menu_item(events, systems.title(key), partial(controller.switch, begin, _KEPT))
        menu_item(events, "The sample battle", self.open_sample, "sword_cross")
        menu_item(menu, "Recap, and earlier events", partial(self.main.visit, pages.EVENTS), "book_open_variant")
        menu_item(menu, "Hand over to a co-host…", self._hand_over, "export")
        menu_item(menu, "Open a co-host's event, or a script…", self._open_file, "folder_open_outline")

    def _fill_rollers(self, menu: QMenu) -> None:
        rollers = self.controller.encounter.rollers
        meanings = dict.fromkeys(sorted(rollers.hosts), "rolls for the NPCs")
        meanings |= {roller: f"is {name}" for roller, name in rollers.aliases.items()}
        for roller, meaning in meanings.items():
            menu_item(menu, f"{roller.title()} {meaning}", partial(self.controller.remember_roller, roller))
        menu.setEnabled(bool(meanings))
