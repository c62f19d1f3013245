"""Tab goes through a view in the order in which it is read, also after controls have come and gone."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QPushButton

from rollkeeper import systems
from rollkeeper.systems.wanderer.views.trait_dialog import TraitDialog
from rollkeeper.ui.battle.dialogs.combatant_dialogs import edit_combatant
from rollkeeper.ui.characters.page import CharactersPage
from rollkeeper.ui.panel.window import PanelWindow
from rollkeeper.widgets import tab_order
from tests.ui.driver import settle
from tests.ui.shell import looks

SYSTEMS = list(systems.available())


def samples(user, system):
    """Shows each sample character in turn, in the one builder."""
    workspace = user.window.workspace
    workspace.choose_system(system)
    for key in workspace.add_sample_characters(system).added[:2]:
        user.characters.key = key
        user.window.go_to(CharactersPage).activate()
        settle()
        yield key


def assert_in_order(part):
    stops = looks.tab_stops(part)
    assert looks.tabbed_backwards(stops) == []
    wanted = (each for each in looks.controls(part.window()) if part.isAncestorOf(each) and each.isEnabled())
    missed = [each for each in wanted if each.focusPolicy() & Qt.FocusPolicy.TabFocus and each not in stops]
    assert [looks.name_of(each) for each in missed if not (isinstance(each, QAbstractButton) and each.group())] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_builder(user, system):
    for _ in samples(user, system):
        assert_in_order(user.characters.editor)


def test_each_step_of_the_jorunis_builder_whichever_is_opened_first(user):
    next(samples(user, "jorunis"))
    buttons = user.characters.editor.findChildren(QAbstractButton)
    steps = [each.accessibleName() for each in buttons if each.accessibleName().startswith("Step: ")]
    assert len(steps) == 9
    for step in reversed(steps):
        user.click(step)
        assert_in_order(user.characters.editor)


@pytest.mark.parametrize("tab", ["Extras", "Send to DiceMaster"])
def test_the_other_tabs_of_a_character(user, tab):
    next(samples(user, "wanderer"))
    user.click(tab)
    assert_in_order(user.characters.editor)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_players_panel_with_each_roll(user, system):
    next(samples(user, system))
    user.click("Play")
    player = user.at(PanelWindow)
    rolls = [each.accessibleName() for each in player.window.card.findChildren(QPushButton) if each.isCheckable()]
    assert rolls
    for roll in rolls[:3]:
        player.click(roll)
        assert_in_order(player.window)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_combatants_sheet(user, system):
    user.click("Battle")
    user.battle.open_sample(system)
    controller = user.battle.controller
    edit_combatant(user.battle, controller, controller.state.lineup()[0].id)
    assert_in_order(user.front)


def test_a_dialog_that_gains_rows(user):
    TraitDialog(user.window, print).open()
    user.click("Add an effect", "Add an effect")
    assert_in_order(user.front)


def test_the_header_of_a_battle(host):
    assert_in_order(host.battle.tools.parentWidget().parentWidget())


def test_the_order_is_worked_out_for_tab_and_not_when_a_page_is_left(host, monkeypatch):
    chained = []
    monkeypatch.setattr(tab_order, "chain", chained.append)
    host.click("Odds", "Battle")
    assert host.window not in chained
    host.battle.roster.board.setFocus()
    host.press("Tab")
    assert host.window in chained
