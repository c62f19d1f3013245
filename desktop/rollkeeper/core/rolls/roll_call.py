"""Checks: one person or the whole raid rolls against the same thing, out of the turn's way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model import wording
from rollkeeper.core.model.data import ChatDie, Exchange, Question, Roll
from rollkeeper.core.model.events import ExchangeSet, Logged, Recorded
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.model.state import State
from rollkeeper.core.rolls import consequences, dice
from rollkeeper.core.ruleset.display import Mood, Summary, Verdict
from rollkeeper.core.ruleset.system import Checks, Context, Events

KIND, PURPOSE, SECRET = "roll-call", "check", "secret"
# `_WHOSE` says whose bonus counts. It is a key of a check, of the event's records and of a roll's data.
_WHOSE, _SHEET, _ADD_ON = "whose", "Sheet", "DiceMaster"
_MOODS: dict[bool | None, Mood] = {True: "good", False: "bad", None: "plain"}


@dataclass
class Call(Payload):
    asked: dict[str, str]  # This is what the system's `Checks.read` made of the host's words.
    secret: bool


def ask(context: Context, whom: Sequence[int], options: Mapping[str, str]) -> Events:
    state, checks, options = context.state, context.system.checks, dict(options)
    if not whom:
        raise Refusal("There is nobody to ask.")
    secret = names.yes_or_no(SECRET, options.pop(SECRET, "no"))
    if _WHOSE in options:
        yield Recorded(_WHOSE, names.pick("bonus", options.pop(_WHOSE), (_SHEET, _ADD_ON)))
    stakes = consequences.read(context, options)
    keys = [field.key for field in checks.fields(state)]
    if strange := [key for key in options if key not in keys]:
        raise Refusal(names.unknown("key", strange[0], [*keys, SECRET, _WHOSE, *consequences.KEYS]))
    asked = checks.read(state, options) | stakes | ({SECRET: "yes"} if secret else {})
    rolls = tuple(checks.roll(state, state.combatants[who], asked) for who in dict.fromkeys(whom))
    if secret:
        rolls = tuple(replace(roll, dice=dice.thrown(context, roll)) for roll in rolls)
    exchange = Exchange(state.next_id, KIND, rolls, aside=True, data=Call(asked, secret).stored())
    yield ExchangeSet(exchange)
    yield Logged(f"{title(state, checks, exchange)}.", "action", tuple(whom), secret=secret)


def open_call(state: State) -> Exchange | None:
    return next((exchange for exchange in state.stack if exchange.kind == KIND), None)


def title(state: State, checks: Checks, exchange: Exchange) -> str:
    what = checks.subject(Call.of(exchange).asked) + checks.goal(Call.of(exchange).asked)
    what += ", in secret" if Call.of(exchange).secret else ""
    return f"{state.mention(exchange.rolls[0].who)} tests {what}" if len(exchange.rolls) == 1 else f"Roll call: {what}"


def take_bonus(context: Context, exchange_id: int, index: int, die: ChatDie) -> Events:
    """Notes what DiceMaster added to a die, unless the sheet agrees. The first real difference is put to the host."""
    state, checks = context.state, context.system.checks
    exchange = state.exchanges[exchange_id]
    if exchange.kind != KIND or die.bonus is None:
        return
    roll, asked, field = exchange.rolls[index], Call.of(exchange).asked, checks.fields(state)[0]
    name, skill, named = state.name(roll.who), asked[field.key], names.fold(die.skill).removesuffix(" (skill)")
    if named != names.fold(skill):
        if named in map(names.fold, field.choices):
            yield Logged(
                f"{state.mention(roll.who)} rolled {die.skill}, so its {die.bonus:+} does not count.",
                "dice",
                (roll.who,),
            )
            return
        if not checks.adds_any_bonus:
            return
    own, changes = checks.with_bonus(state, roll, asked, die.bonus) or (die.bonus, {})
    if own == die.bonus:
        return
    exchange = exchange.with_roll(index, replace(roll, data={**roll.data, _WHOSE: [own, die.bonus, changes]}))
    if own is not None and not (exchange.questions or _WHOSE in state.records):
        prompt = f"{name}'s {skill} is {own:+} on the sheet and {die.bonus:+} in DiceMaster."
        question = Question(f"{prompt} Which counts in this event, for everyone?", "choice", (_SHEET, _ADD_ON))
        exchange = replace(exchange, questions=(question,))
    yield ExchangeSet(exchange)


def _differs(roll: Roll) -> bool:
    return _WHOSE in roll.data and roll.data[_WHOSE][0] is not None


def _counted(state: State, exchange: Exchange, roll: Roll) -> tuple[Roll, str]:
    """Returns the roll with the bonus that counts, and a note of where that came from."""
    if _WHOSE not in roll.data:
        return roll, ""
    own, bonus, changes = roll.data[_WHOSE]
    chosen = exchange.questions[0].answer if exchange.questions else state.records.get(_WHOSE)
    if own is not None and chosen != _ADD_ON:
        return roll, f" (the sheet's {own:+}; DiceMaster has {bonus:+})"
    other = "" if own is None else f"; the sheet has {own:+}"
    return replace(roll, data={**roll.data, **changes}), f" (DiceMaster's {bonus:+}{other})"


def _verdicts(state: State, checks: Checks, exchange: Exchange) -> dict[int, Verdict]:
    found = {}
    for index, rolled in enumerate(exchange.rolls):
        if not rolled.owed:
            roll, note = _counted(state, exchange, rolled)
            verdict = checks.judge(roll, Call.of(exchange).asked)
            found[index] = Verdict(verdict.passed, verdict.score, verdict.working + note)
    return found


def outcome(state: State, checks: Checks, exchange: Exchange) -> list[str]:
    """Words the result so far, with a sentence for each kind of verdict."""
    verdicts, asked = _verdicts(state, checks, exchange), Call.of(exchange).asked
    people = [state.mention(roll.who) for roll in exchange.rolls]
    if len(people) == 1 and verdicts:
        return [verdicts[0].sentence(people[0], checks.subject(asked))]
    notes = [_counted(state, exchange, roll)[1] if _differs(roll) else "" for roll in exchange.rolls]
    groups = {
        heading: [
            f"{people[i]} {verdict.score}{notes[i]}" for i, verdict in verdicts.items() if verdict.passed is passed
        ]
        for heading, passed in (("Passed", True), ("Fell short", False), ("Rolled", None))
    }
    groups["No roll"] = [name for index, name in enumerate(people) if index not in verdicts]
    listed = [f"{heading}: {wording.joined(group)}." for heading, group in groups.items() if group]
    return [f"{checks.subject(asked)}{checks.goal(asked)}.", *listed]


def summarise(state: State, checks: Checks, exchange: Exchange) -> Summary:
    verdicts = _verdicts(state, checks, exchange)
    if any(question.owed for question in exchange.questions):
        for index in (index for index in verdicts if _differs(exchange.rolls[index])):
            own, bonus, _ = exchange.rolls[index].data[_WHOSE]
            verdicts[index] = Verdict(None, f"{own:+} or {bonus:+}?", "")
    signs = {True: "✓ ", False: "✗ ", None: ""}
    return Summary(
        title(state, checks, exchange),
        " ".join(outcome(state, checks, exchange)) if exchange.complete else "",
        {index: signs[verdict.passed] + verdict.score for index, verdict in verdicts.items()},
        {index: _MOODS[verdict.passed] for index, verdict in verdicts.items()},
    )


def resolve(context: Context, exchange: Exchange) -> Events:
    checks, about = context.system.checks, tuple(roll.who for roll in exchange.rolls)
    for sentence in outcome(context.state, checks, exchange):
        yield Logged(sentence, "result", about, secret=Call.of(exchange).secret)
    if exchange.questions and exchange.questions[0].answer:
        yield Recorded(_WHOSE, exchange.questions[0].answer)
    results = [(about[index], verdict.passed) for index, verdict in _verdicts(context.state, checks, exchange).items()]
    for roll in exchange.rolls:
        if not roll.owed:
            yield from checks.concluded(context, _counted(context.state, exchange, roll)[0], Call.of(exchange).asked)
    yield from consequences.apply(context, Call.of(exchange).asked, results)


def review(state: State, exchange: Exchange) -> Exchange | None:
    rolls = tuple(roll for roll in exchange.rolls if roll.who in state.combatants)
    return replace(exchange, rolls=rolls) if rolls else None
