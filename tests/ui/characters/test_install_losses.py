from PySide6.QtWidgets import QFileDialog

from tests.wow.test_keeping import LOST, save_with, set_up, wanderer


def test_the_preview_names_what_will_be_lost_until_it_is_installed(user, game, monkeypatch):
    game.save.write_bytes(save_with(set_up(wanderer("Taunt", "Assault")), [{"name": "Mind", "rank": 2, "maxRank": 10}]))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(game.client / "WTF"))
    user.click("Add the sample characters", "Send to DiceMaster", "Install", "Find the game…")
    for words in ("will be lost", f"Taunt {LOST}", "Dawn Charge loses its approval.", "Mind loses its cap of 10."):
        assert user.sees(words)
    user.click("Install to DiceMaster")
    assert not user.sees("loses its")
    user.click("Import codes")
    assert user.sees("cannot keep a trait's range")
