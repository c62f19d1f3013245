"""The JSON files that hosts pass to each other. Each says its format and its kind."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from rollkeeper.app.library import character_file
from rollkeeper.core.common import files
from rollkeeper.core.common.errors import InputError, Refusal


class Document(BaseModel, defer_build=True):
    format: int = 1  # Each kind has its own count. Its default is what we write, and the newest that we read.
    kind: str
    system: str


_D = TypeVar("_D", bound=Document)


def write(path: Path, document: Document, indent: int | None = None, limit: int | None = None) -> None:
    """`limit` is the most that its reader takes."""
    data = (document.model_dump_json(indent=indent) + "\n").encode()
    if limit is not None and len(data) > limit:
        raise Refusal(
            f"{path}: would be over {limit // files.MEGABYTE} MB, the most that Rollkeeper opens. Nothing was written."
        )
    files.write_bytes(path, data)


def read(path: Path, model: type[_D], what: str, limit: int) -> _D:
    data = character_file.load_json(files.read_text(path, limit), str(path))
    if not isinstance(data, dict) or data.get("kind") != model.model_fields["kind"].default:
        raise InputError(f"{path}: this is not {what}.")
    if isinstance(version := data.get("format"), int) and version > model.model_fields["format"].default:
        raise InputError(f"{path}: is from a newer Rollkeeper. Update this one to open it.")
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise InputError(character_file.faults_of(error, str(path), most=3)) from error
