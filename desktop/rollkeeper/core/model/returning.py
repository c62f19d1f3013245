"""What is remembered of a player from earlier events."""

from dataclasses import dataclass
from typing import Any

LAST_BUILD = "Their last build, from"  # The flag on a remembered build begins like this.


@dataclass(frozen=True, slots=True)
class Returning:
    name: str
    realm: str
    note: str
    sheet: dict[str, Any] | None  # It is None if they have no build in this system.
    flag: str  # It gives the date of the build.
