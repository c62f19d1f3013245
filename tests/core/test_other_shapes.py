"""A made-up system with the shapes that Wanderer lacks, to hold the engine open for them."""

from dataclasses import replace

import pytest

from rollkeeper import systems
from rollkeeper.core.combatants import effects, meters
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import Effect, Exchange, Question, Rank, Roll
from rollkeeper.core.model.events import ExchangeSet
from rollkeeper.core.ruleset.display import Action, Summary, Tracker
from rollkeeper.core.ruleset.system import ATTACK, Actions, Characters, Combatants, Exchanges, RuleSystem, Turns
from rollkeeper.core.turns import initiative
from tests.support import Battle


def _battle_sheet(character):
    return {}


def _amend_sheet(sheet, options):
    return dict(sheet)


def _maxima(state, combatant):
    return {"flesh": 3, "actions": 2}


def _is_down(combatant):
    return not combatant.meter("flesh").value


def _trackers(state, combatant):
    return [Tracker.of(combatant, "flesh", "Flesh", "health")]


def _report(state, combatant):
    return {"wounds": 3 - combatant.meter("flesh").value}


def _initiative_roll(state, combatant, tiebreak):
    return Roll(combatant.id, "initiative", 6, 1 if tiebreak else 2)


def _rank(state, combatant, roll):
    return Rank(0, None if roll.owed else sum(roll.dice))


def _has_action_left(combatant):
    return combatant.meter("actions").value > 0


def _actions(state, actor):
    return [Action(ATTACK, "sword", "", True), Action("Parry", "shield", "", False)]


def _act(context, actor, action, target, options):
    yield from meters.change(actor, "actions", -1)
    rolls, asked = (Roll(actor.id, "attack", 6, 3),), (Question("How many wounds?", "number"),)
    yield ExchangeSet(Exchange(context.state.next_id, "blow", rolls, asked, data={"target": target.id}))


def _react(context, actor, action, target, options):
    offer = Question("Riposte?", "choice", ("yes", "no"), default="no")
    yield ExchangeSet(Exchange(context.state.next_id, "parry", (Roll(actor.id, "parry", 6),), (offer,)))


def _resolve(context, exchange):
    who = exchange.rolls[0].who
    if exchange.kind == "parry":
        braced = Effect(0, "Braced", (who,), who, "turn-end")
        yield from effects.begin(context.state, replace(braced, turns=2))
    elif sum(die > 3 for die in exchange.rolls[0].dice) > 1:
        target = context.state.combatants[exchange.data["target"]]
        yield from meters.change(target, "flesh", -int(exchange.questions[0].answer))


def _brief(state, exchange):
    return Summary(exchange.kind)


SYSTEM: RuleSystem = RuleSystem(
    key="toy",
    title="toy",
    checks=systems.load(systems.DEFAULT).checks,
    panel=None,
    characters=Characters(
        model=Character,
        problems=None,
        summary=None,
        export_sheet=None,
        adopt=None,
        share_data=None,
        from_share=None,
        battle_sheet=_battle_sheet,
    ),
    combatants=Combatants(
        amend_sheet=_amend_sheet,
        maxima=_maxima,
        is_down=_is_down,
        trackers=_trackers,
        report=_report,
    ),
    turns=Turns(
        initiative_roll=_initiative_roll,
        rank=_rank,
        has_action_left=_has_action_left,
        round_began=initiative.ask_everyone,
        meters=("actions",),
    ),
    actions=Actions(
        targets=None,
        available=_actions,
        act=_act,
        react=_react,
    ),
    exchanges=Exchanges(
        resolve=_resolve,
        summarise=_brief,
    ),
)


@pytest.fixture
def fight(monkeypatch):
    monkeypatch.setattr(systems, "load", lambda key: SYSTEM)
    made = Battle(system="toy")
    yield made("add A party", "add B foes", "start", "roll A 6 6", "roll B 1 2", "resolve")
    made.close()


def test_a_pool_a_question_and_a_reaction_that_interrupts(fight):
    fight("attack B", "roll A 4 5 1")
    assert "How many wounds?" in fight.refused("resolve")
    assert "whole number" in fight.refused("answer lots")
    fight("answer 2", "react B parry")
    assert "B (parry)" in fight.refused("resolve")
    assert [question["prompt"] for question in fight.json["questions"]] == ["Riposte?"]
    assert fight("roll B 3", "resolve").of("B") == {"wounds": 0}
    assert fight("resolve").of("B") == {"wounds": 2}


def test_two_actions_and_initiative_every_round(fight):
    assert fight("b", "cancel", "b", "cancel").turn == (1, "A")
    assert fight("a", "cancel").turn == (1, "B")
    assert (fight("next").turn, list(fight.modes)) == ((2, None), ["A", "B"])
    assert fight("roll A 1 1", "roll B 2 2", "resolve").turn == (2, "B")


def test_an_effect_that_ends_as_a_later_turn_finishes(fight):
    fight("react A parry", "roll A 1", "resolve", "next", "next", "roll A 6 6", "roll B 1 1", "resolve")
    assert fight.effects == {"Braced": ["A"]}
    assert fight("next").effects == {}
