"""Starting Qt, for the window and for the two commands that draw."""

import gc
import os
import sys
from contextlib import closing
from pathlib import Path
from traceback import print_exception
from typing import TYPE_CHECKING

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from rollkeeper.app.encounter.environment import Environment
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.ui.shell.application import Application
from rollkeeper.widgets import theme

if TYPE_CHECKING:
    from rollkeeper.core.projections.board import Board

_LAUNCH_TAKES = 1000  # Milliseconds.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # With Python's own 700, every command would collect several times.


def _has_no_screen() -> bool:
    named = any(os.environ.get(name) for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"))
    return sys.platform not in ("win32", "darwin") and not named


def _application(*, themed: bool = True) -> QApplication:
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    application = QApplication(["rollkeeper", *(["-platform", "offscreen"] if _has_no_screen() else [])])
    application.setApplicationName("Rollkeeper")
    if themed:
        theme.apply(application)
    return application


def _collect_garbage_from_now() -> None:
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()


def open_window(home: Path, environment: Environment) -> int:
    if _has_no_screen():
        raise RollkeeperError("There is no display to open the window on. `rollkeeper --help` lists the commands.")
    application = _application(themed=False)
    QTimer.singleShot(_LAUNCH_TAKES, application, _collect_garbage_from_now)
    with closing(Application(application, home, environment)) as running:
        sys.excepthook = running.report
        return application.exec() if running.open() else 1


def draw_board(board: "Board") -> bytes:
    from rollkeeper.ui.battle.board import board_picture

    _application()
    return board_picture.png(board)


def _print_unless_offscreen_noise(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)


def smoke_test(folder: Path, environment: Environment) -> int:
    from rollkeeper.ui.smoke_test import tour

    qInstallMessageHandler(_print_unless_offscreen_noise)
    _application()
    # Qt carries on after an error in a slot, so the tour would end well without this.
    errors: list[BaseException] = []
    sys.excepthook = lambda kind, error, traceback: errors.append(error)
    try:
        for picture in tour(folder, environment):
            print(picture)
    finally:
        sys.excepthook = sys.__excepthook__
        for error in errors:
            print_exception(error)
    return 1 if errors else 0
