"""Writing into DiceMaster's save, with a backup first, and putting a backup back."""

import hashlib
import json
import os
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import field
from pathlib import Path
from typing import Any

from rollkeeper.core.common import files, names, packing
from rollkeeper.core.common.errors import InputError, RollkeeperError
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.common.work import LAST_STEP, Work, finish, stretch
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.core.model.profile import Profile, Script, scripts, whole
from rollkeeper.storage import backups
from rollkeeper.wow import carried_profile, lua_reader, merge, profile, profile_changes, profile_json, running, save

GAME_IS_RUNNING = (
    "World of Warcraft is running, and would write over the save at logout. Close it, or use the /run lines, "
    "Rollkeeper Link or the import codes, which work while you play."
)
SCRIPTS_UNSEEN = (
    "The character carries a script that the save does not hold, so nothing was changed. Read it, then install "
    "again with --with-scripts, or remove it from the character."
)
_RECORDS = "last installed.txt"
_UNDER_WAY = "under way"  # Among the records, it holds one whose install may not have reached the save.


@plain_data
class Plan:
    key: str
    changes: list[profile.Change]
    note: str
    before: bytes
    after: save.Save
    conflicts: list[str] = field(default_factory=list)
    scripts: list[Script] = field(default_factory=list)  # The save does not hold these yet.
    record: list[Any] = field(default_factory=list)  # The next install of this character merges from it.


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _digest(value: object) -> str:
    return _checksum(json.dumps(value, sort_keys=True).encode())


def _origin(sheet: ExportSheet) -> str:
    return _digest([sheet.profile_as_imported or sheet.name, sheet.is_free_form])


def _base(key: str, sheet: ExportSheet, theirs: Profile, record: object) -> Profile | None:
    """Returns the profile as both sides last had it: at the last install, or else at the import."""
    base = None
    if (origin := carried_profile.imported(sheet)) and origin.key == profile.text_of(key):
        base = origin.profile
    match record:
        case [str(source), str(replaced), dict() | None as earlier, dict(installed)] if source == _origin(sheet):
            # A running game, or a copy put back by hand, may have undone that install.
            base = earlier if replaced == _digest(theirs) else installed
    is_wiped = base is not None and carried_profile.is_blank(theirs) and not carried_profile.is_blank(base)
    return None if is_wiped or not theirs else base


def _bars_note(merged: Profile) -> str:
    if 0 <= whole(merged, "health") <= whole(merged, "healthMax"):
        return ""
    return "Current Health will be outside its maximum. Other players see no bars until you set it in the game."


def plan(path: Path, character: str, sheet: ExportSheet, **options: Any) -> Plan:
    return finish(planning(path, character, sheet, **options))


