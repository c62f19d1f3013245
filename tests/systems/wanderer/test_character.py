import pytest

from rollkeeper.systems.wanderer.character import WandererCharacter, problems
from rollkeeper.systems.wanderer.tables import RULES

FIVE = ["Assault", "Rally", "Lucky", "Iron Hide", "Heal"]


def found(traits=FIVE, skills=None):
    character = WandererCharacter(name="Aria", traits=traits, skills=skills or {"Mind": 10, "Agility": 5})
    return [(problem.severity, problem.place, problem.message) for problem in problems(character)]


def test_the_tables_match_the_rules_page():
    assert {trait.name: trait.uses for trait in RULES.traits if trait.uses} == {
        "Assault": 2,
        "Attack All": 1,
        "Debilitate": 3,
        "Enfeeble": 1,
        "Rally": 2,
        "Stealth": 2,
        "Heal": 3,
        "Heal All": 1,
        "Revive": 1,
        "Taunt": 3,
    }
    assert (len(RULES.traits), len(RULES.switches)) == (20, 5)


def test_a_finished_character_has_no_problems():
    assert found() == []


@pytest.mark.parametrize(
    ("change", "severity", "place", "words"),
    [
        ({"traits": FIVE[:3]}, "missing", "traits", "2 more traits"),
        ({"traits": [*FIVE, "Swift"]}, "illegal", "traits", "6 traits"),
        ({"traits": [*FIVE[:4], "ASSAULT"]}, "illegal", "traits[5]", "twice"),
        ({"traits": ["Asault", *FIVE[1:]]}, "illegal", "traits[1]", 'Did you mean "Assault"?'),
        ({"traits": [*FIVE[:3], "Attacker", "Defender"]}, "warning", "traits[5]", "cancel on attack and defense"),
        ({"traits": ["Heal", "Caretaker", "Attacker", "Lucky", "Swift"]}, "warning", "traits[3]", "on attack rolls"),
        ({"traits": [*FIVE[:4], "Caretaker"]}, "warning", "traits[5]", "adds no uses"),
        ({"skills": {"Mind": 10}}, "missing", "skills", "5 more skill points"),
        ({"skills": {"Mind": 10, "Agility": 6}}, "illegal", "skills", "16 skill points"),
        ({"skills": {"mind": 11, "Agility": 4}}, "illegal", "skills.Mind", "over 10"),
        ({"skills": {"Mind": 10, "Agility": 6, "Finesse": -1}}, "illegal", "skills.Finesse", "below 0"),
        ({"skills": {"Mind": 10, "Agility": 5, "Strenght": 0}}, "illegal", "skills.Strenght", '"Strength"?'),
        ({"skills": {"Mind": 10, "MIND": 10, "Agility": 5}}, "illegal", "skills.Mind", "given twice"),
    ],
)
def test_each_problem_is_named_where_it_occurs(change, severity, place, words):
    [(own_severity, own_place, message)] = found(**change)
    assert (own_severity, own_place) == (severity, place)
    assert words in message
