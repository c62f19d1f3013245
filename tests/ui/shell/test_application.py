"""The app as it is launched: settings, damage, and errors that nobody foresaw."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QPlainTextEdit, QWidget

from rollkeeper.core.common import palette
from rollkeeper.core.play import exchanges
from rollkeeper.ui.battle.dialogs.side_windows import NotesWindow
from rollkeeper.ui.common import pages
from rollkeeper.ui.shell.application import Application
from rollkeeper.widgets import controls, shortcuts, theme
from tests.support import environment
from tests.ui.driver import User, settle


@pytest.fixture
def home(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def app(qapp, qtbot, home):
    class App:
        running = None

        def start(self):
            self.stop()
            self.running = Application(qapp, home, environment())
            return self.user if self.running.open() else None

        @property
        def user(self):
            settle()
            qtbot.waitUntil(lambda: self.running.window.current is not None)
            return User(qtbot, self.running.window)

        def stop(self):
            if self.running:
                self.running.close()
            settle()

    yield (made := App())
    made.stop()
    shortcuts.OWN_KEYS = {}
    theme.apply(qapp)


def answer(title):
    """Clicks this in the next dialog, and returns the list in which its words will be."""
    words = []

    def click():
        if (dialog := QApplication.activeModalWidget()) is None:
            QTimer.singleShot(10, click)
            return
        words.extend(label.text() for label in dialog.findChildren(QLabel))
        buttons = {each.text(): each for each in dialog.findChildren(QAbstractButton)}
        buttons[title].click() if title in buttons else dialog.reject()

    QTimer.singleShot(0, click)
    return words


def test_a_new_player_is_one_click_from_an_export_and_a_new_host_from_a_battle(app):
    user = app.start()
    assert user.sees("Are you playing or hosting?")
    user.click("Try the sample battle")
    assert user.json["round"] == 3
    user.click("Characters", "Export a sample character")
    assert user.find("Copy my sign-up line")


def test_enlarged_text_and_the_theme_are_kept_over_a_restart(app):
    user, normal = app.start(), theme.em(1)
    user.click("Try the sample battle", "Settings", "Light", "150%", "Apply")
    for look in (lambda: app.user, app.start):
        user = look()
        assert (theme.em(1) / normal, user.json["round"]) == (pytest.approx(1.5, abs=0.1), 3)
        assert user.window.grab().toImage().pixelColor(2, 200).name() == palette.colours("light")["window"]


def test_a_shortcut_of_ones_own(app):
    user = app.start()
    user.click("Try the sample battle", "Settings", "Shortcuts")
    for keys, said in (("K", "needed for typing"), ("F1", 'taken by "Commands and shortcuts"'), ("F12", "")):
        user.find("Battle: End the turn").setKeySequence(keys)
        assert user.sees(said)
    user.click("Apply")
    user, before = app.start(), app.user.json["turn"]
    user.press("Ctrl+Return")
    assert user.json["turn"] == before
    user.press("F12")
    assert user.json["turn"] != before
    user.press("F1")
    assert user.sees("F12")


def test_a_shortcut_that_the_release_stored_works_whatever_the_label(app):
    app.start().window.workspace.database.set_setting("shortcuts", {"Go to Odds|Ctrl+4": "F12", "Settings|Ctrl+,": ""})
    user = app.start()
    user.press("F12")
    user.press("Ctrl+,")
    assert (user.window.workspace.settings.page.get(), user.front) == ("Odds", user.window)
    reworded = controls.action(user.window, "Show the chances", print, shortcuts.Shortcut.GO_TO_ODDS)
    assert reworded.shortcut().toString() == "F12"


def test_applying_settings_keeps_what_another_copy_changed_meanwhile(app, home, open_workspace):
    user = app.start()
    user.click("Settings", "Light")
    open_workspace(home).settings.text_size.set(130)
    user.click("Apply")
    settings = app.user.window.workspace.settings
    assert (settings.theme.get(), settings.text_size.get()) == ("light", 130)


def test_the_window_is_made_without_pydantic(home):
    """Importing it before the first paint would slow the launch."""
    program = (
        "import sys; from PySide6.QtWidgets import QApplication; from rollkeeper.__main__ import main\n"
        "QApplication.exec = lambda *_: print('pydantic' in sys.modules); main([])"
    )
    variables = {**os.environ, "ROLLKEEPER_HOME": str(home)}
    done = subprocess.run([sys.executable, "-c", program], env=variables, capture_output=True, text=True, check=True)
    assert done.stdout == "False\n"


def test_backing_up_and_restoring(app, file_dialogs):
    user = app.start()
    user.click("Try the sample battle", "Settings", "Back up everything…", "Close")
    user.command("remove Packleader")
    user.click("Settings", "Restore…")
    assert "Packleader" in app.user.hp
    assert "What was here before is in" in app.user.notice


@pytest.mark.parametrize(("choice", "characters"), [("Restore the backup", 4), ("Start empty", 0), ("Quit", None)])
def test_a_damaged_database_is_set_aside_and_the_backup_offered(app, home, choice, characters):
    app.start().click("Add the sample characters")
    app.stop()
    (home / "rollkeeper.db").write_bytes(b"rot" * 999)
    words = answer(choice)
    user = app.start()
    assert "The latest automatic backup is from" in words[1]
    assert (user and len(user.library)) == characters
    [kept] = home.glob("damaged/*/rollkeeper.db" if user else "rollkeeper.db")
    assert kept.read_bytes() == b"rot" * 999


def test_damage_found_later_is_repaired_from_the_backup(app, home, qtbot):
    app.start().click("Try the sample battle")
    user = app.start()
    user.window.workspace.database.query("UPDATE steps SET events = '[{' WHERE number = 2")
    user.window.visit("Events")
    qtbot.waitUntil(lambda: "whole again" in user.notice)
    assert user.sees("Battle 1")


def test_a_damaged_event_with_no_backup_opens_as_far_as_it_replays(app, home, qtbot):
    user = app.start()
    user.click("Add the sample characters", "Battle")
    user.command("add Aria party", "add Bren party", "add Cato party")
    user.window.workspace.database.query("UPDATE steps SET events = CAST(x'ff' AS TEXT) WHERE number = 3")
    user = app.start()
    qtbot.waitUntil(lambda: "damaged at step 3 of 3" in user.notice)
    assert (list(user.hp), len(user.library)) == (["Aria", "Bren"], 4)
    user.command("add Dov party")
    assert list(app.start().hp) == ["Aria", "Bren", "Dov"]


def test_the_check_after_launch_never_cuts_the_open_battle_unasked(app, home, qtbot):
    workspace = app.start().window.workspace
    for line in ["add Aria party hp=200", *["hp Aria -1"] * 70]:
        workspace.encounter.enter(line)
    workspace.database.query("UPDATE steps SET events = '[{' WHERE number = 3")
    workspace.database.set_setting("page", "Battle")
    user = app.start()
    qtbot.waitUntil(lambda: "You can play on" in user.notice, timeout=20_000)
    assert (user.hp, list(home.glob("backups/*/*")), list(home.glob("damaged/*"))) == ({"Aria": 130}, [], [])
    user.click("Cut it back to that step")
    assert user.hp == {"Aria": 199}


def test_a_change_of_theme_keeps_the_librarys_undo(app):
    user = app.start()
    user.click("Add the sample characters")
    user.press("Ctrl+Shift+Del")
    assert len(user.library) == 3
    user.click("Settings", "Light", "Apply")
    app.user.click("Undo")
    assert len(app.user.library) == 4


def test_notes_from_another_copy_are_kept_and_shown(app, home, open_workspace):
    user = app.start()
    user.click("Try the sample battle")
    NotesWindow(page := user.window.current, page.controller).show()
    other = open_workspace(home).encounter.journal
    other.set_notes("The ogre lies.")
    notes = page.findChild(NotesWindow).findChild(QPlainTextEdit)
    for typed in ("Bren ", "owes gold."):
        notes.insertPlainText(typed)
    assert notes.toPlainText() == other.heading()[1] == "Bren owes gold.\nThe ogre lies."


def test_a_newer_database_is_refused_untouched(app, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "rollkeeper.db")) as connection:
        connection.execute("PRAGMA user_version = 99")
    before, words = (home / "rollkeeper.db").read_bytes(), answer("Quit")
    assert app.start() is None
    assert "made by a newer Rollkeeper" in words[1]
    assert [each.read_bytes() for each in home.iterdir()] == [before]


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_and_logged_and_the_battle_goes_on(app, home, monkeypatch):
    user = app.start()
    user.click("Try the sample battle")
    before = user.json
    monkeypatch.setattr(sys, "excepthook", app.running.report)
    with monkeypatch.context() as broken:
        broken.setattr(exchanges, "resolve_one", lambda *_: 1 / 0)
        user.find("Command bar").setText("pack 17 4")
        user.press("Return")
        assert user.sees("This is a fault in Rollkeeper")
        assert not user.front.isModal()
        user.click("Copy the details", "Carry on")
        user.press("Return")
    assert (user.json, "went wrong again" in user.notice) == (before, True)
    assert (
        (home / "errors.log").read_text(encoding="utf-8").count("ZeroDivisionError")
        == 1
        == user.clipboard.count("ZeroDivisionError")
    )
    user.command("pack 17 4")
    assert user.hp["Packleader"] == before["combatants"]["Packleader"]["hp"] - 1


@pytest.mark.parametrize("page", pages.TITLES)
def test_the_page_made_at_launch_looks_as_one_made_later_does(launch, page):
    """The first page is made without the style sheet, which would spoil any widget that measured itself."""
    user = launch()
    user.window.workspace.add_sample_characters("wanderer")
    user.window.workspace.open_sample_battle("sentius")
    places = []
    for first in (page, next(each for each in pages.TITLES if each != page)):
        user.window.workspace.settings.page.set(first)
        user = launch()
        user.click(page)
        settle()  # The layout follows the end of long work.
        shown = (each for each in user.window.current.findChildren(QWidget) if each.isVisible())
        places.append([number for each in shown for number in each.geometry().getRect()])
    assert places[0] == places[1] != []
