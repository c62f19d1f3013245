"""Builds as people post them: lines in a sign-up list, or rows from a form."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from rollkeeper.core import names
from rollkeeper.core.errors import InputError
from rollkeeper.core.export import ExportSheet, Skill, SkillGroup, Slot

_LONGEST_LINE = 500
_HEADER_WITHIN = 20  # Rows; a spreadsheet may have a title above its header.
_POSTED_BY = re.compile(r"^\[[^\]]*\d:\d\d[^\]]*\]\s*(?:[^:]{1,40}:\s(?=.*[:(]|.*\s[-–—]\s))?")
_BULLET = re.compile(r"^(?:[\W_]|\d{1,3}[.)]\s)+")
_NAME_THEN_BUILD = re.compile(r"(.{1,60}?)\s*(?:[:：=\t|]|\s[-–—]+\s|[–—]|[(\[])\s*(.+)")
_ASIDE_THEN_BUILD = re.compile(r"([^:(\[]{1,60}?)\s*[(\[][^)\]]*+[)\]]\s*[:–—-]\s*(.+)")
_BETWEEN_ITEMS = re.compile(r"[,;/|&·•、，\t\n()\[\]]|\s\+\s|\sand\s|\.\s|\s[-–—]\s")
_RANKED = re.compile(r"([^\d:=]+?)\s*[:=]?\s*([+-]?\d{1,4})|([+-]?\d{1,4})\s+(\D+)")


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    text: str
    sheet: ExportSheet | None  # None for a line that is not shaped like a build.
    faults: tuple[str, ...] = ()


def _items(text: str) -> tuple[list[Slot], list[Skill]]:
    slots, skills = [], []
    for piece in _BETWEEN_ITEMS.split(text):
        item = re.sub(r"(?i)^(?:traits?|skills?)\s*:", "", piece.strip()).strip(" .!*_`~")
        if ranked := _RANKED.fullmatch(item):
            skills.append(Skill(ranked[1] or ranked[4], "", "", int(ranked[2] or ranked[3])))
        elif names.squash(item):
            slots.append(Slot(item, "", "", "", None))
    return slots, skills


def _sheet(name: str, realm: str, slots: Sequence[Slot], skills: Sequence[Skill]) -> ExportSheet:
    return ExportSheet(names.one_line(name), names.one_line(realm), tuple(slots), (SkillGroup("", tuple(skills)),))


def undecorated(line: str) -> str:
    """Without its time stamp, bullet and Markdown."""
    return _BULLET.sub("", re.sub(r"[*_`~]{1,3}", "", _POSTED_BY.sub("", line[:_LONGEST_LINE].strip())))


def read_line(number: int, line: str) -> Entry:
    text = undecorated(line)
    found = _ASIDE_THEN_BUILD.fullmatch(text) or _NAME_THEN_BUILD.fullmatch(text)
    if found is None or not found[1][0].isalpha():  # A date or a time is not a name.
        return Entry(number, line, None)
    return Entry(number, line, _sheet(found[1], "", *_items(found[2])))


def read_table(text: str, skill_names: Sequence[str], *, names_will_do: bool = False) -> list[Entry] | None:
    """None unless the text has a header with a column for the name and, as a rule, one for traits."""
    for delimiter in ",;\t|":
        rows = _rows(text, delimiter)
        columns = None
        with suppress(InputError):  # Prose need not read as a table.
            columns = next(
                filter(None, (_columns(row, skill_names, names_will_do) for _, row in islice(rows, _HEADER_WITHIN))),
                None,
            )
        if columns is not None:
            return [_entry(number, row, columns) for number, row in rows if any(map(names.squash, row))]
    return None


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text.replace("\0", ""), newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield reader.line_num, row
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: this row cannot be read: {error}.") from error


@dataclass(frozen=True, slots=True)
class _Columns:
    header: list[str]
    name: int
    realm: int | None
    traits: list[int]
    skills: dict[int, str]


def _columns(header: list[str], skill_names: Sequence[str], names_will_do: bool) -> _Columns | None:
    def titled(*words: str) -> list[int]:
        return [index for index, title in enumerate(header) if all(word in names.squash(title) for word in words)]

    def naming(skill: str) -> list[int]:
        """`Body (0-10)` and `Skills [Body]`, but not `General comments`."""
        bare = [re.sub(r"(?i)\(.*\)|skills?|points?|rank", "", title) for title in header]
        return [index for index, title in enumerate(bare) if names.squash(title) == names.squash(skill)]

    traits, realms = titled("trait") or titled("weapon") + titled("armo"), titled("realm")
    skills = {index: skill for skill in skill_names for index in naming(skill) if index not in traits}
    others = {*traits, *skills, *titled("discord"), *titled("user"), *titled("player")}
    candidates = [*titled("char", "name"), *titled("character"), *titled("name")]
    name = next((index for index in candidates if index not in others and index not in realms), None)
    if name is None:
        name = next((index for index in (*candidates, *titled("player")) if index not in traits), None)
    if name is None or not (traits or (names_will_do and len(header) > 1 and len(header[name].split()) < 6)):
        return None
    return _Columns(header, name, next((index for index in realms if index != name), None), traits, skills)


def _entry(number: int, row: list[str], columns: _Columns) -> Entry:
    def cell(index: int | None) -> str:
        return row[index].strip() if index is not None and index < len(row) else ""

    text = ", ".join(filter(None, row))
    if any(each.strip() for each in row[len(columns.header) :]):
        return Entry(number, text, None, ("it has more cells than the header, so a comma may need quotes",))
    slots, skills = _items("\n".join(map(cell, columns.traits)))
    faults = []
    for index, skill in columns.skills.items():
        rank = re.sub(r"[.,]0+$", "", cell(index).lstrip("'").replace(" ", ""))
        if names.is_number(rank) and len(rank) < 5:
            skills.append(Skill(skill, "", "", names.whole_number(rank, skill)))
        elif rank not in ("", "-", "–"):
            faults.append(f'{skill} is "{cell(index)[:20]}", not a whole number, so it is left at 0')
    if not cell(columns.name):
        return Entry(number, text, None, ("it has no name",))
    return Entry(number, text, _sheet(cell(columns.name), cell(columns.realm), slots, skills), tuple(faults))
