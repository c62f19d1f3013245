"""The log, in plain sentences."""

from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rollkeeper.app.encounter import LogStep
from rollkeeper.core.events import Tone
from rollkeeper.ui.battle.desk import Desk
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button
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


class LogView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._shown: list[LogStep] = []
        self.text = QPlainTextEdit(readOnly=True, placeholderText="What happens is written here.")
        self.text.setProperty("role", "bare")
        self.text.setAccessibleName("Log")
        self.text.setUndoRedoEnabled(False)
        self._earlier = button("Show earlier", self._show_earlier, "history", "flat")
        self.setLayout(column(self._earlier, (self.text, 1), spacing=2))
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        log, count = self._desk.encounter.log, len(self._shown)
        if count and (len(log) < count or log[count - 1] is not self._shown[-1]):
            self.text.clear()
            count = 0
        cursor = QTextCursor(self.text.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for line in (line for step in log[count:] for line in step.lines):
            tint, scale, bold = _STYLES[line.tone]
            style = QTextCharFormat()
            style.setForeground(theme.colour(tint))
            style.setFont(theme.font(scale, bold=bold))
            if not cursor.atStart():
                for _ in range(2 if line.tone == "round" else 1):
                    cursor.insertBlock(QTextBlockFormat(), style)
            cursor.insertText(line.text, style)
        cursor.endEditBlock()
        self._shown = list(log)
        self._earlier.setHidden(not self._desk.encounter.has_earlier_log)
        self.show_end()

    def show_end(self) -> None:
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self.text.ensureCursorVisible()

    def _show_earlier(self) -> None:
        with self._desk.notices.guarding():
            self._desk.encounter.load_earlier(10 * len(self._shown))
        self._refresh()
        self.text.verticalScrollBar().setValue(0)
