"""Scripts in a profile. The add-on runs them with no sandbox, so none goes into the game unseen."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.model import profile
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.core.model.profile import Script
from rollkeeper.wow import profile_json

WARNING = "DiceMaster runs a script with all the power of an add-on. Take one only from someone you trust."
_UNSEEN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2066-\u2069]")


def carried(sheet: ExportSheet) -> list[Script]:
    """The profile is tidied first, since a key can be written in more than one way."""
    return list(profile.scripts(profile_json.tidied(sheet.profile)))


def as_text(scripts: Iterable[Script]) -> str:
    """Letters that could hide or move text on a screen are shown by their number."""
    shown = (
        f"Script of {names.one_line(script.owner) or 'an unnamed effect'}, at {profile.place_text(script.path)}:\n"
        + "\n".join(f"    {line}" for line in script.code.split("\n"))
        for script in scripts
    )
    return _UNSEEN.sub(lambda found: ascii(found[0])[1:-1], "\n".join(shown))


def left_out(sheet: ExportSheet) -> ExportSheet:
    """Returns the sheet without its scripts. A list of effects closes up, since the add-on stops at a hole."""
    own = profile_json.tidied(sheet.profile)
    for script in reversed(list(profile.scripts(own))):
        *path, key = script.path or ("code",)
        holder = profile.stored(own, *path)
        if isinstance(holder, list) and isinstance(key, int):
            own = profile.changed(own, path, holder[: key - 1] + holder[key:])
        else:
            own = profile.changed(own, (*path, key), None)
    return replace(sheet, profile=own)
