import json
from dataclasses import replace

import pytest

from rollkeeper.app.game import exports
from rollkeeper.app.library import character_file, importing
from rollkeeper.core.common.errors import InputError, Refusal
from rollkeeper.core.model.export_sheet import ExportSheet, Skill, SkillGroup, Slot
from rollkeeper.systems.jorunis import creation, growth, sheet
from rollkeeper.systems.jorunis.character import JorunisCharacter
from rollkeeper.systems.jorunis.system import SYSTEM
from rollkeeper.wow import dicemaster, markup
from tests.support import PROFILES

SAMPLES = sorted((PROFILES / "jorunis").glob("*.json"))
FIGHTING = ("race", "stats", "dodge", "initiative", "weight", "xp")


def made(**fields):
    return JorunisCharacter(**{"stats": {"EDU": 12, "AGL": 11, "COL": 8}, **fields})


def faults(own, severity="illegal"):
    return " ".join(each.message for each in creation.problems(own) if each.severity == severity)


@pytest.mark.parametrize(("race", "strength", "bonus"), [("muadra", 5, -2), ("Boccord", 16, 2), ("human", 15, 0)])
def test_example_1(race, strength, bonus):
    assert made(race=race, stats={"STR": strength}).injury_bonus == bonus


def test_example_2():
    assert [pool.size for pool in creation.pools(made(occupation_cost=4))] == [180, 55, 180, 40, 120]
    assert creation.pools(made(moon_factor=10))[3].size == 80
    assert (faults(made(occupation_cost=12)), "costs 13" in faults(made(occupation_cost=13))) == ("", True)


@pytest.mark.parametrize(
    ("skill", "level", "free_spent"),
    [
        ({"origin": "automatic"}, 33, 0),
        ({"origin": "automatic", "pool": "movement", "points": 7, "free": 2}, 42, 2),
        ({"origin": "occupation", "level": 30, "free": 9}, 50, 9),
        ({"origin": "occupation", "level": 65}, 70, 0),
        ({"origin": "new"}, 22, 5),
        ({"origin": "new weapon", "free": 10}, 43, 15),
    ],
)
def test_starting_levels(skill, level, free_spent):
    own = made(occupation="Guard", skills=[{"name": "Climb", "stat": "AGL", **skill}])
    assert (own.rolled_skills["Climb"], creation.pools(own)[-1].spent, faults(own)) == (level, free_spent, "")


def group(rolls, spread):
    groups = made().model_dump()["stat_groups"]
    stats = dict(zip(groups[0]["stats"], (12, 10, 9, 8), strict=True))
    return {"stats": stats, "stat_groups": [{**groups[0], "rolls": rolls, "spread": spread}, *groups[1:]]}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"stats": {"CON": 19}}, "3 to 18"),
        (group([8, 8, 9, 10], 3), "4 points are spread"),
        (group([13, 8, 9, 8], 6), "lower than the roll"),
        ({"virtues": [{"first_points": 6, "second_points": 5}]}, "share 11 points"),
        ({"skills": {"Sword": 71}}, "above 70"),
        ({"skills": [{"name": "Swim", "pool": "movement", "points": 56}]}, "56 points are spent, of 55"),
        ({"skills": [{"name": "Sword", "pool": "movement"}]}, "Only jump, climb and swim"),
        ({"skills": [{"name": "Ebba", "origin": "automatic", "pool": "moon"}]}, "never automatic"),
        ({"skills": [{"name": "Sing", "origin": "automatic", "free": 1}]}, "Free points raise only"),
        ({"skills": [{"name": "Sing"}, {"name": "sing"}]}, "2 times"),
        ({"closed_groups": ["iscin"], "skills": [{"name": "Physics", "origin": "new", "group": "Iscin"}]}, "closed"),
        ({"race": "human", "weapons": [{"name": "Cage", "kind": "dysha"}]}, "only a muadra"),
    ],
)
def test_what_is_illegal_but_not_for_an_npc(fields, words):
    assert (words in faults(made(**fields)), creation.problems(made(npc=True, **fields))) == (True, [])


def test_an_occupation_may_give_a_skill_of_a_closed_group():
    skill = {"name": "Physics", "origin": "occupation", "stat": "EDU", "group": "Iscin"}
    assert faults(made(occupation="Iscin", closed_groups=["Iscin"], skills=[skill])) == ""


def test_dodge_is_one_figure_and_starts_as_a_skill_does():
    own = made(dodge=71, skills={"dodge": 40})
    assert own.rolled_skills == {"Dodge": 71}
    assert all(words in faults(own, "warning") for words in ("above 70", "Battles use the figure"))


def test_underspending_only_warns():
    assert "Common: 180 points unspent" in faults(made(), "warning")
    assert "2 points left to spread" in faults(made(**group([8, 8, 9, 10], 6)), "warning")


