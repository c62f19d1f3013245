"""The window is killed in a process of its own, and a new one opens on its data."""

import multiprocessing

import pytest

from tests.ui.shell import victim


@pytest.fixture
def killed_in(launch, tmp_path):
    def reopen(moment):
        context = multiprocessing.get_context("spawn")
        heard, told = context.Pipe(duplex=False)
        process = context.Process(target=victim.play, args=(tmp_path / "Björn's data", moment, told))
        process.start()
        told.close()
        try:
            assert heard.poll(120)
            shown = heard.recv()
        finally:
            process.kill()
            process.join()
            heard.close()
        user = launch()
        assert user.window.current is user.battle
        assert victim.on_screen(user) == shown
        return user

    return reopen


def test_in_mid_phase(killed_in):
    user = killed_in(victim.mid_phase)
    state = user.battle.controller.state
    assert [(die.roller, die.value) for die in state.tray] == [("Stranger", 9)]
    table = {line[0]: line for line in victim.on_screen(user)["table"]}
    assert table["Brén"][2:] == ("Gnoll 1", "", "proposed")
    assert (table["Aria"][2:4], table["Dagna"][3]) == (("Gnoll 2", "18 v ?"), "17 v 4")
    user.paste(victim.CHAT)
    assert user.battle.controller.state == state
    user.command("roll g2 3")
    assert user.hp["Gnoll 2"] == 4
    user.press("Ctrl+Z")
    assert user.battle.controller.state == state


def test_in_mid_scene(killed_in):
    user = killed_in(victim.mid_scene)
    assert user.sees("The churchyard")
    user.press("F10")
    assert user.clipboard.startswith("/raid The bell tolls")
    user.command("hp Gravedigger -9")
    user.press("F10")
    assert user.clipboard.startswith("/raid The gravedigger leans on his spade.")
    assert "Hounds" not in user.hp
    user.command("next", "next")
    assert (user.json["round"], user.hp["Hounds"]) == (2, 3)
    user.click("Next scene")
    assert "Maren" in user.hp
