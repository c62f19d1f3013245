import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollkeeper.app.game import exports
from rollkeeper.app.library import bestiary, character_file, importing
from rollkeeper.core.common.errors import InputError, Refusal
from rollkeeper.core.model.character import standing
from rollkeeper.core.model.export_sheet import ExportSheet, Skill, SkillGroup, Slot
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.systems.sentius.character import ENTRIES, SentiusCharacter
from rollkeeper.systems.sentius.sheet import amend_sheet, as_options, read_sheet
from rollkeeper.systems.sentius.system import SYSTEM
from rollkeeper.systems.sentius.tables import RANKS, RULES
from rollkeeper.wow import dicemaster, markup
from tests.support import PROFILES

FILES = sorted((PROFILES / "sentius").glob("*.json"))
ILSE = json.loads(FILES[0].read_text(encoding="utf-8"))


def ilse(**changes):
    return character_file.validate({**ILSE, **changes}, "ilse")


def uncapped(character):
    """The problems, without the provisional warnings that a skill outranks its abilities."""
    return [each for each in SYSTEM.characters.problems(character) if "limit it to" not in each.message]


def whole(character):
    return SYSTEM.characters.battle_sheet(character) | {
        "abilities": list(map(character.playable().rank, RULES.abilities))
    }


def test_ancestry_sets_the_abilities():
    own = ilse(ancestry="red caps").playable()
    assert [own.bonus(name) for name in ("Agility", "Reasoning", "Strength", "Bow")] == [4, 0, 2, 0]
    assert {SentiusCharacter().bonus(name) for name in RULES.abilities} == {2}


def test_other_spellings():
    own = ilse(skills={"resistance (physical)": "D6+6", "STAMINA": "master"}, health_die=10)
    assert (uncapped(own), own.as_spelt().skills) == (
        [],
        {"Physical Resistance": "Expert", "Stamina Resistance": "Master"},
    )


@pytest.mark.parametrize(
    ("changes", "severity", "words"),
    [
        ({"ancestry": "Sprigan"}, "illegal", 'Did you mean "Spriggan"'),
        ({"size": "Huge"}, "illegal", "no size"),
        ({"skills": {"Cooking": "Expert"}}, "illegal", "no skill"),
        ({"skills": {"Bow": "Great"}}, "illegal", "no rank"),
        ({"skills": {"Bow": "Expert", "bow": "Master"}}, "illegal", "twice"),
        ({"skills": {"Bow": "Legendary"}}, "warning", "later dropped"),
        ({"abilities": {"Agility": "Expert"}}, "warning", "is Apprentice, not Expert"),
        ({"health_die": "d20"}, "illegal", "not d20"),
        ({"grit_die": 8}, "illegal", "Grit die is d6"),
        ({"armor_rating": -1}, "illegal", "from 0"),
        ({"armor_die": None}, "missing", "Armor die"),
        ({"melee_defense": None}, "missing", "Melee Defense"),
        ({"weapons": ["Blade 6"]}, "illegal", "1–5 Wounds, not 6"),
        ({"weapons": ["Missile"]}, "missing", "7–9"),
        ({"weapons": [{"type": "Wand"}]}, "illegal", "type of weapon"),
        ({"weapons": [{"type": "Slug", "rof": 0}]}, "illegal", "rate of fire"),
        ({"weapons": [{"type": "Slug", "traits": ["Linkd"]}]}, "illegal", "Linked"),
    ],
)
def test_creation_rules(changes, severity, words):
    [problem] = uncapped(ilse(**changes))
    assert (problem.severity, words in problem.message) == (severity, True)


@pytest.mark.parametrize(
    ("changes", "words"), [({"health_die": "big"}, 'such as "d8"'), ({"weapons": ["Wand 3"]}, "Wand")]
)
def test_a_file_that_cannot_be_read(changes, words):
    with pytest.raises(InputError, match=words):
        ilse(**changes)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_sample_comes_back_from_a_save(path, cli, game):
    own = character_file.read(path)
    assert standing(character_file.problems(own)) == "ready"
    assert cli("install", path, game.save, "--character", f"{own.name} - Moon Guard")[0] == 0
    [back] = [each for each in importing.read_file(game.save).characters if each.name == own.name]
    assert (whole(back), uncapped(back)) == (whole(own), [])


