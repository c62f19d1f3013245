from random import Random

import pytest

from rollkeeper import systems
from rollkeeper.app.encounter import pasting
from rollkeeper.app.host import announcements
from rollkeeper.core.play import declarations, simulation
from rollkeeper.systems.dicemaster.tables import PRESETS

FIXED, MEET, OWN, OPPOSED = PRESETS.values()


def of(battle, key="hp"):
    return [each[key] for each in battle.json["combatants"].values()]


def waiting(battle):
    return {name: each["for"] for name, each in battle.json["waiting"].items()}


@pytest.mark.parametrize(("die", "left"), [(5, 10), (6, 9), (17, 9), (18, 8), (20, 8)])
def test_fixed_bands(fight, die, left):
    battle = fight(FIXED)("attack Orc")
    assert waiting(battle) == {"Aria": "attack"}
    assert of(battle(f"roll Aria {die}", "resolve")) == [10, left]


@pytest.mark.parametrize(("die", "left"), [(9, 9), (10, 10)])
def test_a_player_defends_against_an_npc(fight, die, left):
    battle = fight(FIXED)("next", "attack Aria")
    assert waiting(battle) == {"Aria": "defend"}
    assert of(battle(f"roll Aria {die}", "resolve")) == [left, 10]


def test_the_npc_is_the_target_of_a_defend_roll(fight):
    battle = fight("dice defend d20 against=dc\nband defend 5.. target=-roll\ndc 1", "Aria party", "Orc foes dc=10")
    assert of(battle("next", "aria 16")) == [10, 4]


def test_without_a_defend_roll_the_npc_attacks(fight):
    battle = fight(OWN, "Aria party", "Orc foes dice=d30")("next", "attack Aria")
    assert waiting(battle) == {"Orc": "attack"}
    assert of(battle("26")) == [7, 10]


@pytest.mark.parametrize(("keys", "line", "needed"), [("", "", 10), ("", "dc 15", 13), ("dc=8", "dc 15", 6)])
def test_meet_or_beat_counts_the_modifier_and_the_targets_own_difficulty(fight, keys, line, needed):
    battle = fight(f"{MEET}\n{line}", "Aria party dice=1d20+2", f"Orc foes {keys}")
    assert of(battle(f"orc {needed - 1}")) == [10, 10]
    assert of(battle("undo", f"orc {needed}")) == [10, 9]


def test_a_missing_table_difficulty_or_target_is_named(fight):
    assert "no attack roll" in fight("").refused("attack Orc")
    assert "`dc 12`" in fight("dice attack d20 against=dc").refused("attack Orc")
    assert "needs a target" in fight("dice shove d20 against=roll").refused("use shove")


def test_an_opposed_roll_and_its_counter(fight):
    battle = fight(OPPOSED)("attack Orc")
    assert waiting(battle) == {"Aria": "attack", "Orc": "defense"}
    battle("roll Aria 2", "roll Orc 13", "resolve")
    assert waiting(battle) == {"Orc": "attack", "Aria": "defense"}
    assert of(battle("15 4")) == [8, 10]
    assert of(battle("next", "aria 7 7")) == [8, 10]


def test_each_side_of_an_opposed_roll_has_their_own_dice(fight):
    battle = fight(
        "dice attack own against=roll\nband attack 1.. target=-roll", "A party dice=2d6+1", "B foes dice=d4-1"
    )
    assert of(battle("attack B", "roll A 3 4", "roll B 4", "resolve")) == [10, 5]


def test_a_chain_of_counters_ends(fight):
    battle = fight("dice attack d20\nband attack 1.. counter=yes")("orc 5", *["5"] * 20)
    assert waiting(battle) == {}


@pytest.mark.parametrize(
    ("band", "left"),
    [
        ("..5 target=-roll", [6, 7]),
        ("-9..0 self=+roll", [9, 10]),
        ("-3 target=-all self=-2", [4, 0]),
        ("-3 self=+9", [10, 10]),
        ("0.. target=-1", [6, 10]),
    ],
)
def test_amounts(fight, band, left):
    battle = fight(f"dice attack d20 against=dc\ndc 10\nband attack {band}")("hp Aria -4", "orc 7")
    assert of(battle) == left


def test_the_first_band_that_fits_applies_and_says_its_words(fight):
    battle = fight('dice attack d20\nband attack 20 target=-5 say="Smash: it breaks"\nband attack 10.. target=-1')
    assert "overlap at 20" in battle.log[-1]
    assert of(battle("orc 20")) == [10, 5]
    assert any("Smash: it breaks." in line for line in battle.log)
    assert of(battle("dice attack d20", "next", "aria 20")) == [10, 5]


