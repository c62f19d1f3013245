"""Initiative, which is d10 + Mobility. Without a Mobility the die stands alone until the next turn asks for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rollkeeper.core.model import wording
from rollkeeper.core.model.data import Combatant, Exchange, Rank, Roll
from rollkeeper.core.model.events import ExchangeSet, FactSet, Logged, Ranked
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.model.state import State
from rollkeeper.core.play import declarations
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.turns import advance, order, whose_turn
from rollkeeper.systems.sdn import tables
from rollkeeper.systems.sdn.missing import MISSING, Gap
from rollkeeper.systems.sdn.sheet import Stats
from rollkeeper.systems.sdn.tables import MOBILITY

KIND = "mobility"
_ASKED = "asked-mobility"  # This fact keeps a cancelled question from being put again.
_NO_MOBILITY = -1  # This is the tie-break of a rank that the die alone gave.


@dataclass
class Asked(Payload):
    whom: list[int]


def initiative_roll(state: State, combatant: Combatant, tiebreak: bool) -> Roll:
    mobility = Stats.of(state, combatant).score(MOBILITY)
    why = () if mobility is None else (tables.signed(mobility),)
    return Roll(combatant.id, "initiative", tables.SIDES, why=why, tally="each")


def rank(state: State, combatant: Combatant, die: int | None) -> Rank:
    """Gives a rank that equals no other. The rules have no re-roll, so the Dispatcher orders any tie (SDN-8)."""
    mobility = Stats.of(state, combatant).score(MOBILITY)
    tiebreak = _NO_MOBILITY if mobility is None else mobility
    return Rank(0, None if die is None else die + (mobility or 0), (tiebreak, -combatant.id))


def _die(combatant: Combatant) -> int | None:
    own = combatant.rank
    return None if own is None or own.score is None else own.score - max(0, own.tiebreaks[0])


def ask_for_mobility(context: Context, combatant: Combatant) -> Events:
    state = context.state
    placed = (state.combatants[who] for who in state.order)
    lacking = sorted(c.id for c in placed if MOBILITY not in c.sheet and _ASKED not in c.facts and _die(c) is not None)
    if lacking and state.blocking is None:
        yield from (FactSet(who, _ASKED, True) for who in lacking)
        exchange = Exchange(state.next_id, KIND, data=Asked(lacking).stored())
        yield ExchangeSet(MISSING.ask(state, exchange, [Gap(who, MOBILITY) for who in lacking]))


def review(state: State, exchange: Exchange) -> Exchange | None:
    whom = [who for who in Asked.of(exchange).whom if who in state.order]
    return MISSING.ask(state, Asked(whom).into(exchange), [Gap(who, MOBILITY) for who in whom]) if whom else None


def summarise(state: State, exchange: Exchange) -> Summary:
    return Summary("Initiative adds Mobility", "Cancel leaves the order as the dice gave it.")


def _sort_key(combatant: Combatant) -> tuple[int, ...]:
    own = combatant.rank
    return () if own is None or own.score is None else (own.score, *own.tiebreaks)


def _move_in_order(state: State, whom: Sequence[int]) -> Events:
    """Ranks these combatants again and moves only them, so that the Dispatcher's own changes to the order stand."""
    placed = [state.combatants[who] for who in state.order if who not in whom]
    for combatant in (state.combatants[who] for who in whom):
        yield Ranked(combatant.id, rank(state, combatant, _die(combatant)))
        lower = (place for place, other in enumerate(placed) if _sort_key(other) < _sort_key(combatant))
        placed.insert(next(lower, len(placed)), combatant)
    yield from order.rearrange(state, tuple(each.id for each in placed), whom)
    seen = tuple(who for who in state.order if not state.marks_of(who).hidden)
    yield Logged(f"With Mobility, the order is {wording.listing(map(state.mention, seen))}.", "result", seen)


def catch_up(context: Context) -> Events:
    """Moves a latecomer whose Mobility was given in some other way before the next turn could ask for it."""
    state = context.state

    def is_behind(each: Combatant) -> bool:
        was_bare = each.rank is not None and each.rank.tiebreaks[0] == _NO_MOBILITY and _die(each) is not None
        return was_bare and MOBILITY in each.sheet and _ASKED not in each.facts

    if whom := [who for who in state.order if who not in state.acting and is_behind(state.combatants[who])]:
        yield from _move_in_order(state, whom)
        yield from order.pass_over_late(state, whom)


def resolve(context: Context, exchange: Exchange) -> Events:
    state, whom, before = context.state, Asked.of(exchange).whom, context.state.order
    yield from _move_in_order(state, whom)
    done = whose_turn.progress(state).done
    last_gone = max((place for place, who in enumerate(state.order) if who in done), default=0)
    yield from order.pass_over_late(state, [who for who in state.order[:last_gone] if who in whom])
    # The question came before the turn's first action, so whoever now stands earlier goes first.
    ahead = whose_turn.waiting(state)
    if state.in_phase:  # The new order may give other neighbours, but a phase in which someone has acted goes on.
        begins_again = state.order != before and not any(declarations.made_by(state, who) for who in state.acting)
    else:
        begins_again = state.turn is None or bool(ahead and state.order.index(ahead[0]) < state.order.index(state.turn))
    if begins_again:
        yield from advance.step_aside(context)
        yield from advance.begin_next(context)
