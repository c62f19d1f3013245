import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit, QPlainTextEdit

from tests.support import chat_text
from tests.ui.driver import LEFT, RIGHT, settle


def lit_rows(user):
    table = user.find("Outcome table").table
    return [table.rows[index] for index in table.lit]


def click_pad(user, number):
    pad = user.find("Number pad")
    QTest.mouseClick(pad, LEFT, pos=pad.box(number).center().toPoint())


def test_a_turn_is_eight_keys_and_can_leave_its_line_on_the_clipboard(host):
    host.type("g2 17 4\n")
    assert (host.hp["Gnoll 2"], host.clipboard) == (4, "")
    assert lit_rows(host) == [("higher", "lower", "1 HP lost")]
    host.click("Copy each result automatically")
    host.command("g2 17 4")
    assert host.clipboard == host.notice == "Brén hits Gnoll 2 (17 v 4). Gnoll 2 has 3/5 HP. Next: Gnoll 1."


def test_by_mouse_a_turn_is_the_target_and_two_numbers(host):
    for expected in (4, 3):
        host.click("Target Gnoll 1")
        click_pad(host, 17)
        click_pad(host, 4)
        assert host.hp["Gnoll 1"] == expected
    assert host.json["turn"] == "Brén"


def test_after_clicking_a_target_the_numbers_can_be_typed(host):
    host.click("Assault", "Target Gnoll 1")
    assert host.sees("attack · 2d20 keep highest · Assault")
    host.fill("Aria's attack roll", "3 20\t6\n")
    assert host.sees("Aria follows up on Gnoll 1")
    assert lit_rows(host) == [("20", "under 20", "1 HP lost, and a follow-up")]
    host.type("25\n")
    assert "not on a d20" in host.notice
    host.type("9\n4\n")
    assert (host.hp["Gnoll 1"], host.focused()) == (3, host.battle.bar)
    host.command("Aria: use Rally")
    host.click("Target Gnoll 2")
    host.type("17 4\n")
    assert host.hp["Gnoll 2"] == 4


def test_inspiration_is_offered_on_the_result(host):
    host.type("g1 3 9\n")
    host.click("Inspiration for Aria")
    click_pad(host, 15)
    assert (host.hp["Gnoll 1"], host.json["combatants"]["Aria"]["inspiration"]) == (4, 2)


def test_an_illegal_target_is_greyed_with_its_reason_and_can_be_overruled(host):
    host.click("Taunt")
    host.command("g1 5 9")
    assert host.find("Target Brén").accessibleDescription() == "Taunt: only Aria can be targeted."
    assert host.sees("Taunt: only Aria can be targeted.")
    host.click("Target Brén")
    assert (host.json["waiting"], "only Aria" in host.notice) == ({}, True)
    host.click("Overrule")
    assert list(host.json["waiting"]) == ["Gnoll 1", "Brén"]


def test_a_trait_that_the_sheet_lacks_is_two_clicks_away(host):
    host.menu("Other", "Debilitate")
    host.click("Target Gnoll 2")
    assert host.sees("Debilitate until Aria's next turn: Gnoll 2")


def test_an_absent_defender_waits_aside(host):
    host.click("Attack All")
    host.type("15\n3\n")
    host.click("Apply those in", "Target Gnoll 1")
    host.type("12\n2\n")
    host.fill("Gnoll 2's defense roll", "4\n")
    assert (host.hp["Gnoll 1"], host.hp["Gnoll 2"], host.json["waiting"]) == (3, 4, {})


def test_the_buttons_of_an_exchange(host):
    host.click("Target Gnoll 1")
    host.menu("Change how it is rolled", "With advantage")
    assert host.json["waiting"]["Aria"]["mode"] == "advantage"
    host.click("Roll for them")
    assert list(host.json["waiting"]) == ["Gnoll 1"]
    host.click("Cancel", "Target Gnoll 1", "Hit", "Target Gnoll 2", "Miss")
    assert (host.hp["Gnoll 1"], host.hp["Gnoll 2"], host.json["turn"]) == (4, 5, "Brén")