def test_an_amount_in_dice_is_asked_for_before_the_counter(fight):
    battle = fight("dice attack d20\nband attack 1.. target=-1d4+1 self=-2d6 counter=yes")("orc 9")
    assert (waiting(battle), battle.json["waiting"]["Aria"]["sides"]) == ({"Aria": "attack"}, 4)
    assert "not on a d4" in battle.refused("roll Aria 5")
    assert of(battle("roll Aria 3", "roll Aria 1 2", "resolve")) == [7, 6]
    assert waiting(battle) == {"Orc": "attack"}


@pytest.mark.parametrize(("rule", "left", "armour"), [("first", 9, 0), ("off", 7, 2)])
def test_armour_and_its_switch(fight, rule, left, armour):
    battle = fight(f"{OWN}\nrule armour {rule}", "Aria party dice=d30", "Orc foes armour=2")("orc 30")
    assert (of(battle)[1], of(battle, "armour")[1]) == (left, armour)


def test_healing_raises_the_fallen_and_needs_no_target(fight):
    battle = fight(OWN, "Aria party", "Bren party", "Orc foes")("hp Bren -10", "hp Aria -5", "use heal Bren")
    assert waiting(battle) == {"Aria": "heal"}
    assert of(battle("16", "next", "Aria: use heal", "11")) == [7, 4, 10]


def test_a_sheet_gives_its_bars_dice_and_whole_skill_bonus(fight):
    battle = fight(OWN, "THORGAR", "Orc foes")
    assert [of(battle, key)[0] for key in ("hp", "max_hp", "armour", "mana", "charges")] == [12, 18, 2, 5, 1]
    assert "Choose from Might or Axes" in battle.refused("attack Orc skill=Lore")
    assert of(battle("attack Orc skill=axes", "10")) == [12, 8]
    assert of(battle("battle")) == [18]


def test_a_trait_spends_a_use_starts_its_cooldown_and_makes_its_roll(fight):
    battle = fight(f"{FIXED}\ntie great attack", "THORGAR", "Orc foes")("use Great Cleave Orc", "cancel")
    assert (of(battle, "uses")[0], of(battle, "cooldowns")[0]) == ({"Great Cleave": 2}, {})
    assert of(battle("use Great Cleave Orc", "18", "next", "next")) == [12, 8]
    assert "ready in 1 round" in battle.refused("use Great Orc")
    battle("next", "next", "use Great Orc", "1", *["next"] * 4)
    assert "no use of Great Cleave left" in battle.refused("use Great Orc")


def test_costs_passives_and_clock_cooldowns(fight):
    battle = fight(OWN, "THORGAR", "Orc foes")
    assert "passive" in battle.refused("use Thick Hide")
    battle("use Roar", "next", "next")
    assert "Roar costs 3 Rage, and Thorgar has 2" in battle.refused("use Roar")
    battle("use Heal Thorgar", "14", "next", "next")
    assert (of(battle)[0], of(battle, "charges")[0]) == (16, 0)
    assert "in the next battle" in battle("use Last Stand", "next", "next").refused("use Last Stand")


def test_a_hit_by_the_hosts_word_is_the_mildest_band(fight):
    assert of(fight(FIXED)("attack Orc", "hit", "next", "attack Aria", "hit", "next", "attack Orc", "miss")) == [9, 9]


@pytest.mark.parametrize(
    ("line", "chat", "rule", "left"),
    [
        ("attack Orc", "Thorgar rolls 13 (1-20)", "chat", 9),
        ("attack Orc", "(Axes) Thorgar rolls 19 (1D20+6)", "chat", 8),
        ("attack Orc", "(Axes) Thorgar rolls 19 (1D20+6)", "sheet", 9),
        ("attack Orc skill=Axes", "(Axes) Thorgar rolls 26 (1D20+6)", "chat", 7),
        ("attack Orc skill=Axes", "(Axes) Thorgar rolls 25 (1D20+6)", "chat", 8),
        ("attack Orc skill=Axes", "Thorgar rolls 12 (1D20+2)", "chat", 8),
    ],
)
def test_the_bonus_on_a_pasted_line_counts_once(fight, line, chat, rule, left):
    assert of(fight(OWN, "THORGAR", "Orc foes")(f"rule bonus {rule}", line).paste(chat))[1] == left


def test_a_pasted_bonus_stays_with_an_attack_whose_target_fell_first(fight):
    tables = "dice attack d20 against=roll\nband attack 10.. target=-1"
    battle = fight(tables, "Aria party", "Bren party", '"Orc x2" foes hp=1', phases=True, live=True)
    battle("Aria: attack o1", "Bren: attack o1").paste("Bren rolls 15 (1D20+9)")
    battle("Aria: 20 1", "accept", "roll o2 5")
    assert battle.json["winner"] == "party"


def test_a_roll_call_adds_each_ones_dice_box_and_skill(fight):
    battle = fight("dc 14", "THORGAR", "Aria party", "Bren party")("call axes", "roll Thorgar 8", "roll Aria 13")
    battle.paste("(Axes) Bren rolls 14 (1D20+3)")
    assert "Passed: Thorgar 14, Bren 14. Fell short: Aria 13." in " ".join(battle.log)


