"""The list of commands and shortcuts, made from their own declarations."""

from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QGridLayout, QWidget

from rollkeeper.core.commands import verbs
from rollkeeper.core.commands.line import SHORT_FORMS
from rollkeeper.core.ruleset.system import RuleSystem
from rollkeeper.ui.battle.board.board_view import KEYS as BOARD_KEYS
from rollkeeper.widgets import theme, windows
from rollkeeper.widgets.layouts import column, scrolling
from rollkeeper.widgets.text import Label
from rollkeeper.widgets.windows import Dialog


class HelpDialog(Dialog):
    def __init__(self, parent: QWidget, system: RuleSystem, shortcuts: Mapping[str, Sequence[QAction]]) -> None:
        super().__init__(parent, "Commands and shortcuts")
        native = QKeySequence.SequenceFormat.NativeText
        self._grid = QGridLayout()
        self._grid.setColumnStretch(1, 1)
        self._grid.setHorizontalSpacing(theme.em(1))
        self._add("Short forms", SHORT_FORMS.items())
        for place, actions in shortcuts.items():
            self._add(f"Shortcuts: {place}", ((each.shortcut().toString(native), each.text()) for each in actions))
        self._add("Commands", [*((v.usage, v.help) for v in verbs.verbs_of(system).values()), *verbs.OUTER.items()])
        self._add("On the board", BOARD_KEYS.items())
        self.setLayout(column(scrolling(column(self._grid, margin=14))))
        windows.fit(self, theme.em(44), theme.em(30))

    def _add(self, title: str, entries: Iterable[tuple[str, str]]) -> None:
        self._grid.addWidget(Label(title, "title"), self._grid.rowCount(), 0, 1, 2)
        for form, meaning in entries:
            line = self._grid.rowCount()
            self._grid.addWidget(Label(form, "strong"), line, 0, Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(Label(meaning, "dim", wrap=True), line, 1)
