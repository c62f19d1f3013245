"""Putting Rollkeeper Link, our own add-on, and a character for it into the game's folder."""

import re
from contextlib import suppress
from pathlib import Path

from rollkeeper.core import files
from rollkeeper.core.bundled import bundled
from rollkeeper.core.export import ExportSheet
from rollkeeper.wow import dicemaster
from rollkeeper.wow.installs import Flavour, inside
from rollkeeper.wow.lua_writer import Plain, literal

NAME = "RollkeeperLink"
_CHARACTER = "Character.lua"
_INTERFACE = re.compile(r"^(## Interface: *)([0-9, ]+)", re.MULTILINE)
_CLIENTS = (("classic_era", range(20_000)), ("classic", range(20_000, 100_000)), ("", range(10**7)))


def folder(flavour: Flavour) -> Path:
    return inside(flavour.add_ons, NAME)


def interface_number(flavour: Flavour) -> int | None:
    """The newest that other add-ons claim for this client. The game skips an add-on whose number is too old."""
    numbers: list[int] = []
    for toc in flavour.add_on_tocs():
        with suppress(OSError):
            if toc.parent.name != NAME and (found := _INTERFACE.search(toc.read_text("utf-8-sig", "replace"))):
                numbers += map(int, re.findall("[0-9]+", found[2]))
    plausible = next(span for word, span in _CLIENTS if word in flavour.folder.name.lower())
    return max((number for number in numbers if number in plausible), default=None)


def install(flavour: Flavour) -> None:
    """Also updates it. A character already written there stays."""
    target = folder(flavour)
    files.make_folder(target)
    for source in bundled("resources", "addon", NAME).iterdir():
        text = source.read_text(encoding="utf-8")
        if source.suffix == ".toc" and (number := interface_number(flavour)):
            text = _INTERFACE.sub(rf"\g<1>{number}", text)
        if source.name != _CHARACTER or not (target / _CHARACTER).exists():
            files.write_bytes(target / source.name, text.encode())


def write_character(flavour: Flavour, sheet: ExportSheet, player: str, *, tidy: bool = False) -> None:
    """`player` is the in-game name that `/rk load` expects to be logged in."""
    character: dict[str, Plain] = {
        "name": sheet.name.replace("|", "||"),
        "player": player.replace("|", "||"),
        "traits": [dicemaster.trait_table(slot, tidy=tidy) for slot in sheet.slots[: dicemaster.SLOTS]],
        "skills": dicemaster.skill_tables(sheet),
        "bars": dicemaster.bar_fields(sheet),
        "charges": dicemaster.charge_fields(sheet),
    }
    install(flavour)
    files.write_bytes(folder(flavour) / _CHARACTER, f"RollkeeperLinkCharacter = {literal(character)}\n".encode())
