import json
from collections import Counter
from itertools import product

import pytest

from rollkeeper.core.common import notation
from rollkeeper.core.common.errors import Refusal
from rollkeeper.systems.dicemaster import odds, table_lines
from rollkeeper.systems.dicemaster.tables import PRESETS


def table(*lines, head="d20"):
    return table_lines.read("\n".join([f"dice a {head}", *(f"band a {line}" for line in lines)])).rolls["a"]


@pytest.mark.parametrize(
    "lines", [*PRESETS.values(), 'dice "fire bolt" 2d6-1\nband "fire bolt" -3 self=-1d4+1 say="a ""b"": c"\ntie x none']
)
def test_tables_are_written_as_they_were_read(lines):
    assert table_lines.write(table_lines.read(lines)) == lines


def test_lines_as_people_type_them():
    typed = "# Ours\r\n\r\n  DICE Attack 1D20 + 1\r\nBand att −2…5 Target=−2 say=“Ow, no”\r\n"
    assert table_lines.write(table_lines.read(typed)) == 'dice attack d20+1\nband attack -2..5 target=-2 say="Ow, no"'


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("band attack 6-17", "not a range"),
        ("band attack 17..6", "runs backwards"),
        ("band atack 6..", 'Did you mean "attack"'),
        ("band attack", "range is missing"),
        ("band attack 6.. target=2", "Say which way"),
        ("band attack 6.. target=-lots", "not an amount"),
        ("band attack 6.. target=", "not an amount"),
        ("band attack 6.. targt=-1", 'Did you mean "target"'),
        ("band attack 6.. counter=maybe", "yes or no"),
        ("band attack 6.. 7", "one word too many"),
        ("dice heal twenty", "not dice"),
        ("dice heal 99d6", "1 to 10 dice"),
        ("dice heal d20 against=me", "dc or roll"),
        ("dc hard", "whole number"),
        ("tie Cleave smash", 'no roll "smash"'),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(fight, line, cause):
    with pytest.raises(Refusal, match=f"Line 3 of the roll tables, `{line}`: .*{cause}"):
        table_lines.read(f"dice attack d20\n\n{line}")
    assert cause in fight("dice attack d20").refused(line)


def test_a_shared_file_holds_no_other_command():
    with pytest.raises(Refusal, match='not "remove"'):
        table_lines.read("remove Aria")


@pytest.mark.parametrize(
    ("spans", "warnings"),
    [
        (["6..17", "18.."], []),
        (["..5", "9.."], ["A: there is a gap at 6 to 8, where nothing happens."]),
        (["6..", "18.."], ["A: 6.. and 18.. overlap at 18 or more, where the first applies."]),
        (["..0", "0.."], ["A: ..0 and 0.. overlap at 0, where the first applies."]),
    ],
)
def test_warnings(spans, warnings):
    assert odds.warnings(table(*spans)) == warnings


@pytest.mark.parametrize("head", ["own", "own against=dc", "own against=roll", "3d4-2 against=roll", "d8+3"])
def test_odds_agree_with_counting_every_throw(head):
    def totals(dice):
        return [sum(each) + dice.bonus for each in product(range(1, dice.sides + 1), repeat=dice.count)]

    own, other, rolled = notation.read("2d6+1"), notation.read("2d4-1"), table("7", "3..9", "..-2", "12..", head=head)
    less = {"": [0], "dc": [6], "roll": totals(rolled.dice or other)}[rolled.against]
    counts = Counter(rolled.band_for(a - b) for a in totals(rolled.dice or own) for b in less)
    expected = [counts[band] / counts.total() for band in (*rolled.bands, None)]
    assert odds.shares(rolled, odds.spread_for(rolled, own, other, 6)) == pytest.approx(expected)


def test_the_odds_command(cli):
    status, out, _ = cli("odds", "dicemaster", "--tables", "opposed", "--json")
    expected = {"11..": 45 / 400, "1..10": 145 / 400, "..-11": 45 / 400, "nothing": 165 / 400}
    assert (status, json.loads(out)["attack"]) == (0, pytest.approx(expected))
