"""Attacks, each of which is two exchanges: the check, and after a hit, the damage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange, Roll
from rollkeeper.core.model.events import ExchangeSet, Logged, Tallied
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Chance, Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.sdn import complications, odds, rolls, sheet, tables, wounds
from rollkeeper.systems.sdn.character import DAMAGE_BONUS, DAMAGE_DIE, LEVEL, MAX_HEALTH
from rollkeeper.systems.sdn.missing import MISSING, Gap
from rollkeeper.systems.sdn.sheet import Stats, shown
from rollkeeper.systems.sdn.tables import COMBAT, Damage, Result

ATTACK, DAMAGE = "attack", "damage"  # These are kinds of exchange, and the purposes of their rolls.


def base_target(state: State, attacker: Combatant, target: Combatant) -> int | None:
    combat, defence = Stats.of(state, attacker).score(COMBAT), Stats.of(state, target).defence
    return None if combat is None or defence is None else combat - defence


@dataclass(kw_only=True)
class Attack(wounds.Involved):
    die: int | None  # The die and the bonus are given for this attack alone.
    bonus: int
    overruled: bool | None = None  # The host allowed it though one of the two was down.

    def damage(self, state: State) -> Damage | None:
        return Stats.of(state, state.combatants[self.cast[0]]).damage(self.die, self.bonus)


@dataclass(kw_only=True)
class Hit(Attack):
    result: str | None  # It is the check's result, or None for a hit by the Dispatcher's word.


@dataclass
class DamageRoll(Payload):
    flat: int


def declare(state: State, attacker: Combatant, target: Combatant, options: Mapping[str, str], cost: Cost) -> Events:
    die = sheet.read_number(DAMAGE_DIE, options["die"]) if "die" in options else None
    attack = Attack([attacker.id, target.id], die=die, bonus=sheet.read_number(DAMAGE_BONUS, options.get("bonus", "0")))
    attack.overruled = sheet.is_down(attacker) or sheet.is_down(target) or None
    roll = rolls.check(attacker.id, ATTACK, None, rolls.read_modifier(options.get("mod", "0")))
    exchange = review_attack(state, Exchange(state.next_id, ATTACK, (roll,), data=attack.stored()))
    yield ExchangeSet(cost.attached_to(exchange))
    text = f"{attacker.mention} attacks {target.mention}. {rolls.warning(rolls.target_of(exchange.rolls[0]))}"
    yield Logged(text.strip(), "action", (attacker.id, target.id))


def is_too_late(state: State, exchange: Exchange) -> bool:
    """Says whether one of the two has fallen while the attack waited in a phase's queue (P-6)."""
    if not state.in_phase or exchange.kind not in (ATTACK, DAMAGE):
        return False
    attack = Attack.of(exchange)
    return not attack.overruled and any(map(sheet.is_down, attack.combatants(state)))


def review_attack(state: State, exchange: Exchange) -> Exchange:
    attacker, target = Attack.of(exchange).combatants(state)
    own, other = Stats.of(state, attacker), Stats.of(state, target)
    why = [f"Combat {shown(own.score(COMBAT))} − Defence {shown(other.defence)}"]
    exchange = exchange.with_roll(0, rolls.rebased(exchange.rolls[0], base_target(state, attacker, target), why))
    return MISSING.ask(state, exchange, [Gap(attacker.id, COMBAT), Gap(target.id, other.defence_attribute)])


def chance(state: State, exchange: Exchange) -> Chance | None:
    if (target := rolls.target_of(exchange.rolls[0])) is None:
        return None
    hit, results = names.percent(odds.success_chance(target)), odds.check_odds(target)
    damage = Attack.of(exchange).damage(state)
    mean = f" · {float(odds.mean_damage(target, damage)):.1f} dmg" if damage else ""
    return Chance(f"{hit} hit{mean}", f"{hit} to hit, and {names.percent(results[Result.HEROIC])} to be Heroic.")


def summarise_attack(state: State, exchange: Exchange) -> Summary:
    attacker, target = Attack.of(exchange).cast
    return rolls.summarise(f"{state.mention(attacker)} attacks {state.mention(target)}", exchange.rolls[0], (target,))


def resolve_attack(context: Context, exchange: Exchange) -> Events:
    state, attack = context.state, Attack.of(exchange)
    [roll] = review_attack(state, exchange).rolls
    attacker, target = map(state.mention, attack.cast)
    if (result := rolls.result_of(roll)) is Result.FAILURE:
        yield attack.line(f"{attacker} misses {target} ({rolls.working(roll)}).")
    else:
        yield attack.line(f"{attacker} hits {target}: {result} ({rolls.working(roll)}).")
        yield from _ask_damage(state, exchange, result)


def rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    """Settles an attack without its roll, as a power may. Such a hit does normal damage, with no complication."""
    state, attack = context.state, Attack.of(exchange)
    attacker, target = attack.combatants(state)
    if strangers := [each.name for each in hit if each is not target]:
        raise Refusal(f"The attack is on {target.name}, not {strangers[0]}.")
    if hit and exchange.kind == DAMAGE:
        raise Refusal("It is a hit already, and waits for its damage.")
    yield attack.line(f"{attacker.mention} {'hits' if hit else 'misses'} {target.mention} (the Dispatcher's call).")
    if hit:
        yield from _ask_damage(state, exchange, None)


def _ask_damage(state: State, before: Exchange, result: Result | None) -> Events:
    data = Hit(**Attack.of(before).stored(), result=result.value if result else None).stored()
    yield ExchangeSet(review_damage(state, Exchange(state.next_id, DAMAGE, paid=before.paid, data=data)))


def result_behind(exchange: Exchange) -> Result | None:
    """Returns the result of the check that led to this damage."""
    return Result(result) if (result := Hit.of(exchange).result) else None


def review_damage(state: State, exchange: Exchange) -> Exchange:
    """Asks for whatever the damage die and its bonus rest on, and adds the roll once they are known."""
    hit = Hit.of(exchange)
    attacker, target = hit.combatants(state)
    if not (exchange.rolls and exchange.rolls[0].dice):
        if (damage := hit.damage(state)) is None:
            needed = [COMBAT] if hit.die or DAMAGE_DIE in attacker.sheet else [COMBAT, LEVEL]
            return MISSING.ask(state, exchange.with_rolls(()), [Gap(attacker.id, key) for key in needed])
        flat = tables.signed(damage.flat)
        why = ("doubled", flat) if hit.result == Result.HEROIC else (flat,)
        roll = Roll(attacker.id, DAMAGE, damage.sides, why=why, data=DamageRoll(damage.flat).stored(), tally="each")
        exchange = exchange.with_rolls((roll,))
    return MISSING.ask(state, exchange, [Gap(target.id, MAX_HEALTH)])


def _dealt(exchange: Exchange) -> tuple[int, str]:
    [roll] = exchange.rolls
    damage, result = Damage(roll.sides, DamageRoll.of(roll).flat), result_behind(exchange) or Result.VILLAINOUS
    return damage.total(roll.dice[0], result), damage.working(roll.dice[0], result)


def summarise_damage(state: State, exchange: Exchange) -> Summary:
    (attacker, target), result = map(state.mention, Hit.of(exchange).cast), result_behind(exchange)
    verdicts = {0: f"{_dealt(exchange)[0]} damage"} if exchange.rolls and exchange.rolls[0].dice else {}
    return Summary(f"{attacker} hits {target}" + (f": {result}" if result else ""), verdicts=verdicts)


def brings_complication(state: State, exchange: Exchange) -> bool:
    """Says whether a hit is Villainous, and the house rules give that a complication (SDN-3)."""
    return result_behind(exchange) is Result.VILLAINOUS and tables.is_default(state.rules, tables.ATTACK_COMPLICATIONS)


def resolve_damage(context: Context, exchange: Exchange) -> Events:
    state, hit, result = context.state, Hit.of(exchange), result_behind(exchange)
    if not exchange.rolls:
        yield from _ask_damage(state, exchange, result)
        return
    (attacker, target), (amount, working) = hit.combatants(state), _dealt(exchange)
    yield Tallied(attacker.id, "hit")
    if result is Result.HEROIC:
        yield Tallied(attacker.id, "critical")
    yield from wounds.change(context, target, -amount, hit.line(f"{target.mention} takes {amount} damage ({working})."))
    if brings_complication(state, exchange):
        yield from complications.arise(state, attacker.id, complications.ATTACK)


def sentence(name: str, roll: Roll, damage: Damage, die: int | None) -> str:
    """Tells a whole attack outside a battle, where it has no target. `die` is the damage die, once rolled."""
    result, working = rolls.result_of(roll), rolls.working(roll)
    if result is None or result is Result.FAILURE:
        return f"{name} misses ({working}). {rolls.warning(rolls.target_of(roll))}".strip()
    hit = f"{name} hits: {result} ({working})"
    if die is None:
        return f"{hit}. The d{damage.sides} for damage is to come."
    return f"{hit}, for {damage.total(die, result)} damage ({damage.working(die, result)})."
