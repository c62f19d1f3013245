"""Follows a hit to its last Health check. Each roll is an exchange, since each die depends on the one before."""

from dataclasses import asdict, replace

from rollkeeper.core.combatants import health, records
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Exchange, Question, Roll
from rollkeeper.core.model.events import ExchangeSet, FactSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sentius import fighter, missing, outcome, rolls
from rollkeeper.systems.sentius.outcome import Blow, Body, Harm, HouseRules
from rollkeeper.systems.sentius.payloads import ArmorCheck, Crash, HealthCheck, Paused

ARMOR, HEALTH, CRASH_CHECK = "armor", "health", "crash-check"
BLOW, HARM = "blow", "harm"  # These steps may wait on a missing value.
PASSES, FAILS = "passes", "fails"


def net_text(blow: Blow, net: int) -> str:
    return f"{names.counted(blow.wounds, 'Wound')} against AR {blow.wounds - net}: {net if net > 0 else 'none'} through"


def dice_text(body: Body, rules: HouseRules, *, cybernetic: bool) -> str:
    text = f"Health d{rules.ladder[body.health]}"
    if body.cybernetic:
        return f"cybernetic d{rules.ladder[body.cybernetic]}, {text}"
    return f"{text}, and no cybernetic die left" if cybernetic else text


def armor_text(body: Body, rules: HouseRules) -> str:
    return f"AR {body.armor_rating}, " + (f"d{rules.ladder[body.armor]}" if body.armor else "and no Armor die left")


def strike(context: Context, victim: Combatant, blow: Blow) -> Events:
    state = context.state
    key = "armor_die" if victim.meter(fighter.RATING).value else "armor_rating"
    if missing.lacks(victim, key):
        yield missing.pause(state, Paused(BLOW, victim.id, blow=asdict(blow)), (victim.id, key))
        return
    body = fighter.body(victim)
    net = body.net(blow)
    yield Logged(f"{victim.mention} takes {net_text(blow, net)}.", "result", (victim.id,))
    if count := body.armor_dice(net):
        roll = rolls.plain_dice(victim.id, "Armor", fighter.die(state, victim, fighter.ARMOR), count)
        yield ExchangeSet(Exchange(state.next_id, ARMOR, (roll,), data=ArmorCheck(asdict(blow), net).stored()))
    else:
        yield from hurt(context, victim, outcome.harm(blow, net, fighter.rules(state)), subdual=blow.subdual)


def ask_crash_check(state: State, vehicle: Combatant, why: str) -> Events:
    question = Question(f"Does {vehicle.name} pass the Crash Check?", "choice", (PASSES, FAILS))
    yield ExchangeSet(Exchange(state.next_id, CRASH_CHECK, questions=(question,), data=Crash(vehicle.id).stored()))
    yield Logged(f"{vehicle.mention} must make a Crash Check{why}.", "result", (vehicle.id,))


def resolve_armor(context: Context, exchange: Exchange) -> Events:
    state, [roll], hit = context.state, exchange.rolls, ArmorCheck.of(exchange)
    victim = state.combatants[roll.who]
    if outcome.is_low(roll.dice):
        yield from fighter.become(victim, fighter.body(victim).worn(roll.dice, fighter.rules(state)))
        now = armor_text(fighter.body(victim), fighter.rules(state))
        yield Logged(f"{victim.mention}'s armor wears: {now}.", "result", (victim.id,))
        if fighter.sheet(victim).vehicle:
            yield from ask_crash_check(state, victim, ", as its Armor check failed")  # SEN-20
    else:
        yield Logged(f"{victim.mention}'s armor takes no wear.", "result", (victim.id,))
    blow = Blow(**hit.blow)
    yield from hurt(context, victim, outcome.harm(blow, hit.net, fighter.rules(state)), subdual=blow.subdual)


