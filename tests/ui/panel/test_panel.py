import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from rollkeeper import systems
from rollkeeper.ui.characters.page import CharactersPage
from rollkeeper.ui.common.reference_window import ReferenceWindow
from rollkeeper.ui.panel.window import PanelWindow
from tests.ui.driver import RIGHT


def open_panel(user):
    user.click("Play")
    return user.at(PanelWindow)


@pytest.fixture
def player(user):
    traits = [{"trait": "Assault", "name": "<b>Charge"}, "Rally", "Frenzy", "Defender", "Lucky"]
    made = systems.load("wanderer").characters.model(name="Aria", traits=traits, skills={"Mind": 4})
    user.window.workspace.library.add(made)
    user.window.go_to(CharactersPage)
    return open_panel(user)


def left(player, *names):
    return [player.find(name).tracker.value for name in names]


def test_uses_are_spent_restored_and_remembered(player, launch):
    player.click("Rally", "Rally", "HP", "HP", "Inspiration", "Rally")
    assert "no uses left" in player.notice
    QTest.mouseClick(player.find("HP"), RIGHT)
    assert "&lt;b&gt;Charge" in player.find("<b>Charge").toolTip()
    again = open_panel(launch())
    assert left(again, "Rally", "HP", "Inspiration", "<b>Charge") == [0, 4, 3, 2]
    again.click("New battle")
    assert left(again, "Rally", "HP", "Inspiration") == [2, 5, 4]
    again.click("Undo")
    assert left(again, "Rally", "HP", "Inspiration") == [0, 4, 3]


def test_it_says_what_to_roll(player):
    assert player.sees("Roll 2d20 keep lowest")
    player.click(*["HP"] * 4)
    assert player.sees("Frenzy cancelled by Defender")
    player.click("/roll 20")
    assert player.clipboard == "/roll 20"
    player.click("Defense", "/dice 2d20")
    assert (player.sees("Roll 2d20 keep highest"), player.clipboard) == (True, "/dice 2d20")
    player.click("Mind +4", "/dice 1d20+4", "Debilitate")
    assert (player.sees("Roll 2d20 keep lowest, +4"), player.clipboard) == (True, "/dice 1d20+4")


def test_it_resolves_from_two_numbers(player):
    player.type("20\t4")
    assert player.sees("Aria lands a critical hit on the foe (20 v 4). The foe loses 1 HP, and Aria attacks again.")
    player.click("Defense")
    player.type("5\t21")
    assert player.sees("Their die must be from 1 to 20")
    player.fill("Their die", "12")
    player.click("Lose 1 HP")
    assert (left(player, "HP"), player.find_all("Lose 1 HP")) == ([4], [])


def test_a_result_moves_no_counter(player, qtbot):
    panel = player.window
    panel.resize(panel.width(), 420)
    counters = [player.find(name) for name in ("HP", "Inspiration", "Rally")]
    before = [each.mapTo(panel, QPoint()) for each in counters]
    player.type("20\t3")
    qtbot.waitUntil(lambda: panel.findChild(QScrollArea).verticalScrollBar().value() > 0)
    assert [each.mapTo(panel, QPoint()) for each in counters] == before


def test_an_assault_bears_on_one_roll(player, launch):
    player.type("9\t3")
    player.click("<b>Charge")
    assert (player.sees("Assault cancelled by Defender"), player.sees("9 v 3")) == (True, False)
    player.type("20\t3")
    assert (player.find("Assault").isChecked(), player.sees("Roll 2d20 keep lowest")) == (False, True)
    assert player.sees("(20 v 3)")
    player.click("<b>Charge", "Assaulted")
    assert (player.find("Assault").isChecked(), player.find("Defense").isChecked()) == (False, True)
    player.type("3\t9")
    assert (player.find("Assaulted").isChecked(), player.sees("Aria loses 1 HP.")) == (False, True)
    player.click("Assault", "Debilitate")
    again = open_panel(launch())
    assert [again.find(name).isChecked() for name in ("Assault", "Debilitate")] == [False, True]


def test_by_a_house_rule_an_assault_lasts_the_chain(player):
    player.window.playing.set_rules({"assault": "whole-chain"})
    player.click("<b>Charge")
    player.type("20\t3")
    assert player.find("Assault").isChecked()
    player.click("Attack")
    player.type("9\t3")
    assert not player.find("Assault").isChecked()


def test_the_dice_box(player):
    player.fill("Dice box", "2D6 + 1\n")
    assert player.clipboard == "/dice 2d6+1"
    player.click("Roll here, where nobody else sees it")
    assert player.notice == "2d6+1: 3 and 2, for 6."
    player.fill("Dice box", "11d6\n")
    assert player.notice == "DiceMaster rolls 1 to 10 dice at a time."


