"""Checks: the Dispatcher's roll calls, and the check that is someone's action."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rollkeeper.core.model.data import Combatant, Exchange, Roll
from rollkeeper.core.model.events import ExchangeSet, Logged
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.model.state import State
from rollkeeper.core.rolls import consequences, roll_call
from rollkeeper.core.ruleset.display import Field, Summary, Verdict
from rollkeeper.core.ruleset.system import Checks, Context, Events
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.sdn import complications, rolls, tables
from rollkeeper.systems.sdn.missing import MISSING, Gap
from rollkeeper.systems.sdn.sheet import Stats
from rollkeeper.systems.sdn.tables import ATTRIBUTES, Result

KIND = "check"  # This exchange holds a check made as an action, or dice from a roll call that wait for a score.
_ASKED = "asked"  # A roll that waits for its score keeps the call under this key, for its consequences.
MODIFIER = Field("mod", "Modifier to T")


@dataclass
class Tested(Payload):
    attribute: str


def verdict(roll: Roll) -> Verdict:
    if (result := rolls.result_of(roll)) is None:
        return Verdict(None, "at T ?", f"{rolls.working(roll)}, against a score still to be given")
    passed = result is not Result.FAILURE
    score = str(result) if passed else f"at T {rolls.target_of(roll)}"
    return Verdict(passed, score, f"{result}, with {rolls.working(roll)}")


def _current(state: State, roll: Roll) -> Roll:
    stats = Stats.of(state, state.combatants[roll.who])
    return rolls.rebased(roll, stats.score(Tested.of(roll).attribute), ["Injured"] if stats.injured else [])


def _roll(state: State, who: int, attribute: str, modifier: int) -> Roll:
    return _current(state, Tested(attribute).into(rolls.check(who, roll_call.PURPOSE, None, modifier)))


def _is_secret(roll: Roll) -> bool:
    return bool(roll.data.get(roll_call.SECRET))


def _consequences(state: State, roll: Roll) -> Events:
    yield from complications.keep_the_new(state, roll.who)
    if rolls.result_of(roll) is Result.VILLAINOUS:
        yield from complications.arise(state, roll.who, Tested.of(roll).attribute, secret=_is_secret(roll))


class AttributeChecks(Checks):
    usage = "ATTRIBUTE [MODIFIER]"
    about = (
        "2d10 against the attribute's score, T. A sum under T is Heroic. Failing that, either die under T is "
        "Villainous: a success with a complication."
    )

    def fields(self, state: State) -> tuple[Field, ...]:
        return Field("attribute", "Attribute", ATTRIBUTES, required=True), MODIFIER

    def read(self, state: State, options: Mapping[str, str]) -> dict[str, str]:
        return {
            "attribute": tables.pick_attribute(options.get("attribute", "")),
            "mod": str(rolls.read_modifier(options.get("mod", "0"))),
        }

    def subject(self, asked: Mapping[str, str]) -> str:
        return asked["attribute"]

    def goal(self, asked: Mapping[str, str]) -> str:
        return f" at {tables.signed(modifier)}" if (modifier := int(asked["mod"])) else ""

    def roll(self, state: State, combatant: Combatant, asked: Mapping[str, str]) -> Roll:
        return _roll(state, combatant.id, asked["attribute"], int(asked["mod"]))

    def judge(self, roll: Roll, asked: Mapping[str, str]) -> Verdict:
        return verdict(roll)

    def with_bonus(
        self, state: State, roll: Roll, asked: Mapping[str, str], bonus: int
    ) -> tuple[int | None, dict[str, Any]]:
        attribute, stats = asked["attribute"], Stats.of(state, state.combatants[roll.who])
        score = replace(stats, sheet={attribute: bonus}).score(attribute)
        return stats.sheet.get(attribute), rolls.Check(score, rolls.Check.of(roll).modifier).stored()

    def concluded(self, context: Context, roll: Roll, asked: Mapping[str, str]) -> Events:
        state = context.state
        roll = replace(roll, locked=True, data={**roll.data, roll_call.SECRET: asked.get(roll_call.SECRET) == "yes"})
        if rolls.target_of(roll) is not None:
            yield from _consequences(state, roll)
            return
        roll = replace(roll, data={**roll.data, _ASKED: dict(asked)})
        if rolls.target_of(_current(state, roll)) is not None:  # The score has been given since the call.
            yield from _settle(context, roll)
            return
        # Everyone whose score is missing shares one exchange, so that the answers come in a known order.
        waiting = next((e for e in state.exchanges.values() if e.kind == KIND and e.aside), None)
        waiting = waiting or Exchange(state.next_id, KIND, aside=True)
        yield ExchangeSet(_asking(state, replace(waiting, rolls=(*waiting.rolls, roll))))


def declare(state: State, actor: Combatant, attribute: str, modifier: int, cost: Cost) -> Events:
    roll = _roll(state, actor.id, attribute, modifier)
    yield ExchangeSet(cost.attached_to(_asking(state, Exchange(state.next_id, KIND, (roll,)))))
    text = f"{actor.mention} acts with {attribute}. {rolls.warning(rolls.target_of(roll))}"
    yield Logged(text.strip(), "action", (actor.id,))


def _asking(state: State, exchange: Exchange) -> Exchange:
    gaps = [Gap(roll.who, Tested.of(roll).attribute) for roll in exchange.rolls if rolls.target_of(roll) is None]
    return MISSING.ask(state, exchange, gaps)


def review(state: State, exchange: Exchange) -> Exchange | None:
    present = tuple(_current(state, roll) for roll in exchange.rolls if roll.who in state.combatants)
    return _asking(state, replace(exchange, rolls=present)) if present else None


def summarise(state: State, exchange: Exchange) -> Summary:
    first = exchange.rolls[0]
    if len(exchange.rolls) > 1:
        return Summary("These checks wait for their scores")
    return rolls.summarise(f"{state.mention(first.who)} tests {Tested.of(first).attribute}", first)


def _settle(context: Context, roll: Roll) -> Events:
    state, asked = context.state, roll.data.get(_ASKED, {})
    roll = _current(state, roll)
    sentence = verdict(roll).sentence(state.mention(roll.who), Tested.of(roll).attribute)
    yield Logged(sentence, "result", (roll.who,), secret=_is_secret(roll))
    yield from _consequences(state, roll)
    yield from consequences.apply(context, asked, [(roll.who, verdict(roll).passed)])


def resolve(context: Context, exchange: Exchange) -> Events:
    for roll in exchange.rolls:
        yield from _settle(context, roll)
