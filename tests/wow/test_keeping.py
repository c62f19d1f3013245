"""What a player set up in the game survives the save, the /run lines and Rollkeeper Link alike."""

import json
from dataclasses import replace

import pytest

from rollkeeper.app.game import exports
from rollkeeper.app.library import character_file, importing
from rollkeeper.core.model.export_sheet import Resource
from rollkeeper.systems.sdn.character import SdnCharacter
from rollkeeper.systems.wanderer.character import WandererCharacter
from rollkeeper.wow import checklist, codes, dicemaster, link
from rollkeeper.wow.installs import Flavour
from rollkeeper.wow.lua_writer import literal
from rollkeeper.wow.run_lines import run_lines
from rollkeeper.wow.save import Save
from tests.support import ARIA, FIXTURES
from tests.wow.client import Client
from tests.wow.lua import load_code, load_save

KEY = "Aria - Moon Guard"
UNAPPROVED = {"approved": False, "officers": []}
SYSTEMS = ("wanderer", "sonder", "sdn", "sentius", "jorunis")
LOST = 'loses its range (10YD), cast time (TURN1), cooldown (2T), effects (dice), approval and "fork" setting.'


def sheet_of(system):
    return exports.sheet_of(character_file.read(FIXTURES / "format-2" / f"{system}.json"))


def wanderer(*traits):
    return exports.sheet_of(WandererCharacter(name="Aria", traits=list(traits)))


def set_up(sheet):
    """The sheet's traits, each with settings that no other has."""
    own = {"castTime": "TURN1", "cooldown": "2T", "approved": 2, "officers": ["Durga", "Vel"]}
    return [
        dicemaster.trait_table(slot) | own | {"range": f"{n}0YD", "effects": {"setdice": {"value": f"D{n}"}}, "fork": n}
        for n, slot in enumerate(sheet.slots, 1)
    ]


def save_with(traits, skills=()):
    return f"DiceMaster4_Saved = {literal({'profiles': {KEY: {'traits': traits, 'skills': skills}}})}".encode()


@pytest.fixture
def send(game):
    """Gives the traits that all three routes leave, what Install said of them, and the serials that it moved."""

    def by_every_route(traits, sheet):
        save = Save(save_with(traits))
        said = [str(change) for change in save.install(KEY, sheet) if change.slot]
        saved = load_save(save.to_bytes())
        link.write_character(Flavour(game.client), sheet, "Aria")
        for lines in (run_lines(sheet), None):
            client = Client()
            client(f"profile.traits = {literal(traits)}")
            client.load_add_on(game.add_ons / link.NAME)
            for line in lines or [f"{client['SLASH_ROLLKEEPERLINK1']} load"]:
                client.chat(line)
            assert client["profile.traits"] == saved["profiles"][KEY]["traits"]
        return saved["profiles"][KEY]["traits"], said, saved.get("char", {}).get(KEY, {}).get("traitSerials")

    return by_every_route


@pytest.mark.parametrize("system", SYSTEMS)
def test_untouched_moved_reworded_renamed_and_replaced(send, system):
    sheet = sheet_of(system)
    before = set_up(sheet)
    assert send(before, sheet) == (before, [], None)

    after, said, serials = send(before[::-1], sheet)
    assert (after, serials, "loses" in "".join(said)) == (before, {1: 2, 2: 2, 4: 2, 5: 2}, False)

    first, name = sheet.slots[0], sheet.slots[0].name
    reworded = replace(sheet, slots=(replace(first, flavour="Other words."), *sheet.slots[1:]))
    after, said, serials = send(before, reworded)
    assert after == [before[0] | UNAPPROVED | {"desc": f"Other words.\n\n{first.rule}"}, *before[1:]]
    assert (said, serials) == ([f"Trait 1: {name} → {name}, new description. {name} loses its approval."], [2])

    after, said, _ = send([before[0] | {"name": "Old", "desc": "Another guild's."}, *before[1:]], sheet)
    assert (after, said) == ([dicemaster.trait_table(first), *before[1:]], [f"Trait 1: Old → {name}. Old {LOST}"])


@pytest.mark.parametrize("system", ["wanderer", "sentius", "jorunis"])
def test_a_slot_renamed_in_the_game_is_known_by_our_text(send, system):
    before = set_up(sheet := sheet_of(system))
    after, _, _ = send([trait | {"name": "Mine"} for trait in before[::-1]], sheet)
    assert after == [trait | UNAPPROVED for trait in before]


def test_an_sdn_power_is_known_by_its_name_or_its_text(send):
    def sdn(*powers):
        return exports.sheet_of(SdnCharacter(name="Aria", powers=[{"name": n, "text": text} for n, text in powers]))

    before = set_up(sdn(("Fly", "Up | away."), ("Hide", "Hide (passive): unseen."), ("Blank", "")))
    after, _, _ = send(before, sdn(("Hide", "Gone."), ("Soar", "Up | away."), ("Other", "")))
    assert [trait["range"] for trait in after] == ["20YD", "10YD", "NONE", "40YD", "50YD"]