def hurt(context: Context, victim: Combatant, harm: Harm, cause: str = "", *, subdual: bool = False) -> Events:
    """Applies harm that no armor can stop any more."""
    state = context.state
    if harm == Harm() or fighter.is_down(victim):
        return
    if missing.lacks(victim, "health_die"):
        paused = Paused(HARM, victim.id, harm=asdict(harm), cause=cause, subdual=subdual)
        yield missing.pause(state, paused, (victim.id, "health_die"))
        return
    if harm.steps:
        text = f"The critical costs {victim.mention} {names.counted(harm.steps, 'step')}."
        yield from _lose_steps(context, victim, harm.steps, text, subdual=subdual)
    if harm.checks and not fighter.is_down(victim):
        data = HealthCheck(harm.checks, cause, subdual).stored()
        yield ExchangeSet(Exchange(state.next_id, HEALTH, (_health_roll(state, victim),), data=data))


def _health_roll(state: State, victim: Combatant) -> Roll:
    body = fighter.body(victim)
    sides = body.checked_die(fighter.rules(state))
    roll = rolls.plain_dice(victim.id, "Health", sides, 1, *(["the cybernetic die"] if body.cybernetic else []))
    is_public = victim.is_player or records.secrecy(state) == "exact"
    return roll if is_public else replace(roll, data={rolls.SIZE_HIDDEN: True})


def _lose_steps(context: Context, victim: Combatant, steps: int, text: str, *, subdual: bool) -> Events:
    before = fighter.body(victim)
    after = before.shrunk(steps)
    yield from fighter.become(victim, after)
    if not after.health:
        yield FactSet(victim.id, fighter.SUBDUED, subdual or None)
    yield Logged(text, "result", (victim.id,))
    left = dice_text(after, fighter.rules(context.state), cybernetic=bool(before.cybernetic))
    yield health.told(context, victim, f"{victim.mention} has {left}." if after.health else "")


def resolve_health(context: Context, exchange: Exchange) -> Events:
    [roll], owed = exchange.rolls, HealthCheck.of(exchange)
    victim, check = context.state.combatants[roll.who], f"{owed.cause} Health check".strip()
    if outcome.is_low(roll.dice):
        yield from _lose_steps(context, victim, 1, f"{victim.mention} fails the {check}.", subdual=owed.subdual)
    else:
        yield Logged(f"{victim.mention} passes the {check}.", "result", (victim.id,))
    yield from hurt(context, victim, Harm(checks=owed.checks - 1), owed.cause, subdual=owed.subdual)


def review(state: State, exchange: Exchange) -> Exchange | None:
    """Brings the die up to date with the host's corrections, and with whatever was resolved before it."""
    [roll] = exchange.rolls
    if (victim := fighter.standing(state, roll.who)) is None:
        return None
    fresh = _health_roll(state, victim)
    if exchange.kind == ARMOR:
        fresh = replace(roll, sides=fighter.die(state, victim, fighter.ARMOR), dice=())
    return exchange.with_roll(0, replace(roll, data=fresh.data) if fresh.sides in (0, roll.sides) else fresh)


def summarise(state: State, exchange: Exchange) -> Summary:
    [roll] = exchange.rolls
    if exchange.kind == ARMOR:
        hit, check, words = ArmorCheck.of(exchange), "Armor check", ("no wear", "wears")
        which = "Each" if fighter.rules(state).wear_per_die else "Any"
        about = f"{net_text(Blow(**hit.blow), hit.net)}. {which} 1 or 2 wears the armor."
    else:
        owed, words = HealthCheck.of(exchange), ("holds", "shrinks")
        check = f"{owed.cause} Health check".strip()
        about = "A 1 or 2 shrinks the die." if roll.owed else f"The die {words[outcome.is_low(roll.dice)]}."
        about += f" {owed.checks - 1} more to follow." if owed.checks > 1 else ""
    title, is_low = f"{state.mention(roll.who)}'s {check}", outcome.is_low(roll.dice)
    if roll.owed:
        return Summary(title, about)
    return Summary(title, about, {0: words[is_low]}, {0: "bad" if is_low else "good"})
