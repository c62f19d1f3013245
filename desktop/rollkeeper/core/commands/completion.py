"""What could come next on a half-typed line."""

import re

from rollkeeper.core.commands import verbs
from rollkeeper.core.commands.line import split_prefixes
from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import PARTY
from rollkeeper.core.ruleset.system import ATTACK, Context
from rollkeeper.core.ruleset.words import quote, unquote
from rollkeeper.core.turns import whose_turn

_TYPED = re.compile(r'(?:"[^"]*"?|[^\s"])+')


@plain_data
class Completion:
    start: int  # The word to be replaced begins here in the line.
    words: tuple[str, ...]
    usage: str = ""


def complete(context: Context, line: str) -> Completion:
    _, _, command = split_prefixes(context, line)
    typed = _TYPED.findall(command)
    if not typed or (line[-1].isspace() and line.count('"') % 2 == 0):
        typed.append("")
    verb = verbs.verbs_of(context.system).get(names.fold(typed[0])) if len(typed) > 1 else None
    if verb is not None:
        slots = verb.usage.split()
        slot = slots[min(len(typed), len(slots)) - 1] if len(typed) <= len(slots) or "..." in slots[-1] else ""
        choices = _choices(context, slot.strip("[]."), unquote(typed[-2]))
    elif len(typed) == 1:
        choices = [*_choices(context, "NAME"), *verbs.verbs_of(context.system), *verbs.OUTER]
        choices += [name for name in _choices(context, "ABILITY") if name != ATTACK]
    else:
        is_ability = len(typed) == 2 and not names.matches(unquote(typed[0]), _choices(context, "NAME"))
        choices = _choices(context, "NAME") if is_ability else []
    begun = names.unaccented(typed[-1].strip('"'))
    words = dict.fromkeys(quote(choice) for choice in choices if names.unaccented(choice).startswith(begun))
    return Completion(len(line) - len(typed[-1]), tuple(words), f"{verb.usage}: {verb.help}" if verb else "")


def _choices(context: Context, slot: str, previous: str = "") -> list[str]:
    state, system = context.state, context.system
    lineup = state.lineup()
    match slot:
        case "NAME" | "TARGET":
            return [combatant.name for combatant in lineup]
        case "SAVED":
            return list(context.saved())
        case "SIDE":
            return [PARTY, "foes", *(combatant.side for combatant in lineup)]
        case "ABILITY":
            actors = [
                c
                for c in (*map(state.combatants.get, state.acting), whose_turn.up_next(state, system))
                if c is not None
            ]
            return [action.name for c in actors for action in system.actions.available(state, c) if action.on_sheet]
        case "TRACKER":
            return [tracker.label for c in lineup for tracker in system.combatants.trackers(state, c)]
        case "EFFECT":
            return [preset.effect.name for preset in system.combatants.effect_presets()]
        case "SWITCH":
            return [switch.name for switch in system.switches]
        case "VALUE":
            values = [value for s in system.switches if s.name == names.fold(previous) for value in s.values]
            return values or [choice for e in state.stack for q in e.questions for choice in q.choices]
        case _ if slot.islower():
            return slot.split("|")
        case _:
            checked = zip(system.checks.usage.split(), system.checks.fields(state), strict=False)
            return list(
                next((field.choices for own, field in checked if own == slot), system.actions.vocabulary.get(slot, ()))
            )
