"""A whole profile by the ways that do not write the save."""

import pytest

from rollkeeper import systems
from rollkeeper.app.game import exports
from rollkeeper.app.library import character_file, importing
from rollkeeper.core.model import profile
from rollkeeper.share import long_text
from rollkeeper.wow import link, profile_steps, run_lines
from rollkeeper.wow.installs import Flavour
from tests.support import ARIA
from tests.wow.client import Client
from tests.wow.lua import load_code, load_save
from tests.wow.test_profiles import FREE_FORM, THORGAR

STORED = load_save(FREE_FORM.read_bytes())["profiles"][THORGAR]


@pytest.fixture
def thorgar():
    return importing.read_file(FREE_FORM).characters[1]


def send(route, client, game, character):
    sheet = exports.sheet_of(character)
    if route == "link":
        link.write_character(Flavour(game.client), sheet, client["player"])
        client.load_add_on(game.add_ons / link.NAME)
    for line in ["/rollkeeper load"] if route == "link" else run_lines.run_lines(sheet):
        client.chat(line)


@pytest.mark.parametrize("route", ["link", "run"])
def test_a_profile_arrives_while_playing(route, game, thorgar):
    send(route, client := Client(), game, thorgar)
    own = client["profile"]
    assert all(own["traits"][slot] | STORED["traits"][slot] == own["traits"][slot] for slot in range(5))
    assert (own["skills"], own["level"], own["charges"]["color"]) == (STORED["skills"], 7, [1, 0.25, 0.125])
    assert "ApplyConfig" in client["calls"]
    if route == "link":
        assert all(own[part] == STORED[part] for part in ("inventory", "recipes", "warbandNotes"))
    else:
        assert 'cannot carry: Inventory, Recipes and "warbandNotes"' in profile_steps.run_note(
            exports.sheet_of(thorgar)
        )


@pytest.mark.parametrize("route", ["link", "run"])
def test_the_imported_character_keeps_what_it_earned(route, game, thorgar):
    client = Client()
    client('player, profile.level, profile.inventory = "Thorgar", 8, {{name = "Loot"}}')
    send(route, client, game, thorgar.model_copy(update={"profile": thorgar.profile | {"armor": 6}}))
    assert [client[f"profile.{part}"] for part in ("level", "armor", "inventory")] == [8, 6, [{"name": "Loot"}]]


@pytest.mark.parametrize("route", ["link", "run"])
def test_another_systems_character_brings_its_profile(route, game):
    own = {"traits": [None, {"cooldown": "2T"}], "pet": {"name": "Moth"}}
    send(route, client := Client(), game, character_file.read(ARIA).model_copy(update={"profile": own}))
    assert (client["profile.traits[2].cooldown"], client["profile.pet.name"]) == ("2T", "Moth")
    assert "a battle" in client["profile.traits[1].desc"]


def test_a_missed_line_changes_nothing(thorgar):
    client = Client()
    before, lines = client["profile"], run_lines.run_lines(exports.sheet_of(thorgar))
    for line in lines[:3] + lines[4:]:
        client.chat(line)
    assert (client["profile"], client["printed"]) == (before, ["A line was missed."])


def test_codes_hold_traits_skills_and_items_and_import_again(thorgar):
    forms = exports.everything(thorgar, with_scripts=True)
    assert load_code(forms["skill_code"]) == STORED["skills"]
    assert load_code(forms["trait_codes"][3])["effects"] == STORED["traits"][3]["effects"]
    assert [load_code(code) for code in forms["item_codes"]] == [STORED["inventory"][n] for n in (1, 2, 3, 5, 17)]
    parts = importing.read_text("\n".join([*forms["trait_codes"], forms["skill_code"], *forms["item_codes"]]), "").parts
    again, notes = importing.with_parts(systems.load(thorgar.system).new_character({"name": "New"}), parts)
    assert (notes, again.profile["skills"]) == ([], thorgar.profile["skills"])
    assert [profile.text(again.profile, part, 5, "name") for part in ("traits", "inventory")] == [
        "Scarred Hide",
        "Smoked Eel",
    ]


def test_codes_leave_scripts_out_unless_asked(thorgar):
    forms = exports.everything(thorgar)
    assert list(load_code(forms["trait_codes"][3])["effects"]) == ["secret"]
    assert [effect["type"] for effect in load_code(forms["item_codes"][3])["effects"]] == ["message"]


def test_by_hand_names_what_it_leaves_out(thorgar):
    text = exports.as_text(thorgar, "text")
    for words in ("Range: 30 yards", "Cooldown: 5 minutes", "Modifiers", "its effects (buff and sound)", "Inventory"):
        assert words in text


def test_the_share_code_holds_what_a_host_needs(thorgar):
    [shared] = importing.read_text(exports.share_code(thorgar), "").characters
    assert (shared.profile["healthMax"], shared.profile["dice"]) == (18, "1D20+2")
    assert [trait["name"] for trait in shared.profile["traits"]] == [trait["name"] for trait in STORED["traits"]]


def test_the_long_text_imports_from_a_thread_and_names_a_missing_message(thorgar):
    messages = long_text.messages(thorgar)
    assert len(messages) > 1
    assert max(map(len, messages)) <= 2000
    found = importing.read_text("\nThorgar — Today at 20:01\n".join(reversed(messages)), "")
    assert ([each.profile for each in found.characters], found.notes) == ([thorgar.profile], [])
    assert "lacks number 1" in importing.read_text("\n".join(messages[1:]), "").notes[0]
