"""An encounter as `play --json` gives it."""

from typing import Any

from rollkeeper.core.combatants import effects
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import RuleSystem
from rollkeeper.core.turns import whose_turn


def report(state: State, system: RuleSystem) -> dict[str, Any]:
    waiting: dict[str, Any] = {}
    for _, _, roll in state.owed_rolls():
        waiting.setdefault(state.name(roll.who), {"for": roll.purpose, "mode": roll.mode, **system.dice.report(roll)})
    return {
        "round": state.round,
        "turn": actor.name if (actor := whose_turn.actor(state, system)) else None,
        "acting": [state.name(who) for who in state.acting],
        "to_act": [combatant.name for combatant in whose_turn.to_act(state, system)],
        "order": [state.name(who) for who in state.order],
        "waiting": waiting,
        "questions": [
            {"prompt": question.prompt, "kind": question.kind, "choices": list(question.choices)}
            for exchange in state.stack
            for question in exchange.questions
            if question.answer is None
        ],
        "combatants": {c.name: system.combatants.report(state, c) for c in state.combatants.values()},
        "effects": [
            {"name": e.name, "on": list(map(state.name, e.holders)), "ends": effects.when_it_ends(state, e)}
            for e in state.effects.values()
        ],
        "winner": whose_turn.winner(state, system),
    }
