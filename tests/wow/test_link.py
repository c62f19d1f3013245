import xml.etree.ElementTree as ET

import pytest

from rollkeeper.app import character_file, exports
from rollkeeper.wow import chat, link
from rollkeeper.wow.installs import Flavour
from tests.support import ARIA, cases
from tests.wow.client import Client


@pytest.fixture
def client(game):
    link.install(Flavour(game.client))
    made = Client()
    made.load_add_on(game.add_ons / link.NAME)
    return made


def copied(client):
    client.chat("/rk")
    assert client[
        "RollkeeperLinkWindow.shown and RollkeeperLinkWindow.box.focused and RollkeeperLinkWindow.box.selected"
    ]
    return client["RollkeeperLinkWindow.box.text"]


def test_it_takes_rolls_in_every_language_and_nothing_else(client):
    [case] = [each.values[0] for each in cases("rolls.toml") if "language" in each.id]
    for line in ["Aria has come online.", "Server restart in 10-15 minutes", *case["text"].splitlines()]:
        client.system_message(line)
    text = copied(client)
    assert len(text.splitlines()) == len(case["rolls"])
    assert [[roll.who, roll.value, roll.low, roll.high] for roll in chat.find_rolls(text)] == case["rolls"]


def test_its_numbers_tell_equal_rolls_from_repeated_ones(client, battle):
    fight = battle(start=False, live=True)
    for _ in range(3):
        client.system_message("Aria rolls 7 (1-20)")
        fight.paste(copied(client))
    assert [heard.doubt for heard in fight.state.tray] == ["", "", ""]


def test_it_shows_only_recent_rolls_and_closes_after_the_copy(client):
    client.system_message("Old rolls 1 (1-20)")
    client("now = now + 3600")
    assert copied(client) == ""
    for _ in range(150):
        client.system_message("Aria rolls 7 (1-20)")
    assert len(client["RollkeeperLinkWindow.box.text"].splitlines()) == 100
    client('control = true RollkeeperLinkWindow.box.scripts.OnKeyDown(nil, "C") timers[1]()')
    assert client["RollkeeperLinkWindow.shown"] is False


def test_it_says_when_the_game_hides_chat(client):
    client("C_ChatInfo = {InChatMessagingLockdown = function() return true end}")
    copied(client)
    assert "hides chat" in client["RollkeeperLinkWindow.advice.text"]
    client('issecretvalue = function(value) return type(value) == "userdata" end')
    client('fire("CHAT_MSG_SYSTEM", newproxy()) fire("CHAT_MSG_SYSTEM", newproxy())')
    assert ["hides chat" in line for line in client["printed"]] == [True]


def test_the_key_binding(client, game):
    [binding] = ET.parse(game.add_ons / link.NAME / "Bindings.xml").getroot()
    client(binding.text)
    assert (client["RollkeeperLinkWindow.shown"], bool(client[f"BINDING_NAME_{binding.get('name')}"])) == (True, True)


def test_load_says_what_stops_it(client, game):
    client.chat("/rk load")
    link.write_character(Flavour(game.client), exports.sheet_of(character_file.read(ARIA)), "Someone")
    link.install(Flavour(game.client))  # An update keeps the character.
    client.load_add_on(game.add_ons / link.NAME)
    client.chat("/rk load")
    assert client["calls"] == []
    client.chat("/rk load anyway")
    client("DiceMaster4 = nil")
    client.chat("/rk load")
    for line, words in zip(client["printed"], ("No character", "sent for Someone", "is in", "not loaded"), strict=True):
        assert words in line


@pytest.mark.parametrize(("flavour", "number"), [("_retail_", 110207), ("_classic_era_", 11507), ("_classic_", 120100)])
def test_the_interface_number_comes_from_the_other_add_ons(game, flavour, number):
    client = game.client.rename(game.root / flavour)
    link.install(Flavour(client))
    toc = (link.folder(Flavour(client)) / f"{link.NAME}.toc").read_text(encoding="utf-8")
    assert toc.startswith(f"## Interface: {number}\n")
