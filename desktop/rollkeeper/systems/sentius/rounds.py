"""Initiative, which is rolled again each round, and the surprise round before it."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core import initiative, meters, names, turns
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import ExchangeClosed, ExchangeSet, Logged, OrderSet, Ranked, RollSet
from rollkeeper.core.model import Combatant, Rank, Roll
from rollkeeper.core.state import State
from rollkeeper.core.table import Events, Table
from rollkeeper.systems.sentius import checks, fighter, wounds
from rollkeeper.systems.sentius.tables import RULES

TIE_CHAIN = ("Quickness", "Intuition", "Agility")


def initiative_roll(combatant: Combatant) -> Roll:
    """With no die on the sheet, the largest stands in, so that any result can be typed."""
    die = fighter.sheet(combatant).initiative_die
    return checks.plain_dice(combatant.id, "initiative", die or RULES.dice[-1], 1, *["die unknown"] * (not die))


def rank(state: State, combatant: Combatant, die: int | None) -> Rank:
    """The last tie-break is the order of joining, so the engine never asks for a re-roll (SEN-4)."""
    own = fighter.sheet(combatant)
    score = None if die is None else die + own.initiative_bonus * fighter.rules(state).adds_initiative_bonus
    return Rank(
        0, score, (own.initiative_bonus, *map(own.bonus, TIE_CHAIN), int(not fighter.is_npc(combatant)), -combatant.id)
    )


def refit_initiative(state: State, combatant: Combatant) -> Events:
    """After the host has given a sheet its Initiative die."""
    for exchange, index, roll in list(state.owed_rolls()):
        if exchange.kind in initiative.KINDS and roll.who == combatant.id:
            yield RollSet(exchange.id, index, initiative_roll(combatant))


def began(table: Table) -> Events:
    state = table.state
    if late := initiative.open_exchange(state, initiative.ARRIVAL):
        yield ExchangeClosed(late.id)
    for each in state.combatants.values():
        yield from meters.fill(each, fighter.ACTIONS)
    yield from initiative.ask_everyone(table)
    asked = initiative.open_exchange(state, initiative.FIRST)
    assert asked is not None
    # The fallen roll nothing. They keep a place, since someone may drown or be healed.
    yield from [Ranked(each.id, rank(state, each, None)) for each in state.combatants.values() if fighter.is_down(each)]
    if rolls := tuple(roll for roll in asked.rolls if fighter.standing(state, roll.who)):
        yield ExchangeSet(replace(asked, rolls=rolls))


def ended(table: Table) -> Events:
    state = table.state
    for each in reversed(state.combatants.values()):
        is_flying = each.sheet["vehicle"] == "aircraft" and not fighter.is_down(each)
        # Those who were ambushed had no turn in which to move.
        if is_flying and state.round and each.facts.get(fighter.MOVED_IN) != state.round:
            yield from wounds.ask_crash_check(state, each, ", as it has not moved this round")


def ambush(table: Table, ambushers: Sequence[int]) -> Events:
    """SEN-5: round 0, in the order named."""
    state = table.state
    if initiative.has_started(state):
        raise Refusal("An ambush comes before initiative. `battle` begins a new battle.")
    if not (ready := tuple(who for who in ambushers if turns.takes_turns(state, table.system, state.combatants[who]))):
        raise Refusal("None of them can take a turn.")
    yield OrderSet(ready)
    yield Logged("Surprise round", "round")
    yield Logged(f"An ambush, by {names.listing(map(state.name, ready))}.", "result", ready)
    yield from turns.begin_from(table, 0)
