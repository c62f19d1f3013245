import sqlite3
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QTableView

from rollkeeper.app.workspace import Workspace
from rollkeeper.ui.smoke_test import settle
from rollkeeper.widgets import theme
from tests.benchmarks.crowd import Crowd, application
from tests.benchmarks.timing import Ratio, against, timed

RUNS, BLOCKS = 20, 10


def plain_table(folder, size):
    """Returns the times to redraw a table without our style sheet, and to commit one row."""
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

        taken = [timed(step) for _ in range(3 * RUNS)]
    view.close()
    application().setStyleSheet(style_sheet)
    settle()
    return taken


def until_redrawn(crowd, step):
    """Times a step until the window is redrawn, and until the odds that follow it are, leaving out their delay."""
    start, odds = time.perf_counter(), crowd.page.resolver.picker.findChild(QTimer, "odds")
    assert step()
    draw()
    redrawn = time.perf_counter() - start
    odds.stop()
    odds.timeout.emit()
    draw()
    return redrawn, time.perf_counter() - start


def draw():
    for _ in range(4):
        application().sendPostedEvents(None, QEvent.Type.DeferredDelete)
        application().processEvents()


def reopen(crowd):
    with closing(Workspace(crowd.home, crowd.environment)) as workspace:
        assert workspace.encounter.state.turn == crowd.controller.state.turn


def run():
    theme.apply(application())
    with tempfile.TemporaryDirectory() as folder:
        crowds = [Crowd(Path(folder, name)) for name in ("short", "long")]
        for crowd, commands in zip(crowds, (100, 10_000), strict=True):
            crowd.play_until(commands)
        times = {work: ([], []) for work in ("command", "reopening", "undo")}
        plains, with_odds = [], []
        for _ in range(BLOCKS):  # The two sides take turns, so that a slow moment of the disk slows both.
            plains += plain_table(Path(folder), crowds[0].page.roster.board.size())
            for index, crowd in enumerate(crowds):
                for _ in range(RUNS):
                    redrawn, whole = until_redrawn(crowd, partial(crowd.controller.enter, crowd.next_line()))
                    times["command"][index].append(redrawn)
                    with_odds += [whole] * (index == 0)
        for _ in range(5 * RUNS):
            for index, crowd in enumerate(crowds):
                times["reopening"][index].append(timed(partial(reopen, crowd)))
                times["undo"][index].append(until_redrawn(crowd, crowd.controller.undo)[0])
        for crowd in crowds:
            crowd.close()
    plain, whole = median(plains), median(times["command"][0])
    work = "Command to the whole window redrawn, beside a plain table and a commit"
    yield Ratio(work, whole / plain, 6, against(whole, plain))
    whole = median(with_odds)
    yield Ratio("The same, with the odds that follow it", whole / plain, None, against(whole, plain))
    for work, target in (("command", 1.2), ("undo", 1.2), ("reopening", 1.5)):
        short, long = map(median, times[work])
        yield Ratio(f"After 10,000 commands, beside 100: {work}", long / short, target, against(long, short))
