"""Mangles good input for each reader that we wrote. Nothing but a plain message may come of it, and soon.

ROLLKEEPER_FUZZ_SECONDS keeps each going for that long, on new seeds.
"""

import io
import itertools
import json
import os
import random
import time
from contextlib import closing

import pytest

from rollkeeper import systems
from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.app.encounter.report import report
from rollkeeper.app.game import exports
from rollkeeper.app.host import announcements, handover, recapping, sign_ups
from rollkeeper.app.library import character_file, importing
from rollkeeper.app.library.library import Library
from rollkeeper.app.workspace import Workspace
from rollkeeper.core.commands import verbs
from rollkeeper.core.commands.completion import complete
from rollkeeper.core.common import files
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.core.play import exchanges
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.share import code
from rollkeeper.storage.database import Database
from rollkeeper.systems.jorunis import chart_files
from rollkeeper.wow import chat, save
from tests.support import FIXTURES, PROFILES, SAVE, Battle, cases, environment
from tests.systems.jorunis.test_charts import ALL as CHARTS

SECONDS = float(os.environ.get("ROLLKEEPER_FUZZ_SECONDS", "0"))
ODD = [
    *"\"'\\{}[]()<>,;:=|%$#-+.\n\r\t\0 ",
    *(
        "²",
        "٣",
        "İ",
        "ß",
        "\u202e",
        "\ufeff",
        "𝕏",
        "é",
        "--",
        "]]",
        "[[",
        "nil",
        "1e999",
        "0x",
        "-0",
        "0",
        "-1",
        "9" * 30,
    ),
]
VALUES = [None, True, 0, -1, 101, 10**30, 1.5, "", "?", "d7", "x" * 500, [], [[]], {}, {"": {}}, "Heal", "<b>"]


def rounds(count):
    """The same few each time, or as many new ones as there is time for."""
    if not SECONDS:
        return map(random.Random, range(count))
    end = time.monotonic() + SECONDS
    return map(random.Random, itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(time.time_ns())))


def mangled(luck, data):
    for _ in range(luck.choice([1, 1, 2, 3, 8])):
        start = luck.randrange(len(data) + 1)
        end, other = start + luck.choice([0, 0, 1, 1, 4, 40]), luck.randrange(len(data) + 1)
        pieces = (b"", luck.choice(ODD).encode(), luck.randbytes(1), data[other : other + 30], data[start:end] * 300)
        data = data[:start] + luck.choices(pieces, (3, 8, 1, 3, 0.3))[0] + data[end:]
    return data


def reshaped(luck, value):
    """JSON with one value, at any depth, changed or gone."""
    if not (isinstance(value, dict | list) and value) or luck.random() < 0.05:
        return luck.choice(VALUES)
    key, copy = luck.choice(list(value) if isinstance(value, dict) else range(len(value))), value.copy()
    if luck.random() < 0.1:
        del copy[key]
    else:
        copy[key] = reshaped(luck, value[key])
    return copy


def survives(read, samples, count, change=mangled):
    accepted = 0
    for luck in rounds(count):
        given, began = change(luck, luck.choice(samples)), time.process_time()
        try:
            read(given)
            accepted += 1
        except RollkeeperError:
            pass
        except Exception as error:
            error.add_note(f"Given {given!r:.3000}")
            raise
        if SECONDS:  # Not in CI, whose clock may stall.
            assert time.process_time() - began < 3, f"slow on {given!r:.3000}"
    assert accepted, "the mangling is too rough to reach past the first check"


def characters(key):
    return [character_file.read(path) for path in sorted((PROFILES / key).glob("*.json"))]


def put_to_use(character):
    system = systems.load(character.system)
    character_file.problems(character)
    system.characters.summary(character)
    exports.everything(character)
    with closing(Battle(live=True, system=system.key)) as fight:
        fight.encounter.do(lambda context: sign_ups.add(context, [sign_ups.SignUp(1, "", "A", character)]))
        [player] = fight.state.combatants.values()
        system.panel.in_battle(fight.state, player, frozenset())
        assert fight.board.rows


def test_lua():
    sheet = exports.sheet_of(characters(systems.DEFAULT)[0])

    def read(data):
        saved = save.Save(data)
        for key in saved.characters():
            saved.sheet(key)
            saved.install(key, sheet, tidy=False)
        save.Save(saved.to_bytes())

    survives(read, [SAVE.read_bytes()], 400)


def test_chat():
    def read(data):
        list(chat.rolls_in_stream(io.BytesIO(data)))
        with closing(Battle(live=True)) as fight:
            fight("add Aria party", "start").paste(data.decode(errors="replace"))

    others = ("total-rp", "listener", "bbcode", "hyphenated-names", "two-word-names")
    seeds = [(FIXTURES / "pastes" / f"{name}.txt").read_bytes() for name in others]
    survives(read, [*seeds, *(case.values[0]["text"].encode() for case in cases("rolls.toml"))], 400)


