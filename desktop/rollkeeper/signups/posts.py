"""Sign-ups as people post them: a line each or several, amid headings, chatter and withdrawals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rollkeeper.core.common import names
from rollkeeper.signups import post_lines, vocabulary
from rollkeeper.signups.build_text import LABEL, Build, Lexicon
from rollkeeper.signups.entry import NO_NAME, Entry
from rollkeeper.signups.post_lines import Line

_BUILD_LABEL = re.compile(rf"(?i){LABEL}")
# Where a post gives several names, the one with the highest rank is the character's.
_NAME_LABELS = {"player": 0, "playername": 0, "name": 1} | dict.fromkeys(
    ("character", "charactername", "char", "charname", "toon", "ign", "icname", "rpname", "ingamename"), 2
)
_DETAIL = re.compile(
    r"(?i)class|race|role|spec|level|age|gender|pronouns|guild|faction|title|realm|server|discord(?: \w+)?|"
    r"notes?|comments?|bio|description|backstory|time ?zone"
)
_MOST_LINES = 60  # Of one sign-up.
_NOT_A_PLAYER = "it looks like a heading or chatter"


@dataclass(slots=True)
class _Draft:
    """Holds a sign-up that later lines may still add to."""

    lines: list[Line]
    name: str = ""
    build: Build = field(default_factory=Build)
    realm: str = ""
    absence: str = ""
    coming: bool | None = None
    doubt: str = ""  # Why it is not a player, unless a build follows.
    ended: str = ""  # The heading that it put an end to, which holds again if this proves to be a player.
    ranks: set[int] = field(default_factory=set)  # Of the name labels seen.

    def entry(self) -> Entry:
        number, text = self.lines[0].number, "\n".join(line.raw for line in self.lines)
        has_build = self.build.is_clear
        if not self.name or (self.doubt and not has_build and not vocabulary.is_shaped_like_a_name(self.name)):
            faults = (NO_NAME,) if has_build else ()
            return Entry(number, text, None, faults, self.absence if self.coming is False else "")
        has_code = self.lines[0].has_code and not vocabulary.is_away_heading(self.name)
        is_player = not self.doubt or ((has_build or has_code) and not vocabulary.is_notice(self.name))
        left_out, coming = (self.absence, self.coming) if is_player else (self.doubt, None)
        if has_build and not left_out:
            coming = True
        elif has_build and self.lines[0].is_struck:
            coming = None  # A build that is struck through may have been replaced by one above it.
        sheet = self.build.sheet(self.name, self.realm)
        return Entry(number, text, sheet, (), left_out, coming, (*self.build.asides,), is_chatter=not is_player)


class _Thread:
    def __init__(self, lexicon: Lexicon) -> None:
        self.drafts: list[_Draft] = []
        self._lexicon = lexicon
        self._open: _Draft | None = None
        self._after_gap = False
        self._away = ""  # The heading in force, if it is over those who are not coming.
        self._poster = ""
        self._post_start = 0
        self._posted: dict[str, set[str]] = {}

    def take(self, line: Line, following: Line | None) -> None:
        if not line.raw.strip():
            self._after_gap = True
            self._away = "" if self._open else self._away
            return
        if line.is_further:
            self._post_start = len(self.drafts)
            return
        if line.poster:
            self.drafts.append(_Draft([line]))
            self._open, self._away, self._poster, self._post_start = None, "", line.poster, len(self.drafts)
        else:
            if line.stands_alone or (self._open and len(self._open.lines) >= _MOST_LINES):
                self._open = None
            self._read(line, line.text, following)
        self._after_gap = False

    def _read(self, line: Line, text: str, following: Line | None) -> None:
        label, value = post_lines.labelled(text)
        if (rank := _NAME_LABELS.get(names.squash(label))) is not None and label != text:
            self._name_label(line, rank, value)
        elif _BUILD_LABEL.fullmatch(label):
            self._more(line, self._lexicon.read(value), is_labelled=True)
        elif self._open and value and self._detail(self._open, line, label, value):
            self._open.lines.append(line)
        elif vocabulary.is_heading(label) and self._lexicon.build_start(text) != 0:
            self._heading(line, label, value)
        elif self._is_strange_item(line, value, following):
            self._more(line, self._lexicon.read(text), is_labelled=True)
        else:
            self._sign_up(line, text)

    def _name_label(self, line: Line, rank: int, value: str) -> None:
        if not value:
            self._open = None
            return
        name, rest = post_lines.name_and_rest(value, self._lexicon)
        name, rest = (name, rest) if name else (value, "")
        draft = None if self._after_gap else self._open
        if draft and draft.ranks and rank not in draft.ranks and not (draft.build.known and rank):
            draft.name = name if rank > max(draft.ranks) else draft.name
            draft.lines.append(line)
        else:
            draft = self._start(line, name, rest)
            draft.build = Build()
        if (build := self._lexicon.read(rest)).known:
            draft.build.extend(build)
        draft.ranks.add(rank)

    def _detail(self, draft: _Draft, line: Line, label: str, value: str) -> bool:
        if vocabulary.asks_attendance(label) and (draft.ranks or re.fullmatch(r"(?i)yes|no|maybe", value)):
            if vocabulary.declines(label, value):
                draft.absence, draft.coming = f'it says "{line.text[:60]}"', False
            return True
        if names.fold(label) in ("realm", "server"):
            draft.realm = value
        return bool(_DETAIL.fullmatch(label))

    def _heading(self, line: Line, label: str, value: str) -> None:
        """Reads a heading. If it has people on its own line, it applies to them alone."""
        away = label if vocabulary.is_away_heading(label) else ""
        name, _ = post_lines.name_and_rest(value, self._lexicon)
        if value and not name and self._lexicon.read(value).is_clear:
            self._start(line, label, value)
        elif all(map(vocabulary.is_name, _listed(name))):
            before, self._away = self._away, away
            self._sign_up(line, value)
            self._away = before
        elif line.text.endswith(":") or not self._withdraws_poster(line, line.text):
            self.drafts.append(_Draft([line], label.strip(" .!"), doubt=_NOT_A_PLAYER))
            self._open = None
            if not re.search(r"[^\W\d]", value) and not _is_reply(line):
                self._away = away

    def _is_strange_item(self, line: Line, value: str, following: Line | None) -> bool:
        """Recognises an item that no rule system knows, but whose place shows that it belongs to a build."""
        draft = self._open
        if draft is None or self._after_gap:
            return False
        if names.is_number(value) and "(" not in line.text:
            return True
        if not line.bullet or line.bullet == draft.lines[0].bullet or self._lexicon.read(value).known > 1:
            return False
        if len(draft.lines) > 1 and draft.lines[-1].bullet == line.bullet:
            return True
        return bool(
            following
            and following.bullet == line.bullet
            and not draft.build.known
            and self._lexicon.is_trait(post_lines.labelled(following.text)[0])
        )

    def _sign_up(self, line: Line, text: str) -> None:
        name, rest = post_lines.name_and_rest(text, self._lexicon)
        build = self._lexicon.read(rest)
        draft = self._open
        if not name and build.is_clear:
            self._more(line, build, is_labelled=False)
        elif draft and draft.ranks and not draft.build.known and build.is_clear and text[len(name) :][:1] == ",":
            self._more(line, self._lexicon.read(text), is_labelled=True)
        elif draft and name == draft.name and build.known and not build.traits and not draft.build.skills:
            self._more(line, build, is_labelled=True)
        elif not vocabulary.is_name(name) and not build.is_clear and self._withdraws_poster(line, text):
            self._open = None
        elif not name[:1].isalpha():  # A date or a time is not a name.
            self.drafts.append(self._marked(_Draft([line]), ""))
            self._open = None
        elif not rest and len(listed := _listed(name)) > 1 and all(map(vocabulary.is_name, listed)):
            for each in listed:
                self._start(line, each, "")
            self._open = None
        else:
            self._named(line, name.rstrip(" .,"), rest)

    def _named(self, line: Line, name: str, rest: str) -> None:
        block = self._open if self._open and self._open.ranks and not self._after_gap else None
        draft = self._start(line, name, rest)
        is_set_as_heading = not rest and not line.has_code and (line.is_titled or line.text.endswith(":"))
        if not vocabulary.is_name(name) or is_set_as_heading:
            draft.doubt = _NOT_A_PLAYER
            if is_set_as_heading:
                draft.ended, self._away = self._away, name if vocabulary.is_away_heading(name) else ""
            if not draft.build.known and not vocabulary.is_name(name):
                self._open = block
        elif block and rest and not draft.build.known and draft.coming is None:
            draft.doubt, self._open = f"it looks like part of the post for {block.name}", block

    def _start(self, line: Line, name: str, rest: str) -> _Draft:
        draft = self._open = self._marked(_Draft([line], name, self._lexicon.read(rest)), rest)
        if draft.absence and not draft.build.known:
            draft.build = Build()
        elif not draft.absence and (not rest or vocabulary.RETURN.search(rest)):
            draft.coming = True
        if self._poster and draft.build.is_clear:
            self._posted.setdefault(self._poster, set()).add(name)
        self.drafts.append(draft)
        return draft

    def _marked(self, draft: _Draft, rest: str) -> _Draft:
        line = draft.lines[0]
        # A word in brackets before the colon is in the line, and not in `rest`.
        if said := vocabulary.absence(rest) or (draft.name and vocabulary.absence(line.text.partition("(")[2])):
            draft.absence = f'it says "{said}"'
        elif line.is_struck:
            draft.absence = "it is struck through"
        elif self._away:
            draft.absence = f'it is listed under "{self._away}"'
        draft.coming = False if draft.absence else None
        return draft

    def _more(self, line: Line, build: Build, *, is_labelled: bool) -> None:
        draft = self._open
        if draft and draft.build.known and draft.build.traits and build.traits:
            repeats = set(map(names.squash, build.traits)) & set(map(names.squash, draft.build.traits))
            if (repeats and (len(build.traits) > 1 or not (line.bullet or is_labelled))) or (
                self._after_gap and not is_labelled
            ):
                draft = None  # A second build is someone else's.
        if draft is None:
            is_first = self._poster and len(self.drafts) == self._post_start
            draft = self._start(line, self._poster if is_first else "", "")
        else:
            draft.lines.append(line)
            self._away = draft.ended or self._away
        if not line.is_struck or draft.lines[0].is_struck:
            if build.known and not draft.build.known and len(draft.lines) == 2:
                # What followed the name was a class or a greeting.
                draft.build = Build(asides=draft.build.traits, skills=draft.build.skills)
            draft.build.extend(build)
        if self._poster and draft.name:
            self._posted.setdefault(self._poster, set()).add(draft.name)

    def _withdraws_poster(self, line: Line, text: str) -> bool:
        """A post that only says "can't make it" is about the one character that its writer signed up."""
        signed = self._posted.get(self._poster, set()) or {self._poster}
        is_first = self._poster and len(self.drafts) == self._post_start
        if not is_first or len(signed) > 1 or vocabulary.withdrawal_start(text) is None:
            return False
        self._start(line, next(iter(signed)), text)
        return True


def _is_reply(line: Line) -> bool:
    """Recognises an answer such as "out", which heads a list only when it is set as a heading."""
    is_set = line.is_titled or "**" in line.raw or line.text.endswith((":", ")"))
    is_answer = names.squash(line.text) in ("no", "yes", "in", "out", "away") or line.text[0].islower()
    return not is_set and (is_answer or names.squash(line.text).startswith("can"))


def _listed(text: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,;]|\s(?:and|&)\s", text.rstrip(" .,;"))]


def read(lines: Sequence[str], lexicon: Lexicon) -> list[Entry]:
    # A run of empty lines means no more than its first.
    cleaned = [post_lines.clean(at + 1, line) for at, line in enumerate(lines) if line or (at and lines[at - 1])]
    return read_lines(cleaned, lexicon)


def read_lines(cleaned: Sequence[Line], lexicon: Lexicon) -> list[Entry]:
    thread = _Thread(lexicon)
    for line, following in zip(cleaned, [*cleaned[1:], None], strict=False):
        thread.take(line, following)
    return [draft.entry() for draft in thread.drafts]
