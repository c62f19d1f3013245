import pytest

ADV, DIS, FLAT = "advantage", "disadvantage", "normal"


@pytest.mark.parametrize(
    ("attacker", "defender", "modes"),
    [
        ("Attacker", "Attacker", (ADV, DIS)),
        ("Defender", "Defender", (DIS, ADV)),
        ("Caretaker", "Caretaker", (DIS, FLAT)),
        ("Attacker, Defender", "Attacker, Defender", (FLAT, FLAT)),
        ("Attacker, Ambusher, Caretaker", "Opportunist", (FLAT, FLAT)),
        ("Ambusher", "Ambusher", (ADV, FLAT)),
        ("Opportunist, Frenzy, Swift, Lucky, All In", "Iron Hide", (FLAT, FLAT)),
    ],
)
def test_passives_on_a_plain_attack(battle, attacker, defender, modes):
    fight = battle(f'Aria party traits="{attacker}"', f'Gnoll foes traits="{defender}"')("attack Gnoll")
    assert tuple(fight.modes.values()) == modes


@pytest.mark.parametrize(("traits", "dice", "hp"), [("Attacker", "4 17", 4), ("Defender", "4 17", 5)])
def test_advantage_keeps_the_higher_and_disadvantage_the_lower(battle, traits, dice, hp):
    fight = battle(f"Aria party traits={traits}", "Gnoll foes")
    assert fight("attack Gnoll", f"roll Aria {dice}", "roll Gnoll 10", "resolve").hp["Gnoll"] == hp


@pytest.mark.parametrize(
    ("switch", "follow_up", "second_counter"),
    [("first-roll", (FLAT, FLAT), (FLAT, FLAT)), ("whole-chain", (ADV, DIS), (ADV, DIS))],
)
def test_assault_along_a_chain(battle, switch, follow_up, second_counter):
    fight = battle("Aria party traits=Assault", "Gnoll foes", rules=[f"assault {switch}"])("use Assault Gnoll")
    assert fight.modes == {"Aria": ADV, "Gnoll": DIS}
    assert tuple(fight("20 5").modes.values()) == follow_up
    assert fight("1 5").modes == {"Gnoll": FLAT, "Aria": FLAT}
    assert tuple(fight("1 5").modes.values()) == second_counter


@pytest.mark.parametrize(
    ("maximum", "switch", "highest"),
    [(5, "below-half", 1), (7, "below-half", 2), (5, "at-half", 2), (7, "at-half", 3), (3, "below-half", 0)],
)
def test_frenzy_threshold(battle, maximum, switch, highest):
    fight = battle(f"Aria party traits=Frenzy hp={maximum}", "Gnoll foes", rules=[f"frenzy {switch}"])("attack Gnoll")
    seen = {}
    for hp in range(maximum, 0, -1):
        seen[hp] = fight.modes["Aria"]
        fight("hp Aria -1")
    assert seen == {hp: ADV if hp <= highest else FLAT for hp in seen}


def test_frenzy_shows_its_threshold(battle):
    assert "Frenzy (at 1 to 2 of 7 HP)" in battle('Aria party traits="Frenzy, Iron Hide"').board.rows[0].notes


def test_caretaker_adds_or_grants_even_when_the_switch_comes_late(battle):
    fight = battle('Brén party traits="Caretaker, Heal"', "Gnoll foes")("hp Brén -1", "use Heal Brén")
    assert fight.of("Brén")["uses"] == {"Heal": 4}
    assert fight("rule caretaker grants").of("Brén")["uses"] == {"Heal": 4, "Heal All": 1}
    assert battle("Cato party traits=Caretaker", rules=["caretaker grants"]).of("Cato")["uses"] == {
        "Heal": 2,
        "Heal All": 1,
    }
    assert fight("rule caretaker adds").of("Brén")["uses"] == {"Heal": 4}


def test_npcs_have_only_what_they_are_given(battle):
    fight = battle('A foes traits="Lucky, Iron Hide"', 'B foes traits="Iron Hide" hp=3 inspiration=2')
    assert [(c["max_hp"], c["inspiration"]) for c in fight.json["combatants"].values()] == [(7, 0), (3, 2)]