def test_corrections_are_one_click(host):
    host.click("Rally")
    for what in ("HP", "HP", "Inspiration", "Assault"):
        host.click_board("Aria", what)
    host.click_board("Aria", "HP", RIGHT)
    host.click_board("Brén", "Rally")
    host.click_board("Gnoll 2", "turn")
    aria = host.json["combatants"]["Aria"]
    assert (aria["hp"], aria["inspiration"], aria["uses"]["Assault"]) == (4, 2, 1)
    assert (host.json["effects"][0]["on"], host.json["turn"]) == (["Aria"], "Gnoll 2")
    host.click("End Rally")
    assert host.json["effects"] == []


def test_corrections_by_keyboard(host):
    host.press("Ctrl+B")
    host.press("Down")
    host.type("--+")
    host.press("Return")
    host.pick("Give an effect", "Stealth")
    assert (host.hp["Brén"], host.json["effects"][0]["on"]) == (4, ["Brén"])
    host.press("Del")
    host.press("Esc")
    host.press("Ctrl+Return")
    assert host.json["turn"] == "Gnoll 1"


def test_the_dialogs(host):
    host.click_board("Gnoll 1", "name")
    host.pick("Edit")
    host.fill("Name", "Aria")
    host.click("Apply")
    assert host.sees("Aria is already here.")
    host.fill("Name", "Fang")
    host.fill("Maximum HP", "9")
    host.click("Taunt", "Apply")
    assert host.json["combatants"]["Fang"] == {"hp": 9, "max_hp": 9, "inspiration": 0, "uses": {"Taunt": 3}}

    host.menu("Battle menu", "House rules")
    host.click("Frenzy begins at half HP (2 of 5, 3 of 7).", "Close")
    assert host.battle.controller.state.rules == {"frenzy": "at-half"}

    host.press("Ctrl+K")
    host.fill("Difficulty", "12")
    host.choose("Skill", "Agility")
    host.click("Brén", "Ask for the rolls")
    host.paste(chat_text("Aria 12"))
    assert host.notice == "Aria passes Agility: 12 + 0 = 12 against 12."

    host.press("F1")
    assert all(map(host.sees, ("g2 17 4", "inspire NAME DIE", "Ctrl+Z")))


def test_undo_and_redo_from_the_command_bar_rewrite_the_log(host):
    host.type("g2 17 4\n")
    host.press("Ctrl+Z")
    assert (host.hp["Gnoll 2"], "hits" in host.find("Log").toPlainText()) == (5, False)
    host.press("Ctrl+Y")
    assert (host.hp["Gnoll 2"], "Aria hits Gnoll 2" in host.find("Log").toPlainText()) == (4, True)


def test_the_bar_previews_completes_recalls_and_keeps_a_refused_line(host):
    host.type("g2 17 4")
    assert (host.notice, host.hp["Gnoll 2"]) == ("Enter: Aria hits Gnoll 2 (17 v 4). Gnoll 2 has 4/5 HP.", 5)
    host.press("Esc")
    host.type("us\tassa\tgn\t\t")
    assert host.battle.bar.text() == 'use Assault "Gnoll 2" '
    host.type("\nnext\n")
    assert (host.battle.bar.text(), "exchange is open" in host.notice) == ("next", True)
    host.press("Up")
    assert host.battle.bar.text() == 'use Assault "Gnoll 2"'


def test_pasted_text_is_never_run(host):
    host.paste("remove Aria\nremove Brén")
    assert (len(host.hp), "no rolls" in host.notice) == (4, True)
    host.paste("remove Aria")
    assert (len(host.hp), host.battle.bar.text()) == (4, "remove Aria")
    QApplication.clipboard().setImage(QImage(4, 4, QImage.Format.Format_RGB32))
    host.press("Ctrl+V")
    assert "no text on the clipboard" in host.notice


def test_a_raid_can_be_added_from_its_own_initiative_rolls(user):
    user.click("Battle")
    user.paste(chat_text("Aria 5", "Brén 50", "Cato 20", sides=100))
    user.click("Add 3 players", "Ask for initiative")
    assert user.json["order"] == ["Brén", "Cato", "Aria"]


def test_start_now_and_a_late_arrival(user):
    user.click("Battle")
    user.fill("Names to add", "Aria, Brén\n")
    user.click("Ask for initiative")
    user.fill("Brén's initiative roll", "40\n")
    assert list(user.hp) == ["Brén", "Aria"]
    user.click("Start now")
    user.fill("Names to add", "Wolf")
    user.click("NPC")
    user.fill("Wolf's initiative roll", "99\n")
    assert (user.json["order"], user.json["turn"]) == (["Wolf", "Brén", "Aria"], "Brén")


