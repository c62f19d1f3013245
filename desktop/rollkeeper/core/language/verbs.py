"""The commands that every system has."""

import re
from collections.abc import Callable
from functools import cache

from rollkeeper.core import actions, dice, effects, exchanges, initiative, meters, names, roster, tray, turns
from rollkeeper.core.language import desk_verbs
from rollkeeper.core.language.words import Verb, Words
from rollkeeper.core.model import Combatant, Mode
from rollkeeper.core.system import ATTACK, RuleSystem
from rollkeeper.core.table import Events, Table

# These act on the encounter, not within it, so the layer above carries them out.
OUTER = {
    "undo": "Takes back the last step.",
    "redo": "Does an undone step again.",
    "strike": "Strikes the last result from the log, or with a number, that many results back.",
}

_Run = Callable[[Table, Words], Events]
_COMMON: list[Verb] = []


@cache
def verbs_of(system: RuleSystem) -> dict[str, Verb]:
    return {verb.word: verb for verb in (*_COMMON, *desk_verbs.VERBS, *desk_verbs.check_verbs(system), *system.verbs)}


@cache
def reserved(system: RuleSystem) -> frozenset[str]:
    return frozenset({*verbs_of(system), *OUTER, "system"})


def _verb(usage: str, help: str, *, acts: bool = False) -> Callable[[_Run], _Run]:
    def register(run: _Run) -> _Run:
        _COMMON.append(Verb(usage, help, run, acts))
        return run

    return register


def read_ability(table: Table, words: Words, actor: Combatant) -> str:
    """A prefix means one of the actor's own abilities, if it can."""
    known = table.system.actions(table.state, actor)
    own, everything = [a.name for a in known if a.on_sheet], [a.name for a in known]
    spelt_out = {names.fold(" ".join(words.rest[:size])) for size in (1, 2, 3)}
    lacked = [name for name in everything if names.fold(name) in spelt_out and name not in own]
    # `use Heal All` by one who has only Heal is a Heal on Allan, if he is there.
    targets = [c.name for c in table.state.combatants.values()]
    aimed = len(words.rest) > 1 and bool(names.matches(words.rest[1], targets))
    mine = bool(words.rest) and bool(names.matches(words.rest[0], own))
    exact = mine and names.fold(words.rest[0]) in map(names.fold, own)
    return words.choice("ability", own if mine and (not lacked or (aimed and exact)) else everything)


@_verb("add NAME SIDE [key=value...]", "Adds a combatant, or several: `add Gnoll x4 foes`.")
def _add(table: Table, words: Words) -> Events:
    name = words.word("The name")
    if times := [word for word in words.rest if re.fullmatch(r"[xX×][0-9]+", word)]:
        words.rest.remove(times[0])
        name = f"{name} {times[0]}"
    side, options = words.word("The side"), words.options()
    if words.rest:
        raise words.refuse("There are too many words: put double quotes round a name with spaces.")
    character = table.load_character(options.pop("sheet")) if "sheet" in options else None
    yield from roster.add(table, name, side, options, character)


@_verb("start [now]", "Asks everyone for initiative. `now` puts missing rollers last and breaks ties.")
def _start(table: Table, words: Words) -> Events:
    yield from (initiative.start_now if words.flag("now") else initiative.start)(table)


@_verb("attack TARGET [key=value...]", "Whoever's turn it is attacks.", acts=True)
def _attack(table: Table, words: Words) -> Events:
    target = words.who(table.state)
    yield from exchanges.move_on(table)
    yield from actions.act(table, ATTACK, target, words.options())


@_verb("use ABILITY [TARGET]", "Whoever's turn it is uses a trait or ability.", acts=True)
def _use(table: Table, words: Words) -> Events:
    yield from exchanges.move_on(table)
    ability = read_ability(table, words, actions.actor(table))
    yield from actions.act(table, ability, words.who(table.state) if words.rest else None, words.options())


@_verb("react NAME ABILITY [TARGET]", "A reaction, also in the middle of an exchange.")
def _react(table: Table, words: Words) -> Events:
    state = table.state
    actor = state.combatants[words.who(state, spare=1)]
    ability = read_ability(table, words, actor)
    target = state.combatants[words.who(state)] if words.rest else None
    yield from table.system.react(table, actor, ability, target, words.options())


@_verb("roll NAME DIE...", "Gives dice that NAME owes.")
def _roll(table: Table, words: Words) -> Events:
    state = table.state
    # `roll Wolf 2 15` is two dice for Wolf if Wolf owes them, and otherwise one for Wolf 2.
    owing = {names.fold(state.name(roll.who)): roll.owed for _, _, roll in reversed(list(state.owed_rolls()))}
    is_named = bool(words.rest) and owing.get(names.fold(words.rest[0]), 0) >= len(words.rest) - 1 > 0
    is_named = is_named and names.is_number(words.rest[1])
    who = words.first_word_only(state) if is_named else words.who(state, spare=1)
    yield from dice.give(table, who, words.dice(pool=dice.owed_by(state, who)[2].pool))


