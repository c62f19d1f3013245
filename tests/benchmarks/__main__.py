"""Prints each benchmark's ratio, both sides measured in this run: `uv run python -m tests.benchmarks`."""

import random
import time

from slpp import slpp

from rollkeeper.wow.lua_reader import read_variables
from rollkeeper.wow.lua_table import LuaTable, from_plain
from rollkeeper.wow.lua_writer import saved_variables

RUNS = 3


def best_times(*works):
    """Taken in turn, so that a busy moment slows every side alike."""

    def timed(work):
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return [min(times) for times in zip(*([timed(work) for work in works] for _ in range(RUNS)), strict=True)]


def large_save(megabytes):
    """Many profiles with full bags, which is what makes a real save large."""
    rng = random.Random(1)
    words = ["the", "old", "blade", "of", "Lordaeron", "glows", "faintly", "when", '"danger"', "is", "near.\n"]

    def item():
        return {
            "name": " ".join(rng.choices(words[:6], k=3)),
            "desc": " ".join(rng.choices(words, k=rng.randint(5, 40))),
            "icon": "Interface\\Icons\\inv_misc_lantern_01",
            "stackCount": rng.randint(1, 20),
            "lastCastTime": rng.random() * 1e5,
            "soulbound": rng.random() < 0.5,
            "effects": [{"type": "message", "delay": rng.randint(0, 5)}],
        }

    def save(count):
        profiles = {f"Name{n} - Realm": {"health": 5, "inventory": [item() for _ in range(42)]} for n in range(count)}
        return saved_variables(LuaTable(DiceMaster4_Saved=from_plain({"profiles": profiles})))

    return save(round(20 * megabytes * 2**20 / len(save(20))))


def lua_reading():
    data = large_save(5)

    def theirs():
        return slpp.decode(data.decode().partition("=")[2])

    assert len(theirs()["profiles"]) == len(read_variables(data)["DiceMaster4_Saved"]["profiles"])
    own, other = best_times(lambda: read_variables(data), theirs)
    times = f"{own:.2f} s against {other:.2f} s"
    return f"Reading a {len(data) / 2**20:.1f} MB save: {other / own:.1f}x as fast as slpp (target 2x; {times})"


print(lua_reading())