def test_rally_covers_those_standing_when_it_was_used(battle):
    fight = battle("Aria party traits=Rally", "Brén party", "Cato party", "Gnoll foes")("hp Cato -5", "use Rally")
    fight("hp Cato +1", "add Dagna party", "roll Dagna 1", "resolve")
    assert fight.effects == {"Rally": ["Aria", "Brén"]}
    assert fight("Gnoll: attack Brén").modes == {"Gnoll": FLAT, "Brén": ADV}


def test_an_effect_outlasts_its_downed_user_until_the_turn_is_skipped(battle):
    fight = battle("Aria party traits=Enfeeble", "Brén party", "Gnoll foes")(
        "use Enfeeble", "hp Aria -5", "next", "next"
    )
    assert fight.effects == {"Enfeeble": ["Gnoll"]}
    assert (fight("next").effects, fight.turn) == ({}, (2, "Brén"))


def test_effects_end_when_their_user_leaves(battle):
    fight = battle("Aria party traits=Debilitate", "Brén party", "Gnoll foes")("use Debilitate Gnoll", "next")
    assert fight("attack Gnoll").modes["Gnoll"] == DIS
    assert (fight("remove Aria").effects, fight.modes["Gnoll"]) == ({}, FLAT)


def test_taunt_ends_when_its_user_falls_and_binds_late_arrivals(battle):
    fight = battle("Aria party traits=Taunt hp=1", "Brén party", "Gnoll foes")("use Taunt")
    fight("add Ghoul foes traits=Debilitate", "roll Ghoul 1", "resolve")
    assert "only Aria" in fight.refused("Ghoul: use Debilitate Brén")
    assert fight("Ghoul: aria 15 5").effects == {}
    assert fight("Gnoll: brén 15 5").hp["Brén"] == 4


def test_any_of_several_taunters_is_a_target_and_other_sides_are_free(battle):
    fight = battle("A party traits=Taunt", "B party traits=Taunt", "C party", "Gnoll foes", "Wolf beasts")
    fight("use Taunt", "next", "use Taunt")
    assert "A or B" in fight.refused("Gnoll: attack C")
    assert fight("Gnoll: a 9 5", "Gnoll: b 9 5", "Gnoll: wolf 9 5").hp == {
        "A": 4,
        "B": 4,
        "C": 5,
        "Gnoll": 5,
        "Wolf": 4,
    }


def test_stealth_stops_enemies_but_not_allies_or_counters(battle):
    fight = battle("Aria party traits=Stealth", "Brén party traits=Heal", 'Gnoll foes traits="Debilitate"')
    fight("hp Aria -2", "use Stealth")
    assert "hidden" in fight.refused("Gnoll: attack Aria")
    assert "hidden" in fight.refused("Gnoll: use Debilitate Aria")
    assert fight("Brén: use Heal Aria").hp["Aria"] == 4
    assert fight("Aria: gnoll 1 9", "15 3").hp["Aria"] == 3


@pytest.mark.parametrize(("switch", "reached"), [("untargeted", ["Aria", "Brén", "Cato"]), ("targeted", ["Brén"])])
def test_area_traits_against_stealth_and_taunt(battle, switch, reached):
    adds = (
        "Aria party traits=Stealth",
        "Brén party traits=Taunt",
        "Cato party",
        'Gnoll foes traits="Attack All, Enfeeble"',
    )
    fight = battle(*adds, rules=[f"area {switch}"])("stealth", "taunt", "Gnoll: use Enfeeble", "Gnoll: use Attack All")
    assert fight.effects["Enfeeble"] == reached
    assert list(fight.modes) == ["Gnoll", *reached]


def test_healing(battle):
    fight = battle(
        'Aria party traits="Heal, Heal All, Revive"', "Brén party", "Cato party", "Dagna party", "Gnoll foes"
    )
    assert "unhurt" in fight.refused("use Heal Brén")
    assert "not down" in fight.refused("use Revive Brén")
    fight("hp Aria -2", "hp Brén -1", "hp Cato -5", "hp Gnoll -1")
    assert "not Aria's ally" in fight.refused("use Heal Gnoll")
    assert fight("use Heal All").hp == {"Aria": 4, "Brén": 5, "Cato": 0, "Dagna": 5, "Gnoll": 4}
    assert fight.of("Aria")["uses"] == {"Heal": 3, "Heal All": 0, "Revive": 1}


