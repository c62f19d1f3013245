"""Mobs, duels and phases, on the board and in the action picker."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from rollkeeper.core.play import engine
from rollkeeper.ui.battle.board import board_picture, board_row
from rollkeeper.ui.battle.resolver.action_picker import ActionPicker
from tests.ui.driver import LEFT, RIGHT, settle

SOURCES = "Add from a list or a library"


def shown(user):
    return [row.name for row in user.battle.roster.board.rows]


def players(user):
    return {row.name: row.side for row in user.battle.controller.board.rows if row.is_player}


@pytest.fixture
def pack(user):
    user.click("Battle")
    user.fill("Names to add", "Aria, Bren\n")
    user.fill("Names to add", "Gnoll x3 hp=2")
    user.menu(SOURCES, "Add what is typed as a mob")
    user.command("add Chief foes", "start", "90 80 70 60")
    return user


def test_a_mob_opens_by_click_and_by_key(pack):
    assert shown(pack) == ["Aria", "Bren", "Gnolls", "Chief"]
    pack.click_board("Gnolls", "name")
    assert shown(pack) == ["Aria", "Bren", "Gnolls", "Gnoll 1", "Gnoll 2", "Gnoll 3", "Chief"]
    for keys in ("Ctrl+B", "Down", "Down", "Down", "Left"):
        pack.press(keys)
    assert len(shown(pack)) == 4
    for keys in ("Right", "Down", "Down", "-"):
        pack.press(keys)
    assert pack.hp["Gnoll 2"] == 1


def test_a_mobs_row_takes_corrections(pack):
    for _ in range(2):
        pack.click_board("Gnolls", "Standing")
    assert pack.battle.roster.board.rows[2].health == "2 of 3"
    pack.click_board("Gnolls", "Standing", RIGHT)
    assert pack.hp["Gnolls"] == 3
    pack.click_board("Gnolls", "name", RIGHT)
    pack.pick("Hidden")
    assert [row.name for row in pack.battle.controller.public_board.rows] == ["Aria", "Bren", "Chief"]
    pack.click_board("Gnolls", "name", RIGHT)
    pack.pick("Remove")
    assert shown(pack) == ["Aria", "Bren", "Chief"]


def test_a_mob_is_dragged_and_stepped_over_whole(pack):
    board, step = pack.battle.roster.board, board_row.height()
    QTest.mousePress(board.viewport(), LEFT, pos=QPoint(80, int(2.5 * step)))
    QTest.mouseMove(board.viewport(), QPoint(80, step))
    QTest.mouseRelease(board.viewport(), LEFT, pos=QPoint(80, step))
    assert shown(pack) == ["Aria", "Gnolls", "Bren", "Chief"]
    for keys in ("Ctrl+B", "Down", "Right", "Alt+Down"):
        pack.press(keys)
    assert shown(pack)[:3] == ["Aria", "Bren", "Gnolls"]
    for keys in ("End", "Alt+Up"):
        pack.press(keys)
    assert shown(pack)[:4] == ["Aria", "Bren", "Chief", "Gnolls"]


def test_the_picture_gives_a_mob_one_row(pack):
    height = board_picture.size(pack.battle.controller.public_board).height()
    pack.command("set Gnoll mob=no")
    assert board_picture.size(pack.battle.controller.public_board).height() == height + 2 * board_row.height()


def test_a_mob_has_one_target_button_for_its_most_hurt(pack):
    pack.command("hp g2 -1")
    names = [each.accessibleName() for each in pack.battle.resolver.picker.targets.items]
    assert names[:2] == ["Target Chief", "Target Gnolls"]
    pack.click("Target Gnolls")
    assert list(pack.json["waiting"]) == ["Aria", "Gnoll 2"]


def test_the_odds_are_worked_out_once_and_never_while_painting(pack, monkeypatch):
    trials, trial = [], engine.trial
    monkeypatch.setattr(engine, "trial", lambda *given: trials.append(given) or trial(*given))
    pack.battle.controller.enter("hp Chief -1")
    pack.window.grab()
    assert trials == []
    pack.qtbot.waitUntil(lambda: len(trials) == 2)
    pack.window.grab()
    pack.qtbot.wait(80)
    assert (len(trials), pack.find("Target Chief").odds) == (2, "48% hit · 9% counter")


def test_the_picker_acts_for_a_chosen_member_of_a_phase(user):
    user.click("Battle")
    user.command("add Aria party", "add Bren party", "add Cato party", "add Gnoll foes", "phases sides", "start")
    controller = user.battle.controller
    user.qtbot.addWidget(picker := ActionPicker(controller))
    picker.show_for(controller.board.rows[1].who)
    assert picker.title.text() == "Bren's turn"
    picker.targets.items[0].click()
    assert user.json["to_act"] == ["Aria", "Cato"]
    picker.refresh()
    assert (picker.title.text(), picker.targets.items[0].chance.short) == ("Aria's turn", "48% hit · 9% counter")
    picker.hide()


def test_a_saved_wave_keeps_its_mob(pack):
    pack.battle.roster.npcs.trigger()
    pack.fill("Name of the wave or party", "Pack")
    pack.menu("Save", "The NPCs on the board")
    assert pack.front.groups.items[0].text(1) == "Gnoll x3 (mob), Chief"
    pack.click("Close")
    pack.command("battle", "bring Pack")
    assert (shown(pack), pack.hp["Gnolls"]) == (["Aria", "Bren", "Gnolls", "Chief"], 3)


def test_a_library_npc_comes_as_a_mob(user):
    user.click("Battle")
    bestiary = user.battle.controller.encounter.bestiary
    bestiary.keep_npc(bestiary.amended(bestiary.blank(), {"name": "Wolf", "hp": "7"}))
    user.fill("Names to add", "wolf x2 mob=yes\n")
    user.battle.roster.npcs.trigger()
    user.find("How many Wolf").setValue(3)
    user.click("As mobs", "Add to the battle")
    [row] = user.battle.roster.board.rows
    assert (row.name, [each.health for each in row.members]) == ("Wolves", ["7/7"] * 5)


def test_players_on_other_sides_stay_players(user):
    user.click("Battle")
    user.fill("Names to add", "Aria, Bren\n")
    user.fill("Names to add", "Cato Vane side=Red\n")
    user.click_board("Bren", "name")
    user.pick("Side", "A new side")
    user.fill("Side", "rose")
    user.click("Apply")
    user.battle.roster.sign_ups.trigger()
    user.fill("Side", "red")
    user.find("Sign-up list").setPlainText("Dov")
    user.qtbot.waitUntil(lambda: bool(user.find_all("Add 1 to red")))
    user.click("Add 1 to red")
    teams = {"Aria": "party", "Bren": "rose", "Cato Vane": "red", "Dov": "red"}
    user.command("add Gnoll foes", "battle")
    assert players(user) == teams
    assert [letters for letters, _ in board_row.side_tags(user.battle.controller.board).values()] == ["P", "R1", "R2"]

    user.battle.roster.npcs.trigger()
    user.fill("Name of the wave or party", "Teams")
    user.menu("Save", "The party on the board")
    user.click("Close")
    user.command("remove Dov", "bring Teams")
    assert players(user) == teams


def test_a_roll_call_can_tick_one_team(user):
    user.click("Battle")
    user.command("add Aria party", "add Bren red player=yes")
    user.click_board("Aria", "name")
    user.pick("Ask for a check")
    user.click("Red")
    assert [user.find(name).isChecked() for name in ("Aria", "Bren")] == [False, True]


def test_the_sheet_dialog_makes_an_npc_a_player(pack):
    pack.click_board("Chief", "name")
    pack.pick("Edit name")
    pack.click("A player", "Apply")
    assert players(pack)["Chief"] == "foes"


def test_a_new_event_begins_from_the_events_page(host):
    before = host.window.workspace.encounter.id
    host.click("Events")
    host.menu("New event", "Sonder")
    settle()
    assert (host.window.current, shown(host), host.battle.controller.system.key) == (host.battle, [], "sonder")
    assert before in [event.id for event in host.window.workspace.events()]


def test_a_mob_that_changes_sides_stays_one_row_of_npcs(pack):
    pack.click_board("Gnolls", "name", RIGHT)
    pack.pick("Side", "Party")
    [gnolls] = [row for row in pack.battle.roster.board.rows if row.members]
    assert (gnolls.side, gnolls.health, list(players(pack))) == ("party", "3 of 3", ["Aria", "Bren"])


def test_library_characters_join_another_side_as_players(user):
    library = user.window.workspace.library
    user.click("Battle")
    library.add(user.battle.controller.system.new_character({"name": "Elowen"}))
    user.click("Add from the library")
    user.fill("Side", "Blue")
    user.click("Add to blue")
    assert players(user) == {"Elowen": "blue"}


@pytest.mark.parametrize(("typed", "reason"), [("Gnoll mob=yes", "how many"), ('Aria side=""', "needs a side")])
def test_a_refused_mob_or_side_stays_in_the_box(user, typed, reason):
    user.click("Battle")
    user.fill("Names to add", typed + "\n")
    assert reason in user.notice
    assert (shown(user), user.find("Names to add").text()) == ([], typed)
