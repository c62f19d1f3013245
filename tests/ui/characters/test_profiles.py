from PySide6.QtWidgets import QAbstractButton, QFileDialog

from rollkeeper.app.library import importing
from rollkeeper.core.model import profile
from rollkeeper.ui.common.import_dialog import ImportDialog
from tests.full_bags import full_save
from tests.wow.lua import load_save
from tests.wow.test_profiles import FREE_FORM, THORGAR


def choose_file(user, monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    user.click("Paste or import", "From a file…")


def open_thorgar(user, *edits):
    thorgar = importing.read_file(FREE_FORM).characters[1]
    for path, value in edits:
        thorgar.profile = profile.changed(thorgar.profile, path, value)
    user.click("Paste or import")
    user.window.findChild(ImportDialog).show_found(lambda: importing.Found([thorgar]))
    user.click("Add 1 character to the library", "Send to DiceMaster")


def test_the_player_can_read_a_profile_as_another_system(user, monkeypatch):
    choose_file(user, monkeypatch, FREE_FORM)
    user.choose("Character from the save", "Thorgar")
    user.choose("Read it as", "Wanderer")
    user.click("Add 2 characters to the library")
    assert [each.system for each in user.library] == ["dicemaster", "wanderer"]
    assert user.library[1].profile["pet"]["name"] == "Turnip"


def test_a_large_save_is_read_with_the_window_free(user, monkeypatch, tmp_path):
    (path := tmp_path / "DiceMaster.lua").write_bytes(full_save(4))
    user.click("Paste or import")
    dialog = user.window.findChild(ImportDialog)
    dialog.read_file(path)
    assert dialog.is_reading
    user.qtbot.waitUntil(lambda: not dialog.is_reading, timeout=30_000)
    user.click("Add 4 characters to the library")
    assert [len(each.profile["inventory"]) for each in user.library] == [42] * 4


def test_a_large_save_that_is_opened_or_dropped_goes_to_the_dialog(user, qtbot, tmp_path):
    (path := tmp_path / "DiceMaster.lua").write_bytes(full_save(5))
    user.characters.open_files([path])
    assert user.front.is_reading
    qtbot.waitUntil(lambda: not user.front.is_reading, timeout=20_000)
    user.click("Add 5 characters to the library")
    assert len(user.library) == 5


def test_install_shows_conflicts_and_waits_for_a_new_script_to_be_read(user, game, monkeypatch):
    game.save.write_bytes(FREE_FORM.read_bytes().replace(b'["level"] = 7', b'["level"] = 8'))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(game.client))
    open_thorgar(user, (("level",), 9), (("traits", 1, "effects", "script"), {"code": "Boom()"}))
    user.click("Install", "Find the game…")
    assert user.sees("Level: the game has 8; Rollkeeper has 9.")
    assert user.find("Scripts").toPlainText().splitlines()[1:] == ["    Boom()"]
    assert not user.find("Install to DiceMaster", QAbstractButton).isEnabled()
    user.click("Where both changed, keep the game's", "Send these scripts too", "Install to DiceMaster")
    own = load_save(game.save.read_bytes())["profiles"][THORGAR]
    assert (own["level"], own["traits"][0]["effects"]["script"]) == (8, {"code": "Boom()"})


def test_link_sends_scripts_only_once_they_are_ticked(user, game, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(game.client))
    open_thorgar(user)
    user.click("Rollkeeper Link", "Find the game…", "Install Rollkeeper Link and send")
    sent = game.add_ons / "RollkeeperLink" / "Character.lua"
    assert (b"omens" in sent.read_bytes(), "omens" in user.find("Scripts").toPlainText()) == (False, True)
    user.click("Send these scripts too", "Send to the game")
    assert b"omens" in sent.read_bytes()
    user.click("/run lines")
    assert user.sees("cannot carry: Inventory")
    user.click("Copy all for Discord")
    assert user.clipboard.startswith("Thorgar, for Rollkeeper: RKL1-")
