"""One entry for everything that Rollkeeper reads: it tells what a text is, and what characters are in it."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from rollkeeper import systems
from rollkeeper.app.library import character_file
from rollkeeper.core.common import files, names
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.common.work import Work, finish, stretch
from rollkeeper.core.model import profile
from rollkeeper.core.model.character import Adopted, Character
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.core.ruleset.system import RuleSystem
from rollkeeper.share import code, long_text
from rollkeeper.signups import posts, spreadsheet
from rollkeeper.signups.build_text import Lexicon
from rollkeeper.wow import carried_profile, chat, codes, lua_reader, save
from rollkeeper.wow.chat_line import ChatRoll

_LEAST_NAMES = 3  # Many a free-form character has one trait called Heal.
_LUA_START = re.compile(r"(?:\s|--[^\n]*\n|(?!))*+\w+\s*=\s*(?:\{|nil\b)")
_JSON_START = re.compile(r"\s*(?:\{|\[\s*[{\]])")


@dataclass(slots=True)
class Found:
    characters: list[Character] = field(default_factory=list)
    parts: list[ExportSheet] = field(default_factory=list)  # From DiceMaster's codes: one trait or item, or the skills.
    rolls: list[ChatRoll] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # What was left out, and why.
    cause: str = ""  # What is wrong with the first row or post that should have given a character.
    profiles: list[ExportSheet] = field(default_factory=list)  # From a save: what each character was read from.

    def why_no_character(self) -> str:
        kinds = dict.fromkeys(kind_of(part) for part in self.parts)
        if kinds:
            return f"This is a DiceMaster {names.listing(kinds)} code, not a whole character or a share code."
        if self.rolls:
            return "This is chat with rolls in it, not a character."
        return f"There is no character in it: {self.cause}." if self.cause else "There is no character in it."


def kind_of(part: ExportSheet) -> str:
    return "trait" if part.slots else "skill" if part.skill_groups else "item"


def read_file(path: Path) -> Found:
    return finish(reading_file(path))


def reading_file(path: Path) -> Work[Found]:
    data = files.read_bytes(path, lua_reader.LARGEST)
    # The game writes its saves as bytes. One that an editor has saved as UTF-16 is read as text, below.
    if ".lua" in [suffix.lower() for suffix in path.suffixes] and b"\0" not in data[:4]:
        saved, _ = yield from stretch(save.reading(path), 0, 0.3)
        return (yield from stretch(_reading_save(saved), 0.3, 1))
    return read_bytes(data, str(path))


def read_bytes(data: bytes, source: str) -> Found:
    try:
        text = files.decode(data)
    except InputError as error:
        raise InputError(f"{source}: {error}") from error
    return read_text(text, source)


def is_posts(text: str) -> bool:
    """Tells posted text from a save or a character file."""
    return len(text) <= files.LARGEST_TEXT and not (_LUA_START.match(text) or _JSON_START.match(text))


def read_text(text: str, source: str) -> Found:
    if _LUA_START.match(text):
        try:
            return finish(_reading_save(save.Save(text.encode("utf-8", "replace"))))
        except InputError as error:
            raise InputError(f"{source}: cannot be read as a DiceMaster save: {error}.") from error
    if len(text) > files.LARGEST_TEXT:
        raise InputError(
            f"{source}: is over {files.LARGEST_TEXT // files.MEGABYTE} MB, too long to be a list of builds."
        )
    if _JSON_START.match(text):
        return _from_json(text, source)
    try:
        return _from_posts(text)
    except InputError as error:
        raise InputError(f"{source}: {error}") from error


def _from_json(text: str, source: str) -> Found:
    data, found = character_file.load_json(text, source), Found()
    if not isinstance(data, list):
        return Found([character_file.validate(data, source)])
    for number, each in enumerate(data, 1):
        try:
            found.characters.append(character_file.validate(each, f"character {number}"))
        except InputError as error:
            found.notes.append(str(error))
    return found


def _with_rules() -> list[RuleSystem]:
    return [system for system in map(systems.load, systems.available()) if not system.characters.model.is_free_form]


def _best(sheet: ExportSheet) -> Adopted:
    readings = (system.characters.adopt(sheet, None) for system in _with_rules())
    return max(readings, key=lambda adopted: (adopted.slots, adopted.skills))


def _left_out(adopted: Adopted) -> list[str]:
    strange = names.listing(adopted.unrecognised, most=12)
    return [f"{adopted.character.label}: not recognised, and left out: {strange}."] if strange else []


def adopt_profile(sheet: ExportSheet) -> Adopted | None:
    """A profile is a system's only if it carries our rule text, or enough of its traits bear that system's names."""
    unnamed = replace(sheet, slots=tuple(replace(slot, name="") for slot in sheet.slots), skill_groups=())
    readings = []
    for system in _with_rules():
        by_text, adopted = system.characters.adopt(unnamed, None).slots, system.characters.adopt(sheet, None)
        if by_text or adopted.slots >= _LEAST_NAMES:
            readings.append(((adopted.slots, by_text, adopted.skills), adopted))
    return max(readings, key=lambda reading: reading[0])[1] if readings else None


def read_as(sheet: ExportSheet, system: RuleSystem) -> tuple[Character, list[str]]:
    """Reads one of `Found.profiles` as a system's character, which carries all that its rules do not cover."""
    adopted = system.characters.adopt(sheet, None)
    character, own, notes = adopted.character, sheet.profile, []
    if not character.is_free_form:
        own = carried_profile.beyond_rules(own, system.characters.export_sheet(character))
        if strange := names.listing(adopted.unrecognised, most=12):
            notes.append(f"{character.label}: not recognised, and left out of the build: {strange}.")
    if own or character.is_free_form:
        packed = carried_profile.Imported(f"{sheet.name} - {sheet.realm}", own).packed()
        character = character.model_copy(update={"profile": own, "profile_as_imported": packed})
    return character, notes


