"""A sign-up list or a form's table as a party. Anyone with a name can play, whatever their build."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rollkeeper import systems
from rollkeeper.app.library import importing
from rollkeeper.app.library.library import Library
from rollkeeper.core.common import files, names
from rollkeeper.core.common.errors import InputError, Refusal
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import PARTY
from rollkeeper.core.model.state import State
from rollkeeper.core.play import roster
from rollkeeper.core.ruleset.system import Context, Events, RuleSystem
from rollkeeper.signups import posts, spreadsheet
from rollkeeper.signups.entry import Entry

MOST_LINES = 2000
_NO_BUILD = "No build was given."
_NONE, _PARTIAL, _WHOLE = range(3)


@dataclass(slots=True)
class SignUp:
    line: int
    text: str
    name: str = ""
    character: Character | None = None
    flags: list[str] = field(default_factory=list)  # They go with the player, onto the board.
    remarks: list[str] = field(default_factory=list)
    wanted: bool = True
    given: int = _NONE  # How much of a build the line itself has.
    coming: bool | None = None  # What the line says of attendance.


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


class _Reader:
    def __init__(self, system: RuleSystem, library: Library) -> None:
        self._system, self._library = system, library

    def built(self, line: int, text: str, character: Character, flags: Sequence[str] = ()) -> SignUp:
        if character.system != self._system.key:
            return SignUp(line, text, character.label, flags=[f"The build is for {systems.title(character.system)}."])
        problems = self._system.characters.problems(character)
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

    def entry(self, entry: Entry) -> Iterator[SignUp]:
        for found in self._players(entry):
            found.remarks += [f'It also says "{remark}".' for remark in entry.remarks if not entry.left_out]
            found.coming = True if found.given == _WHOLE and not entry.left_out else entry.coming
            if found.name and entry.left_out:
                found.wanted, found.remarks = False, [_sentence(entry.left_out)]
                if not found.given:
                    found.flags = [_NO_BUILD] if found.character is None else []
            yield found

    def _players(self, entry: Entry) -> Iterator[SignUp]:
        line, text = entry.line, names.one_line(entry.text)
        coded = importing.Found()
        importing.take_codes(coded, line, entry.text)
        faults = [note.partition(": ")[2] for note in coded.notes] + [_sentence(fault) for fault in entry.faults]
        if coded.characters:
            yield from (replace(self.built(line, text, character), given=_WHOLE) for character in coded.characters)
        elif entry.sheet is None:
            yield SignUp(line, text, remarks=faults or ["This does not look like a sign-up."], wanted=False)
        else:
            adopted = self._system.characters.adopt(entry.sheet, None)
            unknown = [f"Not recognised: {names.listing(adopted.unrecognised)}."] if adopted.unrecognised else []
            if adopted.slots or adopted.skills:
                given = _WHOLE if adopted.slots > max(len(adopted.unrecognised), 1) else _PARTIAL
                yield replace(self.built(line, text, adopted.character, [*unknown, *faults]), given=given)
            else:
                yield self._named(line, text, entry.sheet.name, " ".join([*unknown, *faults]) or _NO_BUILD)


def read(text: str, system: RuleSystem, library: Library, state: State) -> list[SignUp]:
    reader = _Reader(system, library)
    if importing.is_posts(text):
        words, lines = importing.lexicon(system), files.lines(text)
        if len(lines) > MOST_LINES:
            raise InputError(f"That is {len(lines)} lines, and a sign-up list has at most {MOST_LINES}.")
        table = spreadsheet.read(text, words) or spreadsheet.read(text, words, names_will_do=True)
        found = [each for entry in table or posts.read(lines, words) for each in reader.entry(entry)]
    else:
        characters = importing.read_text(text, "The text").characters
        found = [reader.built(number, character.label, character) for number, character in enumerate(characters, 1)]
    present = {_identity(c.name, c.realm) for c in state.combatants.values()}
    for key, own in _by_player(found).items():
        _settle(own, is_here=key in present)
    return found


def _by_player(found: Sequence[SignUp]) -> dict[tuple[str, str], list[SignUp]]:
    players: dict[tuple[str, str], list[SignUp]] = {}
    realms: dict[str, str] = {}
    for each in found:
        name, realm = _identity(each.name, each.character.realm if each.character else "")
        # A later word from a player seldom repeats the realm.
        realms[name] = realm if each.given else realms.get(name, realm)
        players.setdefault((name, realms[name]), []).append(each)
    return players


def _settle(own: Sequence[SignUp], *, is_here: bool) -> None:
    """Leaves at most one of a player's lines ticked: the last of the fullest, unless they have since withdrawn."""
    ticked = [each for each in own if each.wanted]
    if not ticked:
        return
    kept = max(reversed(ticked), key=lambda each: each.given)
    last_word = next((each for each in reversed(own) if each.coming is not None), kept)
    for each in ticked:
        if is_here:
            reason = "Already here."
        elif kept.line > each.line:
            reason = f"Line {kept.line} takes its place."
        elif each is not kept:
            reason = f"Line {kept.line} has the build."
        elif last_word.coming is False:
            reason = f"Line {last_word.line} takes it back."
        else:
            continue
        each.wanted, each.remarks = False, [reason]


def _identity(name: str, realm: str) -> tuple[str, str]:
    return names.fold(name), names.squash(realm)


def add(context: Context, sign_ups: Sequence[SignUp], side: str = PARTY) -> Events:
    options = roster.as_player(side)
    if not sign_ups:
        raise Refusal("Tick at least one line.")
    for each in sign_ups:
        try:
            yield from roster.add(context, each.name, side, options, each.character, flag=" ".join(each.flags))
        except Refusal as refusal:
            raise Refusal(f"Line {each.line}: {refusal}") from refusal
