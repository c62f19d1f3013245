"""Steps 7 and 8 of an attack: location, impact, the wound and its effects. Then bleeding, round by round."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.combatants import health, meters
from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Question
from rollkeeper.core.model.events import ExchangeSet, FactSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.jorunis import answers, fighter, needs, rolls, tables, wounds
from rollkeeper.systems.jorunis import blow as steps
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.charts import Charts
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.gear import LARGEST, Weapon
from rollkeeper.systems.jorunis.needs import Need
from rollkeeper.systems.jorunis.tables import AGL, CON, SHORT, SIDES, STR, ZONE_OF, House, is_on_a_limb
from rollkeeper.systems.jorunis.wounds import Injury, Wound

_KNOCKBACK, _KNOCKBACK_DICE = "knockback", 3


@plain_data
class EffectRoll:
    purpose: str
    stat: str  # It is blank if the roll is under a tenth of the weight.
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
_EMPTY_HANDED = replace(EFFECTS["F"], passed="does not fumble", failed="fumbles with nothing to drop")


def _effect(target: Fighter, code: str) -> EffectRoll:
    return _EMPTY_HANDED if code == "F" and not target.ready.is_held else EFFECTS[code]


def first_step(state: State, blow: Blow, dice: int) -> ExchangeSet:
    owed = (rolls.d100(blow.by, "location", f"the {blow.aim} column"), rolls.d6s(blow.by, "impact", dice))
    return blow.ask_rolls(state, steps.HIT, *owed)


def hit_rolled(context: Context, blow: Blow, dice: list[int]) -> Events:
    state = context.state
    blow.location_die, blow.rolled = dice
    blow.location = Charts.of(state).location(blow.aim, blow.location_die) or ""
    if blow.location:
        yield from work_out_impact(context, blow)
        return
    if kept := answers.find(context, key := answers.location_key(blow)):
        yield answers.recalled(blow, key, kept)
        blow.location, side = answers.place(kept)
        blow.side = blow.side or side
        yield from work_out_impact(context, blow)
        return
    # The zones are only our grouping, so any location may come up. The likely limb is offered with its sides.
    likely = [
        f"{location} {side}".strip()
        for location in tables.ZONES[blow.aim]
        for side in (SIDES.all if is_on_a_limb(location) and not blow.side else ("",))
    ]
    others = [location for location, zone in ZONE_OF.items() if zone != blow.aim]
    prompt = f"Aim {blow.aim}, roll {blow.location_die}: which location?"
    yield blow.ask(state, steps.LOCATION, Question(prompt, "choice", (*likely, *others)))


def location_chosen(context: Context, blow: Blow, answer: str) -> Events:
    yield from answers.keep(context, answers.location_key(blow), answer)
    blow.location = answer
    if blow.location not in ZONE_OF:
        blow.location, _, blow.side = blow.location.rpartition(" ")
    yield from work_out_impact(context, blow)


def work_out_impact(context: Context, blow: Blow, answered: Sequence[tuple[Need, Question]] = ()) -> Events:
    """Works out the impact, once every value in it is known."""
    state = context.state
    attacker, target = Fighter.at(state, blow.by), Fighter.at(state, blow.target)
    weapon = attacker.weapon(blow.weapon) or Weapon(name=blow.weapon)
    blow.kind = blow.kind or weapon.best_class
    armour = target.armour(blow.location, blow.kind) if blow.kind else 0
    for need, question in answered:
        if need.what == "blow" and question.answer is not None:
            blow.value = int(question.answer)
    value = weapon.values.get(blow.kind, blow.value)
    # If the sheet kept it, one burning blow could become the weapon's best class for good.
    what = "blow" if weapon.values and blow.kind not in tables.WEAPON_CLASSES else "weapon"
    missing = needs.stat(attacker, STR)
    if value is None:
        missing.append(Need(attacker.id, what, blow.weapon, blow.kind))
    if armour is None:
        missing.append(Need(target.id, "armour", blow.location, blow.kind))
    if missing:
        yield blow.ask_rolls(state, steps.IMPACT, needs=missing)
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
        yield blow.log_line(f"{text} {target.mention} is not wounded.")
        return
    yield blow.log_line(text)
    if is_on_a_limb(blow.location) and not blow.side:  # JOR-4
        yield blow.ask(state, steps.SIDE, Question(f"{blow.location}: which side?", "choice", SIDES.all))
    else:
        yield from _look_up(context, blow)


def side_chosen(context: Context, blow: Blow, answer: str) -> Events:
    blow.side = answer
    if answers.find(context, key := answers.location_key(blow)) == blow.location:
        yield from answers.keep(context, key, f"{blow.location} {answer}")
    yield from _look_up(context, blow)


def _look_up(context: Context, blow: Blow) -> Events:
    blow.ip = rolls.injury_points(blow.location_die, House.of(context.state.rules))
    if injury := Charts.of(context.state).injury(blow.location, blow.kind, blow.impact):
        yield from wound(context, blow, injury)
    elif kept := answers.find(context, key := answers.injury_key(blow)):
        yield answers.recalled(blow, key, kept)
        yield from wound(context, blow, Injury.read(kept))
    else:
        prompt = f'{blow.location}, {blow.kind}, impact {blow.impact}: which effects? (As "E3 B1", "IP2" or "none".)'
        yield blow.ask(context.state, steps.INJURY, Question(prompt, "text"))


def injury_answered(context: Context, blow: Blow, injury: Injury) -> Events:
    yield from answers.keep(context, answers.injury_key(blow), answers.written(injury))
    yield from wound(context, blow, injury)


def wound(context: Context, blow: Blow, injury: Injury, *, serious: bool = False) -> Events:
    target, house = Fighter.at(context.state, blow.target), House.of(context.state.rules)
    blow.ip = min(blow.ip + injury.extra_ip, LARGEST)  # JOR-3
    side, bleed = blow.side if is_on_a_limb(blow.location) else "", injury.codes.get(wounds.BLEED, 0)
    new = Wound(location=blow.location, side=side, ip=blow.ip, bleed=bleed, serious=serious)
    useless_before = wounds.useless_limbs(target.wounds.values(), house)
    yield from target.take_wound(new)
    blow.wound = str(target.combatant.facts[fighter.WOUNDS_TAKEN])
    blow.codes = [[code, d6] for code, d6 in injury.codes.items() if code in EFFECTS]
    blow.cost = Cost()  # From here on, cancelling skips the rolls that are left and no more.
    text = f"{target.mention} takes {new.ip} IP to the {new.place.lower()}"
    text += f", with {injury.written_codes}." if injury.codes else "."
    if bleed:
        text += f" The wound bleeds {bleed} a round."
    if new.limb in wounds.useless_limbs(target.wounds.values(), house) and new.limb not in useless_before:
        text += f" The {new.limb} is useless."
    yield blow.log_line(text)
    yield from start_effects(context, blow)


def start_effects(context: Context, blow: Blow) -> Events:
    target = Fighter.at(context.state, blow.target)
    may_knock_back = blow.ip > 0 and not is_on_a_limb(blow.location)
    missing = needs.stat(target, STR) if may_knock_back else []
    if target.bleeding:
        missing += needs.stat(target, CON)
    if missing:
        yield blow.ask_rolls(context.state, steps.TOLL, needs=missing)
        return
    if may_knock_back and blow.ip > (target.stat(STR) or 0):  # JOR-4
        blow.codes.append([_KNOCKBACK, _KNOCKBACK_DICE])
    yield from _next_effect(context, blow)


def _threshold(target: Fighter, effect: EffectRoll) -> int | None:
    if effect.stat:
        return target.stat(effect.stat)
    return None if target.details["weight"] is None else target.details["weight"] // 10  # JOR-5


def _next_effect(context: Context, blow: Blow) -> Events:
    """Asks for the next effect roll. They come one at a time, since a death ends them (JOR-9)."""
    target = Fighter.at(context.state, blow.target)
    if target.is_dead or not blow.codes:
        yield from finish(context, blow)
        return
    code, dice = blow.codes[0]
    effect = _effect(target, code)
    under = _threshold(target, effect)
    why = f"under {'?' if under is None else under} ({SHORT.get(effect.stat, 'weight/10')}), or {effect.failed}"
    missing = [Need(target.id, "stat" if effect.stat else "weight", effect.stat)] if under is None else []
    roll = rolls.d6s(target.id, effect.purpose, dice, why, under=under)
    yield blow.ask_rolls(context.state, steps.EFFECT, roll, needs=missing)


def effect_rolled(context: Context, blow: Blow, dice: list[int]) -> Events:
    [total] = dice
    under = _threshold(Fighter.at(context.state, blow.target), EFFECTS[blow.codes[0][0]]) or 0
    passed = rolls.is_under(total, under, House.of(context.state.rules))
    yield from settle_effect(context, blow, f"{total} against {under}", passed=passed)


def settle_effect(context: Context, blow: Blow, working: str, *, passed: bool) -> Events:
    state, target, (code, _) = context.state, Fighter.at(context.state, blow.target), blow.codes.pop(0)
    effect = _effect(target, code)
    text = f"{target.mention} {effect.passed if passed else effect.failed} ({effect.purpose}: {working})."
    if not passed:
        blow.gives_advantage |= code not in ("K", "A")
        if code in ("K", "E"):
            yield from target.set_flag(fighter.DEAD if code == "K" else fighter.FAINTED)
        elif code == "F":
            if target.ready.is_held:
                yield from fighter.add_condition(state, target.id, fighter.DISARMED, tags=(target.ready.label,))
        elif code != "A":
            yield from fighter.add_condition(state, target.id, fighter.PRONE)
        elif cut := target.wounds.get(blow.wound):
            yield from target.change_wounds({blow.wound: cut.model_copy(update={"severed": True})})
            text += f" Severed: {cut.place.lower()}."
    yield blow.log_line(text)
    yield from _next_effect(context, blow)


def finish(context: Context, blow: Blow) -> Events:
    """Gives the attacker one Tactical Advantage, however many rolls were failed (JOR-9)."""
    state = context.state
    if blow.attacker is None or not blow.gives_advantage:
        return
    attacker, target = Fighter.at(state, blow.attacker), Fighter.at(state, blow.target)
    if not (target.is_dead or attacker.is_down):
        yield FactSet(attacker.id, fighter.ADVANTAGE, target.id)
        yield blow.log_line(f"{attacker.mention} has Tactical Advantage: an extra attack on {target.mention}, at once.")


def bleed(context: Context) -> Events:
    """Takes blood from everyone who bleeds, as a round ends (JOR-10)."""
    for own in map(Fighter, context.state.lineup()):
        if own.bleeding and not own.is_dead:
            yield from meters.change(own.combatant, fighter.BLOOD, -own.bleeding)
            yield Logged(f"{own.mention} loses {names.counted(own.bleeding, 'point')} of blood.", "result", (own.id,))
            blood = own.combatant.meter(fighter.BLOOD)
            if blood.maximum:
                left = "" if own.is_dead else f"{own.mention} has {blood.value} of {blood.maximum} blood left."
                yield health.told(context, own.combatant, left)
