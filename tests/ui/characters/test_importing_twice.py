import json

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from rollkeeper.app.game import exports
from rollkeeper.app.library import character_file
from tests.support import ARIA, FIXTURES, SAVE


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.click("Paste or import")


def builds(user):
    return [(each.name, each.realm, len(each.traits)) for each in user.library]


def file_of(name, traits, realm=""):
    return {"system": "wanderer", "name": name, "realm": realm, "traits": traits}


@pytest.mark.parametrize(
    ("path", "count"),
    [
        (SAVE, "3 characters"),
        (ARIA, "1 character"),
        (FIXTURES / "rosters" / "discord.txt", "3 characters"),
        (FIXTURES / "rosters" / "form.csv", "3 characters"),
    ],
)
def test_the_second_import_adds_nothing_and_says_so(user, monkeypatch, path, count):
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    user.click("Paste or import", "From a file…", f"Add {count} to the library")
    first = user.library
    user.click("Paste or import", "From a file…")
    assert user.find("What was found").toPlainText().count("Already in the library") == len(first)
    user.click("Show in the library")
    assert (user.library, user.notice.startswith("Already in the library")) == (first, True)
    user.characters.open_files([path, path])
    assert (user.library, "Added" in user.notice) == (first, False)


def test_a_character_that_was_edited_since_gets_no_twin_and_keeps_the_edit(user):
    user.characters.open_files([SAVE])
    imported = user.library
    user.characters._act(lambda: user.characters.workspace.library.search("Cato")[0])
    user.fill("Your description of the trait", "Mine.")
    edited = user.library
    user.characters.open_files([SAVE])
    assert (user.library, "another build of: Cato" in user.notice) == (edited, True)
    user.click("Replace or keep both…", "Replace 1 character")
    assert (user.library, user.notice) == (imported, "Replaced Cato.")
    user.click("Undo")
    assert user.library == edited != imported


@pytest.mark.parametrize(
    ("offer", "after"),
    [
        ("Add 1 character to the library", [("Aria", "Moon Guard", 1), ("Bren", "", 1), ("Cato", "", 1)]),
        ("Add 1 and replace 1 character", [("Aria", "Moon Guard", 2), ("Bren", "", 1), ("Cato", "", 1)]),
        ("Add 2, keeping both", [("Aria", "Moon Guard", 1), ("Bren", "", 1), ("Cato", "", 1), ("Aria", "", 2)]),
    ],
)
def test_each_button_counts_what_it_does(user, offer, after):
    paste(user, json.dumps([file_of("Aria", ["Heal"], "Moon Guard"), *[file_of("Bren", ["Swift"])] * 2]))
    user.click("Add 2 characters to the library")
    paste(user, json.dumps([file_of("Aria", ["Heal", "Lucky"]), file_of("BREN", ["Swift"]), file_of("Cato", ["Heal"])]))
    user.click(offer)
    assert (builds(user), "Already in the library: Bren." in user.notice) == (after, True)


def test_namesakes_on_other_realms_and_the_unnamed_are_other_characters(user):
    paste(user, json.dumps([file_of("Aria", ["Heal"], "Moon Guard"), file_of("", ["Heal"])]))
    user.click("Add 2 characters to the library")
    others = [file_of("Aria", ["Heal"], "Area 52"), file_of("", ["Swift"])]
    paste(user, json.dumps([*others, file_of("Aria", ["Heal"], "MoonGuard"), file_of("", ["Heal"])]))
    user.click("Add 2 characters to the library")
    assert [each.realm for each in user.library] == ["Moon Guard", "", "Area 52", ""]


def test_my_own_share_code_makes_no_twin(user):
    user.characters.open_files([ARIA])
    paste(user, exports.share_code(character_file.read(ARIA)))
    user.click("Show in the library")
    assert user.library == [character_file.read(ARIA)]
