"""Makes an attack's roll with all that bears on it, and works out where it lands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model import wording
from rollkeeper.core.model.data import Combatant, Exchange, Roll
from rollkeeper.core.model.events import ExchangeSet, Logged, Tallied
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Chance, OutcomeTable, Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit import open_exchanges
from rollkeeper.systems.sentius import conditions, fighter, missing, odds, outcome, rolls, weapons, wounds
from rollkeeper.systems.sentius.declared_action import DeclaredAction
from rollkeeper.systems.sentius.missing import Gap
from rollkeeper.systems.sentius.outcome import Blow, HouseRules, Landing
from rollkeeper.systems.sentius.payloads import CheckRoll, Shot
from rollkeeper.systems.sentius.rolls import Check
from rollkeeper.systems.sentius.sheet import amend_sheet, read_sheet
from rollkeeper.systems.sentius.tables import RULES
from rollkeeper.systems.sentius.weapons import Weapon

KIND = PURPOSE = "attack"
PARTS, COVERS = ("head", "arms", "legs"), ("soft", "hard")
MOST_SHOTS = 20
AIM = "Aim"  # A roll gives this as the reason for its bonus.
_AS_MADE = "as-made"  # This key holds the roll's reasons, before any change by the host.
_LIMBS = {"arms": conditions.ARM_HIT, "legs": conditions.LEG_HIT}
_UNDERWATER_PIERCING, _UNDERWATER_MELEE = -1, -3


def combat_check(check: Check, weapon: Weapon, among: frozenset[str], size_gap: int = 0) -> Check:
    """Adjusts a check for the attacker's conditions, `among`, and for how much bigger the target is."""
    check = check.shifted(max(-1, min(size_gap, 1)), f"a {'bigger' if size_gap > 0 else 'smaller'} target")  # SEN-6
    check = check.modified(conditions.best(among, [conditions.ARM_HIT]), "arm hit")
    if not weapon.is_melee:
        check = check.shifted(-(conditions.MOVING in among), "a moving vehicle")
        return check.modified(conditions.best(among, [conditions.AIMING]), AIM)
    penalty = _UNDERWATER_PIERCING if "Piercing melee" in weapon.traits else _UNDERWATER_MELEE
    return check.modified(penalty if conditions.UNDERWATER in among else 0, "underwater")


def check_against(state: State, actor: Combatant, weapon: Weapon, target: Combatant, *, moving: bool | None) -> Check:
    among = conditions.held(state, actor)
    if moving is None:
        moving = conditions.MOVING in among | conditions.held(state, fighter.vehicle_of(state, actor))
    among = among | {conditions.MOVING} if moving else among - {conditions.MOVING}
    gap = RULES.sizes.index(fighter.sheet(target).size) - RULES.sizes.index(fighter.sheet(actor).size)
    return combat_check(fighter.check(state, actor, weapon.skill), weapon, among, gap)


def underwater_refusal(weapon: Weapon, among: frozenset[str]) -> str | None:
    is_useless = conditions.UNDERWATER in among and not weapon.works_underwater
    return f"{weapon.label} is no use underwater." if is_useless else None


def blow_of(weapon: Weapon, *, at_head: bool) -> Blow:
    """Adds a head shot's Wounds after Linked has doubled the weapon's own (SEN-7)."""
    return replace(weapon.blow, wounds=weapon.blow.wounds + outcome.HEAD_WOUNDS) if at_head else weapon.blow


def in_hand(action: DeclaredAction) -> Weapon:
    missing.require(action.actor, missing.WEAPON)
    weapon = fighter.held(action.actor)
    assert weapon is not None
    return weapon


def is_moving(action: DeclaredAction) -> bool | None:
    return action.flag("moving") if "moving" in action.options else None


def _others(action: DeclaredAction) -> list[int]:
    return [action.named(word.strip()).id for word in action.options.get("also", "").split(",") if word.strip()]


def _shot(action: DeclaredAction, weapon: Weapon, targets: Sequence[int], *, paired: bool = False) -> Shot:
    options = action.options
    part = names.pick("called shot", options["at"], PARTS) if "at" in options else ""
    cover = names.pick("cover", options["cover"], COVERS) if "cover" in options else ""
    if (given := action.number("wounds", 0, weapons.LARGEST)) is not None:
        weapon = weapon.model_copy(update={"wounds": given})
    blow = replace(blow_of(weapon, at_head=part == "head"), subdual=action.flag("subdual"))
    host = {key: options[key] for key in (rolls.MODIFIER.key, rolls.SHIFT.key) if key in options}
    whom, cover = list(dict.fromkeys(targets)), f"{cover.title()} cover" if cover else ""
    return Shot(weapon.model_dump(), asdict(blow), whom, part, cover, paired, is_moving(action), host)


