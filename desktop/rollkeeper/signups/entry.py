"""One sign-up as it was found, before any rule system has read its build."""

from dataclasses import dataclass

from rollkeeper.core.model.export_sheet import ExportSheet

NO_NAME = "it has no name"


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    text: str
    sheet: ExportSheet | None  # None where there is no name.
    faults: tuple[str, ...] = ()
    left_out: str = ""  # Why this is not someone who will play.
    coming: bool | None = None  # What it says of attendance, which overrules earlier lines with the same name.
    remarks: tuple[str, ...] = ()
