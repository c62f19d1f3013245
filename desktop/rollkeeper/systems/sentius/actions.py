"""Decides which actions are open to someone and what each costs, and begins one."""

from collections.abc import Callable, Mapping

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.play import exchanges
from rollkeeper.core.ruleset.display import Action, Field, Target
from rollkeeper.core.ruleset.system import ATTACK, Context, Events, RuleSystem
from rollkeeper.systems.sentius import (
    ammo,
    attacks,
    conditions,
    contests,
    fighter,
    missing,
    moves,
    readying,
    rolls,
    tasks,
    upkeep,
)
from rollkeeper.systems.sentius.declared_action import DeclaredAction
from rollkeeper.systems.sentius.payloads import Paused
from rollkeeper.systems.sentius.tables import RULES

ACT = "act"  # This step may wait on a missing value.
_TWO, CHANGE, RELOAD, UNARMED = "Two Weapons", "Change Weapon", "Reload", "Unarmed"
_MELEE, _RANGED = "melee attack", "ranged attack"
_ARMED, _HOLDING = (ATTACK, _TWO, "Disarm"), ("Maintain", "Shove", "Trip")

_ROLLED = tuple(field.key for field in (rolls.MODIFIER, rolls.SHIFT, rolls.TOTAL, rolls.CRITICAL))
_ATTACKING = (*_ROLLED, "at", "cover", "subdual", "also", "wounds", "moving")
# Each action has a function that carries it out, and the keys that it takes.
_HANDLERS: dict[str, tuple[Callable[[DeclaredAction], Events], tuple[str, ...]]] = {
    ATTACK: (attacks.attack, (*_ATTACKING, "shots")),
    _TWO: (attacks.two_weapons, (*_ATTACKING, "second")),
    UNARMED: (attacks.unarmed, (*_ROLLED, "at", "cover", "subdual", "wounds")),
    **dict.fromkeys(("Move", "Run", "Drive"), (moves.move, (*_ROLLED, moves.DECK))),
    "Swim": (readying.announce, ()),
    "Aim": (readying.aim, ()),
    RELOAD: (readying.reload, ()),
    CHANGE: (readying.change_weapon, ("to",)),
    "Dodge": (readying.dodge, _ROLLED),
    "Bolster Morale": (readying.bolster, _ROLLED),
    "Support": (readying.support, (*_ROLLED, "bonus")),
    **dict.fromkeys(("Grab", "Shove", "Trip"), (contests.wrestle, _ROLLED)),
    "Maintain": (contests.maintain, ()),
    "Disarm": (contests.disarm, (*_ROLLED, "moving")),
    tasks.CHANNEL: (tasks.work, ("points", "wounds", "on", "note")),
    **dict.fromkeys(("Pick Lock", "Disarm Trap"), (tasks.work, ("levels", "note"))),
}


def _price(actor: Combatant, action: str) -> tuple[int, str]:
    """Returns what the action costs, and the name under which it counts against a limit."""
    weapon = fighter.held(actor)
    if action in (ATTACK, "Disarm") and weapon:
        return weapon.cost, _MELEE if weapon.is_melee else _RANGED
    if action == UNARMED:
        return RULES.actions[action].cost, _MELEE
    if action == RELOAD and weapon and "Crossbow" in weapon.traits:
        return fighter.ACTIONS_A_TURN, action
    return RULES.actions[action].cost, action


def _turn_refusal(actor: Combatant, action: str) -> str | None:
    (cost, counts_as), left = _price(actor, action), actor.meter(fighter.ACTIONS).value
    used, limit = actor.facts.get(fighter.USED, {}), 1 if cost > 1 else RULES.actions[action].limit
    if cost > left:
        return (
            f"{action} takes both actions, and {actor.name} has one." if left else f"{actor.name} has no actions left."
        )
    if (action in (*_ARMED, UNARMED) and _TWO in used) or (action == _TWO and (_MELEE in used or _RANGED in used)):
        return "Two Weapons takes all of a round's attacks."  # SEN-16
    if used.get(counts_as, 0) >= limit:
        return f"{action} may be taken only {'once' if limit == 1 else 'twice'} a round."
    return None


def refusal(state: State, actor: Combatant, action: str) -> str | None:
    among = conditions.held(state, actor)
    barred = (
        (fighter.is_down(actor), "is out of the fight"),
        (action in ("Move", "Run") and conditions.GRABBED in among, "is grabbed, and cannot move"),
        (action == "Run" and conditions.LEG_HIT in among, "is hit in the legs, and cannot Run"),
        (action in _ARMED and conditions.DISARMED in among, "is disarmed: Change Weapon takes one up"),
        (action == _TWO and len(fighter.sheet(actor).weapons) < 2, "does not have two weapons"),
        (action in _HOLDING and not fighter.grabs_by(state, actor), "has nobody grabbed"),
    )
    if reason := next((reason for holds, reason in barred if holds), None):
        return f"{actor.name} {reason}."
    if action in _ARMED and (empty := ammo.refusal(actor, fighter.held_label(actor))):
        return empty
    return _turn_refusal(actor, action) if actor.id in state.acting else None


def _target_refusal(state: State, actor: Combatant, action: str, target: Combatant) -> str | None:
    kind = RULES.actions[action].targets
    if target.id == actor.id:
        return f"{actor.name} cannot be their own target."
    if kind == "held" and target.id not in fighter.grabs_by(state, actor):
        return f"{actor.name} has not grabbed {target.name}."
    if kind == "ally" and target.side != actor.side:
        return f"{target.name} is not an ally."
    return f"{target.name} is on {actor.name}'s side." if kind == "enemy" and target.side == actor.side else None


