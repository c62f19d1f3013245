from dataclasses import replace

import pytest

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Exchange, Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.kit.exchange_kinds import Kind, by_kind

ATTACK, REST = Exchange(1, "attack"), Exchange(2, "rest")
KINDS = {
    "attack": Kind(lambda *_: ["rolled"], lambda *_: Summary("An attack"), rule_on=lambda *_: ["ruled"]),
    "rest": Kind(lambda *_: ["rested"], lambda *_: Summary("A rest")),
}


def test_each_kind_gets_its_own_functions_between_the_shared_steps():
    exchanges = by_kind(KINDS, before=lambda *_: ["before"], after=lambda *_: ["after"])
    assert list(exchanges.resolve(None, REST)) == ["before", "rested", "after"]
    assert list(exchanges.rule_on(None, ATTACK, [])) == ["before", "ruled", "after"]
    assert exchanges.summarise(State(), ATTACK).title == "An attack"
    with pytest.raises(Refusal, match="not an attack"):
        list(exchanges.rule_on(None, REST, []))


def test_either_review_can_drop_an_exchange():
    assert by_kind(KINDS, review=lambda state, each: replace(each, aside=True)).review(State(), REST).aside
    assert by_kind(KINDS, review=lambda *_: None).review(State(), REST) is None
    assert by_kind(KINDS).review(State(), REST.with_rolls((Roll(9, "rest", 6),))) is None
