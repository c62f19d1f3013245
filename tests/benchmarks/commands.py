import sqlite3
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QTableView

from rollkeeper.app.workspace import Workspace
from rollkeeper.ui.smoke_test import settle
from rollkeeper.widgets import theme
from tests.benchmarks.crowd import Crowd, application
from tests.benchmarks.timing import Ratio, against, timed

RUNS = 100


def plain_table(folder, size):
    """The median time to update its viewport and commit one row. It is not under our style sheet."""
    style_sheet = application().styleSheet()
    application().setStyleSheet("")
    model, view = QStandardItemModel(), QTableView()
    for number in range(60):
        model.appendRow([QStandardItem(cell) for cell in (f"Player{number}", "5/5", "3", "Assault 2, Heal 3", "")])
    view.setModel(model)
    view.resize(size)
    view.show()
    settle()
    with closing(sqlite3.connect(folder / "plain.db", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS t (x)")

        def step():
            database.execute("INSERT INTO t VALUES ('Gnoll loses 1')")
            view.viewport().update()
            application().processEvents()

        taken = median(timed(step) for _ in range(3 * RUNS))
    view.close()
    application().setStyleSheet(style_sheet)
    settle()
    return taken


class PaintWatch(QObject):
    """Paints the board itself, so as to know when that has ended."""

    def __init__(self, board):
        super().__init__()
        self.board, self.painted = board, None
        board.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() != QEvent.Type.Paint:
            return False
        self.board.paintEvent(event)
        self.painted = self.painted or time.perf_counter()
        return True

    def time(self, step):
        """To the repainted board, and to a window with nothing left to do."""
        self.painted, start = None, time.perf_counter()
        assert step()
        settle()
        return self.painted - start, time.perf_counter() - start


def reopen(crowd):
    with closing(Workspace(crowd.home, crowd.environment)) as workspace:
        assert workspace.encounter.state.turn == crowd.controller.state.turn


def run():
    theme.apply(application())
    with tempfile.TemporaryDirectory() as folder:
        crowds = [Crowd(Path(folder, name)) for name in ("short", "long")]
        for crowd, commands in zip(crowds, (100, 10_000), strict=True):
            crowd.play_until(commands)
        watches = [PaintWatch(crowd.page.roster.board) for crowd in crowds]
        times = {work: ([], []) for work in ("command", "reopening", "undo")}
        plain = plain_table(Path(folder), crowds[0].page.roster.board.size())
        for _ in range(RUNS):
            for index, (crowd, watch) in enumerate(zip(crowds, watches, strict=True)):
                times["command"][index].append(watch.time(partial(crowd.controller.enter, crowd.next_line())))
                times["reopening"][index].append((timed(partial(reopen, crowd)),))
        for _ in range(RUNS):
            for index, (crowd, watch) in enumerate(zip(crowds, watches, strict=True)):
                times["undo"][index].append(watch.time(crowd.controller.undo))
        for crowd in crowds:
            crowd.close()
    board, whole = map(median, zip(*times["command"][0], strict=True))
    yield Ratio(
        "Command to repainted board, beside a plain table and a commit", board / plain, 2, against(board, plain)
    )
    yield Ratio("Command to the whole window redrawn, beside the same", whole / plain, None, against(whole, plain))
    for work, target in (("command", 1.2), ("undo", 1.2), ("reopening", 1.5)):
        short, long = (median(each[-1] for each in own) for own in times[work])
        yield Ratio(f"After 10,000 commands, beside 100: {work}", long / short, target, against(long, short))
