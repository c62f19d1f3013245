"""Initiative, how a turn begins, and when a turn is spent."""

from rollkeeper.core.combatants import meters
from rollkeeper.core.model.data import ANNOUNCED, Combatant, Rank, Roll
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.wanderer import abilities, actions, sheet
from rollkeeper.systems.wanderer.combatants import is_down

_NO_EVENTS: Events = iter(())


def initiative_roll(state: State, combatant: Combatant, tiebreak: bool) -> Roll:
    first = [trait.name for trait in sheet.build(state, combatant).passives if trait.does("go-first")]
    return Roll(combatant.id, "initiative", 100, why=tuple(first))


def rank(state: State, combatant: Combatant, roll: Roll) -> Rank:
    return Rank(int(goes_first(state, combatant)), roll.kept)  # W-14


def goes_first(state: State, combatant: Combatant) -> bool:
    return sheet.build(state, combatant).goes_first


def upkeep(context: Context, combatant: Combatant) -> Events:
    """Looks for a stun or a wind-up. A forecast asks at every turn, so finding neither makes no generator."""
    if context.state.effects:
        for effect in context.state.effects.values():
            if ANNOUNCED in effect.tags and not is_down(combatant):
                return _lose_turn_or_land(context, combatant)
    return _NO_EVENTS


def _lose_turn_or_land(context: Context, combatant: Combatant) -> Events:
    state = context.state
    if abilities.is_stunned(state, combatant):
        yield from meters.change(combatant, sheet.ACTIONS, -combatant.meter(sheet.ACTIONS).value)
        yield Logged(f"{combatant.mention} is stunned, and loses this turn.", "result", (combatant.id,))
    elif effect := abilities.winding_up(state, combatant):
        yield from actions.land(context, combatant, effect)


def has_action_left(combatant: Combatant) -> bool:
    return combatant.meter(sheet.ACTIONS).value > 0
