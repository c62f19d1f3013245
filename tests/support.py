import itertools
import random
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from rollkeeper.app.encounter import pasting
from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.app.encounter.environment import Environment
from rollkeeper.app.encounter.report import report
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.projections.board import board_of
from rollkeeper.storage import encounters
from rollkeeper.storage.database import Database

FIXTURES = Path(__file__).parent / "fixtures"
SAVE = FIXTURES / "saves" / "DiceMaster.lua"
ARIA = FIXTURES / "characters" / "legal-aria.json"
CARETAKER = FIXTURES / "characters" / "legal-caretaker.json"
PROFILES = Path(__file__).parent.parent / "profiles"


def cases(name):
    found = tomllib.loads((FIXTURES / name).read_text(encoding="utf-8"))["case"]
    return [pytest.param(case, id=case["name"]) for case in found]


def environment(seed=7):
    dice, seconds = random.Random(seed), itertools.count(1_800_000_000)
    return Environment(lambda sides: dice.randint(1, sides), lambda: next(seconds))


def chat_text(*rolls, sides=20):
    """`chat_text("Aria 17")` is the line that the game prints for it."""
    return "\n".join(f"{who} rolls {value} (1-{sides})" for who, _, value in (roll.rpartition(" ") for roll in rolls))


def make_game(root):
    """A mock install with DiceMaster, and the sample save."""
    client = root / "_retail_"
    add_ons, account = client / "Interface" / "AddOns", client / "WTF" / "Account" / "12345678#1"
    for folder in (add_ons / "DiceMaster", account / "SavedVariables", account / "Moon Guard" / "Aria"):
        folder.mkdir(parents=True)
    (add_ons / "DiceMaster" / "DiceMaster.toc").write_text("## Interface: 11507, 110207\n")
    (save := account / "SavedVariables" / "DiceMaster.lua").write_bytes(SAVE.read_bytes())
    return SimpleNamespace(root=root, client=client, add_ons=add_ons, account=account, save=save)


class Battle:
    """A scratch encounter, driven by the command language."""

    def __init__(self, live=False, system="wanderer"):
        self.database = Database()
        self.encounter = Encounter(self.database, encounters.create(self.database, system, 0), environment(), live=live)

    def close(self):
        self.database.close()

    def set_up(self, adds, rules=(), start=True):
        self(*(f"rule {rule}" for rule in rules), *(f"add {add}" for add in adds))
        if start:
            self("start", *(f'roll "{name}" {90 - 2 * n}' for n, name in enumerate(self.json["combatants"])), "resolve")

    def __call__(self, *lines):
        for line in lines:
            self.encounter.enter(line)
        return self

    def refused(self, line):
        """The reason, having checked that nothing changed."""
        before, log = self.state.copy(), self.log
        with pytest.raises(Refusal) as caught:
            self(line)
        assert (self.state, self.log) == (before, log)
        return str(caught.value)

    def paste(self, text):
        self.encounter.do(lambda context: pasting.paste_chat(context, text))
        return self

    @property
    def state(self):
        return self.encounter.state

    @property
    def json(self):
        return report(self.state, self.encounter.system)

    @property
    def board(self):
        return board_of(self.state, self.encounter.system)

    @property
    def log(self):
        return [entry.text for step in self.encounter.log for entry in step.entries]

    @property
    def modes(self):
        return {name: owed["mode"] for name, owed in self.json["waiting"].items()}

    @property
    def hp(self):
        return {name: each["hp"] for name, each in self.json["combatants"].items()}

    @property
    def effects(self):
        return {effect["name"]: effect["on"] for effect in self.json["effects"]}

    @property
    def turn(self):
        return self.json["round"], self.json["turn"]

    @property
    def tray(self):
        return [f"{heard.roller} {heard.value}" for heard in self.state.tray]

    def of(self, name):
        return self.json["combatants"][name]

    def id(self, name):
        return next(c.id for c in self.state.combatants.values() if c.name == name)
