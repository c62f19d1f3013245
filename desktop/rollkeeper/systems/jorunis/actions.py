"""The ways to attack, and steps 2 and 3 of an attack: who may attack, with what, and against which defence."""

from collections.abc import Mapping

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model import wording
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Action, Article, Field, Target
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.jorunis import attacks, fighter, gear, limbs, manoeuvres, needs, tables, turns
from rollkeeper.systems.jorunis.blow import GRAPPLE, KNOCKBACK, THROW, TRIP, Blow
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.gear import Weapon
from rollkeeper.systems.jorunis.tables import AIMS, CHARTS, CLASSES, DEFENCES, MUADRA, SIDES

DYSHA, OTHER = "Dysha", "Other"
BLOWS = ("Punch", "Kick", "Headbutt")
_STAND_INS = (Weapon().label, *map(str.title, gear.KINDS.all))
_SYNONYMS = {"modifier": "mod", "maneuver": "manoeuvre", "defence": "defend", "defense": "defend", "color": "colour"}
_KEYS = ("with", "class", "aim", "side", "manoeuvre", "mod", "impact", "chart", "defend", "value")
_DYSHA_KEYS = ("penalty", "weave", "effect", *fighter.COSTS)
ACTIONS = {
    ATTACK: ("sword", "With a weapon, in melee or at range."),
    DYSHA: ("lightning_bolt", "Roll under the dysha's skill less trick penalties, then attack as with a missile."),
    "Punch": ("boxing_glove", "Unarmed, and resolved as melee."),
    "Kick": ("karate", "Unarmed, and resolved as melee."),
    "Headbutt": ("head", "Unarmed, and resolved as melee."),
    KNOCKBACK: ("arrow_collapse_right", "A hit, then a stat contest for Tactical Advantage. No injury."),
    TRIP: ("shoe_print", "A hit, then a stat contest for Tactical Advantage. No injury."),
    GRAPPLE: ("kabaddi", "Tries for a hold on the grapple chart. With a hold, a stat contest."),
    THROW: ("redo_variant", "Needs a hold first. Then a stat contest."),
}
_AIM, _IMPACT = Field("aim", "Aim", AIMS.all), Field("impact", "Impact bonus")
_OTHER_TEXT = "Any other deed. It is logged and, by our ruling, takes the round's attack."


def fields(state: State, actor: Fighter, action: str) -> tuple[Field, ...]:
    useless = limbs.reminder(state, actor)
    modifier = Field("mod", f"Mod: {useless}" if useless else "Modifier")
    common = modifier, Field("defend", "Their defence", DEFENCES.all)
    recorded = tuple(each.name for each in manoeuvres.recorded(state))
    manoeuvre = Field("manoeuvre", "Manoeuvre", recorded)
    if action == ATTACK:
        labels = tuple(each.label for each in actor.weapons if each.is_carried)
        held = [] if labels in ((), (actor.ready.label,)) else [Field("with", "Weapon", labels)]
        how = Field("class", "Class", CLASSES.all), manoeuvre
        return *held, _AIM, *common, *how, _IMPACT
    if action == DYSHA:
        which = Field("with", "Dysha", tuple(each.label for each in actor.weapons if each.kind == gear.DYSHA))
        weave = Field("weave", "Bundles, tricks"), Field("isho", "Isho cost"), Field("penalty", "Trick penalty")
        return which, *weave, _AIM, *common, _IMPACT, Field("effect", "Or an effect")
    if action in BLOWS:
        return (_AIM, *common, manoeuvre, _IMPACT) if recorded else (_AIM, *common, _IMPACT)
    return () if action == THROW else common


def available(state: State, combatant: Combatant) -> list[Action]:
    actor = Fighter(combatant)
    ways = [
        Action(
            name,
            glyph,
            text,
            targeted=True,
            refusal=actor_refusal(state, actor, name) or limbs.action_refusal(state, actor, name),
            on_sheet=name != DYSHA or actor.details["race"] in ("", MUADRA),
            fields=fields(state, actor, name),
        )
        for name, (glyph, text) in ACTIONS.items()
    ]
    refusal, note = _other_refusal(state, actor), (Field("note", "What they do"),)
    other = Action(
        OTHER, "dots_horizontal", _OTHER_TEXT, False, refusal=refusal, fields=note, rare=True, gives_way=True
    )
    return [*ways, other]


