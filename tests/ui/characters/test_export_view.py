from PySide6.QtWidgets import QScrollArea

from rollkeeper import systems
from rollkeeper.ui.characters.step_list import StepList
from rollkeeper.ui.common import printing


def test_each_route_starts_at_its_top_and_a_tick_keeps_the_place(user):
    user.window.workspace.add_sample_characters("wanderer")
    user.click("Battle", "Characters", "Send to DiceMaster", "/run lines")
    steps = user.window.findChild(StepList)
    bar = steps.findChild(QScrollArea).verticalScrollBar()
    bar.setValue(bar.maximum())
    place = bar.value()
    user.click(steps.rows[-1].tick.accessibleName())
    assert bar.value() == place > 0
    user.click("By hand")
    assert bar.value() == 0 < bar.maximum()


def test_the_printed_sheet_names_a_resource_by_its_plural(qapp):
    profile = {"charges": {"enable": True, "name": "Runes/Rune", "max": 4}}
    character = systems.load("dicemaster").new_character({"name": "Thorgar", "profile": profile})
    printed = printing._document(character).toPlainText()
    assert "Runes" in printed
    assert "Runes/" not in printed


def test_tab_goes_through_the_steps_before_the_buttons_under_them(user):
    user.window.workspace.add_sample_characters("wanderer")
    user.click("Battle", "Characters", "Send to DiceMaster", "By hand", "/run lines")
    rows = user.window.findChild(StepList).rows
    user.find("Save as a text file").setFocus()
    user.press("Tab")
    assert user.focused() is rows[0].tick
    rows[-1].copy.setFocus()
    user.press("Tab")
    assert user.focused().accessibleName() == "Copy the share code"
