"""Steps 7 and 8 of an attack: location, impact, the wound and its effects. Then bleeding, round by round."""

from dataclasses import dataclass

from rollkeeper.core.combatants import health, meters
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Exchange, Question
from rollkeeper.core.model.events import ExchangeSet, FactSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.jorunis import blow as steps
from rollkeeper.systems.jorunis import fighter, needs, rolls, tables, wounds
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.charts import Charts
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.gear import LARGEST, Weapon
from rollkeeper.systems.jorunis.needs import Need
from rollkeeper.systems.jorunis.tables import AGL, CON, SHORT, SIDES, STR, ZONE_OF, House, is_on_a_limb
from rollkeeper.systems.jorunis.wounds import Injury, Wound

_KNOCKBACK, _KNOCKBACK_DICE = "knockback", 3


@dataclass(frozen=True, slots=True)
class EffectRoll:
    purpose: str
    stat: str  # Blank for a tenth of the weight.
    passed: str
    failed: str


EFFECTS = {
    "K": EffectRoll("kill", CON, "survives", "dies"),
    "A": EffectRoll("amputation", "", "is not maimed", "is maimed"),
    "E": EffectRoll("shock", CON, "stays conscious", "faints"),
    "F": EffectRoll("fumble", AGL, "keeps their grip", "drops their weapon"),
    "S": EffectRoll("stumble", AGL, "keeps their feet", "falls prone"),
    _KNOCKBACK: EffectRoll(_KNOCKBACK, STR, "is not knocked back", "is knocked back and falls prone"),
}


def first_step(state: State, blow: Blow, dice: int) -> ExchangeSet:
    owed = (rolls.d100(blow.by, "location", f"the {blow.aim} column"), rolls.d6s(blow.by, "impact", dice))
    return blow.asking(state, steps.HIT, owed)


def hit_rolled(context: Context, blow: Blow, exchange: Exchange) -> Events:
    state = context.state
    blow.location_die, blow.rolled = steps.dice_of(exchange)
    blow.location = Charts.of(state).location(blow.aim, blow.location_die) or ""
    if blow.location:
        yield from weigh(context, blow)
        return
    # The zones are only our grouping, so any location may come up. The likely limb is offered with its sides.
    likely = [
        f"{location} {side}".strip()
        for location in tables.ZONES[blow.aim]
        for side in (SIDES.all if is_on_a_limb(location) and not blow.side else ("",))
    ]
    others = [location for location, zone in ZONE_OF.items() if zone != blow.aim]
    prompt = f"Aim {blow.aim}, roll {blow.location_die}: which location?"
    yield blow.asking(state, steps.LOCATION, question=Question(prompt, "choice", (*likely, *others)))


def located(context: Context, blow: Blow, exchange: Exchange) -> Events:
    blow.location = steps.answer_of(exchange)
    if blow.location not in ZONE_OF:
        blow.location, _, blow.side = blow.location.rpartition(" ")
    yield from weigh(context, blow)


def weigh(context: Context, blow: Blow, exchange: Exchange | None = None) -> Events:
    """Works out the impact, once every value in it is known."""
    state = context.state
    attacker, target = Fighter.at(state, blow.by), Fighter.at(state, blow.target)
    weapon = attacker.weapon(blow.weapon) or Weapon(name=blow.weapon)
    blow.kind = blow.kind or weapon.best_class
    armour = target.armour(blow.location, blow.kind) if blow.kind else 0
    for need, answer in needs.answers(exchange) if exchange else ():
        if need.what == "blow":
            blow.value = int(answer)
    value = weapon.values.get(blow.kind, blow.value)
    # If the sheet kept it, one burning blow could become the weapon's best class for good.
    what = "blow" if weapon.values and blow.kind not in tables.WEAPON_CLASSES else "weapon"
    missing = needs.stat(attacker, STR) + [Need(attacker.id, what, blow.weapon, blow.kind)] * (value is None)
    missing += [Need(target.id, "armour", blow.location, blow.kind)] * (armour is None)
    if missing:
        yield blow.asking(state, steps.IMPACT, needs=missing)
        return
    parts = {  # JOR-6
        blow.kind: value or 0,
        "Injury bonus": tables.injury_bonus(attacker.size, attacker.stat(STR) or 0),
        "special": blow.bonus,
        "armour": -(armour or 0),
        "size": -target.size,
    }
    blow.impact = blow.rolled + sum(parts.values())
    working = f"dice {blow.rolled}" + "".join(rolls.term(number, what) for what, number in parts.items())
    text = f"{blow.location}: impact {blow.impact} ({working})."
    if blow.impact <= 0:
        yield blow.told(f"{text} {target.name} is not wounded.")
        return
    yield blow.told(text)
    if is_on_a_limb(blow.location) and not blow.side:  # JOR-4
        yield blow.asking(state, steps.SIDE, question=Question(f"{blow.location}: which side?", "choice", SIDES.all))
    else:
        yield from _look_up(context, blow)


def sided(context: Context, blow: Blow, exchange: Exchange) -> Events:
    blow.side = steps.answer_of(exchange)
    yield from _look_up(context, blow)


def _look_up(context: Context, blow: Blow) -> Events:
    blow.ip = rolls.injury_points(blow.location_die, House.of(context.state.rules))
    if injury := Charts.of(context.state).injury(blow.location, blow.kind, blow.impact):
        yield from wound(context, blow, injury)
    else:
        prompt = f'{blow.location}, {blow.kind}, impact {blow.impact}: which effects? (As "E3 B1", "IP2" or "none".)'
        yield blow.asking(context.state, steps.INJURY, question=Question(prompt, "text"))


