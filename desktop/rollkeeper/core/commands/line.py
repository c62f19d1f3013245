"""Carrying out one line: its prefixes, then a command or a short form."""

import re
from dataclasses import replace

from rollkeeper.core.commands import verbs
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.play import actions, exchanges, tray
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.core.ruleset.words import Words, straighten, unquote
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
_SPEAKER = re.compile(r'("(?:[^"]|"")*"|[^":=]+):(.*)', re.DOTALL)


def is_blank(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")


def split_prefixes(context: Context, line: str) -> tuple[bool, str | None, str]:
    """Returns whether the line overrules, who it says is acting, and the command itself."""
    line = straighten(line)
    overrule, line, speaker = line.startswith("!"), line.removeprefix("!").lstrip(), None
    if match := _SPEAKER.fullmatch(line):
        first, *others = match[1].split() or [""]
        if not (others and names.fold(first) in verbs.reserved(context.system)):
            speaker, line = unquote(match[1].strip()), match[2].lstrip()
    return overrule or line.startswith("!"), speaker, line.removeprefix("!").lstrip()


def run_line(context: Context, line: str) -> Events:
    overrule, speaker, line = split_prefixes(context, line)
    context = replace(context, overrule=overrule or context.overrule)
    if speaker is not None:
        by_name = {c.name: c.id for c in context.state.combatants.values()}
        context.speaker = by_name[names.pick("combatant", speaker, list(by_name))]
    words = Words(line)
    if not words.rest:
        raise Refusal("There is no command on that line.")

    # A quoted first word is always a name, so that someone called Miss can be attacked.
    verb = None if line.startswith('"') else verbs.verbs_of(context.system).get(names.fold(words.rest[0]))
    if verb is None or _begins_with_ability(context, words):
        yield from _short_form(context, words)
    elif speaker is not None and not verb.acts:
        raise Refusal(f"`{verb.word}` is not something that {speaker} does: leave out the name and colon.")
    else:
        words.rest.pop(0)
        words.usage = verb.usage
        yield from verb.run(context, words)
    words.end()


def _short_form(context: Context, words: Words) -> Events:
    """Carries out a line with no verb: `17 4`, `g2 17 4`, or an ability's name, as in `assault g2 17 4`."""
    if all(map(names.is_number, words.rest)):
        yield from actions.keep_dice(context, words.dice())
        return
    asking = context.state.blocking
    if asking and not any(roll.owed for roll in asking.rolls) and not asking.complete:
        yield from actions.answer(context, words.text("The answer"))
        return

    first, abilities = words.rest[0], _abilities(context)
    if _names_someone(context, first, abilities):
        target: int | None = _target(context, words)
        action = ATTACK
        yield from actions.make_ready(context)
    else:
        _require_ability(context, first, abilities)
        spelt = [" ".join(words.rest[:size]) for size in (3, 2, 1)]
        meant = next(filter(None, (names.matches(each, abilities) for each in spelt)))
        stays = set(meant) <= {each.name for each in actions.spare_actions(context)}
        yield from (exchanges.move_on if stays else actions.make_ready)(context)
        action = verbs.read_ability(context, words, actions.actor(context))
        target = _target(context, words) if words.rest and not names.is_number(words.rest[0]) else None
    yield from actions.act(context, action, target, words.options())
    if words.rest:
        # The host has typed what chat also shows, so those dice must not count again.
        yield from tray.age(context, keep_next=False)
        yield from actions.keep_dice(context, words.dice())


def _target(context: Context, words: Words) -> int:
    """Reads the target. In `gnoll 2 17` both numbers are dice, if `gnoll` alone says who is meant."""
    is_enough = len(names.matches(words.rest[0], _cast(context))) == 1
    if is_enough and len(words.rest) == 3 and all(map(names.is_number, words.rest[1:])):
        return words.first_word_only(context.state)
    return words.who(context.state)


def _cast(context: Context) -> list[str]:
    return [combatant.name for combatant in context.state.combatants.values()]


def _abilities(context: Context) -> list[str]:
    """Lists the abilities of whoever this line could be about."""
    state = context.state
    speaker = state.combatants[context.speaker] if context.speaker else None
    actors = [
        each for each in (speaker, state.actor, whose_turn.up_next(state, context.system)) if each
    ] or state.lineup()[:1]
    return list(
        dict.fromkeys(action.name for each in actors for action in context.system.actions.available(state, each))
    )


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
        and _is_spelt_out(" ".join(pair), _abilities(context))
    )


def _require_ability(context: Context, word: str, abilities: list[str]) -> None:
    if len(word) < 3 or not names.matches(word, abilities):
        close = names.closest(word, sorted([*verbs.reserved(context.system), *_cast(context), *abilities]))
        advice = f'Did you mean "{close}"?' if close else ""
        raise Refusal(f'"{word[:30]}" is not a command, a combatant or an ability. {advice}'.strip())
