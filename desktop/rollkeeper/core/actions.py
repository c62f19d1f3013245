"""Taking a turn: declaring an action, giving its kept dice, and passing the turn on."""

from collections.abc import Mapping, Sequence

from rollkeeper.core import dice, exchanges, names, rerolls, turns
from rollkeeper.core.display import Action
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import Logged
from rollkeeper.core.model import Combatant
from rollkeeper.core.table import Events, Table


def next_turn(table: Table) -> Events:
    yield from exchanges.move_on(table)
    yield from turns.end_turn(table)


def give_turn(table: Table, who: int) -> Events:
    yield from exchanges.move_on(table)
    yield from turns.give_turn(table, who)


def make_ready(table: Table) -> Events:
    """What the short forms do first: they end the last turn if its action is spent."""
    yield from exchanges.move_on(table)
    if table.speaker is None and turns.is_spent(table.state, table.system):
        yield from turns.end_turn(table)


def actor(table: Table) -> Combatant:
    if table.speaker is not None:
        return table.state.combatants[table.speaker]
    turns.require_started(table.state)
    if table.state.actor is None:
        raise Refusal("It is nobody's turn. `next` begins one.")
    return table.state.actor


def act(table: Table, action: str, target: int | None, options: Mapping[str, str] | None = None) -> Events:
    """Declares an action. The caller has cleared the way, with `move_on` or `make_ready`."""
    aimed_at = None if target is None else table.state.combatants[target]
    yield from table.system.act(table, actor(table), action, aimed_at, options or {})


def spare_actions(table: Table) -> list[Action]:
    """What whoever's turn it is can still do after their main action."""
    current = table.state.actor
    if current is None or table.system.is_down(current):
        return []
    return [each for each in table.system.actions(table.state, current) if each.spare and not each.refusal]


def keep_dice(table: Table, results: Sequence[int]) -> Events:
    """The kept dice of the open exchange, in the order shown. Resolves it if they complete it."""
    state = table.state
    exchange = exchanges.current(state) if table.live and state.exchanges else state.blocking
    if exchange is None:
        raise Refusal("No attack is open for those dice. Name the target first, as in `g2 17 4`.")
    places = [index for index, roll in enumerate(exchange.rolls) if not roll.locked]
    if len(results) != len(places):
        places = [index for index in places if exchange.rolls[index].owed]
    if len(results) > len(places):
        wanted = names.counted(len(places), "number")
        raise Refusal(f"The open exchange takes {wanted}, not {len(results)}. {dice.who_owes(state)}".strip())
    for index, result in zip(places, results, strict=False):
        yield from dice.keep(table, exchange.id, index, result)
    if not state.exchanges[exchange.id].complete:
        for index, result in zip(places, results, strict=False):
            roll = exchange.rolls[index]
            yield Logged(f"{state.name(roll.who)} has {result} for {roll.purpose}.", "dice", (roll.who,))
    yield from exchanges.resolve_if_complete(table, exchange.id)


def enter_dice(table: Table, exchange_id: int, index: int, numbers: Sequence[int]) -> Events:
    """What is typed or clicked into one roll. A lone number is the kept die, or the successes."""
    roll = table.state.exchanges[exchange_id].rolls[index]
    if len(numbers) == 1 and (roll.owed == roll.count > 1 or not roll.owed or (roll.pool and not roll.dice)):
        yield from dice.keep(table, exchange_id, index, numbers[0])
        yield Logged(f"{table.state.name(roll.who)} has {numbers[0]} for {roll.purpose}.", "dice", (roll.who,))
    else:
        yield from dice.add(table, exchange_id, index, numbers)
    yield from exchanges.resolve_if_complete(table, exchange_id)


def roll_dice(table: Table, exchange_id: int, indexes: Sequence[int]) -> Events:
    """The app rolls these, and resolves the exchange if that completes it."""
    for index in indexes:
        yield from dice.roll_for(table, exchange_id, index)
    yield from exchanges.resolve_if_complete(table, exchange_id)


def reroll(table: Table, who: int, die: int | None) -> Events:
    """A re-roll, with the new result at once if the die is known."""
    yield from table.system.reroll(table, table.state.combatants[who], die)
    if die is not None and (found := rerolls.rerollable(table.state, who)):
        yield from exchanges.resolve_if_complete(table, found[0].id)


def answer(table: Table, value: str) -> Events:
    """Answers the open question, and resolves its exchange if nothing else is owed."""
    asking = next((e for e in table.state.stack if any(q.answer is None for q in e.questions)), None)
    yield from dice.answer(table, value)
    if asking is not None:
        yield from exchanges.resolve_if_complete(table, asking.id)
