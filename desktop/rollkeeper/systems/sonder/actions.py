"""Which abilities a combatant can use, what to ask about each, and paying for one."""

from collections.abc import Mapping
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Action, Field, Target
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sonder import abilities, contests, legality, sheet
from rollkeeper.systems.sonder.declared_action import DeclaredAction
from rollkeeper.systems.sonder.loadout import DEFENSES
from rollkeeper.systems.sonder.tables import A_DEFENSE, COSTS, PREPARE, UNIVERSAL, Ability

_DISTANCE, _YES_NO = Field("distance", "Distance"), ("no", "yes")


def fields(actor: Combatant, ability: Ability) -> tuple[Field, ...]:
    loadout = sheet.loadout(actor)

    def how() -> Field:
        return Field("with", "With", tuple(strike.pool.sub for strike in loadout.strikes()))

    match ability.name:
        case "Inspiration":
            return _DISTANCE, Field("with", "With", ("Charisma", "Performance"))
        case "Sneak Attack":
            return _DISTANCE, how(), Field("notice", "May notice first", _YES_NO)
        case "Disarm":
            return _DISTANCE, Field("then", "Then", (contests.FLING, contests.TAKE))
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
            return (_DISTANCE,)
        case "Prepare":
            action = Field("action", "Action", tuple(abilities.preparable(actor)))
            return action, Field("trigger", "For when"), Field("holds", "It holds already", _YES_NO)
    defense = Field("defend", "Defense", tuple(DEFENSES))
    if ability.type == "damage" and ability.range == "weapon":
        held = tuple(each.name for each in loadout.held)
        usual = _DISTANCE, how(), defense
        return (*usual, Field("weapon", "Weapon", held)) if len(set(held)) > 1 else usual
    return () if ability.range == "self" else (_DISTANCE, defense) if ability.against == A_DEFENSE else (_DISTANCE,)


def available(state: State, actor: Combatant) -> list[Action]:
    def action(ability: Ability) -> Action:
        is_reaction = legality.is_reaction(ability)
        unpaid = legality.cost_refusal(actor, ability) if is_reaction or actor.id in state.acting else None
        charge = f" Takes {ability.charge} turns." if ability.charge > 1 else ""
        return Action(
            ability.name,
            ability.glyph,
            f"({COSTS[ability.cost]}) {ability.text}{charge}",
            legality.takes_target(ability),
            refusal=legality.refusal(state, actor, ability) or unpaid,
            fields=fields(actor, ability),
            spare=ability.cost != "action",
            reactive=is_reaction and ability.name in UNIVERSAL,
        )

    return [action(ability) for ability in sheet.loadout(actor).abilities.values()]


def targets(state: State, actor: Combatant, action: str) -> list[Target]:
    ability = sheet.loadout(actor).abilities[action]
    scope = (each for each in state.lineup() if legality.is_in_scope(actor, ability, each))
    return [Target(each.id, legality.target_refusal(state, actor, ability, each)) for each in scope]


def act(context: Context, actor: Combatant, name: str, target: Combatant | None, options: Mapping[str, str]) -> Events:
    action = DeclaredAction(context, actor, sheet.loadout(actor).abilities[name], target, dict(options))
    # Out of turn by the host's word, only a reaction costs anything.
    if context.speaker is None or legality.is_reaction(action.ability):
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
    if not legality.is_reaction(sheet.loadout(actor).abilities[name]):
        yield from context.forbid(f"{name} is not a reaction.")
    yield from act(replace(context, speaker=actor.id), actor, name, target, options)


def _perform(action: DeclaredAction) -> Events:
    context, actor, ability = action.context, action.actor, action.ability
    yield from context.forbid(legality.refusal(action.state, actor, ability))
    if legality.takes_target(ability):
        if action.aimed_at is actor and legality.is_hostile(ability):
            raise Refusal(f"It is {actor.name} who is acting: name someone else as the target.")
        yield from context.forbid(legality.target_refusal(action.state, actor, ability, action.aimed_at))
    elif action.target not in (None, actor) and ability.name != "Sneak":
        raise Refusal(f"{ability.name} takes no target.")
    if not legality.is_reaction(ability):
        yield from action.set_fact(sheet.MOVING, None)

    charged = actor.facts.get(sheet.CHARGED, {})
    if (done := charged.get(ability.name, 0) + 1) < ability.charge:
        yield from action.set_fact(sheet.CHARGED, {**charged, ability.name: done})
        yield action.say(f"{actor.mention} charges {ability.name}: turn {done} of {ability.charge}.")
        for key in ("distance", "with", "defend", "weapon"):  # They matter only on the turn that it fires.
            action.options.pop(key, None)
    else:
        yield from action.set_fact(
            sheet.CHARGED, {name: n for name, n in charged.items() if name != ability.name} or None
        )
        yield from abilities.OWN_RULES.get(ability.name, abilities.by_its_data)(action)
    if action.options:
        raise Refusal(f"{ability.name} takes no {names.listing(f'{key}=' for key in action.options)} here.")


def _fire_prepared(action: DeclaredAction) -> Events:
    actor, ability = action.actor, abilities.prepared(action.actor)
    if ability is None:
        raise Refusal(f"{actor.name} has nothing prepared.")
    action.ability = ability
    action.steps = ((1, "renewed Prepare"),) if actor.facts[sheet.PREPARED]["renewed"] else ()
    yield from action.set_fact(sheet.PREPARED, None)
    already_open = set(action.state.exchanges)
    yield from _perform(action)
    if already_open.issuperset(action.state.exchanges):
        yield from abilities.unmark_if_fired(action.state, actor)
