"""One sign-up as it was found, before any rule system has read its build."""

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.export_sheet import ExportSheet

MOST_LINES = 2000
NO_NAME = "it has no name"


@plain_data
class Entry:
    line: int
    text: str
    sheet: ExportSheet | None  # None where there is no name.
    faults: tuple[str, ...] = ()
    left_out: str = ""  # Why this is not someone who will play.
    coming: bool | None = None  # What it says of attendance, which overrules earlier lines with the same name.
    remarks: tuple[str, ...] = ()
    is_chatter: bool = False  # It could be ticked, but is probably a heading or talk and not a person.
    is_note: bool = False  # Its text is ours, and is about the whole list.
