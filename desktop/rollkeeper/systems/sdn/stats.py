"""What follows from a sheet as things stand. Whatever rests on a value that nobody has given is None."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.systems.sdn import character as keys
from rollkeeper.systems.sdn import rules, sheet
from rollkeeper.systems.sdn.character import SdnCharacter
from rollkeeper.systems.sdn.rules import COMBAT, MOBILITY, Damage

HEALTH, ACTION, MOVE = "hp", "action", "move"  # The meters.


def is_down(combatant: Combatant) -> bool:
    health = combatant.meter(HEALTH)
    return health.maximum > 0 and not health.value


def shown(value: object) -> str:
    return sheet.UNKNOWN if value is None else str(value)


@dataclass(frozen=True, slots=True)
class Stats:
    sheet: Mapping[str, Any]
    injured: bool = False
    rounds_up: bool = True

    @staticmethod
    def of(state: State, combatant: Combatant) -> "Stats":
        health, half_up = combatant.meter(HEALTH), not rules.is_default(state.rules, rules.INJURED)
        injured = rules.is_injured(health.value, health.maximum, half_up=half_up)
        return Stats(combatant.sheet, injured, rules.is_default(state.rules, rules.HALVING))

    @staticmethod
    def of_character(character: SdnCharacter, *, injured: bool = False) -> "Stats":
        return Stats(sheet.from_character(character), injured)

    def score(self, attribute: str) -> int | None:
        base: int | None = self.sheet.get(attribute)
        return rules.halved(base, up=self.rounds_up) if self.injured and base is not None else base

    @property
    def defence_attribute(self) -> str:
        return str(self.sheet.get(keys.DEFENCE_ATTRIBUTE, MOBILITY))

    @property
    def defence(self) -> int | None:
        """The bonus comes after any halving (SDN-1)."""
        score = self.score(self.defence_attribute)
        return None if score is None else score + int(self.sheet.get(keys.DEFENCE_BONUS, 0))

    @property
    def move(self) -> str | None:
        mobility = self.score(MOBILITY)
        return None if mobility is None else rules.band_for(mobility)

    @property
    def actions(self) -> int:
        return int(self.sheet.get(keys.ACTIONS, 1))

    def damage(self, die: int | None = None, bonus: int = 0) -> Damage | None:
        """`die` and `bonus` are for one attack only."""
        combat, level = self.score(COMBAT), self.sheet.get(keys.LEVEL)
        sides = die or self.sheet.get(keys.DAMAGE_DIE) or (level and rules.die_for(level))
        if combat is None or not sides:
            return None
        return Damage.of(sides, combat, self.sheet.get(keys.DAMAGE_BONUS, 0) + bonus)

    @property
    def abilities(self) -> list[dict[str, Any]]:
        return [*self.sheet.get(keys.TRAITS, ()), *self.sheet.get(keys.POWERS, ())]

    @property
    def figures(self) -> dict[str, str]:
        return {"Defence": shown(self.defence), "Damage": shown(self.damage()), "Move": shown(self.move)}
