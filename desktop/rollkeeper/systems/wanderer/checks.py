"""Skill checks. The die is not published: d20 + skill is our ruling (W-15)."""

from rollkeeper.core.display import Briefing
from rollkeeper.core.events import ExchangeSet, Logged
from rollkeeper.core.model import Exchange
from rollkeeper.core.state import State
from rollkeeper.core.table import Events, Table
from rollkeeper.systems.wanderer.rolls import Circumstances, d20

CHECK = "check"


def ask(table: Table, who: int, skill: str, difficulty: int | None) -> Events:
    state = table.state
    combatant = state.combatants[who]
    data = {"skill": skill, "bonus": combatant.sheet["skills"].get(skill, 0), "difficulty": difficulty}
    roll = d20(state, combatant, CHECK, Circumstances())
    exchange = Exchange(state.next_id, CHECK, (roll,), aside=True, data=data)
    yield ExchangeSet(exchange)
    yield Logged(f"{brief(state, exchange).title}.", "action", (who,))


def brief(state: State, exchange: Exchange) -> Briefing:
    [roll], data = exchange.rolls, exchange.data
    name, difficulty = state.name(roll.who), data["difficulty"]
    against = "" if difficulty is None else f" against {difficulty}"
    title = f"{name} tests {data['skill']} ({data['bonus']:+}){against}"
    if roll.kept is None:
        return Briefing(title)
    total = roll.kept + data["bonus"]
    working = f"{roll.kept} {'+' if data['bonus'] >= 0 else '−'} {abs(data['bonus'])} = {total}{against}"
    if difficulty is None:
        return Briefing(title, f"{name}'s {data['skill']}: {working}.")
    passed = total >= difficulty
    outcome = f"{name} {'passes' if passed else 'falls short on'} {data['skill']}: {working}."
    return Briefing(title, outcome, moods={0: "good" if passed else "bad"})


def resolve(table: Table, exchange: Exchange) -> Events:
    yield Logged(brief(table.state, exchange).outcome, "result", (exchange.rolls[0].who,))
