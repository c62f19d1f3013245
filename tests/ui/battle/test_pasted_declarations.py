import pytest
from PySide6.QtWidgets import QApplication


@pytest.fixture
def host(user):
    user.click("Battle")
    user.command("add Aria party", "add Brén party", "add Gnoll x2 foes", "phases sides", "start")
    return user


def test_one_line_of_speech_is_taken_from_the_command_bar(host):
    host.paste("[Raid] Aria: attack g2")
    assert (host.notice, host.battle.bar.text()) == ("Pasted: 1 declaration.", "")
    host.paste("[Raid] Aria: attack g2")
    assert (host.notice, host.window.notices.is_warning) == ("Nothing new in that text.", False)
    host.press("Ctrl+Z")
    assert host.json["waiting"] == {}


def test_chat_without_dice_is_not_a_sign_up_list(host):
    host.paste("Aria: attack g2\nBrén: I spit at Gnoll 1.")
    assert (host.front, host.notice) == (host.window, "Pasted: 1 declaration and 1 proposal.")


def test_the_clipboard_watch_takes_declarations_and_nothing_else(host):
    host.battle.watch.setChecked(True)
    before = host.battle.controller.state
    QApplication.clipboard().setText("Shopping: eggs\nand milk")
    assert host.battle.controller.state is before
    QApplication.clipboard().setText("[Raid] Aria: attack g2")
    assert "Aria" in host.json["waiting"]
