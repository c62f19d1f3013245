"""One attack on its way through the eight steps. It travels from exchange to exchange as their data."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from typing import Any

from rollkeeper.core.model import wording
from rollkeeper.core.model.data import Exchange, Payment, Question, Roll
from rollkeeper.core.model.events import ExchangeSet, Logged, Tone
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.model.state import State
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.jorunis.needs import MISSING, Need

# These are the kinds of exchange, in the order in which they can come.
WEAVE, ROLLS, OPEN_END, CHART, CONTEST = "weave", "attack", "open-end", "chart", "contest"
HIT, LOCATION, SIDE, IMPACT, INJURY, TOLL, EFFECT = "hit", "location", "side", "impact", "injury", "toll", "effect"

KNOCKBACK, TRIP, GRAPPLE, THROW = "Knockback", "Trip", "Grapple", "Throw"
_VERBS = {KNOCKBACK: "tries to knock", TRIP: "tries to trip", GRAPPLE: "grapples with", THROW: "tries to throw"}


@dataclass
class _AttackData(Payload):
    blow: dict[str, Any]


@dataclass(slots=True)
class Blow:
    # Every step has this same exchange id, so that striking any line of an attack from the log strikes it all.
    id: int
    attacker: int | None  # It is None for a wound that the host gives.
    target: int
    title: str = ""

    # These fields hold what was declared.
    action: str = ""
    weapon: str = ""
    skill: str = ""
    chart: str = ""
    aim: str = "body"
    side: str = ""
    kind: str = ""  # This is the class, such as edge.
    modifier: int = 0
    bonus: int = 0  # It is added to the impact.
    penalty: int = 0  # Weave tricks take this off the dysha's skill.
    effect: str = ""  # A dysha that does not injure has this instead.
    defence: str = ""
    defence_skill: str = ""
    defence_value: int | None = None
    defends_helpless: bool = False  # The host has overruled the Ignore of someone who is down.
    at_fallen: bool = False  # The target was down already, so P-6 does not withdraw the attack.

    # These fields hold what has come of it.
    attack_dice: list[int] = field(default_factory=list)
    defence_die: int = 0
    net: int | None = None
    location_die: int = 0
    rolled: int = 0  # This is the total of the hit's d6.
    value: int | None = None  # The host gives this for a class that is not the weapon's own.
    location: str = ""
    impact: int = 0
    ip: int = 0
    wound: str = ""  # This is the key of the wound.
    codes: list[list[Any]] = field(default_factory=list)  # Each is a code that is still to be rolled, with its d6.
    gives_advantage: bool = False
    cost: Cost = field(default_factory=Cost)  # It is stored as `paid` and `facts_before`.

    @staticmethod
    def of(exchange: Exchange) -> "Blow":
        stored = deepcopy(_AttackData.of(exchange).blow)
        paid = tuple(Payment(who, meter, -1) for who, meter in stored.pop("paid", ()))
        return Blow(cost=Cost(paid, tuple(map(tuple, stored.pop("facts_before", ())))), **stored)

    def into(self, exchange: Exchange) -> Exchange:
        """Stores the attack with lists for tuples, so that the exchange equals itself when it is read back."""
        stored = asdict(self)
        del stored["cost"]
        stored["paid"] = [[payment.who, payment.meter] for payment in self.cost.paid]
        stored["facts_before"] = [list(each) for each in self.cost.facts_before]
        return self.cost.attached_to(_AttackData(stored).into(exchange))

    @property
    def by(self) -> int:
        """Gives the attacker, for the steps that always have one."""
        assert self.attacker is not None
        return self.attacker

    @property
    def people(self) -> tuple[int, ...]:
        return (self.target,) if self.attacker is None else (self.attacker, self.target)

    def log_line(self, text: str, tone: Tone = "result") -> Logged:
        return Logged(text, tone, self.people)

    def title_start(self, state: State) -> str:
        target, verb = state.mention(self.target), _VERBS.get(self.action, "attacks")
        return target if self.attacker is None else f"{state.mention(self.attacker)} {verb} {target}"

    def marked_title(self, state: State) -> str:
        """Returns the title with its names marked. It stays as it was stored if someone has been renamed since."""
        start = self.title_start(state)
        return self.title.replace(wording.plain(start), start, 1)

    def ask_rolls(self, state: State, step: str, *rolls: Roll, needs: Sequence[Need] = ()) -> ExchangeSet:
        """Opens a step that asks for dice, for values that a sheet lacks, or for both."""
        return ExchangeSet(MISSING.ask(state, self.into(Exchange(self.id, step, rolls)), needs))

    def ask(self, state: State, step: str, question: Question) -> ExchangeSet:
        return ExchangeSet(MISSING.ask(state, self.into(Exchange(self.id, step, questions=(question,))), ()))
