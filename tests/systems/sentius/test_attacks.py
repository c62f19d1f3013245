import pytest

from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.systems.sentius import rolls
from tests.support import chat_text

TWO = 'weapons="Slug; Blade 3"'


def test_sen_1_the_long_ladder(duel):
    fight = duel("", "health=d4 ar=0", rules=["ladder long"])
    assert [fight("grub 3 3 1").of("Grub")["health_die"] for _ in range(2)] == [2, 1]
    assert fight("Grub: move", "wound Grub 1", "1").of("Grub")["down"] == "dead"
    assert duel()("hp Grub -1", "rule ladder long").of("Grub")["health_die"] == 6


def test_sen_2_a_check_for_each_wound(duel):
    assert duel("", "ar=0", rules=["health-checks per-wound"])("grub 3 3 2 5 1").of("Grub")["health_die"] == 4
    assert "left over" in duel("", "ar=0").refused("grub 3 3 2 5")


@pytest.mark.parametrize(
    ("rules", "defense", "total", "word"),
    [
        ([], 10, 13, "hits"),
        ([], 10, 14, "critical"),
        ([], 14, 17, "hits"),
        ([], 8, 8, "hits"),
        (["critical sixteen"], 10, 15, "hits"),
        (["critical sixteen"], 16, 16, "critical"),
        (["critical sixteen"], 17, 16, "misses"),
    ],
)
def test_sen_3_criticals(duel, rules, defense, total, word):
    assert duel("", f"defense={defense}", rules=rules)(f"grub total={total}").said(word)


def test_sen_6_shifts_sum_and_stop(duel):
    assert [str(rolls.rung(*each)) for each in (("Untrained", -3), ("Legendary", 2), ("Expert", 1))] == [
        "d12-2",
        "d2+12",
        "d4+8",
    ]
    fight = duel("size=Behemoth", "size=Wisp")("grub")
    assert fight.owed("Ada") == ([10, 6], 2)
    assert [fight(line).owed("Ada")[1] for line in ("dis Ada", "dis Ada", "dis Ada", "flat Ada", "adv Ada")] == [
        0,
        -2,
        -2,
        4,
        6,
    ]
    assert fight("modify -3 shift=-1").owed("Ada") == ([8, 6], 1)


def test_sen_7_linked_doubles_before_the_head(duel):
    assert duel('weapons="Slug, Linked"')("grub at=head total=10").said("8 Wounds against AR 2")


def test_sen_8_armor(duel):
    assert duel("", "ar=3 armor=d4")("grub 3 3 1").dice("Grub") == (0, 0, 8)
    for bare in ("ar=0", "armor=none"):
        assert duel("", bare)("grub 3 3").json["waiting"]["Grub"]["for"] == "Health"


def test_sen_9_piercing_and_heavy_armor(duel):
    fight = duel('weapons="Ion, AP 4"')("grub 3 3")
    assert (fight.said("2 Wounds against AR 0"), fight.owed("Grub")) == (True, ([8, 8], 0))
    assert duel("", "heavy=2")("grub 3 3").said("against AR 4: none")
    assert duel('weapons="Slug, Heavy Weapon"', "heavy=2")("grub 3 3").said("against AR 2: 1 through")


def test_sen_10_and_11_steps_pass_from_the_pool_to_health(duel):
    fight = duel('weapons="Particle, Deadly"', "cybernetic=d6 health=d12")("grub 6 4 5 5")
    assert (fight.of("Grub")["cybernetic_die"], fight.owed("Grub")) == (0, ([10], 0))
    assert fight("1").owed("Grub") == ([8], 0)
    assert duel("weapons=Particle", "ar=5")("grub 6 4 5").dice("Grub") == (5, 8, 8)
    assert (
        duel("", "cybernetic=d6")("grub 3 3 5 5 2").of("Grub").items() >= {"cybernetic_die": 4, "health_die": 8}.items()
    )


def test_sen_12_burning(duel):
    fight = duel("weapons=Plasma", "ar=9")("grub 3 3 5", "grub 3 3 5", "next", "2")
    assert (fight.dice("Grub"), fight.json["waiting"], len(fight.state.effects)) == ((9, 8, 6), {}, 1)
    assert fight("clear Grub Burning").next_round()("next").json["waiting"] == {}


def test_sen_13_limbs_last_through_the_next_turn(duel):
    fight = duel("", "ar=9")("grub at=arms 5 3 5", "grub at=legs 5 3 5", "next")
    assert "cannot Run" in fight.refused("run")
    assert (fight("move").said("moves up to 3"), fight("ada").owed("Grub")) == (True, ([8, 6], 2))
    assert fight("miss", "next").effects == {}


def test_sen_13_aim_keeps_until_a_ranged_attack(duel):
    fight = duel(TWO)("aim", "change").next_round()("grub")
    assert fight.owed("Ada")[1] == 4
    fight("miss", "change").next_round()
    assert [
        fight("grub").owed("Ada")[1],
        fight("cancel", "grub").owed("Ada")[1],
        fight("miss", "grub").owed("Ada")[1],
    ] == [5, 5, 4]


def test_sen_14_cover_for_one_attack_and_the_defense_that_fits(duel):
    fight = duel(TWO, "melee-defense=8 ranged-defense=12")
    fight("set Grub melee-defense=8 ranged-defense=12", "effect Grub soft")
    assert fight("grub cover=hard total=1").said("against Defense 14")
    assert fight("change", "! attack grub total=1").said("against Defense 9")


