"""Defines Sentius's own commands. Each also takes its values as `key=value`, which is how the window gives them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model import wording
from rollkeeper.core.model.data import Combatant, Exchange, Roll
from rollkeeper.core.model.events import FactSet, Logged, Recorded, RollSet
from rollkeeper.core.model.state import State
from rollkeeper.core.play import exchanges
from rollkeeper.core.ruleset.system import Context, Events, Verb
from rollkeeper.core.ruleset.words import Words
from rollkeeper.systems.sentius import conditions, crashes, fighter, moves, outcome, rolls, turns, weapons, wounds
from rollkeeper.systems.sentius.outcome import Blow
from rollkeeper.systems.sentius.tables import RULES

_BLOW_FLAGS = ("critical", "deadly", "disintegrates", "heavy", "subdual")


def _options(words: Words, *keys: str) -> dict[str, str]:
    options = words.options()
    rolls.refuse_strange_keys(options, list(keys))
    return options


def _take_number(words: Words, options: dict[str, str], key: str) -> None:
    """Takes the last word as the key's value, if it is a number and the key was not given."""
    if key not in options and words.rest and names.is_number(words.rest[-1]):
        options[key] = words.rest.pop()


def open_checks(state: State) -> list[tuple[Exchange, int, Roll]]:
    """Lists the checks in open exchanges, beginning with those that still owe dice."""
    found = [(e, index, roll) for e in state.stack for index, roll in enumerate(e.rolls) if rolls.is_check(roll)]
    return sorted(found, key=lambda each: not each[2].owed)


def _open_check(state: State, words: Words, options: dict[str, str]) -> tuple[Exchange, int, Roll]:
    words.rest += [options["who"]] if "who" in options else []
    who = words.who(state) if words.rest else None
    if (found := next((each for each in open_checks(state) if who in (None, each[2].who)), None)) is None:
        raise Refusal("No check is open." if who is None else f"{state.name(who)} has no check open.")
    return found


def _total(context: Context, words: Words) -> Events:
    options = _options(words, "who", "total", "critical")
    if words.rest and names.fold(words.rest[-1]) in ("critical", "crit", "plain"):
        options["critical"] = "no" if names.fold(words.rest.pop()) == "plain" else "yes"
    _take_number(words, options, "total")
    if "total" not in options:
        raise words.refuse("The total is missing.")
    exchange, index, roll = _open_check(context.state, words, options)
    roll = rolls.with_typed_total(roll, options)
    yield RollSet(exchange.id, index, roll)
    has = f"a {'critical ' if rolls.flag(roll) else ''}total of {roll.result}"
    text = f"{context.state.mention(roll.who)} has {has} for {roll.purpose}."
    yield Logged(text, "dice", (roll.who,))
    yield from exchanges.resolve_if_complete(context, exchange.id)


def _modify(context: Context, words: Words) -> Events:
    options = _options(words, "who", "mod", "shift")
    _take_number(words, options, "mod")
    modifier, shift = rolls.signed(options, rolls.MODIFIER), rolls.signed(options, rolls.SHIFT)
    if not (modifier or shift):
        raise words.refuse("Give a modifier, or Upgrades as shift=+1.")
    exchange, index, roll = _open_check(context.state, words, options)
    if shift:
        roll = rolls.with_shift(roll, shift)
        roll = replace(roll, why=(*roll.why, f"{shift:+} rank by the host's call"))
    roll = rolls.with_modifier(roll, modifier) if modifier else roll
    yield RollSet(exchange.id, index, roll)
    yield Logged(f"The host has {context.state.mention(roll.who)} roll {rolls.describe(roll)}.", "note", (roll.who,))


def _standing(context: Context, words: Words) -> list[Combatant]:
    if not (found := [each for who in words.whom(context.state) if (each := fighter.standing(context.state, who))]):
        raise Refusal("They are out of the fight already.")
    return found


def _wound(context: Context, words: Words) -> Events:
    options = _options(words, "wounds", "piercing", *_BLOW_FLAGS)
    _take_number(words, options, "wounds")
    if "wounds" not in options:
        raise words.refuse("The Wounds are missing.")
    dealt, piercing = (
        names.whole_number(options.get(key, "0"), key, 0, weapons.LARGEST) for key in ("wounds", "piercing")
    )
    blow = Blow(dealt, piercing, **{key: names.yes_or_no(key, options[key]) for key in _BLOW_FLAGS if key in options})
    victims = _standing(context, words)
    yield from exchanges.move_on(context)
    for victim in reversed(victims):
        yield from wounds.strike(context, victim, blow)


