"""Initiative, and what happens as a turn begins and ends."""

from rollkeeper.core.model.data import Combatant, Effect, Rank, Roll
from rollkeeper.core.model.events import FactSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import (
    Context,
    Events,
)
from rollkeeper.systems.sonder import (
    conditions,
    rolls,
    sheet,
)

_SPRINTS_BEFORE_SLOWED = 3


def initiative_roll(state: State, combatant: Combatant, tiebreak: bool) -> Roll:
    if tiebreak:
        return Roll(combatant.id, "initiative", rolls.SIDES)
    return sheet.loadout(combatant).pool("General", "Dexterity").roll(combatant.id, "initiative")


def rank(state: State, combatant: Combatant, roll: Roll) -> Rank:
    return Rank(0, rolls.successes(roll) if roll.pool else roll.kept)


def clear_turn_facts(context: Context, combatant: Combatant) -> Events:
    yield from [FactSet(combatant.id, fact, None) for fact in sheet.THIS_TURN if fact in combatant.facts]


def upkeep_before_turn(context: Context, combatant: Combatant) -> Events:
    yield FactSet(combatant.id, sheet.TURNS, sheet.turn_number(combatant) + 1)


def _break_charges(combatant: Combatant) -> Events:
    """Drops each charge that this turn did not add to (S-14)."""
    last = combatant.facts.get(sheet.CHARGED_ON, {})
    for name in list(combatant.facts[sheet.CHARGED]):
        if last.get(name) != sheet.turn_number(combatant):
            rest = {other: turns for other, turns in combatant.facts[sheet.CHARGED].items() if other != name}
            yield FactSet(combatant.id, sheet.CHARGED, rest or None)
            yield Logged(f"{combatant.mention} loses the charge of {name}.", "note", (combatant.id,))


def turn_ended(context: Context, combatant: Combatant) -> Events:
    yield from clear_turn_facts(context, combatant)
    if sheet.CHARGED in combatant.facts and sheet.rule(context.state, "charge") == "broken":
        yield from _break_charges(combatant)
    if combatant.facts.get(sheet.SPRINTS, (0, 0))[1] >= _SPRINTS_BEFORE_SLOWED:
        yield FactSet(combatant.id, sheet.SPRINTS, None)
        yield from conditions.gain(context.state, combatant, Effect(0, conditions.SLOWED, (), combatant.id, "turn-end"))
        yield Logged(f"{combatant.mention} is Slowed, after sprinting three turns in a row.", "note", (combatant.id,))
