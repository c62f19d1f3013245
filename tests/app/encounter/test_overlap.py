import random

import pytest

from rollkeeper.app.encounter.overlap import judge
from rollkeeper.core.common.errors import Refusal
from tests.support import chat_text


@pytest.mark.parametrize(
    ("history", "paste", "verdicts"),
    [
        ("", "aa", "nn"),
        ("abc", "de", "nn"),
        ("abc", "bcde", "ssnn"),
        ("abc", "abc", "sss"),
        ("xabb", "abbb", "sssn"),
        ("abcde", "bcd", "sss"),
        ("bc", "abcd", "ossn"),
        ("abcg", "abcdefgh", "sssooosn"),
        ("abc", "cd", "un"),
        ("abc", "b", "u"),
        ("abcd", "ab", "uu"),
        ("abc", "dc", "nn"),
        ("abcdefgh", "a", "n"),
    ],
)
def test_lines_without_precise_times(history, paste, verdicts):
    assert "".join(verdict[0] for verdict in judge(history, paste, [False] * len(paste))) == verdicts


@pytest.mark.parametrize(
    ("history", "paste", "verdicts"), [("abc", "cd", "sn"), ("ab", "bb", "sn"), ("ac", "abc", "sos")]
)
def test_lines_with_precise_times(history, paste, verdicts):
    assert "".join(verdict[0] for verdict in judge(history, paste, [True] * len(paste))) == verdicts


@pytest.mark.parametrize("stamped", [True, False])
def test_random_overlapping_copies_count_each_roll_once(battle, stamped):
    rng, fight = random.Random(5), battle(start=False, live=True)
    rolls = [f"{rng.choice(['Aria', 'Brén', 'Cato', 'Halvar'])} {rng.randint(1, 20)}" for _ in range(150)]
    lines = [(f"[21:{n // 60:02}:{n % 60:02}] " if stamped else "") + chat_text(roll) for n, roll in enumerate(rolls)]
    end = 0
    while end < len(lines):
        start, end = max(0, end - rng.randint(2, 12)), end + rng.randint(2, 6)
        fight.paste("\n".join(lines[start:end]))
    assert fight.tray == rolls
    with pytest.raises(Refusal, match="all pasted before"):
        fight.paste("\n".join(lines[-20:]))