@pytest.mark.parametrize(
    ("fields", "words"),
    [({"race": "humna"}, 'Did you mean "human"'), ({"stats": {"CON": "high"}}, "stats.CON"), ({"skills": 3}, "a list")],
)
def test_a_file_that_cannot_be_read_says_where(fields, words):
    with pytest.raises(InputError, match=words):
        character_file.validate({"system": "jorunis", **fields}, "file")


def test_jor_12_each_raise_is_paid_for_and_two_are_the_most():
    own = made(xp=5, skills=[{"name": "Bow", "level": 70, "raised": 18, "maximum": 100, "raise_by": 5, "xp_cost": 2}])
    own = growth.raised(growth.raised(own, 0), 0)
    assert (own.rolled_skills, own.xp) == ({"Bow": 98}, 1)
    with pytest.raises(Refusal, match="twice"):
        growth.raised(own, 0)
    own = growth.raised(growth.awarded(own, 3), 0)
    assert (own.rolled_skills, own.xp, faults(own)) == ({"Bow": 100}, 2, "")
    with pytest.raises(Refusal, match="maximum"):
        growth.raised(own, 0)


def test_wounds_on_the_sheet_go_into_the_first_battle_only(battle, tmp_path):
    own = made(stats={"CON": 10}, blood_lost=7, wounds=[{"location": "foot", "side": "left", "ip": 4}])
    character_file.write(tmp_path / "a.json", own)
    fight = battle(f'Aria party sheet="{tmp_path / "a.json"}"', system="jorunis")("battle wounded")
    assert (fight.hp["Aria"], len(fight.of("Aria")["wounds"])) == (43, 1)
    assert (fight("battle").hp["Aria"], fight.of("Aria")["wounds"]) == (50, [])


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_is_legal_and_survives_a_share_code(path):
    own = character_file.read(path)
    code = exports.share_code(own)
    [back] = importing.read_text(f"see {code}", "chat").characters
    assert (character_file.problems(own), len(code) <= 255, faults(back)) == ([], True, "")
    assert [getattr(back, key) for key in FIGHTING] == [getattr(own, key) for key in FIGHTING]
    assert [(each.label, each.values) for each in back.weapons] == [(each.label, each.values) for each in own.weapons]
    assert [each.written() for each in back.armour] == [each.written() for each in own.armour]
    assert {each.skill_name for each in own.weapons} <= back.rolled_skills.keys()
    assert back.rolled_skills.items() <= own.rolled_skills.items()


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_comes_back_from_a_dicemaster_save(path, game, cli):
    own = character_file.read(path)
    assert cli("install", path, game.save, "--character", "Aria - Moon Guard")[0] == 0
    [back] = [each for each in importing.read_file(game.save).characters if each.system == "jorunis"]
    keys = (*FIGHTING, "culture", "history", "occupation", "virtues", "weapons", "lift")
    assert [getattr(back, key) for key in keys] == [getattr(own, key) for key in keys]
    assert back.rolled_skills.items() >= own.rolled_skills.items()
    assert [each.written() for each in back.armour] == [each.written() for each in own.armour]


def test_a_very_full_sheet_with_awkward_names_still_exports_as_plain_text():
    skills = {f"<Stun> 2d6 +{n} Armour|{'x' * 9}": n for n in range(200)}
    own = made(name="Ж" * 80, initiative=-5, culture="5 Mana 3-4", skills=skills, armour=[{"values": {"B": 1}}])
    slots = SYSTEM.characters.export_sheet(own).slots
    assert (len(slots), len(exports.share_code(own)) <= 255) == (5, True)
    for slot in slots:
        shown = markup.preview(slot)
        assert (shown.runs, shown.warnings) == ((markup.Run(dicemaster.description(slot)),), ())
    assert (
        SYSTEM.characters.adopt(
            replace(SYSTEM.characters.export_sheet(own), skill_groups=()), None
        ).character.initiative
        == -5
    )


def test_nothing_of_another_system_is_claimed():
    slots = (Slot("Stats", "Constitution: 12.", "", "", None), Slot("Weapons", "", "Sword", "", None))
    adopted = SYSTEM.characters.adopt(
        ExportSheet("A", "", slots, (SkillGroup("", (Skill("Strength", "", "", 3),)),)), None
    )
    assert (adopted.slots, adopted.skills, len(adopted.unrecognised)) == (0, 0, 3)


def test_adopting_onto_a_character_keeps_how_its_skills_were_bought():
    own = character_file.read(SAMPLES[0])
    assert SYSTEM.characters.adopt(SYSTEM.characters.export_sheet(own), own).character.skills == own.skills


@pytest.mark.parametrize("path", sorted((PROFILES / "jorunis" / "npcs").glob("*.json")), ids=lambda path: path.stem)
def test_a_sample_npc_has_the_skill_for_its_weapon(path):
    keys = {key: str(value) for key, value in json.loads(path.read_text()).items() if key not in ("name", "note")}
    own = sheet.amended(sheet.of(None), keys)
    assert {weapon["name"] for weapon in own["weapons"]} <= own["skills"].keys()
