import random
from collections import Counter
from contextlib import suppress

import pytest

from rollkeeper import systems
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.events import FactSet, ProgressSet
from rollkeeper.core.turns import whose_turn

BOARD = ("A party", "B party", "C foes", "D foes")
SHEETS = {"sdn": "mobility=2", "sentius": "initiative=d12 health=d8 grit=d4"}


def turns_from_now(fight, count):
    taken = []
    for _ in range(count):
        taken.append("{}{}".format(*fight.turn))
        following = whose_turn.up_next(fight.state, fight.encounter.system).name
        assert fight("next").turn[1] == following
    return " ".join(taken)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["place A after D"], "1B 1C 1D 1A 2B"),
        (["C 15 3", "place A after C"], "1B 1C 1D 2B 2C 2A"),
        (["next", "place A after C"], "1B 1C 1D 2B 2C 2A"),
        (["next", "next", "place C first"], "1C 1D 2C 2A 2B"),
        (["initiative A", "1"], "1A 1B 1C 1D 2B 2C 2D 2A"),
        (["next", "initiative A", "1"], "1B 1C 1D 2B 2C 2D 2A"),
        (["next", "initiative D", "100"], "1D 1B 1C 2D 2A"),
        (["next", "place D first"], "1D 1B 1C 2D 2A"),
        (["next", "place D first", "turn D"], "1D 1B 1C 2D 2A"),
        (["next", "C 3 10", "place D first"], "1B 1D 1C 2D 2A"),
        (["next", "add E foes", "100"], "1B 1C 1D 2E 2A"),
        (["delay", "turn A"], "1A 1B 1C 1D 2A"),
        (["delay", "C 3 10", "turn A"], "1A 1C 1D 2A"),
        (["away A"], "1B 1C 1D 2B"),
    ],
)
def test_nobody_is_skipped_or_acts_twice(battle, lines, expected):
    assert turns_from_now(battle(*BOARD, live=True)(*lines), len(expected.split())) == expected


def test_a_spent_turn_cannot_be_delayed(battle):
    assert "no turn left" in battle(*BOARD, live=True)("C 15 3").refused("delay A")


@pytest.mark.parametrize("system", systems.available())
@pytest.mark.parametrize("seed", range(8))
def test_everyone_who_is_able_has_exactly_one_turn_a_round(battle, system, seed):
    rng, names = random.Random(seed), list("ABCDEF")
    fight = battle(*(f"{name} party {SHEETS.get(system, '')}" for name in names), system=system, start=False)
    had, was_away, rounds = Counter(), set(), 0

    def settle():
        while not fight.state.order or fight.state.exchanges:
            fight(*["auto"] * bool(fight.modes), "resolve")

    fight("start")
    settle()
    for _ in range(120):
        number, actor, who, other = *fight.turn, rng.choice(names), rng.choice(names)
        moves = [f"initiative {who}", f"place {who} first", f"place {who} after {other}", f"delay {who}", "delay"]
        moves += [f"delay {who} after {other}", f"away {who}", "back all", f"remove {who}" * (len(names) > 3)]
        line = rng.choice(["next"] * 5 + moves)
        with suppress(Refusal):
            fight(line)
            settle()
            had[actor] += line == "next"
            was_away |= {who} if line.startswith("away") else set()
        names = list(fight.json["combatants"])
        if fight.turn[0] != number:
            assert {name: had[name] for name in names if name not in was_away} == dict.fromkeys(
                set(names) - was_away, 1
            )
            assert max(had.values(), default=0) <= 1
            had, rounds = Counter(), rounds + 1
            was_away = {name for name in names if fight.state.marks_of(fight.id(name)).away}
    assert rounds >= 3


def test_a_paused_turn_resumes_with_what_it_had_left(battle):
    fight = battle("A party actions=2", *BOARD[1:])("C 3 10", "delay", "turn A", "C 3 10")
    assert "already acted" in fight.refused("attack C")
    assert turns_from_now(fight("next"), 4) == "1B 1C 1D 2A"


@pytest.mark.parametrize("lines", [["turn B", "next"], ["turn A", "next", "next"], []])
def test_a_turn_given_again_counts_once_for_effects(battle, lines):
    fight = battle(*BOARD)("buff Ward B turns=2", "next", "next", *lines)
    while fight.effects:
        fight("next")
    assert fight.turn == (2, "C")


def test_a_turn_given_again_has_its_action_again_but_no_upkeep(battle):
    fight = battle("A party traits=Rally", *BOARD[1:])("rally", "next", "turn A", "attack C")
    assert (list(fight.effects), fight.modes["A"]) == (["Rally"], "advantage")
    fight = battle(*(f"{each} {SHEETS['sentius']}" for each in ("A party", "B foes")), system="sentius", start=False)
    fight("start", "roll A 5", "roll B 3", "resolve", "round 3", "next", "roll B 1", "resolve", "turn A", "next")
    assert (fight.turn, fight.modes) == ((3, "B"), {})


def test_overruling_past_an_open_attack_says_that_it_is_dropped(battle):
    assert "Dropped with no result: A attacks C. What it cost stays spent." in battle(*BOARD)("attack C", "! next").log


@pytest.mark.parametrize("way_on", ["next", "start"])
def test_a_cancelled_initiative_for_a_later_round_can_be_asked_again(battle, way_on):
    fight = battle(*(f"{each} {SHEETS['sentius']}" for each in ("A party", "B foes")), system="sentius", start=False)
    fight(
        "start", "roll A 5", "roll B 3", "resolve", "next", "next", "cancel", way_on, "roll A 1", "roll B 3", "resolve"
    )
    assert fight.turn == (2, "B")


def test_a_battle_from_the_first_release_goes_on_from_its_position(battle):
    fight = battle(*BOARD)("next")
    fight.encounter.do(lambda context: iter([ProgressSet(None), FactSet(fight.id("C"), "has-acted", True)]))
    assert turns_from_now(fight("place A after D"), 6) == "1B 1D 2B 2C 2D 2A"
