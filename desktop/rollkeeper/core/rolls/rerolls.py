"""Paying to roll again, also just after the result."""

from rollkeeper.core.combatants import meters, records
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Exchange, Payment, Roll
from rollkeeper.core.model.events import (
    Declared,
    EffectEnded,
    ExchangeClosed,
    ExchangeSet,
    Logged,
    MeterChanged,
    OrderSet,
    Resolved,
    TurnSet,
)
from rollkeeper.core.model.state import State
from rollkeeper.core.rolls import dice
from rollkeeper.core.ruleset.system import Context, Events


def _made_in(exchange: Exchange, who: int) -> Roll | None:
    return next((roll for roll in exchange.rolls if roll.who == who and not (roll.owed or roll.locked)), None)


def _rolled_since(state: State, result: Resolved) -> list[Roll]:
    """Lists the rolls that reopening a result would throw away: its follow-up's, or its late defenders'."""
    undone = {back.exchange for back in result.reversal if isinstance(back, ExchangeClosed)}
    undone |= {back.exchange.id for back in result.reversal if isinstance(back, ExchangeSet)}
    rolls = (roll for exchange in state.stack if exchange.id in undone for roll in exchange.rolls)
    begun = [roll for roll in rolls if not roll.locked and (roll.dice or roll.result is not None)]
    # Dice that the app throws by itself are no loss.
    return [roll for roll in begun if state.combatants[roll.who].is_player or not records.app_rolls_for_npcs(state)]


def _can_be_reversed(state: State, result: Resolved) -> bool:
    """Says whether all that a result did still stands, although other results of the phase have come since."""
    involved = {roll.who for roll in result.exchange.rolls}
    for back in result.reversal:
        match back:
            case ExchangeClosed() if back.exchange not in state.exchanges:
                return False
            case MeterChanged() if (
                back.who not in state.combatants
                or meters.room(state.combatants[back.who], back.meter, back.by) != back.by
            ):
                return False
            case EffectEnded() if back.effect not in state.effects:
                return False
            case Declared() if (
                back.who not in involved
                and state.declarations.get(back.who, ())[-1:]
                and state.declarations[back.who][-1].status == "made"
            ):
                return False  # Someone whose attack it withdrew has acted again.
            case OrderSet() | TurnSet():
                return False
    return involved <= state.combatants.keys()


def _latest_result(state: State, who: int) -> tuple[Resolved, Roll] | None:
    """Finds the result that someone could still take back: the last of all, or in a phase their own last."""
    if not state.in_phase:
        roll = _made_in(state.last.exchange, who) if state.last and state.last_is_fresh else None
        return (state.last, roll) if state.last and roll else None
    for result in reversed(state.results):
        if roll := _made_in(result.exchange, who):
            is_reopened = result.exchange.id in state.exchanges and not state.exchanges[result.exchange.id].aside
            return (result, roll) if not is_reopened and _can_be_reversed(state, result) else None
    return None


def rerollable(state: State, who: int) -> tuple[Exchange, Roll] | None:
    """Finds the roll that someone has just made, in the result of a moment ago or in an open exchange."""
    still_open = next(((exchange, roll) for exchange in state.stack if (roll := _made_in(exchange, who))), None)
    found = None if still_open and state.in_phase else _latest_result(state, who)
    return (found[0].exchange, found[1]) if found and not _rolled_since(state, found[0]) else still_open


def mistaken_die(state: State, who: int) -> int | None:
    """Returns a pasted die that went to the follow-up, but may have been meant as a re-roll of the result before."""
    match _rolled_since(state, found[0]) if (found := _latest_result(state, who)) else []:
        case [Roll(from_chat=True, dice=(die,)) as roll] if roll.who == who:
            return die
        case _:
            return None


def reroll(context: Context, who: int, die: int | None, meter: str, label: str) -> Events:
    """Pays one from `meter` to replace a roll with a single die; with no `die`, that die is now owed."""
    state = context.state
    combatant = state.combatants[who]
    latest, found = _latest_result(state, who), rerollable(state, who)
    if latest is not None and die is not None and die == mistaken_die(state, who):
        found = latest[0].exchange, latest[1]
    if found is None:
        raise Refusal(f"{combatant.name} has no roll to re-roll: it must be one that they have just made.")
    exchange, roll = found
    faces = () if die is None else (die,)
    dice.check_faces(roll, faces)
    yield from context.forbid(None if combatant.meter(meter).value else f"{combatant.name} has no {label} left.")

    reversal = latest[0].reversal if latest and exchange is latest[0].exchange else ()
    yield from reversal
    exchange = state.exchanges[exchange.id]
    assert roll.kept is not None
    replaced = (*roll.replaced, roll.kept)
    again = Roll(who, roll.purpose, roll.sides, why=(label,), dice=faces, replaced=replaced, data=roll.data)
    paid = Payment(who, meter, meters.room(combatant, meter, -1))
    yield from meters.change(combatant, meter, -1)
    exchange = exchange.with_roll(exchange.rolls.index(roll), again)
    yield ExchangeSet(exchange.with_cost((*exchange.paid, paid), exchange.facts_before))
    if context.quiet:
        return
    outcome = f"re-rolls the {roll.kept}" if die is None else f"the {roll.kept} becomes {die}"
    taken_back = " The last result is taken back." if reversal else ""
    yield Logged(
        f"{combatant.mention} spends {label}: {outcome}.{taken_back}", "action", (who,), retracts=bool(reversal)
    )
