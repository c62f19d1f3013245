"""These small windows stay open beside the battle."""

from datetime import datetime

from PySide6.QtCore import QEvent, QSignalBlocker
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.play import tray
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets import theme, windows
from rollkeeper.widgets.layouts import column
from rollkeeper.widgets.tables import TextTable
from rollkeeper.widgets.text import Label
from rollkeeper.widgets.windows import Dialog


class NotesWindow(Dialog):
    def __init__(self, parent: QWidget, controller: BattleController) -> None:
        super().__init__(parent, "Private notes")
        self._controller, self._journal = controller, controller.encounter.journal
        self._stored = self._journal.heading()[1]
        self._text = QPlainTextEdit(self._stored, placeholderText="Only you and a co-host see these.")
        self._text.setAccessibleName("Notes on this event")
        self._text.moveCursor(self._text.textCursor().MoveOperation.End)
        self._text.textChanged.connect(self._store)
        controller.changed.connect(self._follow)
        self.setLayout(column(self._text, margin=8))
        windows.fit(self, theme.em(22), theme.em(18))

    def _store(self) -> None:
        with self._controller.notices.guarding():
            self._show(self._journal.set_notes(self._text.toPlainText(), self._stored))

    def _show(self, stored: str) -> None:
        self._stored = stored
        if stored != self._text.toPlainText():
            position = self._text.textCursor().position()
            with QSignalBlocker(self._text):
                self._text.setPlainText(stored)
            cursor = self._text.textCursor()
            cursor.setPosition(min(position, self._text.document().characterCount() - 1))
            self._text.setTextCursor(cursor)

    def event(self, event: QEvent) -> bool:
        """Takes in what another copy of the app has written, unless there is text here that could not be stored."""
        if event.type() == QEvent.Type.WindowActivate and self._text.toPlainText() == self._stored:
            with self._controller.notices.guarding():
                self._show(self._journal.heading()[1])
        return super().event(event)

    def _follow(self) -> None:
        if self._controller.encounter.id != self._journal.id:
            self.close()


class RollHistory(Dialog):
    def __init__(self, parent: QWidget, controller: BattleController, who: int | None = None) -> None:
        super().__init__(parent, "Unprompted rolls")
        self._controller, self._who = controller, who
        self.table = TextTable("Unprompted rolls", ("Who", "Rolls", "Latest first"))
        about = Label("Rolls from chat that nothing had asked for when they came, used since or not.", "dim", wrap=True)
        self.setLayout(column(about, (self.table, 1), margin=12))
        windows.fit(self, theme.em(34), theme.em(18))
        controller.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        from rollkeeper.app.host import recapping

        encounter, rolled = self._controller.encounter, dict[str, list[str]]()
        for at, roll in reversed(recapping.unprompted_rolls(encounter.journal)):
            found = tray.candidates(encounter.state, encounter.rollers, roll.roller, roll.realm)
            if self._who is None or self._who in [each.id for each in found]:
                die = "" if roll.pool else f" (d{roll.high})" if roll.low == 1 else f" ({roll.low}–{roll.high})"
                shown = f"{roll.shown}{die} at {datetime.fromtimestamp(at):%H:%M}"
                rolled.setdefault(found[0].name if len(found) == 1 else roll.roller, []).append(shown)
        rows = []
        for name in sorted(rolled, key=names.unaccented):
            for start in range(0, len(rolled[name]), 3):
                heading = ("", "") if start else (name, str(len(rolled[name])))
                rows.append((*heading, ",   ".join(rolled[name][start : start + 3])))
        self.table.show_rows(rows)
