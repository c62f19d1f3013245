"""The exchange in which each target of a host's own trait makes a skill roll to resist it (W-22)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rollkeeper.core.combatants import effects, meters
from rollkeeper.core.model.data import Combatant, Exchange, Roll
from rollkeeper.core.model.events import ExchangeSet, Logged, Tallied
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.model.state import State
from rollkeeper.core.model.wording import listing
from rollkeeper.core.ruleset import defaults
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.wanderer import abilities, sheet, wording
from rollkeeper.systems.wanderer.combatants import is_down
from rollkeeper.systems.wanderer.rolls import Circumstances, d20
from rollkeeper.systems.wanderer.tables import Trait

KIND = "resist"


@dataclass
class Threat(Payload):
    action: str
    user: int


@dataclass
class Resistance(Payload):
    skill: str
    rank: int
    difficulty: int


def _total(roll: Roll) -> int:
    return (roll.kept or 0) + Resistance.of(roll).rank


def resists(roll: Roll) -> bool:
    return _total(roll) >= Resistance.of(roll).difficulty


def describe(roll: Roll) -> str:
    """Describes any Wanderer roll. One to resist also names its skill and difficulty."""
    if "difficulty" not in roll.data:
        return defaults.describe_dice(roll)
    asked = Resistance.of(roll)
    return f"{defaults.describe_dice(roll)} + {asked.skill} against {asked.difficulty}"


def _roll(state: State, target: Combatant, trait: Trait) -> Roll:
    rank = sheet.read(target.sheet).skills.get(trait.resist, 0)
    roll = d20(state, target, "check", Circumstances())
    why = (*roll.why, f"{rank:+}") if rank else roll.why
    data = Resistance(trait.resist, rank, trait.difficulty).stored()
    return replace(roll, purpose=f"{trait.resist} against {trait.difficulty}", why=why, data=data)


def declare(context: Context, actor: Combatant, trait: Trait, reached: Sequence[Combatant], cost: Cost) -> Events:
    state = context.state
    rolls = tuple(_roll(state, target, trait) for target in reached)
    exchange = Exchange(state.next_id, KIND, rolls, shared=0, data=Threat(trait.name, actor.id).stored())
    yield ExchangeSet(cost.attached_to(exchange))
    if not context.quiet:
        yield Logged(f"{_title(state, exchange)}.", "action", (actor.id, *(target.id for target in reached)))


def _title(state: State, exchange: Exchange) -> str:
    threat, asked = Threat.of(exchange), Resistance.of(exchange.rolls[0])
    whom = listing((state.mention(roll.who) for roll in exchange.rolls), most=3)
    return f"{state.mention(threat.user)} uses {threat.action} on {whom}: {asked.skill} {asked.difficulty} resists it"


def summarise(state: State, exchange: Exchange) -> Summary:
    rolled = {index: roll for index, roll in enumerate(exchange.rolls) if not roll.owed}
    return Summary(
        _title(state, exchange),
        verdicts={index: f"{'✓' if resists(roll) else '✗'} {_total(roll)}" for index, roll in rolled.items()},
        moods={index: "good" if resists(roll) else "bad" for index, roll in rolled.items()},
        strikes=tuple(roll.who for roll in exchange.rolls),
    )


def review(state: State, exchange: Exchange) -> Exchange | None:
    """Drops those who are down or gone. A straggler still rolls after the user has fallen."""
    standing = {c.id for c in state.combatants.values() if not is_down(c)}
    rolls, user = tuple(roll for roll in exchange.rolls if roll.who in standing), Threat.of(exchange).user
    is_live = user in (state.combatants if exchange.aside else standing)
    return replace(exchange, rolls=rolls) if rolls and is_live else None


def resolve(context: Context, exchange: Exchange) -> Events:
    caught = [context.state.combatants[roll.who] for roll in exchange.rolls if not resists(roll)]
    return _apply(context, exchange, caught, "")


def rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    for combatant in hit:
        is_rolling = any(roll.who == combatant.id for roll in exchange.rolls)
        yield from context.forbid(None if is_rolling else f"{combatant.name} is not resisting.")
    yield from _apply(context, exchange, hit, " (the host's call)")


def _apply(context: Context, exchange: Exchange, caught: Sequence[Combatant], how: str) -> Events:
    state, threat = context.state, Threat.of(exchange)
    user = state.combatants[threat.user]
    trait = sheet.action_named(user, threat.action)
    for combatant in caught if trait.does("attack") else ():
        yield from meters.change(combatant, sheet.HP, -trait.damage)
        yield Tallied(user.id, "hit")
    if caught and (effect := trait.lasting_effect):
        yield from effects.begin(state, replace(effect, holders=tuple(c.id for c in caught), source=user.id))
    if not context.quiet:
        rollers = [state.combatants[roll.who] for roll in exchange.rolls]
        spared = [each for each in rollers if each not in caught]
        text = wording.resisted(f"{user.mention}'s {threat.action}{how}", caught, spared)
        yield Logged(text, "result", (user.id, *(c.id for c in (*rollers, *caught))))
    yield from abilities.stun(context, trait, caught)
