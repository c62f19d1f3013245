"""Attacks: the roll with all that bears on it, and where it lands."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange, Roll
from rollkeeper.core.model.events import ExchangeSet, Logged, Tallied
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Chance, OutcomeTable, Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sentius import conditions, fighter, missing, odds, outcome, rolls, weapons, wounds
from rollkeeper.systems.sentius.declared_action import DeclaredAction
from rollkeeper.systems.sentius.outcome import Blow, HouseRules, Landing
from rollkeeper.systems.sentius.rolls import Check
from rollkeeper.systems.sentius.sheet import read_sheet
from rollkeeper.systems.sentius.tables import RULES
from rollkeeper.systems.sentius.weapons import Weapon

KIND = PURPOSE = "attack"
PARTS, COVERS = ("head", "arms", "legs"), ("soft", "hard")
MOST_SHOTS = 20
_LIMBS = {"arms": conditions.ARM_HIT, "legs": conditions.LEG_HIT}
_UNDERWATER_PIERCING, _UNDERWATER_MELEE = -1, -3


def combat_check(check: Check, weapon: Weapon, among: frozenset[str], size_gap: int = 0) -> Check:
    """`among` is the attacker's conditions, and `size_gap` is how much bigger the target is."""
    check = check.shifted(max(-1, min(size_gap, 1)), f"a {'bigger' if size_gap > 0 else 'smaller'} target")  # SEN-6
    check = check.modified(conditions.best(among, [conditions.ARM_HIT]), "arm hit")
    if not weapon.is_melee:
        check = check.shifted(-(conditions.MOVING in among), "a moving vehicle")
        return check.modified(conditions.best(among, [conditions.AIMING]), "Aim")
    penalty = _UNDERWATER_PIERCING if "Piercing melee" in weapon.traits else _UNDERWATER_MELEE
    return check.modified(penalty * (conditions.UNDERWATER in among), "underwater")


def check_against(state: State, actor: Combatant, weapon: Weapon, target: Combatant, *, moving: bool | None) -> Check:
    among = conditions.held(state, actor)
    if moving is None:
        moving = conditions.MOVING in among | conditions.held(state, fighter.vehicle_of(state, actor))
    among = among | {conditions.MOVING} if moving else among - {conditions.MOVING}
    gap = RULES.sizes.index(target.sheet["size"]) - RULES.sizes.index(actor.sheet["size"])
    return combat_check(fighter.check(state, actor, weapon.skill), weapon, among, gap)


def underwater_refusal(weapon: Weapon, among: frozenset[str]) -> str | None:
    return (
        f"{weapon.label} is no use underwater."
        if conditions.UNDERWATER in among and not weapon.works_underwater
        else None
    )


def in_hand(action: DeclaredAction) -> Weapon:
    missing.require(action.actor, missing.WEAPON)
    weapon = fighter.held(action.actor)
    assert weapon is not None
    return weapon


def is_moving(action: DeclaredAction) -> bool | None:
    return action.flag("moving") if "moving" in action.options else None


def _others(action: DeclaredAction) -> list[int]:
    by_name = {each.name: each.id for each in action.state.combatants.values()}
    words = filter(None, map(str.strip, action.options.get("also", "").split(",")))
    return [by_name[names.pick("combatant", word, list(by_name))] for word in words]


def _shot(action: DeclaredAction, weapon: Weapon, targets: Sequence[int], *, paired: bool = False) -> dict[str, Any]:
    """One roll, as plain data that can wait its turn."""
    options = action.options
    part = names.pick("called shot", options["at"], PARTS) if "at" in options else ""
    cover = names.pick("cover", options["cover"], COVERS) if "cover" in options else ""
    if (given := action.number("wounds", 0, weapons.LARGEST)) is not None:
        weapon = weapon.model_copy(update={"wounds": given})
    blow = weapon.blow  # SEN-7: Linked has doubled it before the head adds to it.
    blow = replace(blow, wounds=blow.wounds + outcome.HEAD_WOUNDS * (part == "head"), subdual=action.flag("subdual"))
    return {
        "weapon": weapon.model_dump(),
        "blow": asdict(blow),
        "targets": list(dict.fromkeys(targets)),
        "part": part,
        "cover": f"{cover.title()} cover" if cover else "",
        "paired": paired,
        "moving": is_moving(action),
        "host": {key: options[key] for key in (rolls.MODIFIER.key, rolls.SHIFT.key) if key in options},
    }


