"""Asking for what a sheet lacks at the moment it is needed, and keeping the answer."""

from collections.abc import Iterable
from dataclasses import replace

from rollkeeper.core.combatants import meters
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Exchange, Question
from rollkeeper.core.model.events import Edited
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sdn import sheet

Want = tuple[int, str]  # Whose sheet, and which key.
_WANTS = "wants"  # In an exchange's data: what each of its questions is for.


def _lacking(state: State, who: int, key: str) -> list[Combatant]:
    """One answer serves Goon 1, Goon 2 and Goon 3."""

    def kind(combatant: Combatant) -> object:
        stem, number = names.split_number(combatant.name)
        return combatant.id if combatant.is_player or number is None else (stem, combatant.side)

    own = state.combatants[who]
    return (
        []
        if key in own.sheet
        else [c for c in state.combatants.values() if key not in c.sheet and kind(c) == kind(own)]
    )


def _answers(exchange: Exchange) -> dict[Want, int]:
    """Refuses one that is out of range."""
    asked = zip(exchange.data.get(_WANTS, ()), exchange.questions, strict=False)
    return {(who, key): sheet.read_number(key, q.answer) for (who, key), q in asked if q.answer is not None}


def asking(state: State, exchange: Exchange, wants: Iterable[Want]) -> Exchange:
    """With a question for each of `wants` that is not on its sheet. Answers so far are kept."""
    answers, questions = _answers(exchange), dict[str, tuple[Want, Question]]()
    for who, key in wants:
        if group := _lacking(state, who, key):
            prompt = f"{sheet.label_of(key)} of {names.listing((c.name for c in group), most=3)}?"
            answer = str(answers[who, key]) if (who, key) in answers else None
            questions.setdefault(prompt, ((who, key), Question(prompt, "number", answer=answer)))
    data = {**exchange.data, _WANTS: [list(want) for want, _ in questions.values()]}
    return replace(exchange, questions=tuple(question for _, question in questions.values()), data=data)


def learn(context: Context, exchange: Exchange) -> Events:
    for (who, key), value in _answers(exchange).items():
        for each in _lacking(context.state, who, key):
            yield Edited(each.id, each.name, each.side, {**each.sheet, key: value})
            yield from meters.match_sheet(context, each)
