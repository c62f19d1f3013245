"""Initiative, and when a turn is spent."""

from rollkeeper.core.model.data import Combatant, Rank, Roll
from rollkeeper.core.model.state import State
from rollkeeper.systems.wanderer import sheet


def initiative_roll(state: State, combatant: Combatant, tiebreak: bool) -> Roll:
    first = [trait.name for trait in sheet.build(state, combatant).passives if trait.does("go-first")]
    return Roll(combatant.id, "initiative", 100, why=tuple(first))


def rank(state: State, combatant: Combatant, roll: Roll) -> Rank:
    return Rank(int(goes_first(state, combatant)), roll.kept)  # W-14


def goes_first(state: State, combatant: Combatant) -> bool:
    return sheet.build(state, combatant).goes_first


def has_action_left(combatant: Combatant) -> bool:
    return combatant.meter(sheet.ACTIONS).value > 0