def _exchange(state: State, actor: Combatant, shot: dict[str, Any]) -> Exchange:
    weapon, targets = Weapon(**shot["weapon"]), [state.combatants[who] for who in shot["targets"]]
    check = check_against(state, actor, weapon, targets[0], moving=shot["moving"])
    check = check.shifted(-bool(shot["part"]), "a called shot").shifted(-shot["paired"], "two weapons")
    roll = check.as_the_host_says(shot["host"]).roll(actor.id, PURPOSE)
    key = fighter.defense_key(melee=weapon.is_melee)
    # Asked after the dice, so that `g2 3 3` never gives a die as the Defense.
    gaps = [(target, key) for target in targets if missing.lacks(target, key)]
    return missing.asking(Exchange(state.next_id, KIND, (roll,), data=shot), gaps)


def _declare(action: DeclaredAction, shots: Sequence[dict[str, Any]]) -> Events:
    state, actor, forbid = action.state, action.actor, action.context.forbid
    used = [Weapon(**shot["weapon"]) for shot in shots]
    targets = [state.combatants[who] for who in dict.fromkeys(who for shot in shots for who in shot["targets"])]
    if fallen := next(filter(fighter.is_down, targets), None):
        raise Refusal(f"{fallen.name} is out of the fight.")
    # Anyone may be caught in a blast, but a shot is aimed.
    for aimed_at in (state.combatants[who] for who in dict.fromkeys(shot["targets"][0] for shot in shots)):
        if aimed_at is not action.target and aimed_at.side == actor.side:
            yield from forbid(f"{aimed_at.name} is on {actor.name}'s side.")
    for weapon in {each.label: each for each in used}.values():
        yield from forbid(underwater_refusal(weapon, conditions.held(state, actor)))
        yield from forbid("Only a melee attack can subdue." if action.flag("subdual") and not weapon.is_melee else None)
    missing.require(actor, *dict.fromkeys(weapon.skill for weapon in used[rolls.TOTAL.key in action.options :]))

    first = _exchange(state, actor, {**shots[0], "rest": list(shots[1:])})
    first = first.with_roll(0, rolls.with_typed_total(first.rolls[0], action.options))
    how = [f"aiming at the {shots[0]['part']}"] * bool(shots[0]["part"]) + ["to subdue"] * action.flag("subdual")
    how += [f"{len(shots)} attacks"] * (len(shots) > 1) + _reminders(state, actor, used[0])
    arms = names.listing(dict.fromkeys(weapon.label for weapon in used))
    yield from action.open(
        first, ", ".join([f"attacks {names.listing(each.name for each in targets)} with {arms}", *how])
    )


def _reminders(state: State, actor: Combatant, weapon: Weapon) -> list[str]:
    """There is no map, so these are the host's to judge."""
    is_halved = weapon.type == "Slug" and conditions.find(state, actor, conditions.UNDERWATER) is not None
    return ["at half range"] * is_halved + ["in its fixed direction"] * ("Fixed-fire" in weapon.traits)


def attack(action: DeclaredAction) -> Events:
    weapon, targets = in_hand(action), [action.other.id, *_others(action)]
    is_area = "Area" in weapon.all_traits
    count = action.number("shots", 1, MOST_SHOTS) or (1 if is_area else len(targets))
    if not is_area and count < len(targets):
        raise Refusal(f"{names.counted(count, 'shot')} cannot go to {len(targets)} targets.")
    if count > 1 and weapon.cost == 1:
        yield from action.context.forbid(f"{weapon.label} makes one attack at a time: more take ROF 2, or Area.")
    spread = [targets if is_area else [targets[index % len(targets)]] for index in range(count)]
    yield from _declare(action, [_shot(action, weapon, each) for each in spread])


