"""Builds the party from a sign-up list, with a look at each line first."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rollkeeper.app.host import sign_ups
from rollkeeper.app.host.sign_ups import SignUp
from rollkeeper.app.library import importing
from rollkeeper.core.common import files, names
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs import sides
from rollkeeper.ui.battle.dialogs.form import Form
from rollkeeper.widgets import icons, theme, windows
from rollkeeper.widgets.controls import button, relabel
from rollkeeper.widgets.layouts import STRETCH, row
from rollkeeper.widgets.tables import TextTable
from rollkeeper.widgets.text import Label, tooltip

_PROMPT = "Paste the sign-ups from Discord, rows from a form, share codes, or just names."
_PAUSE = 200  # The text is read again this many milliseconds after the last key.
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


def read(controller: BattleController, text: str) -> list[SignUp]:
    return sign_ups.read(text, controller.system, controller.workspace.library, controller.state)


class SignUpDialog(Form):
    def __init__(self, parent: QWidget, controller: BattleController, text: str = "") -> None:
        super().__init__(parent, controller, "Sign-ups")
        self._found: list[SignUp] = []
        self.box = QPlainTextEdit(text, placeholderText=_PROMPT, tabChangesFocus=True)
        self.box.setAccessibleName("Sign-up list")
        self.table = TextTable("Preview", ("Name", "Line", "Problems", "Build"))
        whole = Label(role="small", wrap=True)
        self.table.currentItemChanged.connect(lambda item: whole.setText(item.text(2) if item else ""))
        self.table.itemChanged.connect(self._count)
        self._summary = Label(role="dim")
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(lambda: self.attempt(self._read))
        self.box.textChanged.connect(self._pause.start)
        self._add = self.submit("", self._add_ticked)
        self._side = sides.side_field(controller)
        self._side.setFixedWidth(theme.em(7))
        self._side.textChanged.connect(self._count)
        from_file = button("From a file…", self._choose_file, "folder_open_outline")
        heading = row(self._summary, STRETCH, Label("Side", "dim"), self._side, from_file)
        self.lay_out([(self.box, 1), heading, (self.table, 3), whole], self._add)
        windows.fit(self, theme.em(56), theme.em(32))
        self.attempt(self._read)
        (self._add if self._add.isEnabled() else self.box).setFocus()

    def _choose_file(self) -> None:
        for path in self.controller.files.choose("Sign-ups from a file", "Lists (*.csv *.tsv *.txt *.json)")[:1]:
            self.attempt(partial(self.read_file, path))

    def read_file(self, path: Path) -> None:
        self.box.setPlainText(files.read_text(path, importing.LARGEST_TEXT))
        self._read()

    def _read(self) -> None:
        self._pause.stop()
        self._found = []
        try:
            self._found = read(self.controller, self.box.toPlainText())
        finally:
            self._show()

    def _show(self) -> None:
        summary = self.controller.system.characters.summary
        rows = []
        for each in self._found:
            build = summary(each.character) if each.character else ""
            rows.append((each.name or each.text, str(each.line), " ".join(each.flags + each.remarks), build))
        self.table.show_rows(rows, widest=20)
        self.table.setColumnWidth(0, min(self.table.columnWidth(0), theme.em(9)))
        for item, each in zip(self.table.items, self._found, strict=True):
            if each.name:
                item.setCheckState(0, _TICKS[each.wanted])
            if each.flags and each.wanted:
                item.setIcon(2, icons.icon("alert", "warning"))
            item.setForeground(0, theme.colour("text" if each.name else "faint"))
            item.setForeground(2, theme.colour("warning" if each.flags and each.wanted else "dim"))
            for column in range(self.table.columnCount()):
                item.setToolTip(column, tooltip(f"{each.text}\n{item.text(2)}".strip()))
        self._count()

    def _ticked(self) -> list[SignUp]:
        pairs = zip(self.table.items, self._found, strict=False)
        return [each for item, each in pairs if item.checkState(0) == _TICKS[True]]

    def _count(self) -> None:
        ticked = self._ticked()
        flagged = sum(bool(each.flags) for each in ticked)
        warning = f" {flagged} will play flagged, with what is known of the build." if flagged else ""
        self._summary.setText(f"{names.counted(len(ticked), 'player')} ticked.{warning}")
        relabel(self._add, f"Add {len(ticked)} to {sides.spoken(self._side.text())}")
        self._add.setEnabled(bool(ticked))

    def _add_ticked(self) -> bool:
        if self._pause.isActive():
            self._read()
        return self.controller.do(sign_ups.add, self._ticked(), self._side.text())
