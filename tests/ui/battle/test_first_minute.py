import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSpinBox, QToolTip

from rollkeeper import systems
from rollkeeper.widgets import shortcuts
from tests.ui.driver import settle


@pytest.mark.parametrize("key", systems.available())
def test_names_in_the_command_bar_join_an_empty_battle(user, key):
    user.window.workspace.new_encounter(key)
    user.click("Battle")
    user.type("Aria, Bren")
    assert user.notice.startswith("Enter: Aria")
    user.type("\n")
    assert [(row.name, row.side) for row in user.battle.controller.board.rows] == [("Aria", "party"), ("Bren", "party")]
    user.type("Cato\n")
    assert "is not a command" in user.notice


@pytest.mark.parametrize("line", ["start", "strat", "ad Aria party", "17 4", "/roll 20", "Aria: next", "! next"])
def test_a_command_is_not_taken_for_a_name(user, line):
    user.click("Battle")
    user.type(line + "\n")
    assert (user.window.notices.is_warning, user.hp) == (True, {})


def test_a_closed_call_asks_for_nothing(user):
    user.click("Battle")
    user.command("add Aria party", "add Bren party", "call Mind 10", "roll Aria 12")
    assert user.find("Bren's check roll")
    user.command("call close")
    assert (user.find_all("Bren's check roll"), user.find_all("Roll for them")) == ([], [])
    assert (user.sees("no roll"), user.sees("Or click")) == (True, False)
    user.command("undo", "add Cato party", "add Dara party", "call close", "call Mind 10", "roll Aria 3", "call close")
    assert not user.sees("to come")


def test_a_battle_reopens_in_a_short_window(host, launch):
    host.click("Characters")
    again = launch()
    again.window.resize(900, 450)
    again.window.visit("Battle")
    assert again.find("Target Gnoll 1")


def test_backspace_removes_from_the_board(host):
    host.press("Ctrl+B")
    host.press("Backspace")
    assert list(host.hp) == ["Brén", "Gnoll 1", "Gnoll 2"]


def test_keys_chosen_for_private_notes_still_hold(launch, monkeypatch):
    monkeypatch.setitem(shortcuts.OWN_KEYS, "Private notes|Ctrl+M", "F7")
    [notes] = [each for each in launch().battle.findChildren(QAction) if each.text() == "Private notes"]
    assert notes.shortcut().toString() == "F7"


@pytest.mark.parametrize("page", ["Characters", "Quick roll", "Odds"])
@pytest.mark.parametrize("key", systems.available())
def test_no_number_box_drops_a_digit(user, key, page):
    user.window.workspace.add_sample_characters(key)
    user.window.workspace.new_encounter(key)
    user.click(page)
    for name in [box.accessibleName() for box in user.window.findChildren(QSpinBox) if box.isVisible()]:
        for box in [each for each in user.find_all(name, QSpinBox) if each.isEnabled()][:1]:
            box.setFocus()
            wanted = max(12, box.minimum() + 3)
            for digit in str(wanted):
                settle()
                user.type(digit)
            if not box.keyboardTracking():
                user.press("Return")
            assert user.find(name, QSpinBox).value() == min(wanted, box.maximum()), name


def test_a_number_past_the_limit_names_the_limit(host):
    host.press("Ctrl+E")
    host.fill("Amount", "12345")
    assert host.find("Amount").value() == 9999
    assert "Amount takes a whole number from 1 to 9999." in QToolTip.text()
