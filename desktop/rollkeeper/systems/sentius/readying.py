"""Actions that ready someone or help their side: Aim, Dodge, Bolster Morale, Support, and handling weapons."""

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.events import FactSet, Logged
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sentius import conditions, fighter, rolls
from rollkeeper.systems.sentius.declared_action import DeclaredAction
from rollkeeper.systems.sentius.tables import ATHLETICS, LEADERSHIP, RULES

DODGE, BOLSTER, SUPPORT = "dodge", "bolster", "support"


def aim(action: DeclaredAction) -> Events:
    yield from action.pay()
    yield from conditions.keep_or_gain(action.state, action.actor, conditions.AIMING)
    yield action.told("takes aim")


def reload(action: DeclaredAction) -> Events:
    yield from action.pay()
    yield action.told("reloads")


def change_weapon(action: DeclaredAction) -> Events:
    """With none named: the one that was dropped, or else the next on the sheet."""
    state, actor = action.state, action.actor
    labels, label = list(fighter.weapons(actor)), fighter.held_label(actor)
    if "to" in action.options:
        label = names.pick("weapon", action.options["to"], labels)
    elif labels and not conditions.find(state, actor, conditions.DISARMED):
        label = labels[(labels.index(label) + 1) % len(labels)]
    yield from action.pay()
    yield FactSet(actor.id, fighter.HELD, labels.index(label) if labels else None)
    yield from conditions.lose(state, actor, conditions.DISARMED)
    yield action.told(f"takes up {label or 'a weapon'}")


def dodge(action: DeclaredAction) -> Events:
    yield from action.open(Exchange(0, DODGE, (action.roll(action.check(ATHLETICS), ATHLETICS),)), "tries to dodge")


def bolster(action: DeclaredAction) -> Events:
    yield from action.open(
        Exchange(0, BOLSTER, (action.roll(action.check(LEADERSHIP), LEADERSHIP),)), "tries to bolster morale"
    )


def support(action: DeclaredAction) -> Events:
    data = {"target": action.other.id, "bonus": action.number("bonus", -rolls.LARGEST, rolls.LARGEST) or 0}
    roll = action.roll(action.check(LEADERSHIP), LEADERSHIP)
    yield from action.open(Exchange(0, SUPPORT, (roll,), data=data), f"tries to support {action.other.name}")


def resolve_dodge(context: Context, exchange: Exchange) -> Events:
    state, [roll] = context.state, exchange.rolls
    actor, result = state.combatants[roll.who], "fails to dodge"
    if rolls.has_passed(roll):
        name = conditions.DODGES[rolls.grade(roll) == "critical"]
        yield from conditions.gain(state, actor, name)
        result = f"dodges, for +{RULES.conditions[name].amount} to both Defenses"
    yield Logged(f"{actor.name} {result}: {rolls.graded(roll)}.", "result", (actor.id,))


def resolve_bolster(context: Context, exchange: Exchange) -> Events:
    state, [roll] = context.state, exchange.rolls
    actor, result = state.combatants[roll.who], "fails to bolster morale"
    if rolls.has_passed(roll):
        name = conditions.BOLSTERS[rolls.grade(roll) == "critical"]
        amount = RULES.conditions[name].amount
        for ally in state.combatants.values():
            needs_it = (
                ally.side == actor.side
                and fighter.is_npc(ally)
                and not (fighter.is_down(ally) or ally.sheet["vehicle"])
            )
            if needs_it and conditions.best(conditions.held(state, ally), conditions.BOLSTERS) < amount:  # SEN-5
                yield from conditions.lose(state, ally, *conditions.BOLSTERS)
                yield from conditions.gain(state, ally, name)
        result = f"takes {amount} off each allied NPC's next morale roll"
    yield Logged(f"{actor.name} {result}: {rolls.graded(roll)}.", "result", (actor.id,))


def resolve_support(context: Context, exchange: Exchange) -> Events:
    state, [roll], bonus = context.state, exchange.rolls, exchange.data["bonus"]
    ally = state.combatants[exchange.data["target"]]
    result = f"fails to support {ally.name}"
    if rolls.has_passed(roll):
        yield from conditions.gain(state, ally, conditions.SUPPORTED, str(bonus))
        result = f"supports {ally.name}'s next check" + f", for {bonus:+}" * bool(bonus)
    yield Logged(f"{state.name(roll.who)} {result}: {rolls.graded(roll)}.", "result", (roll.who, ally.id))
