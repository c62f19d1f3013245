"""Initiative, which is a d100, and when a turn is spent."""

from rollkeeper.core.model.data import Combatant, Rank, Roll
from rollkeeper.core.model.state import State
from rollkeeper.systems.dicemaster import sheet


def initiative_roll(state: State, combatant: Combatant, tiebreak: bool) -> Roll:
    return Roll(combatant.id, "initiative", 100)


def rank(state: State, combatant: Combatant, roll: Roll) -> Rank:
    return Rank(0, roll.kept)


def has_action_left(combatant: Combatant) -> bool:
    return combatant.meter(sheet.ACTION).value > 0
