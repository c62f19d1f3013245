"""DiceMaster's SavedVariables file: whose profile is which."""

import copy
from contextlib import suppress
from itertools import count
from pathlib import Path

from rollkeeper.core.common import files, names
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.common.work import Work, finish
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.core.model.profile import Profile, Script, scripts
from rollkeeper.wow import carried_profile, lua_reader, lua_writer, merge, profile, profile_json
from rollkeeper.wow.lua_table import LuaTable

VARIABLE = "DiceMaster4_Saved"
_SERIAL_WRAP = 32768


class DamagedSave(InputError):
    """`fallback` is the game's own earlier copy, if that one is whole."""

    def __init__(self, message: str, fallback: Path | None = None) -> None:
        super().__init__(message)
        self.fallback = fallback


def split_key(key: str) -> tuple[str, str]:
    name, _, realm = profile.text_of(key).partition(" - ")
    return name.strip(), realm.strip()


def _reading_variables(data: bytes) -> Work[LuaTable]:
    if not data.strip(b" \t\r\n\0"):
        raise DamagedSave("it is empty")
    try:
        variables = yield from lua_reader.reading_variables(data)
    except lua_reader.LuaError as error:
        raise DamagedSave(str(error)) from error
    if VARIABLE.encode() not in data:
        raise InputError(
            f"it holds no {VARIABLE}. The save is WTF/Account/<account>/SavedVariables/DiceMaster.lua; "
            "a file of that name in a character's folder is a relic"
        )
    return variables


class Save:
    def __init__(self, source: bytes | LuaTable) -> None:
        """Takes a file's bytes, or the variables that were read from them."""
        self._variables = source if isinstance(source, LuaTable) else finish(_reading_variables(source))
        self._root = self._variables.get(VARIABLE, LuaTable())
        if not isinstance(self._root, LuaTable) or not all(
            isinstance(self._root.get(part, LuaTable()), LuaTable) for part in ("profileKeys", "profiles", "char")
        ):
            raise DamagedSave(f"{VARIABLE} is not laid out as DiceMaster lays it out")
        self._variables[VARIABLE] = self._root

    def to_bytes(self) -> bytes:
        return lua_writer.saved_variables(self._variables)

    def characters(self) -> list[str]:
        """Lists the characters as `Name - Realm`."""
        listed = self._root.table("profileKeys")
        unlisted = (key for key in self._root.table("profiles") if key not in listed.values())
        keys = dict.fromkeys([*listed, *unlisted, *self._root.table("char")])
        return [key for key in keys if isinstance(key, str) and all(split_key(key))]

    def find(self, typed: str) -> str:
        """Returns the key for a character as someone typed it. One that the save lacks is made as it stands."""
        name, realm = split_key(typed)
        if not (name and realm):
            known = [profile.text_of(key) for key in self.characters()]
            same = [key for key in known if names.squash(typed) in (names.squash(key), names.squash(split_key(key)[0]))]
            advice = f' Did you mean "{same[0]}"?' if same else ""
            raise InputError(f'A character is named as "Name - Realm", not "{typed}".{advice}')
        for key in self.characters():
            own_name, own_realm = split_key(key)
            if (names.fold(own_name), names.squash(own_realm)) == (names.fold(name), names.squash(realm)):
                return key
        return names.one_line(f"{name} - {realm}")

    def _profile_name(self, key: str) -> object:
        return self._root.table("profileKeys").get(key, key)

    def sheet(self, key: str) -> ExportSheet:
        return profile.read_sheet(self._root.table("profiles").table(self._profile_name(key)), *split_key(key))

    def whole_profile(self, key: str) -> Profile:
        return profile_json.read_profile(self._root.table("profiles").table(self._profile_name(key)))

    def lacking(self, wanted: list[Script]) -> list[Script]:
        """Returns the scripts that are nowhere in the save, which includes its other characters and its bank."""
        held = {script.code for script in scripts(profile_json.to_json(self._root))} if wanted else set()
        return [script for script in wanted if script.code not in held]

    def install(
        self, key: str, sheet: ExportSheet, *, tidy: bool = False, merging: merge.Merge | None = None
    ) -> list[profile.Change]:
        profiles, name = self._root.table("profiles"), self._profile_name(key)
        before = self.whole_profile(key)
        own = copy.deepcopy(profiles.table(name))
        own, changes = carried_profile.write(own, sheet, merging or merge.Merge(), tidy=tidy)
        if not changes:
            return []
        others = {*self._root.table("profileKeys"), *self.characters()} - {key}
        taken = [self._profile_name(other) for other in others]
        if name in taken:
            options = (key if number == 1 else f"{key} ({number})" for number in count(1))
            shared, name = name, next(each for each in options if each not in profiles and each not in taken)
            changes.append(profile.Change("Profile", f"{profile.text_of(shared)}, shared", "a copy of its own"))
        self._root.made("profiles")[name] = own
        self._root.made("profileKeys")[key] = name
        for slot in dict.fromkeys(change.slot for change in changes if change.slot):
            _bump(self._root.made("char").made(key).made("traitSerials"), slot)
        if sheet.is_free_form or sheet.profile:
            after = self.whole_profile(key)
            if not all(merge.same(before.get(part), after.get(part), (part,)) for part in carried_profile.STATUS):
                _bump(self._root.made("char").made(key), "statusSerial")
        return changes


def _bump(serials: LuaTable, key: object) -> None:
    """Without a new serial, other players keep the old text."""
    serial = serials.get(key, 1)
    serials[key] = (serial if type(serial) is int else 1) % _SERIAL_WRAP + 1


def read(path: Path) -> tuple[Save, bytes]:
    return finish(reading(path))


def reading(path: Path) -> Work[tuple[Save, bytes]]:
    data = files.read_bytes(path, lua_reader.LARGEST)
    try:
        return Save((yield from _reading_variables(data))), data
    except DamagedSave as damage:
        earlier = path.with_name(path.name + ".bak")
        fallback, advice = None, f"No whole {earlier.name} is beside it."
        if path.suffix != ".bak":
            with suppress(InputError):
                yield from reading(earlier)
                fallback, advice = earlier, f"The game's earlier copy, {earlier.name}, is whole."
        raise DamagedSave(f"{path}: is damaged: {damage}. It was left as it is. {advice}", fallback) from damage
    except InputError as error:
        raise InputError(f"{path}: is not DiceMaster's save: {error}.") from error
