"""Clicks each long job in the real window at ten times its usual size, and reports the event loop's longest pause."""

import sys
import tempfile
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog

from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common.work import finish
from rollkeeper.ui.battle.dialogs.chat_dialog import ChatDialog
from rollkeeper.ui.battle.dialogs.sign_up_dialog import SignUpDialog
from rollkeeper.ui.battle.page import BattlePage
from rollkeeper.ui.characters.page import CharactersPage
from rollkeeper.ui.common.import_dialog import ImportDialog
from rollkeeper.ui.events.page import EventsPage
from rollkeeper.ui.shell.application import Application
from rollkeeper.ui.shell.window import MainWindow
from rollkeeper.ui.smoke_test import settle
from rollkeeper.widgets import theme
from rollkeeper.widgets.stepwise import Stepwise
from rollkeeper.widgets.writing.icon_field import IconField, IconSearch
from rollkeeper.widgets.writing.icon_library import library
from tests.benchmarks import events_page, launch, sign_ups
from tests.benchmarks.chat_log import WORDS, write_log
from tests.benchmarks.crowd import Crowd, application
from tests.benchmarks.timing import Ratio
from tests.full_bags import full_save
from tests.support import environment, make_game

# Each is ten times what we take to be usual.
CHARACTERS, LOG_MEGABYTES, STEPS, EVENTS, ICONS, PEOPLE = 120, 100, 5_000, 10, 311_380, 400
_QUIET_TICKS = 30  # The watch goes on for this long after the work, so that laying out and painting are counted.


def clocks():
    """On a busy machine the first runs on while the app waits for a core. The other two do not."""
    return time.perf_counter(), time.thread_time(), time.process_time()


def watch(job, window, *actions, until=lambda: True):
    """Does each action from the event loop, once the work that the one before it began is on screen."""
    loop, timer, waiting = QEventLoop(), QTimer(interval=1), list(actions)
    ticks, busy, quiet = [clocks()], [], 0

    def tick():
        nonlocal busy, quiet
        ticks.append(clocks())
        busy = [each for each in busy or window.findChildren(Stepwise) if each.is_running]
        quiet = 0 if busy or library().is_reading or not until() else quiet + 1
        if quiet > _QUIET_TICKS and waiting:
            quiet = 0
            waiting.pop(0)()
        elif quiet > _QUIET_TICKS:
            loop.quit()

    def fail(kind, error, trace):
        errors.append(error)
        loop.quit()

    errors = []
    timer.timeout.connect(tick)
    timer.start()
    with patch.object(sys, "excepthook", fail):
        loop.exec()
    timer.stop()
    if errors:
        raise errors[0]
    assert not window.notices.is_warning, window.notices.text
    pause, own, both = (
        1000 * max(later - earlier for earlier, later in pairwise(clock)) for clock in zip(*ticks, strict=True)
    )
    used = f"processor time {own:.0f} ms on the window's thread, {both:.0f} on all"
    return Ratio(job, pause, 100, f"{used}; {ticks[-1][0] - ticks[0][0]:.1f} s in all", unit=" ms")


def front(window):
    return next((each for each in reversed(window.findChildren(QDialog)) if each.isVisible()), window)


def button(window, name):
    buttons = front(window).findChildren(QAbstractButton)
    return next(each for each in buttons if each.isVisible() and name in (each.text(), each.accessibleName()))


def click(window, *names):
    for name in names:
        button(window, name).click()
        QApplication.processEvents()


def clicking(window, name):
    return lambda: button(window, name).click()


def choosing(path):
    return patch.multiple(
        QFileDialog, getOpenFileNames=lambda *_: ([str(path)], ""), getSaveFileName=lambda *_: (str(path), "")
    )


def saves(window, game):
    game.save.write_bytes(before := full_save(CHARACTERS))
    size = f"a {len(before) / 2**20:.1f} MB save of {CHARACTERS} full bags"
    click(window, "Characters", "Add the sample characters")
    yield watch(f"Planning an install into {size}", window, clicking(window, "Send to DiceMaster"))
    assert button(window, "Install to DiceMaster").isEnabled()
    yield watch("Installing into it", window, clicking(window, "Install to DiceMaster"))
    assert game.save.read_bytes() != before
    click(window, "Build", "Paste or import")
    with choosing(game.save):
        yield watch("Importing that save", window, clicking(window, "From a file…"))
    assert window.findChild(ImportDialog).who.count() > CHARACTERS
    click(window, "Close")


