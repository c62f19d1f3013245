"""The board in a phase and with mobs, for the host and for the players."""

import pytest

from rollkeeper.core.projections.board import board_of, plural
from rollkeeper.core.projections.players_view import PlayersView

PARTY = ("Aria party traits=Rally", "Bren party")


def boards(fight):
    system = fight.encounter.system
    return board_of(fight.state, system), PlayersView(fight.state).board(system)


def named(rows):
    return [row.name for row in rows]


def seen(fight):
    board = boards(fight)[1]
    return board.title, [(row.name, row.health, row.is_turn, row.to_act, row.is_next) for row in board.grouped()]


@pytest.fixture
def sides(battle):
    return lambda *adds: battle(*PARTY, *adds, start=False)("phases sides", "start")


def test_a_phase_has_a_title_and_shows_who_is_still_to_act(sides):
    for board in boards(sides("Gnoll foes")("Aria: use Rally")):
        assert board.title == "Round 1: Players' phase"
        assert (named(board.acting), named(board.to_act)) == (["Aria", "Bren"], ["Bren"])
        assert (board.turn.name, board.next.name) == ("Bren", "Gnoll")


@pytest.mark.parametrize(
    "others", [("Imp demons hidden=yes", "Gnoll foes"), ("Gnoll foes", "Imp x2 demons hidden=yes")]
)
def test_a_hidden_sides_phase_looks_like_the_one_that_follows(sides, others):
    fight = sides(*others)("next")
    if others[0] == "Gnoll foes":
        fight("next")
    assert boards(fight)[0].title == "Round 1: Demons' phase"
    assert seen(fight) == seen(fight("next"))
    told = PlayersView(fight.state).lines(line for step in fight.encounter.log for line in step.lines)
    assert "demons" not in " ".join(told).lower()


def test_a_phase_of_the_hidden_and_the_fallen_is_not_shown(sides):
    fight = sides("Gnoll foes hp=1", "Imp foes hidden=yes")("hp Gnoll -1", "next")
    assert seen(fight)[0] == "Round 2: Players' phase"


def test_a_mob_counts_only_those_in_sight(sides):
    fight = sides("Gnoll x4 foes mob=yes hp=1")("hp g1 -1", "conceal g4")
    assert [(board.grouped()[-1].name, board.grouped()[-1].health) for board in boards(fight)] == [
        ("Gnolls", "3 of 4"),
        ("Gnolls", "2 of 3"),
    ]
    assert named(boards(fight("conceal g2", "conceal g3"))[1].grouped()) == ["Aria", "Bren", "Gnoll 1"]


@pytest.mark.parametrize(
    "pair", ["Gnoll/Gnolls", "Wolf/Wolves", "Harpy/Harpies", "Rats/Rats", "Lich of Ash/Liches of Ash", "Shaman/Shamans"]
)
def test_a_mobs_name(pair):
    one, many = pair.split("/")
    assert plural(one) == many
