"""Reading the host's charts from CSV, as spreadsheets really save it, and the blank templates."""

import csv
import io
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.systems.jorunis import charts
from rollkeeper.systems.jorunis.gear import LARGEST
from rollkeeper.systems.jorunis.tables import AIMS, CHARTS, CLASSES, LOCATIONS, WEAPON_CLASSES, Terms
from rollkeeper.systems.jorunis.wounds import MOST_DICE, Injury

MOST_ROWS = 5000
_HEADER_WITHIN, _MOST_FAULTS, _LONGEST_NOTE = 30, 8, 200
_RESULTS = Terms("result", (charts.MISS, charts.HIT, charts.HOLD), {"AHd": charts.HOLD})
_BLANKS = ("", "-", "–", "—")
_SPELLINGS = {
    "min": ("minimum", "from", "low", "lowest"),
    "max": ("maximum", "to", "high", "highest"),
    "chart": ("table", "attack chart"),
    "result": ("outcome",),
    "dice": ("d6", "d6s", "number of d6"),
    "note": ("notes", "comment", "comments"),
    "aim": ("zone", "aimed at"),
    "location": ("hit location", "body part"),
    "class": ("aspect", "weapon class"),
    "extra_ip": ("ip", "extra injury points"),
    "effects": ("effect", "codes"),
}
_COLUMNS = Terms("column", _SPELLINGS, {other: name for name, others in _SPELLINGS.items() for other in others})

_Cells = Mapping[str, str]


def _number(cells: _Cells, column: str, low: int = -9999, high: int = 9999) -> int | None:
    text = cells[column].removeprefix("'")
    if text in _BLANKS:
        return None
    # A spreadsheet may write 5 as 5.0 or 5,00. Three zeros could be a thousand, so that is refused.
    return names.whole_number(re.sub(r"[.,]0{1,2}$", "", text.replace("–", "-")), column, low, high)


def _attack(cells: _Cells) -> list[Any]:
    dice = _number({"dice": re.sub(r"(?i)(?<=\d) ?d6$", "", cells["dice"])}, "dice", 0, MOST_DICE) or 0
    result = _RESULTS.exactly(cells["result"])
    if (result == charts.HIT) != bool(dice):
        raise Refusal(f"A {result} has no dice." if dice else "A hit needs its number of d6, under dice.")
    key, note = CHARTS.exactly(cells["chart"]), cells["note"][:_LONGEST_NOTE]
    return [key, _number(cells, "min"), _number(cells, "max"), result, dice, note]


def _location(cells: _Cells) -> list[Any]:
    ends = (100 if cells[end] == "00" else _number(cells, end, 1, 100) for end in ("min", "max"))
    return [AIMS.exactly(cells["aim"]), *ends, LOCATIONS.exactly(cells["location"])]


def _injury(cells: _Cells) -> list[Any]:
    key = charts.key_of(LOCATIONS.exactly(cells["location"]), CLASSES.exactly(cells["class"]))
    injury, extra = Injury.read(cells["effects"]), _number(cells, "extra_ip", 0, LARGEST) or 0
    if injury.extra_ip:
        raise Refusal("Extra IP goes under extra_ip, not under effects.")
    return [key, _number(cells, "min"), _number(cells, "max"), extra, injury.written_codes]


@plain_data
class _Layout:
    kind: str
    columns: tuple[str, ...]
    optional: tuple[str, ...]
    keys: tuple[tuple[str, ...], ...]  # A template has a row for each, in its first columns.
    read: Callable[[_Cells], list[Any]]

    def is_unfilled(self, cells: _Cells) -> bool:
        return not any(cells[column] for column in self.columns[len(self.keys[0]) :])


_LAYOUTS = (
    _Layout(
        charts.ATTACK, ("chart", "min", "max", "result", "dice", "note"), ("note",), tuple(zip(CHARTS.all)), _attack
    ),
    _Layout(charts.LOCATION, ("aim", "min", "max", "location"), (), tuple(zip(AIMS.all)), _location),
    _Layout(
        charts.INJURY,
        ("location", "class", "min", "max", "extra_ip", "effects"),
        ("extra_ip",),
        tuple((location, kind) for location in LOCATIONS.all for kind in WEAPON_CLASSES),
        _injury,
    ),
)
KINDS = tuple(layout.kind for layout in _LAYOUTS)


