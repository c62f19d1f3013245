"""Carrying out one line: its prefixes, then a command or a short form."""

import re
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial

from rollkeeper.core.combatants import mobs
from rollkeeper.core.commands import verbs
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.play import actions, engine, exchanges, tray, triggers
from rollkeeper.core.ruleset.system import ATTACK, Context, Events, Verb
from rollkeeper.core.ruleset.words import Words, quote, straighten, unquote
from rollkeeper.core.turns import whose_turn

SHORT_FORMS = {
    "g2 17 4": "A whole turn: ends the last if it is spent, attacks Gnoll 2 with these kept dice, and resolves.",
    "g2": "The same without dice. Any name may be a unique prefix, or the handle that the board shows.",
    "17 4": "The kept dice of the open attack, such as a follow-up.",
    "Thorax": "While only a question is open, its answer.",
    "assault g2 17 4": "An ability by its name alone. It too ends the last turn if that is spent.",
    "Brén: g2 17 4": "Brén does this, out of turn or before combat.",
    "! g2 17 4": "Overrules a rule's refusal. Using a trait that the sheet lacks also adds it.",
}
_IN_QUEUE_ORDER = ("roll", "auto", "resolve", "next", "spread", "accept")
_SPEAKER = re.compile(r'("(?:[^"]|"")*"|[^":=]+):(.*)', re.DOTALL)


