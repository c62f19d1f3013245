import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from tests.ui.driver import LEFT
from tests.ui.shell.test_screen import text_size  # noqa: F401
from tests.wow.lua import load_code


def test_from_a_blank_sheet_to_the_end_of_a_fight(launch):
    user = launch()
    user.choose("Rules", "Rules: Sonder")
    user.click("Build a character")
    user.type("Brén")
    assert user.sees("50 points left")
    user.fill("Points earned", "150\t")
    for skill, rank in (("Body", "3"), ("General", "2"), ("Melee", "2"), ("Focus in Melee", "1")):
        user.fill(skill, rank)
    user.click("Raise Athletics", "Raise Athletics", "Shield", "Shove")
    user.choose("Weapon", "Maul")
    user.choose("Chestplate", "Plate")
    assert all(map(user.find, ("Body + Melee: 5d10, DC 5", "Body + Athletics: 5d10, DC 7")))
    assert all(map(user.sees, ("speed 3", "AC 2 physical", "20 points left", "Legal and complete")))
    user.choose("Second weapon", "Daggers")
    assert user.sees("Only two light weapons")
    user.click("Undo", "Send to DiceMaster", "Import codes", "Copy next")
    assert load_code(user.clipboard)["name"] == "Maul and shield"

    user.click("Battle")
    user.fill("Names to add", "Brén\n")
    user.fill("Names to add", "Ogre Body=3 Melee=1 General=1 weapon=Sword hp=12")
    user.click("NPC", "Ask for initiative")
    user.paste("Brén rolled General + Dexterity [7, 2]")
    user.fill("Ogre's initiative roll", "1\n")
    user.type("9\n4\n")
    assert user.json["order"] == ["Brén", "Ogre"]

    user.fill("Distance, up to 2", "3")
    user.click("Target Ogre")
    assert "Maul reaches 2, not 3" in user.notice
    user.fill("Distance, up to 2", "2")
    user.click("Target Ogre", "Copy the command")
    assert user.clipboard == "/skillroll Body Melee true 5"
    user.paste("Brén rolled Body + Melee [X, 5, 4, 3, 1]")
    user.fill("Ogre's defense roll", "9 2 2\n")
    assert user.sees("3 successes against 1, margin 2")
    user.click("Shove", "Target Ogre")
    assert "Shove reaches 1, not 2. They were last 2 apart" in user.notice
    user.fill("Distance, up to 1", "1")
    user.click("Target Ogre")
    user.type("2 1\n")
    user.click("Target Brén", "Brén: Shield Block")

    user = launch()
    assert user.json["waiting"]["Brén"]["dc"] == 6
    for successes in (4, 0):
        pad = user.find("Number pad")
        QTest.mouseClick(pad, LEFT, pos=pad.box(successes).center().toPoint())
    user.click("Ogre: Move", "Brén: Attack of Opportunity on Ogre, if they left range 2")
    user.fill("Distance before the move", "1")
    user.fill("Distance after it", "5\n")
    user.command("5 1")
    assert (user.hp, user.sees("The party has won.")) == ({"Brén": 20, "Ogre": 0}, True)


def test_own_sub_skills_weapons_and_abilities(user):
    user.choose("Rules", "Rules: Sonder")
    user.click("Build a character")
    user.fill("Your own sub-skill", "Herblore\n")
    user.fill("Herblore", "4")
    user.click("Your own weapon…")
    user.fill("Name", "Sword\n")
    assert user.sees("already taken")
    user.fill("Name", "Anchor")
    user.choose("Power", "heavy")
    user.click("Keep")
    user.choose("Weapon", "Anchor")
    user.click("Your own ability…")
    user.fill("Name", "Poultice")
    user.choose("Roll", "Mind + Herblore")
    user.click("Keep", "Poultice", "Edit Anchor")
    user.fill("Name", "Kedge\n")
    [own] = user.library
    assert (own.weapon, own.skills, own.abilities, own.own_abilities[0].roll) == (
        "Kedge",
        {"Herblore": 4},
        ["Poultice"],
        "Mind + Herblore",
    )
    assert user.find("Body + Melee: 0d10, DC 5")