def planning(
    path: Path,
    character: str,
    sheet: ExportSheet,
    *,
    tidy: bool = False,
    keep_game: bool = False,
    records: Mapping[str, object] | None = None,
) -> Work[Plan]:
    """Works out what installing would change, and writes nothing. `records` come from the `Installer`."""
    saved, before = yield from stretch(save.reading(path), 0, 0.9)
    key, known, note = saved.find(character), saved.characters(), ""
    if key not in known:
        close = names.closest(key, map(profile.text_of, known), cutoff=0.85)
        note = f"{key} is not in this save yet, and gets a new profile."
        if close:
            note += f' Did you mean "{close}"?'
    if sheet.profile_as_imported and carried_profile.imported(sheet) is None:
        raise InputError(
            f"{sheet.name}: profile_as_imported was cut short or changed, so edits cannot be told from the game's "
            "changes. Import the character again, or remove that key to install all that the file holds."
        )
    theirs, ours = saved.whole_profile(key), profile_json.tidied(sheet.profile)
    merging = merge.Merge(_base(key, sheet, theirs, (records or {}).get(_digest(key))), keep_game)
    held = {script.code for script in scripts(theirs)}
    unknown = {script.code for script in saved.lacking([each for each in scripts(ours) if each.code not in held])}
    changes = saved.install(key, sheet, tidy=tidy, merging=merging)
    merged = saved.whole_profile(key)
    # A merge can make a script of two halves, so the result is searched, and not only what we bring.
    held |= {script.code for script in scripts(ours)} - unknown
    return Plan(
        key,
        changes,
        f"{note} {_bars_note(merged) if changes else ''}".strip(),
        before,
        saved,
        conflicts=[profile_changes.conflict_text(conflict, ours) for conflict in merging.conflicts],
        scripts=[script for script in scripts(merged) if script.code not in held],
        record=[_origin(sheet), _digest(theirs), merging.base, ours] if ours or merging.base else [],
    )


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

    def records(self, path: Path) -> dict[str, object]:
        """Returns what was last installed for each character of a save. Without it, a merge starts from the import."""
        with suppress(InputError):
            found = packing.unpack(files.read_text(self._folder(path) / _RECORDS, lua_reader.LARGEST))
            if isinstance(found, dict):
                match found.pop(_UNDER_WAY, None):
                    case [written, dict(record)] if written == _checksum(files.read_bytes(path, lua_reader.LARGEST)):
                        found |= record
                return found
        return {}

    def _remember(self, path: Path, records: Mapping[str, object]) -> None:
        files.write_bytes(self._folder(path) / _RECORDS, packing.pack(records).encode())

    def install(self, path: Path, planned: Plan, *, with_scripts: bool = False) -> Path | None:
        return finish(self.installing(path, planned, with_scripts=with_scripts))

    def installing(self, path: Path, planned: Plan, *, with_scripts: bool = False) -> Work[Path | None]:
        """Returns the backup, or None if there was nothing to change."""
        _require_game_closed(path)
        if not planned.changes:
            return None
        if planned.scripts and not with_scripts:
            raise RollkeeperError(SCRIPTS_UNSEEN)
        record = {_digest(planned.key): planned.record} if planned.record else {}
        backup = yield from self._replacing(path, planned.before, planned.after.to_bytes(), record)
        if record:
            self._remember(path, self.records(path) | record)
        return backup

    def restore(self, path: Path, backup: Path) -> Path | None:
        return finish(self.restoring(path, backup))

    def restoring(self, path: Path, backup: Path) -> Work[Path | None]:
        """What it replaces is backed up too, even if damaged, so a restore can be taken back."""
        _require_game_closed(path)
        _, data = yield from stretch(save.reading(backup), 0, 0.4)
        before = files.read_bytes(path, lua_reader.LARGEST) if path.exists() else None
        replaced = yield from self._replacing(path, before, data, {})
        if self.records(path):
            self._remember(path, {})
        return replaced

    def _replacing(
        self, path: Path, before: bytes | None, after: bytes, record: Mapping[str, object]
    ) -> Work[Path | None]:
        """Nothing is written before the last step, so cancelling leaves everything as it was."""
        if before is not None and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise RollkeeperError(f"{path}: is read-only. Nothing was changed.")
        misread = f"{path}: the new file did not read back as it was written. Nothing was changed."
        try:
            save.Save((yield from stretch(lua_reader.reading_variables(after), 0.4, 0.9)))
        except InputError as error:
            raise RollkeeperError(misread) from error
        _require_game_closed(path)  # It may have been started meanwhile.
        yield LAST_STEP
        backup = None
        if before is not None:
            files.make_folder(folder := self._folder(path))
            backup = backups.dated(folder, self._clock(), ".lua")
            files.write_bytes(backup, before)
        if record:  # A kill just after the save is replaced must not leave the install forgotten.
            self._remember(path, self.records(path) | {_UNDER_WAY: [_checksum(after), record]})

        def verify(draft: Path) -> None:
            if files.read_bytes(draft, lua_reader.LARGEST) != after:
                raise RollkeeperError(misread)
            if before is not None and files.read_bytes(path, lua_reader.LARGEST) != before:
                raise RollkeeperError(f"{path}: another program has just changed it. Nothing was changed; try again.")

        files.remove_abandoned_drafts(path.resolve().parent)
        files.write_bytes(path, after, verify)
        return backup
