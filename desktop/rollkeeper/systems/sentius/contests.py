"""Resolves Grab, Shove, Trip and Disarm, in which both sides roll and the initiator wins a tie (SEN-15)."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sentius import attacks, conditions, fighter, missing, rolls
from rollkeeper.systems.sentius.declared_action import DeclaredAction
from rollkeeper.systems.sentius.payloads import Attempt
from rollkeeper.systems.sentius.rolls import Check
from rollkeeper.systems.sentius.tables import ATHLETICS, PHYSICAL

KIND = "contest"
_RESULTS = {
    "Grab": "grabs {}, who can attack but not move",
    "Shove": "shoves {} 1 unit away, and lets go",
    "Trip": "trips {}, who is prone",
    "Disarm": "disarms {}, whose weapon drops nearby",
}


def _open(action: DeclaredAction, check: Check, skill: str) -> Events:
    target = action.other
    missing.require(target, PHYSICAL)
    both = (action.roll(check, skill), fighter.check(action.state, target, PHYSICAL).roll(target.id, PHYSICAL))
    yield from action.attempt(KIND, both, target.mention)


def wrestle(action: DeclaredAction) -> Events:
    yield from _open(action, action.check(ATHLETICS), ATHLETICS)


def disarm(action: DeclaredAction) -> Events:
    weapon = attacks.in_hand(action)
    action.require_rank(weapon.skill)
    yield from action.context.forbid(attacks.underwater_refusal(weapon, conditions.held(action.state, action.actor)))
    check = attacks.check_against(action.state, action.actor, weapon, action.other, moving=attacks.is_moving(action))
    yield from _open(replace(action, shots={fighter.held_label(action.actor): 1}), check, weapon.skill)


def maintain(action: DeclaredAction) -> Events:
    yield from action.pay()
    for who in fighter.grabs_by(action.state, action.actor):
        yield from conditions.gain(action.state, action.state.combatants[who], conditions.GRABBED, source=action.actor)
    yield action.logged("keeps hold")


def _wins(exchange: Exchange) -> bool:
    return rolls.total(exchange.rolls[0]) >= rolls.total(exchange.rolls[1])


def resolve(context: Context, exchange: Exchange) -> Events:
    own, other = map(rolls.total, exchange.rolls)
    yield from _conclude(context, exchange, f": {own} against {other}", won=_wins(exchange))


def rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    attacks.refuse_bystanders(hit, [exchange.rolls[1].who])
    yield from _conclude(context, exchange, ", by the host's word", won=bool(hit))


def _conclude(context: Context, exchange: Exchange, why: str, *, won: bool) -> Events:
    state, action = context.state, Attempt.of(exchange).action
    actor, target = (state.combatants[roll.who] for roll in exchange.rolls)
    grab = fighter.grabs_by(state, actor).get(target.id)
    if action == "Disarm":
        if weapon := fighter.held(actor):
            yield from attacks.spend_aim(state, actor, weapon)
    elif action == "Shove" and won and grab:
        yield from conditions.end_for(grab, target)
    elif grab or (action == "Grab" and won):
        yield from conditions.gain(state, target, conditions.GRABBED, source=actor)
    if won and (mark := {"Trip": conditions.PRONE, "Disarm": conditions.DISARMED}.get(action)):
        yield from conditions.keep_or_gain(state, target, mark)
    result = _RESULTS[action].format(target.mention) if won else f"fails to {action.lower()} {target.mention}"
    yield Logged(f"{actor.mention} {result}{why}.", "result", (actor.id, target.id))


def summarise(state: State, exchange: Exchange) -> Summary:
    actor, target = (roll.who for roll in exchange.rolls)
    title = f"{state.mention(actor)} tries to {Attempt.of(exchange).action.lower()} {state.mention(target)}"
    moods = {0: _wins(exchange), 1: not _wins(exchange)} if exchange.complete else {}
    about = f"{state.mention(actor)} wins a tie."
    return Summary(title, about, moods={i: "good" if won else "bad" for i, won in moods.items()}, strikes=(target,))
