"""Raid-Helper's CSV export: for each event, a table about the event and then a table of its people."""

import csv
import re
from collections.abc import Sequence

from rollkeeper.core.common import names
from rollkeeper.signups import listed
from rollkeeper.signups.build_text import LABEL, Lexicon
from rollkeeper.signups.entry import Entry

_PEOPLE = {"role", "spec", "name", "id"}
_EVENT = {"name", "date", "time", "createdby"}
_MARKER = re.compile(r"(?i)\W*--\s*(?:start|end)\s*--\W*")
_LONGEST = 2000


def read(lines: Sequence[str], lexicon: Lexicon) -> list[Entry] | None:
    """Reads line by line, because the bot does not escape the quotes in a name."""
    events: list[listed.Event] = []
    header: list[str] = []
    delimiter, title = ",", ""
    for number, whole in enumerate(lines, 1):
        line = whole[:_LONGEST]
        if not line.strip(' ,;\t|"'):
            continue
        found, found_delimiter = _header(line)
        if found:
            if _PEOPLE.issubset(found) and not _PEOPLE.issubset(header):
                events.append(listed.Event(title))
            header, delimiter = found, found_delimiter
        elif len(line) < 100 and _MARKER.fullmatch(line):
            header, title = [], ""
        elif _PEOPLE.issubset(header):
            events[-1].entries.append(_entry(number, line, header, delimiter, lexicon))
        elif header:
            cells = dict(zip(header, _cells(line, delimiter), strict=False))
            header, title = [], f"{cells.get('name', '')} {cells.get('date', '')}"
    return listed.of_last_event(events) if events else None


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _header(line: str) -> tuple[list[str], str]:
    if "name" in line.lower():
        for delimiter in ",;\t|":
            titles = [names.squash(cell) for cell in _cells(line, delimiter)]
            if _PEOPLE.issubset(titles) or _EVENT.issubset(titles):
                return titles, delimiter
    return [], ""


def _entry(number: int, line: str, header: list[str], delimiter: str, lexicon: Lexicon) -> Entry:
    cells, at = _cells(line, delimiter), header.index("name")
    if len(cells) <= at:
        cells = line.split(delimiter) if line.count(delimiter) > at else cells
    elif len(cells) == at + 1 < len(header):  # A quote that opens a name and is never closed takes the rest.
        cells = line.split(delimiter)
    if (extra := len(cells) - len(header)) > 0 and cells[-1]:  # The name has commas of its own.
        cells[at : at + extra + 1] = [f"{delimiter} ".join(cells[at : at + extra + 1])]
    row = dict(zip(header, cells, strict=False))
    build = lexicon.read("\n".join(cell for title, cell in row.items() if re.fullmatch(LABEL, title)))
    return listed.person(number, line, row.get("name", ""), row.get("role", ""), row.get("status", ""), build=build)
