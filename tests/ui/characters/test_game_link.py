import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from rollkeeper.app.game import exports
from rollkeeper.app.library import character_file
from rollkeeper.wow import link, running
from tests.support import CARETAKER, SAVE, chat_text
from tests.ui.driver import settle
from tests.wow.client import Client
from tests.wow.lua import load_save


@pytest.fixture
def player(user, game, monkeypatch):
    """On Aria's export, having shown Rollkeeper where the game is."""
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(game.client / "WTF"))
    user.click("Add the sample characters", "Send to DiceMaster")
    assert user.sees("Recommended: /run lines. The game was not found")
    user.click("Install", "Find the game…")
    return user


def test_install_restore_and_a_round_from_overlapping_pastes(player, game):
    assert all(map(player.sees, ("Recommended: Install", "Old Trick", "Dawn Charge", "a copy of its own")))
    assert game.save.read_bytes() == SAVE.read_bytes()
    player.click("Install to DiceMaster")
    assert load_save(game.save.read_bytes())["profiles"]["Aria - Moon Guard"]["traits"][0]["name"] == "Dawn Charge"
    assert (player.sees("DiceMaster has this build"), player.find("Install to DiceMaster").isEnabled()) == (True, False)
    player.menu("Restore", "20")
    assert game.save.read_bytes() == SAVE.read_bytes()

    player.click("Copy my sign-up line", "Battle")
    assert player.clipboard.startswith("Aria: Assault, Attack All, Rally, Attacker, Iron Hide RK1-")
    player.paste(f"{player.clipboard}\nBrén: Heal, Lucky")
    player.click("Add 2 to the party")
    player.command("add Gnoll x2 foes", "start")
    chat = []

    def copy_the_last(count, *new):
        chat.extend(new)
        player.paste("\n".join(chat[-count:]))

    copy_the_last(9, "Aria rolls 90 (1-100)", "Brén Mossfoot würfelt. Ergebnis: 70 (1-100)")
    player.click("Is Brén")
    copy_the_last(9, "Halvar rolls 50 (1-100)", "Halvar rolls 30 (1-100)")
    player.click("Rolls for NPCs")
    copy_the_last(4, "Aria rolls 7 and 7 = 14 (2D20)", "[Raid] [Aria]: Aria rolls 7 and 7 = 14 (2D20)")
    player.type("g1\n")
    copy_the_last(5, "Halvar rolls 4 (1-20)")
    player.type("g2\n")
    copy_the_last(9, "Brén Mossfoot rolls 20 (1-20)", "Halvar rolls 4 (1-20)", "Brén Mossfoot rolls 9 (1-20)")
    copy_the_last(3, "Halvar rolls 4 (1-20)")
    player.type("br\n")
    copy_the_last(99, "Halvar rolls 12 (1-20)", "Brén Mossfoot rolls 11 (1-20)")
    player.type("ar\n")
    copy_the_last(6, "Halvar rolls 12 (1-20)", "Aria rolls 18 (1-20)", "Aria rolls 13 (1-20)")
    copy_the_last(99)
    assert "all pasted before" in player.notice
    assert (player.hp, player.battle.controller.state.tray) == ({"Aria": 7, "Brén": 4, "Gnoll 1": 4, "Gnoll 2": 3}, ())


def test_while_the_game_runs_it_refuses_and_offers_the_lines(player, game, processes):
    processes.append("Wow.exe")  # Started after the view was drawn.
    player.click("Install to DiceMaster")
    assert ("is running" in player.notice, game.save.read_bytes()) == (True, SAVE.read_bytes())
    player.qtbot.waitUntil(lambda: bool(player.find_all("Do it while playing")))
    player.click("Do it while playing")
    client = Client()
    while player.find("Copy next").isEnabled():
        player.click("Copy next")
        client.chat(player.clipboard)
    assert client["profile.traits[1].name"] == "Dawn Charge"


def test_with_link_installed_a_running_game_needs_only_a_reload(player, game, processes):
    processes.append("Wow.exe")
    player.click("Rollkeeper Link", "Install Rollkeeper Link and send")
    player.qtbot.waitUntil(lambda: player.sees("Recommended: Rollkeeper Link"))
    client = Client()
    client.load_add_on(game.add_ons / link.NAME)
    client.chat("/rk load")
    assert client["profile.healthMax"] == 7


def test_a_slow_process_list_does_not_hold_up_the_window(player, monkeypatch):
    answer = threading.Event()
    monkeypatch.setattr(running, "process_names", lambda: ["Wow.exe"] if answer.wait(5) else [])
    player.click("Build", "Send to DiceMaster")
    assert player.sees("Recommended: Install")
    answer.set()
    player.qtbot.waitUntil(lambda: player.sees("The game is running"))