def injured(context: Context, blow: Blow, exchange: Exchange) -> Events:
    yield from wound(context, blow, Injury.read(steps.answer_of(exchange)))


def wound(context: Context, blow: Blow, injury: Injury, *, serious: bool = False) -> Events:
    target, house = Fighter.at(context.state, blow.target), House.of(context.state.rules)
    blow.ip = min(blow.ip + injury.extra_ip, LARGEST)  # JOR-3
    side, bleed = blow.side * is_on_a_limb(blow.location), injury.codes.get(wounds.BLEED, 0)
    new = Wound(location=blow.location, side=side, ip=blow.ip, bleed=bleed, serious=serious)
    useless_before = wounds.useless_limbs(target.wounds.values(), house)
    yield from target.take_wound(new)
    blow.wound, blow.codes = target.last_wound_key, [each for each in injury.codes.items() if each[0] in EFFECTS]
    blow.paid, blow.facts_before = [], []  # From here on, cancelling skips the rolls that are left and no more.
    text = f"{target.name} takes {new.ip} IP to the {new.place.lower()}"
    text += f", with {injury.written_codes}." if injury.codes else "."
    text += f" The wound bleeds {bleed} a round." * bool(bleed)
    if new.limb in wounds.useless_limbs(target.wounds.values(), house) and new.limb not in useless_before:
        text += f" The {new.limb} is useless."
    yield blow.told(text)
    yield from take_toll(context, blow)


def take_toll(context: Context, blow: Blow, exchange: Exchange | None = None) -> Events:
    target = Fighter.at(context.state, blow.target)
    may_knock_back = blow.ip > 0 and not is_on_a_limb(blow.location)
    missing = needs.stat(target, STR) * may_knock_back + needs.stat(target, CON) * bool(target.bleeding)
    if missing:
        yield blow.asking(context.state, steps.TOLL, needs=missing)
        return
    if may_knock_back and blow.ip > (target.stat(STR) or 0):  # JOR-4
        blow.codes.append((_KNOCKBACK, _KNOCKBACK_DICE))
    yield from _next_effect(context, blow)


def _threshold(target: Fighter, effect: EffectRoll) -> int | None:
    if effect.stat:
        return target.stat(effect.stat)
    return None if target.sheet["weight"] is None else int(target.sheet["weight"]) // 10  # JOR-5


def _next_effect(context: Context, blow: Blow) -> Events:
    """One at a time, since a death ends them (JOR-9)."""
    target = Fighter.at(context.state, blow.target)
    if target.is_dead or not blow.codes:
        yield from finish(context, blow)
        return
    code, dice = blow.codes[0]
    effect = EFFECTS[code]
    under = _threshold(target, effect)
    why = f"under {'?' if under is None else under} ({SHORT.get(effect.stat, 'weight/10')}), or {effect.failed}"
    missing = [Need(target.id, "stat" if effect.stat else "weight", effect.stat)] * (under is None)
    roll = rolls.d6s(target.id, effect.purpose, dice, why, under=under)
    yield blow.asking(context.state, steps.EFFECT, [roll], missing)


def effect_rolled(context: Context, blow: Blow, exchange: Exchange) -> Events:
    [total] = steps.dice_of(exchange)
    under = _threshold(Fighter.at(context.state, blow.target), EFFECTS[blow.codes[0][0]]) or 0
    passed = rolls.is_under(total, under, House.of(context.state.rules))
    yield from settle_effect(context, blow, f"{total} against {under}", passed=passed)


def settle_effect(context: Context, blow: Blow, working: str, *, passed: bool) -> Events:
    state, target, (code, _) = context.state, Fighter.at(context.state, blow.target), blow.codes.pop(0)
    effect = EFFECTS[code]
    text = f"{target.name} {effect.passed if passed else effect.failed} ({effect.purpose}: {working})."
    if passed:
        pass
    elif code == "K":
        yield from target.note(fighter.DEAD)
    elif code == "A":
        if cut := target.wounds.get(blow.wound):
            yield from target.change_wounds({blow.wound: cut.model_copy(update={"severed": True})})
            text += f" Severed: {cut.place.lower()}."
    else:
        blow.gives_advantage = True
        if code == "E":
            yield from target.note(fighter.FAINTED)
        elif code == "F":
            yield from fighter.afflict(state, target.id, fighter.DISARMED, tags=(target.ready.label,))
        else:
            yield from fighter.afflict(state, target.id, fighter.PRONE)
    yield blow.told(text)
    yield from _next_effect(context, blow)


def finish(context: Context, blow: Blow) -> Events:
    """However many rolls were failed, they give one Tactical Advantage (JOR-9)."""
    state = context.state
    if blow.attacker is None or not blow.gives_advantage:
        return
    attacker, target = Fighter.at(state, blow.attacker), Fighter.at(state, blow.target)
    if not (target.is_dead or attacker.is_down):
        yield FactSet(attacker.id, fighter.ADVANTAGE, target.id)
        yield blow.told(f"{attacker.name} has Tactical Advantage: an extra attack on {target.name}, at once.")


def bleed(context: Context) -> Events:
    """As a round ends (JOR-10)."""
    for own in map(Fighter, context.state.lineup()):
        if own.bleeding and not own.is_dead:
            yield from meters.change(own.combatant, fighter.BLOOD, -own.bleeding)
            yield Logged(f"{own.name} loses {names.counted(own.bleeding, 'point')} of blood.", "result", (own.id,))
            blood = own.combatant.meter(fighter.BLOOD)
            left = f"{own.name} has {blood.value} of {blood.maximum} blood left." * (not own.is_dead)
            yield from [health.told(context, own.combatant, left)] * bool(blood.maximum)
