"""Which abilities a combatant can use, what to ask about each, and paying for one."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal, RuleRefusal
from rollkeeper.core.model.data import Combatant, Payment
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Action, Field, Target
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.systems.sonder import abilities, contests, deeds, distances, legality, sheet
from rollkeeper.systems.sonder.declared_action import DeclaredAction
from rollkeeper.systems.sonder.loadout import DEFENSES
from rollkeeper.systems.sonder.tables import A_DEFENSE, COSTS, OTHER, PREPARE, UNIVERSAL, Ability

_YES_NO = ("no", "yes")
_WITHOUT_DISTANCE = ("Attack of Opportunity", "Reposition")  # These have a target, but no one distance to it.


def _has_distance(ability: Ability) -> bool:
    return legality.takes_target(ability) and ability.name not in _WITHOUT_DISTANCE


def reach_text(state: State, actor: Combatant, ability: Ability) -> str:
    """Says how far an ability reaches, and which distances stand if the field is left blank."""
    if not _has_distance(ability):
        return ""
    loadout, parts = sheet.loadout(actor), list[str]()
    if ability.wounds and ability.range in ("weapon", "cantrip"):
        is_free_choice = ability.name in (ATTACK, "Sneak Attack")
        strikes = loadout.strikes() if is_free_choice else [loadout.strike_of(ability)]
        parts += dict.fromkeys(distances.reach_in_words(each.weapon) for each in strikes if each.weapon)
    known = (each for each in distances.known(state, actor) if legality.is_in_scope(actor, ability, each[0]))
    if listed := [f"{blocks} to {other.name}" for other, blocks in known]:
        parts.append(f"Left blank, the distance is {names.listing(listed, most=4)}.")
    return "".join(f" {part}" for part in parts)


def fields(actor: Combatant, ability: Ability) -> tuple[Field, ...]:
    loadout = sheet.loadout(actor)
    reach = loadout.range_of(ability)
    has_several = ability.range == "weapon" and (loadout.is_unknown or len(loadout.strikes()) > 1)
    distance = Field("distance", "Distance" if has_several else f"Distance, up to {reach}")

    def how() -> Field:
        return Field("with", "With", tuple(strike.pool.sub for strike in loadout.strikes()))

    match ability.name:
        case "Inspiration":
            return distance, Field("with", "With", ("Charisma", "Performance"))
        case "Sneak Attack":
            return distance, how(), Field("notice", "May notice first", _YES_NO), Field("watchers", "Who else watches")
        case "Disarm":
            return distance, Field("then", "Then", (contests.FLING, contests.TAKE))
        case "Sneak":
            return Field("distance", "Nearest hostile"), Field("watchers", "Who within 10 rolls")
        case "Draw Weapon":
            weapons = loadout.character.all_weapons
            light = tuple(name for name, weapon in weapons.items() if weapon.power == "light")
            return Field("weapon", "Draw", (*weapons, abilities.SHIELD)), Field("offhand", "Or as a second", light)
        case "Attack of Opportunity":
            return Field("from", "Distance before the move"), Field("to", "Distance after it")
        case "Targeted Strike":
            return (Field("part", "The part"),)
        case "Swift Strike":
            return (distance,)
        case "Prepare":
            action = Field("action", "Action", tuple(abilities.preparable(actor)))
            return action, Field("trigger", "For when"), Field("holds", "It holds already", _YES_NO)
    defense = Field("defend", "Defense", tuple(DEFENSES))
    if ability.type == "damage" and ability.range == "weapon":
        held = tuple(each.name for each in loadout.held)
        usual = (distance, how(), defense) if ability.against in ("", A_DEFENSE) else (distance, how())
        return (*usual, Field("weapon", "Weapon", held)) if len(set(held)) > 1 else usual
    return () if ability.range == "self" else (distance, defense) if ability.against == A_DEFENSE else (distance,)


def available(state: State, actor: Combatant) -> list[Action]:
    def action(ability: Ability) -> Action:
        is_reaction = legality.is_reaction(ability)
        unpaid = legality.cost_refusal(actor, ability) if is_reaction or actor.id in state.acting else None
        is_deed = deeds.is_deed(ability)  # It is offered in the row's menu, and gives way to every older name.
        if ability is OTHER and actor.meter("bonus").value:
            unpaid = None
        charge = f" Takes {ability.charge} turns." if ability.charge > 1 else ""
        return Action(
            ability.name,
            ability.glyph,
            f"({COSTS[ability.cost]}) {ability.text}{charge}{reach_text(state, actor, ability)}",
            legality.takes_target(ability),
            refusal=legality.refusal(state, actor, ability) or unpaid,
            fields=fields(actor, ability),
            on_sheet=not is_deed,
            spare=is_deed or ability.cost != "action",
            reactive=is_deed or (is_reaction and ability.name in UNIVERSAL),
        )

    return [action(ability) for ability in sheet.loadout(actor).abilities.values()]


def targets(state: State, actor: Combatant, action: str) -> list[Target]:
    ability = sheet.loadout(actor).abilities[action]
    scope = (each for each in state.lineup() if legality.is_in_scope(actor, ability, each))
    return [Target(each.id, legality.target_refusal(state, actor, ability, each)) for each in scope]


def act(context: Context, actor: Combatant, name: str, target: Combatant | None, options: Mapping[str, str]) -> Events:
    ability, rest = deeds.priced(sheet.loadout(actor).abilities[name], options)
    action = DeclaredAction(context, actor, ability, target, rest)
    is_own_deed = deeds.is_deed(ability) and actor.id in context.state.acting
    # Out of turn by the host's word, only a reaction costs anything.
    if context.speaker is None or is_own_deed or legality.is_reaction(action.ability):
        yield from context.forbid(legality.cost_refusal(actor, action.ability))
    if action.ability.cost == "reaction" or (action.ability.cost != "free" and actor.id in context.state.acting):
        yield from action.cost.pay(action.actor, action.ability.cost)
    yield from _perform(action)


def react(
    context: Context, actor: Combatant, name: str, target: Combatant | None, options: Mapping[str, str]
) -> Events:
    if name == PREPARE.name:
        yield from _fire_prepared(DeclaredAction(context, actor, PREPARE, target, dict(options)))
        return
    if (ability := sheet.loadout(actor).abilities[name]) is OTHER:
        options = {**options, "cost": "reaction"}
    elif not legality.is_reaction(ability):
        yield from context.forbid(f"{name} is not a reaction.")
    yield from act(replace(context, speaker=actor.id), actor, name, target, options)


def _perform(action: DeclaredAction) -> Events:
    context, actor, ability = action.context, action.actor, action.ability
    yield from context.forbid(legality.refusal(action.state, actor, ability))
    if legality.takes_target(ability):
        if action.aimed_at is actor and ability.is_hostile:
            raise Refusal(f"It is {actor.name} who is acting: name someone else as the target.")
        yield from context.forbid(legality.target_refusal(action.state, actor, ability, action.aimed_at))
    elif action.target not in (None, actor) and ability.name != "Sneak":
        raise Refusal(f"{ability.name} takes no target.")
    if not legality.is_reaction(ability):
        yield from action.set_fact(sheet.MOVING, None)

    charged = actor.facts.get(sheet.CHARGED, {})
    if (done := charged.get(ability.name, 0) + 1) < ability.charge:
        yield from action.set_fact(sheet.CHARGED, {**charged, ability.name: done})
        last = actor.facts.get(sheet.CHARGED_ON, {})
        yield from action.set_fact(sheet.CHARGED_ON, {**last, ability.name: sheet.turn_number(actor)})
        yield action.say(f"{actor.mention} charges {ability.name}: turn {done} of {ability.charge}.")
        for key in ("distance", "with", "defend", "weapon"):  # They matter only on the turn that it fires.
            action.options.pop(key, None)
    else:
        yield from action.set_fact(
            sheet.CHARGED, {name: n for name, n in charged.items() if name != ability.name} or None
        )
        rule = deeds.perform if deeds.is_deed(ability) else abilities.OWN_RULES.get(ability.name, abilities.by_its_data)
        is_measured = context.live and _has_distance(ability) and action.target is not actor
        yield from _at_the_last_distance(action, rule) if is_measured else rule(action)
    if action.options:
        raise Refusal(f"{ability.name} takes no {names.listing(f'{key}=' for key in action.options)} here.")


def _at_the_last_distance(action: DeclaredAction, rule: Callable[[DeclaredAction], Events]) -> Events:
    """Remembers the distance that is given, or else uses the one that is remembered."""
    actor, target = action.actor, action.aimed_at
    if "distance" in action.options:
        yield from distances.remember(actor, target, names.whole_number(action.options["distance"], "distance", 0))
    elif (blocks := distances.between(actor, target)) is not None:
        action.options["distance"] = str(blocks)
        try:
            yield from rule(action)
        except RuleRefusal as refusal:
            raise RuleRefusal(f"{refusal} They were last {blocks} apart: Move, or give another distance.") from refusal
        return
    yield from rule(action)


def _fire_prepared(action: DeclaredAction) -> Events:
    actor, ability = action.actor, abilities.prepared(action.actor)
    if ability is None:
        raise Refusal(f"{actor.name} has nothing prepared.")
    action.ability = ability
    action.steps = ((1, "renewed Prepare"),) if actor.facts[sheet.PREPARED]["renewed"] else ()
    yield from action.set_fact(sheet.PREPARED, None)
    if action.state.in_phase:  # It was paid for earlier, and only what is paid for is given back under P-6.
        action.cost.paid += (Payment(actor.id, "action", 0),)
    already_open = set(action.state.exchanges)
    yield from _perform(action)
    if already_open.issuperset(action.state.exchanges):
        yield from abilities.unmark_if_fired(action.state, actor)
