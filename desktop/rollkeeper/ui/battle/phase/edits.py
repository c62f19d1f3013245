"""The commands behind the cells of the phase table."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.commands.line import run_line
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Declaration
from rollkeeper.core.play import actions, declarations, exchanges, phase_commands, tray
from rollkeeper.core.projections.phase_table import Line
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.core.ruleset.words import Words, quote, straighten


def declare(context: Context, line: Line, action: str, members: Sequence[int]) -> Events:
    """Puts another action or target in a line's place. The actor's own dice stay as they fell."""
    state = context.state
    before = declarations.pending(state, line.who) if line.exchange is None else None
    if (exchange := state.exchanges.get(line.exchange or 0)) is not None:
        if behind := declarations.behind(state, exchange):
            before = declarations.with_own_dice(behind[1], exchange, line.who)
        yield from exchanges.take_back(context, exchange)
    before = before or Declaration(action)
    options = before.options if action == before.action else {}
    now = replace(before, action=action, target=next(iter(members), None), at_mob=len(members) > 1, options=options)
    yield from phase_commands.carry_out(context, line.who, now)


def type_action(context: Context, line: Line, text: str) -> Events:
    """Takes an action's name, which keeps the line's target, or all that could follow `NAME:` in the command bar."""
    state = context.state
    known = {each.name: each for each in context.system.actions.available(state, state.combatants[line.who])}
    fitting = names.matches(text, list(known))
    if len(fitting) == 1 and known[fitting[0]].targeted and line.target is not None:
        yield from declare(context, line, fitting[0], [line.target])
        return
    if (exchange := state.exchanges.get(line.exchange or 0)) is not None:
        yield from exchanges.take_back(context, exchange)
    yield from run_line(context, f"{quote(line.name)}: {text}")


def type_target(context: Context, line: Line, text: str) -> Events:
    """Takes a target, and after it any dice."""
    words, first_new = Words(straighten(text)), context.state.next_id
    yield from declare(context, line, line.action or ATTACK, words.members(context.state))
    if words.rest:
        opened = next((key for key in context.state.exchanges if key >= first_new), None)
        yield from _give_dice(context, line, opened, words.dice())
    words.end()


def type_dice(context: Context, line: Line, text: str) -> Events:
    """Takes the numbers as the command bar would. Dice typed on a proposal accept it."""
    state, exchange_id = context.state, line.exchange
    if line.status == "proposed" and (proposal := declarations.pending(state, line.who)) is not None:
        yield from phase_commands.carry_out(context, line.who, replace(proposal, dice=(), result=None))
        opened = phase_commands.open_action(context, line.who)
        exchange_id = opened.exchange if opened else None
    numbers = names.read_dice(" ".join(word for word in text.split() if word != "v"), pool=False)
    yield from _give_dice(context, line, exchange_id, numbers)


def _give_dice(context: Context, line: Line, exchange_id: int | None, numbers: Sequence[int]) -> Events:
    state = context.state
    if exchange_id not in state.exchanges:
        raise Refusal(f"{state.name(line.who)} has nothing open for those dice. Give the action or its target first.")
    if line.exchange is None:  # The host has typed what chat may also show, so those dice must not count again.
        yield from tray.set_aside(context, line.who)
    with state.focused_on(exchange_id):
        yield from actions.keep_dice(context, numbers)
