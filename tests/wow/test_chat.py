import io
import json

import pytest

from rollkeeper.wow.chat import find_rolls, rolls_in_stream
from tests.support import cases


def trusted(text):
    return [(roll.who, roll.value, roll.high) for roll in find_rolls(text) if not roll.doubt]


@pytest.mark.parametrize("case", cases("rolls.toml"))
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_reference_cases(cli, tmp_path, case, encoding):
    (log := tmp_path / "log.txt").write_bytes(case["text"].replace("\n", "\r\n").encode(encoding))
    status, out, _ = cli("rolls", log, "--json")
    assert (status, [list(roll.values()) for roll in json.loads(out)["rolls"] if "doubt" not in roll]) == (
        0,
        case["rolls"],
    )


@pytest.mark.parametrize(
    "line",
    [
        "3/14/2026 20:10:01.100-4  Aria rolls 7 (1-20)",
        "3/14/2026 20:10:01.1000+01:00  Aria rolls 7 (1-20)",
        "[2026-03-14 20:10:01] Aria rolls 7 (1-20)",
        "03:27:05 PM Aria rolls 7 (1-20)",
        "15:27 Aria rolls 7 (1-20)",
        "|cff979797[15:27]|r |TInterface\\Icons\\x:0|t|A:dice:16:16|a[Aria] rolls 7 (1-20)",
        "[15:27][70:Aria] rolls 7 (1-20)",
        "||cffffff00Aria rolls 7 (1-20)||r 15:27",
        "|Hplayer:Aria-Area52:99:SAY|h[|cffaa0000Lady Dawn|r]|h rolls 7 (1-20)",
        "Aria obtient un\u00a07 (1-20).",
        "Aria님이 주사위를 굴려 7|1이;가; 나왔습니다. (1-20)",
        "Aria 님이 주사위를 굴려 7이 나왔습니다. (1-20)",
        "Aria擲出7（1-20）",
        "(Sleight of Hand) Aria rolls |cff00ff0010|r (D20+3)",
    ],
)
def test_one_roll_in_many_forms(line):
    assert trusted(line) == [("Aria", 7, 20)]


@pytest.mark.parametrize(
    ("line", "who"),
    [
        ("15:27 Amara rolls 7 (1-20)", "Amara"),
        ("Anna van Dijk rolls 7 (1-20)", "Anna van Dijk"),
        ("You roll 10 (D20+3)", "You"),
    ],
)
def test_names(line, who):
    assert trusted(line) == [(who, 7, 20)]


@pytest.mark.parametrize(
    "line",
    [
        "Ann Vale rolled 1x d20+3 and got 17.",
        "Cato grins and rolls 20 (1-20)",
        "3/14 20:11:02.000  Cato Aria rolls 20 (1-20)",
        "Cato-Area 52 rolls 20 (1-20)",
        "[Raid] [Cato]: <DiceMaster> Cato rolls 20! (D20)",
        "Cato rolls 3 and 5 = 9 (2D20)",
        "Cato rolls 30 (D20+3)",
    ],
)
def test_what_may_be_forged_is_listed_with_a_doubt(line):
    assert {bool(roll.doubt) for roll in find_rolls(line)} == {True}


@pytest.mark.parametrize(
    "line", ["[Raid Warning] Ann: Aria rolls 20 (1-20)", "Ann says: Ann rolls 20 (1-20)", "rolls 2 (1-20)"]
)
def test_talk_is_not_listed(line):
    assert find_rolls(line) == []


def test_dicemasters_echo_counts_once_in_either_order_and_equal_rolls_twice():
    own, group = "Aria rolls 14 (D20+3)", "[Raid] [Aria]: Aria rolls 14 (D20+3)"
    for lines in ([own, group], [group, own]):
        assert [(roll.value, roll.doubt) for roll in find_rolls("\n".join(lines * 2))] == [(11, "")] * 2


@pytest.mark.parametrize(
    ("stamp", "exact"),
    [("[21:03] ", False), ("[21:03:11] ", True), ("12/31 23:59:40.120  ", True), ("24.12.26 21:03 ", False)],
)
def test_only_a_stamp_with_seconds_is_exact(stamp, exact):
    assert find_rolls(f"{stamp}Aria rolls 7 (1-20)")[0].has_exact_stamp is exact


def test_a_log_with_bad_bytes_a_huge_line_and_a_cut_character():
    log = (
        b"\xff\xfe junk |\r\n\r\n"[2:]
        + b"\xff\r\n"
        + b"x" * 2000
        + b"Bob rolls 1 (1-20)\r\n"
        + "Ания выбрасывает 8 (1-20)\r\n".encode()
        + b"\xd0"
    )
    assert [roll.who for roll in rolls_in_stream(io.BytesIO(log))] == ["Ания"]


def test_a_missing_log_prints_nothing_but_the_reason(cli, tmp_path):
    status, out, err = cli("rolls", tmp_path / "none.txt", "--json")
    assert (status, out, "none.txt" in err) == (1, "", True)


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("Brokk rolls 7 (1-20)\n(Fortitude) Brokk rolls 17 (D20+10)", [("Brokk", 7, 20)] * 2),
        ("(Lore (Titans)) Aria rolls 14 (D20+3)", [("Aria", 11, 20)]),
        ("(Fuerza) Inés tira 17 (D20+3)\nGael tira 20! (D20)", [("Inés", 14, 20), ("Gael", 20, 20)]),
        ("Gael tira 2, 5 y 6 = 12 (3D6-1)", [("Gael", 2, 6), ("Gael", 5, 6), ("Gael", 6, 6)]),
        ("Tiras 14 (D20)\n(Fuerza) Tiras 17 (D20+3)", [("You", 14, 20)] * 2),
        (f"Aria rolls {'3, ' * 19}and 3 = 60 (20D10)", [("Aria", 3, 10)] * 20),
    ],
)
def test_dicemasters_lines_and_those_of_its_forks(text, rolls):
    assert trusted(text) == rolls


def test_rolls_on_both_sides_of_a_long_run_of_carriage_returns():
    text = "Aria rolls 7 (1-20)" + "\r" * 1_000_000 + "Cato rolls 9 (1-20)\r\n"
    for rolls in (find_rolls(text), rolls_in_stream(io.BytesIO(text.encode()))):
        assert [roll.value for roll in rolls] == [7, 9]
