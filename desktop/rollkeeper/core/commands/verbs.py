"""The commands that every system has."""

import re
from collections.abc import Callable
from functools import cache

from rollkeeper.core.combatants import effects, meters
from rollkeeper.core.commands import host_verbs, phase_verbs, story_verbs
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Mode
from rollkeeper.core.play import actions, exchanges, roster, tray
from rollkeeper.core.rolls import dice
from rollkeeper.core.ruleset.system import ATTACK, Context, Events, RuleSystem, Verb
from rollkeeper.core.ruleset.words import Words
from rollkeeper.core.turns import advance, initiative

# These act on the encounter, not within it, so the layer above carries them out.
OUTER = {
    "undo": "Takes back the last step.",
    "redo": "Does an undone step again.",
    "strike": "Strikes the last result from the log, or with a number, that many results back.",
}

_Run = Callable[[Context, Words], Events]
_COMMON: list[Verb] = []


@cache
def verbs_of(system: RuleSystem) -> dict[str, Verb]:
    return {
        verb.word: verb
        for verb in (
            *_COMMON,
            *phase_verbs.VERBS,
            *story_verbs.VERBS,
            *host_verbs.VERBS,
            *host_verbs.check_verbs(system),
            *system.actions.verbs,
        )
    }


@cache
def reserved(system: RuleSystem) -> frozenset[str]:
    return frozenset({*verbs_of(system), *OUTER, "system"})


def _verb(usage: str, help: str, *, acts: bool = False) -> Callable[[_Run], _Run]:
    def register(run: _Run) -> _Run:
        _COMMON.append(Verb(usage, help, run, acts))
        return run

    return register


def read_ability(context: Context, words: Words, actor: Combatant) -> str:
    """Reads an ability's name. A prefix means one of the actor's own abilities, if it can."""
    known = context.system.actions.available(context.state, actor)
    own, everything = [a.name for a in known if a.on_sheet], [a.name for a in known]
    spelt_out = {names.fold(" ".join(words.rest[:size])) for size in (1, 2, 3)}
    lacked = [name for name in everything if names.fold(name) in spelt_out and name not in own]
    # `use Heal All` by one who has only Heal is a Heal on Allan, if he is there.
    targets = [c.name for c in context.state.combatants.values()]
    aimed = len(words.rest) > 1 and bool(names.matches(words.rest[1], targets))
    mine = bool(words.rest) and bool(names.matches(words.rest[0], own))
    exact = mine and names.fold(words.rest[0]) in map(names.fold, own)
    choices = own if mine and (not lacked or (aimed and exact)) else everything
    newer = [a.name for a in known if a.gives_way]
    older = [name for name in choices if name not in newer]
    if aimed and len(names.matches(words.rest[0], older)) == 1:  # `use Iron Will` stays Ironclad, on Will.
        choices = older
    return words.choice("ability", choices, giving_way=newer)


@_verb("add NAME SIDE [key=value...]", "Adds a combatant, or several: `add Gnoll x4 foes`.")
def _add(context: Context, words: Words) -> Events:
    name = words.word("The name")
    if times := [word for word in words.rest if re.fullmatch(r"[xX×][0-9]+", word)]:
        words.rest.remove(times[0])
        name = f"{name} {times[0]}"
    side, options = words.word("The side"), words.options()
    if words.rest:
        raise words.refuse("There are too many words: put double quotes round a name with spaces.")
    character = context.load_character(options.pop("sheet")) if "sheet" in options else None
    yield from roster.add(context, name, side, options, character)


@_verb("start [now]", "Asks everyone for initiative. `now` puts missing rollers last and breaks ties.")
def _start(context: Context, words: Words) -> Events:
    yield from (initiative.start_now if words.flag("now") else initiative.start)(context)