def template(kind: str) -> str:
    layout = _LAYOUTS[KINDS.index(kind)]
    rows = [layout.columns, *(key + ("",) * (len(layout.columns) - len(key)) for key in layout.keys)]
    return "".join(",".join(row) + "\r\n" for row in rows)


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yields the rows, numbered as a spreadsheet numbers them."""
    source = io.StringIO(re.sub(r"\r+\n?", "\n", text.replace("\0", "")))
    number = 0
    try:
        for number, row in enumerate(csv.reader(source, delimiter=delimiter, skipinitialspace=True), 1):
            if any("\n" in cell and cell.count(delimiter) > 3 for cell in row):
                raise Refusal(f"Row {number}: a double quote is opened and not closed, so it swallows the next rows.")
            yield number, [names.one_line(cell.replace("\ufeff", "")) for cell in row]
    except csv.Error as error:
        raise Refusal(f"Row {number + 1} cannot be read: {error}.") from error


def _titles(row: list[str]) -> list[str | None]:
    return [_COLUMNS.find(re.sub(r"\(.*\)", "", cell[:60])) for cell in row]


def _layout_of(row: list[str]) -> _Layout | None:
    titles = set(_titles(row))
    return next((each for each in _LAYOUTS if titles >= set(each.columns) - set(each.optional)), None)


def _delimiter(text: str) -> str:
    nearest: set[str | None] = set()
    for delimiter in ",;\t|":
        with suppress(Refusal):
            for _, row in islice(_rows(text, delimiter), _HEADER_WITHIN):
                if _layout_of(row):
                    return delimiter
                nearest = max(nearest, set(_titles(row)) - {None}, key=len)
    layout = max(_LAYOUTS, key=lambda each: len(nearest & set(each.columns)))
    if len(nearest) > 1:
        lacking = [column for column in layout.columns if column not in nearest and column not in layout.optional]
        raise Refusal(f"The header of the {layout.kind} chart lacks {names.listing(lacking)}.")
    headers = "; or ".join(", ".join(each.columns) for each in _LAYOUTS)
    raise Refusal(f"No header is among the first {_HEADER_WITHIN} rows. The columns are {headers}.")


def _cells(layout: _Layout, header: list[str | None], row: list[str]) -> dict[str, str]:
    if any(row[len(header) :]):
        raise Refusal("It has more cells than the header, so a comma may need quotes.")
    given = dict(zip(header, row, strict=False))
    return {column: given.get(column, "") for column in layout.columns}


def _header(layout: _Layout, row: list[str], number: int) -> list[str | None]:
    titles = _titles(row)
    if twice := [column for column in layout.columns if titles.count(column) > 1]:
        raise Refusal(f"Row {number}: two columns are headed {twice[0]}.")
    # A misspelt optional column would otherwise be passed over, and its values lost.
    lacking = [column for column in layout.optional if column not in titles]
    for cell, title in zip(row, titles, strict=True):
        if title is None and (close := names.closest(cell, lacking, cutoff=0.7)):
            raise Refusal(f'Row {number}: there is no column "{cell[:30]}". Did you mean "{close}"?')
    return titles


def _span(row: list[Any]) -> tuple[float, float]:
    return -math.inf if row[1] is None else row[1], math.inf if row[2] is None else row[2]


def _overlaps(rows: Mapping[int, list[Any]]) -> Iterator[tuple[int, str]]:
    widest: dict[str, int] = {}  # It holds the row that reaches highest so far, for each key.
    for number, row in sorted(rows.items(), key=lambda item: _span(item[1])):
        other = widest.setdefault(row[0], number)
        if other != number and _span(row)[0] <= _span(rows[other])[1]:
            yield max(number, other), f"Its range overlaps that of row {min(number, other)} ({row[0]})."
        widest[row[0]] = max(other, number, key=lambda each: _span(rows[each])[1])


def read(text: str) -> dict[str, list[list[Any]]]:
    """Reads one chart, or several one under another. With any fault, the whole file is refused."""
    found, faults = defaultdict[str, dict[int, list[Any]]](dict), list[tuple[int, str]]()
    layout, header, count = None, list[str | None](), 0
    for number, row in _rows(text, _delimiter(text)):
        filled = [cell for cell in row if cell]
        if not filled or filled[0].startswith("#"):
            continue
        if (count := count + 1) > MOST_ROWS + len(_LAYOUTS):
            raise Refusal(f"Row {number}: a file holds at most {MOST_ROWS} rows of charts.")
        if begun := _layout_of(row):
            layout, header = begun, _header(begun, row, number)
        elif layout is not None:
            try:
                if not layout.is_unfilled(cells := _cells(layout, header, row)):
                    found[layout.kind][number] = _in_order(layout.read(cells))
            except Refusal as refusal:
                faults.append((number, str(refusal)))
    faults += [fault for rows in found.values() for fault in _overlaps(rows)]
    if faults:
        listed = [f"Row {number}: {fault}" for number, fault in sorted(faults)[:_MOST_FAULTS]]
        if more := len(faults) - len(listed):
            listed.append(f"And {names.counted(more, 'more fault')}.")
        raise Refusal(" ".join(listed))
    if not any(found.values()):
        raise Refusal("No row is filled in.")
    return {kind: list(rows.values()) for kind, rows in found.items() if rows}


def _in_order(row: list[Any]) -> list[Any]:
    low, high = _span(row)
    if low > high:
        raise Refusal(f"min is {low}, which is above its max of {high}.")
    return row


def read_named(source: str, text: str) -> dict[str, list[list[Any]]]:
    try:
        return read(text)
    except Refusal as refusal:
        raise Refusal(f"{source} was not loaded. {refusal}") from refusal
