"""Taking a turn: declaring an action, giving its kept dice, and passing the turn on."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from rollkeeper.core.combatants import mobs
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Declaration, Roll
from rollkeeper.core.model.events import Logged, RollSet
from rollkeeper.core.play import declarations, exchanges
from rollkeeper.core.rolls import dice, rerolls
from rollkeeper.core.ruleset.display import Action
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.turns import advance, initiative, order, whose_turn


def next_turn(context: Context) -> Events:
    yield from exchanges.close_turn(context)
    if context.state.round and initiative.can_start(context.state):
        yield from initiative.start(context)  # This round's initiative was cancelled, and nothing else can come next.
    else:
        yield from advance.end_turn(context)


def give_turn(context: Context, who: int) -> Events:
    yield from exchanges.close_turn(context)
    yield from order.give_turn(context, who)


def delay(context: Context, who: int | None, after: int | None = None) -> Events:
    """Puts off a turn: the named combatant's, or with no name that of whoever is to act now."""
    whose_turn.require_started(context.state)
    yield from (make_ready if who is None else exchanges.move_on)(context)
    yield from order.delay(context, actor(context).id if who is None else who, after)


def place(context: Context, who: int, after: int | None) -> Events:
    if context.state.turn in context.state.mob(who):
        yield from exchanges.move_on(context)
    yield from order.place(context, who, after)


def make_ready(context: Context) -> Events:
    """Ends the last turn if its action is spent, as the short forms do before they act."""
    yield from exchanges.move_on(context)
    if context.speaker is None and context.member is None and whose_turn.is_spent(context.state, context.system):
        yield from exchanges.close_turn(context)
        yield from advance.end_turn(context)
        if not context.state.order:
            raise Refusal("That was the round's last turn. Type `next`, and roll initiative for the new round.")


def actor(context: Context) -> Combatant:
    """Returns whoever the command is for: the one named before the colon, or else whoever is to act."""
    if (named := context.speaker or context.member) is not None:
        return context.state.combatants[named]
    whose_turn.require_started(context.state)
    if (found := whose_turn.actor(context.state, context.system)) is None:
        raise Refusal("It is nobody's turn. `next` begins one.")
    return found


def act(
    context: Context, action: str, target: int | None, options: Mapping[str, str] | None = None, at_mob: bool = False
) -> Events:
    """Declares an action. The caller has cleared the way, with `move_on` or `make_ready`."""
    state, acting, first_new = context.state, actor(context), context.state.next_id
    aimed_at = None if target is None else state.combatants[target]
    yield from context.system.actions.act(context, acting, action, aimed_at, options or {})
    opened = next((key for key in state.exchanges if key >= first_new), None)
    is_hostile = aimed_at is not None and aimed_at.side != acting.side
    made = Declaration(action, target, "made", opened, "", dict(options or {}), at_mob, is_hostile)
    yield from declarations.note(state, acting.id, made)


def act_on(context: Context, action: str, members: Sequence[int], options: Mapping[str, str] | None = None) -> Events:
    """Declares an action on one combatant, on a mob, or with no members on nobody."""
    target = mobs.target_among(context.state, context.system, actor(context), action, members) if members else None
    yield from act(context, action, target, options, at_mob=len(members) > 1)


def spare_actions(context: Context) -> list[Action]:
    """Lists what the combatant whose turn it is can still do after their main action."""
    current = context.state.combatants.get(context.member or 0) or whose_turn.actor(context.state, context.system)
    if current is None or context.system.combatants.is_down(current):
        return []
    return [
        each for each in context.system.actions.available(context.state, current) if each.spare and not each.refusal
    ]


def _numbers_taken(roll: Roll) -> int:
    return (roll.owed or roll.count) if roll.tally == "each" else 1


