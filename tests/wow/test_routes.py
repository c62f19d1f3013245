"""The save, the /run lines and Rollkeeper Link must all leave the same profile."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollkeeper.app.game import exports
from rollkeeper.app.library import character_file
from rollkeeper.systems.wanderer.character import WandererCharacter
from rollkeeper.wow import link
from rollkeeper.wow.installs import Flavour
from rollkeeper.wow.run_lines import run_lines
from rollkeeper.wow.save import Save
from tests.support import ARIA, CARETAKER, SAVE
from tests.wow.client import Client
from tests.wow.lua import load_save

SHEETS = [exports.sheet_of(character_file.read(path)) for path in (ARIA, CARETAKER)]
PROFILES = {"Aria - Moon Guard": "Default", "Cato - Area 52": "Cato - Area 52"}


def by_the_save(sheet, key):
    save = Save(SAVE.read_bytes())
    save.install(key, sheet)
    return load_save(save.to_bytes())["profiles"][key]


def run_all(lines, profile="Default"):
    client = Client(profile)
    for line in lines:
        assert line.startswith("/run ")
        assert not re.search(r"[|\x00-\x1f]|%[tTfF]", line)
        client.chat(line)
    return client


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
@pytest.mark.parametrize(("key", "profile"), PROFILES.items())
def test_the_three_routes_agree_and_can_be_repeated(game, sheet, key, profile):
    lines = run_lines(sheet)
    by_lines, by_link = run_all(lines * 2, profile), Client(profile)
    link.write_character(Flavour(game.client), sheet, "Aria")
    by_link.load_add_on(game.add_ons / link.NAME)
    by_link.chat("/rk load")
    by_link.chat("/rk load")
    for client in (by_lines, by_link):
        assert client["profile"] == by_the_save(sheet, key)
        assert client["calls"] == ["ApplyConfig", "UpdateSkills", "resetUses"] * 2
        assert client["DiceMasterSkillFrame.statusBarClickedPosition"] is None
    assert len(lines) <= 16


@settings(max_examples=40)
@given(
    st.text("a \\\"'%t|~^;#@$\n]я龍😀\x85", max_size=400),
    st.sampled_from(["", "135879", "1e5", "a/b", "Interface/X/y"]),
)
def test_any_flavour_survives_the_lines(text, icon):
    traits = [{"trait": "Heal", "name": text[:20], "description": text, "icon": icon}]
    sheet = exports.sheet_of(WandererCharacter(name=text[:30], traits=traits))
    assert run_all(run_lines(sheet))["profile"] == by_the_save(sheet, "Aria - Moon Guard")


def test_a_missed_or_doubled_line_changes_nothing():
    lines, untouched = run_lines(SHEETS[0]), Client()["profile"]
    doubled = [*lines[:-1], *lines[-2:]]
    for pasted in (doubled, *(lines[:missed] + lines[missed + 1 :] for missed in range(2, len(lines) - 1)), lines[-1:]):
        client = run_all(pasted)
        assert (client["profile"], client["printed"]) == (untouched, ["A line was missed."])


def test_an_earlier_characters_bars_do_not_stand_in_for_a_missed_line():
    lines = [line for line in run_lines(SHEETS[1]) if "function RKb" not in line]
    client = run_all([*run_lines(SHEETS[0]), *lines])
    assert client["profile"] == by_the_save(SHEETS[0], "Aria - Moon Guard")
    assert client["RKb"] is None
