"""Cheap values, and what is derived from them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar, dataclass_transform

_T = TypeVar("_T")
_MOST_SHEETS = 4096


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def plain_data(cls: type[_T]) -> type[_T]:
    """Makes a dataclass that only the type checker holds frozen, as a frozen one takes three times as long to make."""
    return dataclass(slots=True, unsafe_hash=True)(cls)


def per_sheet(derive: Callable[[Mapping[str, Any]], _T]) -> Callable[[Mapping[str, Any]], _T]:
    """Remembers what follows from a sheet. Sheets are replaced and never edited, so one is known by its identity."""
    known: dict[int, tuple[Mapping[str, Any], _T]] = {}

    def remembered(sheet: Mapping[str, Any]) -> _T:
        try:
            return known[id(sheet)][1]
        except KeyError:
            if len(known) > _MOST_SHEETS:
                known.clear()
            known[id(sheet)] = sheet, derive(sheet)  # Holding the sheet keeps its id from being reused.
            return known[id(sheet)][1]

    return remembered
