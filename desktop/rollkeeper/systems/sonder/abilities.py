"""What each ability does. Most follow from their data; those with a rule of their own have a function here."""

from collections.abc import Callable
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Effect, Question
from rollkeeper.core.model.events import ExchangeSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import ATTACK, Events
from rollkeeper.systems.sonder import attacks, conditions, contests, defending, distances, rolls, sheet
from rollkeeper.systems.sonder.character import dual_wield_fault
from rollkeeper.systems.sonder.declared_action import DeclaredAction
from rollkeeper.systems.sonder.loadout import DEFENSES
from rollkeeper.systems.sonder.tables import A_DEFENSE, BARE_HANDS, PREPARE, Ability

SHIELD = "Shield"

_CLOSE_ENOUGH_TO_HINDER = 5


def _check_range(action: DeclaredAction) -> Events:
    reach, distance = action.loadout.range_of(action.ability), action.blocks("distance")
    if distance is not None and reach is not None and distance > reach:
        yield from action.context.forbid(f"{action.ability.name} reaches {reach}, not {distance}.")


def _pool(action: DeclaredAction, roller: Combatant, text: str) -> rolls.Pool:
    found = action.loadout.character.pool_named(text)
    assert found is not None  # An ability whose pools do not exist is never offered.
    return sheet.loadout(roller).pool(*found)


def by_its_data(action: DeclaredAction) -> Events:
    ability, actor = action.ability, action.actor
    if ability.wounds and ability.range == "weapon":
        strike = attacks.chosen_strike(action)
        yield from attacks.declare(action, action.loadout.strike_of(ability, strike) if ability.roll else strike)
        return
    if not (ability.wounds and ability.range == "cantrip"):  # A cantrip's reach is applied with the attack.
        yield from _check_range(action)
    if ability.wounds:
        yield from attacks.declare(action, action.loadout.strike_of(ability))
    elif ability.roll:
        yield from _roll_for_it(action, _pool(action, actor, ability.roll))
    else:
        yield from contests.take_effect(action.context, actor, ability, action.target or actor)


def _roll_for_it(action: DeclaredAction, pool: rolls.Pool, questions: tuple[Question, ...] = ()) -> Events:
    ability, actor = action.ability, action.actor
    asked = [pool.stepped(*action.steps).roll(actor.id, "attack" if ability.against else "check")]
    if ability.against == A_DEFENSE:
        if sub := action.choice("defend", DEFENSES):
            yield from action.context.forbid(defending.refusal(action.aimed_at, sub))
        asked.append(defending.roll(action.aimed_at, sub))
    elif ability.against:
        asked.append(_pool(action, action.aimed_at, ability.against).roll(action.aimed_at.id, "defense"))
    on = f" on {action.target.mention}" if action.target else ""
    yield from action.open(contests.CONTEST, f"{actor.mention} uses {ability.name}{on}", asked, *questions)


def _sprint(action: DeclaredAction) -> Events:
    actor, turn = action.actor, sheet.turn_number(action.actor)
    last, streak = actor.facts.get(sheet.SPRINTS, (0, 0))
    if actor.id in action.state.acting and last != turn:
        yield from action.set_fact(sheet.SPRINTS, [turn, streak + 1 if last == turn - 1 else 1])
    yield from action.set_fact(sheet.SWIFT, True)
    if actor.id in action.state.acting and not actor.meter(sheet.MOVEMENT).value:  # S-16
        yield from action.set_fact(sheet.MOVED, actor.facts.get(sheet.MOVED, conditions.speed(action.state, actor)))
        yield from action.set_fact(sheet.MOVES_AGAIN, True)
    yield from conditions.gain(action.state, actor, conditions.for_rounds(action.state, action.ability.name, actor, 1))
    yield action.say(f"{actor.mention} sprints, at a speed of {conditions.speed(action.state, actor)}.")


def _inspiration(action: DeclaredAction) -> Events:
    yield from _check_range(action)
    options = {sub: action.loadout.pool("General", sub) for sub in ("Charisma", "Performance")}
    sub = action.choice("with", options) or max(options, key=lambda each: options[each].expected)
    yield from action.set_fact(sheet.INSPIRED_ON, sheet.turn_number(action.actor))
    yield from _roll_for_it(action, options[sub])


def _sneak_attack(action: DeclaredAction) -> Events:
    if action.flag("aware"):
        yield from action.context.forbid(f"{action.aimed_at.name} is aware of {action.actor.name}.")
    strike = attacks.chosen_strike(action)
    is_asked = "watchers" in action.options or action.context.live
    watchers = [each.id for each in _watchers(action)]
    if watchers and strike.is_melee:
        yield from action.context.forbid("Only a ranged Sneak Attack can keep Stealth, so a melee one has no watchers.")
    yield from attacks.declare(action, strike, sneaking=True, watchers=watchers if is_asked else None)


