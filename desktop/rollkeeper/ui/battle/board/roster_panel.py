"""Fills the left of the page with the field that adds people, the board, and the effects in play.

Its dialogs are imported when they are opened, so that launch does not wait for them.
"""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtWidgets import QFrame, QLabel, QMenu, QProgressBar, QWidget

from rollkeeper.core.combatants import effects, records
from rollkeeper.core.model.data import FOES, PARTY
from rollkeeper.core.projections.board import EffectLine, Row
from rollkeeper.ui.battle.board import adding, board_row
from rollkeeper.ui.battle.board.board_view import BoardView
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.common.paste_field import PasteField
from rollkeeper.ui.battle.common.spare_room import SpareRoom
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.controls import action, button, menu_button, menu_item
from rollkeeper.widgets.empty import empty_state
from rollkeeper.widgets.layouts import column, frame, refill, row
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.text import ElidedLabel, set_tip

_MOST_EFFECT_LINES = 5
_ADVICE = (
    "Enter adds players, or NPCs if there is a count such as x4.\n"
    "Gnoll x8 mob=yes adds a mob, and Aria side=red adds a player to another side."
)


class _ProgressBar(QProgressBar):
    def text(self) -> str:
        """A long title loses its middle, so that the count at its end still shows."""
        return self.fontMetrics().elidedText(super().text(), Qt.TextElideMode.ElideMiddle, self.width() - 8)


class RosterPanel(QFrame):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._controller = controller
        self._lines: list[EffectLine] = []
        self.sign_ups = action(
            self, "Sign-ups…", partial(self.open_sign_ups, ""), Shortcut.SIGN_UPS, "format_list_checks"
        )
        self.npcs = action(self, "NPCs, waves and parties…", self._open_npcs, Shortcut.NPCS, "skull")
        self._characters = action(self, "Characters from the library…", self._open_library, glyph="account_group")
        self.names = PasteField(controller)
        self.names.setAccessibleName("Names to add")
        self.names.setPlaceholderText("Aria, Brén   or   Gnoll x4 hp=3")
        set_tip(self.names, _ADVICE)
        self.names.returnPressed.connect(lambda: self._add(None))
        player = button("Player", lambda: self._add(PARTY), "plus", tip="Add to the party")
        npc = button("NPC", lambda: self._add(FOES), "plus", tip="Add to the foes")
        lists = menu_button("", self._fill_sources, "account_group", tip="Add from a list or a library")
        self.add_row = frame(row((self.names, 1), player, npc, lists, spacing=4))
        self.board = BoardView(controller)
        self.board.menu_asked.connect(self._open_menu)
        self.board.mob_toggled.connect(self._share_room)
        self._empty = empty_state(
            "account_multiple_plus",
            "Nobody is here yet",
            "A name alone is enough to play. You can add traits as they come up.",
            button("Paste the sign-ups…", self.sign_ups.trigger, "format_list_checks", "primary"),
            button("NPCs, waves and parties…", self.npcs.trigger, "skull"),
            button("Add from the library", self._characters.trigger, "account_group"),
        )
        self._effects = column(spacing=0)
        self.progress = _ProgressBar()
        self.progress.setAccessibleName("Group progress")
        back = button("", partial(controller.do, records.advance, -1), "minus", "flat", "Progress back")
        onward = button("", partial(controller.do, records.advance, 1), "plus", "flat", "Progress on")
        self._progress_row = frame(row((self.progress, 1), back, onward, spacing=2))
        self.spare_room = SpareRoom()
        self._rows = frame(column((self.board, 1), (self._empty, 1), self.spare_room))
        self.setLayout(column(self.add_row, (self._rows, 1), self._effects, self._progress_row, margin=8))
        self._rows.installEventFilter(self)
        controller.changed.connect(self._refresh)

    def _open_menu(self, shown: Row, where: QPoint) -> None:
        from rollkeeper.ui.battle.board.combatant_menu import row_menu

        row_menu(self, self._controller, shown).popup(where)

    def _open_npcs(self) -> None:
        from rollkeeper.ui.battle.dialogs.npc_dialog import NpcDialog

        NpcDialog(self, self._controller).open()

    def _open_library(self) -> None:
        from rollkeeper.ui.battle.dialogs.combatant_dialogs import LibraryDialog

        LibraryDialog(self, self._controller).open()

    def open_sign_ups(self, text: str) -> None:
        from rollkeeper.ui.battle.dialogs.sign_up_dialog import SignUpDialog

        SignUpDialog(self, self._controller, text).open()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._share_room()
        return False

    def _share_room(self) -> None:
        taken = len(self.board.rows) * board_row.height() + theme.em(1)
        self.spare_room.set_room(self._rows.height() - taken)

    def _refresh(self) -> None:
        board = self._controller.board
        self.board.setHidden(not board.rows)
        self._empty.setHidden(bool(board.rows))
        self._share_room()
        self._progress_row.setHidden(board.progress is None)
        if board.progress:
            self.progress.setMaximum(board.progress.goal)
            self.progress.setValue(board.progress.value)
            self.progress.setFormat(str(board.progress).replace("%", "%\u200b"))  # Qt expands %p and %v.
        if (shown := board.effects) != self._lines:
            self._lines = shown
            lines = [self._effect_line(effect) for effect in shown[:_MOST_EFFECT_LINES]]
            if rest := shown[_MOST_EFFECT_LINES:]:
                lines.append(ElidedLabel(f"And {len(rest)} more: {', '.join(effect.name for effect in rest)}", "small"))
                set_tip(lines[-1], "\n".join(effect.sentence for effect in rest))
            refill(self._effects, lines)

    def _effect_line(self, effect: EffectLine) -> QWidget:
        picture, label = QLabel(), ElidedLabel(effect.sentence, "small")
        picture.setPixmap(icons.icon(effect.glyph, "effect").pixmap(theme.em(0.9)))
        theme.set_mood(label, "effect")
        set_tip(label, ", ".join(effect.holders))
        clear = partial(self._controller.do, effects.clear_all, effect.ids)
        end = button("", clear, "close", "flat", f"End {effect.name}")
        end.setFixedHeight(theme.em(1.25))
        line = row(picture, (label, 1), end)
        line.setContentsMargins(theme.em(0.45), 0, 0, 0)
        return frame(line)

    def _fill_sources(self, menu: QMenu) -> None:
        menu.addActions([self.sign_ups, self.npcs, self._characters])
        menu.addSeparator()
        menu_item(menu, "Add what is typed as a mob", partial(self._add, FOES, mob="yes"), "account_multiple_plus")
        menu_item(menu, "Add what is typed as players of another side…", self._ask_for_side, "sword_cross")

    def _ask_for_side(self) -> None:
        from rollkeeper.ui.battle.dialogs.sides import SideDialog

        if self._has_names():
            SideDialog(self, self._controller, "Add players to a side", lambda side: self._add(PARTY, side=side)).open()

    def _has_names(self) -> bool:
        if not self.names.text().strip():
            self.names.setFocus()
            self._controller.notices.say("Type a name first, or several with commas between them.")
        return bool(self.names.text().strip())

    def _add(self, kind: str | None, **more: str) -> bool:
        controller, text = self._controller, self.names.text()
        if self._has_names() and controller.run(
            lambda context: adding.add_typed(context, controller, text, kind, more)
        ):
            self.names.clear()
            return True
        return False
