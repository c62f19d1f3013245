import os

# Before Qt loads. Set QT_QPA_PLATFORM to watch the tests in real windows.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # The offscreen platform finds no fonts there by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))

import pytest
from hypothesis import HealthCheck, settings

from rollkeeper.__main__ import main
from rollkeeper.app.workspace import Workspace
from rollkeeper.wow import installs, running
from tests.support import Battle, environment, make_game

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_computer(tmp_path, monkeypatch, processes):
    """No test sees this computer's data folder, its game, or its processes."""
    monkeypatch.setenv("ROLLKEEPER_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(installs, "find", lambda platform, home: [])
    monkeypatch.setattr(running, "process_names", lambda: processes)


@pytest.fixture
def processes():
    return ["explorer.exe"]


@pytest.fixture
def game(tmp_path):
    return make_game(tmp_path / "Games" / "World of Warcraft")


@pytest.fixture
def battle():
    """Makes a started battle from `add` lines; the order is the order of the lines."""
    made = []

    def make(*adds, rules=(), live=False, start=True, system="wanderer"):
        made.append(Battle(live, system))
        made[-1].set_up(adds, rules, start)
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def open_workspace(tmp_path):
    opened = []

    def open_(home=tmp_path / "Björn's data"):
        opened.append(Workspace(home, environment()))
        return opened[-1]

    yield open_
    for workspace in opened:
        workspace.close()


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run
