import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from rollkeeper.app.encounter.report import report
from rollkeeper.app.library import character_file
from rollkeeper.core.common.errors import InputError
from rollkeeper.storage.database import Database, StorageError
from rollkeeper.storage.journal import SNAPSHOT_EVERY, ChangedElsewhere
from tests.support import FIXTURES

ARIA = character_file.read(FIXTURES / "characters" / "legal-aria.json")
TO_A_COUNTER = ["add Aria party", "add Gnoll foes", "start", "80 40", "gnoll 1 9", "roll Gnoll 12"]


def test_killed_during_a_counterattack_it_reopens_on_the_same_owed_roll(tmp_path, open_workspace):
    program = f"""
import os, pathlib, sys, time
from rollkeeper.app.encounter.environment import Environment
from rollkeeper.app.workspace import Workspace
workspace = Workspace(pathlib.Path(sys.argv[1]), Environment(int, time.time))
for line in {TO_A_COUNTER!r}:
    workspace.encounter.enter(line)
os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", program, tmp_path / "killed"], check=False).returncode == 9
    encounter = open_workspace(tmp_path / "killed").encounter
    assert report(encounter.state, encounter.system)["waiting"] == {"Aria": {"for": "defense", "mode": "normal"}}


def test_undo_and_redo_survive_a_restart(open_workspace):
    first = open_workspace()
    for line in [*TO_A_COUNTER, "undo", "undo"]:
        first.encounter.enter(line)
    second = open_workspace().encounter
    assert second.state == first.encounter.state
    second.redo()
    assert second.state.blocking.kind == "counter"


def test_a_tied_or_dragged_order_survives_edits_arrivals_and_a_restart(open_workspace):
    encounter = open_workspace().encounter
    for line in ("add P x6 party", "start", "50 50 50 50 50 50", "start now", "place p6 first"):
        encounter.enter(line)
    order = report(encounter.state, encounter.system)["order"]
    for line in ("hp p2 -1", "set p3 hp=9", "add Late foes", "roll Late 1", "resolve"):
        encounter.enter(line)
    reopened = open_workspace().encounter
    assert (order[0], report(reopened.state, reopened.system)["order"]) == ("P 6", [*order, "Late"])


def test_two_copies_each_save_a_character(open_workspace):
    one, two = open_workspace(), open_workspace()
    one.library.add(ARIA)
    two.library.add(ARIA.model_copy(update={"name": 'Тень: "X"?'}))
    one.library.refresh()
    assert [each.name for each in one.library.characters.values()] == ["Aria", 'Тень: "X"?']


def test_a_second_copy_never_writes_over_the_first_ones_step(open_workspace):
    one, two = open_workspace().encounter, open_workspace().encounter
    one.enter("add Aria party")
    with pytest.raises(ChangedElsewhere):
        two.enter("add Brén party")
    two.enter("add Brén party")
    assert one.refresh()
    assert [c.name for c in one.state.combatants.values()] == ["Aria", "Brén"]


def test_a_full_disk_loses_nothing_and_says_why(open_workspace):
    workspace = open_workspace()
    workspace.encounter.enter("add Aria party")
    before = workspace.encounter.state.copy()
    workspace.database.query("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="disk is full"):
        workspace.encounter.enter("add Gnoll x150 foes")
    assert workspace.encounter.state == before == open_workspace().encounter.state
    workspace.database.query("PRAGMA max_page_count = 100000")
    workspace.encounter.enter("add Gnoll foes")
    assert len(open_workspace().encounter.state.combatants) == 2


def test_snapshots_are_disposable_and_the_log_loads_in_pages(open_workspace):
    workspace = open_workspace()
    for line in ["add Aria party hp=999", *["hp Aria -1"] * (2 * SNAPSHOT_EVERY)]:
        workspace.encounter.enter(line)
    assert len(workspace.database.query("UPDATE snapshots SET state = '{oops' RETURNING number")) == 2
    reopened = open_workspace().encounter
    assert (reopened.state, reopened.has_earlier_log) == (workspace.encounter.state, True)
    reopened.load_earlier()
    assert reopened.log == workspace.encounter.log


@pytest.mark.parametrize("kind", ["newer", "damaged"])
def test_a_database_that_cannot_be_used_is_left_untouched(tmp_path, kind):
    path = tmp_path / "rollkeeper.db"
    if kind == "newer":
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA user_version = 99")
    else:
        path.write_bytes(b"not a database" * 100)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=kind):
        Database(path)
    assert path.read_bytes() == before


def test_a_bad_script_leaves_no_encounter_behind(open_workspace, tmp_path):
    workspace = open_workspace()
    (script := tmp_path / "bad.rk").write_text("system wanderer\nadd Aria party\nfly\n")
    with pytest.raises(InputError, match="line 3"):
        workspace.open_script(script)
    assert workspace.events() == []


def test_a_database_of_format_1_opens_whole(open_workspace, tmp_path):
    """The fixture was written by the first release, and is never made again."""
    (home := tmp_path / "old").mkdir()
    (home / "rollkeeper.db").write_bytes((FIXTURES / "format-1.db").read_bytes())
    workspace = open_workspace(home)
    assert [each.name for each in workspace.library.characters.values()][::3] == ["Aria", "Dagna", "Maren"]
    expected = {1: (["Gnoll 1"], 4, ["Stranger"]), 2: (["Kestrel", "Ogre"], 24, [])}
    for encounter_id, (waiting, first_hp, tray) in expected.items():
        workspace.open_encounter(encounter_id)
        encounter = workspace.encounter
        shown = report(encounter.state, encounter.system)
        assert (list(shown["waiting"]), shown["combatants"][shown["order"][0]]["hp"]) == (waiting, first_hp)
        assert [heard.roller for heard in encounter.state.tray] == tray
        encounter.enter("auto")
        encounter.enter("resolve")
        while encounter.can_undo:
            encounter.undo()
        assert encounter.state.combatants == {}
