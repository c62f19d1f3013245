"""A made-up system with the shapes that Wanderer lacks, to hold the engine open for them."""

from dataclasses import replace

import pytest

from rollkeeper import systems
from rollkeeper.core import effects, initiative, meters
from rollkeeper.core.character import Character
from rollkeeper.core.display import Action, Briefing, Tracker
from rollkeeper.core.events import ExchangeSet
from rollkeeper.core.model import Effect, Exchange, Question, Rank, Roll
from rollkeeper.core.system import ATTACK, RuleSystem
from tests.support import Battle


class Toy(RuleSystem):
    """Pools of 3d6, initiative every round, two actions, wounds that the host is asked for, and a reaction."""

    key = title = "toy"
    character_type = Character
    checks = systems.load(systems.DEFAULT).checks
    problems = summary = export_sheet = adopt = share_data = from_share = targets = None

    def battle_sheet(self, character):
        return {}

    def amend_sheet(self, sheet, options):
        return dict(sheet)

    def maxima(self, state, combatant):
        return {"flesh": 3, "actions": 2}

    def is_down(self, combatant):
        return not combatant.meter("flesh").value

    def trackers(self, state, combatant):
        return [Tracker.of(combatant, "flesh", "Flesh", "health")]

    def report(self, state, combatant):
        return {"wounds": 3 - combatant.meter("flesh").value}

    def initiative_roll(self, state, combatant, *, tiebreak):
        return Roll(combatant.id, "initiative", 6, 1 if tiebreak else 2)

    def rank(self, state, combatant, roll):
        return Rank(0, None if roll.owed else sum(roll.dice))

    def has_action_left(self, combatant):
        return combatant.meter("actions").value > 0

    def round_began(self, table):
        return initiative.ask_everyone(table)

    def turn_began(self, table, combatant):
        return meters.fill(combatant, "actions")

    def actions(self, state, actor):
        return [Action(ATTACK, "sword", "", True), Action("Parry", "shield", "", False)]

    def act(self, table, actor, action, target, options):
        yield from meters.change(actor, "actions", -1)
        rolls, asked = (Roll(actor.id, "attack", 6, 3),), (Question("How many wounds?", "number"),)
        yield ExchangeSet(Exchange(table.state.next_id, "blow", rolls, asked, data={"target": target.id}))

    def react(self, table, actor, action, target, options):
        offer = Question("Riposte?", "choice", ("yes", "no"), default="no")
        yield ExchangeSet(Exchange(table.state.next_id, "parry", (Roll(actor.id, "parry", 6),), (offer,)))

    def resolve(self, table, exchange):
        who = exchange.rolls[0].who
        if exchange.kind == "parry":
            braced = Effect(0, "Braced", (who,), who, "turn-end")
            yield from effects.begin(table.state, replace(braced, turns=2))
        elif sum(die > 3 for die in exchange.rolls[0].dice) > 1:
            target = table.state.combatants[exchange.data["target"]]
            yield from meters.change(target, "flesh", -int(exchange.questions[0].answer))

    def brief(self, state, exchange):
        return Briefing(exchange.kind)


@pytest.fixture
def fight(monkeypatch):
    monkeypatch.setattr(systems, "load", lambda key: Toy())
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
