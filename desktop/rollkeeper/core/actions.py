"""Taking a turn: declaring an action, giving its kept dice, and passing the turn on."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from rollkeeper.core import dice, exchanges, initiative, names, order, rerolls, turns, whose_turn
from rollkeeper.core.display import Action
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import Logged, RollSet
from rollkeeper.core.model import Combatant, Roll
from rollkeeper.core.table import Events, Table


def next_turn(table: Table) -> Events:
    yield from exchanges.move_on(table)
    if table.state.round and initiative.can_start(table.state):
        yield from initiative.start(table)  # This round's initiative was cancelled, and nothing else can come next.
    else:
        yield from turns.end_turn(table)


def give_turn(table: Table, who: int) -> Events:
    yield from exchanges.move_on(table)
    yield from order.give_turn(table, who)


def delay(table: Table, who: int | None, after: int | None = None) -> Events:
    """With no name, whoever is to act now."""
    whose_turn.require_started(table.state)
    yield from (make_ready if who is None else exchanges.move_on)(table)
    yield from order.delay(table, actor(table).id if who is None else who, after)


def place(table: Table, who: int, after: int | None) -> Events:
    if who == table.state.turn:
        yield from exchanges.move_on(table)
    yield from order.place(table, who, after)


def make_ready(table: Table) -> Events:
    """What the short forms do first: they end the last turn if its action is spent."""
    yield from exchanges.move_on(table)
    if table.speaker is None and whose_turn.is_spent(table.state, table.system):
        yield from turns.end_turn(table)
        if not table.state.order:
            raise Refusal("That was the round's last turn. Type `next`, and roll initiative for the new round.")


def actor(table: Table) -> Combatant:
    if table.speaker is not None:
        return table.state.combatants[table.speaker]
    whose_turn.require_started(table.state)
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


def _numbers_taken(roll: Roll) -> int:
    return (roll.owed or roll.count) if roll.tally == "each" else 1


def keep_dice(table: Table, results: Sequence[int]) -> Events:
    """The numbers of the open exchange, in the order shown. Resolves it if they complete it."""
    state = table.state
    exchange = exchanges.current(state) if table.live and state.exchanges else state.blocking
    if exchange is None:
        raise Refusal("No attack is open for those dice. Name the target first, as in `g2 17 4`.")
    rolls, left = exchange.rolls, list(results)
    places = [index for index, roll in enumerate(rolls) if not roll.locked]
    if table.system.numbers_run_on or len(left) != sum(_numbers_taken(rolls[index]) for index in places):
        places = [index for index in places if rolls[index].owed]
    questions = list(takewhile(lambda q: q.kind == "number", (q for q in exchange.questions if q.answer is None)))
    wanted = sum(_numbers_taken(rolls[index]) for index in places) + len(questions)
    if len(left) > wanted and not (wanted and table.system.numbers_run_on):
        takes = names.counted(wanted, "number")
        raise Refusal(f"The open exchange takes {takes}, not {len(left)}. {dice.who_owes(state)}".strip())
    if len(left) == 1 and places and questions and left[0] not in dice.possible_results(roll := rolls[places[0]]):
        raise Refusal(
            f"{left[0]} cannot be {state.name(roll.who)}'s {roll.purpose} roll, which comes first. "
            f'If it is for "{questions[0].prompt}", type `answer {left[0]}`.'
        )
    kept = []
    for index in takewhile(lambda _: bool(left), places):
        roll, taken = rolls[index], _numbers_taken(rolls[index])
        if roll.tally == "each":
            yield from [] if roll.owed else [RollSet(exchange.id, index, replace(roll, dice=(), result=None))]
            yield from dice.add(table, exchange.id, index, left[:taken])
        else:
            yield from dice.keep(table, exchange.id, index, left[0])
            kept.append(_has(table, roll, left[0]))
        del left[:taken]
    for _ in questions[: len(left)]:
        yield from dice.answer(table, str(left.pop(0)), exchange.id)
    if not state.exchanges[exchange.id].complete:
        yield from kept
    yield from exchanges.resolve_if_complete(table, exchange.id)
    if left and state.blocking is None:
        raise Refusal(f"Nothing more is owed, so {names.listing(map(str, left))} would be left over.")
    if left:
        yield from keep_dice(table, left)


def _has(table: Table, roll: Roll, result: int) -> Logged:
    return Logged(f"{table.state.name(roll.who)} has {result} for {roll.purpose}.", "dice", (roll.who,))


def enter_dice(table: Table, exchange_id: int, index: int, numbers: Sequence[int]) -> Events:
    """What is typed or clicked into one roll. A lone number is the kept die, the total, or the successes."""
    roll = table.state.exchanges[exchange_id].rolls[index]
    is_whole = roll.owed == roll.count > 1 or not roll.owed or (roll.pool and not roll.dice)
    if len(numbers) == 1 and is_whole and roll.tally != "each":
        yield from dice.keep(table, exchange_id, index, numbers[0])
        yield _has(table, roll, numbers[0])
    else:
        yield from dice.add(table, exchange_id, index, numbers)
    yield from exchanges.resolve_if_complete(table, exchange_id)


def roll_dice(table: Table, exchange_id: int, indexes: Sequence[int]) -> Events:
    """The app rolls these, and resolves the exchange if that completes it."""
    for index in indexes:
        yield from dice.roll_for(table, exchange_id, index)
    yield from exchanges.resolve_if_complete(table, exchange_id)


def roll_for_all(table: Table, whom: Container[int]) -> Events:
    """Whatever these owe, and whatever that leads them to owe. A script resolves for itself."""
    state = table.state
    while owed := [(e.id, i) for e, i, roll in state.owed_rolls() if roll.who in whom and not roll.unsized]:
        exchange_id = owed[0][0]
        for index in (index for own, index in owed if own == exchange_id):
            yield from dice.roll_for(table, exchange_id, index)
        if table.live:
            yield from exchanges.resolve_if_complete(table, exchange_id)


def roll_for_npcs(table: Table) -> Events:
    npcs = {c.id for c in table.state.combatants.values() if not c.is_player}
    if not any(roll.who in npcs and not roll.unsized for _, _, roll in table.state.owed_rolls()):
        raise Refusal("No NPC owes any dice that Rollkeeper can roll.")
    yield from roll_for_all(table, npcs)


def reroll(table: Table, who: int, die: int | None) -> Events:
    """A re-roll, with the new result at once if the die is known."""
    yield from table.system.reroll(table, table.state.combatants[who], die)
    if die is not None and (found := rerolls.rerollable(table.state, who)):
        yield from exchanges.resolve_if_complete(table, found[0].id)


def answer(table: Table, value: str, exchange_id: int | None = None) -> Events:
    """Answers the open question, and resolves its exchange if nothing else is owed."""
    asking = dice.open_question(table.state, exchange_id)[0]
    yield from dice.answer(table, value, asking.id)
    yield from exchanges.resolve_if_complete(table, asking.id)
