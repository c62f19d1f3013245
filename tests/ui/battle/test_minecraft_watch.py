from pathlib import Path

import pytest

from rollkeeper.app.game import minecraft_log

ATTACK, DEFENSE = "Brén rolled Body + Melee [X, 9, 2]", "Ogre rolled Body + Athletics [7, 1]"


def line(text, clock="20:01:02"):
    return f"[{clock}] [Render thread/INFO]: [System] [CHAT] {text}\r\n"


def add(path, text):
    with path.open("ab") as stream:
        stream.write(text.encode())


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    path = tmp_path / ".minecraft" / "logs" / "latest.log"
    path.parent.mkdir(parents=True)
    add(path, line(ATTACK, "19:00:00"))
    return path


@pytest.fixture
def host(user, log):
    user.click("Battle")
    user.choose("Rules", "Rules: Sonder")
    user.command("add Brén party Body=2 Melee=1 weapon=Sword", "add Ogre foes Body=2 weapon=Sword", "start now")
    user.menu("Battle menu", "Rolls from chat", "Follow Minecraft")
    return user


def test_rolls_are_taken_as_they_come_and_after_a_restart(host, log, qtbot):
    host.command("attack Ogre")
    host.battle.minecraft.poll()
    assert set(host.json["waiting"]) == {"Brén", "Ogre"}
    add(log, line(ATTACK.replace("X", "§aX§r")))
    qtbot.waitUntil(lambda: set(host.json["waiting"]) == {"Ogre"})
    log.rename(log.with_name("old.log"))
    host.battle.minecraft.poll()
    add(log, line("Welcome", "20:05:00") * 5 + line(DEFENSE, "20:05:01"))
    qtbot.waitUntil(lambda: host.hp["Ogre"] == 20)


def test_an_early_roll_waits_and_a_near_miss_is_shown(host, log):
    add(log, line(ATTACK) + line("Brén has rolled Body+Melee: 9 2 1"))
    host.battle.minecraft.poll()
    assert "Body+Melee: 9 2 1" in host.notice
    host.command("attack Ogre")
    assert (set(host.json["waiting"]), len(host.battle.controller.state.tray)) == ({"Brén", "Ogre"}, 1)
    host.menu("Battle menu", "Rolls from chat", "Stop following")
    assert not host.battle.minecraft.timer.isActive()


@pytest.mark.parametrize(
    "start", ["<Eve> ", "[Not Secure] <Eve> ", "* Eve ", "[Eve] ", "Eve: ", "<Eve> " + line("").strip() + " "]
)
def test_a_players_words_are_never_a_roll(start):
    assert minecraft_log.read([line(start + ATTACK)]).rolls == []


def test_half_a_line_waits_for_its_end(log):
    tail, text = minecraft_log.Tail(log), line(DEFENSE)
    assert tail.new_lines() == []
    add(log, text[:50])
    assert tail.new_lines() == []
    add(log, text[50:])
    assert [roll.dice for roll in minecraft_log.read(tail.new_lines()).rolls] == [(7, 1)]