def _defense_gaps(shot: Shot, targets: Sequence[Combatant]) -> list[Gap]:
    key = "melee_defense" if shot.used.is_melee else "ranged_defense"
    return [(target.id, key) for target in targets if missing.lacks(target, key)]


def _roll(state: State, actor: Combatant, shot: Shot) -> Roll:
    check = check_against(state, actor, shot.used, state.combatants[shot.targets[0]], moving=shot.moving)
    check = check.shifted(-bool(shot.part), "a called shot").shifted(-shot.paired, "two weapons")
    return check.as_the_host_says(shot.host).roll(actor.id, PURPOSE)


def _with_new_effects(state: State, actor: Combatant, exchange: Exchange) -> Exchange:
    """Works out again a roll that has not begun and that the host has not changed (P-5)."""
    [old] = exchange.rolls
    if old.dice or old.result is not None or old.overridden or exchange.data.get(_AS_MADE) != list(old.why):
        return exchange
    # Aim serves one roll, so an earlier one that is still open has it.
    earlier = [each for each in state.exchanges.values() if each.id < exchange.id and each.kind == KIND]
    own = [Shot.of(each) for each in earlier if each.rolls[0].who == actor.id]
    taken = [conditions.AIMING] if any(not shot.used.is_melee for shot in own) else []
    left = {key: effect for key, effect in state.effects.items() if effect.name not in taken}
    others = {key: each for key, each in state.exchanges.items() if key != exchange.id}
    roll = _roll(replace(state, effects=left, exchanges=others), actor, Shot.of(exchange))
    return replace(exchange, rolls=(roll,), data={**exchange.data, _AS_MADE: list(roll.why)})


def _exchange(state: State, actor: Combatant, shot: Shot) -> Exchange:
    targets, roll = [state.combatants[who] for who in shot.targets], _roll(state, actor, shot)
    exchange = Exchange(state.next_id, KIND, (roll,), data={**shot.stored(), _AS_MADE: list(roll.why)})
    # The Defense is asked for after the dice, so that `g2 3 3` never gives a die as the Defense.
    return missing.VALUES.ask(state, exchange, _defense_gaps(shot, targets))


def _first_of(state: State, actor: Combatant, shots: Sequence[Shot]) -> Exchange:
    return _exchange(state, actor, replace(shots[0], rest=[shot.stored() for shot in shots[1:]]))


def _declare(action: DeclaredAction, shots: Sequence[Shot]) -> Events:
    state, actor, forbid = action.state, action.actor, action.context.forbid
    used = [shot.used for shot in shots]
    targets = [state.combatants[who] for who in dict.fromkeys(who for shot in shots for who in shot.targets)]
    if fallen := next(filter(fighter.is_down, targets), None):
        raise Refusal(f"{fallen.name} is out of the fight.")
    # Anyone may be caught in a blast, but a shot is aimed.
    for aimed_at in (state.combatants[who] for who in dict.fromkeys(shot.targets[0] for shot in shots)):
        if aimed_at is not action.target and aimed_at.side == actor.side:
            yield from forbid(f"{aimed_at.name} is on {actor.name}'s side.")
    for weapon in {each.label: each for each in used}.values():
        yield from forbid(underwater_refusal(weapon, conditions.held(state, actor)))
        yield from forbid("Only a melee attack can subdue." if action.flag("subdual") and not weapon.is_melee else None)
    missing.require(actor, *dict.fromkeys(weapon.skill for weapon in used[rolls.TOTAL.key in action.options :]))

    first = _first_of(state, actor, shots)
    first = first.with_roll(0, rolls.with_typed_total(first.rolls[0], action.options))
    arms, among = names.listing(dict.fromkeys(weapon.label for weapon in used)), conditions.held(state, actor)
    phrases = {
        f"attacks {wording.listing(each.mention for each in targets)} with {arms}": True,
        f"aiming at the {shots[0].part}": bool(shots[0].part),
        "to subdue": action.flag("subdual"),
        f"{len(shots)} attacks": len(shots) > 1,
        # There is no map, so the last two are reminders for the host to judge.
        "at half range": used[0].type == "Slug" and conditions.UNDERWATER in among,
        "in its fixed direction": "Fixed-fire" in used[0].traits,
    }
    yield from action.open(first, ", ".join(phrase for phrase, applies in phrases.items() if applies))


