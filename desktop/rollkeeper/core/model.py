"""The plain data that a battle is made of. Events embed these classes, so field names are a stored format."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

PARTY, FOES = "party", "foes"

Mode = Literal["normal", "advantage", "disadvantage"]
Boundary = Literal["turn-start", "turn-end", "round-end"]
# How dice make a result: one is kept; they are added, so a total will do; or each must be known.
Tally = Literal["kept", "sum", "each"]


@dataclass(frozen=True, slots=True)
class Meter:
    """Anything counted between zero and a maximum: HP, uses, actions, the steps of a shrinking die."""

    value: int
    maximum: int


EMPTY_METER = Meter(0, 0)


@dataclass(frozen=True, slots=True)
class Rank:
    """A place in initiative, highest first, field by field. `score` is None for one who did not roll."""

    tier: int
    score: int | None
    tiebreaks: tuple[int, ...] = ()


@dataclass(slots=True)
class Combatant:
    id: int
    name: str
    side: str
    sheet: dict[str, Any]  # The system's own data. Replaced whole, never edited in place.
    meters: dict[str, Meter] = field(default_factory=dict)
    realm: str = ""
    rank: Rank | None = None
    facts: dict[str, Any] = field(default_factory=dict)  # What a system remembers until the next battle.

    @property
    def is_player(self) -> bool:
        return self.side == PARTY

    def meter(self, key: str) -> Meter:
        return self.meters.get(key, EMPTY_METER)

    def copy(self) -> "Combatant":
        meters, facts = dict(self.meters), dict(self.facts)
        return Combatant(self.id, self.name, self.side, self.sheet, meters, self.realm, self.rank, facts)


@dataclass(frozen=True, slots=True)
class Marks:
    """What the host keeps about a combatant, whatever the rules. They outlast the combatant's stay."""

    hidden: bool = False
    away: bool = False
    marker: str = ""
    note: str = ""
    flag: str = ""  # What is wrong with, or unknown about, the build.


NO_MARKS = Marks()


@dataclass(frozen=True, slots=True)
class Effect:
    """Lasts until `turns` boundaries of the kind `ends` have passed, those of turns being `source`'s."""

    id: int
    name: str
    holders: tuple[int, ...]
    source: int | None = None
    ends: Boundary | None = None
    turns: int = 1
    ends_when_down: bool = False
    tags: tuple[str, ...] = ()  # What it does, in the system's own words.
    glyph: str = ""  # For one that the system does not know.


@dataclass(frozen=True, slots=True)
class Roll:
    """Dice that someone owes, and those that have come in."""

    who: int
    purpose: str
    sides: int
    count: int = 1
    mode: Mode = "normal"
    why: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    result: int | None = None  # Given in place of the dice.
    replaced: tuple[int, ...] = ()  # Earlier results, since re-rolled.
    overridden: bool = False  # The host chose the mode.
    locked: bool = False  # Part of its exchange is already applied.
    from_chat: bool = False
    pool: bool = False  # Every die counts, and `result` is a number of successes.
    unsized: bool = False  # Nobody has said how many dice the pool has, so it takes as many as come.
    data: dict[str, Any] = field(default_factory=dict)  # The system's own, as JSON values.
    tally: Tally = "kept"
    sizes: tuple[int, ...] = ()  # Of each die, where they differ. Reordered to match dice that come from chat.

    @property
    def die_sizes(self) -> tuple[int, ...]:
        return self.sizes or (self.sides,) * self.count

    @property
    def owed_sizes(self) -> tuple[int, ...]:
        return self.die_sizes[len(self.dice) :] if self.owed else ()

    @property
    def owed(self) -> int:
        if self.result is not None:
            return 0
        return int(not self.dice) if self.unsized else self.count - len(self.dice)

    @property
    def kept(self) -> int | None:
        """The die that counts, or the sum, once the roll is whole."""
        if self.result is not None or self.owed or not self.dice:
            return self.result
        if self.tally != "kept":
            return sum(self.dice)
        return min(self.dice) if self.mode == "disadvantage" else max(self.dice)


@dataclass(frozen=True, slots=True)
class Question:
    """A value that only a person can give. With a `default` it is an offer, which may go unanswered."""

    prompt: str
    kind: Literal["number", "choice", "text"]
    choices: tuple[str, ...] = ()
    default: str | None = None
    answer: str | None = None

    @property
    def owed(self) -> bool:
        return self.answer is None and self.default is None


@dataclass(frozen=True, slots=True)
class Payment:
    """A change to a meter that cancelling its exchange takes back."""

    who: int
    meter: str
    by: int


@dataclass(frozen=True, slots=True)
class Exchange:
    """An open request for dice and answers."""

    id: int
    kind: str
    rolls: tuple[Roll, ...] = ()
    questions: tuple[Question, ...] = ()
    aside: bool = False  # Play can go on while it waits.
    shared: int | None = None  # If set, the rolls after this many can be applied one by one.
    paid: tuple[Payment, ...] = ()
    data: dict[str, Any] = field(default_factory=dict)  # The system's own, as JSON values.
    facts_before: tuple[tuple[int, str, Any], ...] = ()  # Who, which fact and its value, for cancelling.

    @property
    def complete(self) -> bool:
        return not any(roll.owed for roll in self.rolls) and not any(q.owed for q in self.questions)

    @property
    def partly_ready(self) -> bool:
        """Whether some rolls could be applied without waiting for the rest."""
        if self.shared is None or any(roll.owed for roll in self.rolls[: self.shared]):
            return False
        return any(not roll.owed for roll in self.rolls[self.shared :])

    def with_roll(self, index: int, roll: Roll) -> "Exchange":
        return replace(self, rolls=(*self.rolls[:index], roll, *self.rolls[index + 1 :]))


@dataclass(frozen=True, slots=True)
class Heard:
    """A die read from chat that no request has taken yet."""

    id: int
    roller: str
    value: int
    low: int
    high: int
    doubt: str = ""
    early: bool = False  # It came after this turn's action, so it may belong to the next turn.
    stale: bool = False  # Its turn is over: only the host can put it to use.
    realm: str = ""
    pool: str = ""  # For a whole pool on one line: what it was rolled for, and its dice.
    dice: tuple[int, ...] = ()

    @property
    def shown(self) -> str:
        return f"{self.pool} {list(self.dice)}" if self.pool else str(self.value)
