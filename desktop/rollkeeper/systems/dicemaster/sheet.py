"""The copy of a character that a battle keeps, and the keys of `add` and `set`."""

from collections.abc import Mapping
from typing import Any

from rollkeeper.core.common import names, notation
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.notation import Notation
from rollkeeper.core.model.data import Combatant
from rollkeeper.systems.dicemaster.bands import LARGEST

HP, ARMOUR, MANA, CHARGES, ACTION = "hp", "armour", "mana", "charges", "action"  # These are meters.
DICE, DC, SKILLS, TRAITS, LABELS = "dice", "dc", "skills", "traits", "labels"
START = "start"  # It holds the profile's bars as they stood, until the combatant has joined.
BLANK: dict[str, Any] = {HP: 10, ARMOUR: 0, DICE: "1d20"}
NUMBERS = {HP: ("HP", 1, 9999), ARMOUR: ("Armour", 0, 9999), DC: ("The difficulty", -LARGEST, LARGEST)}


def amend(sheet: Mapping[str, Any], options: Mapping[str, str]) -> dict[str, Any]:
    amended = dict(sheet)
    for word, value in options.items():
        key = ARMOUR if word == "armor" else word
        if key == DICE:
            amended[key] = str(notation.read(value))
        elif key not in NUMBERS:
            raise Refusal(names.unknown("key", word, [*NUMBERS, DICE]))
        elif key == DC and names.fold(value) in ("", "none"):
            amended.pop(DC, None)
        else:
            amended[key] = names.whole_number(value, *NUMBERS[key])
        if key in amended.get(START, ()):
            amended[START] = {bar: left for bar, left in amended[START].items() if bar != key}
    return amended


def dice_box(combatant: Combatant) -> Notation:
    try:
        return notation.read(combatant.sheet[DICE])
    except Refusal as refusal:
        raise Refusal(f"{combatant.name}'s dice box cannot be rolled: {refusal}") from refusal


def skills(combatant: Combatant) -> dict[str, int]:
    """Gives each skill's whole bonus, by name."""
    found: dict[str, int] = combatant.sheet.get(SKILLS, {})
    return found


def is_down(combatant: Combatant) -> bool:
    health = combatant.meter(HP)
    return health.maximum > 0 and not health.value
