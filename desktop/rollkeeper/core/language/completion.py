"""What could come next on a half-typed line."""

import re
from dataclasses import dataclass

from rollkeeper.core import names, whose_turn
from rollkeeper.core.language import verbs
from rollkeeper.core.language.line import split_prefixes
from rollkeeper.core.language.words import quote, unquote
from rollkeeper.core.model import PARTY
from rollkeeper.core.system import ATTACK
from rollkeeper.core.table import Table

_TYPED = re.compile(r'(?:"[^"]*"?|[^\s"])+')


@dataclass(frozen=True, slots=True)
class Completion:
    start: int  # Where in the line the word to be replaced begins.
    words: tuple[str, ...]
    usage: str = ""


def complete(table: Table, line: str) -> Completion:
    _, _, command = split_prefixes(table, line)
    typed = _TYPED.findall(command)
    if not typed or (line[-1].isspace() and line.count('"') % 2 == 0):
        typed.append("")
    verb = verbs.verbs_of(table.system).get(names.fold(typed[0])) if len(typed) > 1 else None
    if verb is not None:
        slots = verb.usage.split()
        slot = slots[min(len(typed), len(slots)) - 1] if len(typed) <= len(slots) or "..." in slots[-1] else ""
        choices = _choices(table, slot.strip("[]."), unquote(typed[-2]))
    elif len(typed) == 1:
        choices = [*_choices(table, "NAME"), *verbs.verbs_of(table.system), *verbs.OUTER]
        choices += [name for name in _choices(table, "ABILITY") if name != ATTACK]
    else:
        is_ability = len(typed) == 2 and not names.matches(unquote(typed[0]), _choices(table, "NAME"))
        choices = _choices(table, "NAME") if is_ability else []
    begun = names.unaccented(typed[-1].strip('"'))
    words = dict.fromkeys(quote(choice) for choice in choices if names.unaccented(choice).startswith(begun))
    return Completion(len(line) - len(typed[-1]), tuple(words), f"{verb.usage}: {verb.help}" if verb else "")


def _choices(table: Table, slot: str, previous: str = "") -> list[str]:
    state, system = table.state, table.system
    lineup = state.lineup()
    match slot:
        case "NAME" | "TARGET":
            return [combatant.name for combatant in lineup]
        case "SAVED":
            return list(table.saved())
        case "SIDE":
            return [PARTY, "foes", *(combatant.side for combatant in lineup)]
        case "ABILITY":
            actors = [c for c in (state.actor, whose_turn.up_next(state, system)) if c is not None]
            return [action.name for c in actors for action in system.actions(state, c) if action.on_sheet]
        case "TRACKER":
            return [tracker.label for c in lineup for tracker in system.trackers(state, c)]
        case "EFFECT":
            return [preset.effect.name for preset in system.effect_presets()]
        case "SWITCH":
            return [switch.name for switch in system.switches]
        case "VALUE":
            values = [value for s in system.switches if s.name == names.fold(previous) for value in s.values]
            return values or [choice for e in state.stack for q in e.questions for choice in q.choices]
        case _ if slot.islower():
            return slot.split("|")
        case _:
            checked = zip(system.checks.usage.split(), system.checks.fields(state), strict=False)
            return list(next((field.choices for own, field in checked if own == slot), system.vocabulary(slot)))
