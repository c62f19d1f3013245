"""One attack on its way through the eight steps. It travels from exchange to exchange as their data."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import asdict, dataclass, field

from rollkeeper.core.model.data import Exchange, Payment, Question, Roll
from rollkeeper.core.model.events import ExchangeSet, Logged, Tone
from rollkeeper.core.model.state import State
from rollkeeper.systems.jorunis.needs import Need

# The kinds of exchange, in the order in which they can come.
WEAVE, ROLLS, OPEN_END, CHART, CONTEST = "weave", "attack", "open-end", "chart", "contest"
HIT, LOCATION, SIDE, IMPACT, INJURY, TOLL, EFFECT = "hit", "location", "side", "impact", "injury", "toll", "effect"
STEPS = (WEAVE, ROLLS, OPEN_END, CHART, CONTEST, HIT, LOCATION, SIDE, IMPACT, INJURY, TOLL, EFFECT)

_LISTS_OF_TUPLES = ("codes", "paid", "facts_before")

KNOCKBACK, TRIP, GRAPPLE, THROW = "Knockback", "Trip", "Grapple", "Throw"


@dataclass(slots=True)
class Blow:
    # Every step has this same exchange id, so that striking any line of an attack from the log strikes it all.
    id: int
    attacker: int | None  # None for a wound that the host gives.
    target: int
    title: str

    # What was declared
    action: str = ""
    weapon: str = ""
    skill: str = ""
    chart: str = ""
    aim: str = "body"
    side: str = ""
    kind: str = ""  # The class.
    modifier: int = 0
    bonus: int = 0  # To impact.
    penalty: int = 0  # For weave tricks.
    effect: str = ""  # Of a dysha that does not injure.
    defence: str = ""
    defence_skill: str = ""
    defence_value: int | None = None
    defends_helpless: bool = False  # The host has overruled the Ignore of someone who is down.

    # What has come of it
    attack_dice: list[int] = field(default_factory=list)
    defence_die: int = 0
    net: int | None = None
    location_die: int = 0
    rolled: int = 0  # The hit's d6.
    value: int | None = None  # The host's, for a class that is not the weapon's own.
    location: str = ""
    impact: int = 0
    ip: int = 0
    wound: str = ""  # Its key.
    codes: list[tuple[str, int]] = field(default_factory=list)  # Still to be rolled, with their d6.
    gives_advantage: bool = False

    # What cancelling gives back
    paid: list[tuple[int, str]] = field(default_factory=list)
    facts_before: list[tuple[int, str, object]] = field(default_factory=list)

    @staticmethod
    def of(exchange: Exchange) -> "Blow":
        stored = deepcopy(exchange.data["blow"])
        return Blow(**stored | {key: list(map(tuple, stored[key])) for key in _LISTS_OF_TUPLES})

    @property
    def by(self) -> int:
        """The attacker, in the steps that always have one."""
        assert self.attacker is not None
        return self.attacker

    @property
    def people(self) -> tuple[int, ...]:
        return (self.target,) if self.attacker is None else (self.attacker, self.target)

    def told(self, text: str, tone: Tone = "result") -> Logged:
        return Logged(text, tone, self.people)

    def asking(
        self,
        state: State,
        step: str,
        rolls: Sequence[Roll] = (),
        needs: Sequence[Need] = (),
        question: Question | None = None,
    ) -> ExchangeSet:
        questions = (*(need.question(state) for need in needs), *([question] if question else []))
        stored = asdict(self)
        # As they will be read back from the journal, so that an exchange equals itself after a restart.
        stored |= {key: [list(each) for each in stored[key]] for key in _LISTS_OF_TUPLES}
        return ExchangeSet(
            Exchange(
                self.id,
                step,
                tuple(rolls),
                questions,
                paid=tuple(Payment(who, meter, -1) for who, meter in self.paid),
                data={"blow": stored, "needs": [list(need) for need in needs]},
                facts_before=tuple((who, fact, value) for who, fact, value in self.facts_before),
            )
        )


def answer_of(exchange: Exchange) -> str:
    """To the step's own question."""
    return exchange.questions[-1].answer or ""


def dice_of(exchange: Exchange) -> list[int]:
    return [roll.kept or 0 for roll in exchange.rolls]