def two_weapons(action: DeclaredAction) -> Events:
    first, own = in_hand(action), fighter.weapons(action.actor)
    spare = [label for label in own if label != fighter.held_label(action.actor)] or list(own)
    second = own[names.pick("second weapon", action.options.get("second", spare[0]), spare)]
    if slow := next((each for each in (first, second) if each.cost > 1), None):
        yield from action.context.forbid(f"{slow.label} has ROF {slow.rof}, which takes both actions.")
    pairs = ((first, [action.other.id]), (second, _others(action) or [action.other.id]))
    if len(pairs[1][1]) > 1 and "Area" not in second.all_traits:
        raise Refusal("The second weapon has one target.")
    yield from _declare(action, [_shot(action, weapon, targets, paired=True) for weapon, targets in pairs])


def _defense(state: State, exchange: Exchange, target: Combatant) -> int | None:
    own = read_sheet(missing.answered_sheet(state, exchange, target))
    melee, ranged = fighter.defenses(own, conditions.held(state, target) | {exchange.data["cover"]})
    return melee if Weapon(**exchange.data["weapon"]).is_melee else ranged


def _landing(state: State, roll: Roll, defense: int) -> Landing:
    return outcome.landing(rolls.total(roll), defense, fighter.rules(state), rolls.flag(roll))


def _targets(state: State, exchange: Exchange) -> list[Combatant]:
    return [state.combatants[who] for who in exchange.data["targets"] if who in state.combatants]


def resolve(context: Context, exchange: Exchange) -> Events:
    state, [roll] = context.state, exchange.rolls
    landed = []
    for target in _targets(state, exchange):
        defense = _defense(state, exchange, target)
        assert defense is not None
        landed.append((target, _landing(state, roll, defense), f": {rolls.total(roll)} against Defense {defense}"))
    yield from _land(context, exchange, landed)


def rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    targets = _targets(context.state, exchange)
    hitting: Landing = "critical" if rolls.flag(exchange.rolls[0]) else "hit"
    yield from _land(
        context, exchange, [(each, hitting if each in hit else "miss", ", by the host's word") for each in targets]
    )


def spend_aim(state: State, actor: Combatant, weapon: Weapon) -> Events:
    if not weapon.is_melee:
        yield from conditions.lose(state, actor, conditions.AIMING)  # SEN-13


def _hit(state: State, actor: Combatant, target: Combatant, exchange: Exchange, why: str, *, critical: bool) -> Events:
    """What follows from the hit alone, whatever the armor (SEN-12, SEN-13)."""
    part, text = exchange.data["part"], f"{actor.name} {'lands a critical on' if critical else 'hits'} {target.name}"
    yield Tallied(actor.id, "hit")
    if critical:
        yield Tallied(actor.id, "critical")
    if part in _LIMBS:
        yield from conditions.gain(state, target, _LIMBS[part])
    text += f" in the {part}" * bool(part) + f"{why}."
    if "Burning" in Weapon(**exchange.data["weapon"]).all_traits:
        yield from conditions.keep_or_gain(state, target, conditions.BURNING)
        text += f" {target.name} is burning."
    yield Logged(text, "result", (actor.id, target.id))


def _still_aimed(state: State, exchange: Exchange) -> list[dict[str, Any]]:
    """The shots after this one, at those of their targets who stand."""
    rest = exchange.data.get("rest", ())
    shots = ({**shot, "targets": [who for who in shot["targets"] if fighter.standing(state, who)]} for shot in rest)
    return [shot for shot in shots if shot["targets"]]


