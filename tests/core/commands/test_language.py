import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollkeeper.core.commands.completion import complete
from rollkeeper.core.common import names
from rollkeeper.core.ruleset.words import Words, quote

CAST = (
    'Aria party traits="Assault, Heal, Heal All"',
    "Brén party",
    "Gnoll x2 foes",
    '"Gnoll Chief" foes',
    "Kel'Thas foes",
)


@pytest.mark.parametrize(
    ("line", "hurt"),
    [
        ("g2 17 4", "Gnoll 2"),
        ("G2 17 4", "Gnoll 2"),
        ("gnoll2 17 4", "Gnoll 2"),
        ("Gnoll 2 17 4", "Gnoll 2"),
        ('"gnoll 2" 17 4', "Gnoll 2"),
        ("“Gnoll 2” 17 4", "Gnoll 2"),
        ("gc 17 4", "Gnoll Chief"),
        ("gnoll chief 17 4", "Gnoll Chief"),
        ("kel'thas 17 4", "Kel'Thas"),
        ("kel’thas 17 4", "Kel'Thas"),
        ("assault g1 17 4", "Gnoll 1"),
        ("g1: bren 17 4", "Brén"),
        ("Gnoll 1: Bre\u0301n 17 4", "Brén"),
        ("! brén 17 4", "Brén"),
        ("g1: ! g2 17 4", "Gnoll 2"),
        ("HP Gnoll 2 -1", "Gnoll 2"),
    ],
)
def test_ways_to_name_someone(battle, line, hurt):
    fight = battle(*CAST)(line)
    assert ([name for name, hp in fight.hp.items() if hp < 5], fight.turn) == ([hurt], (1, "Aria"))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("g 17 4", "could be Gnoll 1, Gnoll 2 or Gnoll Chief"),
        ("attack Gnol3", "Did you mean"),
        ("atack g1", 'Did you mean "attack"?'),
        ("use Asault g1", 'Did you mean "Assault"?'),
        ('add X foes traits="Iron Hyde"', 'Did you mean "Iron Hide"?'),
        ("add X foes hpp=3", 'Did you mean "hp"?'),
        ("add X foes hp=0", "from 1 to 9999"),
        ("add X foes hp=1 HP=2", "given twice"),
        ("add Dire Wolf foes", "double quotes"),
        ("add X x500 foes", "from 1 to 200"),
        ("add X", "The side is missing"),
        ('add "" foes', "needs a name"),
        ("add X party sheet=nowhere.json", "nowhere.json"),
        ("rule frenzy sometimes", "below-half or at-half"),
        ('attack "g1', "never closed"),
        ("hp Aria 3", "+3 or -3"),
        ("next please", "one word too many"),
        ("17 4", "No attack is open"),
        ("g1 17 40", "not on a d20"),
        ("Brén: next", "leave out the name"),
        ("start", "already started"),
        ("system wanderer", "first line"),
        ("!", "no command"),
    ],
)
def test_a_refusal_names_the_cause(battle, line, reason):
    assert reason in battle(*CAST).refused(line)


def test_a_short_form_is_one_step_and_a_bad_one_leaves_the_turn_alone(battle):
    fight = battle(*CAST)("g1 17 4")
    assert "not Brén's enemy" in fight.refused("aria 17 4")
    assert fight("g2 17 4").turn == (1, "Brén")
    assert (fight("undo").turn, fight.hp["Gnoll 2"]) == ((1, "Aria"), 5)


def test_acting_before_combat(battle):
    fight = battle(*CAST, start=False)
    assert "nobody's turn" in fight.refused("attack g1")
    assert (fight("Brén: g1 17 4").hp["Gnoll 1"], fight.turn) == (4, (0, None))


def test_overruling_is_logged_and_gives_a_missing_trait(battle):
    fight = battle(*CAST)("! use Taunt")
    assert "The host overrules: Aria does not have Taunt." in fight.log
    assert (fight.of("Aria")["uses"]["Taunt"], fight.effects) == (2, {"Taunt": ["Aria"]})
    assert fight("! use Iron Hide").of("Aria")["max_hp"] == 7


