"""Shows the log in plain sentences."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rollkeeper.app.encounter import log, strike_out
from rollkeeper.core.model.events import Tone
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button, menu_item
from rollkeeper.widgets.layouts import column

_MOST_ENTRIES = 10_000  # A step has fewer, so a paragraph is marked with its step times this, plus its entry.
_STYLES: dict[Tone, tuple[str, float, bool]] = {
    "round": ("gold", 1.1, True),
    "turn": ("gold", 0.9, False),
    "action": ("dim", 0.95, False),
    "dice": ("faint", 0.87, False),
    "result": ("text", 0.95, False),
    "note": ("dim", 0.9, False),
    "narration": ("gold_bright", 1.0, False),
    "overrule": ("warning", 0.9, False),
}


@theme.remembered
def _style(tone: Tone, is_void: bool) -> QTextCharFormat:
    tint, scale, bold = _STYLES[tone]
    style = QTextCharFormat()
    style.setForeground(theme.colour("faint" if is_void else tint))
    style.setFont(theme.font(scale, bold=bold))
    style.setFontStrikeOut(is_void)
    return style


class LogView(QWidget):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self._controller = controller
        self._shown: list[tuple[log.LogStep, int]] = []  # Each step is paired with the length of its text.
        self._struck = None
        self.text = QPlainTextEdit(readOnly=True, placeholderText="What happens is written here.")
        self.text.setProperty("role", "bare")
        self.text.setAccessibleName("Log")
        self.text.setUndoRedoEnabled(False)
        self.text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.text.customContextMenuRequested.connect(self._open_menu)
        self._earlier = button("Show earlier", self._show_earlier, "history", "flat")
        self.setLayout(column(self._earlier, (self.text, 1), spacing=2))
        controller.changed.connect(self._refresh)

    def _refresh(self) -> None:
        steps, state = self._controller.encounter.log, self._controller.state
        struck, cursor = state.records.get(log.STRUCK), QTextCursor(self.text.document())
        cursor.beginEditBlock()
        kept = self._trim(cursor, steps) if struck == self._struck else 0
        if not kept or any(line.retracts for step in steps[kept:] for line in step.lines):
            cursor.select(QTextCursor.SelectionType.Document)
            cursor.removeSelectedText()
            self._shown, kept = [], 0
        void = set() if kept else log.void_keys(steps, state)
        cursor.movePosition(QTextCursor.MoveOperation.End)
        for step in steps[kept:]:
            start = cursor.position()
            for entry in step.entries:
                style = _style(entry.tone, entry.key in void)
                for _ in range(0 if cursor.atStart() else 2 if entry.tone == "round" else 1):
                    cursor.insertBlock(QTextBlockFormat(), style)
                cursor.insertText(entry.text, style)
                cursor.block().setUserState((step.number * _MOST_ENTRIES + entry.index) % 2**31)
            self._shown.append((step, cursor.position() - start))
        cursor.endEditBlock()
        self._struck = struck
        self._earlier.setHidden(not self._controller.encounter.has_earlier_log)
        self.show_end()

    def _trim(self, cursor: QTextCursor, steps: list[log.LogStep]) -> int:
        """Takes out the steps that the log has lost from either end, and says how many are left."""
        first = next((index for index, (step, _) in enumerate(self._shown) if steps and step is steps[0]), None)
        if first is None:
            return 0
        end = min(len(self._shown), first + len(steps))
        while end > first and self._shown[end - 1][0] is not steps[end - first - 1]:
            end -= 1
        if any(line.retracts for step, _ in self._shown[end:] for line in step.lines):
            return 0
        whole = self.text.document().characterCount() - 1
        head, tail = (sum(length for _, length in lost) for lost in (self._shown[:first], self._shown[end:]))
        for start, stop in ((whole - tail, whole), (0, head)):
            cursor.setPosition(start)
            cursor.setPosition(stop, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
        if head:
            cursor.block().setUserState(-1)
        self._shown = self._shown[first:end]
        return len(self._shown)

    def _open_menu(self, point: QPoint) -> None:
        menu, controller = self.text.createStandardContextMenu(), self._controller
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        place = divmod(self.text.cursorForPosition(point).block().userState(), _MOST_ENTRIES)
        entries = log.entries_of(controller.encounter.log)
        if entry := next((each for each in entries if (each.step, each.index) == place), None):
            title = f"Strike: {entry.text[:40]}{'…' if len(entry.text) > 40 else ''}"
            command = controller.encounter.strike(entry)
            strike = menu_item(menu, title, partial(controller.run, command), "format_strikethrough")
            strike.setEnabled(strike_out.can_strike(entry, controller.state))
            menu.insertAction(menu.actions()[0], strike)
        menu.popup(self.text.viewport().mapToGlobal(point))

    def show_end(self) -> None:
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self.text.ensureCursorVisible()

    def _show_earlier(self) -> None:
        with self._controller.notices.guarding():
            self._controller.encounter.load_earlier(10 * len(self._shown))
        self._refresh()
        self.text.verticalScrollBar().setValue(0)
