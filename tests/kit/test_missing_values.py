from dataclasses import replace
from types import SimpleNamespace

import pytest

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange, Question
from rollkeeper.core.model.state import State
from rollkeeper.kit.missing_values import MissingValues

VALUES = MissingValues[tuple[int, str]](
    key="gaps",
    gap=lambda who, key: (who, key),
    question=lambda state, gap: Question(f"{state.name(gap[0])}'s {gap[1]}?", "number"),
    fill=lambda combatant, gap, answer: {**combatant.sheet, gap[1]: names.whole_number(answer, gap[1])},
    lacks=lambda combatant, gap: gap[1] not in combatant.sheet,
    kind=lambda combatant: combatant.side,
)
OWN = Question("How far?", "number")


@pytest.fixture
def state():
    sides = {1: "party", 2: "foes", 3: "foes", 4: "foes"}
    return State(combatants={who: Combatant(who, f"No. {who}", side, {}) for who, side in sides.items()})


def answered(state, answers):
    exchange = VALUES.ask(state, Exchange(9, "attack"), [(who, "armor") for who in answers])
    pairs = zip(exchange.questions, answers.values(), strict=True)
    return replace(exchange, questions=tuple(replace(question, answer=answer) for question, answer in pairs))


def test_a_gap_is_asked_once_ahead_of_other_questions_until_it_is_filled(state):
    exchange = VALUES.ask(state, Exchange(9, "attack", questions=(OWN,)), [(2, "armor"), (2, "armor")])
    assert [question.prompt for question in exchange.questions] == ["No. 2's armor?", OWN.prompt]
    assert exchange.data == {"gaps": [[2, "armor"]]}
    state.combatants[2].sheet = {"armor": 1}
    assert VALUES.review(state, exchange).questions == (OWN,)


def test_a_review_keeps_a_good_answer_and_refuses_a_bad_one(state):
    assert VALUES.review(state, answered(state, {2: "3"})).questions[0].answer == "3"
    with pytest.raises(Refusal, match="armor must be a whole number"):
        VALUES.review(state, answered(state, {2: "thick"}))


def test_an_answer_serves_all_of_a_kind_but_never_replaces_someones_own(state):
    system = SimpleNamespace(combatants=SimpleNamespace(maxima=lambda *_: {}))
    for edited in VALUES.remember(SimpleNamespace(state=state, system=system), answered(state, {2: "3", 3: "5"})):
        state.combatants[edited.who].sheet = edited.sheet
    assert [each.sheet.get("armor") for each in state.combatants.values()] == [None, 3, 5, 3]
