"""What must stay in view when room is short: in the strip, and with enlarged text."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QLabel, QSpinBox

from rollkeeper import systems
from rollkeeper.ui.battle.phase.table_model import RESULT, width_needed
from rollkeeper.ui.characters.page import CharactersPage
from rollkeeper.widgets import theme
from rollkeeper.widgets.text import ElidedLabel
from tests.ui.driver import settle

SYSTEMS = list(systems.available())


@pytest.fixture
def large_text(qapp):
    theme.apply(qapp, text_size=150)
    yield
    theme.apply(qapp)


def in_view(widget):
    settle()
    return widget.visibleRegion().boundingRect() == QRect(0, 0, widget.width(), widget.height())


def open_sample(user, system):
    user.click("Battle")
    user.battle.open_sample(system)
    settle()


def test_a_change_of_text_size_forgets_what_was_measured_meanwhile(qapp):
    def measure():
        return theme.font(0.87).pointSizeF()

    before = measure()
    qapp.paletteChanged.connect(measure)
    try:
        theme.apply(qapp, "light", 150)
        assert measure() == pytest.approx(before * 1.5)
    finally:
        qapp.paletteChanged.disconnect(measure)
        theme.apply(qapp)


@pytest.mark.parametrize("system", SYSTEMS)
def test_large_text_does_not_enlarge_the_window(large_text, user, system):
    user.choose("Rules", f"Rules: {systems.title(system)}")
    user.click("Build a character", "Send to DiceMaster")
    open_sample(user, system)
    assert user.window.size().toTuple() == (1280, 720)


def test_in_a_narrow_window_the_library_folds_away(large_text, user):
    user.click("Build a character")
    assert not user.find_all("Search characters")
    user.click("Show or hide the library", "New character")
    assert (len(user.library), user.find_all("Search characters")) == (2, [])
    user.press("Ctrl+F")
    assert user.focused() is user.characters.list.search


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_strip_shows_the_targets_and_whose_turn_it_is(user, system):
    open_sample(user, system)
    if user.battle.controller.state.in_phase:  # A phase has a table in place of the targets.
        user.command("phases off", "next", "next", "start now")
    user.press("Ctrl+T")
    user.window.notices.say("")
    targets = user.battle.resolver.picker.targets.items
    assert targets
    assert all(map(in_view, targets))
    assert user.battle.controller.board.turn.name in user.battle.title.shown


def test_the_strip_keeps_actions_under_other_and_modifiers_under_options(user):
    open_sample(user, "sonder")
    user.press("Ctrl+T")
    assert not user.find_all("Distance") + user.find_all("Shove", QAbstractButton)
    user.click("Options")
    assert user.find_all("Distance")
    user.menu("Other", "Shove")
    assert user.find("Shove", QAbstractButton).isChecked()


def test_the_body_diagram_stands_under_a_short_board_and_makes_way_for_a_long_one(user):
    open_sample(user, "jorunis")
    adding = user.find("Add a wound…", QAbstractButton)
    assert user.battle.roster.isAncestorOf(adding)
    assert in_view(adding)
    user.command("add Thug x20 foes")
    assert user.battle.resolver.isAncestorOf(user.find("Add a wound…", QAbstractButton))


def test_large_text_leaves_room_for_names_in_a_phase(large_text, host):
    host.command("battle", "add Gnoll x2 foes", "phases sides", "start")
    board, table = host.battle.roster.board, host.battle.resolver.phase_table
    [name] = [spot.box for spot in board.spots(0) if spot.what == "name"]
    assert min(name.width(), table.columnWidth(0)) >= theme.em(4)
    assert in_view(host.battle.bar)
    host.menu("Copy for chat", "Copy the order")
    assert "Aria" in host.clipboard


def test_a_step_button_leaves_nothing_selected(user):
    user.click("Build a character", "Raise Strength")
    [raised] = [box for box in user.window.findChildren(QSpinBox) if box.isVisible() and box.value() == 1]
    assert not raised.lineEdit().hasSelectedText()


def begin_the_sample_evening(user):
    user.click("Try the sample evening", "Run this plan")
    user.command("add Aria party")
    user.click("Begin the first scene")


def test_a_scenes_buttons_show_their_whole_titles_in_large_text(large_text, user):
    begin_the_sample_evening(user)
    for title in ("Keep your footing", "Shut out the bell", "Haul against the tide"):
        button = user.find(title, QAbstractButton)
        assert button.text().split() == title.split()
        assert button.rect().contains(QRect(QPoint(), button.sizeHint()))


def test_a_scenes_checks_leave_room_for_its_triggers(user):
    begin_the_sample_evening(user)
    assert user.sees("ARMED (2)")
    assert in_view(user.find("Disarm trigger 1"))
    assert in_view(user.find("Disarm trigger 2"))


@pytest.mark.parametrize("strip_width", [None, 480, 700])
def test_large_text_leaves_room_for_results_in_a_phase(large_text, host, strip_width):
    host.command("battle", "add Gravedigger foes", "phases sides", "start", "Aria: gravedigger 17 4")
    if strip_width:
        host.press("Ctrl+T")
        host.window.resize(strip_width, 620)
    settle()
    table = host.battle.resolver.phase_table
    assert table.horizontalHeader().length() == table.viewport().width()
    assert table.columnWidth(RESULT) >= width_needed(table.lines, RESULT)


def open_builder(user, system):
    user.window.workspace.choose_system(system)
    user.characters.key = user.window.workspace.add_sample_characters(system).added[0]
    user.window.go_to(CharactersPage).activate()
    settle()
    settle()
    return user.characters.editor


@pytest.mark.parametrize("system", SYSTEMS)
def test_large_text_cuts_no_label_short_in_a_builder(large_text, user, system):
    labels = [each for each in open_builder(user, system).findChildren(QLabel) if each.isVisible() and each.text()]
    assert labels
    for label in labels:
        if isinstance(label, ElidedLabel):
            assert label.shown == label.text()
        elif not label.wordWrap():
            assert label.sizeHint().width() <= label.width(), label.text()


def test_large_text_leaves_room_for_sonders_gear(large_text, user):
    open_builder(user, "sonder")
    for picker in map(user.find, ("Weapon", "Chestplate", "Rare point")):
        beside_the_arrow = picker.width() - picker.height()
        assert picker.fontMetrics().horizontalAdvance(picker.currentText()) < beside_the_arrow
