"""A sign-up list or a form's table as a party. Anyone with a name can play, whatever their build."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rollkeeper import systems
from rollkeeper.app import importing
from rollkeeper.app.library import Library
from rollkeeper.core import names, roster
from rollkeeper.core.character import Character
from rollkeeper.core.errors import InputError, Refusal
from rollkeeper.core.model import PARTY
from rollkeeper.core.state import State
from rollkeeper.core.system import RuleSystem
from rollkeeper.core.table import Events, Table
from rollkeeper.share import rosters

MOST_LINES = 2000
_NO_BUILD = "No build was given."
_A_NAME = re.compile(r"[^\W\d_][\w'’-]*(?: [\w'’.-]+){0,3}")
_POST_HEADER = re.compile(r".{1,60}\s[—–-]\s[^,:]{0,30},? ?\d{1,2}:\d\d(?:\s?[AaPp][Mm])?\s*")
_NOT_NAMES = re.compile(
    r"(?i)\b(?:sign[- ]?ups?|roster|reminder|note|rules?|time|date|when|where|location|host|event|edit|edited|ps|"
    r"players|maybe|tentative|absent|declined|accepted|thanks|sorry|hi|hello|format|example|name|https?)\b"
)


@dataclass(slots=True)
class SignUp:
    line: int
    text: str
    name: str = ""
    character: Character | None = None
    flags: list[str] = field(default_factory=list)  # They go with the player, onto the board.
    remarks: list[str] = field(default_factory=list)
    wanted: bool = True


def _is_name(text: str) -> bool:
    """People write names with capitals, where their script has any, and sentences without."""
    words = text.split()
    is_cased = len(words) == 1 or not (words and (words[0][0].islower() or words[-1][0].islower()))
    return bool(_A_NAME.fullmatch(text)) and is_cased and not _NOT_NAMES.search(text)


class _Reader:
    def __init__(self, system: RuleSystem, library: Library) -> None:
        self._system, self._library = system, library

    def built(self, line: int, text: str, character: Character, flags: Sequence[str] = ()) -> SignUp:
        if character.system != self._system.key:
            return SignUp(line, text, character.label, flags=[f"The build is for {systems.title(character.system)}."])
        problems = self._system.problems(character)
        illegal = [problem.message for problem in problems if problem.severity == "illegal"]
        # Lists seldom give skills, so their absence is not worth a word on every line.
        remarks = [p.message for p in problems if p.severity != "illegal" and p.place != "skills"]
        return SignUp(line, text, character.label, character, [*flags, *illegal], remarks)

    def _named(self, line: int, text: str, name: str, flag: str = _NO_BUILD) -> SignUp:
        if (known := self._library.named(name, self._system.key)) is None:
            return SignUp(line, text, name, flags=[flag])
        found = self.built(line, text, known)
        found.remarks.insert(0, "The build is from your library.")
        return found

    def entry(self, entry: rosters.Entry, *, in_table: bool) -> Iterator[SignUp]:
        line, text = entry.line, names.one_line(entry.text)
        coded = importing.Found()
        importing.take_codes(coded, line, entry.text)
        faults = [note.partition(": ")[2] for note in coded.notes] + [
            f"{fault[0].upper()}{fault[1:]}." for fault in entry.faults
        ]
        bare = [name.strip() for name in rosters.undecorated(entry.text).rstrip(" .,").split(",")]
        if coded.characters:
            yield from (self.built(line, text, character) for character in coded.characters)
        elif entry.sheet is not None and not _POST_HEADER.fullmatch(entry.text):
            adopted = self._system.adopt(entry.sheet, None)
            unknown = [f"Not recognised: {names.listing(adopted.unrecognised)}."] * bool(adopted.unrecognised)
            if adopted.slots or adopted.skills:
                found = self.built(line, text, adopted.character, [*unknown, *faults])
            else:
                found = self._named(line, text, entry.sheet.name, " ".join([*unknown, *faults]) or _NO_BUILD)
            is_build = adopted.slots > len(adopted.unrecognised) / 2
            found.wanted = in_table or _is_name(found.name) or (is_build and not _NOT_NAMES.search(found.name))
            yield found
        elif not in_table and all(map(_is_name, bare)) and not re.match(r"\s*(?:#|\*\*.*\s.*\*\*\s*$)", entry.text):
            yield from (self._named(line, text, name) for name in bare)
        else:
            yield SignUp(line, text, remarks=faults or ["This does not look like a sign-up."], wanted=False)


def read(text: str, system: RuleSystem, library: Library, state: State) -> list[SignUp]:
    reader = _Reader(system, library)
    if importing.is_posts(text):
        skills, lines = system.vocabulary("SKILL"), re.split(r"\r*\n|\r", text)
        if len(lines) > MOST_LINES:
            raise InputError(f"That is {len(lines)} lines, and a sign-up list has at most {MOST_LINES}.")
        table = rosters.read_table(text, skills) or rosters.read_table(text, skills, names_will_do=True)
        entries = table or [rosters.read_line(number, line) for number, line in enumerate(lines, 1) if line.strip()]
        found = [each for entry in entries for each in reader.entry(entry, in_table=bool(table))]
    else:
        characters = importing.read_text(text, "The text").characters
        found = [reader.built(number, character.label, character) for number, character in enumerate(characters, 1)]
    seen = {_identity(c.name, c.realm): "Already here." for c in state.combatants.values()}
    for each in reversed(found):
        key = _identity(each.name, each.character.realm if each.character else "")
        if each.wanted and key in seen:
            each.wanted, each.remarks = False, [seen[key]]
        elif each.wanted:
            seen[key] = f"Line {each.line} takes its place."
    return found


def _identity(name: str, realm: str) -> tuple[str, str]:
    return names.fold(name), names.squash(realm)


def add(table: Table, sign_ups: Sequence[SignUp]) -> Events:
    if not sign_ups:
        raise Refusal("Tick at least one line.")
    for each in sign_ups:
        try:
            yield from roster.add(table, each.name, PARTY, character=each.character, flag=" ".join(each.flags))
        except Refusal as refusal:
            raise Refusal(f"Line {each.line}: {refusal}") from refusal
