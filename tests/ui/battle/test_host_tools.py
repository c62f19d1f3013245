"""These tests work the host's tools through their widgets."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from rollkeeper.app.encounter.environment import Environment
from rollkeeper.ui.battle.board.players_window import PlayersWindow
from rollkeeper.widgets import theme
from tests.support import FIXTURES, chat_text
from tests.ui.driver import LEFT, settle


def test_sign_ups_from_a_file_with_one_left_out(user, file_dialogs):
    file_dialogs.append(FIXTURES / "rosters" / "form.csv")
    user.click("Battle", "Paste the sign-ups…", "From a file…")
    user.find("Preview").setFocus()
    user.press("Down")
    user.press("Space")
    user.click("Add 2 to the party")
    assert user.hp == {"Aria": 7, "Cato": 7}


def test_a_boss_with_its_own_ability_is_kept_and_brought_in_a_wave(host, launch):
    host.press("Ctrl+L")
    host.click("New NPC…")
    host.fill("Name", "Drake")
    host.fill("Maximum HP", "9")
    host.fill("Private notes", "Fears salt")
    host.choose("Raid marker", "Skull")
    host.click("Hidden from the players", "New trait…")
    assert not host.find("Keep it").isEnabled()
    assert (host.sees("Attacks one enemy. Give it a name"), host.sees("A trait needs")) == (True, False)
    host.fill("Name of the trait", "Tail Sweep")
    host.choose("Aimed at", "Aimed at every enemy")
    host.click("Add an effect")
    assert host.sees("Attacks every enemy. Advantage on both rolls.")
    host.click("Keep it", "Apply")
    host.fill("How many Drake", "2")
    host.fill("Name of the wave or party", "Lair")
    host.menu("Save", "The counts above")
    host.fill("Name of the wave or party", "Regulars")
    host.menu("Save", "The party")
    host.click("Close")

    again = launch()
    again.menu("Battle menu", "New event", "Wanderer")
    again.command("bring regulars")
    again.press("Ctrl+L")
    again.click("Bring it in")
    assert again.hp == {"Aria": 5, "Brén": 5, "Drake 1": 9, "Drake 2": 9}
    marks = again.battle.controller.board.rows[-1].marks
    assert (marks.hidden, marks.marker, marks.note) == (True, "skull", "Fears salt")
    assert again.json["combatants"]["Drake 2"]["uses"] == {"Tail Sweep": 2}
    again.click_board("Aria", "name")
    again.pick("Edit")
    again.click("Tail Sweep", "Apply")
    assert again.json["combatants"]["Aria"]["uses"]["Tail Sweep"] == 2


def test_a_preset_goes_to_another_host_as_a_file(host, file_dialogs):
    host.menu("Battle menu", "House rules")
    host.click("A character is not their own ally.")
    host.fill("Preset name", "Our guild")
    host.menu("Presets", "Save these rules")
    host.menu("Presets", "Our rulings")
    assert host.find("A character is their own ally.").isChecked()
    host.menu("Presets", "Open a file")
    host.menu("Presets", "Our rulings")
    host.menu("Presets", "Our guild")
    assert host.battle.controller.state.rules["self-ally"] == "no"


def test_a_roll_call(host):
    host.command("add Cato party Mind=3", "add Dag party", "start now")
    host.press("Ctrl+K")
    host.type("m\t12\n")
    host.click("Request")
    assert host.clipboard == "Roll Mind against 12. Aria, Brén, Cato and Dag: /roll 20."
    host.paste(chat_text("Cato 9", "Aria 11"))
    verdicts = [(row.verdict.text(), row.verdict.property("mood") or "") for row in host.battle.resolver.cards[0].rows]
    assert verdicts == [("✗ 11", "bad"), ("", ""), ("✓ 12", "good"), ("", "")]
    host.click("Reminder")
    assert host.clipboard == "Still to roll Mind against 12. Brén and Dag: /roll 20."
    host.click("Stop waiting", "Result")
    assert "Mind against 12. Passed: Cato 12. Fell short: Aria 11. No roll: Brén, Dag." in host.clipboard


def test_unprompted_rolls_have_a_history(host):
    host.paste(chat_text("Brén 9", "Zed 3") + "\n" + chat_text("Brén 77", sides=100))
    host.command("drop", "g1")
    host.paste(chat_text("Aria 5"))
    host.menu("Battle menu", "Unprompted rolls")
    rows = [(item.text(0), item.text(1), item.text(2)[:9]) for item in host.find("Unprompted rolls").items]
    assert rows == [("Brén", "2", "77 (d100)"), ("Zed", "1", "3 (d20) a")]


def test_the_call_and_the_changes(host):
    host.press("Shift+F6")
    assert host.clipboard.startswith("Round 1: >>Aria<< 5/5; Brén")
    host.command("g2 17 4")
    host.press("F4")
    assert host.clipboard == "Brén, your turn! On deck: Gnoll 1. HP 5/5, Inspiration 3/3. To attack: /roll 20."
    host.press("Shift+F6")
    assert host.clipboard == "Changes: Gnoll 2 4/5"
    host.click("Changes")
    assert host.notice == "Nothing has changed since the last status."


def test_result_goes_on_from_the_last_one(host):
    host.command("g2 17 4")
    host.press("F5")
    host.command("g2 16 4")
    host.command("aria 15 4")
    for _ in range(2):
        host.press("F5")
        assert [dice in host.clipboard for dice in ("17 v 4", "16 v 4", "15 v 4")] == [False, True, True]


def test_remind_and_the_automatic_result_of_a_phase(host):
    for line in ("phases sides", *["next"] * 4):
        host.command(line)
    host.battle.copying.auto.setChecked(True)
    host.command("Aria: g2 17 4")
    host.press("Shift+F4")
    assert host.clipboard == "Still waiting. Say what you do: Brén."
    host.command("Brén: g2 16 4")
    assert host.clipboard == "Round 2, Players' phase. Against Gnoll 2 (3/5): Aria and Brén hit."


def test_the_timer_pauses_for_a_break(host):
    timer = host.battle.timer.button
    assert timer.text().startswith("0:0")
    host.press("Ctrl+P")
    assert timer.text() == "Break"
    host.command("next")
    assert timer.text().startswith("0:0")


def test_dragging_and_the_keys_reorder(host):
    board = host.battle.roster.board
    start, end = (next(s.box for s in board.spots(n) if s.what == "name").center().toPoint() for n in (3, 1))
    QTest.mousePress(board.viewport(), LEFT, pos=start)
    QTest.mouseMove(board.viewport(), end - QPoint(0, 10))
    QTest.mouseRelease(board.viewport(), LEFT, pos=end - QPoint(0, 10))
    assert host.json["order"] == ["Aria", "Gnoll 2", "Brén", "Gnoll 1"]
    host.press("Ctrl+B")
    host.press("Alt+Down")
    host.press("Alt+Down")
    assert (host.json["order"], host.json["turn"]) == (["Gnoll 2", "Brén", "Aria", "Gnoll 1"], "Gnoll 2")


def test_delay_away_and_npc_dice(host):
    host.press("Ctrl+D")
    host.click_board("Brén", "name")
    host.pick("Away")
    host.command("brén")
    assert (host.json["turn"], list(host.json["waiting"])) == ("Gnoll 1", ["Gnoll 1"])
    host.press("Ctrl+R")
    assert host.json["waiting"] == {}


def test_several_at_once_and_the_progress_bar(host):
    host.press("Ctrl+E")
    host.click("Apply")
    assert host.sees("Tick at least one name.")
    host.click("NPCs", "Debuff")
    host.fill("Amount", "2")
    host.fill("Effect", "Burning")
    host.choose("Counted in", "rounds")
    host.click("Apply")
    assert (list(host.hp.values()), host.sees("Burning until round 1 ends: Gnoll 1 and Gnoll 2")) == (
        [5, 5, 3, 3],
        True,
    )
    host.press("Ctrl+G")
    host.type("100%p ward\n")
    host.click("Progress on", "End Burning")
    assert host.find("Group progress").text().replace("\u200b", "") == "100%p ward: 1 of 10"
    assert host.json["effects"] == []


def test_striking_an_entry_three_turns_later(host):
    host.command("assault g2 17 4", "g2 12 3", "aria 3 9", "aria 15 2")
    log = host.find("Log")
    cursor = log.document().find("Aria hits Gnoll 2")
    log.customContextMenuRequested.emit(log.cursorRect(cursor).center())
    host.pick("Strike: Aria hits Gnoll 2")
    assert (host.hp["Gnoll 2"], host.hp["Aria"], host.json["combatants"]["Aria"]["uses"]["Assault"]) == (4, 4, 2)
    assert log.document().find("Aria hits Gnoll 2").charFormat().fontStrikeOut()
    host.press("Ctrl+Z")
    assert not log.document().find("Aria hits Gnoll 2").charFormat().fontStrikeOut()


def test_notes_last_and_go_to_a_co_host(host, launch, file_dialogs):
    host.press("Ctrl+Shift+M")
    host.type("The ford floods")
    host.front.close()
    again = launch()
    again.menu("Battle menu", "Hand over")
    again.menu("Battle menu", "New event", "Sonder")
    again.menu("Battle menu", "Open a co-host")
    again.press("Ctrl+Shift+M")
    assert again.find("Notes on this event").toPlainText() == "The ford floods"
    assert again.json["order"] == ["Aria", "Brén", "Gnoll 1", "Gnoll 2"]


def test_the_players_view_follows_the_battle(host):
    host.press("F9")
    view = host.at(PlayersWindow).window
    host.click_board("Gnoll 1", "name")
    host.pick("Hidden")
    host.menu("Board", "NPC health is vague")
    host.command("set g2 note=coward", "g2 17 4")
    assert [(row.name, row.health, row.marks.note) for row in view.picture.board.rows] == [
        ("Aria", "5/5", ""),
        ("Brén", "5/5", ""),
        ("Gnoll 2", "hurt", ""),
    ]
    assert view.result.text() == "Aria hits Gnoll 2 (17 v 4). Gnoll 2 is hurt."
    view.close()
    host.command("next")
    assert host.json["turn"] == "Brén"


def test_the_players_view_shows_a_raid_at_full_size(host):
    host.command("add Guard x20 party", "start now")
    host.press("F9")
    view = host.at(PlayersWindow).window
    view.resize(theme.em(54), theme.em(31))  # The test's screen may be narrower.
    settle()
    assert view.picture.best_fit()[1] >= 0.95


def test_deletes_in_the_library_are_undone_inside_it(host):
    def listed():
        return [item.text(0) for item in host.front.npcs.items]

    host.press("Ctrl+L")
    host.click("Add the samples")
    before = listed()
    assert not host.find("Undo").isEnabled()
    host.click("Delete the NPC", "Delete the NPC")
    assert (listed(), host.sees(f"{before[1]} is deleted.")) == (before[2:], True)
    host.click("Undo")
    host.press("Ctrl+Z")
    assert (listed(), host.find("Undo").isEnabled()) == (before, False)
    host.front.npcs.setCurrentItem(host.front.npcs.items[0])
    host.click("Delete the NPC", "New NPC…")
    host.fill("Name", before[0])
    host.click("Apply", "Undo")
    assert host.sees(f"There is another {before[0]} now.")


def test_a_raid_is_listed_by_name_and_asked_as_one(host):
    long = "Élodie Featherstonehaugh of Stormwind"
    host.command("add Zed party", f'add "{long}" party', "add Cato party", "add Ant x10 foes", "start now")
    host.press("Ctrl+K")
    boxes = [box for box in host.front.findChildren(QCheckBox) if box.accessibleName() != "In secret"]
    boxes.sort(key=lambda box: box.mapTo(host.front, QPoint()).toTuple()[::-1])
    players = ["Aria", "Brén", "Cato", long, "Zed"]
    assert [box.accessibleName() for box in boxes[:15]] == [*players, *(f"Ant {n}" for n in range(1, 11))]
    assert all(box.width() >= box.sizeHint().width() for box in boxes)
    host.type("m\t12\n")
    host.click("Request")
    assert host.clipboard == "Roll Mind against 12. Everyone: /roll 20."
    host.command("cancel", "call Mind 12")
    assert [row.name.text() for row in host.battle.resolver.cards[0].rows] == players
    host.command("cancel", "add Dag party", "start now", "call Mind 12 Aria Brén Cato Zed Dag")
    host.click("Request")
    assert host.clipboard == "Roll Mind against 12. Aria, Brén, Cato, Zed and Dag: /roll 20."


def test_the_timer_goes_on_after_a_restart(monkeypatch, launch):
    now = [1_800_000_000]
    monkeypatch.setattr("tests.conftest.environment", lambda: Environment(lambda sides: 1, lambda: now[0]))
    user = launch()
    user.click("Battle")
    user.command("add Aria party", "add Gnoll foes", "start", "90 80")
    now[0] += 95
    assert launch().battle.timer.button.text() == "1:35"
