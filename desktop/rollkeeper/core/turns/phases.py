"""Phases, our house rule by which a side acts together: the setting, and who shares a phase."""

from dataclasses import replace

from rollkeeper.core.model.data import PARTY, Combatant
from rollkeeper.core.model.events import OrderSet, ProgressSet, Ranked
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events, RuleSystem
from rollkeeper.core.turns import whose_turn

RECORD = "phases"  # This record holds the mode and the side that goes first.
SIDES, NEIGHBOURS, OFF = MODES = "sides", "neighbours", "off"


def chosen(state: State) -> str:
    """Returns the mode that the next round will have."""
    return str(state.records.get(RECORD, [OFF])[0])


def in_force(state: State) -> str:
    """Returns the mode of this round, or before the first turn, the mode that it will have."""
    if state.order and state.progress is not None and state.progress.begun:
        return state.progress.phases or OFF
    return OFF if state.order and state.progress is None else chosen(state)


def title(state: State) -> str:
    """Names the current phase, as in `Players' phase`."""
    return title_for(state.combatants[state.acting[0]].side)


def title_for(side: str) -> str:
    if side == PARTY:
        return "Players' phase"
    return f"{side.capitalize()}' phase" if side.endswith("s") else f"{side.capitalize()}'s phase"


def by_sides(state: State, system: RuleSystem, listed: list[Combatant]) -> tuple[int, ...]:
    """Stands each side together (P-1), with the Swift first (P-2). Otherwise the order stays as listed."""
    named = state.records.get(RECORD, [SIDES, ""])[1]
    swift = {c.id for c in listed if system.turns.goes_first(state, c)}
    swift_sides = {c.side for c in listed if c.id in swift and not named}
    sides = list(dict.fromkeys(c.side for c in listed))
    sides.sort(key=lambda side: (side not in swift_sides, side != (named or PARTY)))
    # A mob has one place, which is that of its first member.
    places: dict[object, int] = {}
    for place, c in enumerate(listed):
        places.setdefault(state.mob_key(c.id), place)
    return tuple(
        c.id
        for c in sorted(listed, key=lambda c: (sides.index(c.side), c.id not in swift, places[state.mob_key(c.id)]))
    )


def place_in_side(state: State, system: RuleSystem, who: int) -> int | None:
    """Returns whom a late arrival follows: the last of their side, or of its Swift. A new side goes last."""
    arrival = state.combatants[who]
    allies = [c for c in map(state.combatants.__getitem__, state.order) if c.side == arrival.side]
    if not allies:
        return state.order[-1] if state.order else None
    if not system.turns.goes_first(state, arrival):
        return allies[-1].id
    if swift := [c.id for c in allies if system.turns.goes_first(state, c)]:
        return swift[-1]
    place = state.order.index(allies[0].id)
    return state.order[place - 1] if place else None


def arrange_round(context: Context) -> Events:
    """Puts the chosen mode into force as a round's first turn is about to begin."""
    state, mode = context.state, chosen(context.state)
    if mode == SIDES and state.round:
        ranked = [c for c in state.combatants.values() if c.rank is not None]
        yield from (Ranked(c.id, None) for c in ranked)
        # An order that dice gave is forgotten. One that the host has changed under this mode stands.
        listed = list(state.combatants.values()) if ranked else state.lineup()
        if (order := by_sides(state, context.system, listed)) != state.order:
            yield OrderSet(order)
    if mode != OFF:
        yield ProgressSet(replace(whose_turn.progress(state), phases=mode))


def _allies_from(state: State, system: RuleSystem, order: tuple[int, ...]) -> list[int]:
    """Lists the first combatant and the allies who follow them, as far as the first enemy who parts them."""
    side, allies = state.combatants[order[0]].side, []
    for who in order:
        combatant = state.combatants[who]
        if combatant.side == side:
            allies.append(who)
        elif whose_turn.progress(state).phases == SIDES or whose_turn.takes_turns(state, system, combatant):
            break
    return allies


def group_of(state: State, system: RuleSystem, first: int) -> tuple[int, ...]:
    """Lists who begins a turn together with `first`, who is the next in the order."""
    progress = whose_turn.progress(state)
    if not progress.phases:
        return (first,)
    allies = _allies_from(state, system, state.order[state.order.index(first) :])
    return tuple(who for who in allies if who not in progress.done)


def group_around(state: State, system: RuleSystem, who: int) -> tuple[int, ...]:
    """Lists all who have their phase with someone, whether or not they have had it."""
    if not whose_turn.progress(state).phases:
        return (who,)
    place = state.order.index(who)
    return (
        *reversed(_allies_from(state, system, state.order[place::-1])[1:]),
        *_allies_from(state, system, state.order[place:]),
    )