def test_a_phase_is_called_pasted_and_told(fight):
    battle = fight(FIXED, "Aria party", "Bren party", '"Orc x2" foes hp=2', phases=True, live=True)
    assert "/roll 20" in " ".join(announcements.call_lines(battle.encounter))
    battle("Aria: attack o1", "Bren: attack o2").paste("Bren rolls 7 (1-20)\nAria rolls 19 (1-20)")
    assert of(battle) == [10, 10, 0, 1]
    assert "Orc 1" in " ".join(announcements.result_lines(battle.encounter))
    battle("next", "spread")
    assert "Roll defend" in " ".join(announcements.call_lines(battle.encounter))
    assert of(battle.paste("Aria rolls 3 (1-20)")) == [9, 10, 0, 1]


@pytest.mark.parametrize("phases", [False, True])
def test_a_forecast_agrees_with_the_exact_chance(fight, phases):
    """Each blow lands half the time and fells, so whoever goes first wins two duels in three."""
    tables = "dice attack d20\nband attack 11.. target=-1d4\ndice defend d20\nband defend ..10 self=-1"
    battle = fight(tables, "Aria party hp=1", "Orc foes hp=1", phases=phases)
    system, luck = battle.encounter.system, Random(1)
    start = simulation.prepared(battle.state, system)
    winners = [simulation.play(start, system, systems.tactics(system.key), luck).winner for _ in range(600)]
    assert winners.count("party") / 600 == pytest.approx(2 / 3, abs=0.06)


def test_result_keeps_what_a_band_says_and_tells_a_heal_as_a_heal(fight):
    lines = (
        'dice attack d20\nband attack 18.. target=-2 say="A mighty blow!"\nband attack 1 self=-1 say=Fumble\n'
        'dice heal d20\nband heal 10.. target=+2\ndice shove d20\nband shove 10.. say="Over he goes"'
    )
    adds = (f"{name} party" for name in ("Aria", "Bren", "Cato", "Dara", "Eli"))
    battle = fight(lines, *adds, "Orc foes", phases=True, live=True)("hp Aria -5")
    battle("Aria: orc 19", "Bren: orc 1", "Cato: heal aria 12", "Dara: shove orc 15", "Eli: heal bren 2")
    told = " ".join(announcements.result_lines(battle.encounter))
    for words in ("hits for 2 (A mighty blow!)", "Fumble", "Cato heals Aria", "Over he goes"):
        assert words in told
    assert "miss" not in told


def test_declarations_and_dice_are_read_from_one_paste(fight):
    battle = fight(f"{OWN}\ntie great attack", "THORGAR", "Aria party dice=2d10", "Orc foes", phases=True, live=True)
    assert "/dice 2d10" in " ".join(announcements.call_lines(battle.encounter))
    chat = (
        "[Raid] [Thorgar]: Great Cleave on Orc\n(Axes) Thorgar rolls 16 (1D20+6)\n"
        "[Raid] [Aria]: attack Orc\nAria rolls 5 and 7 = 12 (2D10)"
    )
    battle.encounter.do(lambda context: pasting.paste_chat(context, chat))
    if declarations.proposals(battle.state):
        battle("accept")
    assert (of(battle), of(battle, "uses")[0]) == ([12, 10, 7], {"Great Cleave": 1})


def test_an_open_roll_follows_its_bands_but_outlasts_its_table(fight):
    battle = fight("dice attack d20\nband attack 15.. target=-1")("attack Orc", "band attack 10..14 target=-3")
    assert of(battle("12", "next", "attack Aria", "dice attack 2d4", "18")) == [9, 7]


def test_striking_a_result_gives_back_hp_and_armour(fight):
    battle = fight(OWN, "Aria party", "Orc foes armour=1")("orc 20", "strike")
    assert (of(battle), of(battle, "armour")) == ([10, 10], [0, 1])


def test_dc_is_the_command_even_beside_a_dark_cultist(fight):
    battle = fight(MEET, "Aria party", '"Dark Cultist" foes')("dc 15")
    assert (waiting(battle), of(battle("dark 14"))) == ({}, [10, 10])


def test_initiative_is_a_d100_in_a_script(battle):
    made = battle("Aria party", "Orc foes", system="dicemaster", start=False)("start", "roll Aria 3", "roll Orc 100")
    assert made("resolve").json["order"] == ["Orc", "Aria"]


def test_the_panel_has_the_dice_box_and_each_skills_whole_bonus(fight):
    battle = fight("dice heal 2d4+1", "THORGAR", "Orc foes")
    panel, asked = battle.encounter.system.panel, (battle.state, battle.state.lineup()[0], frozenset())
    found = [
        (each.title, each.roll.die_sizes, each.bonus) for each in (*panel.in_battle(*asked), *panel.skills(*asked))
    ]
    assert found == [("Heal", (4, 4), 1), ("Initiative", (100,), 0), ("Might", (20,), 3), ("Axes", (20,), 6)]