def targets(state: State, actor: Combatant, action: str) -> list[Target]:
    if action == OTHER:
        return []
    foes = (Fighter(each) for each in state.lineup() if each.side != actor.side)
    return [Target(foe.id, target_refusal(state, Fighter(actor), action, foe)) for foe in foes]


def articles() -> list[Article]:
    return [
        *(Article("Ways to attack", name, text, glyph=glyph) for name, (glyph, text) in ACTIONS.items()),
        Article("Ways to attack", OTHER, _OTHER_TEXT, "JOR-15", glyph="dots_horizontal"),
        *(
            Article("Zones", zone.title(), f"{names.listing(places)}. Aim {tables.AIM_MODIFIERS[zone]}.", "JOR-6")
            for zone, places in tables.ZONES.items()
        ),
    ]


def actor_refusal(state: State, actor: Fighter, action: str) -> str | None:
    if actor.is_down:
        return f"{actor.name} is down."
    if action == DYSHA and actor.details["race"] not in ("", MUADRA):
        return f"Only a muadra weaves dyshas, and {actor.name} is {actor.details['race']}."
    is_spent = not turns.has_action_left(actor.combatant)
    return f"{actor.name} has made this round's attack." if actor.id in state.acting and is_spent else None


def _other_refusal(state: State, actor: Fighter) -> str | None:
    if actor.id in state.acting and not actor.is_down and not actor.combatant.meter(fighter.ATTACK).value:
        return f"{actor.name} has made this round's attack."
    return actor_refusal(state, actor, OTHER)


def _do_other(context: Context, actor: Fighter, aimed_at: Combatant | None, options: Mapping[str, str]) -> Events:
    """Logs a deed that is no attack (JOR-15)."""
    if strange := [key for key in options if key != "note"]:
        raise Refusal(names.unknown("key", strange[0], ["note"]))
    if aimed_at is not None:
        raise Refusal(f'{OTHER} takes no target. Say what is done as note="opens the gate".')
    yield from context.forbid(_other_refusal(context.state, actor))
    if actor.id in context.state.acting:
        yield from Cost().pay(actor.combatant, fighter.ATTACK)
    note = names.one_line(options.get("note", "")).rstrip(".")
    yield Logged(f"{actor.mention} does something else{f': {note}' if note else ''}.", "result", (actor.id,))


def target_refusal(state: State, actor: Fighter, action: str, target: Fighter) -> str | None:
    over = actor.combatant.facts.get(fighter.ADVANTAGE, target.id)
    if target.is_dead:
        return f"{target.name} is dead."
    has_own_blow = actor.combatant.meter(fighter.ATTACK).value or fighter.SECOND_BLOW in actor.combatant.facts
    if over != target.id and actor.id in state.acting and not has_own_blow:
        return f"{actor.name}'s Tactical Advantage is over {state.name(over)} alone. `next` passes it up."
    if action == THROW and not fighter.condition(state, target.id, fighter.HOLD, actor.id):
        return f"A throw needs a hold on {target.name} first. Grapple for one."
    return None


def number(options: Mapping[str, str], key: str, low: int = -gear.LARGEST) -> int:
    return names.whole_number(options.get(key, "0"), key, low, gear.LARGEST)


def _weapon(actor: Fighter, action: str, named: str) -> Weapon:
    """Finds the weapon. One that the sheet lacks is taken by name, and its values are asked for later."""
    if action not in (ATTACK, DYSHA):
        if named:
            raise Refusal(f"{action} is unarmed, so with= does not belong here.")
        skill = action if actor.skill(action) is not None else fighter.UNARMED_SKILL
        return actor.weapon(action) or Weapon(name=action, kind=gear.UNARMED, skill=skill)
    own = {each.label: each for each in actor.weapons if action == ATTACK or each.kind == gear.DYSHA}
    if named and names.matches(named, list(own)):
        return own[names.pick("weapon", named, list(own))]
    if action == ATTACK:
        return Weapon(name=named) if named else actor.ready
    if named or not own:
        return Weapon(name=named or DYSHA, kind=gear.DYSHA)
    return own.get(actor.ready.label) or next(iter(own.values()))


