"""The four presets, and the house rules. The roll tables are one house rule, whose value is their lines."""

from collections.abc import Mapping

from rollkeeper.core.common import names
from rollkeeper.core.ruleset.display import Article, Switch
from rollkeeper.systems.dicemaster import table_lines
from rollkeeper.systems.dicemaster.bands import Tables

PRESETS = {
    "Fixed bands": (
        "dice attack d20\nband attack 6..17 target=-1\nband attack 18.. target=-2\n"
        "dice defend d20\nband defend ..9 self=-1"
    ),
    "Meet or beat": (
        "dice attack own against=dc\nband attack 0.. target=-1\n"
        "dice defend own against=dc\nband defend ..-1 self=-1\ndc 12"
    ),
    "Your own die": (
        "dice attack own\nband attack 11..15 target=-1\nband attack 16..25 target=-2\nband attack 26.. target=-3\n"
        "dice heal own\nband heal 11..15 target=+2\nband heal 16.. target=+4"
    ),
    "Opposed": (
        "dice attack d20 against=roll\nband attack 11.. target=-2\nband attack 1..10 target=-1\n"
        "band attack ..-11 counter=yes"
    ),
}


def _tidied(text: str) -> str:
    """Checks the lines, or the name of a preset, and returns the lines as they are stored."""
    if named := names.matches(text[:100], list(PRESETS)):
        return PRESETS[named[0]]
    return table_lines.write(table_lines.read(text))


TABLES = Switch("tables", "Roll tables", "DM-1", {"": "There are no roll tables."}, read=_tidied)
ARMOUR = Switch("armour", "Armour", "DM-2", {"first": "Armour is lost before HP.", "off": "Armour stops no damage."})
BONUS = Switch(
    "bonus",
    "The bonus on a line from DiceMaster",
    "DM-3",
    {"chat": "The bonus that DiceMaster shows in chat counts.", "sheet": "Only the table and the sheet give a bonus."},
)
SWITCHES = (TABLES, ARMOUR, BONUS)


def in_force(rules: Mapping[str, str]) -> Tables:
    return table_lines.read(rules.get(TABLES.name, ""))


def is_default(rules: Mapping[str, str], switch: Switch) -> bool:
    return rules.get(switch.name, switch.default) == switch.default


def articles() -> list[Article]:
    return [Article("Presets", name, lines) for name, lines in PRESETS.items()]
