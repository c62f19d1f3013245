"""An attack is two exchanges: the check, and after a hit, the damage.

The data of both holds `cast` (the attacker and the target), and the `die` and `bonus` given for this attack alone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange, Payment, Roll
from rollkeeper.core.model.events import ExchangeSet, Logged, Tallied
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Chance, Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sdn import asking, complications, odds, rolls, sheet, tables, wounds
from rollkeeper.systems.sdn.character import DAMAGE_BONUS, DAMAGE_DIE, LEVEL, MAX_HEALTH
from rollkeeper.systems.sdn.sheet import Stats, shown
from rollkeeper.systems.sdn.tables import COMBAT, Damage, Result

ATTACK, DAMAGE = "attack", "damage"  # Kinds of exchange, and the purposes of their rolls.


def base_target(state: State, attacker: Combatant, target: Combatant) -> int | None:
    combat, defence = Stats.of(state, attacker).score(COMBAT), Stats.of(state, target).defence
    return None if combat is None or defence is None else combat - defence


def _cast(state: State, exchange: Exchange) -> list[Combatant]:
    return [state.combatants[who] for who in exchange.data["cast"]]


def _names(state: State, exchange: Exchange) -> list[str]:
    return [state.name(who) for who in exchange.data["cast"]]


def _line(exchange: Exchange, text: str) -> Logged:
    return Logged(text, "result", tuple(exchange.data["cast"]))


def declare(
    state: State, attacker: Combatant, target: Combatant, options: Mapping[str, str], paid: tuple[Payment, ...]
) -> Events:
    data = {
        "cast": [attacker.id, target.id],
        "die": sheet.read_number(DAMAGE_DIE, options["die"]) if "die" in options else None,
        "bonus": sheet.read_number(DAMAGE_BONUS, options.get("bonus", "0")),
    }
    roll = rolls.check(attacker.id, ATTACK, None, rolls.read_modifier(options.get("mod", "0")))
    exchange = review_attack(state, Exchange(state.next_id, ATTACK, (roll,), paid=paid, data=data))
    yield ExchangeSet(exchange)
    text = f"{attacker.name} attacks {target.name}. {rolls.warning(rolls.target_of(exchange.rolls[0]))}"
    yield Logged(text.strip(), "action", (attacker.id, target.id))


def review_attack(state: State, exchange: Exchange) -> Exchange:
    attacker, target = _cast(state, exchange)
    own, other = Stats.of(state, attacker), Stats.of(state, target)
    why = [f"Combat {shown(own.score(COMBAT))} − Defence {shown(other.defence)}"]
    exchange = exchange.with_roll(0, rolls.rebased(exchange.rolls[0], base_target(state, attacker, target), why))
    return asking.asking(state, exchange, [(attacker.id, COMBAT), (target.id, other.defence_attribute)])


def chance(state: State, exchange: Exchange) -> Chance | None:
    if exchange.kind != ATTACK or (target := rolls.target_of(exchange.rolls[0])) is None:
        return None
    hit, results = names.percent(odds.success_chance(target)), odds.check_odds(target)
    damage = Stats.of(state, _cast(state, exchange)[0]).damage(exchange.data["die"], exchange.data["bonus"])
    mean = f" · {float(odds.mean_damage(target, damage)):.1f} dmg" if damage else ""
    return Chance(f"{hit} hit{mean}", f"{hit} to hit, and {names.percent(results[Result.HEROIC])} to be Heroic.")


def brief_attack(state: State, exchange: Exchange) -> Summary:
    attacker, target = _names(state, exchange)
    return rolls.summarise(f"{attacker} attacks {target}", exchange.rolls[0], (exchange.data["cast"][1],))


def resolve_attack(context: Context, exchange: Exchange) -> Events:
    state = context.state
    [roll] = review_attack(state, exchange).rolls
    attacker, target = _names(state, exchange)
    if (result := rolls.result_of(roll)) is Result.FAILURE:
        yield _line(exchange, f"{attacker} misses {target} ({rolls.working(roll)}).")
    else:
        yield _line(exchange, f"{attacker} hits {target}: {result} ({rolls.working(roll)}).")
        yield from _ask_damage(state, exchange, result)


def rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    """A trait or power may bypass the roll. Such a hit does normal damage, with no complication."""
    state = context.state
    attacker, target = _cast(state, exchange)
    if strangers := [each.name for each in hit if each is not target]:
        raise Refusal(f"The attack is on {target.name}, not {strangers[0]}.")
    if hit and exchange.kind == DAMAGE:
        raise Refusal("It is a hit already, and waits for its damage.")
    yield _line(exchange, f"{attacker.name} {'hits' if hit else 'misses'} {target.name} (the Dispatcher's call).")
    if hit:
        yield from _ask_damage(state, exchange, None)


def _ask_damage(state: State, before: Exchange, result: Result | None) -> Events:
    data = {key: before.data[key] for key in ("cast", "die", "bonus")} | {"result": result and result.value}
    yield ExchangeSet(review_damage(state, Exchange(state.next_id, DAMAGE, paid=before.paid, data=data)))


def result_behind(exchange: Exchange) -> Result | None:
    """Of the check that led to this damage. None for a hit by the Dispatcher's word."""
    return Result(exchange.data["result"]) if exchange.data.get("result") else None


