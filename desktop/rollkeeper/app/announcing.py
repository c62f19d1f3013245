"""What the host tells the raid after a step."""

from collections.abc import Sequence

from rollkeeper.core import exchanges, initiative, names, turns
from rollkeeper.core.state import State
from rollkeeper.core.system import RuleSystem
from rollkeeper.share import chat


def call(state: State, system: RuleSystem) -> str:
    """Who has to do something now."""
    exchange = state.blocking or initiative.open_exchange(state, initiative.FIRST, initiative.TIEBREAK)
    if exchange is not None:
        owed = [f"{state.name(r.who)} {system.describe_roll(r)}" for r in exchange.rolls if r.owed]
        if len(owed) > 4:
            return f"Waiting on {names.listing((state.name(r.who) for r in exchange.rolls if r.owed), most=6)}."
        return f"Roll: {', '.join(owed)}." if owed else f"{exchanges.brief(state, system, exchange).title}."
    if turns.winner(state, system) or state.actor is None:
        return ""
    following = turns.up_next(state, system) if turns.is_spent(state, system) else state.actor
    return f"Next: {following.name}." if following else ""


def result_line(results: Sequence[str], state: State, system: RuleSystem) -> str:
    return chat.one_message(results, call(state, system))


def result_lines(results: Sequence[str], state: State, system: RuleSystem) -> list[str]:
    """The whole result, over as many messages as it takes."""
    return chat.pack([*results, call(state, system)])
