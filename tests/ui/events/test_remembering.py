from PySide6.QtWidgets import QApplication

from rollkeeper.ui.events.page import EventsPage
from tests.ui.driver import settle


def test_the_post_and_its_picture_are_one_click_each(host):
    host.command("g2 17 4")
    host.click("Events", "Copy for Discord")
    assert "- Aria hit Gnoll 2." in host.clipboard
    host.click("Picture")
    assert QApplication.clipboard().image().width() > 1000


def test_writing_a_recap_can_be_cancelled_and_started_again(host):
    recaps = host.window.go_to(EventsPage).recaps
    recaps.progress._button.click()
    settle()
    assert (recaps.recap, host.sees("Cancelled.")) == (None, True)
    host.click("Start again")
    assert host.sees("Battle 1")


def test_a_regular_is_edited_and_comes_back_by_a_pasted_roll(host):
    host.click("Events", "Regulars")
    host.fill("Private notes", "Owes a life")
    host.fill("Roleplay name", "Lady Vale\n")
    host.click("Keep this build", "Forget")
    assert host.window.page(EventsPage).regulars.list.count() == 1
    host.press("Ctrl+Z")
    host.click("Recaps")
    host.menu("New event", "Wanderer")
    host.paste("Aria rolls 71 (1-100)\nCato rolls 5 (1-100)")
    host.click("Add 2 players")
    row = next(row for row in host.battle.controller.board.rows if row.name == "Aria")
    assert (row.marks.note, row.marks.flag[:16]) == ("Owes a life", "Their last build")


def test_two_regulars_are_merged(host):
    host.click("Events", "Regulars")
    host.menu("Merge into", "Brén")
    assert host.sees("Also known as Aria.")


def test_a_campaign_carries_wounds_into_its_next_event(host):
    host.command("g2 17 4", "hp Aria -2")
    host.click("Events", "Campaigns", "New campaign")
    host.type("The Long Road\n")
    tab = host.window.page(EventsPage).campaigns
    tab.events.setFocus()
    host.press("Space")
    settle()
    assert [tab.totals.items[0].text(column) for column in range(3)] == ["Aria", "1", "1"]
    tab._wounds.setFocus()
    host.press("Space")
    host.click("Begin the next event")
    host.command("add Aria party")
    assert (host.hp, list(host.window.workspace.campaigns.all())) == ({"Aria": 3}, ["The Long Road"])
