import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from rollkeeper.ui.panel.window import PanelWindow
from tests.support import chat_text
from tests.ui.driver import LEFT, User
from tests.ui.shell.test_screen import text_size  # noqa: F401
from tests.wow.lua import load_code


def test_from_a_blank_sheet_to_the_end_of_a_fight(user):
    user.choose("Rules", "Rules: Sentius")
    user.click("Build a character")
    user.type("Ada")
    user.click("Briarfolk", "Shield")
    for name, number in (("Melee Defense", "10"), ("Ranged Defense", "11"), ("Armor Rating", "2"), ("Stride", "6")):
        user.fill(name, number)
    assert user.sees("ask your host for: Health die, Armor die, Initiative die and Stride die.")
    for name in ("Health die", "Armor die", "Initiative die", "Stride die"):
        user.choose(name, "d8")
    user.choose("Firearm", "Professional")
    user.click("Add a weapon…")
    user.fill("Weapon name", "<b>Carbine")
    user.choose("Type", "Slug")
    user.click("Keep")
    assert all(map(user.find, ("b Carbine: d8+4 + d6", "Defense: 11 / 12", "Breath: 10 rounds")))
    assert user.sees("Legal and complete")
    user.click("Send to DiceMaster", "Import codes", "Copy next")
    assert "Endurance: Professional d8+4." in load_code(user.clipboard)["desc"]

    user.click("Battle")
    user.fill("Names to add", "Ada\n")
    user.fill("Names to add", "Grub")
    user.click("NPC", "Ambush by party", "Aim")
    user.choose("Called shot", "legs")
    user.click("Target Grub")
    user.paste(chat_text("Ada 3", sides=6) + "\n" + chat_text("Ada 4", sides=10))
    user.fill("What is Grub's Ranged Defense?", "10\n")
    user.fill("What is Grub's Armor Rating?", "0\n")
    user.click("d6")
    pad = user.find("Number pad")
    QTest.mouseClick(pad, LEFT, pos=pad.box(2).center().toPoint())
    assert user.hp == {"Ada": 3, "Grub": 1}

    user.click("On to the next round", "Grub's Initiative die…", "Go ahead")
    user.fill("Ada's initiative roll", "2\n")
    user.fill("Grub's initiative roll", "4\n")
    user.click("Target Ada", "Blade 3", "Expert", "Type a total…")
    user.fill("Total", "12\n")
    user.fill("Ada's Armor roll", "1 7\n")
    user.fill("Ada's Health roll", "5\n")
    assert user.json["combatants"]["Ada"]["armor_die"] == 6
    user.command("next", "grub 3 3 1")
    assert (user.hp, user.sees("The party has won.")) == ({"Ada": 3, "Grub": 0}, True)


def test_the_sample_battles_menus_and_forms(user):
    user.choose("Rules", "Rules: Sentius")
    user.click("Try the sample battle")
    user.menu("Battle menu", "Ship and water", "On a small ship", "Higher waves")
    user.click("Move", "Go ahead", "Modify the check…")
    user.fill("Modifier", "1\n")
    assert user.json["waiting"]["Ilse"]["bonus"] == 1
    user.click("Cancel")
    user.click_board("Warden", "name")
    user.pick("Edit")
    user.choose("Kind", "Ground")
    user.fill("Ranged Defense", "13")
    user.click("Apply")
    assert user.json["combatants"]["Warden"]["ranged_defense"] == 13
    user.click_board("Raider 1", "name")
    user.pick("Ride in")
    user.fill("Vehicle's name", "Warden\n")
    user.click_board("Warden", "name")
    user.pick("Crash")
    user.click("Go ahead", "fails")
    user.fill("At how many MPH?", "20\n")
    user.click("riders")
    user.fill("Raider 1's Health roll", "1\n")
    user.click_board("Tove", "name")
    user.pick("Take Wounds")
    user.fill("Wounds", "2\n")
    assert (user.hp["Raider 1"], user.json["waiting"]["Tove"]["for"]) == (0, "Health")


