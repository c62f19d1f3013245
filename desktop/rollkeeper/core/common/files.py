"""Reading files as people really save them, and writing without risk to what is there."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rollkeeper.core.common.errors import InputError, RollkeeperError

MEGABYTE = 1024 * 1024
LARGEST_TEXT = 4 * MEGABYTE  # This is the limit for a paste, a list or a script.
DEEPEST = 100  # Pydantic cannot store or read back JSON of much over 200 levels.
ABANDONED_AFTER = 3600  # Seconds after which no other copy of the app can still be using a temporary file.
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
    "cp1252",
    "cp1251",
)


def encoding_of(data: bytes) -> str:
    """Returns Python's name for the encoding of these bytes, or nothing if they are not text."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)
    return found["encoding"] or ""


def decode(data: bytes) -> str:
    if not (encoding := encoding_of(data)):
        raise InputError("This is not a text file.")
    return data.decode(encoding, "replace").lstrip("\ufeff")


def lines(text: str) -> list[str]:
    """Splits text into lines. The look-behind keeps a long run of carriage returns from taking quadratic time."""
    return re.split(r"(?<!\r)\r*+\n|\r", text)


def is_nested_too_deeply(data: object) -> bool:
    """Says whether parsed JSON has more than DEEPEST levels."""
    level = [data]
    for _ in range(DEEPEST + 1):
        containers = (each for each in level if isinstance(each, dict | list))
        level = [item for each in containers for item in (each.values() if isinstance(each, dict) else each)]
    return bool(level)


def cause_of(path: Path, error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "there is no such file or folder"
    if getattr(error, "winerror", None) in (5, 32):
        return "it is protected, or another program, such as a sync tool, is holding it open"
    # Unlike Path.is_dir, this does not fail in its turn on a name that is too long or a folder that is closed.
    return "it is a folder" if os.path.isdir(path) else (error.strerror or str(error)).lower()  # noqa: PTH112


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = b"" if os.fstat(file.fileno()).st_size > limit else file.read(limit + 1)
            too_large = len(data) > limit or os.fstat(file.fileno()).st_size > limit
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {cause_of(path, error)}.") from error
    except ValueError as error:
        raise InputError(f"{str(path)!r} is not a file name.") from error
    if too_large:
        raise InputError(f"{path}: is over {limit // MEGABYTE} MB, the most that Rollkeeper reads for this.")
    return data


def read_text(path: Path, limit: int) -> str:
    data = read_bytes(path, limit)
    try:
        return decode(data)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def write_bytes(path: Path, data: bytes, verify: Callable[[Path], None] | None = None) -> None:
    """Replaces the file only once the new one is whole on disk. A symlink is written through."""
    target = path.resolve()
    draft = target.parent / f".rollkeeper-{secrets.token_hex(4)}.tmp"
    try:
        if path.exists() and not path.is_file():  # A device or pipe is written to, never replaced.
            path.write_bytes(data)
            return
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if verify is not None:
                verify(draft)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RollkeeperError(f"{path}: cannot be written: {cause_of(path, error)}. Nothing was changed.") from error


def remove_abandoned_drafts(folder: Path) -> None:
    """A copy of the app that is killed in `write_bytes` leaves its draft behind."""
    for draft in folder.glob(".rollkeeper-????????.tmp"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > ABANDONED_AFTER:
                draft.unlink()


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RollkeeperError(f"{folder}: cannot be created: {cause_of(folder, error)}.") from error


def safe_file_name(label: str) -> str:
    """Makes a label into a file name that Windows accepts too."""
    stem = "".join(c for c in label if c.isprintable() and c not in '<>:"/\\|?*').strip(" .")[:60]
    device = stem.upper().rstrip("123456789") in ("CON", "PRN", "AUX", "NUL", "COM", "LPT")
    return f"{stem}_" if device else stem or "Unnamed"
