"""A character in each of the forms that leave Rollkeeper."""

from rollkeeper import systems
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.share import chat, code
from rollkeeper.wow import checklist, codes, run_lines, steps


def sheet_of(character: Character) -> ExportSheet:
    return systems.load(character.system).characters.export_sheet(character)


def code_sections(sheet: ExportSheet, *, tidy: bool = False) -> list[steps.Section]:
    """Lists the codes, then the bars, which have no code."""
    return [*codes.sections(sheet, tidy=tidy), checklist.bars(sheet)]


def share_code(character: Character) -> str:
    return code.encode(character, systems.load(character.system))


def sign_up_line(character: Character) -> str:
    """Returns one chat line that a host can read, and that Rollkeeper can import whole."""
    system = systems.load(character.system)
    readable = chat.pack([f"{character.label}: {system.characters.summary(character)}"])[0]
    shared = code.encode(character, system, chat.LONGEST - len(readable.encode()) - 1)
    return line if len((line := f"{readable} {shared}").encode()) <= chat.LONGEST else shared


def as_text(character: Character, form: str, *, tidy: bool = False) -> str:
    """Returns what `export --as FORM` prints."""
    sheet = sheet_of(character)
    match form:
        case "codes":
            return steps.as_text(f"{character.label}: DiceMaster import codes", code_sections(sheet, tidy=tidy))
        case "run":
            return "\n".join(run_lines.run_lines(sheet, tidy=tidy)) + "\n"
        case "share":
            return share_code(character) + "\n"
        case _:
            return steps.as_text(f"{character.label}: DiceMaster by hand", checklist.sections(sheet))


def everything(character: Character, *, tidy: bool = False) -> dict[str, object]:
    sheet = sheet_of(character)
    return {
        "text": as_text(character, "text"),
        "trait_codes": codes.trait_codes(sheet, tidy=tidy),
        "skill_code": codes.skill_code(sheet),
        "run_lines": run_lines.run_lines(sheet, tidy=tidy),
        "share_code": share_code(character),
    }
