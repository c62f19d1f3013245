import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollkeeper.app.game import exports
from rollkeeper.app.library import character_file
from rollkeeper.systems.wanderer.character import WandererCharacter
from rollkeeper.systems.wanderer.tables import RULES
from rollkeeper.wow import checklist, codes, dicemaster, lua_writer
from tests.support import FIXTURES
from tests.wow.lua import load_code, plain, runtime

CARETAKER = character_file.read(FIXTURES / "characters" / "legal-caretaker.json")


def sheet_with(*traits):
    return exports.sheet_of(WandererCharacter(name="Aria", traits=list(traits)))


@pytest.mark.parametrize("trait", RULES.traits, ids=lambda trait: trait.name)
def test_every_trait_code_loads_with_text_that_the_markup_leaves_alone(trait):
    loaded = load_code(codes.trait_codes(sheet_with(trait.name))[0])
    description = loaded.pop("desc")
    assert trait.text in description
    assert not re.search(r"[<>|]|[+-]\d| \d+ (HP|Health|Armou?r|Mana)", description)
    assert loaded == {
        "name": trait.name,
        "usage": f"USE{trait.uses}" if trait.uses else "PASSIVE",
        "icon": f"Interface/Icons/{trait.icon}",
        "range": "NONE",
        "castTime": "INSTANT",
        "cooldown": "NONE",
        "effects": [],
        "officers": [],
        "approved": False,
    }


def test_the_skill_code():
    header, *skills = load_code(codes.skill_code(exports.sheet_of(CARETAKER)))
    assert header == {"name": "Wanderer", "type": "header", "author": "Brén"}
    assert {s["name"]: s["rank"] for s in skills} == {
        "Strength": 0,
        "Finesse": 0,
        "Mind": 10,
        "Agility": 0,
        "Fortitude": 5,
    }
    assert len({skill["guid"] for skill in skills}) == 5
    assert {(s["maxRank"], s["expanded"], len(s["skillModifiers"])) for s in skills} == {(0, True, 0)}


def test_a_caretakers_five_heals():
    sheet = exports.sheet_of(CARETAKER)
    heal = load_code(codes.trait_codes(sheet)[1])
    assert (heal["usage"], "5 uses" in heal["desc"]) == ("USE5", True)
    assert load_code(codes.trait_codes(sheet, tidy=True)[1])["usage"] == "NONE"
    assert "<Unknown Usage>" in exports.as_text(CARETAKER, "codes")
    assert "count the rest in Rollkeeper): 3 Uses" in exports.as_text(CARETAKER, "text")


@pytest.mark.parametrize("name", ["a]]", '"Luck" \\ Ruin', "two\nlines", '",x=os.exit()--', "\\0001", "\x001"])
def test_an_awkward_name_loads_exactly(name):
    assert load_code(codes.trait_codes(sheet_with({"trait": "Heal", "name": name}))[0])["name"] == name


@given(
    st.recursive(
        st.text() | st.integers(-9999, 9999) | st.booleans(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text() | st.just("end"), inner, min_size=1),
        max_leaves=8,
    )
)
def test_any_literal_means_the_same_in_lua(value):
    assert plain(runtime().eval(lua_writer.literal(value).encode())) == value


def test_long_flavour_gives_way_to_the_rule():
    [slot] = sheet_with({"trait": "Heal", "name": "n" + "|" * 50, "description": "я|" * 2000}).slots
    table = dicemaster.trait_table(slot)
    assert (table["name"], len(table["desc"]) <= 2400, table["desc"].endswith(slot.rule)) == (
        "n" + "|" * 38,
        True,
        True,
    )
    assert "|" not in table["desc"].replace("||", "")
    assert len(dicemaster.limit_warnings(slot)) == 2


@pytest.mark.parametrize(
    ("icon", "path"),
    [
        ("spell_holy_heal", "Interface/Icons/spell_holy_heal"),
        (" Interface\\\\Icons\\\\INV_Sword_04.blp", "Interface/Icons/INV_Sword_04"),
        ("icons/large/inv_sword_04.jpg", "Interface/Icons/inv_sword_04"),
        ("135879", "135879"),
    ],
)
def test_icons(icon, path):
    assert dicemaster.icon_path(icon) == path


def test_the_checklist_follows_the_add_on():
    *traits, skills, bars = checklist.sections(sheet_with("Lucky", "Iron Hide", "Revive"))
    assert [step.value for section in traits for step in section.steps if step.label == "Use"] == [
        "Passive",
        "Passive",
        "1 Use",
    ]
    assert [step.value for step in skills.steps if step.label == "Name"] == [
        skill.name for skill in reversed(RULES.skills)
    ]
    assert [(step.label, step.value) for step in bars.steps] == [
        ("Maximum Health", "7"),
        ("Current Health", "7"),
        ("Resource Type", "(None)"),
        ("Enable Resource Bar", "on"),
        ("Resource Name", "Inspiration"),
        ("Maximum Resource", "4"),
    ]
