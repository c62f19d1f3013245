"""Initiative, how a turn begins, and when a turn is spent."""

from rollkeeper.core.combatants import meters
from rollkeeper.core.model.data import Combatant, Rank, Roll
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.wanderer import abilities, actions, sheet
from rollkeeper.systems.wanderer.combatants import is_down


def initiative_roll(state: State, combatant: Combatant, tiebreak: bool) -> Roll:
    first = [trait.name for trait in sheet.build(state, combatant).passives if trait.does("go-first")]
    return Roll(combatant.id, "initiative", 100, why=tuple(first))


def rank(state: State, combatant: Combatant, roll: Roll) -> Rank:
    return Rank(int(goes_first(state, combatant)), roll.kept)  # W-14


def goes_first(state: State, combatant: Combatant) -> bool:
    return sheet.build(state, combatant).goes_first


def upkeep(context: Context, combatant: Combatant) -> Events:
    """Takes a stunned combatant's turn away, or lands what they have wound up."""
    state = context.state
    if not state.effects or is_down(combatant):
        return
    if abilities.is_stunned(state, combatant):
        yield from meters.change(combatant, sheet.ACTIONS, -combatant.meter(sheet.ACTIONS).value)
        yield Logged(f"{combatant.mention} is stunned, and loses this turn.", "result", (combatant.id,))
    elif effect := abilities.winding_up(state, combatant):
        yield from actions.land(context, combatant, effect)


def has_action_left(combatant: Combatant) -> bool:
    return combatant.meter(sheet.ACTIONS).value > 0
