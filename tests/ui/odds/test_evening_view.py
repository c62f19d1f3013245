from rollkeeper.app.plans import library
from rollkeeper.app.plans.plan import Plan, Scene
from rollkeeper.ui.odds.evening_forecast import EveningForecast

WAIT = 90_000


def test_an_evening_is_forecast_and_a_fight_is_scaled(host, qtbot):
    scenes = [Scene(title="Road", narration="One.\nTwo.\nThree."), Scene(title="Lair", npcs=[{"name": "Drake"}])]
    kept = []
    view = EveningForecast(host.window, host.window.workspace, Plan(system="wanderer", scenes=scenes), kept.append)
    view.open()
    host.click("Stop")
    assert host.sees("Stopped before the last scene.")
    host.click("Forecast again")
    qtbot.waitUntil(lambda: not view.playing.is_running, timeout=WAIT)
    assert (host.sees("Road: 1 minute"), host.sees("in all for 2 players")) == (True, True)

    host.fill("Minutes for a fight", "1")
    host.click("Scale Lair")
    qtbot.waitUntil(lambda: not view.scaling.is_running, timeout=WAIT)
    assert (host.sees("No scaling meets the wish. The nearest is Drake (1 HP)"), kept) == (True, [])
    host.click("Use it", "Undo", "Close")
    assert [plan.scenes[1].npcs[0].keys for plan in kept] == [{"hp": "1"}, {}]


def test_the_editor_keeps_a_scaled_fight(host, qtbot):
    editor = host.battle.scene.plans.open_editor()
    editor.add(Plan(system="wanderer", scenes=[Scene(title="Lair", npcs=[{"name": "Drake", "keys": {"hp": "1"}}])]))
    host.click("Forecast")
    view = editor.findChild(EveningForecast)
    qtbot.waitUntil(lambda: bool(view.scenes), timeout=WAIT)
    host.fill("Party wins, %", "100")
    host.fill("Minutes for a fight", "16")
    host.click("Scale Lair")
    qtbot.waitUntil(lambda: not view.scaling.is_running, timeout=WAIT)
    assert host.sees("Lair now has Drake")
    host.click("Close")
    kept = library.Plans(host.window.workspace.database).everything()[editor.key]
    assert int(kept.scenes[0].npcs[0].keys["hp"]) > 1
