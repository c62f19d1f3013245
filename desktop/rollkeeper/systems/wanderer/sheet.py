"""A combatant's sheet in a battle: made from a character, and amended by `add` and `set`."""

import json
import re
from collections.abc import Mapping
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import per_sheet, plain_data
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.systems.wanderer import own_traits
from rollkeeper.systems.wanderer.build import Build, build_of
from rollkeeper.systems.wanderer.character import WandererCharacter
from rollkeeper.systems.wanderer.tables import DEFAULTS, PLAIN_ATTACK, SKILLS, TRAITS, Trait, find_skill, find_trait

HP, INSPIRATION, ACTIONS = "hp", "inspiration", "actions"
OWN, OWN_NAMES = "own", "own_names"
IDLE = "idle"  # This meter empties when someone attacks on their own turn, and fills on their next (W-12).
NUMBER_KEYS = {HP: (1, 9999), INSPIRATION: (0, 99), ACTIONS: (1, 20)}


@plain_data
class Sheet:
    traits: tuple[str, ...]
    own: tuple[Trait, ...]  # The host made these traits.
    skills: Mapping[str, int]
    maxima: Mapping[str, int]  # The host has set these in place of what the rules give.
    builds: Mapping[str | None, Build]  # The key is the house rule on Caretaker, or None while that is not set.


@per_sheet
def read(stored: Mapping[str, Any]) -> Sheet:
    traits = tuple(stored["traits"])
    own = own_traits.read(json.dumps(stored[OWN])) if OWN in stored else ()
    maxima = {key: stored[key] for key in NUMBER_KEYS if key in stored}
    builds = {rule: build_of(traits, rule or DEFAULTS["caretaker"], own) for rule in (None, "adds", "grants")}
    return Sheet(traits, own, stored.get("skills", {}), maxima, builds)


def uses_of(trait_name: str) -> str:
    return f"uses:{trait_name}"


def rule(state: State, switch: str) -> str:
    return state.rules.get(switch, DEFAULTS[switch])


def build(state: State, combatant: Combatant) -> Build:
    return read(combatant.sheet).builds[state.rules.get("caretaker")]


def action_named(combatant: Combatant, name: str) -> Trait:
    """Finds a trait. A host's own that was taken off the sheet in the middle of its chain becomes a plain attack."""
    if name == PLAIN_ATTACK.name:
        return PLAIN_ATTACK
    own = read(combatant.sheet).own
    return TRAITS.get(name) or next((trait for trait in own if trait.name == name), PLAIN_ATTACK)


def from_character(character: WandererCharacter | None) -> dict[str, Any]:
    if character is None:
        return {"traits": [], "skills": {}}
    stored: dict[str, Any] = {"traits": list(character.trait_names), "skills": character.ranks}
    named = ((choice.name, find_trait(choice.trait)) for choice in character.traits if choice.name)
    if called := {name: trait.name for name, trait in named if trait}:
        stored[OWN_NAMES] = called
    return stored


def own_names(combatant: Combatant) -> Mapping[str, str]:
    """Returns the names that a player has given their traits, each with the trait's name in the rules."""
    return dict(combatant.sheet.get(OWN_NAMES, {}))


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
            amended["skills"] = {**amended["skills"], skill.name: names.whole_number(value, skill.name, -99, 99)}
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
