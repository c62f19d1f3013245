"""Damage to one row of a database that still opens."""

import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from rollkeeper.app.host import handover
from rollkeeper.core.common.errors import Refusal
from rollkeeper.storage.database import DamagedRecord, is_wal_safe
from tests.support import FIXTURES

STEP = "WHERE encounter = 1 AND number = 3"
DAMAGE = {
    "a zero byte": f"UPDATE steps SET events = replace(events, 'Cato', 'Ca' || char(0) || 'o') {STEP}",
    "not UTF-8": f"UPDATE steps SET events = replace(events, 'Cato', CAST(x'43ff746f' AS TEXT)) {STEP}",
    "does not apply": f"""UPDATE steps SET events = '[{{"kind": "left", "who": 99}}]' {STEP}""",
    "missing": f"DELETE FROM steps {STEP}",
}


@pytest.fixture
def used(open_workspace, tmp_path):
    workspace = open_workspace(tmp_path / "home")
    workspace.add_sample_characters("wanderer")
    for name in ("Aria", "Bren", "Cato", "Dov"):
        workspace.encounter.enter(f"add {name} party")
    workspace.encounter.bestiary.add_samples()
    workspace.new_encounter("sonder")
    workspace.encounter.enter("add Eir party")
    return workspace


def names(workspace):
    return [each.name for each in workspace.encounter.state.combatants.values()]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_step_costs_only_the_rest_of_its_event(used, cli, damage):
    used.database.query(DAMAGE[damage])
    with pytest.raises(DamagedRecord):
        used.back_up()
    assert used.backups.automatic() == []
    status, out, err = cli("events", "--json")
    assert [list(each["state"]["combatants"]) for each in json.loads(out)] == [["Aria", "Bren"], ["Eir"]]
    assert (status, "Step 3" in err, len(json.loads(cli("library", "--json")[1]))) == (0, True, 4)
    used.open_encounter(1)
    assert names(used) == ["Aria", "Bren"]
    [kept] = used.home.glob("damaged/*.db")
    assert b"Dov" in kept.read_bytes()
    used.back_up()
    assert used.backups.latest_undamaged()


@pytest.mark.parametrize("damage", ["a zero byte", "not UTF-8", "does not apply"])
def test_a_backup_gives_the_step_back_and_later_work_stays(used, damage):
    used.back_up()
    used.open_encounter(1)
    used.encounter.enter("add Late party")
    used.database.query(DAMAGE[damage])
    used.open_encounter(1)
    assert names(used) == ["Aria", "Bren", "Cato", "Dov", "Late"]


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_to_an_event_that_passed_its_last_check_is_still_found(used, damage):
    used.back_up()
    assert len(used.backups.sound_events()) == 2
    used.database.query(DAMAGE[damage])
    with pytest.raises(DamagedRecord):
        used.back_up(even_if_recent=True)


def test_a_backup_that_does_not_replay_is_not_sound_but_can_be_restored_in_part(used):
    good, bad = (used.backups.make(used.database, at) for at in (1e9, 2e9))
    with closing(sqlite3.connect(bad, isolation_level=None)) as connection:
        connection.execute(DAMAGE["missing"])
    assert used.backups.latest_undamaged() == good
    used.database.query(DAMAGE["a zero byte"])
    assert "damaged at step 3 of 4" in used.backups.restore(used.database, bad, 3e9)
    used.back_up(even_if_recent=True)


@pytest.mark.parametrize("backed_up", [True, False])
@pytest.mark.parametrize("bad", ["CAST(x'22ff22' AS TEXT)", "'{' || char(0)", "x'ff'"])
def test_a_damaged_character_npc_or_setting_leaves_the_others(used, open_workspace, bad, backed_up):
    def counts():
        opened = open_workspace(used.home)
        return len(opened.library.characters), len(opened.encounter.bestiary.everything()), opened.system

    used.open_encounter(1)
    used.database.set_setting("system", "sdn")
    whole = counts()
    if backed_up:
        used.back_up()
    used.database.query(f"UPDATE characters SET body = {bad} WHERE id = 2")
    used.database.query(f"UPDATE shelf SET body = {bad} WHERE rowid = 1")
    used.database.query(f"UPDATE settings SET value = {bad} WHERE key = 'system'")
    assert counts() == (lessened := (3, whole[1] - 1, "wanderer"))
    with pytest.raises(DamagedRecord):
        used.back_up(even_if_recent=True)
    used.repair()
    used.back_up(even_if_recent=True)
    assert counts() == (whole if backed_up else lessened)


def test_a_damaged_title_or_pointer_to_the_open_event_stops_nothing(used, open_workspace):
    used.database.query("UPDATE encounters SET title = CAST(x'41ff' AS TEXT)")
    used.database.set_setting("encounter", 77)
    reopened = open_workspace(used.home)
    assert (names(reopened), [each.title for each in reopened.events()]) == ([], ["A\ufffd"] * 2)


@pytest.mark.parametrize(("fixture", "events"), [("format-1.db", 2), ("format-2/rollkeeper.db", 5)])
def test_the_lists_read_released_databases_and_change_nothing(cli, tmp_path, fixture, events):
    (home := tmp_path / "home").mkdir()
    shutil.copyfile(FIXTURES / fixture, home / "rollkeeper.db")
    assert len(json.loads(cli("events", "--json")[1])) == events == cli("events")[1].count("\n")
    assert {each["format"] for each in json.loads(cli("library", "--json")[1])} == {1}
    assert [each.read_bytes() for each in home.iterdir()] == [(FIXTURES / fixture).read_bytes()]


def test_the_lists_of_a_missing_data_folder_are_empty(cli, tmp_path):
    assert cli("library", "--json") == cli("events", "--json") == (0, "[]\n", "")
    assert not (tmp_path / "home").exists()


def test_hand_over_writes_nothing_that_it_could_not_open(used, tmp_path, monkeypatch):
    monkeypatch.setattr(handover, "LARGEST", 100)
    with pytest.raises(Refusal, match="the most that Rollkeeper opens"):
        handover.write(path := tmp_path / "a.rkevent", used.encounter)
    assert not path.exists()


def test_a_folder_left_by_a_killed_backup_is_removed(used):
    for name in ("tmpold", "tmpnew"):
        (used.home / "backups" / "Automatic" / name).mkdir(parents=True)
    os.utime(used.home / "backups" / "Automatic" / "tmpold", (0, 0))
    used.back_up()
    assert [each.name for each in used.home.glob("backups/*/tmp*")] == ["tmpnew"]


def test_wal_is_used_only_with_a_fixed_sqlite(open_workspace, monkeypatch):
    assert all(map(is_wal_safe, [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 52, 0)]))
    assert not any(map(is_wal_safe, [(3, 44, 5), (3, 45, 0), (3, 50, 6), (3, 51, 2)]))
    for version, mode in (((3, 51, 3), "wal"), ((3, 51, 2), "persist")):
        monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
        with closing(open_workspace()) as workspace:
            assert workspace.database.query("PRAGMA journal_mode") == [(mode,)]
