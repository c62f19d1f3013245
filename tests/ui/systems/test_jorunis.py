import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from rollkeeper.systems.jorunis.views.steps import STEPS
from rollkeeper.ui.common.page import FileDialogs
from rollkeeper.ui.panel.window import PanelWindow
from tests.ui.driver import LEFT, User, settle


@pytest.fixture
def sholari(user):
    user.choose("Rules", "Rules: Codex Jorunis")
    return user


def click_body(user, *place):
    body = user.find("Body diagram")
    QTest.mouseClick(body, LEFT, pos=body.parts[place].boundingRect().center().toPoint())
    settle()


def fill(user, fields):
    for name, text in fields.items():
        user.fill(name, text)


def test_from_a_blank_sheet_to_the_end_of_a_fight(sholari):
    user = sholari
    user.click("Build a character")
    user.type("Brén")
    user.click("Boccord", "Next: Stats", "Roll group 1", "Roll group 2", "Roll group 3")
    fill(user, {"Strength roll": "12", "Education roll": "15", "Agility roll": "11", "1d6 of group 2": "1"})
    user.click("Swap the rolls of Strength and Education")
    user.fill("Strength extra points", "2")
    assert user.sees("2 points are spread, and its 1d6 gave 1")
    user.fill("Strength extra points", "1")
    assert user.sees("Injury bonus +2")
    user.click("Next: Figures")
    fill(user, {"Dodge": "40", "Initiative": "25", "Weight": "200"})
    user.fill("Dodge", "")
    user.press("Backspace")
    assert user.sees("Type Dodge")
    user.type("45")
    assert user.library[0].dodge == 45
    user.click("Next: Occupation", "Add an occupation skill")
    user.type("Sword")
    user.choose("Stat of skill 1", "Agility")
    fill(user, {"Occupation": "Guard", "Cost": "4", "Listed of skill 1": "30"})
    user.click("Next: Pools", "Jump, climb, swim")
    user.fill("Points of skill 3", "56")
    assert (user.find("Jump, climb, swim pool").accessibleDescription(), user.sees("Not legal")) == (
        "1 over, of 55",
        True,
    )
    user.fill("Points of skill 3", "55")
    user.click("Next: Free points")
    user.fill("Free of skill 1", "19")
    user.click("Next: Equipment", "Add a weapon")
    user.type("Sword")
    user.click("Add a layer")
    fill(user, {"E of weapon 1": "5", "E of layer 1": "3"})
    user.menu("Covers of layer 1", "All of the arms")
    [own] = user.library
    assert (own.rolled_skills["Sword"], own.armour[0].covers, user.sees("Legal and")) == (60, ["arms", "body"], True)

    user.click("Battle")
    user.fill("Names to add", "Brén\n")
    user.fill("Names to add", "Ogre")
    user.click("NPC", "Ask for initiative", "Ogre's Initiative…")
    user.fill("Initiative", "10\n")
    user.paste("Brén rolls 40 (1-100)")
    user.fill("Ogre's initiative roll", "50\n")
    assert user.json["order"] == ["Brén", "Ogre"]
    user.choose("Aim", "arms")
    user.click("Target Ogre", "Block")
    fill(user, {"Brén's attack roll": "97\n", "Ogre's defence roll": "41\n", "Ogre's Weapon skill?": "70\n"})
    user.fill("Brén's attack roll", "40\n")
    assert user.sees("Net 140 on the melee chart")
    user.click("2d6")
    fill(user, {"Brén's location roll": "47\n", "Brén's impact roll": "4 5\n"})
    click_body(user, "Forearms", "left")
    user.command("2", "F3 B2", "10", "15 12")
    assert user.find("Body diagram").accessibleDescription() == "Left forearm: 7 IP, bleeds 2"
    user.click("Brén: Tactical Advantage on Ogre…", "Go ahead")
    user.command("80 45 50 12 10")  # The net is 140 again, so the chart is not asked.
    user.click("Thorax")
    user.command("0", "K3", "14", "12")
    assert (user.json["combatants"]["Ogre"]["state"], user.sees("The party has won.")) == ("dead", True)


