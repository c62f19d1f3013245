"""The phase table, worked with the mouse and the keyboard."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rollkeeper import systems
from rollkeeper.core.model.data import Declaration
from rollkeeper.core.play import declarations
from rollkeeper.ui.battle.phase.table_model import ACTION, DICE, RESULT, TARGET, WHO, cells
from tests.support import chat_text
from tests.ui.driver import LEFT, settle


@pytest.fixture
def host(user):
    user.click("Battle")
    user.command('add Aria party traits="Assault, Rally"', "add Brén party", "add Cato party")
    user.command("add Chief foes hp=5", "add Gnoll x2 foes hp=1", "phases sides", "start")
    return user


def shown(user):
    settle()
    return [cells(line) for line in user.battle.resolver.phase_table.lines]


def click(user, place, column):
    settle()
    table = user.battle.resolver.phase_table
    table.scrollTo(index := table.model().index(place, column))
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
    settle()


def note(user, name, declaration):
    user.battle.controller.run(lambda context: declarations.note(context.state, id_of(user, name), declaration))


def id_of(user, name):
    return next(c.id for c in user.battle.controller.state.combatants.values() if c.name == name)


def test_each_line_has_its_dice_and_result_and_what_followed(host):
    host.command("Aria: chief 20 9", "Brén: g1 17 4", "Cato: chief 1 12")
    assert shown(host) == [
        ("Aria", "Attack", "Chief", "20 v 9", "−1 HP"),
        ("", "follow-up", "Chief", "? v ?", "awaits Aria and Chief"),
        ("Brén", "Attack", "Gnoll 1", "17 v 4", "−1 HP, down"),
        ("Cato", "Attack", "Chief", "1 v 12", "then counter"),
        ("", "counter", "Cato", "? v ?", "awaits Chief and Cato"),
    ]
    assert host.sees("Players' phase")
    assert host.sees("1 of 3 in")
    click(host, 4, DICE)
    host.type("15 3\n")
    assert shown(host)[4] == ("", "counter", "Cato", "15 v 3", "−1 HP")
    assert host.sees("2 of 3 in")
    assert host.battle.bar.hasFocus()
    host.press("Ctrl+Z")
    assert shown(host)[4][DICE] == "? v ?"


def test_a_whole_action_by_clicks(host):
    click(host, 0, ACTION)
    host.pick("Assault", "Chief")
    click(host, 1, TARGET)
    host.pick("Gnoll 2")
    assert [line[:3] for line in shown(host)[:2]] == [("Aria", "Assault", "Chief"), ("Brén", "Attack", "Gnoll 2")]
    click(host, 0, ACTION)
    host.pick("Rally")
    assert shown(host)[0] == ("Aria", "Rally", "", "", "done")
    click(host, 2, WHO)
    assert host.sees("Cato's turn")


def test_a_whole_action_by_keys(host):
    host.press("Ctrl+J")
    host.type("assault chief\n")
    host.press("Down")
    host.press("Right")
    host.type("nobody\n")
    assert "nobody" in host.notice
    assert shown(host)[1][RESULT] == "awaited"
    host.type("g1 12 13\n")
    assert [line[:4] for line in shown(host)[:2]] == [
        ("Aria", "Assault", "Chief", "? v ?"),
        ("Brén", "Attack", "Gnoll 1", "12 v 13"),
    ]
    assert shown(host)[1][RESULT] == "no damage"


def test_the_npcs_are_spread_and_retargeted_with_the_same_die(host):
    assert not host.find_all("Spread")
    host.click("End")
    host.press("F3")
    host.command("roll chief 15")
    assert shown(host)[0] == ("Chief", "Attack", "Aria", "15 v ?", "Aria owes d20")
    click(host, 0, TARGET)
    host.pick("Cato")
    assert shown(host)[0] == ("Chief", "Attack", "Cato", "15 v ?", "Cato owes d20")


def test_the_command_bar_speaks_of_the_selected_line(host):
    host.command("Aria: chief", "Brén: chief")
    click(host, 1, WHO)
    host.command("17 4")
    assert [line[DICE] for line in shown(host)[:2]] == ["? v ?", "17 v 4"]
    host.press("Esc")
    host.command("3 9")
    assert shown(host)[0][DICE] == "3 v 9"


def test_inspiration_on_an_earlier_line(host):
    host.command("Aria: chief 3 9", "Brén: chief 17 4")
    click(host, 0, RESULT)
    host.click("Inspiration for Aria")
    host.paste(chat_text("Aria 16"))
    assert shown(host)[0] == ("Aria", "Attack", "Chief", "3→16 v 9", "−1 HP")
    assert host.hp["Chief"] == 3


def test_enter_accepts_every_proposal(host):
    for name in ("Aria", "Cato"):
        note(host, name, Declaration("Attack", id_of(host, "Chief"), "proposed"))
    assert host.find("Accept 2")
    assert "Enter accepts 2 proposals" in host.battle.bar.placeholderText()
    host.press("Return")
    assert [line[DICE] for line in shown(host)] == ["? v ?", "", "? v ?"]
    assert not host.find_all("Accept 2")


def test_a_proposal_shows_the_die_that_waits_for_it(host):
    note(host, "Aria", Declaration("Attack", id_of(host, "Chief"), "proposed"))
    host.paste(chat_text("Aria 16"))
    assert shown(host)[0][DICE:] == ("16", "proposed")
    assert not host.sees("in the tray")
    host.click("Accept 1")
    assert shown(host)[0][DICE] == "16 v ?"


def test_a_refusal_has_its_reason_and_a_line_to_copy(host):
    note(host, "Brén", Declaration("Rally", None, "refused", why="Brén does not have <b>Rally."))
    click(host, 1, RESULT)
    assert host.sees("Brén does not have <b>Rally.")
    host.click("Tell them")
    assert "does not have" in host.clipboard
    host.click("Dismiss")
    assert shown(host)[1][RESULT] == "awaited"


def test_a_roll_left_over_and_the_tray_stay_in_reach(host):
    host.command("Aria: chief")
    host.click("End")
    host.paste(chat_text("Stranger 5"))
    assert shown(host)[3][:3] == ("Aria", "left over", "Chief")
    assert host.sees("1 roll in the tray")
    click(host, 3, DICE)
    host.type("17 4\n")
    assert host.hp["Chief"] == 4


@pytest.mark.parametrize("key", systems.available())
def test_every_system_plays_a_phase_from_the_table(user, key):
    user.click("Battle")
    user.battle.open_sample(key)
    controller = user.battle.controller
    user.command("phases sides")
    while controller.phase is None:
        user.command("! next" if controller.state.order else "start now")
    place = next(place for place, line in enumerate(controller.phase.lines) if line.status == "awaited")
    click(user, place, TARGET)
    user.pick(QApplication.activePopupWidget().actions()[0].text())
    assert controller.phase.lines[place].status == "open", user.notice
    user.click("Roll the rest")
    line = controller.phase.lines[place]
    assert "?" not in line.dice
    assert line.status == "done" or line.asks


def test_a_large_party_is_offered_phases(user):
    user.click("Battle")
    user.command("Aria, Brén, Cato, Dov, Elowen, Fenna", "add Gnoll foes")
    assert not user.find_all("Start with phases")
    user.command("add Garrick party")
    assert user.find("Ask for initiative")
    user.click("Rollkeeper rolls the NPCs' dice", "Start with phases")
    user.command("Aria: gnoll")
    assert shown(user)[0][RESULT] == "Aria owes d20"
    user.menu("Battle menu", "Phases and NPC dice", "Rollkeeper rolls")
    user.command("Brén: gnoll")
    assert shown(user)[1][DICE] == "? v ?"
    user.menu("Battle menu", "Phases and NPC dice", "One at a time")
    assert "one at a time" in user.notice


def test_the_suggestion_can_be_put_away(user):
    user.click("Battle")
    user.command("Aria, Brén, Cato, Dov, Elowen, Fenna, Garrick")
    user.click("Not now")
    user.command("add Hale party")
    assert not user.find_all("Start with phases")


def test_the_strip_has_the_table_and_the_steps(host):
    host.press("Ctrl+T")
    host.command("Aria: chief 17 4")
    assert host.window.width() <= 480
    assert host.find("Phase table").height() > 150
    host.click("Remind")
    assert "Cato" in host.clipboard
    host.click("End", "Spread")
    assert [line[TARGET] for line in shown(host)] == ["Aria", "Brén", "Cato"]


def test_one_at_a_time_the_strip_has_the_result_and_its_buttons(user):
    user.click("Battle")
    user.command("add Aria party", "add Gnoll foes hp=3", "start", "90 10")
    user.press("Ctrl+T")
    user.click("Call")
    assert "Aria" in user.clipboard
    user.command("gnoll 17 4")
    assert user.sees("Aria hits Gnoll")
    user.click("Result")
    assert "17 v 4" in user.clipboard


def test_a_refused_line_is_selected_and_its_mend_can_be_clicked(host):
    host.fill("Command bar", "Aria: attack Cheif\n")
    assert host.battle.bar.selectedText() == "Aria: attack Cheif"
    host.click("Use Chief")
    assert shown(host)[0][TARGET] == "Chief"
    assert not host.battle.bar.text()


def test_a_long_name_is_given_room(user):
    user.click("Battle")
    user.command("add Aria party", "add Rat foes", "phases sides", "start")
    table = user.battle.resolver.phase_table
    before = table.columnWidth(0), table.columnWidth(2)
    user.command('add "Warden of the Ford" foes')
    assert table.columnWidth(0) > before[0]
    assert table.columnWidth(2) > before[1]