def test_without_self_ally(battle):
    fight = battle('Aria party traits="Heal, Heal All, Rally" actions=3', "Brén party", rules=["self-ally no"])
    fight("hp Aria -1", "hp Brén -1")
    assert "own ally" in fight.refused("use Heal Aria")
    assert fight('use "Heal All"', "use Rally").hp == {"Aria": 4, "Brén": 5}
    assert fight.effects == {"Rally": ["Brén"]}


def test_ambusher_counts_only_attacks_on_ones_own_turn(battle):
    fight = battle("Gnoll foes traits=Rally", "Aria party traits=Ambusher")

    def edge():
        mode = fight("Aria: attack Gnoll").modes["Aria"]
        fight("cancel")
        return mode

    assert edge() == ADV
    assert fight("aria 1 9").modes["Aria"] == FLAT  # From the moment it is declared: even the counter.
    fight("miss", "next")
    assert edge() == FLAT
    fight("next", "use Rally", "next", "gnoll 1 9", "miss", "Gnoll: aria 5 9")
    assert edge() == ADV


def test_ambusher_is_reset_by_a_skipped_turn_and_by_cancelling(battle):
    fight = battle("Gnoll foes", "Aria party traits=Ambusher")("attack Aria", "cancel", "next")
    assert fight("attack Gnoll").modes["Aria"] == ADV
    fight("miss", "aria 5 9", "hp Gnoll -5", "next", "next", "hp Gnoll +1")
    assert fight("attack Gnoll").modes["Aria"] == ADV


def test_ambusher_with_attack_all_needs_every_defender_idle(battle):
    adds = ("G1 foes", 'Aria party traits="Ambusher, Attack All"', "G2 foes")
    assert battle(*adds)("next", "use Attack All").modes["Aria"] == ADV
    assert battle(*adds)("aria 5 9", "next", "use Attack All").modes["Aria"] == FLAT


def test_attack_all_decides_each_hit_by_class_and_drops_the_extras(battle):
    fight = battle('Aria party traits="Attack All"', "A foes", "B foes", 'C foes traits="All In"', "D foes")
    assert fight("use Attack All", "2 1 20 2 2").hp == {"Aria": 5, "A": 4, "B": 5, "C": 4, "D": 5}
    assert fight.modes == {}


def test_one_action_a_turn_unless_given_more(battle):
    fight = battle("Ogre foes actions=2", "Aria party traits=Rally")("aria 9 5", "aria 9 5")
    assert (fight.turn, fight.hp["Aria"]) == ((1, "Ogre"), 3)
    assert "already acted" in fight.refused("attack Aria")
    assert "already acted" in fight("rally").refused("attack Ogre")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("use Taunt", "does not have Taunt"),
        ("use Swift", "passive"),
        ("use Assault", "needs a target"),
        ("use Rally Gnoll", "takes no target"),
        ("attack Brén", "not Aria's enemy"),
        ("attack Aria", "name someone else"),
        ("attack Gnoll distance=3", "takes no keys"),
        ("react Brén Rally", "no reactions"),
    ],
)
def test_refusals(battle, line, reason):
    assert reason in battle('Aria party traits="Assault, Rally, Swift"', "Brén party", "Gnoll foes").refused(line)


def test_uses_run_out_and_a_new_battle_refills(battle):
    fight = battle("Aria party traits=Enfeeble", "Gnoll foes")(
        "enfeeble", "aria 15 3", "inspire Aria 4", "resolve", "next"
    )
    assert "no uses" in fight.refused("use Enfeeble")
    fight("battle wounded")
    assert fight.json["combatants"] == {"Aria": {"hp": 4, "max_hp": 5, "inspiration": 3, "uses": {"Enfeeble": 1}}}
    assert (fight("battle").hp, fight.turn, fight.json["order"]) == ({"Aria": 5}, (0, None), [])


def test_skill_checks(battle):
    fight = battle("Aria party traits=Rally Mind=4", "Gnoll foes")("use Rally", "check Aria mind 15")
    assert fight.json["waiting"] == {"Aria": {"for": "check", "mode": ADV}}
    assert fight("roll Aria 3 10", "resolve").log[-1] == "Aria falls short on Mind: 10 + 4 = 14 against 15."
    assert fight("inspire Aria 11", "resolve").log[-1] == "Aria passes Mind: 11 + 4 = 15 against 15."
