"""What users have stored opens whole. Each fixture was written by its own release, and is never made again."""

import json
import shutil

import pytest

from rollkeeper import systems
from rollkeeper.app.encounter.report import report
from rollkeeper.app.host import presets
from rollkeeper.app.library import character_file, importing
from tests.support import FIXTURES

FOLDER = FIXTURES / "format-2"


@pytest.fixture(scope="module")
def expected():
    return json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def cut_to(found, wanted):
    """`found` without the keys that later releases have added."""
    if isinstance(found, dict) and isinstance(wanted, dict):
        return {key: cut_to(value, wanted[key]) for key, value in found.items() if key in wanted}
    if isinstance(found, list | tuple) and isinstance(wanted, list) and len(found) == len(wanted):
        return list(map(cut_to, found, wanted))
    return found


def battle_of(encounter):
    state = encounter.state
    return {
        "heading": encounter.journal.heading(),
        "state": report(state, encounter.system),
        "marks": {state.name(who): [each.hidden, each.marker, each.note] for who, each in state.marks.items()},
        "records": state.records,
    }


def contents(workspace):
    battles = []
    for listing in workspace.events():
        workspace.open_encounter(listing.id)
        battles.append(battle_of(workspace.encounter) | {"saved": list(workspace.encounter.bestiary.everything())})
    return {
        "characters": [c.model_dump(mode="json") for c in workspace.library.characters.values()],
        "battles": battles,
    }


@pytest.mark.parametrize("from_a_backup", [False, True])
def test_the_database(open_workspace, tmp_path, expected, from_a_backup):
    (home := tmp_path / "old").mkdir()
    if from_a_backup:
        empty = open_workspace(home)
        empty.backups.restore(empty.database, FOLDER / "everything.rkbackup", 1_900_000_000)
    else:
        shutil.copyfile(FOLDER / "rollkeeper.db", home / "rollkeeper.db")
    workspace = open_workspace(home)
    workspace.database.query("DELETE FROM snapshots")  # So that every stored event is read.
    assert cut_to(contents(workspace), expected["database"]) == expected["database"]
    for listing in workspace.events():
        workspace.open_encounter(listing.id)
        before = len(workspace.encounter.state.combatants)
        workspace.encounter.enter("bring Wave")
        assert len(workspace.encounter.state.combatants) == before + 1


def test_character_files_and_share_codes(expected):
    found = {
        "files": {
            key: character_file.read(FOLDER / f"{key}.json").model_dump(mode="json") for key in expected["files"]
        },
        "codes": {c: importing.read_text(c, "code").characters[0].model_dump(mode="json") for c in expected["codes"]},
    }
    for kind, characters in found.items():
        assert (len(characters), cut_to(characters, expected[kind])) == (5, expected[kind])


def test_an_event_and_house_rules(open_workspace, expected):
    workspace = open_workspace()
    workspace.open_file(FOLDER / "event.rkevent")
    assert cut_to(battle_of(workspace.encounter), expected["event"]) == expected["event"]
    assert presets.read(FOLDER / "house-rules.json", systems.load("wanderer")).rules == {"frenzy": "at-half"}
