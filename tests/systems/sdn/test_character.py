import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollkeeper import systems
from rollkeeper.app.game import exports
from rollkeeper.app.library import character_file, importing
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.model.character import standing
from rollkeeper.systems.sdn.character import SdnCharacter
from rollkeeper.systems.sdn.tables import ATTRIBUTES
from rollkeeper.wow import dicemaster, markup
from tests.support import PROFILES

SDN = systems.load("sdn")
SAMPLES = sorted((PROFILES / "sdn").glob("*.json"))
ADDING = {"name": "Gifted", "adds_power": True}


def hero(scores=(8, 1, 1, 1, 1), **keys):
    usual = {"name": "Ace", "max_health": 10, "traits": ["Bold", "Quick"], "powers": ["Zap"]}
    return SdnCharacter(**{"attributes": dict(zip(ATTRIBUTES, scores, strict=True)), **usual, **keys})


CROWDED = hero(
    npc=True,
    level=12,
    traits=[ADDING, "B", {"name": "C", "text": "Two\nlines"}, {"name": "D", "text": "More", "when_injured": True}],
    powers=["E", {"name": "F", "text": "One\n\nand two"}],
    defence_attribute="Charisma",
    defence_bonus=-2,
    damage_die=12,
    damage_bonus=-9,
    actions=2,
)
EVERYONE = [*map(character_file.read, SAMPLES), CROWDED]


@pytest.mark.parametrize(
    ("character", "verdict", "words"),
    [
        (hero(), "ready", ""),
        (hero((4, 3, 3, 2, 1)), "illegal", "8 points are spent"),
        (hero((4, 3, 1, 1, 1)), "ready", "2 points still to spend"),
        (hero((9, 9, 9, 9, 9), level=2, powers=["A", "B"]), "ready", ""),
        (hero((9, 9, 9, 9, 9), npc=True, traits=[], powers=[]), "ready", ""),
        (hero((8, 0, 1, 1, 1)), "illegal", "Intellect is 0"),
        (hero(attributes={"combat": 8, "COMBAT": 8}), "illegal", "given twice"),
        (hero(attributes={"Combat": 8, "Vigur": 1}), "illegal", 'Did you mean "Vigour"'),
        (hero(max_health=None), "draft", "Maximum Health is needed"),
        (hero(max_health=0), "illegal", "from 1 to"),
        (hero(level=0), "illegal", "Level is 0"),
        (hero(traits=["Bold"]), "draft", "1 trait still"),
        (hero(traits=["A", "B", "C"]), "illegal", "2 traits, not 3"),
        (hero(powers=["A", "B"]), "illegal", "unless a trait adds one"),
        (hero(traits=[ADDING, "B"]), "draft", "1 power still"),
        (hero(traits=[ADDING, "B"], powers=["A", "B"]), "ready", ""),
        (hero(defence_attribute="Luck"), "illegal", "no attribute"),
    ],
)
def test_example_1_and_the_creation_rules(character, verdict, words):
    found = SDN.characters.problems(character)
    assert (standing(found), bool(found)) == (verdict, bool(words))
    assert words in " ".join(each.message for each in found)


def test_health_is_never_prefilled():
    assert (SdnCharacter().max_health, SDN.characters.battle_sheet(None)) == (None, {})


def test_a_bad_file_names_the_place():
    with pytest.raises(InputError, match="damage_die: should be a whole number"):
        character_file.parse(json.dumps({"system": "sdn", "damage_die": "big"}), "file")


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_the_samples_are_legal(cli, path):
    assert cli("check", path)[0] == 0


@pytest.mark.parametrize("character", EVERYONE, ids=lambda each: each.name)
def test_dicemaster_round_trip(character):
    sheet = SDN.characters.export_sheet(character)
    assert (len(sheet.slots), sheet.health) == (5, character.max_health)
    for slot in sheet.slots:
        shown = markup.preview(slot)
        assert ("".join(run.text for run in shown.runs), shown.warnings) == (dicemaster.description(slot), ())
    everything = exports.everything(character)
    parts = importing.read_text("\n".join([*everything["trait_codes"], everything["skill_code"]]), "codes").parts
    back, notes = importing.with_parts(SdnCharacter(name=character.name), parts * 2)
    assert (back.model_dump(), notes) == (character.model_dump(), [])


def test_a_save_round_trip(cli, game):
    assert cli("install", SAMPLES[0], game.save, "--character", "Aria - Moon Guard")[0] == 0
    [back] = [each for each in importing.read_file(game.save).characters if each.system == "sdn"]
    assert SDN.characters.battle_sheet(back) == SDN.characters.battle_sheet(EVERYONE[0])


def test_other_systems_slots_are_not_claimed():
    for path in (PROFILES / "wanderer" / "aria.json", PROFILES / "sonder" / "maren.json"):
        assert SDN.characters.adopt(exports.sheet_of(character_file.read(path)), None).slots == 0


def test_a_forms_table_gives_attributes():
    [found] = importing.read_text("Name,Traits,Combat,Mobility,Vigour\nAce,,4,3,3\n", "form").characters
    assert (found.system, list(found.scores.values())) == ("sdn", [4, 1, 3, 3, 1])


@pytest.mark.parametrize("character", [hero(), CROWDED], ids=["plain", "crowded"])
def test_share_round_trip(character):
    [back] = importing.read_text(exports.sign_up_line(character), "chat").characters
    [whole] = importing.read_text(exports.share_code(character), "chat").characters
    assert (back.scores, whole.model_dump()) == (character.scores, character.model_dump())


_NUMBERS = st.integers(-9999, 9999)
_ABILITIES = st.lists(st.fixed_dictionaries({"name": st.text(max_size=60), "text": st.text(max_size=300)}), max_size=8)


@settings(max_examples=15)
@given(st.tuples(*[_NUMBERS] * 5), _NUMBERS, _NUMBERS, _ABILITIES, _ABILITIES)
def test_any_sheet_can_be_shared_and_exported(scores, level, die, traits, powers):
    character = hero(scores, level=level, damage_die=die, traits=traits, powers=powers)
    code = exports.share_code(character)
    [back] = importing.read_text(code, "chat").characters
    assert (len(code) <= 255, back.scores, back.level) == (True, character.scores, level)
    assert len(exports.everything(character)["trait_codes"]) == 5
