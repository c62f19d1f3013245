import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from rollkeeper import systems
from rollkeeper.ui.odds.page import OddsPage

WAIT = 60_000


def point_at(user, name):
    QApplication.sendEvent(user.find(name), QEvent(QEvent.Type.Enter))


def test_pointing_in_the_builder_says_what_would_change(user):
    user.click("Build a character")
    point_at(user, "Attacker")
    assert "you hit 47.5% → 64.1%" in user.notice
    for trait, holder in (("Debilitate", "the target"), ("Enfeeble", "each enemy"), ("Rally", "each ally")):
        point_at(user, trait)
        assert f": {holder} hits 48% → " in user.notice
    point_at(user, "Raise Mind")
    assert "15: 30% → 35%" in user.notice
    user.choose("Rules", "Rules: Sonder")
    user.click("New character", *["Raise Body"] * 4)
    point_at(user, "Raise Body")
    assert "One more point of Body" in user.notice
    for picker, choice, said in (("Chestplate", "Plate", "speed 5 → 3"), ("Weapon", "Sword", "you are hit")):
        box = user.find(picker)
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.findData(choice), 0))
        box.hidePopup()
        assert said in user.notice


def test_the_resolver_shows_the_odds(host):
    assert host.find("Target Gnoll 1").chance.short == "48% hit · 9% counter"
    host.click("Assault")
    assert host.find("Target Gnoll 2").chance.short == "82% hit · <1% counter"
    host.command("g1")
    assert host.sees("48% to hit, 9% with a follow-up, and 9% to be countered.")
    host.command("8 12")
    assert host.find("Inspiration for Aria").text() == "3 left\n40% better"
    assert host.json["combatants"]["Aria"]["uses"]["Assault"] == 2


def test_the_odds_view(user):
    user.click("Odds", "Attacker: Attacker")
    assert user.find("The attacker wins a duel").bars[0] == ("Acting first", pytest.approx(0.559885977023))
    ranked = [(item.text(0), item.text(1)) for item in user.find("Ranking").items]
    assert (ranked[0][0], ("No trait", "50.0%") in ranked, ranked[-1][0]) == ("Iron Hide", True, "Caretaker")
    user.click("Opponent: Iron Hide")
    assert (user.find("Ranking").items[0].text(0), user.find("Ranking").items[0].text(1)) == ("Iron Hide", "50.0%")


@pytest.mark.parametrize("key", systems.available())
def test_every_system_has_charts_and_takes_a_character(user, key):
    added = user.window.workspace.add_sample_characters(key).added
    user.click("Odds")
    user.choose("Rules", f"Rules: {systems.title(key)}")
    view = user.window.page(OddsPage).exact[key]
    before = [card.chart.bars for card in view.cards]
    for side, each in zip(systems.odds_form(key).sides, added, strict=False):
        user.menu(f"{side}: take from a character", user.window.workspace.library.characters[each].label)
    assert [card.chart.bars for card in view.cards] != before
    assert sum(share for _, share in view.cards[0].chart.bars) == pytest.approx(1)


def test_a_forecast_sharpens_stops_and_fits(host, qtbot):
    host.press("Ctrl+F")
    view = host.window.page(OddsPage).forecast
    host.click("Stop")
    host.fill("Battles", "900000")
    host.click("Forecast the battle")
    qtbot.waitUntil(lambda: view.tally is not None and view.tally.battles > 100, timeout=WAIT)
    host.click("Stop")
    assert (view.playing.is_running, host.sees("The party wins")) == (False, True)
    assert [label for label, _ in view.falls.chart.bars][2:] in (["Gnoll 1", "Gnoll 2"], ["Gnoll 2", "Gnoll 1"])
    slow = view.headline.text()
    host.fill("Seconds a turn", "40")
    assert view.headline.text() != slow

    host.fill("Minutes", "25")
    host.fill("Battles", "10")
    host.click("Find a fit")
    qtbot.waitUntil(lambda: not view.fitting.is_running, timeout=WAIT)
    assert host.sees("these come within")
    host.click("Use it")
    assert host.notice.startswith("The battle now has")
    host.click("Battle")
    assert not view.playing.is_running
    assert host.hp["Gnoll 1"] != 5


def test_a_forecast_folds_the_safe_and_says_what_cannot_be_met(user, qtbot):
    user.click("Battle")
    user.command("add Hero x4 party hp=60", "add Rat foes hp=1")
    user.press("Ctrl+F")
    view = user.window.page(OddsPage).forecast
    qtbot.waitUntil(lambda: view.tally is not None, timeout=WAIT)
    assert view.falls.chart.bars == [("All 4 players", 0), ("Rat", 1)]
    assert user.find("Seconds a turn").text() == "Guessed"
    user.fill("Minutes", "30")
    user.fill("Party wins, %", "50")
    user.click("Find a fit")
    qtbot.waitUntil(lambda: not view.fitting.is_running, timeout=WAIT)
    assert "odds can" in view.verdict.text()
    assert (view.verdict.text().endswith("The nearest:"), len(user.find_all("Use it"))) == (True, 1)


def test_with_nothing_to_forecast_it_says_what_is_needed(user):
    user.click("Odds", "Forecast")
    assert user.sees("someone standing on each of two sides")


def test_a_forecast_shows_what_phases_save_and_turns_them_on(user, qtbot):
    user.click("Battle")
    user.command("add Hero x14 party", "add Gnoll x8 foes mob=yes")
    user.click("Odds", "Forecast", "Stop")
    user.fill("Battles", "40")
    user.click("Forecast the battle")
    view = user.window.page(OddsPage).forecast
    qtbot.waitUntil(lambda: user.sees("which saves") and not view.saving.playing.is_running, timeout=WAIT)
    assert "saves nothing" not in view.saving.text.text()
    user.fill("Seconds a phase", "3600")
    assert "saves nothing" in view.saving.text.text()
    user.click("Turn phases on")
    qtbot.waitUntil(lambda: view.tally is not None and not view.playing.is_running, timeout=WAIT)
    assert (view.tally.has_phases, view.saving.card.isHidden(), view.saving.playing.is_running) == (True, True, False)


def test_a_forecasts_cards_have_their_room_before_anything_is_painted(user, qtbot):
    user.click("Battle")
    user.battle.open_sample("sentius")
    forecast, squeezed = user.window.page(OddsPage).forecast, []
    forecast.battles.setValue(40)
    cards = (forecast.wins, forecast.rounds, forecast.falls)
    forecast.playing.progressed.connect(
        lambda: squeezed.append([card for card in cards if card.chart.geometry().intersects(card.note.geometry())])
    )
    user.click("Odds", "Forecast")
    qtbot.waitUntil(lambda: bool(squeezed) and not forecast.playing.is_running, timeout=WAIT)
    assert not any(squeezed)