def icons(window, game):
    words = [word for word in WORDS.split() if word.isalpha() and word.isascii()]
    names = ",".join(f'"inv_{words[number % len(words)]}_{number:06}_misc"' for number in range(ICONS))
    ids = ",".join(str(100_000 + number) for number in range(ICONS))
    (folder := game.add_ons / "DiceMaster/Libs/LibRPMedia").mkdir(parents=True)
    (folder / "LibRPMediaData_Mainline.lua").write_text(f"db_icons_id = {{{ids}}}\ndb_icons_name = {{{names}}}\n")
    field = IconField()
    field.setParent(window.page(CharactersPage))
    keys = (lambda letter=letter: QTest.keyClick(window.findChild(IconSearch).words, letter) for letter in "inv blade")
    yield watch(f"Reading {ICONS:,} icons, and typing a search", window, field.search.click, *keys)
    assert "blade" in window.findChild(IconSearch).list.currentIndex().data()
    front(window).reject()
    field.deleteLater()


def log(window, folder):
    write_log(path := folder / "WoWChatLog.txt", LOG_MEGABYTES, 100)
    click(window, "Battle")
    menu = button(window, "Battle menu").menu()
    menu.aboutToShow.emit()
    next(each for each in menu.findChildren(QAction) if each.text().startswith("Get rolls from")).trigger()
    QApplication.processEvents()
    with choosing(path):
        yield watch(f"Reading a {LOG_MEGABYTES} MB chat log", window, clicking(window, "Read a chat log…"))
    assert window.findChild(ChatDialog).list.count() == 500
    click(window, "Close")


def sign_up_list(window):
    QApplication.clipboard().setText(sign_ups.KINDS["A Discord thread"](sign_ups.PEOPLE[:PEOPLE]))
    paste = next(each for each in window.current.actions() if each.shortcut().toString() == "Ctrl+V")
    yield watch(f"Pasting a sign-up list of {PEOPLE} people", window, paste.trigger)
    assert button(window, f"Add {PEOPLE} to the party").isEnabled()
    window.findChild(SignUpDialog).reject()
    QApplication.clipboard().clear()


def recap(crowd):
    events_page.store(crowd, STEPS)
    yield watch(f"The recap of {STEPS:,} steps", crowd.window, clicking(crowd.window, "Events"))
    assert crowd.window.page(EventsPage).recaps.recap is not None


def backups(window, folder):
    database, played = window.workspace.database, window.workspace.encounter.id
    for _ in range(EVENTS - 1):
        columns = "system, created_at, cursor"
        copy = database.insert(
            f"INSERT INTO encounters ({columns}) SELECT {columns} FROM encounters WHERE id = ?", [played]
        )
        database.query("INSERT INTO steps SELECT ?, number, at, events FROM steps WHERE encounter = ?", [copy, played])
    click(window, "Settings")
    size = f"{EVENTS * STEPS:,} steps ({database.path.stat().st_size / 2**20:.0f} MB)"
    with choosing(path := folder / "all.rkbackup"):
        yield watch(f"Backing up {size}", window, clicking(window, "Back up everything…"))
        assert path.exists()
        said = []
        window.reopening.connect(said.append)
        yield watch("Restoring that, until the window is opened again", window, clicking(window, "Restore…"))
    assert said[0].startswith("Restored")


def automatic_backup(crowd):
    running = Application(application(), crowd.home, crowd.environment)
    assert running.open()
    while running.window.current is None:
        QApplication.processEvents()
    settle()
    made = running.window.workspace.backups.automatic
    assert not made()
    yield watch("The check and the automatic backup after launch", running.window, until=made)
    running.close()


def first_name(home):
    launch.fill(home, "Battle")
    with closing(Workspace(home, environment())) as workspace:
        workspace.database.query("DELETE FROM shelf WHERE kind = 'scripted'")  # Their players then count as regulars.
        assert workspace.library.characters
        finish(workspace.keeping_summaries())
    with closing(Workspace(home, environment())) as workspace:
        (window := MainWindow(workspace)).show()
        page = window.go_to(BattlePage)
        settle()
        page.roster.names.setText("Newcomer")
        job = "The first name typed, with 100 events and 500 characters"
        yield watch(job, window, page.roster.names.returnPressed.emit)
        assert page.controller.board.rows[-1].name == "Newcomer"
        window.discard()
        settle()


def run():
    theme.apply(application())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        game, crowd = make_game(folder / "World of Warcraft"), Crowd(folder / "home")
        window = crowd.window
        window.workspace.game.choose_folder(game.client)
        yield from saves(window, game)
        yield from icons(window, game)
        yield from log(window, folder)
        yield from sign_up_list(window)
        yield from recap(crowd)
        yield from backups(window, folder)
        crowd.close()
        yield from automatic_backup(crowd)
        yield from first_name(folder / "regulars")
