"""What the window remembers for Codex Jorunis: chart answers, and a fight's wounds and XP."""

from functools import partial

import pytest
from PySide6.QtWidgets import QListWidget

from rollkeeper.systems.jorunis import charts
from tests.systems.jorunis.test_additions import CHARTS


@pytest.fixture
def sholari(user):
    user.choose("Rules", "Rules: Codex Jorunis")
    return user


def begin(user):
    user.click("Battle")
    user.command("add Al party", "add Ogre x10 foes", "start", "roll Al 99")
    user.command(*(f"roll o{number} {number}" for number in range(1, 11)), "resolve")


def keys_of(user, *lines):
    """Types one attack where the keyboard is, and counts every key."""
    typed = "".join(line + "\n" for line in lines)
    user.type(typed)
    assert (user.window.notices.is_warning, user.window.workspace.encounter.state.blocking) == (False, None), (
        user.notice
    )
    return len(typed)


FIRST = ("o1 62 41", "60", "70", "2", "47 9", "Thorax", "12", "E5", "2", "0", "none", "12")


def test_the_tenth_hit_asks_nothing_and_takes_at_most_15_keys(sholari):
    user = sholari
    begin(user)
    first = keys_of(user, *FIRST)
    for _ in range(9):
        user.command("next", "turn Al")
        tenth = keys_of(user, "o2 62 41 47 9")
    wounds = [len(user.json["combatants"][name]["wounds"]) for name in ("Ogre 1", "Ogre 2")]
    assert (first, tenth, wounds) == (47, 14, [1, 9])


def test_answers_last_into_a_later_event_and_can_be_corrected_forgotten_and_undone(sholari):
    user = sholari
    begin(user)
    user.command("o1 62 41 60 70 2")
    user.window.workspace.new_encounter("jorunis")
    begin(user)
    user.command("o1 62 41 70")  # Al is a regular by now, whose skill is known.
    assert user.window.workspace.encounter.state.blocking.rolls[1].count == 2

    user.menu("Battle menu", "Your charts", "Remembered answers")
    listed = user.find("Remembered answers", QListWidget)
    user.fill("Answer", "lots\n")
    assert (user.sees("The number of d6"), listed.item(0).text()) == (True, "Net 80 on the melee chart: 2d6")
    user.fill("Answer", "3\n")
    assert listed.item(0).text() == "Net 80 on the melee chart: 3d6"
    user.click("Forget")
    assert listed.count() == 0
    user.click("Close")
    user.command("cancel", "o1 62 41")
    assert user.sees("Net 80 on the melee chart: how many d6?")
    user.command(*["undo"] * 4, "cancel", "o1 62 41")
    assert user.window.workspace.encounter.state.blocking.rolls[1].count == 2


def test_wounds_and_xp_are_saved_once_and_the_save_can_be_undone(sholari):
    user, save = sholari, "Save wounds and XP to the library"
    user.click("Add the sample characters", "Battle")
    before = user.library
    user.fill("Names to add", "Dorran\n")
    fight = ("add Rat foes", "start", "roll Dorran 90", "roll Rat 5", "resolve")
    user.command(*fight, "wound Dorran left hand 6", "xp Dorran 2", "fell Rat dead")
    assert user.sees("Dorran — Left hand: 6 IP; XP")
    user.click(save, "Undo the save")
    assert user.library == before
    user.click(save)
    assert not user.find_all(save)
    user.command("undo", "redo")
    assert not user.find_all(save)

    user.click("New battle")
    user.command(*fight, "wound Dorran left hand 6", "xp Dorran 1")
    user.menu("Battle menu", save)
    user.command("treat Dorran 1 heal=2", "fell Rat dead")
    user.click(save)
    assert (sorted(wound.ip for wound in user.library[0].wounds), user.library[0].xp) == ([4, 6], before[0].xp + 3)
    user.click("Characters", "Step: Wounds")
    assert {user.find(f"IP of wound {number}").text() for number in (1, 2)} == {"4", "6"}


def test_the_forecast_names_what_it_lacks_and_plays_once_it_has_it(sholari, qtbot):
    user = sholari
    sheet = 'con=12 str=12 agl=12 dodge=40 initiative=0 skill.Axe=60 weapons="Axe: E5" armour=none'
    user.click("Battle")
    user.command(f"add Al party {sheet}", f"add Ogre foes {sheet}")
    user.press("Ctrl+F")
    qtbot.waitUntil(lambda: user.sees("on the melee chart"), timeout=30_000)
    user.window.workspace.encounter.do(partial(charts.load, new=CHARTS))
    user.click("Battle")
    user.press("Ctrl+F")
    qtbot.waitUntil(lambda: user.sees("The party wins"), timeout=30_000)