@_verb("attack TARGET [key=value...]", "Whoever's turn it is attacks.", acts=True)
def _attack(context: Context, words: Words) -> Events:
    members = words.members(context.state)
    yield from exchanges.move_on(context)
    yield from actions.act_on(context, ATTACK, members, words.options())


@_verb("use ABILITY [TARGET]", "Whoever's turn it is uses a trait or ability.", acts=True)
def _use(context: Context, words: Words) -> Events:
    yield from exchanges.move_on(context)
    ability = read_ability(context, words, actions.actor(context))
    yield from actions.act_on(context, ability, words.members(context.state) if words.rest else [], words.options())


@_verb("react NAME ABILITY [TARGET]", "A reaction, also in the middle of an exchange.")
def _react(context: Context, words: Words) -> Events:
    state = context.state
    actor = state.combatants[words.who(state, spare=1)]
    ability = read_ability(context, words, actor)
    target = state.combatants[words.who(state)] if words.rest else None
    if context.system.actions.react is None:
        advice = "To act out of turn, start the line with a name and a colon."
        raise Refusal(f"{context.system.title} has no reactions. {advice}")
    yield from context.system.actions.react(context, actor, ability, target, words.options())


@_verb("roll NAME DIE...", "Gives dice that NAME owes.")
def _roll(context: Context, words: Words) -> Events:
    state = context.state
    # `roll Wolf 2 15` is two dice for Wolf if Wolf owes them, and otherwise one for Wolf 2.
    owing = {names.fold(state.name(roll.who)): roll.owed for _, _, roll in reversed(list(state.owed_rolls()))}
    is_named = bool(words.rest) and owing.get(names.fold(words.rest[0]), 0) >= len(words.rest) - 1 > 0
    is_named = is_named and names.is_number(words.rest[1])
    who = words.first_word_only(state) if is_named else words.who(state, spare=1)
    yield from dice.give(context, who, words.dice(pool=dice.owed_by(state, who)[2].pool))


@_verb("auto [NAME]", "Rollkeeper rolls what is still owed. `auto npcs` rolls for every NPC.")
def _auto(context: Context, words: Words) -> Events:
    if words.flag("npcs"):
        yield from actions.roll_for_npcs(context)
    else:
        yield from dice.auto(context, words.who(context.state) if words.rest else None)


@_verb("answer VALUE", "Answers the open question.")
def _answer(context: Context, words: Words) -> Events:
    yield from dice.answer(context, words.text("The answer"))


@_verb("resolve [ready]", "Applies the open exchange. `ready` does not wait for absent defenders.")
def _resolve(context: Context, words: Words) -> Events:
    yield from exchanges.resolve(context, partly=words.flag("ready") or context.live)


@_verb("next", "Ends the turn.")
def _next(context: Context, words: Words) -> Events:
    yield from actions.next_turn(context)


def _overriding(mode: Mode) -> _Run:
    return lambda context, words: dice.override(context, words.who(context.state), mode)


_verb("adv NAME", "NAME's open roll has advantage.")(_overriding("advantage"))
_verb("dis NAME", "NAME's open roll has disadvantage.")(_overriding("disadvantage"))
_verb("flat NAME", "NAME's open roll has neither.")(_overriding("normal"))


@_verb("hit NAME...", "Closes the exchange with no dice: those named are hit.")
def _hit(context: Context, words: Words) -> Events:
    exchange = exchanges.current(context.state)
    only = exchanges.summarise(context.state, context.system, exchange).strikes
    hit = list(only) if len(only) == 1 and not words.rest else [words.who(context.state)]
    while words.rest:
        hit.append(words.who(context.state))
    yield from exchanges.rule_on(context, exchange.id, hit)


def _pointed_to(context: Context, words: Words) -> int:
    """Returns the open exchange. In a phase a name may follow, which has already put its exchange first."""
    if words.rest and context.state.in_phase:
        who = words.who(context.state)
        if exchanges.involving(context, [who]) is None:
            raise Refusal(f"{context.state.name(who)} is in no open exchange.")
    return exchanges.current(context.state).id