def test_only_our_own_text_is_recognised():
    slots = tuple(Slot(name, "Weapon: Slug 3.", "", "", None) for name in ("Weapons", "Skills", "Sentius"))
    theirs = ExportSheet("Aria", "", slots, (SkillGroup("", (Skill("Strength", "", "", 4),)),))
    adopted = SYSTEM.characters.adopt(theirs, None)
    assert (adopted.slots, adopted.skills, len(adopted.unrecognised)) == (0, 0, 4)
    assert SYSTEM.characters.adopt(theirs, ilse()).character.rank("Strength") == "Professional"
    ours = SYSTEM.characters.export_sheet(ilse()).slots[3]
    edited = replace(theirs, slots=(replace(ours, rule=ours.rule.replace("Health die: d8", "Health die: lots")),))
    assert SYSTEM.characters.adopt(edited, None).unrecognised == ('Health die "lots"',)


_numbers = st.integers(-2, 13) | st.sampled_from([99, 9999])
_weapons = st.fixed_dictionaries(
    {
        "name": st.text(max_size=50) | st.sampled_from(["Mk 5 Armor-piercer", "<HP> 3 Health", "a;b:c|d."]),
        "type": st.sampled_from([*RULES.weapons, "Wand"]),
        "wounds": st.none() | _numbers,
        "rof": _numbers,
        "armor_piercing": _numbers,
        "traits": st.lists(st.sampled_from([*RULES.traits, "Odd"]), max_size=4),
    }
)
_sheets = st.fixed_dictionaries(
    {"weapons": st.lists(_weapons, max_size=8)},
    optional={
        **dict.fromkeys(ENTRIES, _numbers),
        "ancestry": st.sampled_from([*RULES.ancestries, "Elf"]),
        "vehicle": st.sampled_from(["", *RULES.vehicles, "cart"]),
        "shield": st.booleans(),
        "npc": st.booleans(),
        "skills": st.dictionaries(st.sampled_from([*RULES.skills, "Odd"]), st.sampled_from([*RANKS, "Odd"])),
        "abilities": st.dictionaries(st.sampled_from(RULES.abilities), st.sampled_from(RANKS)),
    },
)


@settings(max_examples=25)
@given(_sheets)
def test_any_sheet_can_be_shared_exported_and_played(fields):
    own = SentiusCharacter(name="Ilse of the Long Water", **fields)
    code = exports.share_code(own)
    [shared] = importing.read_text(code, "chat").characters

    def nameless(character):
        return whole(character) | {
            "weapons": [each.model_dump(exclude={"name"}) for each in character.playable().weapons]
        }

    assert (len(code) <= 255, nameless(shared)) == (True, nameless(own))
    sheet = SYSTEM.characters.export_sheet(own)
    for slot in sheet.slots:
        assert "".join(run.text for run in markup.preview(slot).runs) == dicemaster.description(slot) == slot.rule
    adopted = SYSTEM.characters.adopt(sheet, None)
    assert (adopted.slots, adopted.skills, whole(adopted.character)) == (5, 16, whole(own))
    stored = SYSTEM.characters.battle_sheet(own)
    assert amend_sheet(SYSTEM.characters.battle_sheet(None), as_options(read_sheet(stored))) == stored
    initiative = panel(own)["Initiative"].roll
    assert (initiative and initiative.sides) == own.playable().initiative_die


def panel(character, *ticked, rules=None):
    state = bestiary.scratch_state(
        SYSTEM, SavedCombatant("You", "party", SYSTEM.characters.battle_sheet(character)), rules
    )
    given = (state, *state.combatants.values(), frozenset(ticked))
    return {own.title: own for own in (*SYSTEM.panel.in_battle(*given), *SYSTEM.panel.skills(*given))}


def test_the_panel_settles_an_attack():
    attack = panel(ilse(), "Head shot", "Aiming")["Attack: Carbine"]
    assert (attack.roll.die_sizes, attack.bonus) == ((10, 6), 3)
    assert attack.settle({"dice": "3 3", "defense": "10", "ar": "2"}).text == "9 against Defense 10: a miss."
    assert (
        "3 through, for 1 step at once and 1 Health check"
        in attack.settle({"dice": "=10!", "defense": "10", "ar": "2"}).text
    )
    assert panel(ilse(weapons=["Laser"]), "Underwater")["Attack: Laser"].roll is None


def test_the_panel_walks_through_a_hit():
    def hit(numbers):
        return panel(ilse())["Hit taken"].settle(
            {"numbers": numbers, "kind": "critical", "trait": "none", "piercing": "0"}
        )

    assert ("roll 2d8 for Armor" in hit("3").text, "roll d8 for Health" in hit("3 1 5").text) == (True, True)
    assert hit("3 1 5 2").losses == {"armor_rating": 1, "armor": 1, "cybernetic": 1, "health": 1}
    for numbers, reason in (("3 9 1", "not on a d8"), ("2 5 5", "left over"), ("-1", "from 0")):
        with pytest.raises(Refusal, match=reason):
            hit(numbers)
