"""From a hit to its last Health check. Each roll is an exchange, since each die depends on the one before."""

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

ARMOR, HEALTH, CRASH_CHECK = "armor", "health", "crash-check"
BLOW, HARM = "blow", "harm"  # Steps that may wait on a missing value.
VEILED = "veiled"  # On a Health roll whose size would tell the players how hurt an NPC is.
PASSES, FAILS = "passes", "fails"


def net_text(blow: Blow, net: int) -> str:
    return f"{names.counted(blow.wounds, 'Wound')} against AR {blow.wounds - net}: " + (
        f"{net} through" if net > 0 else "none through"
    )


def dice_text(body: Body, rules: HouseRules, *, cybernetic: bool) -> str:
    return f"cybernetic d{rules.ladder[body.cybernetic]}, " * cybernetic + f"Health d{rules.ladder[body.health]}"


def strike(context: Context, victim: Combatant, blow: Blow) -> Events:
    state = context.state
    key = "armor_die" if victim.meter(fighter.RATING).value else "armor_rating"
    if missing.lacks(victim, key):
        yield from missing.ask(state, [(victim, key)], BLOW, victim, {"blow": asdict(blow)})
        return
    body = fighter.body(victim)
    net = body.net(blow)
    yield Logged(f"{victim.name} takes {net_text(blow, net)}.", "result", (victim.id,))
    if count := body.armor_dice(net):
        roll = rolls.plain_dice(victim.id, "Armor", fighter.die(state, victim, fighter.ARMOR), count)
        yield ExchangeSet(Exchange(state.next_id, ARMOR, (roll,), data={"blow": asdict(blow), "net": net}))
    else:
        yield from _past_armor(context, victim, blow, net)


def _past_armor(context: Context, victim: Combatant, blow: Blow, net: int) -> Events:
    yield from hurt(context, victim, outcome.harm(blow, net, fighter.rules(context.state)), subdual=blow.subdual)


def ask_crash_check(state: State, vehicle: Combatant, why: str) -> Events:
    question = Question(f"Does {vehicle.name} pass the Crash Check?", "choice", (PASSES, FAILS))
    yield ExchangeSet(Exchange(state.next_id, CRASH_CHECK, questions=(question,), data={"who": vehicle.id}))
    yield Logged(f"{vehicle.name} must make a Crash Check{why}.", "result", (vehicle.id,))


def resolve_armor(context: Context, exchange: Exchange) -> Events:
    state, [roll] = context.state, exchange.rolls
    victim = state.combatants[roll.who]
    if outcome.is_low(roll.dice):
        yield from fighter.become(victim, fighter.body(victim).worn())
        now = f"AR {victim.meter(fighter.RATING).value}, d{fighter.die(state, victim, fighter.ARMOR)}"
        yield Logged(f"{victim.name}'s armor wears: {now}.", "result", (victim.id,))
        if victim.sheet["vehicle"]:
            yield from ask_crash_check(state, victim, ", as its Armor check failed")  # SEN-20
    else:
        yield Logged(f"{victim.name}'s armor takes no wear.", "result", (victim.id,))
    yield from _past_armor(context, victim, Blow(**exchange.data["blow"]), exchange.data["net"])


def hurt(context: Context, victim: Combatant, harm: Harm, cause: str = "", *, subdual: bool = False) -> Events:
    """What no armor can stop any more."""
    state, details = context.state, {"cause": cause, "subdual": subdual}
    if harm == Harm() or fighter.is_down(victim):
        return
    if missing.lacks(victim, "health_die"):
        yield from missing.ask(state, [(victim, "health_die")], HARM, victim, {"harm": asdict(harm), **details})
        return
    if harm.steps:
        text = f"The critical costs {victim.name} {names.counted(harm.steps, 'step')}."
        yield from _lose_steps(context, victim, harm.steps, text, subdual=subdual)
    if harm.checks and not fighter.is_down(victim):
        data = {"checks": harm.checks, **details}
        yield ExchangeSet(Exchange(state.next_id, HEALTH, (_health_roll(state, victim),), data=data))


def _health_roll(state: State, victim: Combatant) -> Roll:
    body = fighter.body(victim)
    sides = body.checked_die(fighter.rules(state))
    roll = rolls.plain_dice(victim.id, "Health", sides, 1, *["the cybernetic die"] * bool(body.cybernetic))
    return roll if victim.is_player or records.secrecy(state) == "exact" else replace(roll, data={VEILED: True})


def _lose_steps(context: Context, victim: Combatant, steps: int, text: str, *, subdual: bool) -> Events:
    before = fighter.body(victim)
    after = before.shrunk(steps)
    yield from fighter.become(victim, after)
    if not after.health:
        yield FactSet(victim.id, fighter.SUBDUED, subdual or None)
    yield Logged(text, "result", (victim.id,))
    left = dice_text(after, fighter.rules(context.state), cybernetic=bool(before.cybernetic))
    yield health.told(context, victim, f"{victim.name} has {left}." if after.health else "")


def resolve_health(context: Context, exchange: Exchange) -> Events:
    [roll], data = exchange.rolls, exchange.data
    victim, check = context.state.combatants[roll.who], f"{data['cause']} Health check".strip()
    if outcome.is_low(roll.dice):
        yield from _lose_steps(context, victim, 1, f"{victim.name} fails the {check}.", subdual=data["subdual"])
    else:
        yield Logged(f"{victim.name} passes the {check}.", "result", (victim.id,))
    yield from hurt(context, victim, Harm(checks=data["checks"] - 1), data["cause"], subdual=data["subdual"])


def review(state: State, exchange: Exchange) -> Exchange | None:
    """The die follows the host's corrections, and whatever was resolved above it."""
    [roll] = exchange.rolls
    if (victim := fighter.standing(state, roll.who)) is None:
        return None
    fresh = _health_roll(state, victim)
    if exchange.kind == ARMOR:
        fresh = replace(roll, sides=fighter.die(state, victim, fighter.ARMOR), dice=())
    return exchange.with_roll(0, replace(roll, data=fresh.data) if fresh.sides in (0, roll.sides) else fresh)


def summarise(state: State, exchange: Exchange) -> Summary:
    [roll], data = exchange.rolls, exchange.data
    if exchange.kind == ARMOR:
        title, words = f"{state.name(roll.who)}'s Armor check", ("no wear", "wears")
        about = f"{net_text(Blow(**data['blow']), data['net'])}. Any 1 or 2 wears the armor."
    else:
        title, words = f"{state.name(roll.who)}'s {data['cause']} Health check".replace("  ", " "), ("holds", "shrinks")
        about = "A 1 or 2 shrinks the die." + f" {data['checks'] - 1} more to follow." * (data["checks"] > 1)
    if roll.owed:
        return Summary(title, about)
    is_low = outcome.is_low(roll.dice)
    return Summary(title, about, {0: words[is_low]}, {0: "bad" if is_low else "good"})
