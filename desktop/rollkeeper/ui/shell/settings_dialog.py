"""Settings: the look, shortcuts, the game's folder, and backups."""

from datetime import datetime
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QGridLayout, QKeySequenceEdit, QStackedWidget, QWidget

from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common import palette
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.core.common.work import in_thread
from rollkeeper.storage import backups
from rollkeeper.storage.settings import TEXT_SIZES, Setting
from rollkeeper.ui.common.game_picker import FolderPicker
from rollkeeper.ui.common.page import FileDialogs
from rollkeeper.widgets import shortcuts, theme, windows
from rollkeeper.widgets.controls import Choices, button
from rollkeeper.widgets.layouts import STRETCH, column, row, scrolling
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.shortcuts import ANYWHERE, Shortcut
from rollkeeper.widgets.stepwise import Stepwise
from rollkeeper.widgets.text import Label

_HELD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
_FUNCTION_KEYS = range(Qt.Key.Key_F1, Qt.Key.Key_F35 + 1)


class _Shortcuts(QWidget):
    def __init__(self, places: dict[str, list[QAction]], fault: Label) -> None:
        super().__init__()
        self._places, self._fault = places, fault
        self.chosen = dict(shortcuts.OWN_KEYS)
        self._edits: list[tuple[QAction, QKeySequenceEdit]] = []
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        for place, actions in places.items():
            grid.addWidget(Label(place.upper(), "heading"), grid.rowCount(), 0)
            for action in actions:
                edit = QKeySequenceEdit(action.shortcut(), maximumSequenceLength=1, clearButtonEnabled=True)
                edit.setAccessibleName(f"{place}: {action.text()}")
                edit.setFixedWidth(theme.em(9))
                edit.keySequenceChanged.connect(partial(self._choose, place, action))
                self._edits.append((action, edit))
                grid.addWidget(Label(action.text()), line := grid.rowCount(), 0)
                grid.addWidget(edit, line, 1)
        advice = Label("Click a shortcut, then press its new keys.", "dim")
        self.setLayout(column(row((advice, 1), button("Reset them all", self._reset)), (scrolling(column(grid)), 1)))

    def _keys(self, action: QAction) -> list[QKeySequence]:
        return Shortcut(action.data()).keys(self.chosen) or [QKeySequence()]

    def _refusal(self, place: str, action: QAction, keys: QKeySequence) -> str:
        if keys.isEmpty() or keys == self._keys(action)[0]:
            return ""
        pressed = keys[0]  # type: ignore[index]
        if not (pressed.keyboardModifiers() & _HELD or pressed.key() in _FUNCTION_KEYS):
            return f"{keys.toString()} is needed for typing. Hold Ctrl or Alt, or use a function key."
        near = chain(*(actions for own, actions in self._places.items() if ANYWHERE in (own, place) or own == place))
        rival = next((each for each in near if each.data() != action.data() and keys in self._keys(each)), None)
        return f'{keys.toString()} is taken by "{rival.text()}". Clear that one first.' if rival else ""

    def _choose(self, place: str, action: QAction, keys: QKeySequence) -> None:
        self._fault.say(refusal := self._refusal(place, action, keys), "bad")
        if not refusal and keys != self._keys(action)[0]:
            self.chosen[action.data()] = keys.toString()
        self._show()

    def _reset(self) -> None:
        self.chosen.clear()
        self._show()

    def _show(self) -> None:
        for action, edit in self._edits:
            with QSignalBlocker(edit):
                edit.setKeySequence(self._keys(action)[0])


