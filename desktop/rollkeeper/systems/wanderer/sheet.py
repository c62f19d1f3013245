"""A combatant's sheet inside an encounter, and the meters that it gives."""

import json
import re
from collections.abc import Mapping
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import per_sheet
from rollkeeper.core.model.data import EMPTY_METER, Combatant
from rollkeeper.core.model.state import State
from rollkeeper.systems.wanderer import own_traits
from rollkeeper.systems.wanderer.build import Build, build_of
from rollkeeper.systems.wanderer.character import WandererCharacter
from rollkeeper.systems.wanderer.tables import DEFAULTS, PLAIN_ATTACK, SKILLS, TRAITS, Trait, find_skill, find_trait

HP, INSPIRATION, ACTIONS = "hp", "inspiration", "actions"
OWN = "own"
IDLE = "idle"  # Full until one attacks on one's own turn, and again from one's next turn (W-12).
NUMBER_KEYS = {HP: (1, 9999), INSPIRATION: (0, 99), ACTIONS: (1, 20)}


def uses_of(trait_name: str) -> str:
    return f"uses:{trait_name}"


def rule(state: State, switch: str) -> str:
    return state.rules.get(switch, DEFAULTS[switch])


@per_sheet
def _own(sheet: Mapping[str, Any]) -> tuple[Trait, ...]:
    return own_traits.read(json.dumps(sheet[OWN])) if OWN in sheet else ()


def own(combatant: Combatant) -> tuple[Trait, ...]:
    return _own(combatant.sheet)


@per_sheet
def _builds(sheet: Mapping[str, Any]) -> dict[str | None, Build]:
    """By the house rule on Caretaker, which may not be set."""
    traits, rules = tuple(sheet["traits"]), (None, "adds", "grants")
    return {rule: build_of(traits, rule or DEFAULTS["caretaker"], _own(sheet)) for rule in rules}


def build(state: State, combatant: Combatant) -> Build:
    return _builds(combatant.sheet)[state.rules.get("caretaker")]


def action_named(combatant: Combatant, name: str) -> Trait:
    """A plain attack, too, for a host's trait that was taken off the sheet in the middle of its chain."""
    if name == PLAIN_ATTACK.name:
        return PLAIN_ATTACK
    return TRAITS.get(name) or next((trait for trait in own(combatant) if trait.name == name), PLAIN_ATTACK)


def is_down(combatant: Combatant) -> bool:
    return not combatant.meters.get(HP, EMPTY_METER).value


def from_character(character: WandererCharacter) -> dict[str, Any]:
    return {"traits": list(character.trait_names), "skills": character.ranks}


def amend(sheet: Mapping[str, Any], options: Mapping[str, str]) -> dict[str, Any]:
    amended = dict(sheet)
    for key, value in options.items():
        if key == "traits":
            amended[key] = _read_traits(value)
        elif key == OWN:
            amended[key] = own_traits.as_data(own_traits.read(value or "[]"))
            if not amended[key]:
                del amended[key]
        elif key in NUMBER_KEYS and value.casefold() == "default":
            amended.pop(key, None)
        elif key in NUMBER_KEYS:
            amended[key] = names.whole_number(value, key, *NUMBER_KEYS[key])
        elif skill := find_skill(key):
            amended["skills"] = {
                **amended["skills"],
                skill.name: names.whole_number(value, skill.name, -99, 99),
            }
        else:
            raise Refusal(names.unknown("key", key, ["traits", *NUMBER_KEYS, "sheet", *SKILLS]))
    return amended


def _read_traits(text: str) -> list[str]:
    found = []
    for name in filter(None, map(str.strip, re.split("[,;/]", text))):
        if (trait := find_trait(name)) is None:
            raise Refusal(names.unknown("trait", name, list(TRAITS)))
        found.append(trait.name)
    return list(dict.fromkeys(found))


def maxima(state: State, combatant: Combatant) -> dict[str, int]:
    sheet, built = combatant.sheet, build(state, combatant)
    return {
        HP: sheet.get(HP, built.hp),
        INSPIRATION: sheet.get(INSPIRATION, built.inspiration if combatant.is_player else 0),  # W-19
        ACTIONS: sheet.get(ACTIONS, 1),
        IDLE: 1,
        **{uses_of(name): uses for name, uses in built.uses.items()},
    }
