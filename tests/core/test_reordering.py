import pytest

from rollkeeper.core import turns

BOARD = ("A party", "B party", "C foes", "D foes")


def turns_from_now(fight, count):
    taken = []
    for _ in range(count):
        taken.append("{}{}".format(*fight.turn))
        following = turns.up_next(fight.state, fight.encounter.system).name
        assert fight("next").turn[1] == following
    return " ".join(taken)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["place A after D"], "1B 1C 1D 1A 2B"),
        (["C 15 3", "place A after C"], "1B 1C 1D 2B 2C 2A"),
        (["next", "place A after C"], "1B 1C 1D 2B 2C 2A"),
        (["next", "next", "place C first"], "1C 1D 2C 2A 2B"),
        (["away A"], "1B 1C 1D 2B"),
    ],
)
def test_nobody_is_skipped_or_acts_twice(battle, lines, expected):
    assert turns_from_now(battle(*BOARD, live=True)(*lines), len(expected.split())) == expected


def test_the_host_is_told_when_a_move_costs_a_turn(battle):
    assert battle(*BOARD)("next", "place D first").log[-1].endswith("That place has passed in this round.")


def test_a_spent_turn_cannot_be_delayed(battle):
    assert "no turn left" in battle(*BOARD, live=True)("C 15 3").refused("delay A")


def test_a_turn_that_was_put_off_and_then_passed_over_begins_afresh_next_round(battle):
    fight = battle(*BOARD, live=True)("effect A Stealth", "place A after B", "place A first", "next", "next", "next")
    assert (fight.turn, fight.effects) == ((2, "A"), {})
