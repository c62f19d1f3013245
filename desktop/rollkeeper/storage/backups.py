"""Copies of the database: automatic ones in the data folder, and everything as one file for the user to keep."""

import shutil
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path, PurePosixPath

from rollkeeper.core.common import files
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.common.work import LAST_STEP, Work, finish, stretch
from rollkeeper.storage import repair
from rollkeeper.storage.database import DATABASE_NAME, MIGRATIONS, DamagedRecord, Database, StorageError

FOLDER, SUFFIX = "backups", "rkbackup"
KEPT, FRESH_FOR = 10, 6 * 3600  # Automatic copies, and the seconds for which one is recent enough.
LARGEST = 2048 * files.MEGABYTE
_NOT_A_BACKUP = "is damaged, or is not a Rollkeeper backup. Nothing was changed."
_CHECKED = "checked events.txt"
_STAMP = "%Y-%m-%d %H.%M.%S"


def dated(folder: Path, at: float, suffix: str = "") -> Path:
    """Returns a path in `folder` that is named for the time and is not taken."""
    stamp = f"{datetime.fromtimestamp(at):{_STAMP}}"
    options = (folder / f"{stamp}{f' ({number})' if number > 1 else ''}{suffix}" for number in count(1))
    return next(option for option in options if not option.exists())


def newest_first(folder: Path, suffix: str) -> list[Path]:
    return sorted(folder.glob(f"[0-9]*{suffix}"), key=lambda each: (each.stem[:19], len(each.stem), each.stem))[::-1]


def made_at(backup: Path) -> float:
    with suppress(ValueError):
        return datetime.strptime(backup.stem[:19], _STAMP).timestamp()
    return 0


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"{path}: cannot be used: {files.cause_of(path, error)}. Nothing was changed.") from error