def _weapon_refusal(state: State, actor: Fighter, weapon: Weapon, kind: str) -> str | None:
    if (lack := actor.lacks(state, weapon)) == fighter.BROKEN:
        return f"{actor.name}'s {weapon.label} is broken. End Broken once it is mended, or fight another way."
    if lack:
        return f"{actor.name} has dropped the {weapon.label}. End Disarmed once it is picked up, or fight another way."
    if kind in tables.WEAPON_CLASSES and weapon.values and kind not in weapon.values:
        return f"{weapon.label} has no {kind} value, only {names.listing(weapon.values)}."
    return None


def _read_options(options: Mapping[str, str]) -> dict[str, str]:
    read = {_SYNONYMS.get(key, key): value for key, value in options.items() if value.strip()}
    if strange := [key for key in read if key not in _KEYS + _DYSHA_KEYS]:
        raise Refusal(names.unknown("key", strange[0], _KEYS + _DYSHA_KEYS))
    return read


def _blow(state: State, actor: Fighter, action: str, target: Fighter, weapon: Weapon, given: dict[str, str]) -> Blow:
    is_dysha = weapon.kind == gear.DYSHA
    if misplaced := [key for key in _DYSHA_KEYS if key in given and not is_dysha]:
        raise Refusal(f"{misplaced[0]}= is only for a dysha.")
    is_ranged = weapon.kind in (gear.MISSILE, gear.DYSHA)
    chart = "grapple" if action in (GRAPPLE, THROW) else "missile" if is_ranged else "melee"
    kind = weapon.best_class or ("blunt" if weapon.kind == gear.UNARMED else "")
    defence = DEFENCES.pick(given.get("defend", limbs.usual_defence(state, target)))
    figures = manoeuvres.find(state, given.get("manoeuvre", ""))
    blow = Blow(
        state.next_id,
        actor.id,
        target.id,
        action=action,
        weapon=weapon.label,
        skill=weapon.skill_name,
        chart=CHARTS.pick(given.get("chart", chart)),
        aim=AIMS.pick(given.get("aim", "body")),
        side=SIDES.pick(given["side"]) if "side" in given else "",
        kind=CLASSES.pick(given["class"]) if "class" in given else kind,
        modifier=number(given, "mod") + figures.modifier,
        bonus=number(given, "impact") + figures.impact,
        penalty=abs(number(given, "penalty")),
        effect=gear.tidy(given.get("effect", weapon.effect)) if is_dysha else "",
        defence=defence,
        at_fallen=target.is_down,
        defence_skill=target.defence_skill(state, defence),
        defence_value=number(given, "value", 0) if "value" in given else None,
    )
    blow.title = wording.plain(blow.title_start(state))
    if action == KNOCKBACK:
        blow.title += " back"
    elif action not in (TRIP, GRAPPLE, THROW) and weapon.label != Weapon().label:
        blow.title += f" ({weapon.label})"
    return blow


def check_defence(context: Context, blow: Blow) -> Events:
    target = Fighter.at(context.state, blow.target)
    blow.defends_helpless = target.is_down and blow.defence != tables.IGNORE
    yield from context.forbid(f"{target.name} is helpless, and can only Ignore." if blow.defends_helpless else None)
    yield from context.forbid(limbs.defence_refusal(context.state, target, blow.defence))


