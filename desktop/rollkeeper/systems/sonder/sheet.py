"""A combatant's sheet in a battle, and the meters and facts that go with it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, get_args

from pydantic import Field, TypeAdapter, ValidationError

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import per_sheet
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.systems.sonder.character import SonderCharacter, dual_wield_fault
from rollkeeper.systems.sonder.loadout import Loadout
from rollkeeper.systems.sonder.rolls import LARGEST
from rollkeeper.systems.sonder.tables import BUILT_IN, DEFAULTS, RULES, Ability, Cantrip, Damage, find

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
ATTACKED_ON, INSPIRED_ON, BLOCKED_ON = "attacked-on", "inspired-on", "blocked-on"  # Each holds a turn.
SPRINTS, PREPARED, CHARGED = "sprints", "prepared", "charged"
CHARGED_ON = "charged-on"  # It holds the turn on which each ability was last charged.
PROVOKED_IN = "provoked-in"  # It holds a round.
TAKEN = "taken"  # It lists the weapons that a Disarm has put in other hands.
WAS_FEINTED, FEINTED_BY = "feinted", "feinted-by"
BY_NAME = "by-name"  # It marks one added in the window with no skills. In a script, that means no dice (S-1).
SWUNG, DREW, SWIFT, MOVING = "swung", "drew", "swift", "moving"
MOVED, MOVES_AGAIN = "moved", "moves-again"  # They hold the blocks moved, and whether a Sprint has allowed more.
DISTANCES, MOVED_FROM = "distances", "moved-from"  # `distances.py` keeps these.
THIS_TURN = SWUNG, DREW, SWIFT, MOVING, MOVED, MOVES_AGAIN, MOVED_FROM

_FLAGS = ("shield", "enkindled", "faithful")
_OWN = TypeAdapter[list[Ability]](Annotated[list[Ability], Field(max_length=100)])


def from_character(character: SonderCharacter | None) -> dict[str, Any]:
    own = character.as_spelt() if character else SonderCharacter()
    return own.model_dump(include=set(SonderCharacter.model_fields) - set(Character.model_fields))


def character_of(sheet: Mapping[str, Any]) -> SonderCharacter:
    return SonderCharacter.model_validate(sheet)


@per_sheet
def _loadouts(sheet: Mapping[str, Any]) -> Callable[[tuple[str, ...] | None, bool | None, bool], Loadout]:
    own = character_of(sheet)
    return cache(
        lambda held, shield, by_name: replace(Loadout.of(own, held, shield), is_unknown=by_name and not own.ranks)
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


def block_turn(state: State, combatant: Combatant) -> int:
    """Names the stretch in which Shield Block can be used once. The time before combat is one of its own (S-15)."""
    return turn_number(combatant) if state.round else -1


def _own_abilities(text: str) -> list[dict[str, Any]]:
    try:
        return [each.model_dump() for each in _OWN.validate_json(text or "[]")]
    except ValidationError as error:
        fault = error.errors()[0]
        place = "".join(f"Entry {part + 1}: " if isinstance(part, int) else f"{part}: " for part in fault["loc"])
        raise Refusal(f"own= takes a JSON list of abilities. {place}{fault['msg']}.") from error


def _cantrip(text: str) -> dict[str, Any] | None:
    if names.fold(text) in ("", "none"):
        return None
    if (cantrip := Cantrip.read(text)) is None:
        parts = "melee or ranged; light, medium or heavy; and short, average or long"
        raise Refusal(f'cantrip= takes three words, as in cantrip="ranged light average": {parts}.')
    return cantrip.model_dump()


def _check_own_abilities(own: SonderCharacter) -> None:
    taken = list(BUILT_IN)
    for ability in own.own_abilities:
        if faults := own.faults_of(ability):
            raise Refusal(f"{ability.name or 'An ability'}: {faults[0]}")
        if find(ability.name, taken):
            raise Refusal(f'The name "{ability.name}" is already taken.')
        taken.append(ability.name)


def amend(sheet: Mapping[str, Any], options: Mapping[str, str]) -> dict[str, Any]:
    own, amended = character_of(sheet), dict(sheet)

    def exactly(what: str, word: str, known: list[str]) -> str:
        found = find(word, known)
        if found is None and names.fold(word) not in ("", "none"):
            raise Refusal(names.unknown(what, word, known))
        return found or ""

    for key, value in options.items():
        is_free = not find(key, own.own_skills)  # An own skill keeps its name from a key that came later.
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
        elif key == "own" and is_free:
            amended["own_abilities"] = _own_abilities(value)
        elif key == "cantrip" and is_free:
            amended[key] = _cantrip(value)
        elif key in ("dual-unarmed", "dual_unarmed") and is_free:
            amended["dual_unarmed"] = names.yes_or_no(key, value)
        else:
            keys = [HP, *_FLAGS, "weapon", "offhand", "armour", "rare", "sheet", "own", "cantrip", "dual-unarmed"]
            if (skill := exactly("key", key, [*own.all_skills, *keys])) not in own.all_skills:
                raise Refusal(names.unknown("key", key, keys))
            amended["skills"] = {**amended["skills"], skill: names.whole_number(value, skill, 0, LARGEST)}
    held = Loadout.of(character_of(amended))
    if "own" in options and not find("own", own.own_skills):
        _check_own_abilities(held.character)
    if options and len(held.held) > 1 and (fault := dual_wield_fault(held.held[0], held.held[1], held.shield)):
        raise Refusal(fault)
    return amended
