"""Values that a sheet lacks: each is asked for when play first needs it, and then written into the sheet."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rollkeeper.core.combatants import meters
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Exchange, Question
from rollkeeper.core.model.events import Edited, ExchangeSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sentius import weapons
from rollkeeper.systems.sentius.character import ENTRIES
from rollkeeper.systems.sentius.sheet import amend_sheet
from rollkeeper.systems.sentius.tables import RANKS, RULES

KIND, WEAPON = "missing", "weapons"
Gap = tuple[Combatant, str]  # Whose, and the key of `set`.


class Unknown(Exception):
    """Raised before an action has changed anything, so that it can be begun again with the answer."""

    def __init__(self, gaps: Sequence[Gap]) -> None:
        self.gaps = gaps


def lacks(combatant: Combatant, key: str) -> bool:
    if key in RULES.skills:
        return key not in combatant.sheet["skills"]
    return combatant.sheet[key] in (None, [])


def require(combatant: Combatant, *keys: str) -> None:
    if gaps := [(combatant, key) for key in keys if lacks(combatant, key)]:
        raise Unknown(gaps)


def _question(combatant: Combatant, key: str) -> Question:
    if key == WEAPON:
        return Question(f"What does {combatant.name} attack with?", "choice", weapons.STOCK)
    if key in RULES.skills:
        return Question(f"What is {combatant.name}'s rank in {key}?", "choice", RANKS)
    entry = ENTRIES[key]
    prompt = f"What is {combatant.name}'s {entry.label}?"
    return (
        Question(prompt, "choice", tuple(map(entry.text, entry.allowed)))
        if entry.is_die
        else Question(prompt, "number")
    )


def asking(exchange: Exchange, gaps: Sequence[Gap]) -> Exchange:
    data = {**exchange.data, "gaps": [[combatant.id, key] for combatant, key in gaps]}
    return replace(exchange, questions=tuple(_question(*gap) for gap in gaps), data=data)


def ask(
    state: State, gaps: Sequence[Gap], step: str, who: Combatant, details: Mapping[str, Any] | None = None
) -> Events:
    """`step` is what goes on for `who` once the answers are in."""
    yield ExchangeSet(
        asking(Exchange(state.next_id, KIND, data={"step": step, "who": who.id, **(details or {})}), gaps)
    )


def _asked(state: State, exchange: Exchange) -> list[tuple[Combatant, str, Question]]:
    """What is still unknown: the host may have edited a sheet meanwhile."""
    pairs = zip(exchange.data.get("gaps", ()), exchange.questions, strict=False)
    present = ((state.combatants[who], key, question) for (who, key), question in pairs if who in state.combatants)
    return [each for each in present if lacks(each[0], each[1])]


def is_settled(state: State, exchange: Exchange) -> bool:
    return not _asked(state, exchange)


def answered_sheet(state: State, exchange: Exchange, combatant: Combatant) -> dict[str, Any]:
    answers = {
        key: q.answer for who, key, q in _asked(state, exchange) if who.id == combatant.id and q.answer is not None
    }
    return amend_sheet(combatant.sheet, answers)


def reviewed(state: State, exchange: Exchange) -> Exchange:
    """Drops the questions that need no answer now. A bad answer is refused here, with the line that gave it."""
    if "gaps" not in exchange.data:
        return exchange
    asked = _asked(state, exchange)
    for combatant, _, _ in asked:
        answered_sheet(state, exchange, combatant)
    data = {**exchange.data, "gaps": [[combatant.id, key] for combatant, key, _ in asked]}
    return replace(exchange, questions=tuple(question for _, _, question in asked), data=data)


def _kind(each: Combatant) -> object:
    """Raider 1 to Raider 4 are one kind of foe, so one answer serves them all."""
    return each.id if each.is_player else (names.split_number(each.name)[0], each.side, each.sheet)


def alike(state: State, combatant: Combatant) -> list[Combatant]:
    return [each for each in state.combatants.values() if _kind(each) == _kind(combatant)]


def one_of_each_kind(combatants: Iterable[Combatant]) -> list[Combatant]:
    found: list[Combatant] = []
    for each in combatants:
        if _kind(each) not in map(_kind, found):
            found.append(each)
    return found


def remember(context: Context, exchange: Exchange) -> Events:
    state = context.state
    answered = {who.id: who for who, _, question in _asked(state, exchange) if question.answer is not None}
    new = {who: answered_sheet(state, exchange, combatant) for who, combatant in answered.items()}
    shared = {each.id: new[who] for who, combatant in answered.items() for each in alike(state, combatant)}
    for who, sheet in (shared | new).items():
        combatant = state.combatants[who]
        yield Edited(who, combatant.name, combatant.side, sheet)
        yield from meters.match_sheet(context, combatant)
    if others := [who for who in shared if who not in new]:
        yield Logged(f"The same goes for {names.listing(map(state.name, others))}.", "dice", tuple(others))
