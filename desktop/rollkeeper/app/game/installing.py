"""Writing into DiceMaster's save, with a backup first, and putting a backup back."""

import hashlib
import os
import stat
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from rollkeeper.core.common import files, names
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.storage import backups
from rollkeeper.wow import lua_reader, profile, running, save

GAME_IS_RUNNING = (
    "World of Warcraft is running, and would write over the save at logout. Close it, or use the /run lines, "
    "Rollkeeper Link or the import codes, which work while you play."
)


@dataclass(frozen=True, slots=True)
class Plan:
    key: str
    changes: list[profile.Change]
    note: str
    before: bytes
    after: save.Save


def plan(path: Path, character: str, sheet: ExportSheet, *, tidy: bool = False) -> Plan:
    """Works out what installing would change, and writes nothing."""
    saved, before = save.read(path)
    key, known, note = saved.find(character), saved.characters(), ""
    if key not in known:
        close = names.closest(key, map(profile.text_of, known), cutoff=0.85)
        note = f"{key} is not in this save yet, and gets a new profile."
        if close:
            note += f' Did you mean "{close}"?'
    return Plan(key, saved.install(key, sheet, tidy=tidy), note, before, saved)


def _require_game_closed(save_path: Path) -> None:
    if running.game_is_running(save_path):
        raise RollkeeperError(GAME_IS_RUNNING)


class Installer:
    def __init__(self, home: Path, clock: Callable[[], float]) -> None:
        self._home, self._clock = home, clock

    def _folder(self, path: Path) -> Path:
        """Each save has a folder of its own, so that a backup never goes back into another account."""
        digest = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:8]
        account = files.safe_file_name(path.resolve().parent.parent.name)
        return self._home / backups.FOLDER / f"DiceMaster {account} {digest}"

    def backups(self, path: Path) -> list[Path]:
        return backups.newest_first(self._folder(path), ".lua")

    def install(self, path: Path, planned: Plan) -> Path | None:
        """Returns the backup, or None if there was nothing to change."""
        _require_game_closed(path)
        return self._replace(path, planned.before, planned.after.to_bytes()) if planned.changes else None

    def restore(self, path: Path, backup: Path) -> Path | None:
        """What it replaces is backed up too, even if damaged, so a restore can be taken back."""
        _require_game_closed(path)
        _, data = save.read(backup)
        return self._replace(path, files.read_bytes(path, lua_reader.LARGEST) if path.exists() else None, data)

    def _replace(self, path: Path, before: bytes | None, after: bytes) -> Path | None:
        if before is not None and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise RollkeeperError(f"{path}: is read-only. Nothing was changed.")
        backup = None
        if before is not None:
            files.make_folder(folder := self._folder(path))
            backup = backups.dated(folder, self._clock(), ".lua")
            files.write_bytes(backup, before)

        def verify(draft: Path) -> None:
            if save.read(draft)[1] != after:
                raise RollkeeperError(f"{path}: the new file did not read back as it was written. Nothing was changed.")
            if before is not None and files.read_bytes(path, lua_reader.LARGEST) != before:
                raise RollkeeperError(f"{path}: another program has just changed it. Nothing was changed; try again.")

        files.write_bytes(path, after, verify)
        return backup