def keep_dice(context: Context, results: Sequence[int]) -> Events:
    """Gives the open exchange its numbers in the order shown, and resolves it if they complete it."""
    state = context.state
    exchange = exchanges.current(state) if context.live and state.exchanges else state.blocking
    if exchange is None:
        raise Refusal("No attack is open for those dice. Name the target first, as in `g2 17 4`.")
    rolls, left = exchange.rolls, list(results)
    places = [index for index, roll in enumerate(rolls) if not roll.locked]
    if context.system.dice.numbers_run_on or len(left) != sum(_numbers_taken(rolls[index]) for index in places):
        places = [index for index in places if rolls[index].owed]
    questions = list(takewhile(lambda q: q.kind == "number", (q for q in exchange.questions if q.answer is None)))
    wanted = sum(_numbers_taken(rolls[index]) for index in places) + len(questions)
    if len(left) > wanted and not (wanted and context.system.dice.numbers_run_on):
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
            yield from dice.add(context, exchange.id, index, left[:taken])
        else:
            yield from dice.keep(context, exchange.id, index, left[0])
            kept.append(_has(context, roll, left[0]))
        del left[:taken]
    for _ in questions[: len(left)]:
        yield from dice.answer(context, str(left.pop(0)), exchange.id)
    if not state.exchanges[exchange.id].complete:
        yield from kept
    yield from exchanges.resolve_if_complete(context, exchange.id)
    if left and state.blocking is None:
        raise Refusal(f"Nothing more is owed, so {names.listing(map(str, left))} would be left over.")
    if left:
        yield from keep_dice(context, left)


def _has(context: Context, roll: Roll, result: int) -> Logged:
    return Logged(f"{context.state.mention(roll.who)} has {result} for {roll.purpose}.", "dice", (roll.who,))


def enter_dice(context: Context, exchange_id: int, index: int, numbers: Sequence[int]) -> Events:
    """Takes what is typed or clicked into one roll. A lone number is the kept die, the total, or the successes."""
    roll = context.state.exchanges[exchange_id].rolls[index]
    is_whole = roll.owed == roll.count > 1 or not roll.owed or (roll.pool and not roll.dice)
    if len(numbers) == 1 and is_whole and roll.tally != "each":
        yield from dice.keep(context, exchange_id, index, numbers[0])
        yield _has(context, roll, numbers[0])
    else:
        yield from dice.add(context, exchange_id, index, numbers)
    yield from exchanges.resolve_if_complete(context, exchange_id)


def roll_dice(context: Context, exchange_id: int, indexes: Sequence[int]) -> Events:
    """Has the app make these rolls, and resolves the exchange if that completes it."""
    for index in indexes:
        yield from dice.roll_for(context, exchange_id, index)
    yield from exchanges.resolve_if_complete(context, exchange_id)


def roll_for_all(context: Context, whom: Container[int]) -> Events:
    """Has the app roll what these combatants owe, and what that leads to. A script resolves for itself."""
    state = context.state
    while owed := [(e.id, i) for e, i, roll in state.owed_rolls() if roll.who in whom and not roll.unsized]:
        exchange_id = owed[0][0]
        for index in (index for own, index in owed if own == exchange_id):
            yield from dice.roll_for(context, exchange_id, index)
        if context.live:
            yield from exchanges.resolve_if_complete(context, exchange_id)


def roll_for_npcs(context: Context) -> Events:
    npcs = {c.id for c in context.state.combatants.values() if not c.is_player}
    if not any(roll.who in npcs and not roll.unsized for _, _, roll in context.state.owed_rolls()):
        raise Refusal("No NPC owes any dice that Rollkeeper can roll.")
    yield from roll_for_all(context, npcs)


def reroll(context: Context, who: int, die: int | None) -> Events:
    """Pays for a re-roll, and gives the new result at once if the die is known."""
    if context.system.dice.reroll is None:
        raise Refusal(f"{context.system.title} has no re-rolls.")
    yield from context.system.dice.reroll(context, context.state.combatants[who], die)
    if die is not None and (found := rerolls.rerollable(context.state, who)):
        yield from exchanges.resolve_if_complete(context, found[0].id)


def answer(context: Context, value: str, exchange_id: int | None = None) -> Events:
    """Answers the open question, and resolves its exchange if nothing else is owed."""
    asking = dice.open_question(context.state, exchange_id)[0]
    yield from dice.answer(context, value, asking.id)
    yield from exchanges.resolve_if_complete(context, asking.id)
