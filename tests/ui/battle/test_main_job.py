from itertools import count

from tests.support import chat_text
from tests.wow.lua import load_code


def test_from_a_blank_sheet_to_a_finished_battle(launch):
    user, seconds = launch(), count()

    def paste(*rolls, sides=20):
        stamped = (
            f"[21:{n // 60:02}:{n % 60:02}] {chat_text(roll, sides=sides)}"
            for roll, n in zip(rolls, seconds, strict=False)
        )
        user.paste("\n".join(["[Raid] Halvar: Rolls, please!", *stamped]))

    # A player builds a character and takes it into DiceMaster.
    user.click("Build a character")
    user.type("Élan")
    user.click("Assault")
    user.fill("Your name for the trait", "Sunder")
    user.fill("Your description of the trait", 'A "mighty" blow.')
    user.click("Attack All", "Rally", "Lucky", "Iron Hide")
    user.fill("Strength", "10")
    user.click(*["Raise Mind"] * 5)
    assert all(map(user.sees, ("Legal and complete", "0 points left", "7 HP", "4 Inspiration")))
    user.click("Send to DiceMaster", "Import codes", "Copy next")
    trait = load_code(user.clipboard)
    assert (trait["name"], trait["usage"], trait["desc"].split("\n\n")[0]) == ("Sunder", "USE2", 'A "mighty" blow.')
    user.click("Copy Skills, All skills")
    assert [skill.get("rank") for skill in load_code(user.clipboard)] == [None, 10, 0, 5, 0, 0]

    # The host sets up four against three.
    user.click("Battle", "Add from the library", "Select all", "Add to the party")
    user.fill("Names to add", "Brén, Cato, Dagna\n")
    user.fill("Names to add", "Gnoll x3 hp=2\n")
    user.click("Ask for initiative")
    paste("Élan 90", "Brén 70", "Cato 70", "Dagna 20", "Halvar 80", "Halvar 50", "Halvar 10", sides=100)
    assert user.sees("Who is Halvar?")
    user.click("Rolls for NPCs")
    assert user.sees("Tied: roll again")
    paste("Cato 3", "Brén 44", sides=100)
    assert list(user.hp) == ["Élan", "Gnoll 1", "Brén", "Cato", "Gnoll 2", "Dagna", "Gnoll 3"]

    user.click("Attack All")
    paste("Élan 15", "Halvar 3", "Halvar 18", "Halvar 9")
    user.click("Target Brén")
    paste("Halvar 1", "Brén 12", "Brén 16")

    # The app is closed in the middle of Brén's counterattack.
    user = launch()
    assert user.sees("Brén counterattacks Gnoll 1")
    assert user.json["waiting"] == {"Gnoll 1": {"for": "defense", "mode": "normal"}}
    paste("Halvar 5")
    assert user.hp["Gnoll 1"] == 0

    paste("Brén 8", "Halvar 13")  # Rolled before the host has typed anything.
    user.type("g2\n")
    user.type("g3\n")
    paste("Cato 4", "Halvar 11", "Cato 17")
    user.click("Inspiration")
    assert (user.hp["Gnoll 3"], user.json["combatants"]["Cato"]["inspiration"]) == (0, 2)
    user.click("Target Dagna")
    paste("Halvar 14", "Dagna 6")
    user.click("Target Gnoll 2")
    paste("Dagna 9", "Halvar 9")
    user.click("Assault", "Target Gnoll 2")
    paste("Élan 7", "Élan 20", "Halvar 19", "Halvar 6", "Élan 11", "Halvar 10")

    assert user.sees("The party has won.")
    assert user.hp == {"Élan": 7, "Gnoll 1": 0, "Brén": 5, "Cato": 5, "Gnoll 2": 0, "Dagna": 4, "Gnoll 3": 0}
    assert (user.json["round"], user.json["combatants"]["Élan"]["uses"]) == (
        2,
        {"Assault": 1, "Attack All": 0, "Rally": 2},
    )
    user.click("New battle")
    assert user.hp == {"Élan": 7, "Brén": 5, "Cato": 5, "Dagna": 5}
