"""The app while it runs: its workspace and window, what it does about damage, and about errors that nobody foresaw."""

import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, QSignalBlocker, QTimer
from PySide6.QtWidgets import QApplication

from rollkeeper.app.encounter.environment import Environment
from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common import palette
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.core.common.work import finish
from rollkeeper.storage.database import Damaged, DamagedRecord
from rollkeeper.ui.shell.window import MainWindow
from rollkeeper.widgets import shortcuts, theme

_BACK_UP_AFTER = 1500  # The page is on screen after this many milliseconds.
_CHECK_FOR = 0.005  # The data is checked for this many seconds at a time, so that the window stays quick.


class Application(QObject):
    def __init__(self, application: QApplication, home: Path, environment: Environment) -> None:
        super().__init__()
        self._application, self._home, self._environment = application, home, environment
        self.window: MainWindow | None = None
        self._look: tuple[str, int] | None = None
        self._is_recovering = False
        self._reported: set[str] = set()
        self._checking: Generator[object, None, None] | None = None

    def _close_window(self) -> None:
        """Closes the window and its workspace."""
        if self._checking is not None:
            self._checking.close()
        if self.window is not None:
            self.window.discard()
            self.window.workspace.close()
        self.window = self._checking = None

    def open(self, message: str = "") -> bool:
        """Opens the window afresh. If the data cannot be used, it tells the user why and returns False."""
        self._close_window()
        try:
            with ExitStack() as unless_opened:
                workspace = unless_opened.enter_context(closing(Workspace(self._home, self._environment)))
                self._checking = workspace.after_launch()
                self._show(workspace, message)
                unless_opened.pop_all()
        except RollkeeperError as error:
            self._apply_look(None)
            return self._recover(error)
        return True

    def _restyle(self) -> None:
        """Makes a new window on the same workspace, so that the library's Undo is kept."""
        if self.window is not None:
            self.window.discard()
            self._show(self.window.workspace, "")

    def _show(self, workspace: Workspace, message: str) -> None:
        self._apply_look(workspace)
        window = self.window = MainWindow(workspace, message)
        # The message waits, since a page that is being shown clears the notice line.
        workspace.on_repair = lambda words: QTimer.singleShot(0, window, lambda: window.notices.warn(words))
        window.restyling.connect(lambda: QTimer.singleShot(0, self, self._restyle))
        window.reopening.connect(lambda words: self._reopen_soon(partial(self.open, words)))
        window.notices.failed.connect(self._notice_damage)
        window.show()
        QTimer.singleShot(_BACK_UP_AFTER, window, self._check_a_little)

    def _reopen_soon(self, reopen: Callable[[], bool]) -> None:
        """Waits until the window's signal has been handled, and ends the app if no window is left afterwards."""

        def reopen_or_exit() -> None:
            if not reopen() and self.window is None:
                self._application.exit(1)

        QTimer.singleShot(0, self, reopen_or_exit)

    def _apply_look(self, workspace: Workspace | None) -> None:
        look = palette.DEFAULT, 100
        if workspace is not None:
            look = workspace.settings.theme.get(), workspace.settings.text_size.get()
            shortcuts.OWN_KEYS = workspace.settings.shortcuts.get()
        if look != self._look:
            self._look = look
            theme.apply(self._application, *look)

    def _check_a_little(self) -> None:
        if self.window is None or self._checking is None:
            return
        until = time.monotonic() + _CHECK_FOR
        with self.window.notices.guarding():
            for _ in self._checking:
                if time.monotonic() > until:
                    QTimer.singleShot(1, self.window, self._check_a_little)
                    return

    def close(self) -> None:
        """Keeps a copy of the evening's work."""
        if self.window is not None:
            with suppress(RollkeeperError):  # Nobody is left to tell, and the next launch checks again.
                workspace = self.window.workspace
                workspace.back_up(even_if_recent=workspace.database.has_changed)
                finish(workspace.keeping_summaries())
        self._close_window()

    def _notice_damage(self, error: RollkeeperError) -> None:
        if isinstance(error, DamagedRecord) and self.window is not None:
            QTimer.singleShot(0, self.window, self._repair)
        elif isinstance(error, Damaged) and not self._is_recovering:
            self._is_recovering = True
            self._reopen_soon(partial(self._recover, error))

    def _repair(self, *, may_cut_open_event: bool = False) -> None:
        """A battle that can still be played is cut short only when the host says so."""
        if (window := self.window) is None:
            return
        try:
            window.workspace.repair(None if may_cut_open_event else window.workspace.encounter.id)
            window.workspace.encounter.refresh()
            if window.current is not None:
                with QSignalBlocker(window.notices):  # A fault that remains must not start the repair again.
                    window.current.activate()
        except DamagedRecord as error:
            window.notices.warn(
                f"{error} You can play on, but there is no recap or new backup until the event is cut back.",
                ("Cut it back to that step", partial(self._repair, may_cut_open_event=True)),
            )
        except RollkeeperError as error:
            window.notices.fail(error)

    def _recover(self, error: RollkeeperError) -> bool:
        from rollkeeper.storage.backups import Backups
        from rollkeeper.ui.shell import error_dialogs

        if not isinstance(error, Damaged):
            error_dialogs.cannot_open(error)
            return False
        backups = Backups(self._home)
        latest = backups.latest_undamaged()
        choice = error_dialogs.ask_about_damage(error, latest, is_open=self.window is not None)
        if choice is None:
            return False
        self._close_window()
        self._is_recovering = False
        try:
            folder = backups.set_aside(self._environment.clock())
            if choice == error_dialogs.RESTORE and latest:
                with closing(Workspace(self._home, self._environment)) as workspace:
                    backups.restore(workspace.database, latest, self._environment.clock())
        except RollkeeperError as failure:
            error_dialogs.cannot_open(failure)
            return False
        return self.open(f"The damaged database is kept in {folder}.")

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Serves as `sys.excepthook`. A command works on a copy, so a step that fails leaves the battle as it was."""
        from rollkeeper.ui.shell import error_dialogs

        if self.window is not None and isinstance(error, RollkeeperError):
            self.window.notices.fail(error)
        elif isinstance(error, KeyboardInterrupt):
            self._application.closeAllWindows()
        elif (details := error_dialogs.describe(error)) not in self._reported:
            # Each is shown once, since a fault in painting would come again and again.
            self._reported.add(details)
            log = error_dialogs.write_to_log(self._home, details, self._environment.clock())
            QTimer.singleShot(0, self, lambda: error_dialogs.UnexpectedError(self.window, details, log).show())
        elif self.window is not None and not self.window.notices.is_warning:
            self.window.notices.warn("That went wrong again, as it did before. Nothing was lost.")
