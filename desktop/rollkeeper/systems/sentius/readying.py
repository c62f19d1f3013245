"""Resolves the actions that ready someone or help their side, such as Aim, Dodge, Support and changing weapons."""

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.events import FactSet
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sentius import conditions, fighter, rolls
from rollkeeper.systems.sentius.declared_action import DeclaredAction
from rollkeeper.systems.sentius.payloads import Support
from rollkeeper.systems.sentius.tables import ATHLETICS, LEADERSHIP, RULES

DODGE, BOLSTER, SUPPORT = "dodge", "bolster", "support"


def aim(action: DeclaredAction) -> Events:
    yield from action.pay()
    yield from conditions.keep_or_gain(action.state, action.actor, conditions.AIMING)
    yield action.logged("takes aim")


def announce(action: DeclaredAction) -> Events:
    """Takes an action that has nothing but its cost, which is how Reload and Swim work."""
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
        result = f"supports {ally.mention}'s next check" + (f", for {bonus:+}" if bonus else "")
    yield rolls.logged(state, roll, result, ally.id)
