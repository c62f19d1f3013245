"""The one entry for sign-up lists: it tells which tool wrote a text, and hands it to that tool's reader."""

import re
import unicodedata
from pathlib import Path

from rollkeeper.core.common import files, names
from rollkeeper.core.common.errors import InputError
from rollkeeper.signups import (
    discord,
    listed,
    main_alt,
    raid_groups,
    raid_helper_csv,
    raid_helper_json,
    spreadsheet,
    workbook,
)
from rollkeeper.signups.build_text import Lexicon
from rollkeeper.signups.entry import MOST_LINES, Entry

LARGEST_FILE = 4 * files.MEGABYTE
LOOKED_FOR = (
    'lines such as "Aria: Assault, Heal", a table with a column for the name, share codes, a Discord thread, '
    "and lists from Raid-Helper, Apollo and Method Raid Tools"
)
# Bots pad their embeds with these invisible marks, and Discord wraps names in them.
_INVISIBLE = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_FENCE = re.compile(r"\A```(?:txt|text|json|csv|tsv)?(?=[\r\n])|(?<=[\r\n])```\s*+\Z")


def _tidied(text: str) -> str:
    """Takes out what copying from a chat or a web page adds. Every line keeps its number."""
    return unicodedata.normalize("NFC", _FENCE.sub("", _INVISIBLE.sub("", text)).replace("\xa0", " "))


def read_export(text: str, lexicon: Lexicon) -> list[Entry] | None:
    """Reads Raid-Helper's files. They spend many lines on a person, so their limit is on people instead."""
    if len(text) > LARGEST_FILE:
        return None
    text = _tidied(text)
    entries = raid_helper_json.read(text)
    if entries is None:
        entries = raid_helper_csv.read(files.lines(text), lexicon)
    listed.check_size(entries or [])
    return entries


def read(text: str, lexicon: Lexicon) -> list[Entry]:
    if (entries := read_export(text, lexicon)) is not None:
        return entries
    text = _tidied(text)
    lines = files.lines(text)
    if len(lines) > MOST_LINES:
        raise InputError(f"That is {len(lines)} lines, and a sign-up list has at most {MOST_LINES}.")
    *above, last = [line for line in lines if line.strip()] or [""]
    if ("\t" in last or not above) and spreadsheet.read(text, lexicon) == [] and not lexicon.read(last).known:
        return []  # Nobody has answered yet, and the columns' titles are not people.
    return _table(text, lexicon) or discord.read(lines, lexicon)


def _table(text: str, lexicon: Lexicon) -> list[Entry] | None:
    return (
        raid_groups.read(files.lines(text), lexicon)
        or main_alt.read(text, lexicon)
        or spreadsheet.read(text, lexicon)
        or spreadsheet.read(text, lexicon, names_will_do=True)
    )


def text_of_file(path: Path, lexicon: Lexicon) -> tuple[str, str]:
    return text_of(files.read_bytes(path, LARGEST_FILE), str(path), lexicon)


def text_of(data: bytes, source: str, lexicon: Lexicon) -> tuple[str, str]:
    """Returns a file's text, and a note that says which sheet it is from if there was a choice."""
    try:
        return _best_sheet(data, lexicon) if workbook.is_workbook(data) else (files.decode(data), "")
    except InputError as error:
        raise InputError(f"{source}: {error}") from error


def _best_sheet(data: bytes, lexicon: Lexicon) -> tuple[str, str]:
    """Takes the first sheet with a list on it, since a workbook may open with a cover or with the rules.

    A cover can pass for a few bare names, so those give way to a later table with builds or as many people.
    """
    best, most = None, 0
    with workbook.sheets(data) as sheets:
        try:
            for sheet in sheets:
                entries = read(sheet.text, lexicon)
                people = [entry.sheet for entry in entries if entry.sheet and not entry.is_chatter]
                has_builds = any(lexicon.is_trait(slot.name) for each in people for slot in each.slots)
                is_table = bool(people and (read_export(sheet.text, lexicon) or _table(sheet.text, lexicon)))
                is_list = len(people) > max(len(entries) / 2, 1)
                if (has_builds and (is_table or is_list)) or (is_table and len(people) >= most):
                    best = sheet
                    break
                if is_list and not most:
                    best, most = sheet, len(people)
                best = best or sheet
        except InputError:
            if not most:  # A later sheet that cannot be read does not spoil a list that was found.
                raise
    if best is None:
        raise InputError("Every sheet of this workbook is empty or hidden.")
    note = f'This is the sheet "{names.one_line(best.title)}". The rest are left out.'
    return best.text, "" if best.is_only else note
