from PySide6.QtWidgets import QFileDialog

from rollkeeper.app.game import exports
from rollkeeper.app.library import character_file
from tests.support import FIXTURES


def test_a_first_launch_offers_the_samples(user):
    user.click("Try the sample battle")
    assert user.json["round"] == 3
    user.click("Characters", "Add the sample characters")
    assert [character.name for character in user.library] == ["Aria", "Brén", "Cato", "Dagna"]


def test_the_sheet_follows_live_and_explains_itself(user):
    user.click("Build a character", "Caretaker")
    assert all(map(user.sees, ("Caretaker adds no uses", "Choose 4 more traits", "15 points left", "Draft")))
    assert (user.find("Heal").tag, user.find("Attacker").tag) == ("5 uses", "cancels")
    user.click("Heal", "Attacker", "Swift", "Taunt", "Rally")
    assert ("slots are full" in user.notice, user.find("Rally").isChecked()) == (True, False)
    assert user.sees("Caretaker and Attacker cancel on attack rolls")
    user.fill("Mind", "10")
    user.fill("Agility", "7")
    assert all(map(user.sees, ("2 points too many", "Not legal")))
    user.click("Move slot 2 up", "Empty slot 3")
    assert user.library[0].trait_names == ("Heal", "Caretaker", "Swift", "Taunt")


def test_every_key_is_stored_and_the_app_reopens_on_the_same_character(user, launch):
    user.click("Add the sample characters", "New character")
    user.type("Zed")
    user.click("Heal")
    user.fill("DiceMaster icon", "inv_potion_01")
    again = launch()
    assert (again.find("Character name").text(), again.find("DiceMaster icon").text()) == ("Zed", "inv_potion_01")


def test_undo_brings_back_a_trait_with_its_flavour_and_a_deleted_character(user):
    user.click("Add the sample characters")
    before = user.library[0]
    user.click("Assault", "Undo")
    assert user.library[0] == before
    user.click("Duplicate", "Delete")
    assert (len(user.library), user.notice) == (4, "Deleted Aria (copy).")
    user.click("Undo")
    assert user.find("Character name").text() == "Aria (copy)"


def test_search(user):
    user.click("Add the sample characters")
    user.fill("Search characters", "revive")
    assert (len(user.characters.list.keys), user.find("Character name").text()) == (1, "Brén")


def test_opening_and_saving_files(user, monkeypatch, tmp_path):
    (broken := tmp_path / "broken.json").write_text("{")
    illegal = FIXTURES / "characters" / "illegal-three-ways.json"
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(illegal), str(broken)], ""))
    user.press("Ctrl+O")
    assert ("Added Cato." in user.notice, "broken.json" in user.notice) == (True, True)
    assert all(map(user.sees, ("Assault is taken twice", "Strength is 11", "16 skill points")))

    monkeypatch.setattr(
        QFileDialog,
        "getSaveFileName",
        lambda _, __, path, ___: (str(tmp_path / path.replace("\\", "/").split("/")[-1]), ""),
    )
    user.fill("Character name", 'Тень: "X"?')
    user.press("Ctrl+S")
    assert character_file.read(tmp_path / "Тень X.json") == user.library[0]
    user.click("Send to DiceMaster", "By hand", "Save as a text file")
    assert (tmp_path / "Тень X for DiceMaster.txt").read_text(encoding="utf-8") == exports.as_text(
        user.library[0], "text"
    )


def test_copying_ticks_a_step_and_an_edit_unticks_only_what_it_changed(user, launch):
    user.click("Add the sample characters", "Send to DiceMaster", "By hand", "Copy next", "Copy next")
    assert (user.clipboard, user.notice, user.sees("2 of 41 done")) == ("Dawn Charge", "Dawn Charge", True)
    user.click("Done: Trait 1, Use")
    assert user.sees("3 of 41 done")
    user = launch()
    user.fill("Your name for the trait", "Dusk Charge")
    user.click("Send to DiceMaster", "By hand")
    assert [user.find(f"Done: Trait 1, {step}").isChecked() for step in ("Icon", "Name", "Use")] == [True, False, True]


def test_the_codes_say_what_they_replace(user):
    user.click("Add the sample characters", "Send to DiceMaster", "Import codes")
    assert all(map(user.sees, ("replaces the whole slot", "erases every skill")))


def test_a_trait_clicked_out_and_in_keeps_its_words_and_undo_takes_back_a_duplicate(user):
    user.click("Add the sample characters", "Assault")
    assert "get them back" in user.notice
    user.click("Assault", "Duplicate", "Undo")
    assert [each.traits[-1].name for each in user.library] == ["Dawn Charge", "", "", ""]
