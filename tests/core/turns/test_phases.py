"""Phases, mobs and duels, in the engine."""

import json
import random
from contextlib import suppress

import pytest

from rollkeeper import systems
from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.play import declarations
from tests.support import PROFILES, cases, chat_text, environment

PARTY = ('Aria party traits="Assault, Rally"', 'Bren party traits="Heal, Revive"', "Cato party traits=Assault")
FOES = ("Gnoll foes hp=1", "Ogre foes hp=6")


@pytest.fixture
def sides(battle):
    def make(*adds, first="", **more):
        return battle(*(adds or (*PARTY, *FOES)), start=False, **more)(f"phases sides {first}", "start")

    return make


def within(found, wanted):
    if isinstance(wanted, dict) and wanted:
        return {key: within(found[key], value) for key, value in wanted.items()}
    return found


@pytest.mark.parametrize("case", cases("phases.toml"))
def test_the_worked_examples(cli, tmp_path, case):
    (script := tmp_path / "case.rk").write_text(case["script"], encoding="utf-8")
    status, printed, _ = cli("play", script, "--json")
    assert (status, within(json.loads(printed), case["expect"])) == (0, case["expect"])


@pytest.mark.parametrize(
    ("first", "foe", "order"),
    [("", "Imp foes", "A B Imp"), ("foes", "Imp foes", "Imp A B"), ("", "Imp foes traits=Swift", "Imp A B")],
)
def test_which_side_goes_first(sides, first, foe, order):
    assert sides(foe, "A party", "B party", first=first).json["order"] == order.split()


def test_the_swift_stand_first_in_their_side_but_do_not_beat_a_named_side(sides):
    fight = sides("A party", "B party traits=Swift", "Imp foes", "Bat foes traits=Swift", first="foes")
    assert fight.json["order"] == ["Bat", "Imp", "B", "A"]


def test_a_late_arrival_needs_no_roll_and_acts_only_if_their_phase_is_not_over(sides):
    fight = sides()("add Dov party", "add Imp foes")
    assert (fight.json["to_act"], fight.json["waiting"]) == (["Aria", "Bren", "Cato", "Dov"], {})
    assert fight("next", "add Eda party").json["acting"] == ["Gnoll", "Ogre", "Imp"]
    assert (fight("next").turn, fight.json["acting"][-1]) == ((2, "Aria"), "Eda")


def test_neighbours_share_a_phase_and_the_fallen_do_not_part_them(battle):
    fight = battle("A party", "G foes", "B party", "C party", "H foes", "D party", start=False)("phases neighbours")
    fight.set_up(())
    assert [fight.json["acting"], fight("next", "next").json["acting"]] == [["A"], ["B", "C"]]
    assert fight("hp G -5", "next", "next", "next").json["acting"] == ["A", "B", "C"]
    assert fight("next").json["acting"] == ["H"]


def test_a_change_of_mode_holds_from_the_next_round(battle):
    fight = battle("G foes", "A party", "B party")("phases sides", "next")
    assert fight.json["acting"] == ["A"]
    assert (fight("next", "next").json["acting"], fight.json["order"]) == (["A", "B"], ["A", "B", "G"])
    assert (fight("phases off", "next", "next").turn, list(fight.modes)) == ((3, None), ["G", "A", "B"])


def test_a_name_in_its_phase_has_one_action_and_outside_it_acts_out_of_turn(sides):
    fight = sides()("Cato: attack Ogre", "Ogre: attack Aria")
    assert "already acted" in fight.refused("Cato: attack Gnoll")
    assert "An exchange is open" in fight.refused("next")
    assert fight("cancel", "cancel", "next").json["to_act"] == ["Gnoll", "Ogre"]


@pytest.mark.parametrize(
    ("line", "to_act", "hp"),
    [("cancel", ["Aria"], 6), ("Bren: cancel", ["Bren"], 6), ("cancel Cato", ["Cato"], 6), ("hit Ogre", [], 5)],
)
def test_a_name_points_to_its_exchange(sides, line, to_act, hp):
    fight = sides()("Aria: attack Gnoll", "Bren: attack Ogre", "Cato: attack Ogre", line)
    assert (fight.json["to_act"], fight.hp["Ogre"], fight.hp["Gnoll"]) == (to_act, hp, 1)


def test_a_short_form_gives_its_dice_to_its_own_attack(sides):
    fight = sides()("Aria: attack Ogre", "Cato: gnoll 15 3")
    assert (fight.hp["Gnoll"], list(fight.modes)) == (0, ["Aria", "Ogre"])


def test_rally_changes_only_rolls_that_have_not_begun(sides):
    fight = sides()("Bren: attack Ogre", "Cato: attack Ogre", "roll Bren 9", "Aria: use Rally")
    assert fight.modes == {"Ogre": "normal", "Cato": "advantage"}


def test_in_the_window_the_rest_waits_aside_when_the_phase_ends(sides):
    fight = sides(live=True)("Aria: attack Ogre", "roll Ogre 3", "next", "Gnoll: attack Aria")
    assert fight("roll Aria 15").hp["Ogre"] == 5


def test_a_withdrawn_attack_is_proposed_on_another_target_with_the_same_dice(sides):
    fight = sides(live=True)("Aria: attack Gnoll", "Cato: assault gnoll", "roll Cato 18 2", "Aria: 12 4")
    assert declarations.pending(fight.state, fight.id("Cato")).why == "Gnoll fell first."
    assert (fight("accept", "roll Ogre 6 7").hp["Ogre"], fight.of("Cato")["uses"]) == (5, {"Assault": 1})