@pytest.mark.parametrize("rules", ["Wanderer", "Sonder"])
def test_no_panel_is_wider_than_its_view_at_1280_by_720(user, rules):
    user.choose("Rules", f"Rules: {rules}")
    for clicks in (
        ("Try the sample battle",),
        ("Characters", "Add the sample characters"),
        ("Send to DiceMaster", "By hand"),
        ("Quick roll",),
    ):
        user.click(*clicks)
        areas = [area for area in user.window.findChildren(QScrollArea) if area.isVisible()]
        assert {area.widget().width() <= area.viewport().width() for area in areas} == {True}
        assert user.window.size().toTuple() == (1280, 720)


def test_a_quick_check(user):
    user.choose("Rules", "Rules: Sonder")
    user.click("Add the sample characters", "Quick roll")
    user.choose("Character", "Isolde")
    user.fill("Successes needed", "4")
    user.click("+1", "Copy /skillroll Body Melee true 5")
    assert user.clipboard == "/skillroll Body Melee true 5"
    user.fill("Dice rolled", "X 5 4 4 1 1 1")
    assert user.sees("Isolde passes Body + Melee: 4 successes, needing 4.")
    user.fill("Dice rolled", "Ann rolled Body + Athletics [X, 7, 4, 4, 2]")
    user.click("Copy for chat")
    assert user.clipboard == "Ann falls short on Body + Athletics: 3 successes, needing 4."


def test_the_sample_battles_dialogs_and_pips(user):
    user.choose("Rules", "Rules: Sonder")
    user.click("Try the sample battle")
    user.click_board("Kestrel", "Movement")
    assert "movement" not in user.json["combatants"]["Kestrel"]["left"]
    user.click_board("Kestrel", "name")
    user.pick("Fall")
    user.fill("Blocks fallen", "6\n")
    user.click_board("Kestrel", "name")
    user.pick("Edit")
    user.choose("Chestplate", "Plate")
    user.click("Apply")
    assert (user.hp["Kestrel"], user.json["combatants"]["Kestrel"]["speed"]) == (20, 3)
    user.press("Ctrl+K")
    user.choose("Main skill", "Mind")
    user.choose("Sub-skill", "Herblore")
    user.click("Nobody", "Maren", "Ask for the rolls")
    assert user.json["waiting"]["Maren"]["dice"] == 5
    user.menu("Battle menu", "House rules")
    user.fill("Skill points", "20\t")
    user.click("Close", "Prepare")
    user.fill("For when", "the ogre charges")
    user.click("Go ahead")
    assert (user.battle.controller.state.rules, user.notice) == (
        {"budget": "20"},
        "Kestrel prepares Attack for when the ogre charges.",
    )


def test_a_sneak_attack_before_combat_by_mouse(user):
    user.click("Battle")
    user.choose("Rules", "Rules: Sonder")
    user.command("add Kestrel party Body=3 Melee=2 weapon=Sword", "add Ogre foes General=1 armour=Plate")
    for clicks in (("Sneak", "Go ahead"), ("Sneak Attack", "Target Ogre")):
        user.click_board("Kestrel", "name")
        user.pick("Act before combat")
        user.click(*clicks)
    user.type("3\n")
    assert (user.hp["Ogre"], user.sees("Roll for initiative")) == (16, True)


@pytest.mark.parametrize("text_size", [100, 150], indirect=True)
def test_the_builder_fits_and_prices_the_next_point(text_size, user):  # noqa: F811
    user.choose("Rules", "Rules: Sonder")
    user.click("Build a character", "Raise Mind", "Raise Arcana", "Enkindled")
    user.choose("Cantrip", "ranged light average")
    [own] = user.library
    assert (user.sees("35 points left"), own.next_price("Mind"), own.cantrip.power) == (True, 20, "light")
    areas = [area for area in user.window.findChildren(QScrollArea) if area.isVisible()]
    assert [area.widget().width() - area.viewport().width() for area in areas] == [0] * len(areas)
