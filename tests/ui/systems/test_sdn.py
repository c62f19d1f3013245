import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from rollkeeper.ui.panel.window import PanelWindow
from tests.ui.driver import LEFT, User


@pytest.fixture
def user(launch):
    user = launch()
    user.choose("Rules", "Rules: SDN")
    return user


def test_from_a_blank_sheet_to_the_end_of_a_fight(user):
    user.click("Build a character")
    user.type("Ace")
    assert user.find("Maximum Health").text() == "Not set"
    for name, value in (("Combat", "6"), ("Mobility", "4"), ("Maximum Health", "11")):
        user.fill(name, value)
    assert user.sees("8 points are spent")
    user.click("Lower Mobility", "Trait 2: adds a power")
    user.fill("Trait 1 name", "<b>Bold\tNever backs down.")
    for name, value in (("Trait 2 name", "Gifted"), ("Power 1 name", "Zap"), ("Power 2 name", "Blink")):
        user.fill(name, value)
    assert all(map(user.sees, ("Legal and complete", "Injured at 5 Health or less")))
    assert all(map(user.find, ("Damage: d4+3, d4+2", "Defence 3: 36%, 2.0")))
    assert user.library[0].traits[0].text == "Never backs down."

    user.click("Battle")
    user.fill("Names to add", "Ace\n")
    user.fill("Names to add", "Goon")
    user.click("NPC", "Ask for initiative")
    user.type("4\n5\n")
    user.fill("Mobility of Goon?", "1\n")
    assert user.json["order"] == ["Ace", "Goon"]
    user.fill("Modifier to T", "-2")
    user.click("Target Goon")
    assert user.sees("2d10 under T 3")
    user.paste("Ace rolls 2 (1-10)\nAce rolls 9 (1-10)")
    pad = user.find("Number pad")
    QTest.mouseClick(pad, LEFT, pos=pad.box(3).center().toPoint())
    user.fill("Maximum Health of Goon?", "12\n")
    assert user.sees("Goon has 6/12 Health, and is Injured.")
    user.click("Keep it…")
    user.fill("What goes wrong", "Sirens\n")

    user.click("Target Ace")
    user.command("1 9", "9", "1")
    user.click("Goon declines", "#1 Sirens")
    assert user.notice == "A complication for Ace: Sirens."
    user.command("goon 1 1 2")
    assert (user.hp, user.sees("The party has won.")) == ({"Ace": 11, "Goon": 0}, True)


def test_the_players_panel(user, qtbot):
    user.click("Add the sample characters")
    [key] = [key for key, each in user.window.workspace.library.characters.items() if each.name == "Ironclad"]
    panel = PanelWindow(user.window.workspace, key)
    panel.show()
    player = User(qtbot, panel)
    player.fill("Their Defence", "1\t1 2")
    assert player.sees("The d4 for damage is to come.")
    player.type(" 3")
    assert player.sees("Ironclad hits: Heroic (1 and 2 against T 4), for 10 damage (3 × 2 + 4).")
    player.click("Defence")
    player.fill("Damage taken", "9")
    player.click("Lose 9 Health", "Vigour", "T +2", "/dice 2d10")
    assert (player.sees("Roll 2d10 under T 4"), QApplication.clipboard().text()) == (True, "/dice 2d10")
    player.fill("Both dice", "3 8")
    assert player.sees("passes Vigour: Villainous")
    player.click("Decline")
    assert player.sees("fails on Vigour")
    panel.close()


def test_a_quick_roll(user):
    user.click("Add the sample characters", "Quick roll")
    user.choose("Character", "Vesper")
    user.choose("Attribute", "Intellect")
    user.fill("Dice rolled", "3 3")
    assert user.sees("Vesper passes Intellect: Villainous, with 3 and 3 against T 6.")
    user.click("An attack")
    user.fill("Dice rolled", "1 1 7")
    assert user.sees("7 is not on a d6")
    user.fill("Dice rolled", "1 1 6")
    user.click("Copy for chat")
    assert user.clipboard == "Vesper hits: Heroic (1 and 1 against T 3), for 14 damage (6 × 2 + 2)."


def test_the_sample_battles_dialogs_and_that_every_view_fits(user):
    for clicks in (("Add the sample characters",), ("Quick roll",), ("Battle", "Try the sample battle")):
        user.click(*clicks)
        areas = [area for area in user.window.findChildren(QScrollArea) if area.isVisible()]
        assert {area.widget().width() <= area.viewport().width() for area in areas} == {True}
    assert user.window.size().toTuple() == (1280, 720)
    user.click_board("Goon 2", "name")
    user.pick("Edit")
    user.choose("Defence attribute", "Vigour")
    user.fill("Defence bonus", "2")
    user.click("Apply")
    user.click_board("Goon 2", "name")
    user.pick("Take damage")
    user.fill("Damage", "4\n")
    goon = user.json["combatants"]["Goon 2"]
    assert (goon["hp"], goon["defence"]) == (4, 3)
    user.menu("Battle menu", "Waive a complication", "All of them")
    assert not any(each["complications"] for each in user.json["combatants"].values())


def test_three_rounds_with_a_trait_two_moves_and_an_npc_in_the_party(user):
    user.choose("Rules", "Rules: SDN")
    user.click("Battle")
    user.command("add Ace party combat=6 mobility=3 hp=10 traits=Brawler", "add Pal party mobility=2 hp=4")
    user.command("add Goon foes combat=5 mobility=1 hp=9")
    for name, edit in (
        ("Ace", lambda: user.fill("Moves per turn", "2")),
        ("Pal", lambda: user.choose("At 0 Health", "Dead")),
    ):
        user.click_board(name, "name")
        user.pick("Edit")
        edit()
        user.click("Apply")
    user.command("start now", "move", "move")
    user.menu("Other", "Brawler")
    user.click("Go ahead")
    assert [user.json["combatants"]["Ace"][key] for key in ("actions", "moves")] == [0, 0]
    user.command("next", "next", "pal 1 1 4")
    assert user.sees("Pal is dead")
    user.command("goon 1 9 3", "ace 10 10", "goon 1 9 3")
    assert (user.json["round"], user.sees("The party has won.")) == (3, True)
