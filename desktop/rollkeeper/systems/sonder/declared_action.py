"""One use of an ability while it is being declared."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model import wording
from rollkeeper.core.model.data import Combatant, Exchange, Question, Roll
from rollkeeper.core.model.events import ExchangeSet, Logged
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.sonder import sheet
from rollkeeper.systems.sonder.loadout import Loadout
from rollkeeper.systems.sonder.rolls import Step
from rollkeeper.systems.sonder.tables import Ability


@dataclass
class Use(Payload):
    """What every exchange of Sonder's holds."""

    title: str
    action: str
    target: int | None


def parties(state: State, exchange: Exchange) -> tuple[Combatant, Combatant]:
    """Returns the actor and the target, who is the actor again if nobody was named."""
    actor, target = state.combatants[exchange.rolls[0].who], Use.of(exchange).target
    return actor, actor if target is None else state.combatants[target]


@dataclass(slots=True)
class DeclaredAction:
    """An ability, who uses it on whom, and what it has cost so far. Cancelling its exchange gives that back."""

    context: Context
    actor: Combatant
    ability: Ability
    target: Combatant | None
    options: dict[str, str]  # Each is taken out as it is read; any left over are refused.
    steps: tuple[Step, ...] = ()
    cost: Cost = field(default_factory=Cost)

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

    def set_fact(self, fact: str, value: object, about: Combatant | None = None) -> Events:
        return self.cost.set_fact(about or self.actor, fact, value)

    def blocks(self, key: str) -> int | None:
        return names.whole_number(self.options.pop(key), key, 0) if key in self.options else None

    def flag(self, key: str) -> bool:
        return names.yes_or_no(key, self.options.pop(key, "no"))

    def choice(self, key: str, choices: Iterable[str]) -> str | None:
        return names.pick(f"{key}= choice", self.options.pop(key), list(choices)) if key in self.options else None

    def say(self, text: str) -> Logged:
        return Logged(text, "result", (self.actor.id, *([self.target.id] if self.target else [])))

    def open(self, kind: str, title: str, asked: Iterable[Roll], *questions: Question, **more: object) -> Events:
        """Opens the exchange and announces it. `more` is the payload of that kind of exchange."""
        data = Use(wording.plain(title), self.ability.name, self.target.id if self.target else None).stored() | more
        exchange = Exchange(self.state.next_id, kind, tuple(asked), questions, data=data)
        yield ExchangeSet(self.cost.attached_to(exchange))
        yield Logged(f"{title}.", "action", tuple(roll.who for roll in exchange.rolls))