@pytest.mark.parametrize("key", systems.available())
def test_every_system_has_a_panel_a_sheet_and_a_reference(user, file_dialogs, key):
    user.window.workspace.add_sample_characters(key)
    user.window.go_to(CharactersPage)
    user.menu("Character sheet", "Save as PDF")
    user.menu("Character sheet", "Save as PNG")
    assert file_dialogs[0].read_bytes().startswith(b"%PDF")
    assert QImage(str(file_dialogs[1])).height() > 600
    player = open_panel(user)
    assert all(trait.isVisible() for trait in player.window.traits)
    assert player.window.card.dice.text().startswith("Roll ")
    player.press("F2")
    reader = user.at(ReferenceWindow)
    whole = reader.window.text.toPlainText()
    assert all(f"Our ruling ({switch.ruling})" in whole for switch in systems.load(key).switches)
    reader.fill("Search the rules", "INITIATIVE")
    assert 0 < len(reader.window.text.toPlainText()) < len(whole) / 2


def panel_for(user, key, **fields):
    user.window.workspace.library.add(systems.load(key).characters.model(name="Aria", **fields))
    user.window.go_to(CharactersPage)
    return open_panel(user)


def sample_panel(user, key):
    user.window.workspace.add_sample_characters(key)
    user.window.go_to(CharactersPage)
    return open_panel(user)


@pytest.mark.parametrize("key", systems.available())
def test_space_refills_nothing(user, key):
    player = sample_panel(user, key)
    meter, bar = next(iter(player.window.bars.items()))
    player.click(bar.accessibleName())
    spent = player.window.playing.player.meter(meter)
    for title in list(player.window.card._buttons):
        player.click(title)
        player.press("Space")
        assert player.window.card.isAncestorOf(player.focused()), title
    assert player.window.playing.player.meter(meter) == spent


def test_the_keyboard_stays_in_the_boxes_after_a_loss(player):
    player.click("Defense")
    player.type("5\t12")
    player.click("Lose 1 HP")
    assert player.focused().accessibleName() == "Your die"


@pytest.mark.parametrize(
    ("key", "fields", "word"),
    [
        ("wanderer", {}, "down"),
        ("sonder", {}, "down"),
        ("sdn", {"max_health": 9}, "downed"),
        ("sentius", None, "dead"),
        ("jorunis", None, "dead"),
    ],
)
def test_it_says_when_the_player_is_down(user, key, fields, word):
    player = sample_panel(user, key) if fields is None else panel_for(user, key, **fields)
    playing = player.window.playing
    health = next(each for each in playing.trackers if each.meter in ("hp", "health", "blood"))
    playing.change({health.meter: 1 - health.value})
    assert not player.sees(f" is {word}.")
    player.click(health.label)
    assert player.sees(f"{playing.player.name} is {word}.")
    QTest.mouseClick(player.find(health.label), RIGHT)
    assert not player.sees(f" is {word}.")


@pytest.mark.parametrize(
    ("roll", "typed", "seen"),
    [
        ("Attack", "3 12\t2", "(3 v 2)"),
        ("Defense", "3 12\t2", "(2 v 12)"),
        ("Defense", "3, 12, 2", "(2 v 12)"),
        ("Attack", "3 12 4\t2", "You roll 2 dice, not 3."),
        ("Attack", "3 21\t2", "Your die must be from 1 to 20"),
        ("Attack", "3\t2 9", "Type only the die that they keep."),
    ],
)
def test_it_takes_both_dice(player, roll, typed, seen):
    player.click(roll)
    player.type(typed)
    assert player.sees(seen)


def test_two_numbers_in_one_box_are_both_sides(user):
    player = panel_for(user, "wanderer")
    player.type("3 12")
    assert player.sees("(3 v 12)")


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("[X, 7, 2]\t1", "3 against 1"),
        ("10 5 2\tx 6 1 1", "2 against 3"),
        ("3 12", "3 against 12"),
        ("7 7 7 7\t1", "That is 4 dice, and your pool is 3."),
        ("7 7 11\t1", "11 is not on a d10"),
    ],
)
def test_sonder_takes_raw_dice(user, typed, seen):
    player = panel_for(user, "sonder", skills={"Body": 2, "Unarmed": 1})
    player.type(typed)
    assert player.sees(seen)


def test_an_own_ability_is_on_the_panel_with_what_to_type(user):
    own = [{"name": "Frostbolt", "roll": "Mind + Arcana"}]
    player = panel_for(user, "sonder", skills={"Mind": 6, "Arcana": 6}, own_abilities=own)
    assert "Mind + Arcana" in player.find("Frostbolt").toolTip()
    player.click("Use: Frostbolt")
    assert player.sees("12d10 at DC 6")
    player.click("/dice 10d10, then /dice 2d10")
    assert player.clipboard == "/dice 10d10"
    player.press("F8")
    assert player.clipboard == "/dice 2d10"
    player.type("X 6 " + "1 " * 10)
    assert player.sees("Mind + Arcana: 3 successes.")


@pytest.mark.parametrize("typed", ["3 17\t12", "3 17 12"])
def test_both_dice_of_an_assault_count_once_it_is_used_up(user, typed):
    player = panel_for(user, "wanderer", traits=["Assault"])
    player.click("Assault")
    player.type(typed)
    assert (player.sees("(17 v 12)"), player.window.playing.ticked) == (True, frozenset())
    player.fill("Your die", "4 9")
    assert not player.sees("(9 v")