def _watchers(action: DeclaredAction) -> list[Combatant]:
    by_name = {each.name: each for each in action.state.combatants.values() if each is not action.actor}
    text = action.options.pop("watchers", "")
    if names.fold(text) == "none" and not names.matches(text, list(by_name)):
        return []
    listed = filter(None, map(str.strip, text.split(",")))
    return [by_name[names.pick("combatant", name, list(by_name))] for name in listed]


def _disarm(action: DeclaredAction) -> Events:
    yield from _check_range(action)
    choices = (contests.FLING, contests.TAKE)
    offer = Question("If it works: fling the weapon, or take it?", "choice", choices, contests.FLING)
    pool = _pool(action, action.actor, action.ability.roll)
    yield from _roll_for_it(action, pool, (replace(offer, answer=action.choice("then", choices)),))


def _feint(action: DeclaredAction) -> Events:
    yield from action.set_fact(sheet.WAS_FEINTED, True, about=action.aimed_at)
    tried = [*action.aimed_at.facts.get(sheet.FEINTED_BY, []), action.actor.id]
    yield from action.set_fact(sheet.FEINTED_BY, tried, about=action.aimed_at)
    yield from by_its_data(action)


def _sneak(action: DeclaredAction) -> Events:
    actor, watchers = action.actor, _watchers(action)
    watchers += [action.target] if action.target is not None and action.target is not actor else []
    pool, distance = _pool(action, actor, action.ability.roll).stepped(*action.steps), action.blocks("distance")
    if distance is not None and distance <= _CLOSE_ENOUGH_TO_HINDER:
        pool = pool.stepped((-2, f"a hostile within {_CLOSE_ENOUGH_TO_HINDER}"))
    if fallen := [each.name for each in watchers if sheet.is_down(each)]:
        raise Refusal(f"{fallen[0]} is down, and cannot watch.")
    if not watchers:
        yield from contests.take_effect(action.context, actor, action.ability, actor)
        return
    watching = {each.id: _pool(action, each, action.ability.against).roll(each.id, "perception") for each in watchers}
    asked = [pool.roll(actor.id, "stealth"), *watching.values()]
    yield from action.open(contests.CONTEST, f"{actor.mention} sneaks", asked)


def _draw_weapon(action: DeclaredAction) -> Events:
    loadout, actor = action.loadout, action.actor
    own, held, shield = loadout.character, [weapon.name for weapon in loadout.held], loadout.shield
    missing = [name for name in (own.weapon, own.offhand) if name and name not in (*held, BARE_HANDS.name)]
    second = action.choice("offhand", own.all_weapons)
    drawn = second or action.choice("weapon", [*own.all_weapons, SHIELD]) or next(iter(missing), None)
    if drawn is None:
        raise Refusal("Say what is drawn: weapon=Axe, offhand=Daggers, weapon=Shield, or weapon=Unarmed to sheathe.")
    if drawn in actor.facts.get(sheet.TAKEN, []):
        yield from action.context.forbid(f"{drawn} was taken from {actor.name}.")
    if drawn == SHIELD:
        held, shield = held[:1], not shield
    elif second or (held and missing == [drawn] and own.offhand):
        yield from action.context.forbid(dual_wield_fault(loadout.weapon, own.all_weapons[drawn], shield))
        held = [*held[:1], drawn]
    else:
        held = [drawn]
    for weapon in loadout.held:
        if weapon.name not in held and weapon.name in actor.facts.get(sheet.SWUNG, []):
            yield from action.context.forbid(f"{weapon.name} attacked this turn, and cannot be put away.")
    yield from action.set_fact(sheet.HELD, held)
    yield from action.set_fact(sheet.SHIELD, shield)
    yield from action.set_fact(sheet.DREW, actor.id in action.state.acting or None)
    yield action.say(f"{actor.mention} now wields: {action.loadout.hands}.")


def _opportunity(action: DeclaredAction) -> Events:
    target, strike = action.aimed_at, attacks.chosen_strike(action)
    start, end = action.blocks("from"), action.blocks("to")
    if start is not None and end is not None and strike.weapon and not distances.provokes(strike, target, start, end):
        reason = f"neither leaves a range of {strike.weapon.range} nor enters a longer melee range"
        yield from action.context.forbid(f"From {start} to {end} {reason}.")
    if end is not None and action.context.live:
        yield from distances.remember(action.actor, target, end)
    yield from action.set_fact(sheet.PROVOKED_IN, action.state.round, about=target)
    yield from attacks.declare(action, strike)


