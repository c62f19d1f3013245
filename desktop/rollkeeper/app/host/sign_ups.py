"""A sign-up list or a form's table as a party. Anyone with a name can play, whatever their build."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from rollkeeper import systems
from rollkeeper.app.library import importing
from rollkeeper.app.library.library import Library
from rollkeeper.core.common import files, names
from rollkeeper.core.common.errors import InputError, Refusal
from rollkeeper.core.common.work import Work, finish
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import PARTY
from rollkeeper.core.model.returning import FindRegular, nobody
from rollkeeper.core.model.state import State
from rollkeeper.core.play import roster
from rollkeeper.core.ruleset.system import Context, Events, RuleSystem
from rollkeeper.share import code
from rollkeeper.signups import formats, name_faults
from rollkeeper.signups.entry import Entry

LONG = 12_000  # A text or a file of more letters than this takes long enough to need a bar.
_ENOUGH_ENTRIES = 60  # A long export cannot be cut before it is parsed, so it is judged by this many entries.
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
    last_build: dict[str, Any] | None = field(default=None, kw_only=True)  # A regular who gave none has this sheet.
    given: int = _NONE  # How much of a build the line itself has.
    coming: bool | None = None  # What the line says of attendance.
    written: str = ""  # The name as the list has it, before the host mended it.
    is_chatter: bool = False  # It is probably a heading or talk, and not a person.
    is_faulty: bool = False  # It is meant as a sign-up, but could not be read whole.
    is_note: bool = False  # Its text is ours, and is about the whole list.

    @property
    def name_fault(self) -> str:
        return name_faults.fault(self.name, roster.LONGEST_NAME) if self.name and not self.is_chatter else ""

    @property
    def problems(self) -> list[str]:
        """Lists what the host should know. Why someone is left out matters most, and so comes first."""
        faults = [*filter(None, [self.name_fault]), *self.flags]
        return [*faults, *self.remarks] if self.wanted else [*self.remarks, *faults]


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


class _Reader:
    def __init__(
        self,
        system: RuleSystem,
        library: Library,
        mended: Mapping[str, str],
        regular: FindRegular,
    ) -> None:
        self._regular = regular
        self._system, self._library, self._mended = system, library, mended

    def built(
        self, line: int, text: str, character: Character, flags: Sequence[str] = (), *, is_coded: bool = False
    ) -> SignUp:
        written = character.label
        if written in self._mended:
            character = character.model_copy(update={"name": self._mended[written]})
        if character.system != self._system.key:
            flag = f"The build is for {systems.title(character.system)}."
            return SignUp(line, text, character.label, flags=[flag], written=written)
        problems = self._system.characters.problems(character)
        illegal = [problem.message for problem in problems if problem.severity == "illegal"]
        # Lists seldom give skills, so their absence is not worth a word on every line.
        # A share code leaves out how points were spent, so a warning about that would be untrue.
        told = ("missing",) if is_coded else ("missing", "warning")
        remarks = [p.message for p in problems if p.severity in told and p.place != "skills"]
        return SignUp(line, text, character.label, character, [*flags, *illegal], remarks, written=written)

    def _known_build(self, name: str) -> Character | None:
        """Looks up the library's build for someone who signed up without one. It comes before a regular's."""
        return self._library.named(name, self._system.key)

    def _named(self, line: int, text: str, written: str, flag: str = _NO_BUILD) -> SignUp:
        name = self._mended.get(written, written)
        if (known := self._known_build(name)) is None:
            regular = self._regular(name, "")
            if regular is None or regular.sheet is None:
                return SignUp(line, text, name, flags=[flag], written=written)
            flags, remarks = [] if flag == _NO_BUILD else [flag], [regular.flag]
            return SignUp(line, text, regular.name, None, flags, remarks, written=written, last_build=regular.sheet)
        found = replace(self.built(line, text, known), written=written)
        found.remarks.insert(0, "The build is from your library.")
        return found

    def entry(self, entry: Entry) -> Iterator[SignUp]:
        for found in self._players(entry):
            found.remarks += [f'It also says "{remark}".' for remark in entry.remarks if not entry.left_out]
            found.coming = True if found.given == _WHOLE and not entry.left_out else entry.coming
            found.is_chatter, found.is_note = entry.is_chatter, entry.is_note
            found.is_faulty = bool(entry.faults) and not entry.is_chatter
            if found.name and entry.left_out:
                found.wanted, found.remarks = False, [_sentence(entry.left_out)]
                if not found.given:
                    found.flags = [_NO_BUILD] if found.character is None and not found.last_build else []
            yield found

    def _players(self, entry: Entry) -> Iterator[SignUp]:
        line, text = entry.line, names.one_line(entry.text)
        coded = importing.Found()
        importing.take_codes(coded, line, entry.text)
        faults = [note.partition(": ")[2] for note in coded.notes] + [_sentence(fault) for fault in entry.faults]
        if coded.characters:
            for character in coded.characters:
                yield replace(self.built(line, text, character, is_coded=True), given=_WHOLE)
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


def parse(text: str, system: RuleSystem) -> Sequence[Entry | Character]:
    """Splits a list into its entries. It needs nothing that is stored, so any thread can do it."""
    words = importing.lexicon(system)
    entries = formats.read(text, words) if importing.is_posts(text) else formats.read_export(text, words)
    return importing.read_text(text, "The text").characters if entries is None else entries


def reading(
    entries: Sequence[Entry | Character],
    system: RuleSystem,
    library: Library,
    state: State,
    mended: Mapping[str, str] | None = None,
    regular: FindRegular = nobody,
) -> Work[list[SignUp]]:
    """Finds each entry's player and build. `mended` gives the host's spelling for names as the list has them."""
    reader, found = _Reader(system, library, mended or {}, regular), list[SignUp]()
    for number, entry in enumerate(entries, 1):
        found += reader.entry(entry) if isinstance(entry, Entry) else [reader.built(number, entry.label, entry)]
        yield number / (len(entries) + 1)
    present = {_identity(c.name, c.realm) for c in state.combatants.values()}
    for key, own in _by_player(found).items():
        _settle(own, is_here=key in present)
    return found


def read(
    text: str,
    system: RuleSystem,
    library: Library,
    state: State,
    mended: Mapping[str, str] | None = None,
    regular: FindRegular = nobody,
) -> list[SignUp]:
    return finish(reading(parse(text, system), system, library, state, mended, regular))


def is_a_list(text: str, system: RuleSystem, library: Library) -> bool:
    """Says whether a text holds several players, or one build. Of a long text, only the start is read."""
    starts = [text]
    if len(text) > LONG and importing.is_posts(text):
        starts = [text[:size].rpartition("\n")[0] or text[:size] for size in (LONG // 8, LONG)]
    for start in starts:
        with suppress(InputError):
            entries = parse(start, system)[: _ENOUGH_ENTRIES if len(start) > LONG else None]
            found = finish(reading(entries, system, library, State()))
            named = [each for each in found if each.name]
            if len(named) > 1 or any(each.character for each in named) or code.PATTERN.search(text):
                return True
    return False


def people(found: Sequence[SignUp]) -> list[SignUp]:
    """Lists everyone once, in the order in which they first appear, by the line that settles whether they come."""
    chosen = []
    for own in _by_player([each for each in found if each.name and not each.is_chatter]).values():
        chosen.append(max(reversed(own), key=lambda each: (each.wanted, each.given)))
    return chosen


def notes(found: Sequence[SignUp]) -> list[str]:
    return [each.text for each in found if each.is_note]


def why_nobody(found: Sequence[SignUp], text: str) -> str:
    """Says what was looked for, and shows the first line that was not understood."""
    message = f"No sign-ups were found. Rollkeeper looked for {formats.LOOKED_FOR}."
    unread = [(each.line, each.text, each.remarks if each.is_faulty else []) for each in found]
    filled = ((number, line, list[str]()) for number, line in enumerate(files.lines(text), 1) if line.strip())
    if (first := next(iter(unread or filled), None)) is None:
        return f"{message} The text is empty."
    number, line, causes = first
    return " ".join(
        [message, f'Line {number} is the first that was not understood: "{names.one_line(line[:80])}".', *causes]
    )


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