def test_heal_all_unquoted_and_heal_on_allan(battle):
    both = battle('Aria party traits="Heal, Heal All"', "Allan party")("hp Allan -1", "use heal all")
    assert both.of("Aria")["uses"] == {"Heal": 3, "Heal All": 0}
    assert battle("Aria party traits=Heal", "Allan party")("hp Allan -1", "use heal all").of("Aria")["uses"] == {
        "Heal": 2
    }


def test_corrections(battle):
    fight = battle(*CAST)("hp Aria +9", "hp Brén -99", "adjust Aria insp -1", "adjust Aria Heal All -1", "round 4")
    assert (fight.hp["Aria"], fight.hp["Brén"], fight.of("Aria")["inspiration"]) == (5, 0, 2)
    assert (fight.of("Aria")["uses"]["Heal All"], fight("turn g2").turn) == (0, (4, "Gnoll 2"))
    assert fight("effect g1 rally", "effect Aria stealth", "clear g1 rally").effects == {"Stealth": ["Aria"]}
    assert fight("hp g1 -1", "set g1 name=Fang hp=9", "set Brén hp=9").hp.items() >= {"Fang": 8, "Brén": 0}.items()


def test_a_combatant_may_be_named_like_a_command(battle):
    fight = battle("Aria party", "Miss foes")('"miss" 17 4')
    assert (fight.hp["Miss"], fight.board.rows[1].handle) == (4, "mi")


@given(
    st.lists(st.text("abgn é'12", min_size=1, max_size=6).map(str.strip).filter(bool), unique_by=names.fold, max_size=9)
)
def test_every_handle_finds_its_own_name(cast):
    for name, handle in names.handles(tuple(cast), frozenset({"ab"})).items():
        assert not handle or (handle != "ab" and names.pick("combatant", handle, cast) == name)


def test_handles_tell_like_names_apart():
    cast = ("Gnoll 2", "Ghoul 2", "Gnoll 12", "Aria", "Arwen", "Hpak")
    assert list(names.handles(cast, frozenset({"hp"})).values()) == ["gn2", "gh2", "g12", "ari", "arw", "hpa"]


@given(st.text(min_size=1, max_size=20))
def test_any_name_can_be_quoted(name):
    assert Words(f"remove {quote(name)}").rest == ["remove", name]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("att", ("attack",)),
        ("attack gnoll", ('"Gnoll 1"', '"Gnoll 2"', '"Gnoll Chief"')),
        ("use he", ("Heal", '"Heal All"')),
        ("rule frenzy ", ("below-half", "at-half")),
        ("check Aria m", ("Mind",)),
        ("! Aria: use Heal bre", ("Brén",)),
        ("next ", ()),
    ],
)
def test_completion(battle, line, words):
    assert complete(battle(*CAST).encounter.context(), line).words == words


def test_the_number_in_a_name_is_not_taken_for_a_die(battle):
    fight = battle("Aria party traits=Assault", "Gnoll x2 foes")("remove g1", "use Assault g2", "roll Gnoll 2 15")
    assert fight.state.blocking.rolls[1].dice == (15,)
    wolves = battle("Aria party", "Wolf foes traits=Defender", '"Wolf 2" foes')
    assert list(wolves("attack Wolf 2", "roll Wolf 2 15").modes) == ["Aria"]
    assert wolves("cancel", "attack Wolf", "roll Wolf 2 15").state.blocking.rolls[1].dice == (2, 15)
    assert wolves("cancel", "wolf 2 15").log[-1] == "Wolf turns Aria's blow aside (2 v 15)."


def test_an_abilitys_whole_name_beats_the_start_of_a_combatants(battle):
    fight = battle('Aria party traits="Heal, Attack All" actions=2', "Healer foes")(
        "hp Aria -1", "heal aria", "attack all"
    )
    assert fight.of("Aria")["uses"] == {"Heal": 2, "Attack All": 0}
