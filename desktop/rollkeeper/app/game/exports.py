"""A character in each of the forms that leave Rollkeeper."""

from dataclasses import replace

from rollkeeper import systems
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.share import chat, code, long_text
from rollkeeper.wow import carried_profile, checklist, codes, profile_steps, run_lines, scripts, steps


def sheet_of(character: Character) -> ExportSheet:
    sheet = replace(
        systems.load(character.system).characters.export_sheet(character),
        profile=character.profile,
        profile_as_imported=character.profile_as_imported,
        is_free_form=character.is_free_form,
    )
    return replace(sheet, profile=carried_profile.without_displaced_traits(sheet))


def sheet_to_paste(character: Character, *, with_scripts: bool) -> ExportSheet:
    """Only Install can see which scripts the game has, so the other ways carry none that was not asked for."""
    return sheet_of(character) if with_scripts else scripts.left_out(sheet_of(character))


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


def as_text(character: Character, form: str, *, tidy: bool = False, with_scripts: bool = False) -> str:
    """Returns what `export --as FORM` prints."""
    sheet = sheet_to_paste(character, with_scripts=with_scripts)
    match form:
        case "codes":
            return steps.as_text(f"{character.label}: DiceMaster import codes", code_sections(sheet, tidy=tidy))
        case "run":
            return "\n".join(run_lines.run_lines(sheet, tidy=tidy)) + "\n"
        case "share":
            return share_code(character) + "\n"
        case "discord":
            return "\n\n".join(long_text.messages(character)) + "\n"
        case _:
            return steps.as_text(f"{character.label}: DiceMaster by hand", checklist.sections(sheet_of(character)))


def everything(character: Character, *, tidy: bool = False, with_scripts: bool = False) -> dict[str, object]:
    sheet = sheet_to_paste(character, with_scripts=with_scripts)
    forms: dict[str, object] = {
        "text": as_text(character, "text"),
        "trait_codes": codes.trait_codes(sheet, tidy=tidy),
        "skill_code": codes.skill_code(sheet),
        "run_lines": run_lines.run_lines(sheet, tidy=tidy),
        "share_code": share_code(character),
    }
    if character.is_free_form or character.profile:
        forms["item_codes"] = [step.value for step in profile_steps.item_steps(sheet.profile)]
        forms["discord"] = long_text.messages(character)
    return forms
