import sys
from contextlib import nullcontext
from types import SimpleNamespace

import psutil
import pytest

from rollkeeper.core.common.errors import InputError, RollkeeperError
from rollkeeper.wow import running
from rollkeeper.wow.installs import Flavour, find, near
from rollkeeper.wow.running import process_names
from tests.support import make_game


def test_any_folder_near_the_game_finds_it(game):
    (game.root / "_classic_era_").mkdir()
    for picked in (
        game.root,
        game.root.parent,
        game.client,
        game.client / "WTF",
        game.add_ons / "DiceMaster",
        game.save,
    ):
        assert [flavour.title for flavour in near(picked)] == ["Retail", "Classic Era"]
    assert near(game.root / "_classic_era_")[0].title == "Classic Era"


def test_an_old_client_without_flavours_in_any_letter_case(tmp_path):
    (tmp_path / "Epsilon" / "interface" / "Addons" / "dicemaster").mkdir(parents=True)
    (tmp_path / "Epsilon" / "wtf" / "account" / "ME" / "Apertus" / "Zed").mkdir(parents=True)
    [flavour] = near(tmp_path / "Epsilon" / "wtf")
    assert (flavour.what_is_missing(), flavour.accounts()[0].characters()) == ("", ["Zed - Apertus"])


def test_what_is_missing_is_named(game, tmp_path):
    (game.add_ons / "DiceMaster").rename(game.add_ons / "Other")
    assert "DiceMaster is not in" in near(game.root)[0].what_is_missing()
    (game.client / "Interface").rename(game.client / "Gone")
    assert "no Interface folder" in near(game.client / "WTF")[0].what_is_missing()
    (tmp_path / "elsewhere").mkdir()
    with pytest.raises(InputError, match="no World of Warcraft in or near"):
        near(tmp_path / "elsewhere")


@pytest.mark.parametrize(
    ("platform", "place"),
    [
        ("linux", ".wine/drive_c/Program Files (x86)"),
        ("linux", "Games/battlenet/drive_c/program files (x86)"),
        ("linux", ".steam/steam/steamapps/compatdata/31/pfx/drive_c/Program Files (x86)"),
        ("darwin", "Applications"),
        ("win32", "Programs"),
    ],
)
def test_the_usual_places(tmp_path, monkeypatch, platform, place):
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path / "Programs"))
    game = make_game(tmp_path / place / "World of Warcraft")
    assert Flavour(game.client) in find(platform, tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="needs the right to make symlinks")
def test_a_symlinked_account_is_listed_once(game):
    game.account.with_name("0-alias").symlink_to(game.account)
    assert [account.folder for account in Flavour(game.client).accounts()] == [game.account]


def test_only_the_games_own_programs_count():
    games = ["Wow.exe", "wow.exe\n", "WowT.exe", "WowClassicB.exe", "World of Warcraft", "World of Warcraft Classic"]
    others = ["WowUp.exe", "WowVoiceProxy.exe", "Battle.net.exe", "World of Warcraft Launcher", "notWow.exe"]
    assert list(filter(running.is_the_game, games + others)) == games


def test_this_computers_processes_can_be_listed():
    assert psutil.Process().name() in process_names()


def test_a_failure_to_list_them_does_not_mean_that_the_game_is_closed(monkeypatch):
    def refuse():
        raise psutil.AccessDenied

    monkeypatch.setattr(running, "process_names", refuse)
    with pytest.raises(RollkeeperError, match="cannot tell"):
        running.game_is_running()


@pytest.mark.parametrize(
    ("program", "process", "counts"),
    [
        ("Epsilon.EXE", "epsilon.exe", True),
        ("A very long client name.exe", "A very long cli", True),
        ("Realm.app/Contents/MacOS/Realm", "Realm", True),
        ("Epsilon Launcher.exe", "Epsilon Launcher.exe", False),
        ("BlizzardError.exe", "BlizzardError.exe", False),
    ],
)
def test_a_renamed_client_is_known_by_its_folder(game, processes, program, process, counts):
    (game.client / program).parent.mkdir(parents=True, exist_ok=True)
    (game.client / program).touch()
    assert not running.game_is_running(game.client)
    processes.append(process)
    assert [running.game_is_running(place) for place in (game.client, game.save)] == [counts, counts]


@pytest.mark.parametrize("has_flavours", [True, False])
def test_the_registry_names_a_flavour_or_the_game_itself(game, tmp_path, monkeypatch, has_flavours):
    client = game.client if has_flavours else game.client.rename(tmp_path / "Old client")
    registry = SimpleNamespace(
        HKEY_LOCAL_MACHINE=0, OpenKey=lambda *_: nullcontext(), QueryValueEx=lambda *_: (str(client), 1)
    )
    with monkeypatch.context() as windows:
        windows.setitem(sys.modules, "winreg", registry)
        windows.setattr(sys, "platform", "win32")
        found = find("win32", tmp_path)
    assert Flavour(client) in found
