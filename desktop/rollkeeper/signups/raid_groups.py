"""Raid groups from Method Raid Tools: a grid of names with no header."""

import re
from collections.abc import Sequence

from rollkeeper.core.common import names
from rollkeeper.signups import listed, vocabulary
from rollkeeper.signups.build_text import Lexicon
from rollkeeper.signups.entry import Entry

_GROUPS, _PLACES = 8, 5
_MOST_ROWS = 25  # Two groups side by side take 20, and there may be a title.
_GROUP_TITLE = re.compile(r"(?i)(?:group|party|g) ?\d")
# A hand-made table of this shape has these beside each name.
_DETAIL = re.compile(
    r"(?:death|demon)?(?:knight|hunter)|dk|dh|druid|evoker|mage|monk|paladin|priest|rogue|shaman|warlock|warrior|"
    r"human|dwarf|gnome|draenei|worgen|pandaren|orc|troll|tauren|undead|forsaken|goblin|vulpera|dracthyr|\w*elf|"
    r"alliance|horde|true|false|[xyn]"
)
_TITLE = re.compile(r"char(?:acter)?(?:name)?|toon|who|discord|class|alts?|traits?|build|realm")


def read(lines: Sequence[str], lexicon: Lexicon) -> list[Entry] | None:
    """Reads several groups side by side. A single column is a plain list of names, and needs no reader."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip(' \t,;"')]
    if not 0 < len(filled) <= _MOST_ROWS:
        return None
    delimiter = _delimiter([line for _, line in filled])
    rows = [(number, [cell.strip().strip('"') for cell in line.split(delimiter)]) for number, line in filled]
    widest = max(len(row) for _, row in rows)
    top = next(index for index, (_, row) in enumerate(rows) if len(row) == widest or _is_of_single_names(row))
    first = [cell for cell in rows[top][1] if cell]
    if len(first) == 1 and " " in first[0] and top + 1 < len(rows) and rows[top + 1][0] > rows[top][0] + 1:
        top += 1  # A spreadsheet fills out its title's row too.
    titles, rows = filled[:top], rows[top:]
    if all(map(_GROUP_TITLE.fullmatch, filter(None, rows[0][1]))):
        del rows[0]
    cells = [(number, place, cell) for number, row in rows for place, cell in enumerate(row) if cell]
    columns = {place for _, place, _ in cells}
    if len(columns) < 2 or max(columns) >= _GROUPS or (len(columns) > 2 and len(rows) > _PLACES):
        return None
    if any(_is_title(cell) for cell in rows[0][1]) or any(lexicon.read(line).known > 1 for _, line in titles):
        return None
    beside = [cell for _, place, cell in cells if place > min(columns)]
    odd = sum(not vocabulary.is_shaped_like_a_name(cell) or cell.count(" ") > 1 for _, _, cell in cells)
    details = sum(_is_detail(cell, lexicon) for cell in beside)
    if odd * 4 > len(cells) or details * 3 >= len(beside) or len(set(beside)) * 4 < len(beside) * 3:
        return None
    unread = [Entry(number, line, None) for number, line in titles]
    return unread + [listed.person(number, cell, cell) for number, _, cell in cells]


def _delimiter(lines: list[str]) -> str:
    """A spreadsheet saves the grid with commas or semicolons, and then fills out every row."""
    return next((mark for mark in ",;" if all(line.count(mark) >= _GROUPS - 1 for line in lines)), "\t")


def _is_of_single_names(row: list[str]) -> bool:
    return all(vocabulary.is_name(cell) and " " not in cell for cell in row if cell)


def _is_title(cell: str) -> bool:
    return bool(_TITLE.fullmatch(names.squash(cell))) or vocabulary.is_notice(cell) or vocabulary.is_heading(cell)


def _is_detail(cell: str, lexicon: Lexicon) -> bool:
    is_word = bool(_DETAIL.fullmatch(names.squash(cell))) or not vocabulary.is_name(cell)
    return is_word or cell[0].islower() or lexicon.read(cell).known > 0
