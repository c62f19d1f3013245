"""Settling the order: first rolls, tie-breaks and late arrivals."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rollkeeper.core.combatants import mobs
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model import wording
from rollkeeper.core.model.data import Combatant, Exchange, Rank, Roll
from rollkeeper.core.model.events import ExchangeClosed, ExchangeSet, Logged, OrderSet, Ranked, TurnSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.core.ruleset.system import Context, Events, RuleSystem
from rollkeeper.core.turns import advance, order, phases, whose_turn

FIRST, TIEBREAK, ARRIVAL = "initiative", "tie-break", "arrival"
KINDS = (FIRST, TIEBREAK, ARRIVAL)
REROLLS_TIES = "rerolls-ties"  # With this in its data, a late arrival's roll is made again on a full tie.
_TITLES = {FIRST: "Roll for initiative", TIEBREAK: "Tied: roll again", ARRIVAL: "Joining the battle"}


def open_exchange(state: State, *kinds: str) -> Exchange | None:
    return next((exchange for exchange in state.exchanges.values() if exchange.kind in kinds), None)


def has_started(state: State) -> bool:
    return state.is_under_way or open_exchange(state, *KINDS) is not None


def can_start(state: State) -> bool:
    """Says whether there is no order and nobody is rolling for one: before the battle, or after a cancelled roll."""
    return not state.order and open_exchange(state, *KINDS) is None


def summarise(exchange: Exchange) -> Summary:
    return Summary(_TITLES[exchange.kind])


def start(context: Context) -> Events:
    state = context.state
    if not can_start(state):
        raise Refusal("The battle has already started. `battle` begins a new one with the same party.")
    if not state.combatants:
        raise Refusal("There is nobody to roll initiative. Add someone first.")
    if state.round:
        yield from context.system.turns.round_began(context)
    if phases.chosen(state) == phases.SIDES:
        yield from begin_without_rolls(context)
    elif can_start(state):
        yield from ask_everyone(context)


def begin_without_rolls(context: Context) -> Events:
    """Begins a round in which each side is one phase, so that nobody rolls initiative."""
    state = context.state
    yield from forget(state)
    yield from _begin(context, phases.by_sides(state, context.system, list(state.combatants.values())))


def ask_everyone(context: Context) -> Events:
    """Asks for a whole new order, unless sides take turns."""
    if phases.chosen(context.state) == phases.SIDES:
        return
    yield from forget(context.state)
    yield from _ask(context, FIRST, context.state.combatants.values())
    yield Logged("Roll for initiative.", "action")


def forget(state: State) -> Events:
    if state.order:
        yield OrderSet(())
    yield from [Ranked(c.id, None) for c in state.combatants.values() if c.rank is not None]


def _is_rolling(state: State, who: int) -> bool:
    mob = state.mob(who)
    return any(roll.who in mob for e in state.exchanges.values() if e.kind in KINDS for roll in e.rolls)


def admit(context: Context, who: int) -> Events:
    """Finds a late arrival a place: with their mob, with their side (P-1), or by a roll."""
    state = context.state
    mates = [each for each in state.mob(who) if each != who]
    if mates and (rank := state.combatants[mates[0]].rank) is not None:
        yield Ranked(who, rank)
    if _is_rolling(state, who):
        return
    if placed := [each for each in state.order if each in mates]:
        yield from _seat_after(context, who, placed[-1])
    elif phases.in_force(state) == phases.SIDES:
        yield from _seat_after(context, who, phases.place_in_side(state, context.system, who))
    elif state.combatants[who].rank is None:
        yield from ask_late(context, who)
    if state.order and state.turn is None:
        yield from advance.begin_next(context)


def _seat_after(context: Context, who: int, after: int | None) -> Events:
    """Puts a late arrival into the order. They act at once if that place is in the current phase."""
    state, side = context.state, context.state.combatants[who].side
    yield from order.rearrange(state, whose_turn.placed(state.order, [who], after))
    is_own_phase = state.in_phase and state.combatants[state.acting[0]].side == side
    if is_own_phase and (after in state.acting or phases.in_force(state) == phases.SIDES):
        yield from advance.join_phase(context, who)
    else:
        yield from order.pass_over_late(state, [who])


def ask_late(context: Context, who: int) -> Events:
    """Asks one combatant for initiative: a late arrival, or someone who is to roll again."""
    state = context.state
    if not has_started(state):
        raise Refusal("The battle has not started. `start` asks everyone for initiative.")
    if phases.in_force(state) == phases.SIDES:
        raise Refusal("Sides take turns, so there is no initiative. `place` moves someone within their side.")
    if _is_rolling(state, who):
        raise Refusal(f"{state.name(who)} is already rolling for initiative.")
    yield from _ask(context, FIRST if open_exchange(state, FIRST) else ARRIVAL, [state.combatants[who]])
    yield Logged(f"{state.mention(who)} owes an initiative roll.", "dice", (who,))


def _ask(context: Context, kind: str, combatants: Iterable[Combatant]) -> Events:
    state = context.state
    rolls = tuple(
        context.system.turns.initiative_roll(state, c, kind == TIEBREAK) for c in mobs.one_of_each(state, combatants)
    )
    exchange = open_exchange(state, kind)
    exchange = exchange or Exchange(state.next_id, kind, aside=True, shared=0 if kind == ARRIVAL else None)
    yield ExchangeSet(replace(exchange, rolls=exchange.rolls + rolls))


def _rank(state: State, system: RuleSystem, kind: str, roll: Roll) -> Rank:
    combatant = state.combatants[roll.who]
    rank = system.turns.rank(state, combatant, roll)
    if kind == TIEBREAK and combatant.rank is not None:
        return replace(combatant.rank, tiebreaks=(*combatant.rank.tiebreaks, rank.score or 0))
    if kind == ARRIVAL:
        # The last tie-break is below any die and unlike anyone else's, so a late arrival loses a tie without rolling.
        return replace(rank, tiebreaks=(*rank.tiebreaks, -combatant.id))
    return rank


def _height(rank: Rank | None, depth: int) -> tuple[int, ...]:
    rank = rank or Rank(0, None)
    return (rank.tier, rank.score is not None, rank.score or 0, *rank.tiebreaks, *[0] * (depth - len(rank.tiebreaks)))


def _depth(ranks: Mapping[int, Rank]) -> int:
    return max((len(rank.tiebreaks) for rank in ranks.values()), default=0)


def _sorted(ranks: Mapping[int, Rank]) -> tuple[int, ...]:
    depth = _depth(ranks)
    return tuple(sorted(ranks, key=lambda who: (*_height(ranks[who], depth), -who), reverse=True))


def _ranks(state: State) -> dict[int, Rank]:
    return {c.id: c.rank for c in state.combatants.values() if c.rank is not None}


def forming(state: State, system: RuleSystem) -> dict[int, Rank]:
    """Returns the order that the dice so far would give, with each one's rank."""
    ranks = _ranks(state)
    if exchange := open_exchange(state, FIRST, TIEBREAK):
        for roll in exchange.rolls:
            ranks |= dict.fromkeys(state.mob(roll.who), _rank(state, system, exchange.kind, roll))
    return {who: ranks[who] for who in _sorted(ranks)}


