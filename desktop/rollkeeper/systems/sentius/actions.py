"""Which actions are open to someone, what each asks for and costs, and beginning one."""

from collections.abc import Callable, Mapping

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.play import exchanges
from rollkeeper.core.ruleset.display import Action, Field, Target
from rollkeeper.core.ruleset.system import ATTACK, Context, Events, RuleSystem
from rollkeeper.systems.sentius import attacks, conditions, contests, fighter, missing, moves, readying, rolls, tasks
from rollkeeper.systems.sentius.declared_action import DeclaredAction
from rollkeeper.systems.sentius.tables import RULES

ACT = "act"  # A step that may wait on a missing value.
_TWO, _CHANGE = "Two Weapons", "Change Weapon"
_MELEE, _RANGED = "melee attack", "ranged attack"
_ARMED, _HOLDING = (ATTACK, _TWO, "Disarm"), ("Maintain", "Shove", "Trip")

_ROLLED = tuple(field.key for field in (rolls.MODIFIER, rolls.SHIFT, rolls.TOTAL, rolls.CRITICAL))
_STRUCK = (*_ROLLED, "at", "cover", "subdual", "also", "wounds", "moving")
# What carries each action out, and the keys that it takes.
_DEEDS: dict[str, tuple[Callable[[DeclaredAction], Events], tuple[str, ...]]] = {
    ATTACK: (attacks.attack, (*_STRUCK, "shots")),
    _TWO: (attacks.two_weapons, (*_STRUCK, "second")),
    **dict.fromkeys(("Move", "Run", "Drive"), (moves.move, (*_ROLLED, moves.DECK))),
    "Swim": (moves.swim, ()),
    "Aim": (readying.aim, ()),
    "Reload": (readying.reload, ()),
    _CHANGE: (readying.change_weapon, ("to",)),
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
    """Its cost, and what it counts as."""
    weapon = fighter.held(actor)
    if action in (ATTACK, "Disarm") and weapon:
        return weapon.cost, _MELEE if weapon.is_melee else _RANGED
    if action == "Reload" and weapon and "Crossbow" in weapon.traits:
        return fighter.ACTIONS_A_TURN, action
    return RULES.actions[action].cost, action


def _turn_refusal(actor: Combatant, action: str) -> str | None:
    (cost, counts_as), left = _price(actor, action), actor.meter(fighter.ACTIONS).value
    used, limit = actor.facts.get(fighter.USED, {}), 1 if cost > 1 else RULES.actions[action].limit
    if cost > left:
        return (
            f"{action} takes both actions, and {actor.name} has one." if left else f"{actor.name} has no actions left."
        )
    if (action in _ARMED and _TWO in used) or (action == _TWO and (_MELEE in used or _RANGED in used)):
        return "Two Weapons takes all of a round's attacks."  # SEN-16
    if used.get(counts_as, 0) >= limit:
        return f"{action} may be taken only {'once' if limit == 1 else 'twice'} a round."
    return None


def _refusal(state: State, actor: Combatant, action: str) -> str | None:
    among = conditions.held(state, actor)
    barred = (
        (fighter.is_down(actor), "is out of the fight"),
        (action in ("Move", "Run") and conditions.GRABBED in among, "is grabbed, and cannot move"),
        (action == "Run" and conditions.LEG_HIT in among, "is hit in the legs, and cannot Run"),
        (action in _ARMED and conditions.DISARMED in among, "is disarmed: Change Weapon takes one up"),
        (action == _TWO and len(actor.sheet["weapons"]) < 2, "does not have two weapons"),
        (action in _HOLDING and not fighter.grabs_by(state, actor), "has nobody grabbed"),
    )
    if reason := next((reason for holds, reason in barred if holds), None):
        return f"{actor.name} {reason}."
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


def _waiting_on(state: State, system: RuleSystem) -> str | None:
    """A short form has begun this turn on its way, and something comes before the actions."""
    if state.blocking is None:
        return None
    return (
        f"{exchanges.summarise(state, system, state.blocking).title} comes first. End the turn (`next`) to get to it."
    )


def _is_to_hand(state: State, actor: Combatant, action: str) -> bool:
    """The rest are left off the buttons. They can still be typed."""
    among, weapon, several = conditions.held(state, actor), fighter.held(actor), len(actor.sheet["weapons"]) > 1
    return {
        _TWO: several,
        _CHANGE: several or conditions.DISARMED in among,
        "Reload": weapon is None or not weapon.is_melee,
        "Drive": bool(actor.sheet["vehicle"]) or fighter.ABOARD in actor.facts or conditions.DRIVING in among,
        "Swim": bool(among & {conditions.SWIMMING, conditions.UNDERWATER}),
        **dict.fromkeys(_HOLDING, bool(fighter.grabs_by(state, actor))),
    }.get(action, True)


def _attack_fields(actor: Combatant, action: str) -> list[Field]:
    weapon = fighter.held(actor)
    fields = [Field("at", "Called shot", attacks.PARTS), Field("cover", "Cover", attacks.COVERS), rolls.MODIFIER]
    if weapon is None or weapon.is_melee:
        fields.append(Field("subdual", "Subdual", ("yes", "no")))
    if action == _TWO:
        spare = tuple(label for label in fighter.weapons(actor) if label != fighter.held_label(actor))
        fields += [Field("second", "Second weapon", spare), Field("also", "Its own target")]
    elif weapon is not None:
        fields += [Field("shots", "Shots")] * (weapon.cost > 1)
        fields += [Field("also", "Also at (a, b)")] * (weapon.cost > 1 or "Area" in weapon.all_traits)
    return fields


_USUAL = (ATTACK, "Move", "Aim", "Dodge", "Reload", "Drive", "Swim", "Maintain")


def _fields(state: State, actor: Combatant, action: str) -> list[Field]:
    if action in (ATTACK, _TWO):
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
    if action == _CHANGE and len(labels := tuple(fighter.weapons(actor))) > 1:
        return [Field("to", "Weapon", labels)]
    return [Field("bonus", "Their modifier")] if action == "Support" else []


def actions(state: State, actor: Combatant) -> list[Action]:
    return [
        Action(
            name,
            rule.glyph,
            rule.text,
            targeted=bool(rule.targets),
            refusal=_refusal(state, actor, name),
            fields=tuple(_fields(state, actor, name)),
            rare=name not in _USUAL,
            reactive=not _is_to_hand(state, actor, name),
        )
        for name, rule in RULES.actions.items()
    ]


def targets(state: State, system: RuleSystem, actor: Combatant, action: str) -> list[Target]:
    standing = (each for each in state.lineup() if not fighter.is_down(each))
    return [
        Target(each.id, _waiting_on(state, system))
        for each in standing
        if not _target_refusal(state, actor, action, each)
    ]


def act(
    context: Context, actor: Combatant, action: str, target: Combatant | None, options: Mapping[str, str]
) -> Events:
    if reason := _waiting_on(context.state, context.system):
        raise Refusal(reason)
    yield from begin(context, actor, action, target, options)


def begin(
    context: Context, actor: Combatant, action: str, target: Combatant | None, options: Mapping[str, str]
) -> Events:
    state, (run, keys), takes = context.state, _DEEDS[action], RULES.actions[action].targets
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
    yield from context.forbid(_refusal(state, actor, action))
    yield from context.forbid(_target_refusal(state, actor, action, target) if target and takes else None)
    try:
        yield from run(DeclaredAction(context, actor, action, target, options, *_price(actor, action)))
    except missing.Unknown as unknown:
        details = {"action": action, "options": dict(options), "overrule": context.overrule}
        yield from missing.ask(state, unknown.gaps, ACT, actor, details | ({"target": target.id} if target else {}))