def test_the_same_name_on_another_trait_is_a_replacement(send):
    before = set_up(wanderer({"trait": "Heal", "name": "Gift"}, "Heal All"))
    after, said, _ = send(before, wanderer({"trait": "Rally", "name": "Gift"}, "Heal All"))
    assert (after[0]["effects"], after[1], said) == ([], before[1], [f"Trait 1: Gift → Gift. Gift {LOST}"])


def test_a_trait_typed_by_hand_is_known_by_its_name_and_a_draft_pushes_none_out(send):
    before = [{"name": "Mine", "range": "MELEE"}, {"name": "iron hide ", "cooldown": "1T"}]
    after, said, _ = send(before, wanderer({"trait": "Iron Hide", "name": "Bark"}))
    assert (after[0]["name"], after[0]["cooldown"], after[1], "loses" in "".join(said)) == (
        "Bark",
        "1T",
        before[0],
        False,
    )


def test_an_icon_stored_as_a_number_is_no_edit_and_ours_is_a_string(send):
    sheet = wanderer({"trait": "Heal", "icon": "135879"})
    before = [set_up(sheet)[0] | {"icon": 135879}]
    assert send(before, sheet)[0] == before
    assert send([], sheet)[0][0]["icon"] == load_code(codes.trait_codes(sheet)[0])["icon"] == "135879"


def test_a_dry_run_names_what_will_be_lost(cli, game):
    skills = [{"name": "Brawn", "guid": "b"}, {"name": "Mind", "rank": 2, "maxRank": 10, "skillModifiers": ["b"]}]
    game.save.write_bytes(before := save_with(set_up(wanderer("Taunt")), [*skills, {"name": "Agility", "rank": 1}]))
    out = cli("install", ARIA, game.save, "--character", KEY, "--dry-run")[1]
    assert (f"Taunt {LOST}" in out, "Mind loses its cap of 10 and modifier from Brawn." in out) == (True, True)
    assert (out.count("loses"), game.save.read_bytes()) == (2, before)


def test_the_codes_say_what_they_cannot_do():
    text = exports.as_text(character_file.read(ARIA), "codes")
    for words in ("cannot keep a trait's range, cast time, cooldown, effects or approval", "11.2", "/reload"):
        assert words in text


def test_pipes_stay_single_by_hand():
    steps = checklist.sections(wanderer({"trait": "Heal", "name": "a|b", "description": "c||d"}))[0].steps
    assert (steps[1].value, steps[3].value[:5]) == ("a|b", "c||d\n")


@pytest.mark.parametrize(("maximum", "written", "warned"), [(8, 8, False), (9, 9, True), (101, 100, True)])
def test_a_resource_past_the_orbs(maximum, written, warned):
    sheet = replace(wanderer(), resource=Resource("Inspiration", "", maximum))
    assert (dicemaster.charge_fields(sheet)["max"], "Bar Skin" in checklist.bars(sheet).warning) == (written, warned)


@pytest.mark.parametrize(
    ("called", "system"),
    [
        (["Heal", "Skullsplitter"], None),
        (["Heal", "Rally", "Bellow", "Old Grudge"], None),
        (["Shield", "Faithful", "Heal"], None),
        (["Heal", "Rally", "Lucky", "Bellow"], "wanderer"),
        (["Shield", "Faithful", "Enkindled"], "sonder"),
    ],
)
def test_a_profile_is_ours_by_three_names(cli, game, called, system):
    game.save.write_bytes(save_with([{"name": name} for name in called], [{"name": "Strength", "rank": 3}]))
    _, out, _ = cli("import", game.save)
    assert [each["system"] for each in json.loads(out or "[]")] == [system or "dicemaster"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_profile_is_ours_by_one_trait_with_our_text(system):
    traits = [set_up(sheet_of(system))[0] | {"name": "Mine"}, {"name": "Heal"}]
    assert [each.system for each in importing.read_text(save_with(traits).decode(), "").characters] == [system]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_blank_character_is_known_again_by_our_text(system):
    sheet = exports.sheet_of(character_file.validate({"format": 1, "system": system, "name": "Aria"}, ""))
    found = importing.read_text(save_with(set_up(sheet)).decode(), "").characters
    assert [each.system for each in found] == [system if sheet.slots else "dicemaster"]


def test_the_games_line_break_is_read_as_one():
    assert Save(save_with([{"name": "A", "desc": "a|nb||n"}])).sheet(KEY).slots[0].flavour == "a\nb|n"
