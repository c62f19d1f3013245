"""Long work leaves the window free, and cancelling it leaves every file as it was."""

import threading

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog

from rollkeeper.core.common import files
from rollkeeper.storage import repair
from rollkeeper.widgets import stepwise
from rollkeeper.widgets.stepwise import Stepwise
from rollkeeper.wow import chat, lua_reader
from tests.support import SAVE
from tests.ui.driver import settle


class Hold:
    """Keeps a piece of work from going on, as a very large file would."""

    def __init__(self, user, monkeypatch):
        self.user, self.monkeypatch = user, monkeypatch
        self.reached, self.released = threading.Event(), threading.Event()

    def at(self, module, name):
        real = getattr(module, name)

        def held(*given):
            assert threading.current_thread() is not threading.main_thread()
            self.reached.set()
            assert self.released.wait(60)
            return real(*given)

        self.monkeypatch.setattr(module, name, held)

    def click(self, name):
        """Returns the bar's Cancel button. The driver's own click would wait for the work to end."""
        self.user.find(name, QAbstractButton).click()
        self.user.qtbot.waitUntil(self.reached.is_set, timeout=30_000)
        [bar] = [each for each in self.user.window.findChildren(Stepwise) if each.is_running]
        cancel = bar.findChild(QAbstractButton)
        self.user.qtbot.waitUntil(cancel.isVisible, timeout=30_000)
        return cancel

    def release(self):
        self.released.set()
        settle()
        for thread in threading.enumerate():
            if thread.name.startswith("work"):
                thread.join(30)
        settle()


@pytest.fixture
def hold(user, monkeypatch):
    yield (made := Hold(user, monkeypatch))
    made.released.set()


@pytest.fixture
def player(user, game):
    user.window.workspace.game.choose_folder(game.client)
    user.click("Add the sample characters", "Send to DiceMaster")
    return user


def test_quick_work_shows_no_bar(player, monkeypatch):
    monkeypatch.setattr(stepwise, "_QUICK", 3600)
    player.find("Install to DiceMaster").click()
    while bars := [each for each in player.window.findChildren(Stepwise) if each.is_running]:
        assert not bars[0].findChild(QAbstractButton).isVisible()
        QApplication.processEvents()
    assert player.notice.startswith("Installed")


def test_a_cancelled_install_writes_nothing_and_can_start_again(player, game, hold):
    hold.at(lua_reader, "reading_variables")
    hold.click("Install to DiceMaster").click()
    hold.release()
    assert (game.save.read_bytes(), player.window.workspace.installer.backups(game.save)) == (SAVE.read_bytes(), [])
    player.click("Start again")
    assert player.sees("DiceMaster has this build")


def test_an_install_that_has_begun_to_write_ends_even_on_another_page(player, game, hold):
    hold.at(files, "write_bytes")
    assert not hold.click("Install to DiceMaster").isEnabled()
    player.window.visit("Battle")
    hold.release()
    assert player.notice.startswith("Installed")
    player.click("Characters")
    assert player.sees("DiceMaster has this build")


def test_the_plan_for_a_character_who_was_left_is_dropped(player, game, hold):
    player.click("Build")
    hold.at(lua_reader, "reading_variables")
    hold.click("Send to DiceMaster")
    key, other = list(player.window.workspace.library.characters.items())[1]
    player.characters.editor.show_character(key, other)
    hold.release()
    assert not player.sees("Dawn Charge")
    player.click("Install to DiceMaster")
    assert player.notice.startswith(f"Installed for {other.name.split()[0]}")
    assert b"Dawn Charge" not in game.save.read_bytes()


def test_a_cancelled_backup_leaves_the_earlier_file(player, hold, file_dialogs):
    player.click("Settings", "Back up everything…")
    [path] = file_dialogs
    path.write_bytes(b"earlier")
    hold.at(repair, "check")
    hold.click("Back up everything…").click()
    hold.release()
    assert (path.read_bytes(), player.sees("Cancelled."), list(path.parent.glob(".*.tmp"))) == (b"earlier", True, [])


def test_closing_settings_cancels_a_restore_and_says_so(user, hold, file_dialogs):
    user.click("Settings", "Back up everything…", "Close", "Add the sample characters", "Settings")
    hold.at(repair, "check")
    hold.click("Restore…")
    user.front.close()
    hold.release()
    assert "before the backup was restored" in user.notice
    assert not user.window.workspace.database.is_empty


def test_reading_a_log_can_be_cancelled_and_a_fault_shows_in_the_dialog(host, hold, monkeypatch, tmp_path):
    (log := tmp_path / "WoWChatLog.txt").write_text("12/31 23:59:52.004  Aria rolls 17 (1-20)\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(log)], ""))
    host.menu("Battle menu", "Rolls from chat", "Get rolls from the game")
    hold.at(chat, "rolls_in_stream")
    hold.click("Read a chat log…").click()
    hold.release()
    assert host.find("Rolls in the log").count() == 0
    host.click("Start again")
    assert host.find("Rolls in the log").count() == 1
    log.unlink()
    host.click("Read a chat log…")
    assert host.sees("there is no such file")