def test_the_panel_and_a_quick_check(user):
    user.choose("Rules", "Rules: Sentius")
    user.click("Add the sample characters")
    areas = [area for area in user.window.findChildren(QScrollArea) if area.isVisible()]
    assert {area.widget().width() <= area.viewport().width() for area in areas} == {True}
    assert user.window.size().toTuple() == (1280, 720)
    user.click("Quick roll")
    user.choose("Character", "Marrow")
    user.choose("Difficulty", "Stiff")
    user.fill("Dice rolled", "5 3")
    user.click("Copy for chat")
    assert user.clipboard == "Marrow passes Melee: 5 + 3 + 4 = 12, a success."
    user.fill("Against Defense", "8")
    assert user.sees("against Defense 8, a critical")

    [key] = [key for key, own in user.window.workspace.library.characters.items() if own.name == "Ilse"]
    panel = PanelWindow(user.window.workspace, key)
    panel.show()
    player = User(user.qtbot, panel)
    player.click("Aiming")
    player.fill("Dice, or =total", "3 2")
    player.fill("Their Defense", "10")
    assert player.sees("10 against Defense 10: a hit.")
    player.click("Hit taken")
    player.fill("Wounds, dice", "3 1 5 2")
    player.click("Lose 1 AR, 1 Armor and 1 Cybernetic")
    assert [bar.tracker.reading for bar in panel.bars.values()] == ["d8", "1", "d6", "d0"]
    panel.close()
    QApplication.processEvents()


def test_a_check_asks_for_an_unknown_rank(user):
    user.choose("Rules", "Rules: Sentius")
    user.click("Battle")
    user.command("add Ada party Melee=Master", "add Bo party", "call Melee")
    user.fill("Ada's check roll", "1 1\n")
    user.click("Expert")
    user.fill("Bo's check roll", "3 3\n")
    assert user.sees("Bo passes Melee")


@pytest.mark.parametrize("text_size", [100, 150], indirect=True)
@pytest.mark.parametrize("title", ["Sentius", "SDN"])
def test_the_builder_fits(text_size, user, title):  # noqa: F811
    user.choose("Rules", f"Rules: {title}")
    user.click("Add the sample characters")
    areas = [area for area in user.window.findChildren(QScrollArea) if area.isVisible()]
    assert [area.widget().width() - area.viewport().width() for area in areas] == [0] * len(areas)


def test_the_builder_gives_a_provisional_skill_ammo_and_unarmed_wounds(user):
    user.choose("Rules", "Rules: Sentius")
    user.click("Build a character")
    user.choose("Add a provisional skill", "Stealth")
    user.choose("Stealth", "Expert")
    user.fill("Unarmed Wounds", "1")
    user.click("Add a weapon…")
    user.choose("Type", "Slug")
    user.fill("Ammo", "6")
    user.click("Keep")
    [own] = user.library
    assert (own.skills, own.unarmed, own.weapons[0].capacity) == ({"Stealth": "Expert"}, 1, 6)
    assert user.sees("Agility and Intuition limit it to Apprentice")
    user.choose("Stealth", "Untrained")
    assert [own.skills for own in user.library] == [{}]


def test_three_rounds_with_an_empty_gun_and_bare_hands(user):
    user.choose("Rules", "Rules: Sentius")
    user.click("Battle")
    sheet = "skills=Professional defense=10 health=d6 ar=0 initiative=d8"
    user.command(f'add Ada party {sheet} weapons="Slug, Ammo 1"', f"add Grub foes {sheet} weapons=Slug", "start")

    def roll_initiative():
        user.fill("Ada's initiative roll", "8\n")
        user.fill("Grub's initiative roll", "1\n")

    roll_initiative()
    user.command("grub 3 3 1")
    user.click("Reload")
    assert user.json["combatants"]["Ada"]["ammo"] == 1
    user.command("disarm Ada 8 6 1 1", "next")
    roll_initiative()
    user.click("Unarmed")
    user.click("Target Grub")
    user.fill("What are Ada's Unarmed Wounds?", "1\n")
    user.command("1 1", "next", "next")
    roll_initiative()
    user.click("Unarmed", "Target Grub")
    user.command("3 3 1")
    assert (user.json["round"], user.sees("The party has won.")) == (3, True)