def test_sen_16_two_weapons(duel):
    fight = duel(TWO, "", "Imp foes")("two weapons grub also=imp")
    assert (fight.owed("Ada"), fight("1 1").owed("Ada")) == (([10, 6], 2),) * 2
    assert (fight("5 3 5 5 2").dice("Imp"), fight.of("Ada")["actions"]) == ((2, 8, 6), 1)
    assert "all of a round's attacks" in fight.refused("grub")
    assert "all of a round's attacks" in duel(TWO)("grub 1 1").refused("two weapons grub")
    assert "two weapons" in duel().refused("two weapons grub")


def test_sen_17_area(duel):
    fight = duel('weapons="Grenade 4"', "", "Imp foes defense=6", "Ox foes defense=11")
    fight('grub also="imp, ox" 3 3 5 5 2 1 5 6')
    assert [fight.dice(name) for name in ("Grub", "Imp", "Ox")] == [(2, 8, 6), (1, 6, 6), (2, 8, 8)]


def test_a_high_rate_of_fire(duel):
    fight = duel('weapons="Slug, ROF 3"', "health=d4 ar=0", "Imp foes")("grub shots=3 also=imp 3 3 1 1 1")
    assert (fight.of("Ada")["actions"], fight.of("Grub")["down"], fight.json["waiting"]) == (0, "dead", {})
    assert "both actions" in duel('weapons="Slug, ROF 2"')("move").refused("grub")
    assert "one attack at a time" in duel().refused("grub shots=2")


def test_subdual(duel):
    assert duel('weapons="Blade 3"', "health=d4")("grub subdual=yes 3 3 5 5 1").of("Grub")["down"] == "unconscious"
    assert "Only a melee" in duel().refused("grub subdual=yes")


@pytest.mark.parametrize(
    "weapon", ["Laser", "Ion", "Plasma", "Particle", "Grenade 4", "Other 2, Bow", "Blade 1, Thrown"]
)
def test_what_is_no_use_underwater(duel, weapon):
    assert "no use underwater" in duel(f'weapons="{weapon}"')("dive all").refused("grub")


@pytest.mark.parametrize(
    ("weapon", "bonus"), [("Blade 2", 1), ("Blade 2, Piercing melee", 3), ("Slug", 4), ("Other 2, Bow, Crossbow", 4)]
)
def test_what_works_underwater(duel, weapon, bonus):
    fight = duel(f'weapons="{weapon}"')("dive all", "grub")
    assert (fight.owed("Ada")[1], fight.said("half range")) == (bonus, weapon == "Slug")
    assert fight("total 4").said("against Defense 5")


def test_a_typed_total_and_critical_flag(duel):
    assert duel()("grub", "total 10 critical").said("lands a critical on Grub: 10")
    assert duel()("grub", "total Ada 20 plain").said("hits Grub: 20")
    assert duel()("grub total=9 critical=yes").said("misses")
    assert duel()("dodge total=12 critical=yes").of("Ada")["melee_defense"] == 12
    assert duel()("check Ada Strength", "total -1").said("-1, a critical failure")


def test_hit_miss_cancel_undo_and_strike(duel):
    fight = duel("", "health=d4 ar=0")
    before = fight.json
    assert fight("grub", "cancel").json == before
    assert fight("grub 3 3 1", "undo").json == before
    assert fight("redo").json["winner"] == "party"
    assert "not an attack" in fight("undo", "grub", "hit").refused("miss")
    assert fight("1", "strike").of("Grub")["down"] is None


def test_chat_dice_in_either_order_run_through_to_health(duel):
    fight = duel(live=True)("grub")
    fight.paste("\n".join([chat_text("Ada 3", sides=6), chat_text("Ada 7", "Grub 1", "Grub 8", sides=8)]))
    assert fight.paste(chat_text("Grub 2", sides=6)).dice("Grub") == (1, 6, 4)


def test_an_npcs_dice_can_be_kept_from_the_players(duel):
    fight = duel("", "health=d12 cybernetic=d4 ar=0")("npc-health hidden", "grub 6 4 1", "round 3", "next", "3")
    lines = [line for step in fight.encounter.log for line in step.lines]
    assert fight.said("Health d10")
    assert not [text for text in PlayersView(fight.state).lines(lines) if "d1" in text or "cybernetic" in text]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("grub 9 3", "9 is not on a d8"),
        ("grub 3 7", "7 is not on a d6"),
        ("grub at=tail", "no called shot"),
        ("grub colour=red", "no key"),
        ("grub mod=lots", "whole number"),
        ("attack Ada", "own target"),
        ("use Attack", "needs a target"),
        ("aim grub", "takes no target"),
        ("total 12", "No check is open"),
        ("modify", "Give a modifier"),
        ("set Grub health=d7", "not d7"),
        ("set Grub weapon=Blade", "Say its Wounds"),
        ("set Grub weapon=Slug,Sparkly", "Sparkly"),
        ("set Grub melee=Great", "no rank"),
        ("ambush Ada", "before initiative"),
        ("ride Ada Grub", "not a vehicle"),
        ("rescue Ada", "not drowning"),
        ("wound Grub", "Wounds are missing"),
        ("crash Grub -5", "speed"),
        ("channel", "Construction Points"),
        ("shove grub", "nobody grabbed"),
    ],
)
def test_refusals_name_the_cause_and_change_nothing(duel, line, reason):
    assert reason in duel().refused(line)
