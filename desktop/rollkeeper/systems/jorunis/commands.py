"""The commands of the fight itself: defences, holds, weapons, isho, initiative and charts."""

from pathlib import PurePath

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.events import ExchangeClosed, ExchangeSet, FactSet, Logged
from rollkeeper.core.ruleset.system import Context, Events, Verb
from rollkeeper.core.ruleset.words import Words
from rollkeeper.core.turns import whose_turn
from rollkeeper.kit import open_exchanges
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.jorunis import actions, answers, attacks, chart_files, charts, fighter, gear, manoeuvres, turns
from rollkeeper.systems.jorunis import blow as steps
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.gear import Weapon
from rollkeeper.systems.jorunis.healing import keys, named
from rollkeeper.systems.jorunis.tables import DEFENCES


def _defend(context: Context, words: Words) -> Events:
    state, own, given = context.state, named(context, words), keys(words, "value", "skill")
    unrolled = (each for each in open_exchanges.in_play(state) if each.kind == steps.ROLLS)
    against = [each for each in unrolled if Blow.of(each).target == own.id]
    if context.member is None:  # With no attacker named, it is the first attack that they have not yet rolled against.
        against.sort(key=lambda each: not any(roll.owed for roll in each.rolls[1:] or each.rolls))
    if not against:
        raise Refusal(
            f"No attack on {own.name} is waiting for its dice. `set NAME defence=Block` sets their usual one."
        )
    exchange, blow = against[0], Blow.of(against[0])
    if words.rest or not given:
        blow.defence, blow.defence_value = words.choice("defence", DEFENCES.all), None
        blow.defence_skill = own.defence_skill(state, blow.defence)
    if "skill" in given:
        blow.defence_skill = names.pick("skill", given["skill"], list(own.details["skills"]))
    if "value" in given:  # JOR-5
        blow.defence_value = actions.number(given, "value", 0)
    yield from actions.check_defence(context, blow)
    yield ExchangeSet(attacks.asked_again(state, blow, exchange))
    under = "" if blow.defence_value is None else f", rolling under {blow.defence_value}"
    yield Logged(f"{own.mention} chooses {blow.defence}{under}.", "note", (own.id,))


def _hold(context: Context, words: Words) -> Events:
    exchange = next((each for each in open_exchanges.in_play(context.state) if each.kind == steps.CHART), None)
    if words.rest:  # JOR-8
        holder, held = named(context, words), named(context, words)
        if holder.id == held.id:
            raise Refusal(f"{holder.name} cannot hold themselves.")
        yield from holder.forget(fighter.MAY_HOLD)
        yield from attacks.hold(context, Blow(0, holder.id, held.id))
    elif exchange is not None:
        yield ExchangeClosed(exchange.id)
        yield from answers.keep_attack(context, Blow.of(exchange), charts.HOLD)
        yield from attacks.hold(context, Blow.of(exchange))
        yield from turns.record_opponent(context.state, Blow.of(exchange))
    else:
        raise words.refuse("No chart result is asked for, so name who holds whom.")


def _wield(context: Context, words: Words) -> Events:
    own, given = named(context, words), keys(words, "weapon")
    name = words.text("The weapon") if words.rest or not given else given["weapon"]
    known = {each.label: each for each in own.weapons if each.kind != gear.UNARMED}
    # Someone known only by name can still say that they shoot, which is all that initiative needs.
    if not names.matches(name, list(known)) and (kind := gear.KINDS.find(name)) not in (None, gear.UNARMED):
        weapon = next((each for each in known.values() if each.kind == kind), Weapon(name=kind.title(), kind=kind))
        yield own.with_sheet(own.sheet_with(weapon))
    else:
        weapon = known[names.pick(f"weapon of {own.name}'s called", name, list(known))]
    yield from own.forget(fighter.BRAWLING)
    yield FactSet(own.id, fighter.READY, weapon.label)
    yield Logged(f"{own.mention} readies: {weapon.label}.", "note", (own.id,))


def _break(context: Context, words: Words) -> Events:
    own, given = named(context, words), keys(words, "weapon")
    known = {each.label: each for each in own.weapons if each.is_carried}
    name = words.text("The weapon") if words.rest else given.get("weapon")
    weapon = known[names.pick(f"weapon of {own.name}'s called", name, list(known))] if name and known else own.ready
    if not weapon.is_carried or (name and not known):
        raise Refusal(f"{own.name} has no such weapon to break." if name else "Name the weapon that breaks.")
    if own.lacks(context.state, weapon) == fighter.BROKEN:
        raise Refusal(f"{own.name}'s {weapon.label} is broken already.")
    yield from fighter.add_condition(context.state, own.id, fighter.BROKEN, tags=(weapon.label,))
    yield Logged(f"{own.mention}'s {weapon.label} breaks.", "result", (own.id,))


def _spend(context: Context, words: Words) -> Events:
    own, given = named(context, words), keys(words, *fighter.COSTS, "color")
    if "color" in given:
        given["colour"] = given.pop("color")
    if not any((costs := {cost: actions.number(given, cost) for cost in fighter.COSTS}).values()):
        raise words.refuse("Say how much: isho=, colour= or both.")
    yield from own.spend(costs, Cost())
    total = fighter.written_costs(own.spent) or "no isho or colour"
    yield Logged(f"{own.mention} has now spent {total}.", "note", (own.id,))


def _shift(context: Context, words: Words) -> Events:
    whose_turn.require_started(context.state)
    own = named(context, words)
    if not (events := list(turns.ask(context.state, own, "shifts their ground"))):
        raise Refusal(f"{own.name} is already rolling for initiative.")
    yield from events


def _manoeuvre(context: Context, words: Words) -> Events:
    given = keys(words, "name", "mod", "impact", "attacks")
    name = gear.tidy(words.text("The name") if words.rest else given.get("name", ""))
    if not name:
        raise words.refuse("The name is missing.")
    blows = names.whole_number(given.get("attacks", "1"), "attacks", 1, 2)
    figures = manoeuvres.Manoeuvre(name, actions.number(given, "mod"), actions.number(given, "impact"), blows)
    yield from manoeuvres.record(context.state, figures)


def _charts(context: Context, words: Words) -> Events:
    if words.flag("off"):
        yield from charts.put_away(context)
    else:
        path = words.text("The file")
        yield from charts.load(context, chart_files.read_named(PurePath(path).name, context.load_text(path)))


VERBS = (
    Verb("defend NAME DEFENCE", "Changes the defence against the open attack. Keys: value=, skill=.", _defend),
    Verb("hold [NAME] [NAME]", "The chart's result is a hold. With names, the first has a hold on the second.", _hold),
    Verb("wield NAME WEAPON", "Readies a weapon or dysha, or just `missile` or `melee`. Missiles go first.", _wield),
    Verb("break NAME [WEAPON]", "The host's word that a weapon breaks: by default, the one in hand.", _break),
    Verb("spend NAME key=value...", "Counts what is spent. Keys: isho=, colour=. A negative gives it back.", _spend),
    Verb("shift NAME", "Asks for a new initiative roll, which counts from the next round.", _shift),
    Verb(
        "manoeuvre NAME key=value...",
        "Records your figures for `manoeuvre=NAME`. Keys: mod=, impact=, attacks=2.",
        _manoeuvre,
        gives_way=True,
    ),
    Verb("charts FILE", "Loads your own charts from a CSV file. `charts off` puts them away.", _charts),
)
