"""Giving an open exchange what it waits on. Typed, pasted and app-rolled dice all come through here."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import LARGEST_POOL, Exchange, Mode, Question, Roll
from rollkeeper.core.model.events import ExchangeSet, Logged, RollSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events


def check_faces(roll: Roll, dice: Sequence[int]) -> None:
    """Refuses any of the next dice that is not on its die."""
    sizes = iter(roll.sizes[len(roll.dice) :])
    for die in dice:
        sides = next(sizes, roll.sides)
        if not 1 <= die <= sides:
            raise Refusal(f"{die} is not on a d{sides}: the {roll.purpose} roll is 1 to {sides}.")


def possible_results(roll: Roll) -> range:
    """Returns the results that can be typed for a roll. In a pool, a die may count twice."""
    if roll.pool:
        return range(2 * (LARGEST_POOL if roll.unsized else roll.count) + 1)
    return range(1, roll.sides + 1) if roll.tally == "kept" else range(roll.count, sum(roll.die_sizes) + 1)


def owed_by(state: State, who: int) -> tuple[Exchange, int, Roll]:
    for owed in state.owed_rolls():
        if owed[2].who == who or (owed[2].purpose == "initiative" and owed[2].who in state.mob(who)):
            return owed
    raise Refusal(f"{state.name(who)} owes no dice. {who_owes(state)}".strip())


def who_owes(state: State) -> str:
    owing = [f"{state.name(roll.who)} ({roll.purpose})" for _, _, roll in state.owed_rolls()]
    owing += [f'an answer to "{q.prompt}"' for e in state.stack for q in e.questions if q.owed]
    return f"Still waiting for {names.listing(owing, most=4)}." if owing else ""


def add(
    context: Context,
    exchange_id: int,
    index: int,
    dice: Sequence[int],
    how: str = "",
    *,
    from_chat: bool = False,
    by_app: bool = False,
) -> Events:
    """Adds natural dice to one roll."""
    state = context.state
    roll = state.exchanges[exchange_id].rolls[index]
    name = state.name(roll.who)
    if roll.unsized:
        roll = replace(roll, count=min(len(dice), LARGEST_POOL), unsized=False)
    if len(dice) > roll.owed:
        raise Refusal(
            f"{name} owes {names.counted(roll.owed, 'die', 'dice')} for {roll.purpose} "
            f"({context.system.dice.describe(roll)}), not {len(dice)}."
        )
    check_faces(roll, dice)
    yield RollSet(exchange_id, index, replace(roll, dice=(*roll.dice, *dice), from_chat=from_chat), by_app)
    faces = ", ".join(map(str, dice)) if roll.pool else names.listing(map(str, dice))
    yield Logged(
        f"{state.mention(roll.who)} rolls {faces} for {roll.purpose}{f' ({how})' if how else ''}.", "dice", (roll.who,)
    )


def give(context: Context, who: int, dice: Sequence[int]) -> Events:
    exchange, index, _ = owed_by(context.state, who)
    yield from add(context, exchange.id, index, dice)


def keep(context: Context, exchange_id: int, index: int, result: int) -> Events:
    """Gives a roll its result in place of its dice: the die that counts, or a pool's successes."""
    roll = context.state.exchanges[exchange_id].rolls[index]
    if result not in possible_results(roll) and roll.pool:
        raise Refusal(f"{names.counted(roll.count, 'die', 'dice')} cannot give {result} successes.")
    if result not in (totals := possible_results(roll)) and roll.tally != "kept":
        raise Refusal(f"{context.system.dice.describe(roll)} comes to {totals[0]} to {totals[-1]}, not {result}.")
    check_faces(roll, [] if roll.pool or roll.tally != "kept" else [result])
    yield RollSet(exchange_id, index, replace(roll, dice=(), result=result))


def thrown(context: Context, roll: Roll) -> tuple[int, ...]:
    """Throws the app's own dice for what a roll still owes."""
    if roll.unsized:
        name = context.state.name(roll.who)
        result = "successes" if roll.pool else "result"
        raise Refusal(f"{name}'s sheet does not say which dice to roll. Type the {result}, or edit the sheet.")
    if roll.count == 1 and not roll.dice and roll.result is None:
        return (context.roll_die(roll.sides),)
    return tuple(map(context.roll_die, roll.owed_sizes))


def roll_for(context: Context, exchange_id: int, index: int) -> Events:
    roll = context.state.exchanges[exchange_id].rolls[index]
    yield from add(context, exchange_id, index, thrown(context, roll), "rolled by Rollkeeper", by_app=True)


def auto(context: Context, who: int | None = None) -> Events:
    owed = list(context.state.owed_rolls()) if who is None else [owed_by(context.state, who)]
    if not owed:
        raise Refusal("Nobody owes any dice.")
    for exchange, index, _ in owed:
        yield from roll_for(context, exchange.id, index)


def override(context: Context, who: int, mode: Mode) -> Events:
    """Changes how someone's open roll is made. Dice already in still count, first ones first."""
    state = context.state
    own = [(e, i, roll) for e in state.stack for i, roll in enumerate(e.rolls) if roll.who == who]
    own = [found for found in own if not found[2].locked]
    if not own:
        raise Refusal(f"{state.name(who)} has no roll open.")
    exchange, index, roll = min(own, key=lambda found: not found[2].owed)
    yield from context.forbid("A re-roll is always a single die." if roll.replaced else None)
    if (changed := context.system.dice.with_mode(roll, mode)) is None:
        raise Refusal(f"{context.system.title} has no advantage or disadvantage on this roll.")
    roll = replace(changed, why=("the host's call",), overridden=True)
    yield RollSet(exchange.id, index, roll)
    text = f"The host has {state.mention(who)} roll {context.system.dice.describe(roll)} for {roll.purpose}."
    yield Logged(text, "note", (who,))


def open_question(state: State, exchange_id: int | None = None) -> tuple[Exchange, int, Question]:
    asking = (exchange for exchange in state.stack if exchange_id in (None, exchange.id))
    asked = ((e, i, q) for e in asking for i, q in enumerate(e.questions) if q.answer is None)
    if (found := next(asked, None)) is None:
        raise Refusal("No question is open.")
    return found


def answer(context: Context, value: str, exchange_id: int | None = None) -> Events:
    exchange, index, question = open_question(context.state, exchange_id)
    if question.kind == "choice":
        value = names.pick("answer", value, question.choices)
    elif question.kind == "number":
        value = str(names.whole_number(value, f'The answer to "{question.prompt}"'))
    questions = list(exchange.questions)
    questions[index] = replace(question, answer=value)
    yield ExchangeSet(replace(exchange, questions=tuple(questions)))
    # An answer may be an NPC's health.
    yield Logged(f"{question.prompt} {value}.", "dice", tuple(roll.who for roll in exchange.rolls), secret=True)
