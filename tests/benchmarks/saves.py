import random

from slpp import slpp

from rollkeeper.wow.lua_reader import read_variables
from rollkeeper.wow.lua_table import LuaTable, from_plain
from rollkeeper.wow.lua_writer import saved_variables
from tests.benchmarks.timing import Ratio, against, best_times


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


def run():
    data = large_save(5)

    def theirs():
        return slpp.decode(data.decode().partition("=")[2])

    assert len(theirs()["profiles"]) == len(read_variables(data)["DiceMaster4_Saved"]["profiles"])
    own, other = best_times(lambda: read_variables(data), theirs)
    yield Ratio("Reading a 5 MB save, speed beside slpp", other / own, 2, against(own, other), at_least=True)
