"""Actions that ready someone or help their side: Aim, Dodge, Bolster Morale, Support, and handling weapons."""

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.events import FactSet, Logged
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sentius import checks, conditions, fighter
from rollkeeper.systems.sentius.deed import Deed
from rollkeeper.systems.sentius.tables import ATHLETICS, LEADERSHIP, RULES

DODGE, BOLSTER, SUPPORT = "dodge", "bolster", "support"


def aim(deed: Deed) -> Events:
    yield from deed.pay()
    yield from conditions.keep_or_gain(deed.state, deed.actor, conditions.AIMING)
    yield deed.told("takes aim")


def reload(deed: Deed) -> Events:
    yield from deed.pay()
    yield deed.told("reloads")


def change_weapon(deed: Deed) -> Events:
    """With none named: the one that was dropped, or else the next on the sheet."""
    state, actor = deed.state, deed.actor
    labels, label = list(fighter.weapons(actor)), fighter.held_label(actor)
    if "to" in deed.options:
        label = names.pick("weapon", deed.options["to"], labels)
    elif labels and not conditions.find(state, actor, conditions.DISARMED):
        label = labels[(labels.index(label) + 1) % len(labels)]
    yield from deed.pay()
    yield FactSet(actor.id, fighter.HELD, labels.index(label) if labels else None)
    yield from conditions.lose(state, actor, conditions.DISARMED)
    yield deed.told(f"takes up {label or 'a weapon'}")


def dodge(deed: Deed) -> Events:
    yield from deed.open(Exchange(0, DODGE, (deed.roll(deed.check(ATHLETICS), ATHLETICS),)), "tries to dodge")


def bolster(deed: Deed) -> Events:
    yield from deed.open(
        Exchange(0, BOLSTER, (deed.roll(deed.check(LEADERSHIP), LEADERSHIP),)), "tries to bolster morale"
    )


def support(deed: Deed) -> Events:
    data = {"target": deed.other.id, "bonus": deed.number("bonus", -checks.LARGEST, checks.LARGEST) or 0}
    roll = deed.roll(deed.check(LEADERSHIP), LEADERSHIP)
    yield from deed.open(Exchange(0, SUPPORT, (roll,), data=data), f"tries to support {deed.other.name}")


def resolve_dodge(context: Context, exchange: Exchange) -> Events:
    state, [roll] = context.state, exchange.rolls
    actor, result = state.combatants[roll.who], "fails to dodge"
    if checks.has_passed(roll):
        name = conditions.DODGES[checks.grade(roll) == "critical"]
        yield from conditions.gain(state, actor, name)
        result = f"dodges, for +{RULES.conditions[name].amount} to both Defenses"
    yield Logged(f"{actor.name} {result}: {checks.graded(roll)}.", "result", (actor.id,))


def resolve_bolster(context: Context, exchange: Exchange) -> Events:
    state, [roll] = context.state, exchange.rolls
    actor, result = state.combatants[roll.who], "fails to bolster morale"
    if checks.has_passed(roll):
        name = conditions.BOLSTERS[checks.grade(roll) == "critical"]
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
    yield Logged(f"{actor.name} {result}: {checks.graded(roll)}.", "result", (actor.id,))


def resolve_support(context: Context, exchange: Exchange) -> Events:
    state, [roll], bonus = context.state, exchange.rolls, exchange.data["bonus"]
    ally = state.combatants[exchange.data["target"]]
    result = f"fails to support {ally.name}"
    if checks.has_passed(roll):
        yield from conditions.gain(state, ally, conditions.SUPPORTED, str(bonus))
        result = f"supports {ally.name}'s next check" + f", for {bonus:+}" * bool(bonus)
    yield Logged(f"{state.name(roll.who)} {result}: {checks.graded(roll)}.", "result", (roll.who, ally.id))