def test_it_warns_of_a_dicemaster_that_the_game_has_outgrown(player, game):
    (game.add_ons / "DiceMaster" / "DiceMaster.toc").write_text("## Interface: 110005\n")
    (game.client / "WTF" / "Config.wtf").write_text('SET lastAddonVersion "120100"\n')
    player.click("Build", "Send to DiceMaster")
    assert (player.sees("Use a fork"), player.sees("cannot import trait codes")) == (True, True)


def test_a_damaged_save_offers_the_games_copy(player, game):
    game.save.rename(game.save.with_suffix(".lua.bak"))
    game.save.write_bytes(b"DiceMaster4_Saved = {")
    player.click("Build", "Send to DiceMaster")
    assert (player.sees("is damaged"), player.find("Install to DiceMaster").isEnabled()) == (True, False)
    player.click("Use the game's .bak copy")
    assert (game.save.read_bytes(), player.find("Install to DiceMaster").isEnabled()) == (SAVE.read_bytes(), True)


def test_it_never_guesses_the_character_and_remembers_the_choice(player, launch):
    player.fill("Character name", "Someone Else")
    assert player.sees("Choose your character above")
    for _ in range(3):
        QTest.keyClick(player.find("Character in the game"), Qt.Key.Key_Down)
    again = launch()
    again.click("Send to DiceMaster")
    assert again.find("Character in the game").currentText() == "Cato - Area 52"


def test_the_preview_warns(player):
    player.click("Build")
    player.fill("Your description of the trait", "Crits on 19-20, <b>truly</b>.")
    player.click("Send to DiceMaster")
    assert player.sees("Use a long dash")
    assert player.find("Tooltip preview").accessibleDescription().startswith("Dawn Charge\n2 Uses\nCrits on 19-20, <b>")


def test_one_paste_box_takes_every_format(player):
    def paste(text, offer):
        QApplication.clipboard().setText(text)
        player.click("Paste or import", offer)

    zed = character_file.read(CARETAKER).model_copy(update={"name": "Zed"})
    for offer in ("Add 1 character to the library", "Show in the library"):
        paste(f"look: `{exports.share_code(zed)}`", offer)
    paste("Character,Traits\nYan,Swift", "Add 1 character to the library")
    paste(exports.everything(zed)["trait_codes"][4], "Add to Yan")
    player.click("Paste or import")
    player.menu("From DiceMaster", "Retail")
    assert "Old Trick" in player.find("What was found").toPlainText()
    player.click("Add 3, keeping both")  # A sample is called Cato too.
    assert [(each.name, len(each.traits)) for each in player.library[4:] if not each.is_free_form] == [
        ("Zed", 5),
        ("Yan", 2),
        ("Cato", 5),
    ]
    paste(chat_text("Aria 5"), "Take the rolls to the battle")
    assert player.sees("1 roll in the tray")


def test_the_clipboard_watch_is_off_by_default_and_keeps_only_rolls(host, launch):
    def copy_in_the_game(text):
        QApplication.clipboard().setText(text)
        settle()

    host.type("g1\n")
    copy_in_the_game(chat_text("Aria 17"))
    host.menu("Battle menu", "Rolls from chat", "Take rolls as soon as")
    assert list(host.json["waiting"]) == ["Aria", "Gnoll 1"]
    notice = host.notice
    copy_in_the_game("my password is hunter2")
    assert host.notice == notice
    for _ in range(2):
        copy_in_the_game("Aria whispers: hunter2\n" + chat_text("Aria 16"))
    assert (list(host.json["waiting"]), host.battle.controller.state.tray) == (["Gnoll 1"], ())
    assert not any(b"hunter2" in path.read_bytes() for path in host.window.workspace.home.iterdir())
    assert launch().battle.watch.isChecked()


def test_the_log_file_only_fills_the_tray_and_link_installs_on_request(host, game, monkeypatch, tmp_path):
    (log := tmp_path / "WoWChatLog.txt").write_text(
        "12/31 23:59:52.004  Aria rolls 17 (1-20)\n1/1 00:00:03.551  Aria rolls 2 (1-20)\n"
    )
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(log)], ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(game.root))
    host.type("g1\n")
    host.menu("Battle menu", "Rolls from chat", "Get rolls from the game")
    host.click("Find the game…", "Install in Retail", "Read a chat log…")
    host.find("Rolls in the log").selectAll()
    host.click("Put the selected in the tray")
    assert (game.add_ons / link.NAME / "Rolls.lua").exists()
    assert ([heard.value for heard in host.battle.controller.state.tray], len(host.json["waiting"])) == ([17, 2], 2)
    host.menu("Assign", "Use for Aria's attack")
    assert list(host.json["waiting"]) == ["Gnoll 1"]


def test_the_paste_box_takes_a_second_paste(user):
    QApplication.clipboard().setText("Aria: Heal")
    user.click("Paste or import")
    user.paste("Brén: Swift")
    assert "Brén: Swift" in user.find("Paste box").toPlainText()