def attack(action: DeclaredAction) -> Events:
    weapon, targets = in_hand(action), [action.other.id, *_others(action)]
    is_area = "Area" in weapon.all_traits
    count = action.number("shots", 1, MOST_SHOTS) or (1 if is_area else len(targets))
    if not is_area and count < len(targets):
        raise Refusal(f"{names.counted(count, 'shot')} cannot go to {len(targets)} targets.")
    if count > 1 and weapon.cost == 1:
        yield from action.context.forbid(f"{weapon.label} makes one attack at a time: more take ROF 2, or Area.")
    spread = [targets if is_area else [targets[index % len(targets)]] for index in range(count)]
    action = replace(action, shots={fighter.held_label(action.actor): count})
    yield from _declare(action, [_shot(action, weapon, each) for each in spread])


def unarmed(action: DeclaredAction) -> Events:
    if "wounds" not in action.options:
        missing.require(action.actor, missing.UNARMED)
    hands = weapons.bare_hands(fighter.sheet(action.actor).unarmed or 0)
    yield from _declare(action, [_shot(action, hands, [action.other.id])])


def two_weapons(action: DeclaredAction) -> Events:
    first, own = in_hand(action), fighter.weapons(action.actor)
    spare = [label for label in own if label != fighter.held_label(action.actor)] or list(own)
    label = names.pick("second weapon", action.options.get("second", spare[0]), spare)
    second, action = own[label], replace(action, shots=Counter((fighter.held_label(action.actor), label)))
    if slow := next((each for each in (first, second) if each.cost > 1), None):
        yield from action.context.forbid(f"{slow.label} has ROF {slow.rof}, which takes both actions.")
    pairs = ((first, [action.other.id]), (second, _others(action) or [action.other.id]))
    if len(pairs[1][1]) > 1 and "Area" not in second.all_traits:
        raise Refusal("The second weapon has one target.")
    yield from _declare(action, [_shot(action, weapon, targets, paired=True) for weapon, targets in pairs])


def _defense(state: State, exchange: Exchange, target: Combatant) -> int | None:
    """Returns the target's Defense against this shot, counting an answer that is not yet in the sheet."""
    shot, asked = Shot.of(exchange), missing.VALUES.asked(exchange)
    given = {key: q.answer for (who, key), q in asked if who == target.id and q.answer and missing.lacks(target, key)}
    own = read_sheet(amend_sheet(target.sheet, given)) if given else fighter.sheet(target)
    melee, ranged = fighter.defenses(own, conditions.held(state, target) | {shot.cover})
    return melee if shot.used.is_melee else ranged


def _landing(state: State, roll: Roll, defense: int) -> Landing:
    return outcome.landing(rolls.total(roll), defense, fighter.rules(state), rolls.flag(roll))


def _targets(state: State, exchange: Exchange) -> list[Combatant]:
    return [state.combatants[who] for who in Shot.of(exchange).targets if who in state.combatants]


def resolve(context: Context, exchange: Exchange) -> Events:
    state, [roll] = context.state, exchange.rolls
    landed = []
    for target in _targets(state, exchange):
        defense = _defense(state, exchange, target)
        assert defense is not None
        landed.append((target, _landing(state, roll, defense), f": {rolls.total(roll)} against Defense {defense}"))
    yield from _land(context, exchange, landed)


def refuse_bystanders(hit: Sequence[Combatant], targets: Sequence[int]) -> None:
    if bystander := next((each for each in hit if each.id not in targets), None):
        raise Refusal(f"{bystander.name} is not a target of this.")


def rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    refuse_bystanders(hit, Shot.of(exchange).targets)
    targets, why = _targets(context.state, exchange), ", by the host's word"
    hitting: Landing = "critical" if rolls.flag(exchange.rolls[0]) else "hit"
    yield from _land(context, exchange, [(each, hitting if each in hit else "miss", why) for each in targets])


def spend_aim(state: State, actor: Combatant, weapon: Weapon) -> Events:
    if not weapon.is_melee:
        yield from conditions.lose(state, actor, conditions.AIMING)  # SEN-13


def _hit(state: State, actor: Combatant, target: Combatant, exchange: Exchange, why: str, *, critical: bool) -> Events:
    """Applies what follows from the hit alone, whatever the armor (SEN-12, SEN-13)."""
    shot, verb = Shot.of(exchange), "lands a critical on" if critical else "hits"
    yield Tallied(actor.id, "hit")
    if critical:
        yield Tallied(actor.id, "critical")
    if shot.part in _LIMBS:
        yield from conditions.gain(state, target, _LIMBS[shot.part])
    text = f"{actor.mention} {verb} {target.mention}{f' in the {shot.part}' if shot.part else ''}{why}."
    if "Burning" in shot.used.all_traits:
        yield from conditions.keep_or_gain(state, target, conditions.BURNING)
        text += f" {target.mention} is burning."
    yield Logged(text, "result", (actor.id, target.id))


