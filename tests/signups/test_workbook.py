"""Workbooks, and the small ones that describe more than memory holds."""

import io
import random
import zipfile

import pytest

from rollkeeper import systems
from rollkeeper.app.library import importing
from rollkeeper.core.common.errors import InputError
from rollkeeper.signups import formats
from tests.support import FIXTURES

XLSX = (FIXTURES / "pastes" / "title-row.xlsx").read_bytes()
SHEET = "xl/worksheets/sheet1.xml"


def text_of(data):
    return formats.text_of(data, "list", importing.lexicon(systems.load("wanderer")))


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, body in members.items():
            archive.writestr(name, body)
    return out.getvalue()


def xlsx_with(old, new):
    with zipfile.ZipFile(io.BytesIO(XLSX)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert old in members[SHEET]
    return zipped(members | {SHEET: members[SHEET].replace(old, new)})


def row(*cells, rows=1, columns=1):
    cell = '<table:table-cell table:number-columns-repeated="{}" office:value-type="string">'
    cell += "<text:p>{}</text:p></table:table-cell>"
    written = "".join(cell.format(columns, each) if each else "<table:table-cell/>" for each in cells)
    return f'<table:table-row table:number-rows-repeated="{rows}">{written}</table:table-row>'


def ods(**sheets):
    tables = "".join(f'<table:table table:name="{name}">{rows}</table:table>' for name, rows in sheets.items())
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    content = f"<office:document-content>{body}</office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest:manifest/>", "content.xml": content})


def test_the_list_is_found_behind_a_cover_and_before_a_huge_sheet():
    people = row("", "Name", "Class") + row("", "Aria", "Mage") + row("", rows=1_000_000)
    data = ods(Cover=row("Please read the rules first."), Friday=people, Log=row("x", rows=3000))
    assert text_of(data) == ("Name\tClass\nAria\tMage", 'This is the sheet "Friday". The rest are left out.')


def test_bare_names_give_way_only_to_a_fuller_table():
    names, notes = row("Read Me") + row("Guild Roster"), row("Name", "Note") + row("Aria", "brings snacks")
    builds = row("Name", "Traits") + row("Aria", "Heal")
    assert '"Two"' in text_of(ods(One=names, Two=builds))[1]
    assert '"One"' in text_of(ods(One=row("Aria") + row("Cato"), Two=notes, Log=row("x", rows=3000)))[1]


def test_a_false_dimension_does_no_harm():
    assert text_of(xlsx_with(b"A1:E7", b"A1:XFD1048576")) == text_of(XLSX)


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx_with(b"</sheetData>", b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'),
        lambda: xlsx_with(b"</sheetData>", b'<row r="2001"><c r="A2001"><v>1</v></c></row></sheetData>'),
        lambda: xlsx_with(b"</sheetData>", b" " * 40_000_000 + b"</sheetData>"),
        lambda: ods(Big=row("Aria", rows=1_000_000, columns=16_000)),
        lambda: ods(Big=row("A" * 100_000, rows=1500, columns=200)),
    ],
    ids=["far cell", "one row too many", "zip bomb", "repeated rows", "repeated text"],
)
def test_a_small_file_cannot_get_round_the_limit(make):
    data = make()
    assert len(data) < 100_000
    with pytest.raises(InputError, match="limit for a sheet is 2000 rows"):
        text_of(data)


@pytest.mark.parametrize(
    "data",
    [XLSX[:900], zipped({"word/document.xml": "<a/>"}), b"\xd0\xcf\x11\xe0" + bytes(600)],
    ids=["cut", "docx", "xls"],
)
def test_what_is_no_workbook_is_refused(data):
    with pytest.raises(InputError, match="cannot be read as an"):
        text_of(data)


def test_mangled_sheets_are_read_or_refused():
    luck, outcomes = random.Random(3), set()
    for _ in range(8):
        old = luck.choice([b'r="B4"', b"<v>7</v>", b't="s"', b"</row>"])
        try:
            outcomes.add(type(text_of(xlsx_with(old, old[:3] + luck.choice([b"", b"99999999999", b"<"]) + old[3:]))[0]))
        except InputError:
            outcomes.add(InputError)
    assert outcomes == {str, InputError}
