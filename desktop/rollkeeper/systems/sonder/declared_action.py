"""One use of an ability while it is being declared."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rollkeeper.core.combatants import meters
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange, Payment, Question, Roll
from rollkeeper.core.model.events import ExchangeSet, FactSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sonder import sheet
from rollkeeper.systems.sonder.loadout import Loadout
from rollkeeper.systems.sonder.rolls import Step
from rollkeeper.systems.sonder.tables import Ability


@dataclass(slots=True)
class DeclaredAction:
    """It keeps count of what it pays and notes, so that cancelling its exchange takes all of that back."""

    context: Context
    actor: Combatant
    ability: Ability
    target: Combatant | None
    options: dict[str, str]  # Each is taken out as it is read; any left over are refused.
    steps: tuple[Step, ...] = ()
    paid: list[Payment] = field(default_factory=list)
    facts_before: list[tuple[int, str, Any]] = field(default_factory=list)

    @property
    def state(self) -> State:
        return self.context.state

    @property
    def loadout(self) -> Loadout:
        return sheet.loadout(self.actor)

    @property
    def aimed_at(self) -> Combatant:
        if self.target is None:
            raise Refusal(f"{self.ability.name} needs a target.")
        return self.target

    def pay(self, meter: str) -> Events:
        self.paid.append(Payment(self.actor.id, meter, meters.room(self.actor, meter, -1)))
        yield from meters.change(self.actor, meter, -1)

    def note(self, fact: str, value: object, about: Combatant | None = None) -> Events:
        about = about or self.actor
        if about.facts.get(fact) != value:
            self.facts_before.append((about.id, fact, about.facts.get(fact)))
            yield FactSet(about.id, fact, value)

    def blocks(self, key: str) -> int | None:
        return names.whole_number(self.options.pop(key), key, 0) if key in self.options else None

    def flag(self, key: str) -> bool:
        return names.yes_or_no(key, self.options.pop(key, "no"))

    def choice(self, key: str, choices: Iterable[str]) -> str | None:
        return names.pick(f"{key}= choice", self.options.pop(key), list(choices)) if key in self.options else None

    def say(self, text: str) -> Logged:
        return Logged(text, "result", (self.actor.id, *([self.target.id] if self.target else [])))

    def open(
        self, kind: str, title: str, rolls: Iterable[Roll], data: dict[str, object], *questions: Question
    ) -> Events:
        data = {"title": title, "action": self.ability.name, "target": self.target and self.target.id, **data}
        paid, before = tuple(self.paid), tuple(self.facts_before)
        exchange = Exchange(
            self.state.next_id, kind, tuple(rolls), questions, paid=paid, data=data, facts_before=before
        )
        yield ExchangeSet(exchange)
        yield Logged(f"{title}.", "action", tuple(roll.who for roll in exchange.rolls))