def review_damage(state: State, exchange: Exchange) -> Exchange:
    """Until the die and its bonus are known it has no roll, and asks for what they rest on."""
    attacker, target = _cast(state, exchange)
    damage = Stats.of(state, attacker).damage(exchange.data["die"], exchange.data["bonus"])
    if not (exchange.rolls and exchange.rolls[0].dice):
        if damage is None:
            has_die = exchange.data["die"] or DAMAGE_DIE in attacker.sheet
            wants = [(attacker.id, key) for key in (COMBAT, LEVEL) if key == COMBAT or not has_die]
            return asking.asking(state, replace(exchange, rolls=()), wants)
        why = ["doubled"] * (result_behind(exchange) is Result.HEROIC) + [tables.signed(damage.flat)]
        roll = Roll(attacker.id, DAMAGE, damage.sides, why=tuple(why), data={"flat": damage.flat}, tally="each")
        exchange = replace(exchange, rolls=(roll,))
    return asking.asking(state, exchange, [(target.id, MAX_HEALTH)])


def _dealt(exchange: Exchange) -> tuple[int, str]:
    [roll] = exchange.rolls
    damage, result = Damage(roll.sides, roll.data["flat"]), result_behind(exchange) or Result.VILLAINOUS
    return damage.total(roll.dice[0], result), damage.working(roll.dice[0], result)


def brief_damage(state: State, exchange: Exchange) -> Summary:
    (attacker, target), result = _names(state, exchange), result_behind(exchange)
    verdicts = {0: f"{_dealt(exchange)[0]} damage"} if exchange.rolls and exchange.rolls[0].dice else {}
    return Summary(f"{attacker} hits {target}" + (f": {result}" if result else ""), verdicts=verdicts)


def brings_complication(state: State, exchange: Exchange) -> bool:
    """SDN-3."""
    return result_behind(exchange) is Result.VILLAINOUS and tables.is_default(state.rules, tables.ATTACK_COMPLICATIONS)


def resolve_damage(context: Context, exchange: Exchange) -> Events:
    state, result = context.state, result_behind(exchange)
    if not exchange.rolls:
        yield from _ask_damage(state, exchange, result)
        return
    (attacker, target), (amount, working) = _cast(state, exchange), _dealt(exchange)
    yield Tallied(attacker.id, "hit")
    if result is Result.HEROIC:
        yield Tallied(attacker.id, "critical")
    line = _line(exchange, f"{target.name} takes {amount} damage ({working}).")
    yield from wounds.change(context, target, -amount, line)
    if brings_complication(state, exchange):
        yield from complications.arise(state, attacker.id, complications.ATTACK)


def sentence(name: str, roll: Roll, damage: Damage, die: int | None) -> str:
    """A whole attack, where there is no encounter to name its target. `die` is for the damage, once rolled."""
    result, working = rolls.result_of(roll), rolls.working(roll)
    if result is None or result is Result.FAILURE:
        return f"{name} misses ({working}). {rolls.warning(rolls.target_of(roll))}".strip()
    hit = f"{name} hits: {result} ({working})"
    if die is None:
        return f"{hit}. The d{damage.sides} for damage is to come."
    return f"{hit}, for {damage.total(die, result)} damage ({damage.working(die, result)})."
