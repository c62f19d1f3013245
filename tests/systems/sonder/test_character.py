import json

import pytest

from rollkeeper.app.game import exports
from rollkeeper.app.library import character_file, importing
from rollkeeper.systems.sonder.character import SonderCharacter
from rollkeeper.systems.sonder.loadout import Loadout
from rollkeeper.wow import link, markup
from rollkeeper.wow.installs import Flavour
from tests.support import PROFILES
from tests.wow.client import Client
from tests.wow.lua import load_code, load_save

SAMPLES = sorted((PROFILES / "sonder").glob("*.json"))
BREN = {"format": 1, "system": "sonder", "name": "Brén", "skills": {"Body": 3, "Melee": 2, "Athletics": 2}}
BREN |= {"focus": {"Melee": 1}, "weapon": "Sword", "armour": "Plate"}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"skills": {"body": 11}}, "skills.Body: Body is 11"),
        ({"skills": {"Mele": 1}}, 'Did you mean "Melee"?'),
        ({"focus": {"Melee": 3}}, "from 0 to 2"),
        ({"focus": {"Body": 1}}, "no sub-skill"),
        ({"budget": 6}, "7 points are spent; the host allows 6"),
        ({"weapon": "Sord"}, 'Did you mean "Sword"?'),
        ({"armour": "Plait"}, 'Did you mean "Plate"?'),
        ({"offhand": "Daggers"}, "two light weapons"),
        ({"weapon": "Rapier", "offhand": "Daggers", "shield": True}, "no hand for a shield"),
        ({"weapon": "Unarmed", "offhand": "Unarmed"}, "martial trait"),
        ({"armour": "", "rare": "magic"}, "needs a chestplate"),
        ({"abilities": ["Sprnt"]}, 'Did you mean "Sprint"?'),
        ({"own_weapons": [{"name": "sword"}]}, "already taken"),
        ({"own_abilities": [{"name": "Hex", "roll": "Mind + Luck"}]}, "not a pool"),
        ({"own_abilities": [{"name": "Hex", "range": "far"}]}, "number of blocks"),
    ],
)
def test_each_problem_is_named(change, words):
    [problem] = character_file.problems(character_file.validate(BREN | change, ""))
    assert (problem.severity, words in str(problem)) == ("illegal", True)


def test_the_contracts_example_is_legal_and_gives_its_numbers():
    bren = character_file.validate(BREN | {"rare": "magic"}, "")
    kit = Loadout.of(bren)
    assert (character_file.problems(bren), kit.speed, kit.armour_class) == ([], 3, "AC 2 physical, 3 magic, 1 faith")
    assert [(pool.name, pool.dice, pool.dc) for pool in (*(s.pool for s in kit.strikes()), *kit.defenses())] == [
        ("Body + Melee", 5, 6),
        ("Body + Athletics", 5, 6),
        ("Body + Dexterity", 3, 6),
    ]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_every_route_into_dicemaster_and_back(cli, game, path):
    original, exported = character_file.read(path), json.loads(cli("export", path, "--json")[1])
    sheet = exports.sheet_of(original)
    assert cli("install", path, game.save, "--character", "Aria - Moon Guard")[0] == 0
    saved = load_save(game.save.read_bytes())["profiles"]["Aria - Moon Guard"]
    assert (saved["healthMax"], saved["traits"][1]["name"]) == (24, original.armour)
    assert [skill["name"] for skill in load_code(exported["skill_code"]) if "type" in skill] == [
        "Main skills",
        "Sub-skills",
    ]
    assert [warning for slot in sheet.slots for warning in markup.preview(slot).warnings] == []

    by_lines, by_link = Client(), Client()
    for line in exported["run_lines"]:
        by_lines.chat(line)
    link.write_character(Flavour(game.client), sheet, "Aria")
    by_link.load_add_on(game.add_ons / link.NAME)
    by_link.chat("/rk load")
    assert by_lines["profile"] == by_link["profile"] == saved | {"charges": {"enable": False}}

    again = importing.read_file(game.save).characters[0]
    kept = ("weapon", "offhand", "shield", "armour", "rare", "focus", "enkindled")
    assert again.model_dump(include=set(kept)) == original.model_dump(include=set(kept))
    assert again.skills == {name: rank for name, rank in original.skills.items() if name not in original.own_skills}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_share_code_carries_the_build(path):
    original = character_file.read(path)
    [shared] = importing.read_text(code := exports.share_code(original), "").characters
    assert (len(code) <= 255, Loadout.of(shared).strikes(), Loadout.of(shared).defenses()) == (
        True,
        Loadout.of(original).strikes(),
        Loadout.of(original).defenses(),
    )
    assert (shared.skills, shared.armour, shared.rare) == (original.skills, original.armour, original.rare)
    assert (list(shared.all_abilities), character_file.problems(shared)) == (list(original.all_abilities), [])


def test_an_own_weapon_goes_with_the_code():
    own = SonderCharacter(name="A", weapon="Anchor", own_weapons=[{"name": "Anchor", "power": "heavy"}])
    assert Loadout.of(importing.read_text(exports.sign_up_line(own), "").characters[0]).weapon.power == "heavy"


def test_a_sign_up_line():
    [bren] = importing.read_text("Brén: Sword and shield, Plate, Body 3, Melee 2", "").characters
    assert (bren.system, bren.weapon, bren.shield, bren.skills) == ("sonder", "Sword", True, {"Body": 3, "Melee": 2})


def test_installing_leaves_nothing_of_an_earlier_build(cli, game, tmp_path):
    (path := tmp_path / "bren.json").write_text(json.dumps(BREN))
    cli("install", path, game.save, "--character", "Cato - Area 52")
    [cato] = [each for each in importing.read_file(game.save).characters if each.name == "Cato"]
    assert (cato.system, cato.weapon, cato.abilities, b"Frenzy" in game.save.read_bytes()) == (
        "sonder",
        "Sword",
        [],
        False,
    )
