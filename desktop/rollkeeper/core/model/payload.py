"""Typed access to the data that a rule system keeps in an exchange or a roll."""

from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from rollkeeper.core.model.data import Exchange, Roll

_Holder = TypeVar("_Holder", Exchange, Roll)


@dataclass
class Payload:
    """The base of a dataclass whose fields are the keys of `data`.

    The keys are stored, so a field is never renamed, a new one needs a default, and each holds a JSON value: a list
    and not a tuple. A field that is None by default is left out while it is None.
    """

    @classmethod
    def of(cls, holder: Exchange | Roll) -> Self:
        """Reads this payload's keys. The same data may hold another payload's too."""
        data = holder.data
        return cls(**{key: data[key] for key in cls.__dataclass_fields__ if key in data})

    def stored(self) -> dict[str, Any]:
        fields = self.__dataclass_fields__
        return {
            key: value for key in fields if (value := getattr(self, key)) is not None or fields[key].default is not None
        }

    def into(self, holder: _Holder) -> _Holder:
        """Returns the exchange or roll with this payload in place of the one that it had."""
        others = {key: value for key, value in holder.data.items() if key not in self.__dataclass_fields__}
        return replace(holder, data=others | self.stored())
