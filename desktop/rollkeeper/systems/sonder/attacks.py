"""Attacks: declaring one, its working, and its wound."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from rollkeeper.core.combatants import health, meters
from rollkeeper.core.model.data import Combatant, Exchange, Roll
from rollkeeper.core.model.events import ExchangeSet, FactSet, Logged, Tallied
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.core.turns import initiative
from rollkeeper.systems.sonder import defending, rolls, sheet
from rollkeeper.systems.sonder.declared_action import DeclaredAction
from rollkeeper.systems.sonder.loadout import ATTACK_SKILLS, DEFENSES, Strike, damage_of
from rollkeeper.systems.sonder.tables import RULES, Weapon

# The kinds of exchange: an attack, the target's chance to notice a Sneak Attack, and the roll to stay hidden.
STRIKE, NOTICE, STAY_HIDDEN = "attack", "notice", "stay-hidden"
WOUNDS = list(RULES.wounds)
_ROLLS = TypeAdapter(list[Roll])  # For the attack that waits, as JSON, on the roll to notice it.
AIMED: rolls.Step = (-1, "Targeted Strike")


def margin(state: State, attack: int, defense: int) -> int:
    """Below 1 the attack fails. A tie is a win by 1 (S-4)."""
    if attack == defense:
        return 0 if attack == 0 and sheet.rule(state, "zero-tie") == "misses" else 1
    return attack - defense


def wound_for(by: int, ac: int, capped: bool) -> str:
    """Margin, less AC, then the wound, then any cap (S-6)."""
    return WOUNDS[min(max(by - ac, 1), 2 if capped else len(WOUNDS)) - 1]


def chosen_strike(action: DeclaredAction, weapon: Weapon | None = None) -> Strike:
    held = {each.name: each for each in action.loadout.held}
    weapon = held.get(action.choice("weapon", held) or "", weapon)
    strike = action.loadout.strike(action.choice("with", ATTACK_SKILLS), weapon)
    if damage_of(strike.pool.sub) != "physical" and action.ability.name not in (ATTACK, "Sneak Attack"):
        return replace(strike, refusal=f"{action.ability.name} is made with the weapon.")
    return strike


def declare(action: DeclaredAction, strike: Strike, *, sneaking: bool = False) -> Events:
    context, state, actor, target = action.context, action.state, action.actor, action.aimed_at
    yield from context.forbid(strike.refusal)
    pool, weapon, distance = strike.pool.stepped(*action.steps), strike.weapon, action.blocks("distance")
    if weapon is not None and distance is not None:  # S-7
        yield from context.forbid(
            f"{weapon.name} reaches {weapon.range}, not {distance}." if distance > weapon.range else None
        )
        if distance <= weapon.awkward_within:
            pool = pool.stepped((-1, f"within {weapon.awkward_within}"))
    if part := action.options.pop("part", ""):
        pool = pool.stepped(AIMED)
    if sub := action.choice("defend", DEFENSES):
        yield from context.forbid(defending.refusal(target, sub))
    feint = sheet.condition(state, target, sheet.FEINTED)
    is_feinted = feint is not None and feint.source == actor.id and strike.is_melee
    inspired = sheet.condition(state, actor, sheet.INSPIRED)

    yield from action.note(sheet.ATTACKED_ON, sheet.turn_number(target), about=target)
    if weapon is not None and actor.id in state.acting:
        yield from action.note(sheet.SWUNG, [*actor.facts.get(sheet.SWUNG, []), weapon.name])
    attack, defense = pool.roll(actor.id, "attack"), defending.roll(target, sub, [(-1, "Feint")] * is_feinted)
    how = "attacks" if action.ability.name == ATTACK else f"uses {action.ability.name} on"
    title = f"{actor.name} {how} {target.name}" + (f", aiming at the {part}" if part else "")
    data: dict[str, object] = {
        "ac": sheet.loadout(target).ac(damage_of(pool.sub)),
        "cap": f"{weapon.name} is light" if weapon and weapon.power == "light" else "",
        "bonus": int(inspired.tags[0]) if inspired and inspired.tags else 0,
        "melee": strike.is_melee,
        "feinted": is_feinted,
        "sneaking": sneaking,
    }
    if sneaking and action.flag("notice"):
        waiting = {"title": title, "rolls": _ROLLS.dump_python([attack, defense], mode="json")}
        yield from action.open(
            NOTICE, f"{target.name} may notice {actor.name}", _hiding(actor, target), {**data, "then": waiting}
        )
    else:
        yield from action.open(STRIKE, title, [attack] if sneaking else [attack, defense], data)


def _hiding(hider: Combatant, watcher: Combatant) -> tuple[Roll, Roll]:
    return (
        sheet.loadout(hider).pool("General", "Stealth").roll(hider.id, "stealth"),
        sheet.loadout(watcher).pool("General", "Perception").roll(watcher.id, "perception"),
    )


def after_notice(context: Context, exchange: Exchange, unseen: bool) -> Events:
    state, then = context.state, exchange.data["then"]
    hider, watcher = (state.name(roll.who) for roll in exchange.rolls)
    rolls = _ROLLS.validate_python(then["rolls"])
    text = f"{watcher} does not notice {hider}." if unseen else f"{watcher} notices {hider}: it is an ordinary attack."
    yield Logged(text, "result", tuple(roll.who for roll in rolls))
    data = {**exchange.data, "title": then["title"], "then": None}
    yield ExchangeSet(Exchange(state.next_id, STRIKE, tuple(rolls[:1] if unseen else rolls), data=data))


@dataclass(frozen=True, slots=True)
class Working:
    text: str
    wound: str | None


def protection(exchange: Exchange) -> tuple[int, str]:
    """The AC that counts, and the reason for any cap."""
    ac, cap = exchange.data["ac"], exchange.data["cap"]
    if len(exchange.rolls) > 1:
        return ac, cap
    return (0, cap) if exchange.data["melee"] else (ac, cap or "it is a ranged Sneak Attack")


def working(state: State, exchange: Exchange) -> Working | None:
    counts = [count for count in map(rolls.successes, exchange.rolls) if count is not None]
    if len(counts) < len(exchange.rolls):
        return None
    data, attack = exchange.data, counts[0] + exchange.data["bonus"]
    ac, cap = protection(exchange)
    steps = [rolls.in_words(attack) + (f" ({data['bonus']} from Inspiration)" if data["bonus"] else "")]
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


def hurt(target: Combatant, hp: int) -> Events:
    return meters.change(target, sheet.HP, -hp)


def land(context: Context, exchange: Exchange, result: Working) -> Events:
    state, data = context.state, exchange.data
    actor, target = state.combatants[exchange.rolls[0].who], state.combatants[data["target"]]
    if result.wound:
        yield from hurt(target, RULES.wounds[result.wound])
        part = "".join(f" to the {question.answer}" for question in exchange.questions if question.answer)
        wound = f"a {result.wound} wound{part}, {RULES.wounds[result.wound]} HP"
        yield Tallied(actor.id, "hit")
        if result.wound == WOUNDS[-1]:
            yield Tallied(actor.id, "critical")
        yield Logged(f"{actor.name} deals {target.name} {wound} ({result.text}).", "result", (actor.id, target.id))
        yield health.told(context, target)
    else:
        yield Logged(
            f"{target.name} is untouched by {actor.name}'s attack ({result.text}).", "result", (actor.id, target.id)
        )

    ability = sheet.loadout(actor).abilities.get(data["action"])
    if result.wound and ability and ability.duration:
        yield from sheet.gain(state, target, sheet.for_rounds(state, ability.name, actor, ability.duration))
    yield from sheet.lose(state, actor, sheet.INSPIRED)
    yield from sheet.lose(state, actor, sheet.STEALTH)
    if data["feinted"]:
        yield from sheet.lose(state, target, sheet.FEINTED)
    is_first = data["action"] == ATTACK and actor.id in state.acting and len(actor.facts.get(sheet.SWUNG, [])) == 1
    if is_first and len(sheet.loadout(actor).held) > 1:
        yield FactSet(actor.id, sheet.SWIFT, True)
    if data["sneaking"] and not initiative.has_started(state):
        yield from initiative.start(context)
    if data["sneaking"] and not data["melee"] and len(exchange.rolls) == 1 and not sheet.is_down(target):
        keeping = {"title": f"{actor.name} tries to keep Stealth", "action": "Sneak", "target": target.id}
        yield ExchangeSet(Exchange(state.next_id, STAY_HIDDEN, _hiding(actor, target), data=keeping))
