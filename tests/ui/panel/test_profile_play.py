import pytest
from PySide6.QtTest import QTest

from rollkeeper import systems
from rollkeeper.app.library.panel_profile import duration
from rollkeeper.app.workspace import Workspace
from rollkeeper.ui.characters.page import CharactersPage
from tests.ui.driver import RIGHT
from tests.ui.panel.test_panel import left, open_panel

PROFILE = {
    "health": 12,
    "healthMax": 18,
    "armor": 3,
    "mana": 7,
    "manaMax": 10,
    "manaType": "Rage",
    "dice": "1D20+2",
    "charges": {"enable": True, "name": "Runes/Rune", "count": 2, "max": 4},
    "pet": {"enable": True, "name": "Soot"},
    "traits": [
        {"name": "Cleave", "usage": "MANA4", "effects": {"setdice": {"value": "2D6+1", "skill": "Axes"}}},
        {"name": "Ward", "usage": "CHARGE2", "cooldown": "2T"},
        None,
        {"name": "Roar", "usage": "USE2", "cooldown": "10M"},
        {"name": "Tough", "usage": "PASSIVE"},
    ],
    "skills": [
        {"name": "Might", "rank": 3, "guid": "m"},
        {"name": "Axes", "rank": "1", "guid": "a", "skillModifiers": ["m"]},
    ],
    "buffsActive": [{"name": "Keen", "skill": "Axes", "skillRank": 2, "count": 2}],
}


@pytest.fixture
def now(monkeypatch):
    """The time by the app's clock, which a test may move on."""
    time, open_workspace = [1000.0], Workspace.__init__

    def open_with_clock(self, home, environment):
        open_workspace(self, home, environment._replace(clock=lambda: time[0]))

    monkeypatch.setattr(Workspace, "__init__", open_with_clock)
    return time


def play(user, system="dicemaster", **fields):
    user.window.workspace.library.add(systems.load(system).new_character({"name": "Thorgar", **fields}))
    user.window.go_to(CharactersPage)
    return open_panel(user)


@pytest.fixture
def player(now, user):
    return play(user, profile=PROFILE)


def test_every_bar_starts_as_the_profile_has_it_and_a_new_battle_fills_them(player, launch):
    bars = ("HP", "Armour", "Rage", "Runes", "Soot")
    assert left(player, *bars) == [12, 3, 7, 2, 5]
    player.click("HP", "Soot")
    QTest.mouseClick(player.find("Armour"), RIGHT)
    again = open_panel(launch())
    assert left(again, *bars) == [11, 4, 7, 2, 4]
    again.click("New battle")
    assert left(again, *bars) == [18, 3, 10, 4, 5]
    again.click("Undo")
    assert left(again, *bars) == [11, 4, 7, 2, 4]


def test_a_wound_that_the_profile_has_since_taken_in_counts_once(player, launch):
    player.click("HP", "HP", "Rage")
    library = player.window.workspace.library
    [(key, character)] = library.characters.items()
    library.update(key, character.model_copy(update={"profile": PROFILE | {"health": 10}}))
    assert left(open_panel(launch()), "HP", "Rage") == [10, 6]


def test_a_trait_pays_its_price_and_sets_the_dice(player):
    player.click("Cleave", "Copy")
    assert (left(player, "Rage"), player.clipboard) == ([3], "/dice 2d6+6")
    player.click("Cleave")
    assert (player.notice, left(player, "Rage")) == ("Cleave costs 4 Rage, and you have 3.", [3])
    QTest.mouseClick(player.find("Cleave"), RIGHT)
    player.click("Tough")
    assert (player.notice, left(player, "Rage")) == ("Tough is passive.", [7])


def test_a_price_on_a_bar_that_is_off_is_explained(user):
    player = play(user, profile=PROFILE | {"manaType": "None"})
    player.click("Cleave")
    assert "mana bar, which is turned off" in player.notice


def test_a_cooldown_in_turns_outlasts_a_restart(player, launch):
    player.click("Ward", "Next turn")
    again = open_panel(launch())
    assert (again.find("Ward").cooldown, left(again, "Runes")) == ("1 turn", [0])
    again.click("Next turn")
    assert again.find("Ward").cooldown == ""
    again.click("Undo")
    assert again.find("Ward").cooldown == "1 turn"


def test_a_cooldown_on_the_clock_runs_while_the_app_is_closed(player, launch, now, qtbot):
    player.click("Roar", "Roar")
    assert (player.notice.startswith("Roar is ready in 10m."), left(player, "Roar")) == (True, [1])
    now[0] += 510
    again = open_panel(launch())
    again.click("New battle")
    assert again.find("Roar").cooldown == "1m 30s"
    now[0] += 90
    qtbot.waitUntil(lambda: not again.find("Roar").cooldown)
    again.click("Roar")
    QTest.mouseClick(again.find("Roar"), RIGHT)
    assert (again.find("Roar").cooldown, left(again, "Roar")) == ("", [2])


def test_a_skill_is_rolled_with_its_whole_bonus(player):
    player.click("Axes +10", "/dice 1d20+10")
    assert (player.sees("+8 for the skill"), player.clipboard) == (True, "/dice 1d20+10")


def test_another_system_plays_what_its_profile_adds(user):
    extras = {"armor": 2, "traits": [None, {"cooldown": "1T"}], "skills": [{"name": "Cooking", "rank": 4}]}
    player = play(user, "wanderer", traits=["Assault", "Rally"], profile=extras)
    player.click("Rally", "Rally", "Armour")
    assert (left(player, "Rally", "Armour"), player.find_all("Mana")) == ([1, 1], [])
    player.click("Next turn", "Rally")
    player.choose("Your own skills", "Cooking")
    assert (left(player, "Rally"), player.clipboard) == ([0], "/dice 1d20+4")


def test_durations():
    assert [duration(each) for each in (0, 15, 60, 3601, 3660, 604_800)] == ["", "15s", "1m", "1h", "1h 1m", "7d"]
