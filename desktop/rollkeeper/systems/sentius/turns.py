"""Initiative, which is rolled again each round, and the surprise round before it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rollkeeper.core.combatants import meters
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Rank, Roll
from rollkeeper.core.model.events import Edited, ExchangeClosed, ExchangeSet, FactSet, Logged, Ranked, RollSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.turns import advance, initiative, whose_turn
from rollkeeper.systems.sentius import conditions, fighter, missing, rolls, wounds
from rollkeeper.systems.sentius.tables import RULES

TIE_CHAIN = ("Quickness", "Intuition", "Agility")


def initiative_roll(combatant: Combatant) -> Roll:
    """With no die on the sheet any result can be typed, but the app has nothing to roll."""
    die = fighter.sheet(combatant).initiative_die
    return replace(rolls.plain_dice(combatant.id, "initiative", die or RULES.dice[-1]), unsized=not die)


def rank(state: State, combatant: Combatant, die: int | None) -> Rank:
    """The last tie-break is the order of joining, so the engine never asks for a re-roll (SEN-4)."""
    own = fighter.sheet(combatant)
    score = None if die is None else die + own.initiative_bonus * fighter.rules(state).adds_initiative_bonus
    return Rank(
        0, score, (own.initiative_bonus, *map(own.bonus, TIE_CHAIN), int(not fighter.is_npc(combatant)), -combatant.id)
    )


def refit_initiative(state: State, combatant: Combatant, old_sheet: Mapping[str, Any]) -> Events:
    """After the host has given a sheet its Initiative die. As with any answer, a first one serves all of a kind."""
    if old_sheet["initiative_die"] is None and (die := combatant.sheet["initiative_die"]):
        alike = missing.alike(state, replace(combatant, sheet=dict(old_sheet)))
        others = [each for each in alike if each.id != combatant.id]
        yield from (Edited(each.id, each.name, each.side, {**each.sheet, "initiative_die": die}) for each in others)
        if others:
            yield Logged(f"The Initiative die is also {names.listing(each.name for each in others)}'s.", secret=True)
    for exchange, index, roll in list(state.owed_rolls()):
        if exchange.kind in initiative.KINDS and (fresh := initiative_roll(state.combatants[roll.who])) != roll:
            yield RollSet(exchange.id, index, fresh)


def arrived(state: State, combatant: Combatant) -> Events:
    """An aircraft that joins a battle has flown in, and its place in this round may have passed."""
    if state.round and combatant.sheet["vehicle"] == "aircraft":
        yield FactSet(combatant.id, fighter.MOVED_IN, state.round)


def began(context: Context) -> Events:
    state = context.state
    if late := initiative.open_exchange(state, initiative.ARRIVAL):
        yield ExchangeClosed(late.id)
    for each in state.combatants.values():
        yield from meters.fill(each, fighter.ACTIONS)
    yield from initiative.ask_everyone(context)
    asked = initiative.open_exchange(state, initiative.FIRST)
    assert asked is not None
    # The fallen roll nothing. They keep a place, since someone may drown or be healed.
    yield from [Ranked(each.id, rank(state, each, None)) for each in state.combatants.values() if fighter.is_down(each)]
    if rolls := tuple(roll for roll in asked.rolls if fighter.standing(state, roll.who)):
        yield ExchangeSet(replace(asked, rolls=rolls))


def ended(context: Context) -> Events:
    state = context.state
    for each in reversed(state.combatants.values()):
        is_flying = each.sheet["vehicle"] == "aircraft" and not fighter.is_down(each)
        crew = [each, *(c for c in fighter.riders(state, each) if conditions.find(state, c, conditions.DRIVING))]
        # Those who were ambushed, or are away, had no turn in which to move.
        had_a_turn = state.round and not any(state.marks_of(c.id).away for c in crew)
        if is_flying and had_a_turn and each.facts.get(fighter.MOVED_IN) != state.round:
            yield from wounds.ask_crash_check(state, each, ", as it has not moved this round")


def ambush(context: Context, ambushers: Sequence[int]) -> Events:
    """SEN-5: round 0, in the order named."""
    state = context.state
    if initiative.has_started(state):
        raise Refusal("An ambush comes before initiative. `battle` begins a new battle.")
    if not (
        ready := tuple(who for who in ambushers if whose_turn.takes_turns(state, context.system, state.combatants[who]))
    ):
        raise Refusal("None of them can take a turn.")
    yield from advance.begin_order(ready)
    yield Logged("Surprise round", "round")
    yield Logged(f"An ambush, by {names.listing(map(state.name, ready))}.", "result", ready)
    yield from advance.begin_next(context)