def _crash(context: Context, words: Words) -> Events:
    options = _options(words, "mph")
    # The number in `crash Buggy 2` is part of a name, if someone has it.
    known = {names.fold(each.name) for each in context.state.combatants.values()}
    if names.fold(" ".join(words.rest[-2:])) not in known:
        _take_number(words, options, "mph")
    victims = _standing(context, words)
    yield from exchanges.move_on(context)
    if "mph" in options:
        yield from crashes.crash(context, victims, names.whole_number(options["mph"], "The speed", 0, crashes.FASTEST))
        return
    for victim in reversed(victims):
        yield from wounds.ask_crash_check(context.state, victim, "")


def _ride(context: Context, words: Words) -> Events:
    state, options = context.state, _options(words, "vehicle", "driver")
    rider = state.combatants[words.who(state)]
    words.rest += [options["vehicle"]] if "vehicle" in options else []
    if words.flag("off"):
        yield FactSet(rider.id, fighter.ABOARD, None)
        yield from conditions.lose(state, rider, conditions.DRIVING, conditions.MOVING)
        yield Logged(f"{rider.mention} is on foot.", "note", (rider.id,))
        return
    vehicle = state.combatants[words.who(state)]
    if vehicle is rider or not fighter.sheet(vehicle).vehicle:
        raise Refusal(f"{vehicle.name} is not a vehicle for {rider.name}. The key vehicle=ground makes one.")
    drives = words.flag("driver") or names.yes_or_no("driver", options.get("driver", "no"))
    yield FactSet(rider.id, fighter.ABOARD, vehicle.id)
    yield from (conditions.keep_or_gain if drives else conditions.lose)(state, rider, conditions.DRIVING)
    verb = "is the driver of" if drives else "rides in"
    yield Logged(f"{rider.mention} {verb} {vehicle.mention}.", "note", (rider.id, vehicle.id))


def put_to_sea(context: Context, ship: str, waves: int) -> Events:
    yield Recorded(moves.SHIP, [ship, waves])
    difficulty = RULES.difficulties[outcome.deck_stages(ship, waves)]
    yield Logged(f"The fight is on a {ship} ship: moving takes Athletics, at {difficulty}.", "result")


def go_ashore(context: Context) -> Events:
    yield Recorded(moves.SHIP, None)
    yield Logged("The fight is not on a ship.")


def _ship(context: Context, words: Words) -> Events:
    if words.flag("off"):
        yield from go_ashore(context)
        return
    ships = {name: name for name in RULES.ships} | {row.size: name for name, row in RULES.ships.items()}
    ship = ships[words.choice("size of ship", list(ships))]
    yield from put_to_sea(context, ship, words.number("The waves, in feet,", 0, 999) if words.rest else 0)


def set_underwater(context: Context, whom: Sequence[int], *, under: bool) -> Events:
    state = context.state
    if not whom:
        raise Refusal("There is nobody here yet.")
    change = conditions.keep_or_gain if under else conditions.lose
    for who in whom:
        yield from change(state, state.combatants[who], conditions.UNDERWATER)
    where = "Underwater" if under else "Above water"
    yield Logged(f"{where}: {wording.listing(map(state.mention, whom))}.", "note", tuple(whom))


def _dive(context: Context, words: Words, *, under: bool) -> Events:
    return set_underwater(context, words.whom(context.state), under=under)


def _rescue(context: Context, words: Words) -> Events:
    combatant = context.state.combatants[words.who(context.state)]
    if fighter.OUT not in combatant.facts:
        raise Refusal(f"{combatant.name} has not fled, and is not drowning. `hp` gives back Health.")
    if combatant.facts[fighter.OUT] != fighter.FLED:
        yield from conditions.lose(context.state, combatant, conditions.UNDERWATER)
    yield FactSet(combatant.id, fighter.WAS_OUT, combatant.facts[fighter.OUT])
    yield FactSet(combatant.id, fighter.OUT, None)
    yield Logged(f"{combatant.mention} is back in the fight.", "result", (combatant.id,))


VERBS = (
    Verb("total [NAME] N [critical|plain]", "A check's whole total, in place of its dice.", _total),
    Verb(
        "modify [NAME] +N|-N", "A modifier on an open check. shift=+1 is an Upgrade, and shift=-1 a Downgrade.", _modify
    ),
    Verb("ambush NAME...", "A surprise round for these, in this order.", turns.ambush),
    Verb(
        "wound NAME... N", "Wounds against armor, with no attack. Keys: piercing=N, critical=yes, deadly=yes.", _wound
    ),
    Verb("crash NAME... [MPH]", "A crash at this speed or, with none, a Crash Check.", _crash),
    Verb("ride NAME NAME [driver]", "Puts the first in the second, a vehicle. `ride NAME off` takes them out.", _ride),
    Verb("ship small|medium|large|off [FEET]", "Puts the fight on a ship, with waves this high.", _ship),
    Verb("dive NAME...", "They are underwater.", partial(_dive, under=True)),
    Verb("surface NAME...", "They can breathe again.", partial(_dive, under=False)),
    Verb("rescue NAME", "Brings back someone who is drowning, or has fled.", _rescue),
)