def _shield_block(action: DeclaredAction) -> Events:
    found = defending.open_roll(action.state, action.actor)
    yield from action.set_fact(sheet.BLOCKED_ON, sheet.block_turn(action.state, action.actor))
    yield Logged(f"{action.actor.mention} uses Shield Block.", "action", (action.actor.id,))
    yield from defending.change(action.context, action.actor, "Athletics", defending.BLOCK)
    if found is not None:  # Cancelling the attack gives the block back.
        exchange = action.state.exchanges[found[0].id]
        yield ExchangeSet(replace(exchange, facts_before=(*exchange.facts_before, *action.cost.facts_before)))


def _swift_strike(action: DeclaredAction) -> Events:
    yield from action.set_fact(sheet.SWIFT, None)
    used = action.actor.facts.get(sheet.SWUNG, [])[:1]
    other = next((each for each in action.loadout.held if used and each.name not in used), None)
    yield from attacks.declare(action, attacks.chosen_strike(action, other))


def _targeted_strike(action: DeclaredAction) -> Events:
    if not (own := attacks.open_by(action.state, action.actor)):
        raise Refusal(f"{action.actor.name} has no attack open.")
    exchange = next(filter(attacks.can_aim, own), own[0])
    aimed = rolls.one_more_step(exchange.rolls[0], attacks.AIMED)
    part = Question("At which part?", "text", answer=action.options.pop("part", None))
    yield ExchangeSet(replace(exchange.with_roll(0, aimed), questions=(part,)))
    yield Logged(f"{action.actor.mention} uses Targeted Strike: {rolls.describe(aimed)}.", "action", (action.actor.id,))


def _reposition(action: DeclaredAction) -> Events:
    yield from action.cost.pay(action.actor, sheet.MOVEMENT)
    yield from distances.forget(action.state, action.actor)
    blocks = conditions.speed(action.state, action.actor)
    yield action.say(
        f"{action.actor.mention} moves at the same time as {action.aimed_at.mention}, up to {blocks} blocks."
    )


def preparable(actor: Combatant) -> list[str]:
    known, never = sheet.loadout(actor).character.all_abilities.values(), (PREPARE.name, "Sneak Attack")
    return [each.name for each in known if each.cost == "action" and each.charge == 1 and each.name not in never]


def _prepare(action: DeclaredAction) -> Events:
    actor, turn = action.actor, sheet.turn_number(action.actor)
    before = actor.facts.get(sheet.PREPARED)
    before = before if before and before["turn"] == turn - 1 else {}
    planned = action.choice("action", preparable(actor)) or before.get("action", ATTACK)
    trigger = names.one_line(action.options.pop("trigger", before.get("trigger", "the host says so")))
    renewed = (planned, trigger) == (before.get("action"), before.get("trigger"))
    if action.flag("holds") and renewed:
        yield from action.context.forbid("Prepare cannot be renewed if its trigger already holds.")
    yield from action.set_fact(
        sheet.PREPARED, {"turn": turn, "action": planned, "trigger": trigger, "renewed": renewed}
    )
    yield from conditions.gain(action.state, actor, Effect(0, PREPARE.name, (), actor.id, "turn-start"))
    edge = ", now with advantage" if renewed else ""
    yield action.say(f"{actor.mention} prepares {planned} for when {trigger}{edge}.")


def prepared(actor: Combatant) -> Ability | None:
    plan = actor.facts.get(sheet.PREPARED)
    is_current = plan and plan["turn"] == sheet.turn_number(actor)
    return sheet.loadout(actor).abilities.get(plan["action"]) if plan and is_current else None


def unmark_if_fired(state: State, actor: Combatant) -> Events:
    """Ends the Prepare effect. That waits until the action is resolved, since cancelling leaves it prepared."""
    if prepared(actor) is None:
        yield from conditions.lose(state, actor, PREPARE.name)


OWN_RULES: dict[str, Callable[[DeclaredAction], Events]] = {
    "Sprint": _sprint,
    "Inspiration": _inspiration,
    "Sneak Attack": _sneak_attack,
    "Disarm": _disarm,
    "Feint": _feint,
    "Sneak": _sneak,
    "Draw Weapon": _draw_weapon,
    "Attack of Opportunity": _opportunity,
    "Shield Block": _shield_block,
    "Swift Strike": _swift_strike,
    "Targeted Strike": _targeted_strike,
    "Reposition": _reposition,
    PREPARE.name: _prepare,
}
