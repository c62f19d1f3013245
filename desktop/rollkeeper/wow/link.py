"""Putting Rollkeeper Link, our own add-on, and a character for it into the game's folder."""

from pathlib import Path

from rollkeeper.core.common import files
from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.wow import dicemaster, live_profile, versions
from rollkeeper.wow.installs import Flavour, inside
from rollkeeper.wow.lua_writer import Plain, literal

NAME = versions.LINK
_CHARACTER = "Character.lua"


def folder(flavour: Flavour) -> Path:
    return inside(flavour.add_ons, NAME)


def _interface_line(flavour: Flavour, toc: Path) -> str:
    """The game skips an add-on that does not list its version, so this lists every version that it may have."""
    client = versions.of_client(flavour)
    numbers = sorted(versions.marked_in([toc]) | versions.of_other_add_ons(flavour), reverse=True)
    if client:  # An old client reads only the first.
        numbers.insert(0, client)
    return f"## Interface: {', '.join(map(str, dict.fromkeys(numbers)))}"


def install(flavour: Flavour) -> None:
    """Installs or updates the add-on. A character already written there stays."""
    target = folder(flavour)
    files.make_folder(target)
    for source in bundled("resources", "addon", NAME).iterdir():
        text = source.read_text(encoding="utf-8")
        if source.suffix == ".toc":
            text = versions.INTERFACE.sub(_interface_line(flavour, source), text)
        if source.name != _CHARACTER or not (target / _CHARACTER).exists():
            files.write_bytes(target / source.name, text.encode())


def write_character(flavour: Flavour, sheet: ExportSheet, player: str, *, tidy: bool = False) -> None:
    """`player` is the in-game name that `/rollkeeper load` expects to be logged in."""
    character: dict[str, Plain] = {
        "name": sheet.name.replace("|", "||"),
        "player": player.replace("|", "||"),
        "profile": live_profile.as_lua(sheet, live_profile.assignments(sheet)),
    }
    build: dict[str, Plain] = {
        "traits": [dicemaster.trait_table(slot, tidy=tidy) for slot in sheet.slots[: dicemaster.SLOTS]],
        "marks": [dicemaster.mark(slot) for slot in sheet.slots[: dicemaster.SLOTS]],
        "ruleSigns": sheet.rule_signs,
        "skills": dicemaster.skill_tables(sheet),
        "bars": dicemaster.bar_fields(sheet),
        "charges": dicemaster.charge_fields(sheet),
    }
    if not sheet.is_free_form:
        character |= build
    install(flavour)
    files.write_bytes(folder(flavour) / _CHARACTER, f"RollkeeperLinkCharacter = {literal(character)}\n".encode())
