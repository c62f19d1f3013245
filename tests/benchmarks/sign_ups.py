"""Reads each kind of sign-up list with 40 people and with 400. Time that grows in step gives a ratio of 10."""

import json
from contextlib import closing
from functools import partial
from itertools import islice, product

from rollkeeper import systems
from rollkeeper.app.host import sign_ups
from rollkeeper.app.library.library import Library
from rollkeeper.core.model.state import State
from rollkeeper.storage.database import Database
from tests.benchmarks.timing import Ratio, against, best_times

BUILD = "Assault, Heal, Swift, Lucky, Iron Hide"
PEOPLE = ["Bra" + "".join(letters) for letters in islice(product("dklmrstv", repeat=3), 400)]


def lines(top, each):
    return lambda people: "\n".join([top, *map(each.format, people)])


KINDS = {
    "Raid-Helper's message": lines(":Mage: Mage (40):", ":Mage: 7 {}"),
    "Raid-Helper's CSV": lines("Role,Spec,Name,ID,Timestamp,Status", "Mage,Frost,{},1,2026-03-10,active"),
    "Raid-Helper's JSON": lambda people: json.dumps({"signUps": [{"name": each} for each in people]}),
    "Apollo's message": lines(":accepted: Accepted (40)", "{}"),
    "A Discord thread": lines("", f"{{}} [DAWN],  — 6:10 PMTuesday, March 10, 2026 6:10 PM\n{BUILD}\nAdd Reaction"),
    "A Main and Alt sheet": lines("Player,Main,Alt,Traits", f'fox,{{}},,"{BUILD}"'),
}


def run():
    with closing(Database()) as database:
        read = partial(
            sign_ups.read, system=systems.load("wanderer"), library=Library(database, lambda: 0), state=State()
        )
        for kind, write in KINDS.items():
            assert len(sign_ups.people(read(write(PEOPLE)))) == 400
            large, usual = best_times(partial(read, write(PEOPLE)), partial(read, write(PEOPLE[:40])), runs=7)
            yield Ratio(f"{kind} with 400 people, beside 40", large / usual, 13, against(large, usual))