def _still_aimed(state: State, exchange: Exchange) -> list[Shot]:
    """Lists the shots after this one, each at those of its targets who still stand."""
    rest = (Shot(**stored) for stored in Shot.of(exchange).rest or ())
    shots = (replace(shot, targets=[who for who in shot.targets if fighter.standing(state, who)]) for shot in rest)
    return [shot for shot in shots if shot.targets]


def _land(context: Context, exchange: Exchange, landed: Sequence[tuple[Combatant, Landing, str]]) -> Events:
    state, shot = context.state, Shot.of(exchange)
    actor = state.combatants[exchange.rolls[0].who]
    yield from spend_aim(state, actor, shot.used)
    for target, landing, why in landed:
        if landing == "miss":
            yield Logged(f"{actor.mention} misses {target.mention}{why}.", "result", (actor.id, target.id))
        else:
            yield from _hit(state, actor, target, exchange, why, critical=landing == "critical")
    # Each victim is served in turn, and then the shots that are left.
    steps = [
        wounds.strike(context, target, replace(Blow(**shot.blow), critical=landing == "critical"))
        for target, landing, _ in landed
        if landing != "miss"
    ]
    steps += [_open_shot(state, actor, following) for following in _still_aimed(state, exchange)]
    for step in open_exchanges.in_opening_order(state, steps):
        yield from step


def _open_shot(state: State, actor: Combatant, shot: Shot) -> Events:
    yield ExchangeSet(_exchange(state, actor, shot))


def review(state: State, exchange: Exchange) -> Exchange | None:
    targets = [each for each in _targets(state, exchange) if not fighter.is_down(each)]
    if (actor := fighter.standing(state, exchange.rolls[0].who)) is None:
        return None
    if not targets:  # The shots at others are still to come.
        if not (rest := _still_aimed(state, exchange)):
            return None
        following = _first_of(state, actor, rest)
        return replace(following, id=exchange.id, paid=exchange.paid, facts_before=exchange.facts_before)
    shot = replace(Shot.of(exchange), targets=[each.id for each in targets])
    if (gaps := _defense_gaps(shot, targets)) != [gap for gap, _ in missing.VALUES.asked(exchange)]:
        exchange = missing.VALUES.ask(state, replace(exchange, questions=()), gaps)
    exchange = shot.into(exchange)
    return _with_new_effects(state, actor, exchange) if state.in_phase else exchange


def _table(defense: int, rules: HouseRules, landing: Landing | None) -> OutcomeTable:
    critical = max(defense, outcome.critical_total(defense, rules))
    rows: dict[Landing, tuple[str, str]] = {
        "critical": (f"{critical}+", "A critical: past armor, it costs a step at once")
    }
    if critical > defense:
        rows["hit"] = ("–".join(map(str, dict.fromkeys((defense, critical - 1)))), "A hit: Wounds against AR")
    rows["miss"] = (f"to {defense - 1}", "A miss")
    lit = frozenset(index for index, each in enumerate(rows) if each == landing)
    return OutcomeTable(("Total", "Result"), tuple(rows.values()), lit)


def chance(state: State, exchange: Exchange) -> Chance | None:
    targets = _targets(state, exchange)
    if not targets or (defense := _defense(state, exchange, targets[0])) is None:
        return None
    data = CheckRoll.of(exchange.rolls[0])
    check = Check(data.rank, data.grit).shifted(data.shift, "")
    found = odds.attack(check.modified(data.bonus - check.bonus, ""), defense, fighter.rules(state))
    hit, critical = names.percent(1 - found["miss"]), names.percent(found["critical"])
    return Chance(f"{hit} hit · {critical} critical", f"{hit} to hit, and {critical} for a critical.")


def summarise(state: State, exchange: Exchange) -> Summary:
    [roll], shot = exchange.rolls, Shot.of(exchange)
    title = f"{state.mention(roll.who)} attacks {wording.listing(map(state.mention, shot.targets), most=4)}"
    weapon = shot.used
    defenses = [_defense(state, exchange, each) for each in _targets(state, exchange)]
    known = [each for each in defenses if each is not None]
    against = f" {names.listing(map(str, known))}" if len(known) == len(defenses) else ""
    about = f"{weapon.label}: {weapon.effects}. Against {'Melee' if weapon.is_melee else 'Ranged'} Defense{against}."
    landings = [] if roll.owed else [_landing(state, roll, each) for each in known]
    summary = Summary(title, about, strikes=tuple(shot.targets))
    if len(known) == len(defenses) == 1:
        summary = replace(summary, table=_table(known[0], fighter.rules(state), next(iter(landings), None)))
    if not landings:
        return summary
    verdict = f"{rolls.total(roll)}: {', '.join(dict.fromkeys(landings))}"
    return replace(summary, verdicts={0: verdict}, moods={0: "bad" if set(landings) == {"miss"} else "good"})
