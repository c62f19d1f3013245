"""NPCs on any side, traits as actions, and extra moves."""

import json

import pytest

from rollkeeper.systems.sdn import export, sharing, sheet
from rollkeeper.systems.sdn.character import SdnCharacter
from tests.cli.test_commands import assert_holds
from tests.support import cases


@pytest.mark.parametrize("case", cases("sdn-next.toml"))
def test_reference_cases(battle, case):
    *lines, last = case["script"].splitlines()[1:]
    fight, expected = battle(system="sdn", start=False)(*lines), dict(case["expect"])
    assert (expected.pop("error"), fight.refused(last)) == ({"line": len(lines) + 2}, "Cy is presumed dead.")
    assert_holds(fight.json, expected)


def test_a_file_says_who_is_an_npc_and_a_foe_need_not_be_one(duel):
    assert sheet.from_character(SdnCharacter(npc=True))["npc"]
    assert "npc" not in sheet.from_character(SdnCharacter())
    fight = duel("combat=6 mobility=3 hp=10", "mobility=1 hp=5 npc=no")("damage Goon 5", "heal Goon 2")
    assert fight.hp["Goon"] == 2


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("use Brawler Goon", "uses Brawler on Goon"),
        ("use Fire", "uses Fireball"),
        ("use Fi", "uses Fireball"),
        ("use Fire (trait)", "uses Fire (trait)"),
        ("use Fireb Goon", "uses Fireball on Goon"),
        ("goon 10 10", "misses"),
        ("move far", "moves to Far"),
    ],
)
def test_a_trait_is_used_like_a_power_and_takes_no_word(duel, line, said):
    fight = duel('combat=6 mobility=7 hp=10 powers=Fireball traits="Brawler, Fire, Fireb Goon, Goo, Move Far"')(line)
    assert said in " ".join(fight.log)
    assert fight.of("Ace")["actions"] == int(line == "move far")


def test_a_second_move(duel):
    fight = duel("combat=6 mobility=3 hp=10 moves=2")("move", "move")
    assert "has moved" in fight.refused("move")
    assert fight("next", "next").of("Ace")["moves"] == 2


def test_moves_survive_a_share_code_and_dicemaster():
    own = SdnCharacter(moves=3)
    data = json.loads(json.dumps(sharing.share_data(own, lambda data: True)))
    assert sharing.from_share(data)["moves"] == export.adopt(export.export_sheet(own), None).character.moves == 3


def test_someone_placed_ahead_keeps_their_turn(duel):
    fight = duel()("place Goon first")
    assert (fight.turn, fight("next").turn) == ((1, "Goon"), (1, "Ace"))
