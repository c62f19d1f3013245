from rollkeeper.share.recap import SPARKS
from rollkeeper.ui.events.page import EventsPage


def recap_of(host):
    host.click("Events")
    return host.window.page(EventsPage).recaps


def test_an_event_has_one_title(user):
    user.click("Battle")
    user.command("add Aria party")
    user.window.workspace.database.query("UPDATE encounters SET created_at = created_at - 600")
    page = recap_of(user)
    assert page.list.currentItem().text().splitlines()[0] == page.title.placeholderText()


def test_struck_rolls_are_no_part_of_luck(host):
    host.command("g2 17 4", "g2 12 3")
    log = host.find("Log")
    log.customContextMenuRequested.emit(log.cursorRect(log.document().find("Aria hits Gnoll 2")).center())
    host.pick("Strike: Aria hits Gnoll 2")
    luck = {item.text(0): item.text(4) for item in recap_of(host).people.items}
    assert (luck["Aria"], luck["Gnoll 2"]) == ("–", "-7.5 (3.0 v 10.5, 1 roll)")


def test_a_player_who_left_keeps_their_health_line(host):
    host.menu("Board", "NPC health is hidden")
    host.command("g2 17 4", "next", "next", "aria 15 2", "remove Aria")
    recap_of(host)
    assert (host.sees("Aria has 4/5 HP."), host.sees("Gnoll 2 has")) == (True, False)


def test_sparklines_wait_for_a_longer_battle_and_are_explained(host):
    host.command("g2 17 4", "next")
    recap_of(host)
    assert [curve.name for curve in host.find("Health by round").curves] == ["The party", "Foes"]
    assert not host.sees("█")
    host.click("Battle")
    host.command(*["next"] * 12)
    recap_of(host)
    assert (host.sees(SPARKS), host.sees("█")) == (True, True)


def test_a_long_story_is_shown_in_parts(host):
    for number in range(400):
        host.window.workspace.encounter.enter(f"say Verse {number}.")
    recap_of(host)
    assert (host.sees("Verse 0."), host.sees("Verse 399.")) == (True, False)
    host.choose("Part of the story", "Part 3")
    assert (host.sees("Verse 0."), host.sees("Verse 399.")) == (False, True)
