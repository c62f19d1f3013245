"""Paying to roll again, also just after the result."""

from dataclasses import replace

from rollkeeper.core.combatants import meters
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Exchange, Payment, Roll
from rollkeeper.core.model.events import ExchangeClosed, ExchangeSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.rolls import dice
from rollkeeper.core.ruleset.system import Context, Events


def _made_in(exchange: Exchange, who: int) -> Roll | None:
    return next((roll for roll in exchange.rolls if roll.who == who and not (roll.owed or roll.locked)), None)


def _rolled_since(state: State) -> list[Roll]:
    """Lists the rolls that reopening the last result would throw away: its follow-up's, or its late defenders'."""
    reversal = state.last.reversal if state.last else ()
    undone = {back.exchange for back in reversal if isinstance(back, ExchangeClosed)}
    undone |= {back.exchange.id for back in reversal if isinstance(back, ExchangeSet)}
    rolls = (roll for exchange in state.stack if exchange.id in undone for roll in exchange.rolls)
    return [roll for roll in rolls if not roll.locked and (roll.dice or roll.result is not None)]


def _in_last(state: State, who: int) -> tuple[Exchange, Roll] | None:
    roll = _made_in(state.last.exchange, who) if state.last and state.last_is_fresh else None
    return (state.last.exchange, roll) if state.last and roll else None


def rerollable(state: State, who: int) -> tuple[Exchange, Roll] | None:
    """Finds the roll that someone has just made, in the result of a moment ago or in an open exchange."""
    if (found := _in_last(state, who)) and not _rolled_since(state):
        return found
    return next(((exchange, roll) for exchange in state.stack if (roll := _made_in(exchange, who))), None)


def mistaken_die(state: State, who: int) -> int | None:
    """Returns a pasted die that went to the follow-up, but may have been meant as a re-roll of the result before."""
    match _rolled_since(state) if _in_last(state, who) else []:
        case [Roll(from_chat=True, dice=(die,)) as roll] if roll.who == who:
            return die
        case _:
            return None


def reroll(context: Context, who: int, die: int | None, meter: str, label: str) -> Events:
    """Pays one from `meter` to replace a roll with a single die; with no `die`, that die is now owed."""
    state = context.state
    combatant = state.combatants[who]
    found = _in_last(state, who) if die is not None and die == mistaken_die(state, who) else rerollable(state, who)
    if found is None:
        raise Refusal(f"{combatant.name} has no roll to re-roll: it must be one that they have just made.")
    exchange, roll = found
    faces = () if die is None else (die,)
    dice.check_faces(roll, faces)
    yield from context.forbid(None if combatant.meter(meter).value else f"{combatant.name} has no {label} left.")

    reversal = state.last.reversal if state.last and exchange is state.last.exchange else ()
    yield from reversal
    exchange = state.exchanges[exchange.id]
    assert roll.kept is not None
    replaced = (*roll.replaced, roll.kept)
    again = Roll(who, roll.purpose, roll.sides, why=(label,), dice=faces, replaced=replaced, data=roll.data)
    paid = Payment(who, meter, meters.room(combatant, meter, -1))
    yield from meters.change(combatant, meter, -1)
    exchange = exchange.with_roll(exchange.rolls.index(roll), again)
    yield ExchangeSet(replace(exchange, paid=(*exchange.paid, paid)))
    outcome = f"re-rolls the {roll.kept}" if die is None else f"the {roll.kept} becomes {die}"
    taken_back = " The last result is taken back." if reversal else ""
    yield Logged(
        f"{combatant.mention} spends {label}: {outcome}.{taken_back}", "action", (who,), retracts=bool(reversal)
    )
