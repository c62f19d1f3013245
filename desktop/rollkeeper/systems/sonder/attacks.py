"""Attacks: declaring one, its working, and its wound."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from rollkeeper.core.combatants import health, meters
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model import wording
from rollkeeper.core.model.data import Combatant, Exchange, Roll
from rollkeeper.core.model.events import ExchangeSet, FactSet, Logged, Tallied
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.core.turns import initiative
from rollkeeper.kit import open_exchanges
from rollkeeper.systems.sonder import conditions, defending, healing, rolls, sheet
from rollkeeper.systems.sonder.declared_action import DeclaredAction, Use, parties
from rollkeeper.systems.sonder.loadout import ATTACK_SKILLS, DEFENSES, Strike, damage_of
from rollkeeper.systems.sonder.tables import RULES, Weapon

# These kinds of exchange are an attack, the target's chance to notice a Sneak Attack, and the roll to stay hidden.
STRIKE, NOTICE, STAY_HIDDEN = "attack", "notice", "stay-hidden"
WOUNDS = list(RULES.wounds)
_ROLLS = TypeAdapter(list[Roll])
AIMED: rolls.Step = (-1, "Targeted Strike")
_FEINT: rolls.Step = (-1, "Feint")


@dataclass
class Attack(Payload):
    ac: int
    cap: str  # It says why the wound is moderate at most, if it is.
    bonus: int  # Inspiration adds this many successes.
    melee: bool
    feinted: bool
    sneaking: bool
    watchers: list[int] | None = None  # They roll against the attacker's Stealth afterwards (S-17).


@dataclass
class Notice(Payload):
    then: dict[str, Any] | None  # It holds the title and rolls of the attack that waits for this roll.


def margin(state: State, attack: int, defense: int) -> int:
    """Gives the margin, and below 1 the attack fails. A tie is a win by 1 (S-4)."""
    if attack == defense:
        return 0 if attack == 0 and sheet.rule(state, "zero-tie") == "misses" else 1
    return attack - defense


def wound_for(by: int, ac: int, capped: bool) -> str:
    """Takes AC from the margin, finds the wound, and then applies any cap (S-6)."""
    return WOUNDS[min(max(by - ac, 1), 2 if capped else len(WOUNDS)) - 1]


def chosen_strike(action: DeclaredAction, weapon: Weapon | None = None) -> Strike:
    held = {each.name: each for each in action.loadout.held}
    weapon = held.get(action.choice("weapon", held) or "", weapon)
    strike = action.loadout.strike(action.choice("with", ATTACK_SKILLS), weapon)
    if damage_of(strike.pool.sub) != "physical" and action.ability.name not in (ATTACK, "Sneak Attack"):
        return replace(strike, refusal=f"{action.ability.name} is made with the weapon.")
    return strike


def declare(
    action: DeclaredAction, strike: Strike, *, sneaking: bool = False, watchers: list[int] | None = None
) -> Events:
    context, state, actor, target = action.context, action.state, action.actor, action.aimed_at
    yield from context.forbid(strike.refusal)
    pool, weapon, distance = strike.pool.stepped(*action.steps), strike.weapon, action.blocks("distance")
    if weapon is not None and distance is not None:  # S-7
        if distance > weapon.range:
            yield from context.forbid(f"{weapon.name} reaches {weapon.range}, not {distance}.")
        if distance <= weapon.awkward_within:
            pool = pool.stepped((-1, f"within {weapon.awkward_within}"))
    if part := action.options.pop("part", ""):
        pool = pool.stepped(AIMED)
    is_feinted = strike.is_melee and _has_feinted(state, actor, target)
    sub, steps = action.choice("defend", DEFENSES), [_FEINT] if is_feinted else []
    only = action.loadout.character.pool_named(action.ability.against) if action.ability.against else None
    defense = defending.limited(target, *only, steps) if only else defending.roll(target, sub, steps)
    if sub:
        barred = defending.limit_refusal(defense, sub) if only else defending.refusal(target, sub)
        yield from context.forbid(barred)
        defense = defending.roll(target, sub, steps) if barred else defense

    yield from action.set_fact(sheet.ATTACKED_ON, sheet.turn_number(target), about=target)
    if weapon is not None and weapon is not action.loadout.cantrip and actor.id in state.acting:
        yield from action.set_fact(sheet.SWUNG, [*actor.facts.get(sheet.SWUNG, []), weapon.name])
    attack = pool.roll(actor.id, "attack")
    how = "attacks" if action.ability.name == ATTACK else f"uses {action.ability.name} on"
    title = f"{actor.mention} {how} {target.mention}" + (f", aiming at the {part}" if part else "")
    ac = sheet.loadout(target).ac(damage_of(pool.sub))
    cap = "the weapon is light" if weapon and strike.is_light else ""
    data = Attack(ac, cap, _inspiration(state, actor), strike.is_melee, is_feinted, sneaking, watchers).stored()
    if sneaking and action.flag("notice"):
        then = {"title": wording.plain(title), "rolls": _ROLLS.dump_python([attack, defense], mode="json")}
        title = f"{target.mention} may notice {actor.mention}"
        yield from action.open(NOTICE, title, _hiding(actor, [target]), **data, **Notice(then).stored())
    else:
        yield from action.open(STRIKE, title, [attack] if sneaking else [attack, defense], **data)


def _has_feinted(state: State, actor: Combatant, target: Combatant) -> bool:
    return conditions.find(state, target, conditions.FEINTED, actor.id) is not None


def _inspiration(state: State, actor: Combatant) -> int:
    inspired = conditions.find(state, actor, conditions.INSPIRED)
    return int(inspired.tags[0]) if inspired and inspired.tags else 0


def open_by(state: State, actor: Combatant) -> list[Exchange]:
    return [each for each in open_exchanges.in_play(state) if each.kind == STRIKE and each.rolls[0].who == actor.id]


def _has_begun(roll: Roll) -> bool:
    return bool(roll.dice) or roll.result is not None


def can_aim(exchange: Exchange) -> bool:
    roll = exchange.rolls[0]
    return not (_has_begun(roll) or exchange.questions or any(why.startswith(AIMED[1]) for why in roll.why))


def with_new_effects(state: State, exchange: Exchange) -> Exchange:
    """Lets rolls that have not begun follow Inspiration and Feint (P-5). Each serves only one attack."""
    data, (actor, target) = Attack.of(exchange), parties(state, exchange)
    earlier = [each for each in open_by(state, actor) if each.id < exchange.id]
    if not _has_begun(exchange.rolls[0]):
        data.bonus = 0 if any(Attack.of(each).bonus for each in earlier) else _inspiration(state, actor)
    is_used = any(Attack.of(each).feinted and Use.of(each).target == target.id for each in earlier)
    is_feinted = data.melee and not is_used and _has_feinted(state, actor, target)
    if len(exchange.rolls) > 1 and is_feinted != data.feinted and not _has_begun(old := exchange.rolls[1]):
        steps = [step for step in defending.circumstances(old) if step != _FEINT] + ([_FEINT] if is_feinted else [])
        exchange, data.feinted = exchange.with_roll(1, defending.with_steps(target, old, steps)), is_feinted
    return data.into(exchange)


def _hiding(hider: Combatant, watchers: Sequence[Combatant]) -> tuple[Roll, ...]:
    return (
        sheet.loadout(hider).pool("General", "Stealth").roll(hider.id, "stealth"),
        *(sheet.loadout(each).pool("General", "Perception").roll(each.id, "perception") for each in watchers),
    )


def after_notice(state: State, exchange: Exchange, *, unseen: bool) -> Events:
    then = Notice.of(exchange).then
    assert then is not None
    hider, watcher = (state.mention(roll.who) for roll in exchange.rolls)
    asked = tuple(_ROLLS.validate_python(then["rolls"]))
    text = f"{watcher} does not notice {hider}." if unseen else f"{watcher} notices {hider}: it is an ordinary attack."
    yield Logged(text, "result", tuple(roll.who for roll in asked))
    data = exchange.data | replace(Use.of(exchange), title=then["title"]).stored() | Notice(None).stored()
    yield ExchangeSet(Exchange(state.next_id, STRIKE, asked[:1] if unseen else asked, data=data))


@plain_data
class Working:
    text: str
    wound: str | None


def protection(exchange: Exchange) -> tuple[int, str]:
    """Gives the AC that counts, and the reason for any cap."""
    data = Attack.of(exchange)
    if len(exchange.rolls) > 1:
        return data.ac, data.cap
    return (0, data.cap) if data.melee else (data.ac, data.cap or "it is a ranged Sneak Attack")


def working(state: State, exchange: Exchange) -> Working | None:
    counts = [count for count in map(rolls.successes, exchange.rolls) if count is not None]
    if len(counts) < len(exchange.rolls):
        return None
    bonus = Attack.of(exchange).bonus
    attack = counts[0] + bonus
    ac, cap = protection(exchange)
    steps = [rolls.in_words(attack) + (f" ({bonus} from Inspiration)" if bonus else "")]
    if len(counts) == 1:  # S-8
        by, steps[0] = attack, f"{steps[0]}, undefended"
    else:
        by, steps[0] = margin(state, attack, counts[1]), f"{steps[0]} against {counts[1]}"
    if by < 1:
        return Working(steps[0], None)
    wound = wound_for(by, ac, bool(cap))
    steps.append(f"margin {by}" + (" by the tie" if counts[1:] == [attack] else ""))
    steps += [f"less AC {ac} is {max(by - ac, 1)}"] if ac else []
    steps += [f"capped as {cap}"] if wound != wound_for(by, ac, capped=False) else []
    return Working(", ".join(steps), wound)


def land(context: Context, exchange: Exchange, result: Working) -> Events:
    state, use, data = context.state, Use.of(exchange), Attack.of(exchange)
    actor, target = parties(state, exchange)
    both = actor.id, target.id
    if result.wound:
        yield from meters.change(target, sheet.HP, -RULES.wounds[result.wound])
        part = "".join(f" to the {question.answer}" for question in exchange.questions if question.answer)
        wound = f"a {result.wound} wound{part}, {RULES.wounds[result.wound]} HP"
        yield Tallied(actor.id, "hit")
        if result.wound == WOUNDS[-1]:
            yield Tallied(actor.id, "critical")
        yield Logged(f"{actor.mention} deals {target.mention} {wound} ({result.text}).", "result", both)
        yield health.told(context, target)
    else:
        yield Logged(f"{target.mention} is untouched by {actor.mention}'s attack ({result.text}).", "result", both)

    ability = sheet.loadout(actor).abilities.get(use.action)
    if result.wound and ability and ability.duration:
        yield from conditions.gain(state, target, conditions.for_rounds(state, ability.name, actor, ability.duration))
    if result.wound and ability and ability.heal:
        yield from healing.by_ability(context, actor, ability, target)
    if not state.in_phase or data.bonus == _inspiration(state, actor):  # One that came too late is kept.
        yield from conditions.lose(state, actor, conditions.INSPIRED)
    if state.in_phase and target.facts.get(sheet.ATTACKED_ON) != sheet.turn_number(target):
        # Taking back an ally's attack on the same target has cleared this.
        yield FactSet(target.id, sheet.ATTACKED_ON, sheet.turn_number(target))
    may_stay_hidden = data.sneaking and not data.melee and len(exchange.rolls) == 1
    watching = _still_standing(state, [target.id, *(data.watchers or ())]) if may_stay_hidden else []
    if may_stay_hidden and data.watchers is not None and not watching:
        yield Logged(f"{actor.mention} keeps Stealth, as nobody is left to watch.", "result", (actor.id,))
    else:
        yield from conditions.lose(state, actor, conditions.STEALTH)
    if data.feinted:
        yield from conditions.lose(state, target, conditions.FEINTED, actor.id)
    is_first = use.action == ATTACK and actor.id in state.acting and len(actor.facts.get(sheet.SWUNG, [])) == 1
    if is_first and sheet.loadout(actor).is_dual_wielding:
        yield FactSet(actor.id, sheet.SWIFT, True)
    if data.sneaking and not initiative.has_started(state):
        yield from initiative.start(context)
    if watching:
        keeping = Use(f"{actor.name} tries to keep Stealth", "Sneak", watching[0].id).stored()
        yield ExchangeSet(Exchange(state.next_id, STAY_HIDDEN, _hiding(actor, watching), data=keeping))


def _still_standing(state: State, whom: Sequence[int]) -> list[Combatant]:
    present = (state.combatants[who] for who in dict.fromkeys(whom) if who in state.combatants)
    return [each for each in present if not sheet.is_down(each)]
