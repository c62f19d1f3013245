"""The words for telling a story: narration, and triggers."""

import re

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.events import Logged
from rollkeeper.core.play import triggers, waves
from rollkeeper.core.play.triggers import Trigger
from rollkeeper.core.ruleset.system import Context, Events, Verb
from rollkeeper.core.ruleset.words import Words, unquote

_WHEN = re.compile(r'((?:"(?:[^"]|"")*+"|[^":])*+):(.*)', re.DOTALL)
_CONDITIONS = "A condition is `round N`, `NAME below N`, `NAME down`, `SIDE down` or `progress N`."


def narrate(context: Context, text: str) -> Events:
    """Puts narration into the log, from where it goes to the recap and to chat."""
    if not (text := names.one_line(text)):
        raise Refusal("There is nothing to say.")
    yield Logged(text, "narration")


def _say(context: Context, words: Words) -> Events:
    yield from narrate(context, unquote(words.as_typed()))


def _when(context: Context, words: Words) -> Events:
    if words.flag("off"):
        yield from triggers.disarm(context, words.number("The trigger's number", 1) if words.rest else None)
        return
    found = _WHEN.fullmatch(words.as_typed())
    if found is None or not found[2].strip():
        raise words.refuse("A condition, a colon and a line are needed.")
    yield from triggers.arm(context, read_trigger(context, found[1], found[2].strip()))


def read_trigger(context: Context, condition: str, line: str) -> Trigger:
    words = Words(condition).rest
    match [names.fold(word) for word in words]:
        case ["round", _] if names.is_number(words[1]):
            return Trigger("round", line, names.whole_number(words[1], "The round", 1))
        case ["progress", _] if names.is_number(words[1]):
            return Trigger("progress", line, names.whole_number(words[1], "The progress", 1))
        case [_, *_, "below", _]:
            return Trigger("below", line, names.whole_number(words[-1], "The HP", 1), *_watched(context, words[:-2]))
        case [_, *_, "down"]:
            return Trigger("down", line, 0, *_watched(context, words[:-1]))
    raise Refusal(f'"{condition.strip()[:40]}" is not a condition. {_CONDITIONS}')


def _watched(context: Context, words: list[str]) -> tuple[str, int | None]:
    """Returns whom a condition is about: a name, and the combatant's id if that is one who is here."""
    state, name = context.state, " ".join(words)
    ids = {combatant.name: combatant.id for combatant in state.combatants.values()}
    groups = [each for c in state.combatants.values() for each in (c.side, state.marks_of(c.id).mob) if each]
    choices = list(dict.fromkeys([*ids, *groups, "party", "foes", "npcs"]))
    if names.fold(name) not in map(names.fold, choices) and (context.overrule or _is_expected(context, name)):
        return name, None
    exact = [choice for choice in choices if names.fold(choice) == names.fold(name)]
    chosen = exact[0] if exact else names.pick("combatant or side", name, choices)
    return chosen, ids.get(chosen)


def _is_expected(context: Context, name: str) -> bool:
    """Says whether a name belongs to someone who may still arrive: by a trigger, in a wave, or from the library."""
    stem = names.fold(names.split_number(name)[0])
    saved = (member for members in context.saved().values() for member in members)
    texts = [*(trigger.line for trigger in triggers.armed(context.state)), *(f"{m.name} {m.side}" for m in saved)]
    texts += waves.awaited(context.state)
    return any(re.search(rf"(?<!\w){re.escape(stem)}(?!\w)", names.fold(text)) for text in texts)


VERBS = (
    Verb(
        "say TEXT", "Narrates. The text goes into the log and the recap, and is ready for chat.", _say, gives_way=True
    ),
    Verb(
        "when CONDITION: LINE",
        f"Runs LINE once, when that holds. {_CONDITIONS} `when off` disarms.",
        _when,
        gives_way=True,
    ),
)
