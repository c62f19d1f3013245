import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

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
