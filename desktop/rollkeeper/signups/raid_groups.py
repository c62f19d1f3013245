"""Raid groups from Method Raid Tools: a grid of names with no header."""

import re
from collections.abc import Sequence

from rollkeeper.core.common import names
from rollkeeper.signups import listed, vocabulary
from rollkeeper.signups.build_text import Lexicon
from rollkeeper.signups.entry import Entry

_GROUPS, _PLACES = 8, 5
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
    if not 0 < len(filled) <= _GROUPS * _PLACES / 2 + 1:
        return None
    # A spreadsheet saves the grid with commas or semicolons, and then fills out every row.
    is_saved = (mark for mark in ",;" if all(line.count(mark) == _GROUPS - 1 for _, line in filled))
    delimiter = next(is_saved, "\t")
    rows = [(number, [cell.strip().strip('"') for cell in line.split(delimiter)]) for number, line in filled]
    if all(map(_GROUP_TITLE.fullmatch, filter(None, rows[0][1]))):
        del rows[0]
    cells = [(number, place, cell) for number, row in rows for place, cell in enumerate(row) if cell]
    columns = {place for _, place, _ in cells}
    if len(columns) < 2 or max(columns) >= _GROUPS or (len(columns) > 2 and len(rows) > _PLACES):
        return None
    if not all(vocabulary.is_shaped_like_a_name(cell) and cell.count(" ") < 2 for _, _, cell in cells):
        return None
    if any(_TITLE.fullmatch(names.squash(cell)) or not vocabulary.is_name(cell) for cell in rows[0][1] if cell):
        return None
    beside = [cell for _, place, cell in cells if place > min(columns)]
    if sum(_is_detail(cell, lexicon) for cell in beside) * 3 >= len(beside) or len(set(beside)) * 4 < len(beside) * 3:
        return None
    return [listed.person(number, cell, cell) for number, _, cell in cells]


def _is_detail(cell: str, lexicon: Lexicon) -> bool:
    is_word = bool(_DETAIL.fullmatch(names.squash(cell))) or not vocabulary.is_name(cell)
    return is_word or cell[0].islower() or lexicon.read(cell).known > 0