def test_rosters():
    def read(data):
        text = files.decode(data)
        with closing(Battle(live=True)) as fight:
            found = sign_ups.read(text, fight.encounter.system, Library(fight.database, time.time), fight.state)
            importing.read_text(text, "")
            fight.encounter.do(lambda context: sign_ups.add(context, [each for each in found if each.name]))

    survives(
        read,
        [path.read_bytes() for path in (*(FIXTURES / "rosters").iterdir(), PROFILES / "wanderer" / "sign-ups.txt")],
        150,
    )


def test_charts():
    survives(lambda data: chart_files.read(files.decode(data)), [CHARTS.encode()], 300)


@pytest.mark.parametrize("key", systems.available())
def test_codes(key):
    """DiceMaster's codes, and what a share code holds under a checksum that is right."""
    own = characters(key)
    shared = [code.decode(code.PATTERN.match(exports.share_code(each))).data for each in own]
    texts = [text.encode() for each in own for text in exports.everything(each)["trait_codes"]]

    def change(luck, data):
        return (
            mangled(luck, luck.choice(texts))
            if luck.random() < 0.5
            else code._encode(key, "A", reshaped(luck, data)).encode()
        )

    def read(data):
        found = importing.read_bytes(data, "")
        for character in (*found.characters, importing.with_parts(own[0], found.parts)[0]):
            put_to_use(character)

    survives(read, shared, 40, change)


@pytest.mark.parametrize("key", systems.available())
def test_character_files(key):
    samples = [each.model_dump(mode="json") for each in characters(key)]
    survives(lambda data: put_to_use(character_file.parse(json.dumps(data), "")), samples, 60, reshaped)


@pytest.mark.parametrize("key", systems.available())
def test_commands(key, tmp_path):
    script, system = min((PROFILES / key).glob("*.rk")), systems.load(key)
    lines = [
        line
        for line in script.read_text(encoding="utf-8").splitlines()
        if line and not line.startswith(("#", "system"))
    ]
    words = [*" ".join(lines).split(), *verbs.reserved(system), "all", "party", "after", "turns=2", "secret=yes"]
    with closing(Workspace(tmp_path, environment())) as workspace:
        workspace.database.query("PRAGMA synchronous = OFF")

        def change(luck, line):
            if not workspace.encounter.state.combatants or luck.random() < 0.004:
                workspace.open_script(script)
            cast = [f'"{each.name}"' for each in workspace.encounter.state.combatants.values()]
            numbers = [str(luck.randint(1, 6)) for _ in range(luck.randint(1, 4))]
            made_up = [
                luck.choice(sorted(verbs.reserved(system))),
                *(luck.choice(luck.choice([cast, cast, words, numbers])) for _ in range(luck.randint(0, 3))),
            ]
            options = (
                line,
                mangled(luck, line.encode()).decode(errors="replace"),
                " ".join(made_up),
                " ".join(made_up),
                luck.choice(cast),
                " ".join(numbers),
                "auto",
                "resolve",
                "next",
            )
            return luck.choice(["", "", "", "", "! ", f"{luck.choice(cast)}: "]) + luck.choice(options)

        def read(line):
            encounter = workspace.encounter
            complete(encounter.context(), line)
            encounter.enter(line)
            PlayersView(encounter.state).board(system)
            system.actions.offers(encounter.state)
            for exchange in (
                *encounter.state.stack,
                *([encounter.state.last.exchange] if encounter.state.last_is_fresh else []),
            ):
                exchanges.summarise(encounter.state, system, exchange)
            json.dumps(report(encounter.state, system))
            announcements.call_lines(encounter)
            announcements.remind_lines(encounter)
            announcements.result_lines(encounter)

        survives(read, lines, 300, change)
        assert workspace.encounter.journal.state_at(workspace.encounter.journal.cursor) == workspace.encounter.state
        assert recapping.recap(workspace.encounter.journal).people


def test_an_event_from_a_co_host(tmp_path):
    with closing(Workspace(tmp_path, environment())) as workspace:
        workspace.open_sample_battle(systems.DEFAULT)
        workspace.encounter.enter("pack")
        handover.write(path := tmp_path / "a.rkevent", workspace.encounter)
    sample = json.loads(path.read_text(encoding="utf-8"))

    def read(data):
        path.write_text(json.dumps(data), encoding="utf-8")
        with closing(Database()) as scratch:
            encounter = Encounter(scratch, handover.take(path, scratch)[0], environment(), live=True)
            for line in ("9 3", "next", "undo"):
                encounter.enter(line)

    survives(read, [sample], 30, reshaped)