def _reading_save(saved: save.Save) -> Work[Found]:
    found = Found()
    free_form = next(each for each in map(systems.load, systems.available()) if each.characters.model.is_free_form)
    keys = saved.characters()
    for done, key in enumerate(keys):
        yield done / len(keys)
        sheet = replace(saved.sheet(key), profile=saved.whole_profile(key))
        if files.is_nested_too_deeply([[sheet.profile]]):
            found.notes.append(f"{sheet.name}: its tables are nested too deeply to keep, so it was left alone.")
            continue
        adopted = adopt_profile(sheet)
        character, notes = read_as(sheet, systems.load(adopted.character.system) if adopted else free_form)
        found.characters.append(character)
        found.profiles.append(sheet)
        found.notes += notes
    return found


def _from_share(shared: code.Shared) -> Character:
    try:
        fields = systems.load(shared.system).characters.from_share(shared.data)
    except (InputError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"The share code for {shared.name[:40]!r} needs a newer Rollkeeper.") from error
    return character_file.validate({**fields, "system": shared.system, "name": shared.name}, "A share code")


def lexicon(*known: RuleSystem) -> Lexicon:
    traits = (name for system in known for name in system.characters.trait_names())
    return Lexicon(traits, (name for system in known for name in system.actions.vocabulary.get("SKILL", ())))


def _from_posts(text: str) -> Found:
    """Finds codes, sign-up lines or a form's table amid any other text."""
    found, lines = Found(), files.lines(text)
    for data in long_text.read(text):
        try:
            if isinstance(data, InputError):
                raise data
            found.characters.append(character_file.validate(data, "A long text"))
        except InputError as error:
            found.notes.append(str(error))
    coded = {
        number
        for number, line in enumerate(lines, 1)
        if line and (take_codes(found, number, line) or long_text.PATTERN.search(line))
    }
    words = lexicon(*map(systems.load, systems.available()))
    table = spreadsheet.read(text, words)
    entries = posts.read(lines, words) if table is None else table
    skipped = []
    for entry in (entry for entry in entries if entry.line not in coded):
        adopted = _best(entry.sheet) if entry.sheet and not entry.left_out else None
        # In a free list, "Reminder: heal the tank" is not a build.
        if adopted and (table is not None or adopted.slots > len(adopted.unrecognised) / 2):
            found.characters.append(adopted.character)
            found.notes += [f"line {entry.line}: {note}" for note in (*_left_out(adopted), *entry.faults)]
        else:
            reason = next(iter(entry.faults), entry.left_out or "it is not a build")
            if not found.cause and (entry.faults or table):
                found.cause = f"line {entry.line} is skipped, as {reason}"
            skipped.append(f'line {entry.line}: skipped, as {reason}: "{names.one_line(entry.text[:60])}"')
    if not found.characters:
        found.rolls = chat.find_rolls(text)
    if not (coded or found.rolls):
        found.notes += skipped
    return found


def take_codes(found: Found, number: int, line: str) -> bool:
    """Adds what the line's share codes and DiceMaster codes hold, and says whether it has any."""
    matches = [*code.PATTERN.finditer(line), *codes.PATTERN.finditer(line)]
    for match in matches:
        try:
            if match.re is codes.PATTERN:
                found.parts.append(codes.decode(match[0]))
            elif (character := _from_share(code.decode(match))) not in found.characters:  # Replies quote codes.
                found.characters.append(character)
        except InputError as error:
            found.notes.append(f"line {number}: {error}")
    return bool(matches)


def with_parts(character: Character, parts: list[ExportSheet]) -> tuple[Character, list[str]]:
    """Returns the character with traits, items or skills from DiceMaster's codes, and what was left out."""
    notes = []
    for part in parts:
        if kind_of(part) == "item":
            taken = profile.fields(character.profile.get("inventory"))
            if free := next((slot for slot in range(1, profile.BAG_SLOTS + 1) if slot not in taken), None):
                bag = profile.changed(character.profile, ("inventory", free), part.profile["inventory"][0])
                character = character.model_copy(update={"profile": bag})
            else:
                notes.append(f"The bag is full, so {profile.text(part.profile, 'inventory', 1, 'name')} is left out.")
            continue
        adopted = systems.load(character.system).characters.adopt(part, character)
        character = adopted.character
        notes += _left_out(adopted)
    return character, notes
