"""Sign-ups as rows from a form or a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.common.values import plain_data
from rollkeeper.signups import vocabulary
from rollkeeper.signups.build_text import LABEL, Build, Lexicon
from rollkeeper.signups.entry import NO_NAME, Entry

_HEADER_WITHIN = 20  # Rows; a spreadsheet may have a title above its header.
_WIDEST = 2000  # Cells; a longer row is no header, and would be slow to weigh as one.
_SAMPLE = 10  # Rows under a header that show whether it is one.
_TICKED = re.compile(r"(?i)x|y|yes|true|1(?:[.,]0+)?|checked|[✓✔✅☑☒×•*+]\ufe0f?")
_UNTICKED = re.compile(r"(?i)|n|no|false|0(?:[.,]0+)?|unchecked|[-–☐❌]")
_NO_NAME_COLUMN = 'the header has no column for the name; title one "Character name"'


@plain_data
class _Columns:
    header: list[str]
    name: int | None
    realm: int | None
    traits: list[int]
    grid: dict[int, str]  # A column for each trait, to be ticked.
    skills: dict[int, str]
    attendance: list[int]


def read(
    text: str,
    lexicon: Lexicon,
    *,
    names_will_do: bool = False,
    name_column: Callable[[list[str]], int | None] | None = None,
) -> list[Entry] | None:
    """Reads the rows. Returns None unless the text has a header with, as a rule, a column for traits.

    With `name_column`, a row is the header only if that function finds the names' column in it.
    """
    readings = []
    for delimiter in ",;\t|":
        top: list[list[str]] = []
        with suppress(InputError):  # Prose need not read as a table.
            top.extend(row for _, row in islice(_rows(text, delimiter), _HEADER_WITHIN + _SAMPLE))
        for index, row in enumerate(top[:_HEADER_WITHIN]):
            if len(row) > _WIDEST:
                continue
            named = name_column(row) if name_column else None
            if name_column and named is None:
                continue
            below = [each for each in top[index + 1 :] if any(map(names.squash, each))][:_SAMPLE]
            if columns := _columns(row, below, lexicon, names_will_do, named):
                readings.append((delimiter, index, columns))
    if not readings:
        return None
    delimiter, index, columns = min(readings, key=lambda reading: reading[2].name is None)
    rows = islice(_rows(text, delimiter), index + 1, None)
    filled = ((number, row) for number, row in rows if any(map(names.squash, row)) and row != columns.header)
    return [_entry(number, row, columns, lexicon) for number, row in filled]


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text.replace("\0", ""), newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield reader.line_num, row
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: this row cannot be read: {error}.") from error


def _cell(row: list[str], index: int | None) -> str:
    return row[index].strip() if index is not None and index < len(row) else ""


def _is_post(row: list[str], lexicon: Lexicon) -> bool:
    """Recognises a line of a free list. A request such as "Post your name, traits" does not make it a row."""
    _, *rest = re.split(r"[:(–—]|\s-\s", row[0][:200], maxsplit=1)
    return len(row) == 1 or bool(rest and lexicon.read(rest[0]).known)


def _grid(header: list[str], below: list[list[str]], lexicon: Lexicon) -> dict[int, str]:
    titles = (re.sub(r"^.*\[(.*)\]\s*$|\(.*\)", r"\1", title[:200]).strip() for title in header)
    grid = {index: title for index, title in enumerate(titles) if lexicon.is_trait(title)}
    marks = [mark for row in below for index in grid if (mark := _cell(row, index))]
    plain = sum(bool(_TICKED.fullmatch(mark) or _UNTICKED.fullmatch(mark)) for mark in marks)
    return grid if len(grid) > 1 and plain > len(marks) / 2 else {}


def _columns(
    header: list[str], below: list[list[str]], lexicon: Lexicon, names_will_do: bool, named: int | None
) -> _Columns | None:
    def titled(*words: str) -> list[int]:
        return [index for index, title in enumerate(header) if all(word in names.squash(title) for word in words)]

    def matching(pattern: str) -> list[int]:
        return [index for index, title in enumerate(header) if re.search(pattern, title.strip(), re.IGNORECASE)]

    if len(header) < 2 or matching(rf"^\W*(?:name|character|{LABEL})\W*:\W*\w"):  # With a value, it is a post.
        return None
    grid, realms = _grid(header, below, lexicon), titled("realm")
    listed = {*(titled("trait") or titled("weapon") + titled("armo")), *matching(rf"^(?:your )?{LABEL}\W*$")}
    traits = sorted(listed - set(grid))
    # `Body (0-10)` and `Skills [Body]`, but not `General comments`.
    bare = (re.sub(r"(?i)\(.*\)|skills?|points?|rank|^\s*char\s*$", "", title[:200]) for title in header)
    skills = {i: skill for i, title in enumerate(bare) if (skill := lexicon.skill(title)) and i not in (*traits, *grid)}
    attendance = [i for i, title in enumerate(header) if vocabulary.asks_attendance(title) and i not in traits]
    taken = {*traits, *grid, *skills, *(set(attendance) - set(titled("name")))}
    details = matching(r"\b(?:class|race|level|role|guild|age|description|notes?)\b")
    others = {*titled("discord"), *titled("user"), *titled("player"), *realms, *details}
    candidates = [*titled("char", "name"), *titled("character"), *titled("name"), *matching(r"^(?:char|toon|who)\W*$")]
    free = [index for index in (*candidates, *titled("player")) if index not in taken]
    name = next((index for index in free if index not in others), next(iter(free), None))
    if named is not None:
        if any(_TICKED.fullmatch(_cell(row, named)) for row in below):
            return None
        name = named
    if name is None and (traits or grid) and not header[0].strip() and any(_cell(row, 0) for row in below):
        name = 0  # Spreadsheets often leave the corner blank.
    if name is None:
        is_header = bool(traits or grid) and any(len(row) == len(header) for row in below)
    else:
        is_header = bool(traits or grid) or (names_will_do and len(header[name].split()) < 6)
    if not is_header or (0 not in traits and sum(_is_post(row, lexicon) for row in below) > len(below) / 2):
        return None
    realm = next((index for index in realms if index != name), None)
    return _Columns(header, name, realm, traits, grid, skills, [index for index in attendance if index != name])


def _entry(number: int, row: list[str], columns: _Columns, lexicon: Lexicon) -> Entry:
    text, name = ", ".join(filter(None, row)), _cell(row, columns.name)
    if columns.name is None:
        return Entry(number, text, None, (_NO_NAME_COLUMN,))
    if any(each.strip() for each in row[len(columns.header) :]):
        return Entry(number, text, None, ("it has more cells than the header, so a comma may need quotes",))
    if not any(map(str.isalpha, name)):
        title = names.one_line(columns.header[columns.name])[:40]
        return Entry(number, text, None, (f'{NO_NAME} under "{title}"' if title else NO_NAME,))
    build, faults = lexicon.read("\n".join(_cell(row, index) for index in columns.traits)), []
    is_listed = bool(build.known)
    for index, trait in columns.grid.items():
        if _TICKED.fullmatch(mark := _cell(row, index)):
            build.traits.append(trait)
        elif not _UNTICKED.fullmatch(mark):
            faults.append(f'{trait} is "{mark[:20]}", not a tick such as x, so it is left out')
    for index, skill in columns.skills.items():
        rank = re.sub(r"[.,]0+$", "", _cell(row, index).lstrip("'").replace(" ", ""))
        if names.is_number(rank) and len(rank) < 5:
            build.skills.append((skill, names.whole_number(rank, skill)))
        elif rank not in ("", "-", "–"):
            faults.append(f'{skill} is "{_cell(row, index)[:20]}", not a whole number, so it is left at 0')
    sheet = build.sheet(name.strip("~*"), _cell(row, columns.realm))
    if not is_listed and (vocabulary.is_total(name) or (vocabulary.is_heading(name) and not build.traits)):
        return Entry(number, text, Build().sheet(name), left_out="it looks like a heading or a total", is_chatter=True)
    reason = "it is struck through" if name.startswith("~~") else ""
    for question, answer in ((columns.header[index], _cell(row, index)) for index in columns.attendance):
        if vocabulary.declines(question, answer):
            reason = f'the answer to "{names.one_line(question)[:40]}" is "{names.one_line(answer)[:40]}"'
    return Entry(number, text, sheet, tuple(faults), reason, not reason, tuple(build.asides))