def test_copying(host, monkeypatch, tmp_path):
    host.type("g2 17 4\n")
    host.click("Status")
    assert host.clipboard == host.notice == "Round 1: >>Aria<< 5/5; Brén 5/5; Gnoll 1 5/5; Gnoll 2 4/5"
    host.press("F5")
    assert host.clipboard.startswith("Aria hits Gnoll 2")
    host.menu("Battle menu", "Copy", "Copy the board for Discord")
    assert host.clipboard.startswith("```\nRound 1")
    host.menu("Battle menu", "Copy", "Copy the board as HTML")
    assert "<b>Gnoll 2</b>" in host.clipboard
    host.menu("Battle menu", "Copy", "Copy the board as a picture")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "board.png"), ""))
    host.click("Save it as a file")
    assert QImage(str(tmp_path / "board.png")).size() == QApplication.clipboard().image().size()

    host.command("add Ghoul x30 foes")
    host.click("Order")
    assert (host.sees("Copied 1 of 2"), "Ghoul 30" in host.clipboard) == (True, False)
    host.press("F8")
    assert host.clipboard.endswith("34. Ghoul 30")


def test_the_strip_stays_on_top_with_the_bar_focused_and_is_remembered(host, launch):
    host.press("Ctrl+T")
    host.type("g2 17 4\n")
    assert (host.hp["Gnoll 2"], host.window.width()) == (4, 480)
    again = launch()
    assert again.window.windowFlags() & Qt.WindowType.WindowStaysOnTopHint
    assert (again.window.width(), again.focused()) == (480, again.battle.bar)
    again.press("Ctrl+T")
    assert not again.window.windowFlags() & Qt.WindowType.WindowStaysOnTopHint


def test_opening_the_sample_keeps_the_battle_before_it(host):
    host.menu("Battle menu", "New event", "The sample battle")
    assert "Packleader" in host.hp
    host.click("Events")
    host.press("Down")
    host.click("Reopen")
    assert list(host.hp) == ["Aria", "Brén", "Gnoll 1", "Gnoll 2"]


@pytest.mark.parametrize("strip", [False, True])
def test_an_awkward_name_stays_text_and_does_not_widen_the_window(host, strip):
    name = "<b>&W</b>" + "W" * 50
    if strip:
        host.press("Ctrl+T")
    width = host.window.width()
    host.command(f'set g1 name="{name}"', "rally", f'"{name}"')
    host.paste(chat_text("<i>Bob 4"))
    assert host.sees(name)
    for label in host.window.findChildren(QLabel):
        assert "<" not in label.text() or label.textFormat() == Qt.TextFormat.PlainText
        assert "<b>" not in label.toolTip()
    resolver = host.battle.resolver
    assert (host.window.width(), resolver.cards[0].width() <= resolver.width()) == (width, True)


def test_every_control_has_a_name_for_screen_readers(host):
    host.command("g1 20 4")
    host.click("Characters", "Build a character", "Heal", "Send to DiceMaster", "Quick roll")
    settle()
    for kind in (QAbstractButton, QLineEdit, QPlainTextEdit):
        for control in host.window.findChildren(kind):
            is_ours = not control.objectName().startswith("qt_") and not isinstance(control.parent(), QLineEdit)
            if is_ours and not control.isHidden():
                assert control.accessibleName() or control.text(), control


def test_typing_and_pasting_reach_the_battle_wherever_the_keyboard_was(host):
    host.find("Log").setFocus()
    host.type("g2\n")
    host.find("Names to add").setFocus()
    host.paste("Aria rolls 17 (1-20)")
    assert (list(host.json["waiting"]), host.find("Names to add").text()) == (["Gnoll 2"], "")


def test_a_number_field_takes_typing_after_a_click(host):
    host.click_board("Gnoll 1", "name")
    host.pick("Edit")
    host.focused()
    QTest.mouseClick(host.find("Maximum HP"), LEFT)
    settle()
    host.type("12\n")
    assert host.hp["Gnoll 1"] == 12
