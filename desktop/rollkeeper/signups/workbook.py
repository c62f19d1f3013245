"""The sheets of an .xlsx, .xls or .ods file, as tab-separated text.

A file of a few hundred bytes can describe billions of cells, and calamine ends the whole program when memory runs out.
So it runs in a process of its own, which is stopped at the limits below.
"""

import csv
import io
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from rollkeeper.core.common.errors import InputError
from rollkeeper.core.common.files import MEGABYTE
from rollkeeper.core.common.values import plain_data
from rollkeeper.signups.entry import MOST_LINES

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

MOST_COLUMNS = 256
MOST_TEXT = 4 * MEGABYTE  # Of all the sheets that are read.
MOST_UNPACKED = 32 * MEGABYTE
MOST_MEMORY = 200 * MEGABYTE
MOST_SECONDS = 20
_MOST_SHEETS = 20
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ADVICE = "Copy the sign-ups' rows and paste them, or save that sheet as CSV."
_LIMITS = (
    f"The limit for a sheet is {MOST_LINES} rows and {MOST_COLUMNS} columns, "
    f"and for the file {MOST_UNPACKED // MEGABYTE} MB unpacked and {MOST_TEXT // MEGABYTE} MB of text. {_ADVICE}"
)
_TOO_LARGE = f"This workbook is too large or is damaged. {_LIMITS}"


@plain_data
class Sheet:
    title: str
    text: str
    is_only: bool


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


@contextmanager
def sheets(data: bytes) -> Iterator[Iterator[Sheet]]:
    """Gives the visible sheets that are not empty. One is read only when it is asked for."""
    import multiprocessing

    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    try:
        yield _received(ours, process.pid, data)
    finally:
        process.kill()
        process.join()
        process.close()
        ours.close()


def _received(pipe: "Connection", pid: int | None, data: bytes) -> Iterator[Sheet]:
    import psutil

    deadline = time.monotonic() + MOST_SECONDS
    try:
        reader = psutil.Process(pid)
        pipe.send_bytes(data)
        while True:
            while not pipe.poll(0.005):
                if reader.memory_info().rss > MOST_MEMORY:
                    raise InputError(_TOO_LARGE)
                if time.monotonic() > deadline:
                    raise InputError(f"This workbook was not read within {MOST_SECONDS} seconds. {_ADVICE}")
            if (answer := pipe.recv()) is None:
                return
            if isinstance(answer, str):
                raise InputError(answer)
            yield answer
            pipe.send(None)
    except (EOFError, OSError, psutil.Error) as error:
        raise InputError(_TOO_LARGE) from error


def _serve(pipe: "Connection") -> None:
    """Runs in the other process. It answers with a sheet, a refusal's text, or None at the end."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Calamine's last words would only confuse.
    try:
        for sheet in _read(pipe.recv_bytes()):
            pipe.send(sheet)
            pipe.recv()
        pipe.send(None)
    except InputError as error:
        pipe.send(str(error))
    except Exception as error:
        cause = f"It may be too large or damaged, have a password, or be another kind of file ({str(error)[:100]})."
        pipe.send(f"This cannot be read as an .xlsx, .xls or .ods workbook. {cause} {_LIMITS}")


def _read(data: bytes) -> Iterator[Sheet]:
    import zipfile

    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if data.startswith(_ZIP):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise InputError(_TOO_LARGE)
    book, letters = CalamineWorkbook.from_filelike(io.BytesIO(data)), 0
    shown = [each for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    titles = [each.name for each in shown if each.typ == SheetTypeEnum.WorkSheet]
    for title in titles[:_MOST_SHEETS]:
        sheet = book.get_sheet_by_name(title)
        if sheet.height > MOST_LINES or sheet.width > MOST_COLUMNS:
            raise InputError(_TOO_LARGE)
        text = _as_text([[_cell(value) for value in row] for row in sheet.to_python()])
        if (letters := letters + len(text)) > MOST_TEXT:
            raise InputError(_TOO_LARGE)
        if text.strip():
            yield Sheet(title, text, is_only=len(titles) == 1)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _as_text(rows: list[list[str]]) -> str:
    if all(len(row) == 1 for row in rows):  # One column is a plain list, in which quotes would be part of the text.
        return "\n".join(row[0] for row in rows)
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(rows)
    return out.getvalue().removesuffix("\n")
