import random
import tempfile
import tracemalloc
from collections import deque
from pathlib import Path

from rollkeeper.wow import chat
from tests.benchmarks.timing import Ratio, against, best_times

WORDS = "the old blade glows faintly as she steps forward and Brén mutters a prayer (softly) to the Light — again"


def write_log(path, megabytes, one_in):
    """Mostly prose, as a roleplayer's log is."""
    rng, words = random.Random(1), WORDS.split()

    def line(number):
        stamp, name = (
            f"3/12 20:{number // 60 % 60:02}:{number % 60:02}.{rng.randrange(1000):03}",
            f"Player{'abcdefgh'[number % 8]}",
        )
        if rng.randrange(one_in) == 0:
            return f"{stamp}  {name} rolls {rng.randint(1, 20)} (1-20)\r\n"
        channel = rng.choice(["[2. Trade] ", "|Hchannel:RAID|h[Raid]|h ", ""])
        return f"{stamp}  {channel}{name}-MoonGuard: {' '.join(rng.choices(words, k=rng.randint(3, 40)))}\r\n"

    block = "".join(map(line, range(20_000))).encode()
    path.write_bytes(block * round(megabytes * 2**20 / len(block)))


def peak(path):
    tracemalloc.start()
    deque(chat.rolls_in_file(path), maxlen=0)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def run():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "WoWChatLog.txt")

        def lines():
            with path.open(encoding="utf-8", errors="replace") as text:
                for _ in text:
                    pass

        for one_in in (100, 10):
            write_log(path, 100, one_in)
            own, other = best_times(lambda: deque(chat.rolls_in_file(path), maxlen=0), lines, runs=5)
            yield Ratio(
                f"A 100 MB log, 1 line in {one_in} a roll, beside its lines", own / other, 2, against(own, other)
            )
        write_log(path, 100, 100)
        large = peak(path)
        write_log(path, 10, 100)
        small = peak(path)
        yield Ratio(
            "Its peak memory, beside a 10 MB log",
            large / small,
            1.1,
            f"{large / 2**20:.1f} MB against {small / 2**20:.1f}",
        )