def _land(context: Context, exchange: Exchange, landed: Sequence[tuple[Combatant, Landing, str]]) -> Events:
    state, data = context.state, exchange.data
    actor, weapon = state.combatants[exchange.rolls[0].who], Weapon(**data["weapon"])
    yield from spend_aim(state, actor, weapon)
    for target, landing, why in landed:
        if landing == "miss":
            yield Logged(f"{actor.name} misses {target.name}{why}.", "result", (actor.id, target.id))
        else:
            yield from _hit(state, actor, target, exchange, why, critical=landing == "critical")
    # The last opened is served first: each victim in turn, and then the shots that are left.
    for shot in reversed(_still_aimed(state, exchange)):
        yield ExchangeSet(_exchange(state, actor, shot))
    for target, landing, _ in reversed(landed):
        if landing != "miss":
            yield from wounds.strike(context, target, replace(Blow(**data["blow"]), critical=landing == "critical"))


def review(state: State, exchange: Exchange) -> Exchange | None:
    targets = [each for each in _targets(state, exchange) if not fighter.is_down(each)]
    if (actor := fighter.standing(state, exchange.rolls[0].who)) is None:
        return None
    if not targets:  # The shots at others are still to come.
        if not (rest := _still_aimed(state, exchange)):
            return None
        following = _exchange(state, actor, {**rest[0], "rest": rest[1:]})
        return replace(following, id=exchange.id, paid=exchange.paid, facts_before=exchange.facts_before)
    key = fighter.defense_key(melee=Weapon(**exchange.data["weapon"]).is_melee)
    gaps = [(target, key) for target in targets if missing.lacks(target, key)]
    exchange = replace(exchange, data={**exchange.data, "targets": [each.id for each in targets]})
    return (
        exchange if [[each.id, key] for each, key in gaps] == exchange.data["gaps"] else missing.asking(exchange, gaps)
    )


def _table(defense: int, rules: HouseRules, landing: Landing | None) -> OutcomeTable:
    critical = next(
        total for total in range(defense, defense + 99) if outcome.landing(total, defense, rules) == "critical"
    )
    rows: dict[Landing, tuple[str, str]] = {
        "critical": (f"{critical}+", "A critical: past armor, it costs a step at once")
    }
    if critical > defense:
        rows["hit"] = ("–".join(map(str, dict.fromkeys((defense, critical - 1)))), "A hit: Wounds against AR")
    rows["miss"] = (f"to {defense - 1}", "A miss")
    return OutcomeTable(
        ("Total", "Result"), tuple(rows.values()), frozenset(i for i, each in enumerate(rows) if each == landing)
    )


def chance(state: State, exchange: Exchange) -> Chance | None:
    if exchange.kind != KIND or not (targets := _targets(state, exchange)):
        return None
    if (defense := _defense(state, exchange, targets[0])) is None:
        return None
    data = exchange.rolls[0].data
    check = Check(data["rank"], data["grit"]).shifted(data["shift"], "")
    found = odds.attack(check.modified(data["bonus"] - check.bonus, ""), defense, fighter.rules(state))
    hit, critical = names.percent(1 - found["miss"]), names.percent(found["critical"])
    return Chance(f"{hit} hit · {critical} critical", f"{hit} to hit, and {critical} for a critical.")


def summarise(state: State, exchange: Exchange) -> Summary:
    [roll], data = exchange.rolls, exchange.data
    title = f"{state.name(roll.who)} attacks {names.listing(map(state.name, data['targets']), most=4)}"
    weapon = Weapon(**data["weapon"])
    defenses = {each.name: _defense(state, exchange, each) for each in _targets(state, exchange)}
    known = [each for each in defenses.values() if each is not None]
    against = f" {names.listing(map(str, known))}" * (len(known) == len(defenses))
    about = f"{weapon.label}: {weapon.effects}. Against {'Melee' if weapon.is_melee else 'Ranged'} Defense{against}."
    landings = [] if roll.owed else [_landing(state, roll, each) for each in known]
    table = (
        _table(known[0], fighter.rules(state), next(iter(landings), None)) if len(known) == len(defenses) == 1 else None
    )
    summary = Summary(title, about, table=table, strikes=tuple(data["targets"]))
    if not landings:
        return summary
    verdict = f"{rolls.total(roll)}: {', '.join(dict.fromkeys(landings))}"
    return replace(summary, verdicts={0: verdict}, moods={0: "bad" if set(landings) == {"miss"} else "good"})