def declare(
    context: Context,
    own: Combatant,
    action: str,
    aimed_at: Combatant | None,
    options: Mapping[str, str],
    reacts: bool = False,
) -> Events:
    if action == OTHER:
        yield from _do_other(context, Fighter(own), aimed_at, options)
        return
    state, actor, given = context.state, Fighter(own), _read_options(options)
    if aimed_at is None or aimed_at is own:
        raise Refusal(f"{action} needs a target other than {actor.name}.")
    target, weapon = Fighter(aimed_at), _weapon(actor, action, gear.tidy(given.get("with", "")))
    # A counterstrike is simultaneous, so it stands even if the blow that it met has felled them (JOR-8).
    returns = own.facts.get(fighter.MAY_RETURN) == target.id and (reacts or context.speaker == own.id)
    presses = own.facts.get(fighter.ADVANTAGE) == target.id and not returns
    if fighter.SECOND_BLOW in own.facts and not (returns or presses):
        given.setdefault("manoeuvre", own.facts[fighter.SECOND_BLOW])
    blow = _blow(state, actor, action, target, weapon, given)
    if reacts and not (returns or presses):
        yield from context.forbid(f"{actor.name} has no Tactical Advantage over {target.name}, and no counterstrike.")
    if not returns:
        yield from context.forbid(actor_refusal(state, actor, DYSHA if weapon.kind == gear.DYSHA else action))
        yield from context.forbid(target_refusal(state, actor, action, target))
        yield from context.forbid(_weapon_refusal(state, actor, weapon, blow.kind))
    yield from context.forbid(limbs.attack_refusal(state, actor, action, weapon))
    # Kicks and stand-ins join a sheet in play, and say nothing of what else its owner carries.
    listed = [each.label for each in actor.weapons if each.kind != gear.UNARMED and each.label not in _STAND_INS]
    if "with" in given and listed and actor.weapon(weapon.label) is None:
        yield from context.forbid(names.unknown(f"weapon of {actor.name}'s called", weapon.label, listed))
    yield from check_defence(context, blow)

    if returns or presses:
        blow.title += ", with Tactical Advantage" if presses else ", in a counterstrike"
        yield from blow.cost.set_fact(own, fighter.ADVANTAGE if presses else fighter.MAY_RETURN, None)
    else:
        yield from _spend_the_attack(state, blow, own, manoeuvres.find(state, given.get("manoeuvre", "")))
    if actor.weapon(weapon.label) is None:
        yield actor.with_sheet(actor.sheet_with(weapon))
        yield from needs.take_shared_answers(context, own)
    yield from blow.cost.set_fact(own, fighter.BRAWLING, weapon.kind == gear.UNARMED or None)
    if weapon.kind != gear.UNARMED:
        yield from blow.cost.set_fact(own, fighter.READY, weapon.label)
    if any((costs := {cost: number(given, cost, 0) for cost in fighter.COSTS}).values()):
        yield from actor.spend(costs, blow.cost)
    yield attacks.first_step(state, blow, weaves=weapon.kind == gear.DYSHA)
    details = [names.one_line(given.get(key, ""))[:80] for key in ("manoeuvre", "weave")]
    if blow.aim != "body":
        details.append(f"at the {blow.aim}")
    if any(costs.values()):
        details.append(f"for {fighter.written_costs(costs)}")
    yield blow.log_line(", ".join(filter(None, [blow.marked_title(state), *details])) + ".", "action")


def _spend_the_attack(state: State, blow: Blow, own: Combatant, manoeuvre: manoeuvres.Manoeuvre) -> Events:
    # In a phase, what an ally has earned does not lapse because someone else attacks.
    for other in [own] if state.in_phase else state.combatants.values():
        for fact in fighter.OPENINGS:
            yield from blow.cost.set_fact(other, fact, None)
    if own.id in state.acting and own.meter(fighter.ATTACK).value:
        yield from blow.cost.pay(own, fighter.ATTACK)
        yield from turns.declare_opponent(Fighter(own), blow.target)
        if manoeuvre.attacks > 1:  # JOR-14
            yield from blow.cost.set_fact(own, fighter.SECOND_BLOW, manoeuvre.name)
    elif fighter.SECOND_BLOW in own.facts:
        blow.title += ", with a second blow"
        yield from blow.cost.set_fact(own, fighter.SECOND_BLOW, None)