def _waiting_on(state: State, system: RuleSystem, actor: Combatant) -> str | None:
    """Names what must be resolved first, when a short form has begun the turn and something comes before actions."""
    if state.in_phase:  # Only the actor's own upkeep holds them up.
        own = next((each for each in state.stack if upkeep.holds_up(each, actor.id)), None)
        return None if own is None else f"{exchanges.summarise(state, system, own).title} comes first."
    first = state.blocking and exchanges.summarise(state, system, state.blocking)
    return f"{first.title} comes first. End the turn (`next`) to get to it." if first else None


def _is_to_hand(state: State, actor: Combatant, action: str) -> bool:
    """Says whether the action gets a button. The others can still be typed."""
    among, weapon, several = conditions.held(state, actor), fighter.held(actor), len(fighter.sheet(actor).weapons) > 1
    return {
        _TWO: several,
        CHANGE: several or conditions.DISARMED in among,
        RELOAD: weapon is None or not weapon.is_melee or bool(weapon.capacity),
        "Drive": bool(fighter.sheet(actor).vehicle) or fighter.ABOARD in actor.facts or conditions.DRIVING in among,
        "Swim": bool(among & {conditions.SWIMMING, conditions.UNDERWATER}),
        **dict.fromkeys(_HOLDING, bool(fighter.grabs_by(state, actor))),
    }.get(action, True)


def _attack_fields(actor: Combatant, action: str) -> list[Field]:
    weapon = None if action == UNARMED else fighter.held(actor)
    fields = [Field("at", "Called shot", attacks.PARTS), Field("cover", "Cover", attacks.COVERS), rolls.MODIFIER]
    if weapon is None or weapon.is_melee:
        fields.append(Field("subdual", "Subdual", ("yes", "no")))
    if action == _TWO:
        spare = tuple(label for label in fighter.weapons(actor) if label != fighter.held_label(actor))
        fields += [Field("second", "Second weapon", spare), Field("also", "Its own target")]
    elif weapon is not None:
        if weapon.cost > 1:
            fields.append(Field("shots", "Shots"))
        if weapon.cost > 1 or "Area" in weapon.all_traits:
            fields.append(Field("also", "Also at (a, b)"))
    return fields


_USUAL = (ATTACK, "Move", "Aim", "Dodge", "Reload", "Drive", "Swim", "Maintain")


def _fields(state: State, actor: Combatant, action: str) -> list[Field]:
    if action in (ATTACK, _TWO, UNARMED):
        return _attack_fields(actor, action)
    if action in tasks.WORK and tasks.unfinished(actor, action):
        return []
    if action == tasks.CHANNEL:
        standing = tuple(each.name for each in state.lineup() if not fighter.is_down(each))
        return [
            Field("points", "Points"),
            Field("wounds", "Wounds"),
            Field("on", "Target", standing),
            Field("note", "Note"),
        ]
    if action in tasks.WORK:
        return [Field("levels", "Levels"), Field("note", "Note")]
    if moves.deck_stages(state, actor, action) is not None:
        return [Field(moves.DECK, "On the ship", ("yes", "no"), required=True)]
    if action == CHANGE and len(labels := tuple(fighter.weapons(actor))) > 1:
        return [Field("to", "Weapon", labels)]
    return [Field("bonus", "Their modifier")] if action == "Support" else []


def available(state: State, actor: Combatant) -> list[Action]:
    is_disarmed = conditions.find(state, actor, conditions.DISARMED) is not None
    usual = (*_USUAL, UNARMED, CHANGE) if is_disarmed else _USUAL
    return [
        Action(
            name,
            rule.glyph,
            rule.text,
            targeted=bool(rule.targets),
            refusal=refusal(state, actor, name),
            fields=tuple(_fields(state, actor, name)),
            rare=name not in usual,
            gives_way=name == UNARMED,
            reactive=not _is_to_hand(state, actor, name),
        )
        for name, rule in RULES.actions.items()
    ]


def targets(state: State, system: RuleSystem, actor: Combatant, action: str) -> list[Target]:
    standing, reason = (each for each in state.lineup() if not fighter.is_down(each)), _waiting_on(state, system, actor)
    return [Target(each.id, reason) for each in standing if not _target_refusal(state, actor, action, each)]


def act(
    context: Context, actor: Combatant, action: str, target: Combatant | None, options: Mapping[str, str]
) -> Events:
    if reason := _waiting_on(context.state, context.system, actor):
        raise Refusal(reason)
    yield from begin(context, actor, action, target, options)


def begin(
    context: Context, actor: Combatant, action: str, target: Combatant | None, options: Mapping[str, str]
) -> Events:
    state, (run, keys), takes = context.state, _HANDLERS[action], RULES.actions[action].targets
    rolls.refuse_strange_keys(options, list(keys))
    if target is None and takes == "held" and len(held := fighter.grabs_by(state, actor)) == 1:
        target = state.combatants[next(iter(held))]
    if target is None and takes in ("enemy", "ally"):
        raise Refusal(f"{action} needs a target.")
    if target is not None and not takes and action != tasks.CHANNEL:
        raise Refusal(f"{action} takes no target.")
    if target is not None and fighter.is_down(target):
        raise Refusal(f"{target.name} is out of the fight.")
    if fighter.is_down(actor):
        raise Refusal(f"{actor.name} is out of the fight. Give back Health, or `rescue` them, first.")
    yield from context.forbid(refusal(state, actor, action))
    yield from context.forbid(_target_refusal(state, actor, action, target) if target and takes else None)
    try:
        yield from run(DeclaredAction(context, actor, action, target, options, *_price(actor, action)))
    except missing.Unknown as unknown:
        paused = Paused(ACT, actor.id, action, target.id if target else None, dict(options), context.overrule)
        yield missing.pause(state, paused, *unknown.gaps)