def test_a_hidden_npc_is_not_proposed_to_a_player(sides):
    fight = sides(live=True)("conceal Ogre", "Aria: attack Gnoll", "Cato: gnoll 15 3")
    assert (declarations.pending(fight.state, fight.id("Aria")), fight.json["to_act"]) == (None, ["Aria", "Bren"])


def test_inspiration_reopens_a_result_although_others_have_come_since(sides):
    fight = sides(live=True)("Aria: ogre 3 9", "Cato: ogre 15 4", "inspire Aria 12")
    assert (fight.hp["Ogre"], fight.of("Aria")["inspiration"]) == (4, 2)
    assert fight("inspire Aria 2").hp["Ogre"] == 5


def test_spread_attacks_whoever_has_been_attacked_least(sides):
    fight = sides("A party", "B party", "C party traits=Stealth", "G x3 foes")("C: stealth", "next", "spread")
    assert fight.log[-3:] == ["G 1 attacks A.", "G 2 attacks B.", "G 3 attacks A."]
    fight("G2: cancel", "miss", "miss", "next", "next", "spread g1 g2")
    assert fight.log[-2:] == ["G 1 attacks B.", "G 2 attacks C."]
    assert list(fight("retarget g2 A").modes) == ["G 1", "B", "G 2", "A"]


def test_the_app_rolls_for_npcs_at_once(sides):
    fight = sides()("npc-dice app", "Aria: attack Ogre")
    assert list(fight.modes) == ["Aria"]
    assert list(fight("npc-dice game", "Bren: attack Ogre").modes) == ["Aria", "Bren", "Ogre"]


def test_a_mob_has_one_roll_and_one_place(battle):
    fight = battle("A party", "Gnoll x3 foes mob=yes hp=3", "B party", start=False)("start")
    assert list(fight.modes) == ["A", "Gnoll 1", "B"]
    fight("roll A 90", "roll Gnoll 50", "roll B 10", "resolve", "add Gnoll x1 foes mob=yes", "place A after Gnoll")
    assert (fight.json["order"], fight.modes) == (["Gnoll 1", "Gnoll 2", "Gnoll 3", "Gnoll 4", "A", "B"], {})
    assert fight("place Gnoll after B", "remove Gnoll").json["order"] == ["A", "B"]


def test_a_mobs_name_means_its_most_hurt_member_that_can_be_attacked(sides):
    fight = sides("A party", "B party", "C party", "Gnoll x3 foes mob=yes hp=3")("A: attack Gnoll")
    fight("hp g2 -1", "hp g3 -2", "B: attack gn", "effect g3 Stealth", "C: gnoll 17 4")
    assert [line for line in fight.log if " attacks " in line] == [
        f"{a} attacks Gnoll {n}." for a, n in ("A1", "B3", "C2")
    ]


def test_a_player_on_another_side_has_inspiration_and_stays(battle):
    fight = battle("A party", "B blue player=yes", "G blue")
    assert [fight.of(name)["inspiration"] for name in "ABG"] == [3, 3, 0]
    assert list(fight("battle").hp) == ["A", "B"]


def test_the_new_words_take_no_name_that_worked(battle):
    fight = battle("A party", "Spreader foes", "Phasespider foes")("spread 15 3", "next", "next", "next", "phases 15 3")
    assert fight.hp == {"A": 5, "Spreader": 4, "Phasespider": 4}


@pytest.mark.parametrize("mode", ["sides", "neighbours"])
@pytest.mark.parametrize("system", systems.available())
def test_a_random_battle_in_phases_keeps_its_shape_and_replays(battle, system, mode):
    rng, fight = random.Random(system + mode), battle(system=system, start=False, live=mode == "sides")
    fight.encounter.folder = PROFILES / system
    npc = min(fight.encounter.folder.glob("*.json")).name
    fight(*(f"add {path.stem} party sheet={path.name}" for path in sorted(fight.encounter.folder.glob("*.json"))))
    fight(f"add Foe x3 foes mob=yes sheet={npc}", f"add Boss foes sheet={npc}", f"phases {mode}", "start")
    rounds = set()
    for _ in range(400):
        who, other = (f'"{rng.choice(list(fight.hp) or ["Nobody"])}"' for _ in range(2))
        asked = [choice for question in fight.json["questions"][:1] for choice in question["choices"] or ["3", "E5"]]
        common = [
            f"{who}: attack {other}",
            "start now",
            "auto",
            "resolve",
            "spread",
            "next",
            f"answer {rng.choice(asked or '3')}",
        ]
        rare = ["cancel", f"{who}: miss", "accept", f"retarget {who} {other}", f"delay {who}", f"turn {who}", "undo"]
        rare += [f"place {who} after {other}", f"away {who}", "back all", f"hp {who} +3", f"initiative {who}", "! next"]
        rare += [f"remove {who}", f"add Foe x1 foes mob=yes sheet={npc}", f"inspire {who} 9", "npc-dice app", "strike"]
        with suppress(Refusal):
            fight(rng.choice(common * 6 + rare)) if rng.random() < 0.95 else fight.paste(chat_text(f"{who[1:-1]} 9"))
        found = fight.json
        assert set(found["to_act"]) <= set(found["acting"]) <= set(found["order"])
        assert len({c.side for c in fight.state.combatants.values() if c.name in found["acting"]}) <= 1
        assert len(set(found["order"])) == len(found["order"]) <= len(fight.board.rows)
        rounds.add(found["round"])
    assert len(rounds) > 2, fight.log[-5:]
    assert Encounter(fight.database, fight.encounter.id, environment(), live=True).state == fight.state
