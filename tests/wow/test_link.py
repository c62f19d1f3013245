import xml.etree.ElementTree as ET

import pytest

from rollkeeper.app.game import exports
from rollkeeper.app.library import character_file
from rollkeeper.wow import chat, link, versions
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
    client.chat("/rollkeeper")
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
    for _ in range(550):
        client.system_message("Aria rolls 7 (1-20)")
    assert len(client["RollkeeperLinkWindow.box.text"].splitlines()) == 500
    client('control = true RollkeeperLinkWindow.box.scripts.OnKeyDown(nil, "C") wait(1)')
    assert client["RollkeeperLinkWindow.shown"] is False


def test_it_says_when_the_game_hides_chat(client):
    client("C_ChatInfo = {InChatMessagingLockdown = function() return true end}")
    copied(client)
    assert "hides chat" in client["RollkeeperLinkWindow.advice.text"]
    client('issecretvalue = function(value) return type(value) == "userdata" end')
    client('fire("CHAT_MSG_SYSTEM", newproxy()) fire("CHAT_MSG_SYSTEM", newproxy())')
    assert ["hides chat" in line for line in client["printed"]] == [True]


def test_the_key_binding(client, game):
    binding, _ = ET.parse(game.add_ons / link.NAME / "Bindings.xml").getroot()
    client(binding.text)
    assert (client["RollkeeperLinkWindow.shown"], bool(client[f"BINDING_NAME_{binding.get('name')}"])) == (True, True)


def test_load_says_what_stops_it(client, game):
    client.chat("/rollkeeper load")
    link.write_character(Flavour(game.client), exports.sheet_of(character_file.read(ARIA)), "Someone")
    link.install(Flavour(game.client))  # An update keeps the character.
    client.load_add_on(game.add_ons / link.NAME)
    client.chat("/rollkeeper load")
    assert client["calls"] == []
    client.chat("/rollkeeper load anyway")
    client("DiceMaster4 = nil")
    client.chat("/rollkeeper load")
    for line, words in zip(client["printed"], ("No character", "sent for Someone", "is in", "not loaded"), strict=True):
        assert words in line


@pytest.mark.parametrize(
    ("other", "short"),
    [("", "/rk"), ('SLASH_OPIE_CUSTOM_RINGS1 = "/RK"', None), ('hash_SlashCmdList = {["/RK"] = print}', None)],
)
def test_the_short_command_is_taken_only_where_it_is_free(game, other, short):
    link.install(Flavour(game.client))
    client = Client()
    client(other)
    client.load_add_on(game.add_ons / link.NAME)
    assert (client["SLASH_ROLLKEEPERLINK1"], client["SLASH_ROLLKEEPERLINK2"]) == ("/rollkeeper", short)


def client_with(folder, last_run, **tocs):
    for name, text in tocs.items():
        (add_on := folder / "Interface" / "AddOns" / name).mkdir(parents=True)
        (add_on / f"{name}.toc").write_bytes(text.encode())
    if last_run:
        (folder / "WTF").mkdir()
        (folder / "WTF" / "Config.wtf").write_bytes(f'SET a "1"\r\nSET lastAddonVersion "{last_run}"\r\n'.encode())
    return Flavour(folder)


@pytest.mark.parametrize(
    ("name", "last_run", "other", "listed"),
    [
        ("_retail_", None, "", "110005, 120100"),
        ("_retail_", 120205, "", "120205, 120100, 110005"),
        ("_retail_", 110207, "\ufeff##Interface:11507,110207 \r\n", "110207, 120100, 110005, 11507"),
        ("_classic_era_", None, "## Title: A\r## Interface: 50500, 11507\n", "11507, 120100, 110005, 50500"),
        ("_retail_", None, f"## Interface: {'9' * 5000}, 0\n12345", "110005, 120100"),
    ],
)
def test_it_lists_every_version_that_the_client_may_have(tmp_path, cli, name, last_run, other, listed):
    flavour = client_with(tmp_path / name, last_run, DiceMaster="## Interface: 110005\n", Other=other)
    for done in ("Installed", "Updated"):
        status, out, _ = cli("link", flavour.folder)
        assert (status, out.split()[0]) == (0, done)
        toc = (link.folder(flavour) / f"{link.NAME}.toc").read_text(encoding="utf-8")
        assert toc.startswith(f"## Interface: {listed}\n## Title")


@pytest.mark.parametrize(
    ("client", "marked", "refused", "no_codes"),
    [
        (None, "110005", True, True),
        (110107, "110005", False, False),
        (110200, "110005", False, True),
        (120001, "110005", True, True),
        (120001, "110207", True, False),
        (120100, "110005, 120001", False, False),
    ],
)
def test_what_an_old_dicemaster_cannot_do(tmp_path, client, marked, refused, no_codes):
    flavour = client_with(tmp_path / "_retail_", client, DiceMaster=f"## Interface: {marked}")
    warning = versions.dicemaster_warning(flavour)
    assert ("fork" in warning, "trait codes" in warning) == (refused, no_codes)


def test_the_command_names_what_is_wrong_with_a_folder(game, cli, tmp_path):
    (game.root / "_ptr_").mkdir()
    (tmp_path / "elsewhere").mkdir()
    (game.add_ons / link.NAME).write_text("A file is in the way.")
    before = set(tmp_path.rglob("*"))
    for folder, words in (
        (tmp_path / "missing", "is not a folder"),
        (game.save, "is not a folder"),
        (tmp_path / "elsewhere", "no World of Warcraft"),
        (game.root, f"Give {game.client}"),
        (game.add_ons, f"Give {game.client}"),
        (game.root / "_ptr_", "Start the game once"),
        (game.client, "cannot be created"),
    ):
        status, out, error = cli("link", folder)
        assert (status, out, words in error) == (1, "", True), error
    assert set(tmp_path.rglob("*")) == before