class Backups:
    def __init__(self, home: Path) -> None:
        self._home, self._folder = home, home / FOLDER / "Automatic"

    def automatic(self) -> list[Path]:
        return newest_first(self._folder, ".db")

    def sound_events(self) -> set[int]:
        """Returns the checksums of the events that replayed at the last check. Losing them only costs time."""
        with suppress(OSError, ValueError):
            return set(map(int, (self._home / _CHECKED).read_text(encoding="ascii").split()))
        return set()

    def note_sound_events(self, checksums: set[int]) -> None:
        with suppress(OSError):
            (self._home / _CHECKED).write_text("\n".join(map(str, checksums)), encoding="ascii")

    def is_due(self, now: float) -> bool:
        return not any(0 <= now - made_at(each) < FRESH_FOR for each in self.automatic())

    def remove_abandoned_folders(self) -> None:
        """A copy of the app that is killed while it makes a backup leaves its temporary folder behind."""
        for folder in (*self._home.glob(f"{FOLDER}/*/tmp*"), *self._home.glob("damaged/tmp*")):
            with suppress(OSError):
                if time.time() - folder.stat().st_mtime > files.ABANDONED_AFTER:
                    shutil.rmtree(folder)

    def _copy(self, database: Database, now: float, folder: Path) -> Path:
        files.make_folder(folder)
        with _explained(folder), tempfile.TemporaryDirectory(dir=folder) as scratch:
            database.copy_to(draft := Path(scratch, DATABASE_NAME))
            return draft.replace(dated(folder, now, ".db"))

    def make(self, checked: Database, now: float) -> Path:
        """The database must have passed `repair.check`, since a damaged one would push the good copies out."""
        made = self._copy(checked, now, self._folder)
        with _explained(self._folder):
            # One a day is kept, beside the newest two.
            days = {each.stem[:10]: each for each in reversed(self.automatic())}
            kept = {made, *self.automatic()[:2], *sorted(days.values())[-KEPT:]}
            for old in set(self.automatic()) - kept:
                old.unlink(missing_ok=True)
        return made

    def latest_undamaged(self) -> Path | None:
        for backup in self.automatic():
            with suppress(StorageError, InputError), self._opened(backup) as (copy, _):
                list(repair.check(copy))
                return backup
        return None

    def repair(self, database: Database, now: float, in_play: int | None = None) -> str:
        """Repairs damaged rows and says what it did. It first keeps a copy of the database as it is."""
        kept = self._copy(database, now, self._home / "damaged")
        done = []
        try:
            done = repair.repair(database, self.automatic(), in_play)
        finally:
            if not done:
                kept.unlink()
        return " ".join([*done, f"The data as it was is kept in {kept}."]) if done else ""

    def set_aside(self, now: float) -> Path:
        """Moves a damaged database out of the way, whole. It must be closed."""
        files.make_folder(folder := dated(self._home / "damaged", now))
        with _explained(self._home / DATABASE_NAME):
            for ending in ("", "-wal", "-shm", "-journal"):
                with suppress(FileNotFoundError):
                    (self._home / f"{DATABASE_NAME}{ending}").replace(folder / f"{DATABASE_NAME}{ending}")
        return folder

    def write_everything(self, database: Database, path: Path) -> None:
        finish(self.writing_everything(database, path))

    def writing_everything(self, database: Database, path: Path) -> Work[None]:
        """Writes a ZIP file of the database and the backups of DiceMaster's saves."""
        yield from stretch(repair.check(database), 0, 0.8)
        with _explained(path), tempfile.TemporaryDirectory() as scratch:
            database.copy_to(copy := Path(scratch, DATABASE_NAME))
            packed = Path(scratch, SUFFIX)
            with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
                archive.write(copy, DATABASE_NAME)
                for save in sorted((self._home / FOLDER).glob("*/*.lua")):
                    yield 0.9
                    archive.write(save, save.relative_to(self._home).as_posix())
            yield LAST_STEP
            files.write_bytes(path, packed.read_bytes())

    @contextmanager
    def _opened(self, path: Path) -> Iterator[tuple[Database, Path]]:
        """Yields a checked and migrated scratch copy of either kind of backup, and the folder that holds it."""
        with _explained(path), tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            if zipfile.is_zipfile(path):
                _unpack(path, scratch)
            else:
                shutil.copyfile(path, scratch / DATABASE_NAME)
            with (scratch / DATABASE_NAME).open("rb") as file:
                version = int.from_bytes(file.read(100)[60:64])  # SQLite's `user_version`.
            if len(MIGRATIONS) < version < 1000:
                raise InputError(f"{path}: is from a newer Rollkeeper. Update this one to restore it.")
            if not 0 < version <= len(MIGRATIONS):
                raise InputError(f"{path}: {_NOT_A_BACKUP}")
            with ExitStack() as stack:
                try:
                    copy = stack.enter_context(closing(Database(scratch / DATABASE_NAME)))
                    copy.check()
                except StorageError as error:
                    raise InputError(f"{path}: {_NOT_A_BACKUP}") from error
                yield copy, scratch

    def restore(self, database: Database, path: Path, now: float) -> str:
        return finish(self.restoring(database, path, now))

    def restoring(self, database: Database, path: Path, now: float) -> Work[str]:
        """Restores a backup and says so. What it replaces is kept, and backups of DiceMaster's saves are only added."""
        with self._opened(path) as (copy, scratch):
            done = [f"Restored {path.name}."]
            try:
                yield from stretch(repair.check(copy), 0, 0.9)
            except DamagedRecord:
                done += repair.repair(copy, self.automatic())
            yield LAST_STEP
            if not database.is_empty:
                kept = self._copy(database, now, self._home / FOLDER / "Before restoring")
                done.append(f"What was here before is in {kept}.")
            for save in (scratch / FOLDER).glob("*/*.lua"):
                if not (place := self._home / save.relative_to(scratch)).exists():
                    files.make_folder(place.parent)
                    files.write_bytes(place, save.read_bytes())
            database.replace_with(copy)
        return " ".join(done)


def _unpack(path: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            saves = [each for each in archive.infolist() if PurePosixPath(each.filename).match(f"{FOLDER}/*/*.lua")]
            wanted = [archive.getinfo(DATABASE_NAME), *saves]
            if sum(each.file_size for each in wanted) > LARGEST:
                raise InputError(f"{path}: unpacks to over {LARGEST // files.MEGABYTE} MB, more than any backup.")
            archive.extractall(folder, wanted)  # It drops the drives and `..` from names.
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"{path}: {_NOT_A_BACKUP}") from error