def test_xp_rest_and_the_flesh_wound_on_the_sheet(sholari):
    user = sholari
    user.click(
        "Add the sample characters", "Step: Experience", "Raise of skill 3", "Raise of skill 3", "Raise of skill 3"
    )
    assert ("risen twice" in user.notice, user.library[0].rolled_skills["Sword"]) == (True, 77)
    user.fill("XP to award", "4")
    user.click("Award XP", "Step: Wounds")
    click_body(user, "Knees", "right")
    fill(user, {"IP of wound 1": "9", "Daily of wound 1": "2"})
    user.click("Rest a day", "Serious of wound 1")
    assert str(user.library[0].wounds[0]) == "Right knee: 7 IP, serious, heals 2 a day"
    user.click("Flesh Wound, for 3 XP")
    assert (user.library[0].wounds, user.library[0].xp) == ([], 1)
    for step in STEPS:
        user.click(f"Step: {step.title}")
        areas = [area for area in user.window.findChildren(QScrollArea) if area.isVisible()]
        assert all(area.widget().width() <= area.viewport().width() for area in areas), step.title
        assert user.window.size().toTuple() == (1280, 720)


def test_the_hosts_charts_sheet_form_and_inspector(sholari, tmp_path, monkeypatch):
    user, path = sholari, tmp_path / "location.csv"
    monkeypatch.setattr(FileDialogs, "choose", lambda *_: [path])
    monkeypatch.setattr(FileDialogs, "save", lambda self, name, suffix, write: write(path))
    user.click("Try the sample battle")
    user.menu("Battle menu", "Your charts", "Save a blank", "Location")
    user.menu("Battle menu", "Your charts", "Load from CSV")
    assert user.notice == "location.csv was not loaded. No row is filled in."
    path.write_text(path.read_text().replace("body,,,", "body,,,Groin"))
    user.menu("Battle menu", "Your charts", "Load from CSV")
    user.menu("Battle menu", "New event", "The sample battle")
    user.click("Use the charts that you kept")
    user.command("r2 60 45 1 42 3")
    assert user.sees("Groin, point, impact 7")
    user.click("No effects")

    user.click_board("Dorran", "name")
    user.pick("Edit")
    user.fill("Constitution", "10")
    user.click("Apply")
    user.click_board("Dorran", "name")
    user.pick("Look closer")
    click_body(user, "Skull", "")
    user.fill("IP", "5")
    user.click("Apply", "Treat…")
    user.choose("Wound", "2. Skull")
    user.fill("Healing Rate", "4")
    user.click("Apply")
    assert (user.hp["Dorran"], user.sees("2. Skull: 5 IP, Healing Rate 4")) == (50, True)


def test_the_panel_and_a_quick_roll(sholari):
    user = sholari
    user.click("Add the sample characters", "Quick roll", "Attack")
    user.choose("Character", "Dorran")
    user.choose("From the sheet", "Sword")
    user.fill("Dice rolled", "97")
    assert user.sees("97 is open-ended")
    user.type(" 40")
    user.click("Copy for chat")
    assert user.clipboard == "Dorran's attack is 204 (97 + 40 + skill and modifiers 67)."

    panel = PanelWindow(user.window.workspace, next(iter(user.window.workspace.library.characters)))
    panel.show()
    player = User(user.qtbot, panel)
    player.click("Aim: head", "Sword +47")
    player.fill("You rolled", "3 50")
    assert player.sees("attack is 0")
    player.click("Block")
    player.fill("You rolled", "36")
    assert player.sees("marginal success (36 against 37) and takes 37 off")
    player.choose("Skill", "Constitution")
    player.fill("You rolled", "14")
    assert player.sees("falls short on Constitution")
    player.click("Bleed")
    player.fill("Blood lost", "3")
    player.click("Lose 3 Blood")
    assert player.find("Blood").accessibleDescription() == "67/70"
    panel.close()
