"""An export sheet as the tables that DiceMaster keeps, within the add-on's limits."""

import re

from rollkeeper.core.model.export_sheet import ExportSheet, Skill, Slot
from rollkeeper.core.model.markup import DESCRIPTION_LETTERS, room_beside
from rollkeeper.wow.lua_writer import Plain

SLOTS = 5
NAME_LETTERS = 40
SKILL_LETTERS = 200
MOST_LABELLED_USES = 3
MOST_ORBS, MOST_RESOURCE = 8, 100
ICON_FOLDER = "Interface/Icons/"
WHAT_IS_KEPT = (
    "A trait that you already have keeps its range, cast time, cooldown and effects, and its approval unless it was "
    "edited. A trait that is replaced loses them. A skill in this build loses any cap or modifiers; other skills stay."
)


def _doubled_pipes(text: str, letters: int) -> str:
    """Doubles each pipe, which would start an escape code in the game, and cuts to length without halving a pair."""
    doubled = text.replace("|", "||")[: max(letters, 0)]
    return doubled[:-1] if doubled.count("|") % 2 else doubled


def trait_name(slot: Slot) -> str:
    return _doubled_pipes(slot.name, NAME_LETTERS)


def description(slot: Slot) -> str:
    """Joins the player's words, cut if they must be, to the whole rule."""
    flavour = _doubled_pipes(re.sub(r"\r\n?", "\n", slot.flavour).strip(), room_beside(slot.rule))
    rule = _doubled_pipes(slot.rule, DESCRIPTION_LETTERS)
    return f"{flavour}\n\n{rule}" if flavour else rule


def mark(slot: Slot) -> str:
    """Returns the text that identifies this trait in a stored description that has a line break put before it."""
    return (slot.mark or f"\n{slot.name} (").replace("|", "||")


def icon_path(icon: str) -> str:
    """Takes a bare name, a path as the game or a website writes it, or a file id.

    An id stays a string, because the add-on will not export a trait whose icon is a number.
    """
    icon = re.sub(r"\.(blp|tga|png|jpe?g)$", "", re.sub(r"[\\/]+", "/", icon.strip()), flags=re.IGNORECASE)
    icon = icon.replace("|", "")
    if re.fullmatch("[0-9]{1,10}", icon):
        return icon
    return icon if icon.lower().startswith("interface/") else ICON_FOLDER + icon.rpartition("/")[2]


def usage(slot: Slot, *, tidy: bool = False) -> str:
    """Past three uses the add-on still counts but shows <Unknown Usage>; `tidy` gives up the count instead."""
    if slot.uses is None:
        return "PASSIVE"
    return "NONE" if not slot.uses or (tidy and slot.uses > MOST_LABELLED_USES) else f"USE{slot.uses}"


def trait_table(slot: Slot, *, tidy: bool = False) -> dict[str, Plain]:
    return {
        "name": trait_name(slot),
        "usage": usage(slot, tidy=tidy),
        "desc": description(slot),
        "icon": icon_path(slot.icon),
        "range": "NONE",
        "castTime": "INSTANT",
        "cooldown": "NONE",
        "effects": [],
        "officers": [],
        "approved": False,
    }


def skill_table(sheet: ExportSheet, skill: Skill) -> dict[str, Plain]:
    return {
        "name": _doubled_pipes(skill.name, SKILL_LETTERS),
        "desc": _doubled_pipes(skill.description, SKILL_LETTERS),
        "icon": icon_path(skill.icon),
        "rank": skill.rank,
        "maxRank": 0,  # Otherwise Edit, then Save, raises the rank to it.
        "guid": f"RK_{_doubled_pipes(skill.name, SKILL_LETTERS)}",
        "skillModifiers": [],
        "expanded": True,  # Otherwise the row is hidden.
        "showOnMenu": True,
        "canEdit": True,
        "author": sheet.name,
    }


def header_table(sheet: ExportSheet, title: str) -> dict[str, Plain]:
    return {"name": _doubled_pipes(title, SKILL_LETTERS), "type": "header", "author": sheet.name}


def skill_tables(sheet: ExportSheet) -> list[dict[str, Plain]]:
    tables = []
    for group in sheet.skill_groups:
        tables += [header_table(sheet, group.title), *(skill_table(sheet, skill) for skill in group.skills)]
    return tables


def bar_fields(sheet: ExportSheet) -> dict[str, Plain]:
    """Where the sheet has no health yet, the add-on's own is left alone."""
    health: dict[str, Plain] = {"healthMax": sheet.health, "health": sheet.health} if sheet.health else {}
    return {**health, "manaType": "None"}


def charge_fields(sheet: ExportSheet) -> dict[str, Plain]:
    """Returns the fields of the custom resource bar. Its colour and skin stay the player's."""
    if (bar := sheet.resource) is None:
        return {"enable": False}
    most = min(bar.maximum, MOST_RESOURCE)  # Past this, other players discard the whole status.
    return {"enable": True, "name": bar.name, "max": most, "count": most, "tooltip": bar.description}


def resource_warning(sheet: ExportSheet) -> str:
    if sheet.resource is None or sheet.resource.maximum <= MOST_ORBS or sheet.is_free_form:
        return ""
    return (
        f"{sheet.resource.name} is {sheet.resource.maximum}, but DiceMaster cuts orbs and other symbols to "
        f"{MOST_ORBS}. First choose a bar, which holds {MOST_RESOURCE}, as the Resource Bar Skin in /dm config."
    )


def limit_warnings(slot: Slot) -> list[str]:
    """Says what the add-on's limits would do to the player's words."""
    found = []
    if len(slot.name.replace("|", "||")) > NAME_LETTERS:
        found.append(f'DiceMaster keeps {NAME_LETTERS} letters of a name: "{trait_name(slot)}".')
    if "]" in slot.name:
        found.append("A ] in the name breaks the trait's chat link.")
    if (over := len(slot.flavour.strip().replace("|", "||")) - room_beside(slot.rule)) > 0:
        found.append(f"The description is {over} letters too long. Its end is left out; the rule text is kept.")
    return found