@_verb("miss", "Closes the exchange with no dice: nobody is hit.")
def _miss(context: Context, words: Words) -> Events:
    yield from exchanges.rule_on(context, _pointed_to(context, words), [])


@_verb("cancel", "Closes the exchange as if it never happened, and returns what it cost.")
def _cancel(context: Context, words: Words) -> Events:
    yield from exchanges.cancel(context, _pointed_to(context, words))


@_verb("hp NAME... +N|-N", "Corrects HP, for one or several. `party`, `foes` and `all` are names too.")
def _hp(context: Context, words: Words) -> Events:
    words.rest, change = words.rest[:-1], words.rest[-1:]
    if not words.rest:
        raise words.refuse("A name and a change are needed.")
    yield from meters.correct_health(context, words.whom(context.state), names.signed_number(change[0]))


@_verb("adjust NAME TRACKER +N|-N", "Corrects Inspiration, the uses of a trait, or any other count.")
def _adjust(context: Context, words: Words) -> Events:
    who = words.who(context.state)
    trackers = {
        t.label: t.meter for t in context.system.combatants.trackers(context.state, context.state.combatants[who])
    }
    label = words.choice("tracker", list(trackers), spare=1)
    yield from meters.correct(context, who, trackers[label], names.signed_number(words.word("The change")))


@_verb("effect NAME EFFECT [NAME]", "Gives an effect. It runs out with the second name, or whoever's turn it is.")
def _effect(context: Context, words: Words) -> Events:
    who, effect = words.who(context.state), words.word("The effect")
    yield from effects.give(context, who, effect, words.who(context.state) if words.rest else None)


@_verb("clear NAME EFFECT", "Ends an effect on NAME.")
def _clear(context: Context, words: Words) -> Events:
    who = words.who(context.state)
    held = {effect.name: effect.id for effect in context.state.effects_on(who)}
    yield from effects.clear(
        context, held[words.choice(f"effect on {context.state.name(who)} called", list(held))], who
    )


@_verb("turn NAME", "Corrects whose turn it is.")
def _turn(context: Context, words: Words) -> Events:
    yield from actions.give_turn(context, words.members(context.state)[0])


@_verb("round N", "Corrects the round.")
def _round(context: Context, words: Words) -> Events:
    yield from advance.set_round(context, words.number("The round", 1))


@_verb("initiative NAME", "Asks one combatant for a new initiative roll.")
def _initiative(context: Context, words: Words) -> Events:
    yield from initiative.ask_late(context, words.who(context.state))


@_verb("set NAME key=value...", "Changes `name`, `side`, or any key of `add`.")
def _set(context: Context, words: Words) -> Events:
    members, options = words.members(context.state), words.options()
    if not options:
        raise words.refuse("There is nothing to set.")
    for number, who in enumerate(members, 1):
        renamed = (
            {"name": f"{options['name']} {number}", "mob": "yes"} if len(members) > 1 and "name" in options else {}
        )
        yield from roster.edit(context, who, options | renamed)


@_verb("remove NAME", "Takes a combatant out.")
def _remove(context: Context, words: Words) -> Events:
    for who in reversed(words.members(context.state)):
        yield from roster.remove(context, who)


@_verb("drop", "Empties the tray of pasted rolls.")
def _drop(context: Context, words: Words) -> Events:
    yield from tray.drop(context, [heard.id for heard in context.state.tray])


@_verb("rule SWITCH VALUE", "Sets a house rule.")
def _rule(context: Context, words: Words) -> Events:
    yield from roster.set_rule(context, words.word("The house rule"), words.text("Its value"))


@_verb("battle [wounded]", "Begins a new battle with the party refilled. `wounded` carries lost HP over.")
def _battle(context: Context, words: Words) -> Events:
    yield from roster.new_battle(context, keep_wounds=words.flag("wounded"))
