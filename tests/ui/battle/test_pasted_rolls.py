from PySide6.QtWidgets import QApplication

from tests.support import chat_text
from tests.ui.driver import settle


def test_use_all_takes_stranded_dice_but_not_doubted_ones(host):
    host.paste(chat_text("Aria 14", "Brén-Area52 20", "Brén 5", "Cato 3"))
    host.command("next", "next")
    assert not host.find_all("Use all")
    host.command("call Mind 10")
    host.click("Use all")
    assert "Passed: Aria 14. Fell short: Brén 5." in host.notice
    assert [heard.value for heard in host.battle.controller.state.tray] == [20, 3]


def test_the_host_chooses_between_two_bonuses(host):
    host.command("set Aria Mind=4", "call Mind 12")
    host.paste("(Mind) Aria rolls 17 (D20+10)\n(Mind) Brén rolls 13 (D20+2)")
    assert host.sees("+4 on the sheet and +10 in DiceMaster")
    host.click("DiceMaster")
    assert "Passed: Aria 17 (DiceMaster's +10; the sheet has +4), Brén 13." in host.notice


def test_the_watch_passes_over_our_own_copies(host):
    host.menu("Battle menu", "Rolls from chat", "Take rolls as soon as")
    host.window.notices.copy([chat_text("Aria 17")])
    host.fill("Command bar", chat_text("Aria 16"))
    host.press("Ctrl+A")
    host.press("Ctrl+C")
    assert (host.clipboard, host.battle.controller.state.tray) == (chat_text("Aria 16"), ())
    QApplication.clipboard().setText(chat_text("Aria 15"))
    settle()
    assert [heard.value for heard in host.battle.controller.state.tray] == [15]
