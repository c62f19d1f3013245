"""What the user is told when something has gone badly wrong."""

import platform
import traceback
from datetime import datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rollkeeper.core.common import files
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.storage import backups
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.text import Label
from rollkeeper.widgets.windows import Dialog

LOG_NAME = "errors.log"
RESTORE, START_EMPTY = 2, 3  # Qt uses 0 and 1 for a dialog's own results.


class _Message(Dialog):
    def lay_out(self, advice: str, *buttons: QWidget, details: QWidget | None = None) -> None:
        words = Label(advice, wrap=True)
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        body = [Label(self.windowTitle(), "title", wrap=True), words, *filter(None, [details])]
        self.setLayout(column(*body, row(STRETCH, *buttons), spacing=12, margin=16))
        self.setMinimumWidth(theme.em(30))


def cannot_open(error: RollkeeperError) -> None:
    dialog = _Message(None, "Rollkeeper cannot open its data")
    dialog.lay_out(str(error), button("Quit", dialog.reject, role="primary"))
    dialog.exec()


def ask_about_damage(error: RollkeeperError, backup: Path | None, *, is_open: bool) -> int | None:
    dialog = _Message(None, "Rollkeeper's database is damaged")
    choices = [button("Carry on for now" if is_open else "Quit", dialog.reject)]
    choices.append(button("Start empty", lambda: dialog.done(START_EMPTY)))
    advice = "There is no sound automatic backup. One of your own can be restored afterwards, under Settings."
    if backup is not None:
        made = datetime.fromtimestamp(backups.made_at(backup))
        advice = f"The latest automatic backup is from {made:%d %B %Y, %H:%M}."
        choices.append(button("Restore the backup", lambda: dialog.done(RESTORE), role="primary"))
    dialog.lay_out(f"{error}\n\n{advice} Either way, the damaged file is set aside and not deleted.", *choices)
    return dialog.exec() or None


def describe(error: BaseException) -> str:
    try:
        own = version("rollkeeper")
    except PackageNotFoundError:
        own = "?"
    about = f"Rollkeeper {own}, Python {platform.python_version()}, Qt {qVersion()}, {platform.platform(terse=True)}"
    return f"{about}\n{''.join(traceback.format_exception(error))}"


def write_to_log(home: Path, details: str, at: float) -> Path | None:
    """Returns the log's path, or None if it cannot be written. A full log becomes the one older log."""
    path = home / LOG_NAME
    try:
        if path.exists() and path.stat().st_size > files.MEGABYTE:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M:%S} {details}\n")
    except OSError:
        return None
    return path


class UnexpectedError(_Message):
    """Shows the details of a fault without blocking the window."""

    def __init__(self, parent: QWidget | None, details: str, log: Path | None) -> None:
        super().__init__(parent, "Something went wrong")
        shown = QPlainTextEdit(details, readOnly=True, tabChangesFocus=True)
        shown.setAccessibleName("Details")
        carry_on = button("Carry on", self.accept, role="primary")
        carry_on.setDefault(True)
        self.lay_out(
            "This is a fault in Rollkeeper, not something that you did. Everything up to that step is stored, and you "
            f"can carry on. {f'The details are in {log}.' if log else 'The details could not be written to the log.'}",
            button("Copy the details", lambda: QGuiApplication.clipboard().setText(details), "content_copy"),
            carry_on,
            details=shown,
        )
        carry_on.setFocus()
