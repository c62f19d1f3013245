"""A combatant's sheet in a battle, and the meters and facts that go with it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, get_args

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import per_sheet
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.systems.sonder.character import SonderCharacter, dual_wield_fault
from rollkeeper.systems.sonder.loadout import Loadout
from rollkeeper.systems.sonder.rolls import LARGEST
from rollkeeper.systems.sonder.tables import DEFAULTS, RULES, Damage, find

HP, MOVEMENT = "hp", "movement"
RESOURCES = {
    "action": ("Action", "sword"),
    "bonus": ("Bonus Action", "plus"),
    MOVEMENT: ("Movement", "shoe_print"),
    "reaction": ("Reaction", "flash"),
}

# These are the facts. A turn is named by how many of its owner's turns have begun.
TURNS = "turns"
HELD, SHIELD = "held", "shield"  # These are set once they differ from the sheet.
ATTACKED_ON, INSPIRED_ON = "attacked-on", "inspired-on"  # Each holds a turn.
SPRINTS, PREPARED, CHARGED = "sprints", "prepared", "charged"
BLOCKED_IN, PROVOKED_IN = "blocked-in", "provoked-in"  # Each holds a round.
TAKEN = "taken"  # It lists the weapons that a Disarm has put in other hands.
WAS_FEINTED = "feinted"
BY_NAME = "by-name"  # It marks one added in the window with no skills. In a script, that means no dice (S-1).
THIS_TURN = SWUNG, DREW, SWIFT, MOVING = "swung", "drew", "swift", "moving"

_FLAGS = ("shield", "enkindled", "faithful")


def from_character(character: SonderCharacter | None) -> dict[str, Any]:
    own = character.as_spelt() if character else SonderCharacter()
    return own.model_dump(include=set(SonderCharacter.model_fields) - set(Character.model_fields))


def character_of(sheet: Mapping[str, Any]) -> SonderCharacter:
    return SonderCharacter.model_validate(sheet)


@per_sheet
def _loadouts(sheet: Mapping[str, Any]) -> Callable[[tuple[str, ...] | None, bool | None, bool], Loadout]:
    own = character_of(sheet)
    return cache(
        lambda held, shield, by_name: replace(Loadout.of(own, held, shield), is_unknown=by_name and not own.points)
    )


def loadout(combatant: Combatant) -> Loadout:
    facts = combatant.facts
    return _loadouts(combatant.sheet)(
        tuple(facts[HELD]) if HELD in facts else None, facts.get(SHIELD), BY_NAME in facts
    )


def rule(state: State, switch: str) -> str:
    return state.rules.get(switch, DEFAULTS[switch])


def is_down(combatant: Combatant) -> bool:
    return combatant.meter(HP).value == 0


def turn_number(combatant: Combatant) -> int:
    return int(combatant.facts.get(TURNS, 0))


def amend(sheet: Mapping[str, Any], options: Mapping[str, str]) -> dict[str, Any]:
    own, amended = character_of(sheet), dict(sheet)

    def exactly(what: str, word: str, known: list[str]) -> str:
        found = find(word, known)
        if found is None and names.fold(word) not in ("", "none"):
            raise Refusal(names.unknown(what, word, known))
        return found or ""

    for key, value in options.items():
        if key == HP:
            amended[HP] = RULES.hp if names.fold(value) == "default" else names.whole_number(value, key, 1)
        elif key in _FLAGS:
            amended[key] = names.yes_or_no(key, value)
        elif key in ("weapon", "offhand"):
            amended[key] = exactly("weapon", value, list(own.all_weapons))
        elif key in ("armour", "armor"):
            amended["armour"] = exactly("chestplate", value, list(RULES.chestplates))
        elif key == "rare":
            amended[key] = exactly("kind of damage", value, list(get_args(Damage)))
        elif key.startswith("focus."):
            skill = exactly("sub-skill", key.removeprefix("focus.") or "?", own.sub_skills)
            amended["focus"] = {**amended["focus"], skill: names.whole_number(value, key, 0, RULES.highest_focus)}
        else:
            keys = [HP, *_FLAGS, "weapon", "offhand", "armour", "rare", "sheet"]
            if (skill := exactly("key", key, [*own.all_skills, *keys])) not in own.all_skills:
                raise Refusal(names.unknown("key", key, keys))
            amended["skills"] = {**amended["skills"], skill: names.whole_number(value, skill, 0, LARGEST)}
    held = Loadout.of(character_of(amended))
    if options and len(held.held) > 1 and (fault := dual_wield_fault(held.held[0], held.held[1], held.shield)):
        raise Refusal(fault)
    return amended
