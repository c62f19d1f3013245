"""The log, in plain sentences."""

from functools import cache, partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rollkeeper.app import log, striking
from rollkeeper.core.events import Tone
from rollkeeper.ui.battle.desk import Desk
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button, menu_item
from rollkeeper.widgets.layouts import column

_STYLES: dict[Tone, tuple[str, float, bool]] = {
    "round": ("gold", 1.1, True),
    "turn": ("gold", 0.9, False),
    "action": ("dim", 0.95, False),
    "dice": ("faint", 0.87, False),
    "result": ("text", 0.95, False),
    "note": ("dim", 0.9, False),
    "overrule": ("warning", 0.9, False),
}


@cache
def _style(tone: Tone, is_void: bool) -> QTextCharFormat:
    tint, scale, bold = _STYLES[tone]
    style = QTextCharFormat()
    style.setForeground(theme.colour("faint" if is_void else tint))
    style.setFont(theme.font(scale, bold=bold))
    style.setFontStrikeOut(is_void)
    return style


class LogView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._entries: list[log.Entry] = []
        self._last: log.LogStep | None = None
        self._count, self._struck = 0, None
        self.text = QPlainTextEdit(readOnly=True, placeholderText="What happens is written here.")
        self.text.setProperty("role", "bare")
        self.text.setAccessibleName("Log")
        self.text.setUndoRedoEnabled(False)
        self.text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.text.customContextMenuRequested.connect(self._open_menu)
        self._earlier = button("Show earlier", self._show_earlier, "history", "flat")
        self.setLayout(column(self._earlier, (self.text, 1), spacing=2))
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        steps, count = self._desk.encounter.log, self._count
        struck = self._desk.state.records.get(log.STRUCK)
        is_continued = 0 < count <= len(steps) and steps[count - 1] is self._last and struck == self._struck
        if not is_continued or any(line.retracts for step in steps[count:] for line in step.lines):
            self.text.clear()
            self._entries, count = [], 0
        void = log.void_keys(steps, self._desk.state) if not count else set()
        cursor = QTextCursor(self.text.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for entry in log.entries_of(steps[count:]):
            style = _style(entry.tone, entry.key in void)
            for _ in range(0 if not self._entries else 2 if entry.tone == "round" else 1):
                cursor.insertBlock(QTextBlockFormat(), style)
            cursor.insertText(entry.text, style)
            cursor.block().setUserState(len(self._entries))
            self._entries.append(entry)
        cursor.endEditBlock()
        self._count, self._last, self._struck = len(steps), steps[-1] if steps else None, struck
        self._earlier.setHidden(not self._desk.encounter.has_earlier_log)
        self.show_end()

    def _open_menu(self, point: QPoint) -> None:
        menu, desk = self.text.createStandardContextMenu(), self._desk
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if (place := self.text.cursorForPosition(point).block().userState()) >= 0:
            entry = self._entries[place]
            title = f"Strike: {entry.text[:40]}{'…' * (len(entry.text) > 40)}"
            strike = menu_item(menu, title, partial(desk.run, desk.encounter.strike(entry)), "format_strikethrough")
            strike.setEnabled(striking.can_strike(entry, desk.state))
            menu.insertAction(menu.actions()[0], strike)
        menu.popup(self.text.viewport().mapToGlobal(point))

    def show_end(self) -> None:
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self.text.ensureCursorVisible()

    def _show_earlier(self) -> None:
        with self._desk.notices.guarding():
            self._desk.encounter.load_earlier(10 * self._count)
        self._refresh()
        self.text.verticalScrollBar().setValue(0)
