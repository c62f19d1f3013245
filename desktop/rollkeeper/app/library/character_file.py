"""Reading and writing the character file."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from rollkeeper import systems
from rollkeeper.core.common import files, names
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.model import profile_limits
from rollkeeper.core.model.character import FORMAT, NEWEST_FORMAT, Character, Problem

LARGEST = 2 * files.MEGABYTE

_EXPECTED = {
    "missing": "is missing",
    "string_type": "should be text in double quotes",
    "list_type": "should be a list in [ ]",
    "dict_type": "should be an object in { }",
    "model_type": "should be a name in double quotes, or an object in { }",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float", "finite_number"), "should be a whole number"),
}


def read(path: Path) -> Character:
    return parse(files.read_text(path, LARGEST), str(path))


def write(path: Path, character: Character) -> None:
    files.write_bytes(path, (json.dumps(character.model_dump(), ensure_ascii=False, indent=2) + "\n").encode())


def parse(text: str, source: str) -> Character:
    return validate(load_json(text, source), source)


def load_json(text: str, source: str) -> Any:
    if not text.strip():
        raise InputError(f"{source}: is empty.")
    try:
        data = json.loads(text, object_pairs_hook=_once_each)
        if files.is_nested_too_deeply(data):
            raise RecursionError
        json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{source}: {place}: this is not valid JSON: {_json_fault(error)}.") from error
    except UnicodeEncodeError as error:
        raise InputError(f"{source}: holds half of a \\u surrogate pair, which is not a letter.") from error
    except RecursionError as error:
        raise InputError(f"{source}: is nested too deeply to be one of Rollkeeper's files.") from error
    except ValueError as error:
        raise InputError(f"{source}: {error}") from error
    return data


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f'"{key}" is given twice.')
        found[key] = value
    return found


def _json_fault(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not after:
        return "the text ends too soon"
    if after[0] in "“”‘’'":
        return 'it needs straight double quotes (")'
    if "trailing comma" in error.msg or (before.endswith(",") and after[0] in "]}"):
        return "there is a comma after the last item"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at")


def validate(data: object, source: str) -> Character:
    if not isinstance(data, dict):
        raise InputError(f"{source}: a character file is one JSON object, in {{ }}.")
    version, key = data.get("format", FORMAT), data.get("system")
    if isinstance(version, int) and version > NEWEST_FORMAT:
        raise InputError(f"{source}: format: {version} is from a newer Rollkeeper. Update this one to open it.")
    if version not in (FORMAT, str(FORMAT), NEWEST_FORMAT, str(NEWEST_FORMAT)):
        raise InputError(f"{source}: format: should be {FORMAT}.")
    if not isinstance(key, str):
        raise InputError(f'{source}: system: should name the rules, as in "system": "{systems.DEFAULT}".')
    try:
        key = systems.known(key)
    except InputError as error:
        raise InputError(f"{source}: system: {error}") from error
    try:
        return systems.listing(key).model.model_validate({**data, "system": key})
    except ValidationError as error:
        raise InputError(faults_of(error, source)) from error


def faults_of(error: ValidationError, source: str, most: int = 20) -> str:
    return "\n".join(
        f"{source}: {_place(fault['loc'])}: "
        f"{_EXPECTED.get(fault['type']) or fault['msg'].removeprefix('Value error, ').removeprefix('Input ')}."
        for fault in error.errors()[:most]
    )


def _place(path: Sequence[int | str]) -> str:
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")


def problems(character: Character) -> list[Problem]:
    """Lists everything wrong with a character: misspelt keys, then what breaks its system's rules."""
    found = [*_misspelt_keys(character, ()), *systems.listing(character.system).problems(character)]
    return found if character.is_free_form else [*found, *profile_limits.problems(character.profile)]


def _misspelt_keys(value: object, path: tuple[int | str, ...]) -> Iterator[Problem]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _misspelt_keys(item, (*path, index))
    elif isinstance(value, BaseModel):
        fields = list(type(value).model_fields)
        unset = [field for field in fields if field not in value.model_fields_set]
        for key in value.model_extra or ():
            if close := names.closest(key, unset, cutoff=0.7):
                yield Problem("warning", _place((*path, key)), f'The key "{key}" is not used. Did you mean "{close}"?')
        for field in fields:
            yield from _misspelt_keys(getattr(value, field), (*path, field))
