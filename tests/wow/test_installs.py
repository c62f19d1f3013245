import sys
from pathlib import Path

import pytest

from rollkeeper.core.errors import InputError, RollkeeperError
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
    names = [name.strip().lower() for name in process_names(sys.platform)]
    assert any(name.startswith(("py", Path(sys.argv[0]).stem.lower()[:6])) for name in names)


def test_windows_process_list(monkeypatch):
    monkeypatch.setattr(running, "_output_of", lambda *command: ['"Wow.exe","77","Console","1","2,048 K"', ""])
    assert list(process_names("win32")) == ["Wow.exe"]


def test_an_empty_process_list_does_not_mean_that_the_game_is_closed(monkeypatch):
    monkeypatch.setattr(running, "process_names", lambda platform: running._output_of(sys.executable, "-c", ""))
    with pytest.raises(RollkeeperError, match="cannot tell"):
        running.game_is_running()
