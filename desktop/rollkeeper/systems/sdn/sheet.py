"""The copy of a character that an encounter keeps. A value that nobody has given is absent from it."""

import re
from collections.abc import Mapping
from typing import Any, TypedDict

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.systems.sdn import character as keys
from rollkeeper.systems.sdn import tables
from rollkeeper.systems.sdn.character import NUMBERS, Ability, SdnCharacter
from rollkeeper.systems.sdn.tables import ATTRIBUTES, COMBAT, MOBILITY, Damage, find_attribute, pick_attribute

HEALTH, ACTION, MOVE = "hp", "action", "move"  # These are the meters.
UNKNOWN = "?"
_LIMITS = {**{name: (name, 0, keys.HIGHEST_SCORE) for name in ATTRIBUTES}, **NUMBERS}
_LISTS = (keys.TRAITS, keys.POWERS)
_KEYS = {
    **{name.lower(): name for name in ATTRIBUTES},
    **{key.replace("_", "-"): key for key in (*NUMBERS, keys.DEFENCE_ATTRIBUTE, keys.NPC, *_LISTS)},
    "hp": keys.MAX_HEALTH,
    "health": keys.MAX_HEALTH,
    "defence": keys.DEFENCE_ATTRIBUTE,
    "die": keys.DAMAGE_DIE,
    "bonus": keys.DAMAGE_BONUS,
}


class SheetAbility(TypedDict):
    name: str
    text: str
    when_injured: bool


def label_of(key: str) -> str:
    return _LIMITS[key][0]


def read_number(key: str, text: str) -> int:
    return names.whole_number(str(keys.bare_die(text)) if key == keys.DAMAGE_DIE else text, *_LIMITS[key])


def _stored(ability: Ability) -> SheetAbility:
    return {"name": ability.label, "text": ability.text, "when_injured": ability.when_injured}


def from_character(character: SdnCharacter | None) -> dict[str, Any]:
    """Makes the battle sheet. A number that is out of range in the file counts as not given."""
    if character is None:
        return {}
    numbers = {**character.scores, **{key: getattr(character, key) for key in NUMBERS}}
    sheet: dict[str, Any] = {
        key: value
        for key, value in numbers.items()
        if value is not None and _LIMITS[key][1] <= value <= _LIMITS[key][2]
    }
    if attribute := find_attribute(character.defence_attribute):
        sheet[keys.DEFENCE_ATTRIBUTE] = attribute
    if character.npc:
        sheet[keys.NPC] = True
    return sheet | {key: [_stored(each) for each in getattr(character, key) if each.label] for key in _LISTS}


def find_key(word: str) -> str | None:
    wanted = names.squash(word).replace("defense", "defence")
    return find_attribute(word) or next((key for spelt, key in _KEYS.items() if names.squash(spelt) == wanted), None)


def amend(sheet: Mapping[str, Any], options: Mapping[str, str]) -> dict[str, Any]:
    amended = dict(sheet)
    for word, value in options.items():
        if (key := find_key(word)) is None:
            raise Refusal(names.unknown("key", word, list(_KEYS)))
        if value.strip() in ("", UNKNOWN):
            amended.pop(key, None)
        elif key in _LISTS:
            amended[key] = _read_abilities(key, value, sheet.get(key, []))
        elif key == keys.NPC:
            amended[key] = names.yes_or_no(key, value)
        elif key != keys.DEFENCE_ATTRIBUTE:
            amended[key] = read_number(key, value)
        elif names.is_number(value):
            raise Refusal(
                f"Defence follows an attribute. Give mobility={value}, or defence=Vigour and defence-bonus=N."
            )
        else:
            amended[key] = pick_attribute(value)
    # A stat line that leaves the level out means level 1. Only someone known by name alone is asked.
    if COMBAT in amended and COMBAT not in sheet:
        amended.setdefault(keys.LEVEL, 1)
    return amended


def _read_abilities(key: str, text: str, old: list[SheetAbility]) -> list[SheetAbility]:
    """Reads a list of traits or powers. One that is named again keeps its description."""
    known = {names.fold(each["name"]): each for each in old}
    if text == listed(old):  # A form gave it back unchanged, and a name may itself hold a comma.
        return old
    given = [each for each in (Ability(name=name) for name in re.split("[,;]", text)) if each.label]
    if len(given) > keys.MOST_ABILITIES:
        raise Refusal(f"A sheet holds at most {keys.MOST_ABILITIES} {key}.")
    return [known.get(names.fold(each.label), _stored(each)) for each in given]


def listed(abilities: list[SheetAbility]) -> str:
    return ", ".join(each["name"] for each in abilities)


def is_npc(combatant: Combatant) -> bool:
    """Says whether someone is presumed dead at 0 Health. The side decides, unless the sheet says."""
    return bool(combatant.sheet.get(keys.NPC, not combatant.is_player))


def down_word(combatant: Combatant) -> str:
    return "dead" if is_npc(combatant) else "downed"


def is_down(combatant: Combatant) -> bool:
    health = combatant.meter(HEALTH)
    return health.maximum > 0 and not health.value


def shown(value: object) -> str:
    return UNKNOWN if value is None else str(value)


@plain_data
class Stats:
    """What follows from a sheet as things stand. Whatever rests on a value that nobody has given is None."""

    sheet: Mapping[str, Any]
    injured: bool = False
    rounds_up: bool = True

    @staticmethod
    def of(state: State, combatant: Combatant) -> "Stats":
        health, half_up = combatant.meter(HEALTH), not tables.is_default(state.rules, tables.INJURED)
        injured = tables.is_injured(health.value, health.maximum, half_up=half_up)
        return Stats(combatant.sheet, injured, tables.is_default(state.rules, tables.HALVING))

    @staticmethod
    def of_character(character: SdnCharacter, *, injured: bool = False) -> "Stats":
        return Stats(from_character(character), injured)

    def score(self, attribute: str) -> int | None:
        base: int | None = self.sheet.get(attribute)
        return tables.halved(base, up=self.rounds_up) if self.injured and base is not None else base

    @property
    def defence_attribute(self) -> str:
        return str(self.sheet.get(keys.DEFENCE_ATTRIBUTE, MOBILITY))

    @property
    def defence(self) -> int | None:
        """Adds the bonus after any halving (SDN-1)."""
        score = self.score(self.defence_attribute)
        return None if score is None else score + int(self.sheet.get(keys.DEFENCE_BONUS, 0))

    @property
    def move(self) -> str | None:
        mobility = self.score(MOBILITY)
        return None if mobility is None else tables.band_for(mobility)

    @property
    def actions(self) -> int:
        return int(self.sheet.get(keys.ACTIONS, 1))

    @property
    def moves(self) -> int:
        return int(self.sheet.get(keys.MOVES, 1))

    def damage(self, die: int | None = None, bonus: int = 0) -> Damage | None:
        """Works out the damage. `die` and `bonus` are given for one attack only."""
        combat, level = self.score(COMBAT), self.sheet.get(keys.LEVEL)
        sides = die or self.sheet.get(keys.DAMAGE_DIE) or (level and tables.die_for(level))
        if combat is None or not sides:
            return None
        return Damage.of(sides, combat, self.sheet.get(keys.DAMAGE_BONUS, 0) + bonus)

    @property
    def abilities(self) -> list[SheetAbility]:
        return [*self.sheet.get(keys.TRAITS, ()), *self.sheet.get(keys.POWERS, ())]

    @property
    def figures(self) -> dict[str, str]:
        return {"Defence": shown(self.defence), "Damage": shown(self.damage()), "Move": shown(self.move)}
