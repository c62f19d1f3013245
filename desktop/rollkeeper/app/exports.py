"""A character in each of the forms that leave Rollkeeper."""

from rollkeeper import systems
from rollkeeper.core.character import Character
from rollkeeper.core.export import ExportSheet
from rollkeeper.wow import checklist, codes, steps


def sheet_of(character: Character) -> ExportSheet:
    return systems.load(character.system).export_sheet(character)


def code_sections(sheet: ExportSheet, *, tidy: bool = False) -> list[steps.Section]:
    """The codes, then the bars, which have no code."""
    return [*codes.sections(sheet, tidy=tidy), checklist.bars(sheet)]


def text(character: Character) -> str:
    return steps.as_text(f"{character.label}: DiceMaster by hand", checklist.sections(sheet_of(character)))


def codes_text(character: Character, *, tidy: bool = False) -> str:
    return steps.as_text(f"{character.label}: DiceMaster import codes", code_sections(sheet_of(character), tidy=tidy))


def everything(character: Character, *, tidy: bool = False) -> dict[str, object]:
    found = codes.codes(sheet_of(character), tidy=tidy)
    return {"text": text(character), "trait_codes": found.traits, "skill_code": found.skills}
