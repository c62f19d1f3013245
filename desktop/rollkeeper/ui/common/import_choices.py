"""What a page needs to know of importing before the import dialog and its readers are loaded."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rollkeeper.core.common.values import plain_data

SMALL = 100_000  # Up to this many bytes are read at once, and more with the window free.


@plain_data
class Destination:
    """A place that what was found can be sent to."""

    title: str
    take: Callable[[], object]


def is_large(path: Path, small: int = SMALL) -> bool:
    with suppress(OSError):  # Reading the file says what is wrong with it.
        return path.stat().st_size > small
    return False
