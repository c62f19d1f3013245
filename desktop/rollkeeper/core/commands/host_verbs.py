"""The host's commands that no rule bears on, and checks."""

import re
from dataclasses import replace

from rollkeeper.core.combatants import effects, records
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.play import actions, exchanges, roster, waves
from rollkeeper.core.ruleset.system import Context, Events, RuleSystem, Verb
from rollkeeper.core.ruleset.words import Words
from rollkeeper.core.turns import whose_turn


def _what_is_checked(context: Context, words: Words) -> dict[str, str]:
    checks, options = context.system.checks, words.options()
    words.rest = [part for word in words.rest for part in re.split(r"(?<=[^\W\d])\+|^\+$", word) if part]
    for field, slot in zip(checks.fields(context.state), checks.usage.split(), strict=False):
        is_optional = slot.startswith("[")
        if field.key in options or (is_optional and not (words.rest and names.is_number(words.rest[0]))):
            continue
        label = field.label.lower()
        options[field.key] = (
            words.choice(label, field.choices, giving_way=field.giving_way)
            if field.choices and not is_optional
            else words.word(f"The {label}")
        )
    return options


def _check(context: Context, words: Words) -> Events:
    who = words.who(context.state, spare=1) if (named := context.speaker or context.member) is None else named
    yield from exchanges.call_roll(context, [who], _what_is_checked(context, words))


def _call(context: Context, words: Words) -> Events:
    state = context.state
    if words.flag("close"):
        yield from exchanges.close_roll_call(context)
        return
    options = _what_is_checked(context, words)
    present = [c.id for c in state.lineup() if c.is_player and whose_turn.takes_turns(state, context.system, c)]
    if context.live:  # The host looks people up by name as their rolls come in.
        present.sort(key=lambda who: names.alphabetical(state.name(who)))
    yield from exchanges.call_roll(context, words.whom(state) if words.rest else present, options)


def check_verbs(system: RuleSystem) -> tuple[Verb, Verb]:
    usage = system.checks.usage
    return (
        Verb(
            f"check NAME {usage}", "Asks for a check. With `secret=yes`, Rollkeeper rolls it unseen.", _check, acts=True
        ),
        Verb(
            f"call {usage} [NAME...]", "Asks the party, or those named, for a check. `call close` stops waiting.", _call
        ),
    )


def _delay(context: Context, words: Words) -> Events:
    state = context.state
    who = words.who(state) if words.rest and names.fold(words.rest[0]) != "after" else None
    words.flag("after")
    yield from actions.delay(context, who, words.who(state) if words.rest else None)


def _place(context: Context, words: Words) -> Events:
    who = words.who(context.state, spare=1)
    is_first = words.flag("first")
    words.flag("after")
    yield from actions.place(context, who, None if is_first else words.who(context.state))


def _marking(word: str, key: str, value: str, help: str) -> Verb:
    def run(context: Context, words: Words) -> Events:
        state, whom = context.state, words.whom(context.state)
        if all(getattr(state.marks_of(who), key) == (value == "yes") for who in whom):
            raise Refusal(f"{names.listing(map(state.name, whom))}: {'already' if value == 'yes' else 'not'} {key}.")
        for who in whom:
            yield from roster.edit(context, who, {key: value})

    return Verb(f"{word} NAME...", help, run)


def _free_effect(word: str) -> Verb:
    def run(context: Context, words: Words) -> Events:
        name, options = words.word("The effect"), words.options()
        turns, rounds = (
            names.whole_number(options.pop(k), k, 1, 99) if k in options else 0 for k in ("turns", "rounds")
        )
        like = options.pop("like", "")
        if options:
            raise words.refuse(names.unknown("key", next(iter(options)), ["turns", "rounds", "like"]))
        whom, harmful = words.whom(context.state), word == "debuff"
        yield from effects.give_freely(context, whom, name, turns=turns, rounds=rounds, like=like, harmful=harmful)

    return Verb(f"{word} TITLE NAME...", f"A {word} in your own words. Keys: turns=, rounds=, like=EFFECT.", run)


def _progress(context: Context, words: Words) -> Events:
    if words.flag("off"):
        yield from records.drop_progress(context)
    elif len(words.rest) < 2:
        yield from records.advance(context, names.signed_number(words.word("The change")))
    else:
        goal = names.whole_number(words.rest.pop(), "The goal", 1)
        yield from records.set_progress(context, words.text("The title"), 0, goal)


def _bring(context: Context, words: Words) -> Events:
    saved = context.saved()
    times = words.rest.pop() if words.rest and re.fullmatch(r"[xX×][0-9]+", words.rest[-1]) else ""
    planned = waves.waiting(context.state)
    name = words.choice("saved NPC, party or wave", list(dict.fromkeys([*planned, *saved])))
    if name in planned and not times:
        yield from waves.bring(context, name)
        return
    members = saved.get(name, ())
    if times and len(members) != 1:
        raise words.refuse("A count goes with one NPC, not with a party or a wave.")
    yield from roster.enter_all(
        context, [replace(each, name=f"{each.name} {times}") for each in members] if times else members
    )


VERBS = (
    Verb("bring SAVED", "Adds a saved party, wave or NPC: `bring Gnoll x4`.", _bring),
    Verb("delay [NAME] [NAME]", "Puts a turn off to the end of this round, or until after the second name.", _delay),
    Verb("place NAME after NAME", "Moves someone in the order for good. `place Aria first` works too.", _place),
    _marking("away", "away", "yes", "Their turns are skipped, and Rollkeeper rolls for them."),
    _marking("back", "away", "no", "They are no longer away."),
    _marking("conceal", "hidden", "yes", "Hides them from the players' view, and from all that is copied."),
    _marking("reveal", "hidden", "no", "Shows them to the players."),
    _free_effect("buff"),
    _free_effect("debuff"),
    Verb("progress TITLE GOAL", "Begins the group's progress bar. Then `progress +2`, or `progress off`.", _progress),
    Verb(
        "pause", "Begins or ends a break, which turn times leave out.", lambda context, _: records.toggle_break(context)
    ),
    Verb(
        "npc-health exact|vague|hidden",
        "How much the players' view, and all that is copied, says of NPC health.",
        lambda context, words: records.set_secrecy(context, words.word("The setting")),
    ),
)
