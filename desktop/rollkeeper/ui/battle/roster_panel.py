"""The left of the battle: adding people, the board, and the effects in play."""

import re
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from rollkeeper.core import effects, roster
from rollkeeper.core.board import Badge
from rollkeeper.core.language.words import Words, straighten
from rollkeeper.core.model import PARTY
from rollkeeper.core.table import Events, Table
from rollkeeper.ui.battle.board_view import BoardView
from rollkeeper.ui.battle.combatant_menu import combatant_menu
from rollkeeper.ui.battle.desk import Desk
from rollkeeper.ui.battle.dialogs import FOES, LibraryDialog
from rollkeeper.ui.battle.paste_field import PasteField
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.controls import button
from rollkeeper.widgets.empty import empty_state
from rollkeeper.widgets.layouts import column, frame, refill, row
from rollkeeper.widgets.text import ElidedLabel, set_tip

_MOST_EFFECT_LINES = 5


class RosterPanel(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._desk = desk
        self._badges: tuple[Badge, ...] = ()
        self.names = PasteField(desk)
        self.names.setAccessibleName("Names to add")
        self.names.setPlaceholderText("Aria, Brén   or   Gnoll x4 hp=3")
        set_tip(self.names, "Enter adds players, or NPCs if there is a count such as x4.")
        self.names.returnPressed.connect(lambda: self._add(None))
        self.add_row = frame(
            row(
                (self.names, 1),
                button("Player", lambda: self._add(PARTY), "plus", tip="Add to the party"),
                button("NPC", lambda: self._add(FOES), "plus", tip="Add to the foes"),
                button("", lambda: LibraryDialog(self, desk).open(), "account_group", tip="Add from the library"),
                spacing=4,
            )
        )
        self.board = BoardView(desk)
        self.board.menu_asked.connect(self._open_menu)
        self._empty = empty_state(
            "account_multiple_plus",
            "Nobody is here yet",
            "A name alone is enough to play. You can add traits as they come up.",
            button("Add from the library", lambda: LibraryDialog(self, desk).open(), "account_group"),
        )
        self._effects = column(spacing=0)
        self.setLayout(column(self.add_row, (self.board, 1), (self._empty, 1), self._effects, margin=8))
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        board = self._desk.board
        self.board.setHidden(not board.rows)
        self._empty.setHidden(bool(board.rows))
        if board.badges != self._badges:
            self._badges = board.badges
            lines = [self._effect_line(badge) for badge in board.badges[:_MOST_EFFECT_LINES]]
            if rest := board.badges[_MOST_EFFECT_LINES:]:
                lines.append(ElidedLabel(f"And {len(rest)} more: {', '.join(badge.name for badge in rest)}", "small"))
                set_tip(lines[-1], "\n".join(badge.sentence for badge in rest))
            refill(self._effects, lines)

    def _effect_line(self, badge: Badge) -> QWidget:
        picture, label = QLabel(), ElidedLabel(badge.sentence, "small")
        picture.setPixmap(icons.icon(badge.glyph, "effect").pixmap(theme.em(0.9)))
        theme.set_mood(label, "effect")
        set_tip(label, ", ".join(badge.holders))
        end = button("", partial(self._desk.do, effects.clear, badge.id), "close", "flat", f"End {badge.name}")
        end.setFixedHeight(theme.em(1.25))
        line = row(picture, (label, 1), end)
        line.setContentsMargins(theme.em(0.45), 0, 0, 0)
        return frame(line)

    def _open_menu(self, who: int, where: QPoint) -> None:
        combatant_menu(self, self._desk, who).popup(where)

    def _add(self, side: str | None) -> None:
        if not self.names.text().strip():
            self.names.setFocus()
            self._desk.notices.say("Type a name first, or several with commas between them.")
        elif self._desk.do(self._add_typed, self.names.text(), side):
            self.names.clear()

    def _add_typed(self, table: Table, text: str, side: str | None) -> Events:
        words = Words(straighten(text))
        options = words.options()
        for name in filter(None, map(str.strip, words.text("The name").split(","))):
            own_side = side or (FOES if re.search(r"\s[xX×]\s?\d+$", name) else PARTY)
            character = self._desk.workspace.library.named(name, table.system.key)
            yield from roster.add(table, character.label if character else name, own_side, options, character)
