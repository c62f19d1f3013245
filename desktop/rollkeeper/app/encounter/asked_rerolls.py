"""Re-rolls that players ask for in chat, before or after they roll again."""

from rollkeeper.app.encounter import declaring
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Declaration, Roll
from rollkeeper.core.model.events import ExchangeClosed
from rollkeeper.core.play import actions, engine
from rollkeeper.core.rolls import rerolls
from rollkeeper.core.ruleset.system import Context, Events


def _is_good(context: Context, value: int, sides: int) -> bool:
    return (2 * value > sides) != context.system.dice.rolls_under


def _last_roll(context: Context, who: int) -> Roll | None:
    rolls = (roll for result in reversed(context.state.results) for roll in result.exchange.rolls)
    return next((roll for roll in rolls if roll.who == who), None)


def is_second_try(context: Context, who: int, value: int) -> bool:
    """Says whether a die is a re-roll, although a follow-up could take it: it is a good die after a poor one."""
    roll = _last_roll(context, who)
    if roll is None or roll.kept is None:
        return False
    return _is_good(context, value, roll.sides) and not _is_good(context, roll.kept, roll.sides)


def owes_only_follow_ups(context: Context, who: int) -> bool:
    state = context.state
    opened = {back.exchange for each in state.results for back in each.reversal if isinstance(back, ExchangeClosed)}
    return all(exchange.id in opened for exchange, _, roll in state.owed_rolls() if roll.who == who)


def take(context: Context, who: int, label: str, *, die_follows: bool) -> Events:
    """Pays for a re-roll of someone's latest roll. Their next die, or one that waits in the tray, then fills it."""
    state = context.state
    if any(roll.who == who and roll.replaced for _, _, roll in state.owed_rolls()):
        return  # They have only asked twice.
    mistaken = None if die_follows else rerolls.mistaken_die(state, who)
    die = mistaken if mistaken is not None and is_second_try(context, who, mistaken) else None
    rolled = [e.id for e in state.exchanges.values() if any(roll.who == who and not roll.owed for roll in e.rolls)]
    try:
        with state.focused_on(max(rolled, default=None)):
            events = engine.attempt(context, lambda trying: actions.reroll(trying, who, die))
    except Refusal as refusal:
        yield from declaring.refuse(context, who, Declaration(label), str(refusal))
    else:
        yield from events