class SettingsDialog(windows.Dialog):
    applied = Signal()
    restored = Signal(str)  # It carries what to tell the user.

    def __init__(
        self, parent: QWidget, workspace: Workspace, notices: Notices, places: dict[str, list[QAction]]
    ) -> None:
        super().__init__(parent, "Settings")
        self._workspace, self._notices, self._fault = workspace, notices, Label(wrap=True)
        self._files = FileDialogs(self, workspace, notices)
        self.progress = Stepwise(notices, self._show_failure)
        self._is_backing_up = False
        self._themes, self._sizes = Choices(list(palette.THEMES.values())), Choices([f"{size}%" for size in TEXT_SIZES])
        self._themes.choose(list(palette.THEMES).index(workspace.settings.theme.get()))
        self._sizes.choose(TEXT_SIZES.index(workspace.settings.text_size.get()))
        self._shortcuts = _Shortcuts(places, self._fault)
        self._before = self._chosen()
        workspace.game.look()
        game = FolderPicker(workspace.game)
        game.changed.connect(game.refresh)
        game.refresh()
        latest = next(iter(self._workspace.backups.automatic()), None)
        automatic = (
            f" The latest is from {datetime.fromtimestamp(backups.made_at(latest)):%d %B, %H:%M}." if latest else ""
        )
        where = Label(f"Your data is in {workspace.home}, with automatic backups.{automatic}", "small", wrap=True)
        where.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        back_up = button("Back up everything…", self._back_up, "export")
        restore = button("Restore…", self._restore, "restore")
        general = column(
            Label("THEME", "heading"),
            row(self._themes, STRETCH),
            Label("TEXT SIZE", "heading"),
            row(self._sizes, STRETCH),
            Label("THE GAME", "heading"),
            game,
            Label("BACKUPS", "heading"),
            row(back_up, restore, STRETCH),
            where,
            STRETCH,
            spacing=8,
        )
        parts, tabs = QStackedWidget(), Choices(["General", "Shortcuts"], "tab", ["cog_outline", "keyboard_outline"])
        parts.addWidget(scrolling(general))
        parts.addWidget(self._shortcuts)
        tabs.chosen.connect(parts.setCurrentIndex)
        apply = button("Apply", self._apply, role="primary")
        apply.setDefault(True)
        footer = row(STRETCH, button("Close", self.reject), apply)
        self.setLayout(
            column(row(tabs, STRETCH), (parts, 1), self.progress, self._fault, footer, spacing=10, margin=14)
        )
        self._fault.hide()
        windows.fit(self, theme.em(31), theme.em(26))

    def _chosen(self) -> list[tuple[Setting[Any], object]]:
        settings = self._workspace.settings
        return [
            (settings.theme, list(palette.THEMES)[self._themes.index]),
            (settings.text_size, TEXT_SIZES[self._sizes.index]),
            (settings.shortcuts, dict(self._shortcuts.chosen)),
        ]

    def _apply(self) -> None:
        """Stores only what was changed here, since another open copy may have changed the rest."""
        if self.progress.is_finishing:
            return
        self.accept()
        if changed := [each for each in self._chosen() if each not in self._before]:
            with self._notices.guarding():
                with self._workspace.database.transaction():
                    for setting, value in changed:
                        setting.set(value)
                self.applied.emit()

    def done(self, result: int) -> None:
        """Closing cancels a backup or a restore, and says so. In their last step, the dialog stays for the result."""
        if self.progress.is_finishing:
            return
        if self.progress.is_running:
            what = "backup was written" if self._is_backing_up else "backup was restored"
            self._notices.warn(f"Settings was closed before the {what}. Nothing was changed.")
        super().done(result)

    def _show_failure(self, error: RollkeeperError) -> None:
        self._fault.say(str(error), "bad")
        if self._is_backing_up:  # Damage to the data in use sets off its repair.
            self._notices.fail(error)

    def _back_up(self) -> None:
        if self.progress.is_running:
            return
        today = datetime.fromtimestamp(self._workspace.environment.clock())
        if path := self._files.ask_where(f"Rollkeeper {today:%Y-%m-%d}", backups.SUFFIX):
            self._is_backing_up = True
            self._fault.say("")
            saved = partial(self._report_saved, path)
            self.progress.start("Backing up", lambda: in_thread(self._workspace.backing_up(path)), saved)

    def _report_saved(self, path: Path, _: None) -> None:
        self._files.report_saved(path)
        self._fault.say(self._notices.text, "good")

    def _restore(self) -> None:
        if self.progress.is_running:
            return
        if paths := self._files.choose("Restore a backup", f"Backups (*.{backups.SUFFIX} *.db)"):
            self._is_backing_up = False
            self._fault.say("")
            self.progress.start("Restoring", lambda: in_thread(self._workspace.restoring(paths[0])), self._reopen)

    def _reopen(self, done: str) -> None:
        self.accept()
        self.restored.emit(done)