@_verb("auto [NAME]", "Rollkeeper rolls what is still owed. `auto npcs` rolls for every NPC.")
def _auto(table: Table, words: Words) -> Events:
    if words.flag("npcs"):
        yield from actions.roll_for_npcs(table)
    else:
        yield from dice.auto(table, words.who(table.state) if words.rest else None)


@_verb("answer VALUE", "Answers the open question.")
def _answer(table: Table, words: Words) -> Events:
    yield from dice.answer(table, words.text("The answer"))


@_verb("resolve [ready]", "Applies the open exchange. `ready` does not wait for absent defenders.")
def _resolve(table: Table, words: Words) -> Events:
    yield from exchanges.resolve(table, partly=words.flag("ready") or table.live)


@_verb("next", "Ends the turn.")
def _next(table: Table, words: Words) -> Events:
    yield from actions.next_turn(table)


def _overriding(mode: Mode) -> _Run:
    return lambda table, words: dice.override(table, words.who(table.state), mode)


_verb("adv NAME", "NAME's open roll has advantage.")(_overriding("advantage"))
_verb("dis NAME", "NAME's open roll has disadvantage.")(_overriding("disadvantage"))
_verb("flat NAME", "NAME's open roll has neither.")(_overriding("normal"))


@_verb("hit NAME...", "Closes the exchange with no dice: those named are hit.")
def _hit(table: Table, words: Words) -> Events:
    exchange = exchanges.current(table.state)
    only = exchanges.brief(table.state, table.system, exchange).strikes
    hit = list(only) if len(only) == 1 and not words.rest else [words.who(table.state)]
    while words.rest:
        hit.append(words.who(table.state))
    yield from exchanges.rule_on(table, exchange.id, hit)


@_verb("miss", "Closes the exchange with no dice: nobody is hit.")
def _miss(table: Table, words: Words) -> Events:
    yield from exchanges.rule_on(table, exchanges.current(table.state).id, [])


@_verb("cancel", "Closes the exchange as if it never happened, and returns what it cost.")
def _cancel(table: Table, words: Words) -> Events:
    yield from exchanges.cancel(table, exchanges.current(table.state).id)


@_verb("hp NAME... +N|-N", "Corrects HP, for one or several. `party`, `foes` and `all` are names too.")
def _hp(table: Table, words: Words) -> Events:
    words.rest, change = words.rest[:-1], words.rest[-1:]
    if not words.rest:
        raise words.refuse("A name and a change are needed.")
    yield from meters.correct_health(table, words.whom(table.state), names.signed_number(change[0]))


@_verb("adjust NAME TRACKER +N|-N", "Corrects Inspiration, the uses of a trait, or any other count.")
def _adjust(table: Table, words: Words) -> Events:
    who = words.who(table.state)
    trackers = {t.label: t.meter for t in table.system.trackers(table.state, table.state.combatants[who])}
    label = words.choice("tracker", list(trackers), spare=1)
    yield from meters.correct(table, who, trackers[label], names.signed_number(words.word("The change")))


@_verb("effect NAME EFFECT [NAME]", "Gives an effect. It runs out with the second name, or whoever's turn it is.")
def _effect(table: Table, words: Words) -> Events:
    who, effect = words.who(table.state), words.word("The effect")
    yield from effects.give(table, who, effect, words.who(table.state) if words.rest else None)


@_verb("clear NAME EFFECT", "Ends an effect on NAME.")
def _clear(table: Table, words: Words) -> Events:
    who = words.who(table.state)
    held = {effect.name: effect.id for effect in table.state.effects_on(who)}
    yield from effects.clear(table, held[words.choice(f"effect on {table.state.name(who)} called", list(held))], who)


@_verb("turn NAME", "Corrects whose turn it is.")
def _turn(table: Table, words: Words) -> Events:
    yield from actions.give_turn(table, words.who(table.state))


@_verb("round N", "Corrects the round.")
def _round(table: Table, words: Words) -> Events:
    yield from turns.set_round(table, words.number("The round", 1))


@_verb("initiative NAME", "Asks one combatant for a new initiative roll.")
def _initiative(table: Table, words: Words) -> Events:
    yield from initiative.ask_late(table, words.who(table.state))


@_verb("set NAME key=value...", "Changes `name`, `side`, or any key of `add`.")
def _set(table: Table, words: Words) -> Events:
    who, options = words.who(table.state), words.options()
    if not options:
        raise words.refuse("There is nothing to set.")
    yield from roster.edit(table, who, options)


@_verb("remove NAME", "Takes a combatant out.")
def _remove(table: Table, words: Words) -> Events:
    yield from roster.remove(table, words.who(table.state))


@_verb("drop", "Empties the tray of pasted rolls.")
def _drop(table: Table, words: Words) -> Events:
    yield from tray.drop(table, [heard.id for heard in table.state.tray])


@_verb("rule SWITCH VALUE", "Sets a house rule.")
def _rule(table: Table, words: Words) -> Events:
    yield from roster.set_rule(table, words.word("The house rule"), words.text("Its value"))


@_verb("battle [wounded]", "Begins a new battle with the party refilled. `wounded` carries lost HP over.")
def _battle(table: Table, words: Words) -> Events:
    yield from roster.new_battle(table, keep_wounds=words.flag("wounded"))
