import json

import pytest
from PySide6.QtWidgets import QLabel

from rollkeeper.systems.dicemaster.tables import PRESETS
from rollkeeper.ui.odds.page import OddsPage

THE_GUILDS = "dice attack d20\nband attack 6..17 target=-1\nband attack 18.. target=-2"


def tables(user):
    return user.window.workspace.encounter.state.rules.get("tables", "")


def odds(user, roll, count):
    return [user.find(f"{roll} band {number}: Odds", QLabel).text() for number in range(1, count + 1)]


@pytest.fixture
def at_form(user):
    user.click("Use my guild's own dice")
    return user


@pytest.fixture
def effort(user, monkeypatch):
    """Counts every key and click that the test makes."""
    counts = {"keys": 0, "clicks": 0}
    type_, click = user.type, user.click

    def typing(text):
        counts["keys"] += len(text)
        type_(text)

    def clicking(*names):
        counts["clicks"] += len(names)
        click(*names)

    monkeypatch.setattr(user, "type", typing)
    monkeypatch.setattr(user, "click", clicking)
    return counts


def test_from_first_launch_to_the_first_blow(user, effort):
    """Nothing here moves the keyboard by itself: each key goes wherever the window has put the focus."""
    user.click("Use my guild's own dice")
    user.type("6\t17\t-1\t\t\t\t\t18\t\t-2")
    assert odds(user, "Attack", 2) == ["60%", "15%"]
    assert user.sees("Anything else does nothing: 25%")
    user.type("\n")
    assert tables(user) == THE_GUILDS
    user.type("Aria, Bren, Gnoll x2\n")
    user.click("Start with phases")
    assert user.json["acting"] == ["Aria", "Bren"]
    user.type("g1 18\n")
    assert user.hp["Gnoll 1"] == 8
    assert effort == {"keys": 46, "clicks": 2}


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_one_click(at_form, name):
    at_form.click(name, "Done")
    assert tables(at_form) == PRESETS[name]


def test_the_odds_follow_the_difficulty_and_the_dice_box(at_form):
    at_form.click("Meet or beat")
    assert odds(at_form, "Attack", 1) + odds(at_form, "Defend", 1) == ["45%", "55%"]
    at_form.fill("Difficulty", "16")
    at_form.fill("Odds for a dice box of", "1d20+2")
    assert odds(at_form, "Attack", 1) == ["35%"]


def test_overlaps_and_gaps_are_warned_of_and_still_played(at_form):
    at_form.click("Fixed bands")
    at_form.fill("Attack band 1: To", "15")
    assert at_form.sees("gap at 16 to 17")
    at_form.fill("Attack band 1: To", "19")
    assert (at_form.sees("overlap at 18 to 19"), odds(at_form, "Attack", 2)) == (True, ["70%", "5%"])
    at_form.click("Remove Defend", "Remove Attack band 2", "Done")
    assert tables(at_form) == "dice attack d20\nband attack 6..19 target=-1"


def test_a_band_that_cannot_be_read_is_named_and_stays_in_the_form(at_form):
    at_form.type("6\t17\t1\n")
    assert at_form.sees("Attack, band 1: Say which way HP goes: -1 for damage")
    at_form.press("Escape")
    assert (at_form.sees("Close again"), tables(at_form)) == (True, "")
    at_form.fill("Attack band 1: Target's HP", "-1")
    at_form.click("Armour stops no damage.")
    at_form.press("Escape")
    assert (at_form.front, tables(at_form)) == (at_form.window, "dice attack d20\nband attack 6..17 target=-1")


def test_a_form_that_was_not_touched_changes_nothing_and_the_presets_are_offered(at_form):
    at_form.click("Done")
    assert tables(at_form) == ""
    at_form.type("Aria, Gnoll x1\n")
    at_form.click("Dice: Opposed")
    assert tables(at_form) == PRESETS["Opposed"]


def test_tables_are_kept_as_a_preset_and_shared_as_a_file(at_form, file_dialogs):
    at_form.click("Opposed")
    at_form.fill("Attack band 1: Says", "He cries “<b>Ow</b>”: x=1")
    at_form.fill("Preset name", "Ours")
    at_form.click("Keep")
    ours = tables(at_form)
    assert 'say="He cries ""<b>Ow</b>"": x=1"' in ours
    at_form.menu("Presets", "Save these rules")
    at_form.click("Fixed bands")
    at_form.menu("Presets", "Ours")
    assert not at_form.find_all("Defend: name")
    at_form.menu("Presets", "Our rulings")
    assert tables(at_form) == ""
    at_form.menu("Presets", "Open a file")
    assert tables(at_form) == ours

    data = json.loads(file_dialogs[0].read_text(encoding="utf-8"))
    data["rules"]["tables"] = "dice attack d20\nband attack 17..6"
    file_dialogs[0].write_text(json.dumps(data), encoding="utf-8")
    at_form.menu("Presets", "Open a file")
    assert at_form.sees("Line 2 of the roll tables, `band attack 17..6`: The range 17..6 runs backwards")
    assert tables(at_form) == ours


def test_a_trait_is_tied_to_a_roll_in_the_form(at_form, tmp_path):
    sheet = tmp_path / "aria.json"
    sheet.write_text(json.dumps({"system": "dicemaster", "name": "Aria", "profile": {"traits": [{"name": "Cleave"}]}}))
    at_form.click("Fixed bands", "Done")
    at_form.command(f'add Aria party sheet="{sheet}"')
    at_form.menu("Battle menu", "House rules")
    at_form.choose("Cleave", "Attack")
    at_form.click("Done")
    assert tables(at_form) == PRESETS["Fixed bands"] + "\ntie cleave attack"


def test_an_event_of_another_system_is_kept(host):
    host.click("Characters", "Use my guild's own dice", "Done")
    assert (host.battle.system, host.hp) == ("dicemaster", {})
    assert "wanderer" in [event.system for event in host.window.workspace.events()]


def test_a_forecast_and_a_recap_in_the_window(at_form, qtbot):
    at_form.click("Fixed bands", "Done")
    at_form.command("add Aria party", "add Gnoll foes hp=2", "start", "gnoll 7")
    at_form.press("Ctrl+F")
    view = at_form.window.page(OddsPage).forecast
    qtbot.waitUntil(lambda: view.tally is not None and view.tally.battles > 20, timeout=60_000)
    assert at_form.sees("The party wins")
    view.playing.cancel()
    at_form.click("Events")
    shown = " ".join(each.text() for each in at_form.window.findChildren(QLabel) if each.isVisible())
    assert "Aria attacks Gnoll (7). Gnoll takes 1 damage." in shown
