"""What is remembered of a player from earlier events."""

from collections.abc import Callable
from typing import Any

from rollkeeper.core.common.values import plain_data

LAST_BUILD = "Their last build, from"  # The flag on a remembered build begins like this.


@plain_data
class Returning:
    name: str
    realm: str
    note: str
    sheet: dict[str, Any] | None  # It is None if they have no build in this system.
    flag: str  # It gives the date of the build.


FindRegular = Callable[[str, str], Returning | None]  # It takes a name and a realm.


def nobody(name: str, realm: str) -> None:
    """Stands in for the look-up where there are no regulars, as in a script or a rehearsal."""
