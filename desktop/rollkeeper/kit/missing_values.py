"""Asking the host for a value that a sheet lacks when a rule first needs it, and writing the answer into the sheet."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from rollkeeper.core.combatants import meters
from rollkeeper.core.model.data import Combatant, Exchange, Question
from rollkeeper.core.model.events import Edited
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events

# A gap is a named tuple of the system's own. Its first field is a combatant's id, and the rest say which value.
GapT = TypeVar("GapT", bound=tuple[Any, ...])


@dataclass(frozen=True, kw_only=True)  # With slots, `MissingValues[Gap](...)` fails on Python 3.11.
class MissingValues(Generic[GapT]):
    """How one system asks. An exchange holds a question for each gap, ahead of any question of its own."""

    key: str  # The gaps are stored under this key of the exchange's data.
    gap: Callable[..., GapT]
    question: Callable[[State, GapT], Question]
    fill: Callable[[Combatant, GapT, str], dict[str, Any]]  # It returns the new sheet, or refuses a bad answer.
    lacks: Callable[[Combatant, GapT], bool] = lambda combatant, gap: True
    kind: Callable[[Combatant], object] = lambda combatant: combatant.id  # One answer serves all of the same kind.

    def asked(self, exchange: Exchange) -> list[tuple[GapT, Question]]:
        gaps = (self.gap(*stored) for stored in exchange.data.get(self.key, ()))
        return list(zip(gaps, exchange.questions, strict=False))

    def served(self, state: State, gap: GapT) -> list[Combatant]:
        """Lists those whom the answer would serve. It is empty once the gap has been filled in some other way."""
        own = state.combatants.get(gap[0])
        if own is None or not self.lacks(own, gap):
            return []
        kind = self.kind(own)
        return [each for each in state.combatants.values() if self.kind(each) == kind and self.lacks(each, gap)]

    def ask(self, state: State, exchange: Exchange, gaps: Iterable[GapT]) -> Exchange:
        """Returns the exchange with one question for each gap that is still open. Answers so far are kept."""
        before = self.asked(exchange)
        answers = {gap: question.answer for gap, question in before}
        by_prompt: dict[str, tuple[GapT, Question]] = {}
        for gap in gaps:
            if self.served(state, gap):
                question = replace(self.question(state, gap), answer=answers.get(gap))
                if question.answer is not None:
                    self.fill(state.combatants[gap[0]], gap, question.answer)  # A bad one is refused as it is given.
                by_prompt.setdefault(question.prompt, (gap, question))
        questions = (*(question for _, question in by_prompt.values()), *exchange.questions[len(before) :])
        data = {**exchange.data, self.key: [list(gap) for gap, _ in by_prompt.values()]}
        return replace(exchange, questions=questions, data=data)

    def review(self, state: State, exchange: Exchange) -> Exchange:
        """Drops the questions that need no answer any more, and refuses a bad answer."""
        if self.key not in exchange.data:
            return exchange
        return self.ask(state, exchange, [gap for gap, _ in self.asked(exchange)])

    def remember(self, context: Context, exchange: Exchange) -> Events:
        """Writes each answer into the sheets that it serves. Someone's own answer comes before another's."""
        answered: Sequence[tuple[GapT, str, list[Combatant]]] = [
            (gap, question.answer, self.served(context.state, gap))
            for gap, question in self.asked(exchange)
            if question.answer is not None
        ]
        for gap, answer, served in answered:
            for each in served:
                if each.id == gap[0] or self.lacks(each, gap):
                    yield Edited(each.id, each.name, each.side, self.fill(each, gap, answer))
                    yield from meters.match_sheet(context, each)