def _tied(state: State) -> list[Combatant]:
    rollers = mobs.one_of_each(state, state.combatants.values())
    sharing = Counter(c.rank for c in rollers if c.rank is not None and c.rank.score is not None)
    return [c for c in rollers if c.rank is not None and sharing[c.rank] > 1]


def _tied_arrivals(context: Context, rolls: Sequence[Roll]) -> list[int]:
    state = context.state
    new = {roll.who: context.system.turns.rank(state, state.combatants[roll.who], roll) for roll in rolls}

    def is_tied(who: int, rank: Rank) -> bool:
        others = (other for each, other in (_ranks(state) | new).items() if each != who)
        return rank.score is not None and any(
            replace(other, tiebreaks=other.tiebreaks[: len(rank.tiebreaks)]) == rank for other in others
        )

    return [roll.who for roll in rolls if roll.data.get(REROLLS_TIES) and is_tied(roll.who, new[roll.who])]


def resolve(context: Context, exchange: Exchange) -> Events:
    state = context.state
    again = _tied_arrivals(context, exchange.rolls) if exchange.kind == ARRIVAL else []
    placed = [roll for roll in exchange.rolls if roll.who not in again]
    for roll in placed:
        rank = _rank(state, context.system, exchange.kind, roll)
        yield from (Ranked(who, rank) for who in state.mob(roll.who))
    if exchange.kind == ARRIVAL:
        if placed and not open_exchange(state, FIRST, TIEBREAK):
            yield from _seat(context, [state.combatants[roll.who] for roll in placed])
        for who in again:
            yield from _ask(context, ARRIVAL, [state.combatants[who]])
            yield Logged(f"{state.mention(who)} is tied, and rolls again.", "result", (who,))
    elif tied := _tied(state):
        yield from _ask(context, TIEBREAK, tied)
        text = f"{wording.listing(c.mention for c in tied)} are tied and roll again."
        yield Logged(text, "result", tuple(c.id for c in tied))
    else:
        yield from _settle(context)


