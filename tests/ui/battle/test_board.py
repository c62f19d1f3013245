"""These tests check that the board on screen follows the battle."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QSignalSpy

from tests.ui.driver import settle


def spoken(board, name):
    place = [row.name for row in board.rows].index(name)
    return board.model().index(place).data(Qt.ItemDataRole.AccessibleTextRole)


def test_a_riders_row_follows_the_vehicles_new_name(user):
    user.window.workspace.new_encounter("sentius")
    user.click("Battle")
    user.command("add Ada party", "add Bo party", "add Cy party", "add Di party", "add Jeep party vehicle=ground")
    user.command("add Grub foes", "start", "start now", "ride Di Jeep")
    board = user.battle.roster.board
    assert [(row.is_turn, row.is_next) for row in board.rows if row.name == "Di"] == [(False, False)]
    assert "Jeep" in spoken(board, "Di")
    user.command("set Jeep name=Tank")
    assert "Tank" in spoken(board, "Di")
    assert "Jeep" not in spoken(board, "Di")


def test_only_the_rows_that_differ_are_reported(host):
    changes = QSignalSpy(host.battle.roster.board.model().dataChanged)
    host.click_board("Gnoll 2", "HP")
    assert [changes.at(each)[0].row() for each in range(changes.count())] == [3]


def test_what_is_repainted_row_by_row_matches_a_fresh_painting(host):
    view = host.battle.roster.board.viewport()
    for line in ("add Wolf x30 foes", "start now", *["next"] * 25, "set Aria hp=1000", "remove Aria", "undo"):
        host.command(line)
        settle()
        corner = view.mapTo(host.window, view.rect().topLeft())
        on_screen = host.window.screen().grabWindow(host.window.winId()).toImage().copy(view.rect().translated(corner))
        assert on_screen.convertToFormat(view.grab().toImage().format()) == view.grab().toImage(), line


def test_the_selection_keeps_its_place_when_a_row_goes(host):
    host.press("Ctrl+B")
    for keys in ("Down", "Down", "Down", "Delete", "Delete"):
        host.press(keys)
    assert list(host.hp) == ["Aria", "Brén"]
