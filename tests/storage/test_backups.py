import os
import shutil
import sqlite3
import tempfile
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common.errors import InputError, RollkeeperError
from rollkeeper.storage import backups
from rollkeeper.storage.database import Damaged, StorageError
from tests.support import FIXTURES, environment

DAY = 86_400


@pytest.fixture
def used(open_workspace):
    workspace = open_workspace()
    workspace.add_sample_characters("wanderer")
    workspace.open_sample_battle("wanderer")
    workspace.encounter.bestiary.add_samples()
    return workspace


def everything(workspace):
    tables = ("settings", "characters", "encounters", "steps", "shelf")
    return [workspace.database.query(f"SELECT * FROM {table}") for table in tables]


def test_everything_goes_to_another_computer_as_one_file(used, open_workspace, tmp_path):
    (save := used.home / "backups" / "DiceMaster A 1234" / "2026-01-01 10.00.00.lua").parent.mkdir(parents=True)
    save.write_bytes(b"DiceMaster4_Saved = {}")
    used.backups.write_everything(used.database, path := tmp_path / "all.rkbackup")
    other = open_workspace(tmp_path / "other")
    other.add_sample_characters("sonder")
    before = everything(other)
    other.backups.restore(other.database, path, DAY)
    [kept] = other.home.glob("backups/Before restoring/*")
    assert everything(other) == everything(used)
    assert (other.home / save.relative_to(used.home)).read_bytes() == save.read_bytes()
    other.backups.restore(other.database, kept, DAY)
    assert everything(other) == before


def test_a_backup_of_an_older_format_is_migrated(open_workspace):
    workspace = open_workspace()
    workspace.backups.restore(workspace.database, FIXTURES / "format-1.db", DAY)
    assert (len(workspace.events()), len(workspace.library.characters)) == (2, 7)


def spoilt(kind, path):
    data = path.read_bytes()
    if kind == "cut":
        path.write_bytes(data[: len(data) // 2])
    elif kind == "flipped":
        path.write_bytes(data[:200] + bytes(400) + data[600:])
    elif kind in ("empty", "text"):
        path.write_bytes(b"Aria: Heal" * (kind == "text"))
    elif kind == "another zip":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("notes.txt", "")
    else:
        path.unlink()
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(f"PRAGMA user_version = {99 if kind == 'newer' else 2}")


@pytest.mark.parametrize("kind", ["cut", "flipped", "empty", "text", "another zip", "another database", "newer"])
def test_what_is_not_a_sound_backup_changes_nothing(used, tmp_path, kind):
    used.backups.write_everything(used.database, path := tmp_path / "all.rkbackup")
    spoilt(kind, path)
    before = everything(used)
    with pytest.raises(InputError, match="newer Rollkeeper" if kind == "newer" else "not a Rollkeeper backup"):
        used.backups.restore(used.database, path, DAY)
    assert everything(used) == before


def test_one_automatic_backup_a_day_is_kept(used):
    for hours in range(0, 24 * 14, 8):
        used.backups.make(used.database, 1000 * DAY + 3600 * hours)
    kept = used.backups.automatic()
    assert len({each.stem[:10] for each in kept}) == backups.KEPT >= len(kept) - 1
    newest = backups.made_at(kept[0])
    assert (newest, used.backups.is_due(newest + 60), used.backups.is_due(newest + DAY)) == (
        1000 * DAY + 3600 * 328,
        False,
        True,
    )
    kept[0].write_bytes(b"rot")
    assert used.backups.latest_undamaged() == kept[1]


def test_damage_deep_in_the_file_is_found_and_never_backed_up(used, open_workspace):
    used.back_up()
    used.close()
    with (used.home / "rollkeeper.db").open("r+b") as file:
        file.seek(-8192, os.SEEK_END)
        file.write(b"\xff" * 8192)
    with pytest.raises(Damaged):
        open_workspace().back_up(even_if_recent=True)
    assert len(used.backups.automatic()) == 1


def test_an_emptied_database_is_not_taken_for_a_new_one(used, open_workspace):
    used.back_up()
    used.close()
    (used.home / "rollkeeper.db").write_bytes(b"")
    with pytest.raises(Damaged, match="emptied"):
        open_workspace()


@contextmanager
def without_privileges():
    """Permissions do not bind root."""
    is_root = os.geteuid() == 0
    os.seteuid(65534 if is_root else os.geteuid())
    try:
        yield
    finally:
        os.seteuid(0 if is_root else os.geteuid())


@pytest.mark.skipif(os.name != "posix", reason="Windows has no read-only bit for a folder")
@pytest.mark.parametrize("has_data", [True, False])
def test_a_read_only_folder_is_named_and_left_as_it_is(has_data):
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        if has_data:
            shutil.copyfile(FIXTURES / "format-1.db", home / "rollkeeper.db")
        before = {each: each.read_bytes() for each in home.iterdir()}
        home.chmod(0o555)
        with pytest.raises(StorageError, match="read-only"), without_privileges():
            Workspace(home, environment())
        assert {each: each.read_bytes() for each in home.iterdir()} == before


@pytest.mark.skipif(os.name != "posix", reason="Windows has no limit on a process's file size")
def test_when_the_system_refuses_to_write_any_more_nothing_is_lost(used, open_workspace, tmp_path):
    import resource

    (path := tmp_path / "all.rkbackup").write_bytes(b"last week's")
    before, limits = used.encounter.state.copy(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        for write in (
            lambda: used.encounter.enter("add Rat x9 foes"),
            used.back_up,
            lambda: used.backups.write_everything(used.database, path),
        ):
            with pytest.raises(RollkeeperError, match=r"full|too large"):
                write()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert used.encounter.state == before == open_workspace().encounter.state
    assert (path.read_bytes(), list((used.home / "backups").glob("*/*"))) == (b"last week's", [])
    used.encounter.enter("add Rat foes")
