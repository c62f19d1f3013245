"""Which of our systems, if any, a DiceMaster profile is built for."""

from dataclasses import replace

from rollkeeper import systems
from rollkeeper.core.common import names
from rollkeeper.core.model.character import Adopted
from rollkeeper.core.model.export_sheet import ExportSheet

_LEAST_NAMES = 3  # Many a free-form character has one trait called Heal.


def adopt(sheet: ExportSheet) -> Adopted | None:
    """A profile is a system's only if it carries our rule text, or enough of its traits bear that system's names."""
    unnamed = replace(sheet, slots=tuple(replace(slot, name="") for slot in sheet.slots), skill_groups=())
    readings = []
    for system in map(systems.load, systems.available()):
        by_text, adopted = system.characters.adopt(unnamed, None).slots, system.characters.adopt(sheet, None)
        if by_text or adopted.slots >= _LEAST_NAMES:
            readings.append(((adopted.slots, by_text, adopted.skills), adopted))
    return max(readings, key=lambda reading: reading[0])[1] if readings else None


def why_left_alone(sheet: ExportSheet) -> str:
    traits = names.listing(f'"{names.one_line(slot.name)[:40]}"' for slot in sheet.slots)
    return f"{sheet.name}: is built for none of our systems, and was left alone. It has {traits or 'no traits'}."
