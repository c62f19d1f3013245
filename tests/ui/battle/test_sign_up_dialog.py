from itertools import islice, product

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from rollkeeper.signups.entry import MOST_LINES
from rollkeeper.ui.battle.dialogs.sign_up_dialog import SignUpDialog
from rollkeeper.widgets.stepwise import Stepwise
from tests.support import FIXTURES
from tests.ui.driver import settle

PASTES = FIXTURES / "pastes"


def drop(widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(5, 5), *how))
    QApplication.sendEvent(widget, QDropEvent(QPointF(5, 5), *how))
    settle()


@pytest.mark.parametrize("way", ["button", "box", "preview"])
def test_a_workbook_by_file_or_drop(user, file_dialogs, way):
    user.click("Battle", "Paste the sign-ups…")
    if way == "button":
        file_dialogs.append(PASTES / "title-row.xlsx")
        user.click("From a file…")
    else:
        drop(user.find("Sign-up list" if way == "box" else "Preview").viewport(), PASTES / "title-row.xlsx")
    user.click("Add 3 to the party")
    assert list(user.hp) == ["Aria", "Brén", "Cato"]


def test_a_mended_name_finds_its_build_and_keeps_the_ticks(user):
    user.click("Battle")
    user.battle.controller.workspace.add_sample_characters("wanderer")
    user.paste(":Mage: Mage (3):\n:Mage: 1 Tam\n:Mage: 2 Dagna Dagna\n:Mage: 3 Orla\n:Bench: Bench (1) : 4 Fenn,")
    preview = user.find("Preview")
    assert preview.items[1].text(2) == "The name is doubled. No build was given."
    preview.setFocus()
    user.press("Space")
    user.click("Mend a name")
    user.type("Dagna")
    user.press("Return")
    settle()
    assert preview.items[1].text(2).startswith("The build is from your library.")
    user.click("Add 2 to the party")
    assert list(user.hp) == ["Dagna", "Orla"]


def test_nothing_found_says_what_was_looked_for(user, tmp_path):
    (tmp_path / "talk.txt").write_text("see you all there")
    user.click("Battle", "Paste the sign-ups…")
    drop(user.find("Preview").viewport(), tmp_path / "talk.txt")
    assert user.sees('Line 1 is the first that was not understood: "see you all there"')


def long_thread(people):
    names = ("Bra" + "".join(letters) for letters in islice(product("dklmrstv", repeat=3), people))
    return "\n".join(f"{name} — 6:10 PM\nAssault, Heal, Swift, Lucky, Iron Hide\nAdd Reaction" for name in names)


@pytest.mark.parametrize("way", ["paste", "file"])
def test_a_long_list_is_read_with_the_window_free_and_gives_everyone(user, tmp_path, way):
    user.click("Battle")
    (path := tmp_path / "thread.txt").write_text(long_thread(300), encoding="utf-8")
    if way == "paste":
        user.paste(long_thread(300))
    else:
        user.click("Paste the sign-ups…")
        drop(user.find("Preview").viewport(), path)
    assert user.sees("300 players ticked.")
    assert user.find("Add 300 to the party").hasFocus()


def test_reading_a_long_list_can_be_cancelled_and_begun_again(user):
    user.click("Battle")
    user.battle.roster.open_sign_ups(long_thread(300))
    bar = user.window.findChild(SignUpDialog).findChild(Stepwise)
    assert bar.is_running
    bar.findChild(QAbstractButton).click()
    settle()
    assert (user.sees("Cancelled."), user.find("Add 0 to the party").isEnabled()) == (True, False)
    user.click("Start again")
    assert user.sees("300 players ticked.")


def test_a_list_that_is_too_long_is_refused_in_the_dialog(user):
    user.click("Battle")
    user.paste(long_thread(300) + "\nAdd Reaction" * MOST_LINES)
    assert user.sees(f"a sign-up list has at most {MOST_LINES}")


def test_the_end_of_a_long_reading_leaves_the_keyboard_where_the_host_has_put_it(user):
    user.click("Battle")
    user.battle.roster.open_sign_ups(long_thread(300))
    side = user.window.findChild(SignUpDialog).findChild(QLineEdit)
    side.setFocus()
    settle()
    assert user.sees("300 players ticked.")
    assert side.window().focusWidget() is side


def test_a_file_can_be_dropped_while_a_name_is_being_mended(user):
    user.click("Battle")
    user.paste(":Mage: Mage (2):\n:Mage: 1 Tam\n:Mage: 2 Dagna Dagna")
    user.click("Mend a name")
    user.type("D")
    drop(user.find("Preview").viewport(), PASTES / "title-row.xlsx")
    assert [item.text(0) for item in user.find("Preview").items] == ["Aria", "Fenn", "Brén", "Cato"]
