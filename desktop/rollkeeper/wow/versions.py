"""The version of a client, and the versions that its add-ons are marked for. 110207 stands for 11.2.7."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rollkeeper.core.common import files
from rollkeeper.core.common.errors import InputError
from rollkeeper.wow.installs import Flavour, inside

LINK = "RollkeeperLink"
INTERFACE = re.compile(r"^##[ \t]*Interface[ \t]*:([0-9, \t]+)", re.MULTILINE | re.IGNORECASE)
_LAST_RUN = re.compile(r'^SET lastAddonVersion "([0-9]+)"', re.MULTILINE | re.IGNORECASE)
_CLIENTS = (("classic_era", range(20_000)), ("classic", range(20_000, 100_000)), ("", range(10**6)))
_REFUSES_OLDER = 120_000  # This client is reported to load no add-on that is marked for an earlier one.
_NEW_POPUPS = 110_200  # This client renamed the box that DiceMaster reads a trait code from.


def _numbers(pattern: re.Pattern[str], paths: Iterable[Path]) -> set[int]:
    numbers: set[int] = set()
    for path in paths:
        with suppress(InputError):  # One unreadable file says nothing about the rest.
            for listed in pattern.findall(files.read_text(path, files.MEGABYTE).replace("\r", "\n")):
                numbers.update(map(int, re.findall(r"\b[0-9]{5,6}\b", listed)))
    return numbers


def marked_in(tocs: Iterable[Path]) -> set[int]:
    return _numbers(INTERFACE, tocs)


def of_other_add_ons(flavour: Flavour) -> set[int]:
    return marked_in(toc for toc in flavour.add_on_tocs() if toc.parent.name.lower() != LINK.lower())


def _last_run(flavour: Flavour) -> int | None:
    return max(_numbers(_LAST_RUN, [inside(flavour.folder, "WTF", "Config.wtf")]), default=None)


def of_client(flavour: Flavour) -> int | None:
    """Returns the version that the game noted when it last ran, or else the newest that its add-ons suggest."""
    if noted := _last_run(flavour):
        return noted
    plausible = next(span for word, span in _CLIENTS if word in flavour.folder.name.lower())
    return max((number for number in of_other_add_ons(flavour) if number in plausible), default=None)


def dicemaster_warning(flavour: Flavour) -> str:
    """Says what is known not to work between this client and its copy of DiceMaster."""
    marked = marked_in(toc for toc in flavour.add_on_tocs() if toc.parent.name.lower() == "dicemaster")
    client = of_client(flavour)
    if flavour.folder.name.lower() == "_retail_" and not _last_run(flavour):
        client = _REFUSES_OLDER  # Retail keeps itself up to date, however old its add-ons are.
    if not marked or client is None:
        return ""
    warnings = []
    if max(marked) < _REFUSES_OLDER <= client:
        warnings.append(
            "Your DiceMaster is marked for an older game, and from 12.0 the game refuses to load it. "
            "Use a fork made for 12.x, such as DicemasterMidnight."
        )
    if max(marked) < _NEW_POPUPS <= client:
        warnings.append("Your DiceMaster cannot import trait codes since game version 11.2, so use another route.")
    return " ".join(warnings)
