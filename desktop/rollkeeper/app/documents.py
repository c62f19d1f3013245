"""The JSON files that hosts pass to each other. Each says its format and its kind."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from rollkeeper.app import character_file
from rollkeeper.core import files
from rollkeeper.core.errors import InputError

FORMAT = 1


class Document(BaseModel):
    format: int = FORMAT
    kind: str
    system: str


_D = TypeVar("_D", bound=Document)


def write(path: Path, document: Document, indent: int | None = None) -> None:
    files.write_bytes(path, (document.model_dump_json(indent=indent) + "\n").encode())


def read(path: Path, model: type[_D], what: str, limit: int) -> _D:
    data = character_file.load_json(files.read_text(path, limit), str(path))
    if not isinstance(data, dict) or data.get("kind") != model.model_fields["kind"].default:
        raise InputError(f"{path}: this is not {what}.")
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        raise InputError(f"{path}: is from a newer Rollkeeper. Update this one to open it.")
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise InputError(character_file.faults_of(error, str(path), most=3)) from error
