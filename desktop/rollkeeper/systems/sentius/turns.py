"""Runs initiative, which is rolled again each round, and the surprise round before it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rollkeeper.core.combatants import meters, mobs
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model import wording
from rollkeeper.core.model.data import Combatant, Rank, Roll
from rollkeeper.core.model.events import Edited, ExchangeClosed, ExchangeSet, FactSet, Logged, OrderSet, Ranked, RollSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.ruleset.words import Words
from rollkeeper.core.turns import advance, initiative, whose_turn
from rollkeeper.systems.sentius import conditions, fighter, missing, rolls, wounds
from rollkeeper.systems.sentius.sheet import read_sheet
from rollkeeper.systems.sentius.tables import RULES

TIE_CHAIN = ("Quickness", "Intuition", "Agility")


def initiative_roll(state: State, combatant: Combatant, tiebreak: bool = False) -> Roll:
    """With no die on the sheet any result can be typed, but the app has nothing to roll."""
    die = fighter.sheet(combatant).initiative_die
    return replace(rolls.plain_dice(combatant.id, "initiative", die or RULES.dice[-1]), unsized=not die)


def rank(state: State, combatant: Combatant, roll: Roll | None) -> Rank:
    """Breaks the last tie by the order of joining, so that the engine never asks for a re-roll (SEN-4)."""
    own, score = fighter.sheet(combatant), roll.kept if roll else None
    if score is not None and fighter.rules(state).adds_initiative_bonus:
        score += own.initiative_bonus
    ties = (own.initiative_bonus, *map(own.bonus, TIE_CHAIN), int(not fighter.is_npc(combatant)), -combatant.id)
    return Rank(0, score, ties)


def refit_initiative(state: State, combatant: Combatant, old_sheet: Mapping[str, Any]) -> Events:
    """Follows the host's giving a sheet its Initiative die. As with any answer, a first one serves all of a kind."""
    if read_sheet(old_sheet).initiative_die is None and (die := fighter.sheet(combatant).initiative_die):
        kind = missing.kind_of(replace(combatant, sheet=dict(old_sheet)))
        others = [each for each in state.combatants.values() if each is not combatant and missing.kind_of(each) == kind]
        yield from (Edited(each.id, each.name, each.side, {**each.sheet, "initiative_die": die}) for each in others)
        if others:
            whom = wording.listing(each.mention for each in others)
            yield Logged(f"The Initiative die is also {whom}'s.", secret=True)
    for exchange, index, roll in list(state.owed_rolls()):
        if exchange.kind in initiative.KINDS and (fresh := initiative_roll(state, state.combatants[roll.who])) != roll:
            yield RollSet(exchange.id, index, fresh)


def turn_began(context: Context, combatant: Combatant) -> Events:
    stale = [fighter.USED] if fighter.is_down(combatant) else [fighter.USED, fighter.SUBDUED]
    yield from [FactSet(combatant.id, fact, None) for fact in stale if fact in combatant.facts]


def round_began(context: Context) -> Events:
    state = context.state
    if late := initiative.open_exchange(state, initiative.ARRIVAL):
        yield ExchangeClosed(late.id)
    for each in state.combatants.values():
        yield from meters.fill(each, fighter.ACTIONS)
    yield from initiative.ask_everyone(context)
    asked = initiative.open_exchange(state, initiative.FIRST)
    if asked is None:  # Sides take turns, so there is no initiative.
        if state.order and state.round == 1:  # The order of an ambush holds for the surprise round alone (P-1).
            yield OrderSet(tuple(state.combatants))
        return
    # The fallen roll nothing. They keep a place, since someone may drown or be healed.
    yield from [Ranked(each.id, rank(state, each, None)) for each in state.combatants.values() if fighter.is_down(each)]
    standing = (each for each in state.combatants.values() if not fighter.is_down(each))
    if rolls := tuple(initiative_roll(state, each) for each in mobs.one_of_each(state, standing)):
        yield ExchangeSet(replace(asked, rolls=rolls))


def round_ended(context: Context) -> Events:
    state = context.state
    for each in reversed(state.combatants.values()):
        is_flying = fighter.sheet(each).vehicle == "aircraft" and not fighter.is_down(each)
        crew = [each, *(c for c in fighter.riders(state, each) if conditions.find(state, c, conditions.DRIVING))]
        # Those who were ambushed, or are away, had no turn in which to move.
        had_a_turn = state.round and not any(state.marks_of(c.id).away for c in crew)
        if is_flying and had_a_turn and each.facts.get(fighter.MOVED_IN) != state.round:
            yield from wounds.ask_crash_check(state, each, ", as it has not moved this round")


def ambush(context: Context, words: Words) -> Events:
    """Begins the surprise round as round 0, in the order in which the ambushers are named (SEN-5)."""
    state, ambushers = context.state, words.whom(context.state)
    if initiative.has_started(state):
        raise Refusal("An ambush comes before initiative. `battle` begins a new battle.")
    ready = tuple(who for who in ambushers if whose_turn.takes_turns(state, context.system, state.combatants[who]))
    if not ready:
        raise Refusal("None of them can take a turn.")
    yield from advance.begin_order(ready)
    yield Logged("Surprise round", "round")
    yield Logged(f"An ambush, by {wording.listing(map(state.mention, ready))}.", "result", ready)
    yield from advance.begin_next(context)
