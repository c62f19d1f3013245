"""Cheap values, and what is derived from them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, cast, dataclass_transform

_T = TypeVar("_T")
_MOST_SHEETS = 4096


def _written_out(value: Any) -> str:
    parts = (f"{each.name}={getattr(value, each.name)!r}" for each in fields(value) if each.repr)
    return f"{type(value).__qualname__}({', '.join(parts)})"


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def plain_data(cls: type[_T]) -> type[_T]:
    """Makes a dataclass that is compared and hashed by its fields, and that only the type checker holds frozen.

    A frozen one takes three times as long to fill. Python also compiles each method that it writes for a dataclass,
    which took a sixth of the launch, so all but `__init__` are shared.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__  # Python would otherwise work one out.
    made: Any = dataclass(slots=True, eq=False, repr=False)(cls)
    values = attrgetter("__class__", *(each.name for each in fields(made) if each.compare))
    made.__eq__ = lambda self, other: values(self) == values(other) if type(other) is type(self) else NotImplemented
    made.__hash__ = lambda self: hash(values(self))
    made.__repr__ = _written_out
    return cast(type[_T], made)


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