def _settle(context: Context) -> Events:
    state = context.state
    ranked = _sorted(_ranks(state))
    places = {state.mob_key(who): place for place, who in reversed(list(enumerate(ranked)))}
    yield from _begin(context, tuple(sorted(ranked, key=lambda who: places[state.mob_key(who)])))


def _begin(context: Context, settled: tuple[int, ...]) -> Events:
    state = context.state
    yield from advance.begin_order(settled)
    if not context.quiet:
        shown = tuple(who for who in state.order if not state.marks_of(who).hidden)
        yield Logged(f"The order is {wording.listing(map(state.mention, shown))}.", "result", shown)
    if state.round == 0:
        yield TurnSet(None, 1)
        yield Logged("Round 1", "round")
    yield from advance.begin_next(context)


def _seat(context: Context, arrivals: Sequence[Combatant]) -> Events:
    state = context.state
    if not state.is_under_way:
        yield from _settle(context)
        return
    ranks = _ranks(state)
    heights = {who: _height(ranks.get(who), _depth(ranks)) for who in state.combatants}
    rerolled = [who for combatant in arrivals if combatant.id in state.order for who in state.mob(combatant.id)]
    for combatant in arrivals:
        mob = state.mob(combatant.id)
        others = [who for who in state.order if who not in mob]
        place = next((i for i, who in enumerate(others) if heights[who] < heights[combatant.id]), len(others))
        after = others[place - 1] if place else None
        if combatant.id in rerolled:
            yield from order.rearrange(state, whose_turn.placed(state.order, mob, after), mob)
        else:
            for who, before in zip(mob, [after, *mob], strict=False):
                yield from _seat_after(context, who, before)
        where = "first" if after is None else f"after {state.mention(after)}"
        yield Logged(f"{combatant.mention} goes {where} in the order.", "result", (combatant.id,))
    if state.turn is None:
        yield from advance.begin_next(context)
    else:
        yield from order.let_in(context, rerolled)


def start_now(context: Context) -> Events:
    """Stops waiting for initiative. Missing rollers go last, and the app rolls the tie-breaks."""
    state = context.state
    if can_start(state):
        yield from start(context)
        if state.order:
            return
    if not open_exchange(state, *KINDS):
        raise Refusal("Nobody owes an initiative roll.")
    while exchange := open_exchange(state, *KINDS):
        owing = tuple(roll.who for roll in exchange.rolls if roll.owed)
        listed = wording.listing(map(state.mention, owing))
        if exchange.kind == TIEBREAK:
            rolls = (
                replace(roll, dice=(*roll.dice, *map(context.roll_die, roll.owed_sizes))) for roll in exchange.rolls
            )
            exchange = replace(exchange, rolls=tuple(rolls))
            if owing:
                yield Logged(f"Rollkeeper rolls the tie-break for {listed}.", "dice", owing)
        elif owing:
            yield Logged(f"Placed last, without a roll: {listed}.", "note", owing)
        yield ExchangeClosed(exchange.id)
        yield from resolve(context, exchange)


def review(context: Context, exchange: Exchange) -> Events:
    """Drops the rolls of those who have left, and of anyone whom that leaves untied."""
    state = context.state
    wanted = {c.id for c in _tied(state)} if exchange.kind == TIEBREAK else set(state.combatants)
    rolls = tuple(roll for roll in exchange.rolls if roll.who in wanted)
    if exchange.kind != TIEBREAK and len(rolls) < len(exchange.rolls):
        # The member who was rolling for a mob may have left it behind.
        covered = {state.mob_key(roll.who) for e in state.exchanges.values() if e.kind in KINDS for roll in e.rolls}
        unranked = (c for c in state.combatants.values() if c.rank is None and state.marks_of(c.id).mob)
        left_behind = [c for c in mobs.one_of_each(state, unranked) if state.mob_key(c.id) not in covered]
        rolls += tuple(context.system.turns.initiative_roll(state, c, False) for c in left_behind)
    if not rolls:
        yield ExchangeClosed(exchange.id)
        if exchange.kind == TIEBREAK and _ranks(state):
            yield from _settle(context)
    elif rolls != exchange.rolls:
        yield ExchangeSet(replace(exchange, rolls=rolls))
