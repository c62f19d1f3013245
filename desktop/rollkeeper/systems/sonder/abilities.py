"""Using an ability. Most follow from their data; those with a rule of their own have a function here."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Effect, Question
from rollkeeper.core.model.events import ExchangeSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.systems.sonder import attacks, contests, defending, fighter, legality, pools
from rollkeeper.systems.sonder.character import dual_wield_fault
from rollkeeper.systems.sonder.deed import Deed
from rollkeeper.systems.sonder.kit import DEFENSES, Strike
from rollkeeper.systems.sonder.tables import A_DEFENSE, BARE_HANDS, PREPARE, Ability

SHIELD = "Shield"
SPRINTS_BEFORE_SLOWED = 3
_CLOSE_ENOUGH_TO_HINDER = 5


def use(context: Context, actor: Combatant, name: str, target: Combatant | None, options: Mapping[str, str]) -> Events:
    deed = Deed(context, actor, fighter.kit(actor).abilities[name], target, dict(options))
    # Out of turn by the host's word, only a reaction costs anything.
    if context.speaker is None or legality.is_reaction(deed.ability):
        yield from context.forbid(legality.cost_refusal(actor, deed.ability))
    if deed.ability.cost == "reaction" or (deed.ability.cost != "free" and actor.id in context.state.acting):
        yield from deed.pay(deed.ability.cost)
    yield from _perform(deed)


def react(
    context: Context, actor: Combatant, name: str, target: Combatant | None, options: Mapping[str, str]
) -> Events:
    if name == PREPARE.name:
        yield from _fire_prepared(Deed(context, actor, PREPARE, target, dict(options)))
        return
    if not legality.is_reaction(fighter.kit(actor).abilities[name]):
        yield from context.forbid(f"{name} is not a reaction.")
    yield from use(replace(context, speaker=actor.id), actor, name, target, options)


def _perform(deed: Deed) -> Events:
    context, actor, ability = deed.context, deed.actor, deed.ability
    yield from context.forbid(legality.refusal(deed.state, actor, ability))
    if legality.takes_target(ability):
        if deed.aimed_at is actor and legality.is_hostile(ability):
            raise Refusal(f"It is {actor.name} who is acting: name someone else as the target.")
        yield from context.forbid(legality.target_refusal(deed.state, actor, ability, deed.aimed_at))
    elif deed.target not in (None, actor) and ability.name != "Sneak":
        raise Refusal(f"{ability.name} takes no target.")
    if not legality.is_reaction(ability):
        yield from deed.note(fighter.MOVING, None)

    charged = actor.facts.get(fighter.CHARGED, {})
    if (done := charged.get(ability.name, 0) + 1) < ability.charge:
        yield from deed.note(fighter.CHARGED, {**charged, ability.name: done})
        yield deed.say(f"{actor.name} charges {ability.name}: turn {done} of {ability.charge}.")
        for key in ("distance", "with", "defend", "weapon"):  # They matter only on the turn that it fires.
            deed.options.pop(key, None)
    else:
        yield from deed.note(fighter.CHARGED, {name: n for name, n in charged.items() if name != ability.name} or None)
        yield from _OWN_RULES.get(ability.name, _by_its_data)(deed)
    if deed.options:
        raise Refusal(f"{ability.name} takes no {names.listing(f'{key}=' for key in deed.options)} here.")


def _check_range(deed: Deed) -> Events:
    weapon, distance = deed.kit.weapon, deed.blocks("distance")
    named = {"self": distance, "touch": 1, "melee": deed.kit.melee_range, "weapon": weapon.range}
    reach = named[deed.ability.range] if deed.ability.range in named else int(deed.ability.range)
    if distance is not None and reach is not None and distance > reach:
        yield from deed.context.forbid(f"{deed.ability.name} reaches {reach}, not {distance}.")


def _pool(deed: Deed, roller: Combatant, text: str) -> pools.Pool:
    found = deed.kit.character.pool_named(text)
    assert found is not None  # An ability whose pools do not exist is never offered.
    return fighter.kit(roller).pool(*found)


def _by_its_data(deed: Deed) -> Events:
    ability, actor = deed.ability, deed.actor
    if ability.type == "damage" and ability.range == "weapon":
        strike = attacks.chosen_strike(deed)
        if ability.roll:  # Its own pool, with the weapon's power and reach.
            strike = Strike(_pool(deed, actor, ability.roll).stepped(*strike.pool.steps), strike.weapon)
        yield from attacks.declare(deed, strike)
        return
    yield from _check_range(deed)
    if ability.type == "damage" and ability.against == A_DEFENSE:
        yield from attacks.declare(deed, Strike(_pool(deed, actor, ability.roll), None))
    elif ability.roll:
        yield from _roll_for_it(deed, _pool(deed, actor, ability.roll))
    else:
        yield from contests.take_effect(deed.state, actor, ability, deed.target or actor)


def _roll_for_it(deed: Deed, pool: pools.Pool, questions: tuple[Question, ...] = ()) -> Events:
    ability, actor = deed.ability, deed.actor
    rolls = [pool.stepped(*deed.steps).roll(actor.id, "attack" if ability.against else "check")]
    if ability.against == A_DEFENSE:
        if sub := deed.choice("defend", DEFENSES):
            yield from deed.context.forbid(defending.refusal(deed.aimed_at, sub))
        rolls.append(defending.roll(deed.aimed_at, sub))
    elif ability.against:
        rolls.append(_pool(deed, deed.aimed_at, ability.against).roll(deed.aimed_at.id, "defense"))
    on = f" on {deed.target.name}" if deed.target else ""
    yield from deed.open(contests.CONTEST, f"{actor.name} uses {ability.name}{on}", rolls, {}, *questions)


def _sprint(deed: Deed) -> Events:
    actor, turn = deed.actor, fighter.turn_number(deed.actor)
    last, streak = actor.facts.get(fighter.SPRINTS, (0, 0))
    if actor.id in deed.state.acting and last != turn:
        yield from deed.note(fighter.SPRINTS, [turn, streak + 1 if last == turn - 1 else 1])
    yield from deed.note(fighter.SWIFT, True)
    yield from fighter.gain(deed.state, actor, fighter.for_rounds(deed.state, deed.ability.name, actor, 1))
    yield deed.say(f"{actor.name} sprints, at a speed of {fighter.speed(deed.state, actor)}.")


def _inspiration(deed: Deed) -> Events:
    yield from _check_range(deed)
    options = {sub: deed.kit.pool("General", sub) for sub in ("Charisma", "Performance")}
    sub = deed.choice("with", options) or max(options, key=lambda each: options[each].expected)
    yield from deed.note(fighter.INSPIRED_ON, fighter.turn_number(deed.actor))
    yield from _roll_for_it(deed, options[sub])


def _sneak_attack(deed: Deed) -> Events:
    yield from deed.context.forbid(
        f"{deed.aimed_at.name} is aware of {deed.actor.name}." if deed.flag("aware") else None
    )
    yield from attacks.declare(deed, attacks.chosen_strike(deed), sneaking=True)


def _disarm(deed: Deed) -> Events:
    yield from _check_range(deed)
    choices = (contests.FLING, contests.TAKE)
    offer = Question("If it works: fling the weapon, or take it?", "choice", choices, contests.FLING)
    pool = _pool(deed, deed.actor, deed.ability.roll)
    yield from _roll_for_it(deed, pool, (replace(offer, answer=deed.choice("then", choices)),))


def _feint(deed: Deed) -> Events:
    yield from deed.note(fighter.WAS_FEINTED, True, about=deed.aimed_at)
    yield from _by_its_data(deed)


def _sneak(deed: Deed) -> Events:
    actor, by_name = deed.actor, {c.name: c for c in deed.state.combatants.values() if c is not deed.actor}
    listed = filter(None, map(str.strip, deed.options.pop("watchers", "").split(",")))
    watchers = [by_name[names.pick("combatant", name, list(by_name))] for name in listed]
    watchers += [deed.target] if deed.target is not None and deed.target is not actor else []
    pool, distance = _pool(deed, actor, deed.ability.roll).stepped(*deed.steps), deed.blocks("distance")
    if distance is not None and distance <= _CLOSE_ENOUGH_TO_HINDER:
        pool = pool.stepped((-2, f"a hostile within {_CLOSE_ENOUGH_TO_HINDER}"))
    if fallen := [each.name for each in watchers if fighter.is_down(each)]:
        raise Refusal(f"{fallen[0]} is down, and cannot watch.")
    if not watchers:
        yield from contests.take_effect(deed.state, actor, deed.ability, actor)
        return
    watching = {each.id: _pool(deed, each, deed.ability.against).roll(each.id, "perception") for each in watchers}
    yield from deed.open(
        contests.CONTEST, f"{actor.name} sneaks", [pool.roll(actor.id, "stealth"), *watching.values()], {}
    )


def _draw_weapon(deed: Deed) -> Events:
    kit, actor = deed.kit, deed.actor
    own, held, shield = kit.character, [weapon.name for weapon in kit.held], kit.shield
    missing = [name for name in (own.weapon, own.offhand) if name and name not in (*held, BARE_HANDS.name)]
    second = deed.choice("offhand", own.all_weapons)
    drawn = second or deed.choice("weapon", [*own.all_weapons, SHIELD]) or next(iter(missing), None)
    if drawn is None:
        raise Refusal("Say what is drawn: weapon=Axe, offhand=Daggers, weapon=Shield, or weapon=Unarmed to sheathe.")
    yield from deed.context.forbid(
        f"{drawn} was taken from {actor.name}." if drawn in actor.facts.get(fighter.TAKEN, []) else None
    )
    if drawn == SHIELD:
        held, shield = held[:1], not shield
    elif second or (held and missing == [drawn] and own.offhand):
        yield from deed.context.forbid(dual_wield_fault(kit.weapon, own.all_weapons[drawn], shield))
        held = [*held[:1], drawn]
    else:
        held = [drawn]
    for weapon in kit.held:
        if weapon.name not in held and weapon.name in actor.facts.get(fighter.SWUNG, []):
            yield from deed.context.forbid(f"{weapon.name} attacked this turn, and cannot be put away.")
    yield from deed.note(fighter.HELD, held)
    yield from deed.note(fighter.SHIELD, shield)
    yield from deed.note(fighter.DREW, actor.id in deed.state.acting or None)
    yield deed.say(f"{actor.name} now wields: {deed.kit.hands}.")


def _opportunity(deed: Deed) -> Events:
    target, strike = deed.aimed_at, attacks.chosen_strike(deed)
    start, end, theirs = deed.blocks("from"), deed.blocks("to"), fighter.kit(target).melee_range
    if start is not None and end is not None and strike.weapon is not None:
        reach = strike.weapon.range
        enters = end <= reach < start and strike.is_melee and reach > theirs
        if not (start <= reach < end or enters):
            reason = f"From {start} to {end} neither leaves a range of {reach} nor enters a longer melee range."
            yield from deed.context.forbid(reason)
    yield from deed.note(fighter.PROVOKED_IN, deed.state.round, about=target)
    yield from attacks.declare(deed, strike)


def _shield_block(deed: Deed) -> Events:
    found = defending.open_roll(deed.state, deed.actor)
    yield from deed.note(fighter.BLOCKED_IN, deed.state.round)
    yield Logged(f"{deed.actor.name} uses Shield Block.", "action", (deed.actor.id,))
    yield from defending.change(deed.context, deed.actor, "Athletics", defending.BLOCK)
    if found is not None:  # Cancelling the attack gives the block back.
        exchange = deed.state.exchanges[found[0].id]
        yield ExchangeSet(replace(exchange, facts_before=(*exchange.facts_before, *deed.facts_before)))


def _swift_strike(deed: Deed) -> Events:
    yield from deed.note(fighter.SWIFT, None)
    used = deed.actor.facts.get(fighter.SWUNG, [])[:1]
    other = next((each for each in deed.kit.held if used and each.name not in used), None)
    yield from attacks.declare(deed, attacks.chosen_strike(deed, other))


def _targeted_strike(deed: Deed) -> Events:
    exchange = deed.state.blocking
    if exchange is None or exchange.kind != attacks.STRIKE or exchange.rolls[0].who != deed.actor.id:
        raise Refusal(f"{deed.actor.name} has no attack open.")
    aimed = pools.one_more_step(exchange.rolls[0], attacks.AIMED)
    part = Question("At which part?", "text", answer=deed.options.pop("part", None))
    yield ExchangeSet(replace(exchange.with_roll(0, aimed), questions=(part,)))
    yield Logged(f"{deed.actor.name} uses Targeted Strike: {pools.describe(aimed)}.", "action", (deed.actor.id,))


def _reposition(deed: Deed) -> Events:
    yield from deed.pay(fighter.MOVEMENT)
    blocks = fighter.speed(deed.state, deed.actor)
    yield deed.say(f"{deed.actor.name} moves at the same time as {deed.aimed_at.name}, up to {blocks} blocks.")


def preparable(actor: Combatant) -> list[str]:
    known, never = fighter.kit(actor).abilities.values(), (PREPARE.name, "Sneak Attack")
    return [each.name for each in known if each.cost == "action" and each.charge == 1 and each.name not in never]


def _prepare(deed: Deed) -> Events:
    actor, turn = deed.actor, fighter.turn_number(deed.actor)
    before = actor.facts.get(fighter.PREPARED)
    before = before if before and before["turn"] == turn - 1 else {}
    action = deed.choice("action", preparable(actor)) or before.get("action", ATTACK)
    trigger = names.one_line(deed.options.pop("trigger", before.get("trigger", "the host says so")))
    renewed = (action, trigger) == (before.get("action"), before.get("trigger"))
    if deed.flag("holds") and renewed:
        yield from deed.context.forbid("Prepare cannot be renewed if its trigger already holds.")
    yield from deed.note(fighter.PREPARED, {"turn": turn, "action": action, "trigger": trigger, "renewed": renewed})
    yield from fighter.gain(deed.state, actor, Effect(0, PREPARE.name, (), actor.id, "turn-start"))
    edge = ", now with advantage" if renewed else ""
    yield deed.say(f"{actor.name} prepares {action} for when {trigger}{edge}.")


def prepared(actor: Combatant) -> Ability | None:
    plan = actor.facts.get(fighter.PREPARED)
    is_current = plan and plan["turn"] == fighter.turn_number(actor)
    return fighter.kit(actor).abilities.get(plan["action"]) if plan and is_current else None


def _fire_prepared(deed: Deed) -> Events:
    actor, ability = deed.actor, prepared(deed.actor)
    if ability is None:
        raise Refusal(f"{actor.name} has nothing prepared.")
    deed.ability, deed.steps = ability, ((1, "renewed Prepare"),) * actor.facts[fighter.PREPARED]["renewed"]
    yield from deed.note(fighter.PREPARED, None)
    waiting = deed.state.blocking
    yield from _perform(deed)
    if deed.state.blocking is waiting:
        yield from unmark_if_fired(deed.state, actor)


def unmark_if_fired(state: State, actor: Combatant) -> Events:
    """The mark stays until the action is resolved, since cancelling leaves it prepared."""
    if prepared(actor) is None:
        yield from fighter.lose(state, actor, PREPARE.name)


_OWN_RULES: dict[str, Callable[[Deed], Events]] = {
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
