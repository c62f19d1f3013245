"""Resolves the actions that ready someone or help their side, such as Aim, Dodge, Support and changing weapons."""

from rollkeeper.core.combatants import meters
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.events import FactSet, RollSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sentius import ammo, attacks, conditions, contests, fighter, rolls
from rollkeeper.systems.sentius.declared_action import DeclaredAction
from rollkeeper.systems.sentius.payloads import Attempt, Support
from rollkeeper.systems.sentius.tables import ATHLETICS, LEADERSHIP, RULES

DODGE, BOLSTER, SUPPORT = "dodge", "bolster", "support"


def aim(action: DeclaredAction) -> Events:
    yield from action.pay()
    yield from conditions.keep_or_gain(action.state, action.actor, conditions.AIMING)
    yield from _aim_open_disarm(action)
    yield action.logged("takes aim")


def _aim_open_disarm(action: DeclaredAction) -> Events:
    """Lets Aim reach a ranged Disarm whose dice have not begun (P-5). An attack's own review does the same for it."""
    weapon, bonus = fighter.held(action.actor), RULES.conditions[conditions.AIMING].amount
    if not action.state.in_phase or weapon is None or weapon.is_melee:
        return
    for exchange, index, roll in fighter.open_checks(action.state, action.actor.id):
        is_disarm = exchange.kind == contests.KIND and Attempt.of(exchange).action == "Disarm"
        if is_disarm and index == 0 and not rolls.has_begun(roll):
            yield RollSet(exchange.id, index, rolls.with_reason(roll, attacks.AIM, bonus))
            return


def _support_open_check(state: State, who: int, bonus: int) -> Events:
    """Lets Support reach the oldest check whose dice have not begun (P-5). An attack's own review takes it up."""
    waiting = [each for each in fighter.open_checks(state, who) if not rolls.has_begun(each[2])]
    if state.in_phase and waiting and waiting[0][0].kind != attacks.KIND:
        exchange, index, roll = waiting[0]
        yield RollSet(exchange.id, index, rolls.with_reason(roll, fighter.SUPPORT, bonus))


def reload(action: DeclaredAction) -> Events:
    yield from announce(action)
    yield from meters.fill(action.actor, ammo.meter(fighter.held_label(action.actor)))


def announce(action: DeclaredAction) -> Events:
    """Pays for an action and logs it, which is all that there is to Swim."""
    yield from action.pay()
    yield action.logged(f"{action.name.lower()}s")


def change_weapon(action: DeclaredAction) -> Events:
    """Takes up the weapon that is named, or else the one that was dropped, or else the next on the sheet."""
    state, actor = action.state, action.actor
    labels, label = list(fighter.weapons(actor)), fighter.held_label(actor)
    if "to" in action.options:
        label = names.pick("weapon", action.options["to"], labels)
    elif labels and not conditions.find(state, actor, conditions.DISARMED):
        label = labels[(labels.index(label) + 1) % len(labels)]
    yield from action.pay()
    yield FactSet(actor.id, fighter.HELD, labels.index(label) if labels else None)
    yield from conditions.lose(state, actor, conditions.DISARMED)
    yield action.logged(f"takes up {label or 'a weapon'}")


def dodge(action: DeclaredAction) -> Events:
    yield from action.open(Exchange(0, DODGE, (action.roll(action.check(ATHLETICS), ATHLETICS),)), "tries to dodge")


def bolster(action: DeclaredAction) -> Events:
    roll = action.roll(action.check(LEADERSHIP), LEADERSHIP)
    yield from action.open(Exchange(0, BOLSTER, (roll,)), "tries to bolster morale")


def support(action: DeclaredAction) -> Events:
    data = Support(action.other.id, action.number("bonus", -rolls.LARGEST, rolls.LARGEST) or 0).stored()
    roll = action.roll(action.check(LEADERSHIP), LEADERSHIP)
    yield from action.open(Exchange(0, SUPPORT, (roll,), data=data), f"tries to support {action.other.mention}")


def resolve_dodge(context: Context, exchange: Exchange) -> Events:
    state, [roll] = context.state, exchange.rolls
    actor, result = state.combatants[roll.who], "fails to dodge"
    if rolls.has_passed(roll):
        name = conditions.DODGES[rolls.grade(roll) == "critical"]
        yield from conditions.gain(state, actor, name)
        result = f"dodges, for +{RULES.conditions[name].amount} to both Defenses"
    yield rolls.logged(state, roll, result)


def resolve_bolster(context: Context, exchange: Exchange) -> Events:
    state, [roll] = context.state, exchange.rolls
    actor, result = state.combatants[roll.who], "fails to bolster morale"
    if rolls.has_passed(roll):
        name = conditions.BOLSTERS[rolls.grade(roll) == "critical"]
        amount = RULES.conditions[name].amount
        for ally in state.combatants.values():
            needs_it = ally.side == actor.side and fighter.has_morale(ally) and not fighter.is_down(ally)
            if needs_it and conditions.best(conditions.held(state, ally), conditions.BOLSTERS) < amount:  # SEN-5
                yield from conditions.lose(state, ally, *conditions.BOLSTERS)
                yield from conditions.gain(state, ally, name)
        result = f"takes {amount} off each allied NPC's next morale roll"
    yield rolls.logged(state, roll, result)


def resolve_support(context: Context, exchange: Exchange) -> Events:
    state, [roll], bonus = context.state, exchange.rolls, Support.of(exchange).bonus
    ally = state.combatants[Support.of(exchange).target]
    result = f"fails to support {ally.mention}"
    if rolls.has_passed(roll):
        yield from conditions.gain(state, ally, conditions.SUPPORTED, str(bonus))
        yield from _support_open_check(state, ally.id, bonus)
        result = f"supports {ally.mention}'s next check" + (f", for {bonus:+}" if bonus else "")
    yield rolls.logged(state, roll, result, ally.id)
