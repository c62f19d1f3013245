from pathlib import Path

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from rollkeeper.ui.shell.window import MainWindow
from rollkeeper.widgets import theme
from tests.ui.driver import User


@pytest.fixture(scope="session", autouse=True)
def _themed(qapp):
    theme.apply(qapp)


@pytest.fixture
def launch(qtbot, open_workspace):
    """Opens the app on the test's own data folder; call it again for a restart."""
    windows = []

    def open_window():
        if windows:
            windows[-1].close()
        windows.append(window := MainWindow(open_workspace()))
        if not window.is_strip:
            window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        qtbot.waitUntil(lambda: window.current is not None)
        return User(qtbot, window)

    QApplication.clipboard().clear()
    yield open_window
    QApplication.clipboard().clear()
    for window in windows:
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()] == []


@pytest.fixture
def file_dialogs(monkeypatch, tmp_path):
    """Saving takes the suggested name, in a scratch folder. Opening takes the file last saved."""
    saved = []

    def save(parent, title, suggested, kinds):
        saved.append(tmp_path / Path(suggested).name)
        return str(saved[-1]), kinds

    monkeypatch.setattr(QFileDialog, "getSaveFileName", save)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *asked: ([str(saved[-1])], ""))
    return saved


@pytest.fixture
def user(launch):
    return launch()


@pytest.fixture
def host(user):
    """In round 1, with the order Aria, Brén, Gnoll 1, Gnoll 2."""
    user.click("Battle")
    user.command('add Aria party traits="Assault, Taunt, Rally, Attack All"', "add Brén party", "add Gnoll x2 foes")
    user.command("start", "90 80 70 60")
    return user