def is_blank(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")


def split_prefixes(context: Context, line: str) -> tuple[bool, str | None, str]:
    """Returns whether the line overrules, who it says is acting, and the command itself."""
    line = straighten(line)
    overrule, line, speaker = line.startswith("!"), line.removeprefix("!").lstrip(), None
    if match := _SPEAKER.fullmatch(line):
        first, *others = match[1].split() or [""]
        verb = verbs.verbs_of(context.system).get(names.fold(first))
        is_a_name = verb is not None and verb.gives_way and bool(names.matches(match[1], _cast(context)))
        if is_a_name or not (others and names.fold(first) in verbs.reserved(context.system)):
            speaker, line = unquote(match[1].strip()), match[2].lstrip()
    return overrule or line.startswith("!"), speaker, line.removeprefix("!").lstrip()


def run_line(context: Context, line: str) -> Events:
    overrule, speaker, line = split_prefixes(context, line)
    context, state = replace(context, overrule=overrule or context.overrule), context.state
    if speaker is not None:
        members = Words(quote(speaker)).members(state)
        ready = [c.id for c in whose_turn.to_act(state, context.system) if c.id in members]
        who = next(iter(ready), members[0])
        context = context.acting_as(who) if state.in_phase else replace(context, speaker=who)
    words = Words(line)
    words.choose = partial(_member_meant, context)
    if not words.rest:
        raise Refusal("There is no command on that line.")

    # A quoted first word is always a name, so that someone called Miss can be attacked.
    verb = None if line.startswith('"') else verbs.verbs_of(context.system).get(names.fold(words.rest[0]))
    if verb is not None and (
        _begins_with_ability(context, words) or (verb.gives_way and _works_without(context, line))
    ):
        verb = None
    if verb is not None and speaker is not None and not (verb.acts or state.in_phase):
        raise Refusal(f"`{verb.word}` is not something that {speaker} does: leave out the name and colon.")
    with state.focused_on(_exchange_meant(context, verb, words)) if _can_point(context, verb) else nullcontext():
        if verb is None:
            yield from _short_form(context, words)
        else:
            words.rest.pop(0)
            words.usage = verb.usage
            yield from verb.run(context, words)
    words.end()


def fire_triggers(context: Context) -> Events:
    return triggers.fire(context, run_line)


def _member_meant(context: Context, members: Sequence[int]) -> int:
    """Picks one of a mob that is named: the first who owes dice, or else the most hurt."""
    owing = (roll.who for _, _, roll in context.state.owed_rolls() if roll.who in members)
    return (
        members[0] if len(members) == 1 else next(owing, None) or mobs.most_hurt(context.state, context.system, members)
    )


def _works_without(context: Context, line: str) -> bool:
    """Says whether a line is a whole short form, as `spread 17 4` is while Spreader is on the board."""
    words, asking = Words(line), context.state.blocking
    is_asked = asking is not None and any(question.owed for question in asking.questions)
    if not (is_asked or names.matches(words.rest[0], [*_cast(context), *_abilities(context)])):
        return False
    try:
        engine.attempt(replace(context, roll_die=lambda sides: 1), lambda trying: _short_form(trying, words))
        words.end()
    except Refusal:
        return False
    return True


def _can_point(context: Context, verb: Verb | None) -> bool:
    """Says whether a line speaks of one exchange. These verbs serve the whole queue, oldest first."""
    return context.state.in_phase and (verb is None or verb.word not in _IN_QUEUE_ORDER)


def _exchange_meant(context: Context, verb: Verb | None, words: Words) -> int | None:
    """Finds the exchange that the name before the colon points to, or else the name after the verb."""
    state, members = context.state, list[int]()
    if (named := context.speaker or context.member) is not None:
        members = [named]
    elif verb is not None and not verb.acts and len(words.rest) > 1:
        with suppress(Refusal):
            members = Words(" ".join(map(quote, words.rest[1:]))).members(state)
    # The exchange that the host has selected in the window is meant, unless the line names someone outside it.
    selected = state.exchanges.get(state.focus[0] or 0) if state.focus else None
    if selected is not None and (not members or any(roll.who in members for roll in selected.rolls)):
        return selected.id
    as_target = named is None and verb is not None and verb.word == "hit"
    return exchanges.involving(context, members, as_target=as_target) if members else None


def _short_form(context: Context, words: Words) -> Events:
    """Carries out a line with no verb: `17 4`, `g2 17 4`, or an ability's name, as in `assault g2 17 4`."""
    if all(map(names.is_number, words.rest)):
        yield from actions.keep_dice(context, words.dice())
        return
    asking = context.state.blocking
    is_asking = asking is not None and not any(roll.owed for roll in asking.rolls) and not asking.complete
    # In a phase others go on acting while one exchange waits for an answer.
    if is_asking and not (context.state.in_phase and _is_an_action(context, words.rest[0], asking)):
        yield from actions.answer(context, words.text("The answer"))
        return

    first = words.rest[0]
    if _names_someone(context, first, _abilities(context, with_newer=False)):
        members = _target(context, words)
        action = ATTACK
        yield from actions.make_ready(context)
    else:
        abilities = _abilities(context)
        _require_ability(context, first, abilities)
        spelt = [" ".join(words.rest[:size]) for size in (3, 2, 1)]
        meant = next(filter(None, (names.matches(each, abilities) for each in spelt)))
        stays = set(meant) <= {each.name for each in actions.spare_actions(context)}
        yield from (exchanges.move_on if stays else actions.make_ready)(context)
        action = verbs.read_ability(context, words, actions.actor(context))
        members = _target(context, words) if words.rest and not names.is_number(words.rest[0]) else []
    acting = actions.actor(context).id
    yield from context.forbid(_begins_with_a_roll(context))
    yield from actions.act_on(context, action, members, words.options())
    if words.rest:
        # The host has typed what chat also shows, so those dice must not count again.
        yield from tray.set_aside(context, acting) if context.state.in_phase else tray.age(context, keep_next=False)
        yield from actions.keep_dice(context, words.dice())


def _begins_with_a_roll(context: Context) -> str | None:
    """Explains a turn whose action has gone as it began, as when a wind-up lands. The host has not seen it yet."""
    state = context.state
    if state.in_phase or state.blocking is None or context.speaker is not None:
        return None
    if not whose_turn.is_spent(state, context.system):
        return None
    title = exchanges.summarise(state, context.system, state.blocking).title
    return f"The next turn begins with a roll: {title}. Type `next` first."


def _is_an_action(context: Context, word: str, asking: Exchange | None) -> bool:
    choices = [choice for question in (asking.questions if asking else ()) for choice in question.choices]
    return not names.matches(word, choices) and bool(names.matches(word, [*_cast(context), *_abilities(context)]))


def _target(context: Context, words: Words) -> list[int]:
    """Reads the target. In `gnoll 2 17` both numbers are dice, if `gnoll` alone says who is meant."""
    state, fitting = context.state, names.matches(words.rest[0], _cast(context))
    is_enough = len({state.mob_key(c.id) for c in state.combatants.values() if c.name in fitting}) == 1
    if is_enough and len(words.rest) == 3 and all(map(names.is_number, words.rest[1:])):
        return words.members(state, spare=2)
    return words.members(state)


def _cast(context: Context) -> list[str]:
    return [combatant.name for combatant in context.state.combatants.values()]


def _abilities(context: Context, *, with_newer: bool = True) -> list[str]:
    """Lists the abilities of whoever this line could be about."""
    state = context.state
    speaker = state.combatants.get(context.speaker or context.member or 0)
    actors = [
        each
        for each in (speaker, whose_turn.actor(state, context.system), whose_turn.up_next(state, context.system))
        if each
    ] or state.lineup()[:1]
    known = (action for each in actors for action in context.system.actions.available(state, each))
    return list(dict.fromkeys(action.name for action in known if with_newer or not action.gives_way))


def _is_spelt_out(word: str, choices: list[str]) -> bool:
    return names.fold(word) in map(names.fold, choices)


def _names_someone(context: Context, word: str, abilities: list[str]) -> bool:
    """Says whether a word means a combatant. `heal` is the ability even beside Healer, unless someone is Heal."""
    cast = _cast(context)
    return _is_spelt_out(word, cast) or (bool(names.matches(word, cast)) and not _is_spelt_out(word, abilities))


def _begins_with_ability(context: Context, words: Words) -> bool:
    """Says whether the first two words are an ability, as in `attack all` where nobody answers to `all`."""
    pair = words.rest[:2]
    return (
        len(pair) == 2
        and not names.matches(pair[1], _cast(context))
        and _is_spelt_out(" ".join(pair), _abilities(context, with_newer=False))
    )


def _require_ability(context: Context, word: str, abilities: list[str]) -> None:
    if len(word) < 3 or not names.matches(word, abilities):
        close = names.closest(word, sorted([*verbs.reserved(context.system), *_cast(context), *abilities]))
        advice = f'Did you mean "{close}"?' if close else ""
        raise Refusal(f'"{word[:30]}" is not a command, a combatant or an ability. {advice}'.strip())
