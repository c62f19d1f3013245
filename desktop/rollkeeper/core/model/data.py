"""The plain data that a battle is made of. Events embed these classes, so field names are a stored format."""

from dataclasses import dataclass, field
from typing import Any, Literal

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model import wording

PARTY, FOES = "party", "foes"
LARGEST_POOL = 100  # No roll has more dice.
ANNOUNCED = "announced"  # Call warns the raid of an effect that has this tag.

Mode = Literal["normal", "advantage", "disadvantage"]
Boundary = Literal["turn-start", "turn-end", "round-end"]
# Dice make a result in three ways: one is kept, they are added so that a total will do, or each must be known.
Tally = Literal["kept", "sum", "each"]


@plain_data
class Meter:
    """Anything counted between zero and a maximum: HP, uses, actions, the steps of a shrinking die."""

    value: int
    maximum: int


EMPTY_METER = Meter(0, 0)


@plain_data
class Rank:
    """A place in initiative, highest first, field by field. `score` is None for one who did not roll."""

    tier: int
    score: int | None
    tiebreaks: tuple[int, ...] = ()


@plain_data
class RoundProgress:
    """How far a round has got. Upkeep happens once a round, however often the host gives a turn again."""

    done: frozenset[int] = frozenset()  # These have had their turn, or have been passed over.
    paused: frozenset[int] = frozenset()  # These began their turn and let someone else go first.
    begun: frozenset[int] = frozenset()  # The start of a turn has been counted for these.
    ended: frozenset[int] = frozenset()  # The end of a turn has been counted for these.
    number: int = 0  # This many turns or phases have begun in the round.
    phases: str = ""  # It names the mode, if allies act together in this round.
    acting: tuple[int, ...] = ()  # These share the current phase.


@plain_data
class Declaration:
    """An action that someone has taken in this turn or phase, or one that was read from chat and has not happened."""

    action: str
    target: int | None = None
    status: Literal["made", "proposed", "refused"] = "made"
    exchange: int | None = None  # The action opened this exchange.
    why: str = ""  # It says why the action is only proposed, or why the rules refuse it.
    options: dict[str, str] = field(default_factory=dict)
    at_mob: bool = False  # Any member of the target's mob will do.
    is_hostile: bool = False
    dice: tuple[int, ...] = ()  # A proposal keeps the dice, or the typed result, of an attack that was withdrawn.
    result: int | None = None


@dataclass(slots=True)
class Combatant:
    id: int
    name: str
    side: str
    sheet: dict[str, Any]  # This is the system's own data. It is replaced whole, never edited in place.
    meters: dict[str, Meter] = field(default_factory=dict)
    realm: str = ""
    rank: Rank | None = None
    facts: dict[str, Any] = field(default_factory=dict)  # A system remembers these until the next battle.
    player: bool | None = None  # It repeats `Marks.player`, so that a rule need not look that up.

    @property
    def is_player(self) -> bool:
        return self.side == PARTY if self.player is None else self.player

    @property
    def mention(self) -> str:
        """The name as it is written into a line of the log, so that the line knows who is meant."""
        return wording.marked("name", self.name, self.id)

    def meter(self, key: str) -> Meter:
        return self.meters.get(key, EMPTY_METER)

    def copy(self) -> "Combatant":
        meters, facts = dict(self.meters), dict(self.facts)
        return Combatant(self.id, self.name, self.side, self.sheet, meters, self.realm, self.rank, facts, self.player)


@plain_data
class Marks:
    """What the host keeps about a combatant, whatever the rules. They outlast the combatant's stay."""

    hidden: bool = False
    away: bool = False
    marker: str = ""
    note: str = ""
    flag: str = ""  # It says what is wrong with, or unknown about, the build.
    mob: str = ""  # It is the name that the members of a mob share.
    player: bool | None = None  # Where it is None, those on the party's side are the players.


NO_MARKS = Marks()


@plain_data
class Effect:
    """Something that lasts until `turns` boundaries of the kind `ends` have passed. Only `source`'s turns count."""

    id: int
    name: str
    holders: tuple[int, ...]
    source: int | None = None
    ends: Boundary | None = None
    turns: int = 1
    ends_when_down: bool = False
    tags: tuple[str, ...] = ()  # They say what it does, in the system's own words.
    glyph: str = ""  # Only an effect that the system does not know needs one.


@plain_data
class Roll:
    """Dice that someone owes, and those that have come in."""

    who: int
    purpose: str
    sides: int
    count: int = 1
    mode: Mode = "normal"
    why: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    result: int | None = None  # It is given in place of the dice.
    replaced: tuple[int, ...] = ()  # These earlier results have been rolled again.
    overridden: bool = False  # The host chose the mode.
    locked: bool = False  # Part of its exchange is already applied.
    from_chat: bool = False
    pool: bool = False  # Every die counts, and `result` is a number of successes.
    unsized: bool = False  # Nobody has said how many dice the pool has, so it takes as many as come.
    data: dict[str, Any] = field(default_factory=dict)  # A system keeps its own `Payload` here.
    tally: Tally = "kept"
    sizes: tuple[int, ...] = ()  # They are given where the dice differ, and are reordered to match dice from chat.

    @property
    def die_sizes(self) -> tuple[int, ...]:
        return self.sizes or (self.sides,) * self.count

    def with_dice(self, dice: tuple[int, ...]) -> "Roll":
        """Does what `replace` would, at a tenth of the cost."""
        return Roll(
            self.who, self.purpose, self.sides, self.count, self.mode, self.why, dice, self.result, self.replaced,
            self.overridden, self.locked, self.from_chat, self.pool, self.unsized, self.data, self.tally, self.sizes,
        )  # fmt: skip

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
        dice = self.dice
        if self.result is not None or not dice or (len(dice) < self.count and not self.unsized):
            return self.result
        if len(dice) == 1:
            return dice[0]
        return sum(dice) if self.tally != "kept" else min(dice) if self.mode == "disadvantage" else max(dice)


@plain_data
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


@plain_data
class Payment:
    """A change to a meter that cancelling its exchange takes back."""

    who: int
    meter: str
    by: int


@plain_data
class Exchange:
    """An open request for dice and answers."""

    id: int
    kind: str
    rolls: tuple[Roll, ...] = ()
    questions: tuple[Question, ...] = ()
    aside: bool = False  # Play can go on while it waits.
    shared: int | None = None  # If set, the rolls after this many can be applied one by one.
    paid: tuple[Payment, ...] = ()
    data: dict[str, Any] = field(default_factory=dict)  # A system keeps its own `Payload` here.
    facts_before: tuple[tuple[int, str, Any], ...] = ()  # Cancelling puts these facts back.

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
        return self.with_rolls((*self.rolls[:index], roll, *self.rolls[index + 1 :]))

    def with_cost(self, paid: tuple[Payment, ...], facts_before: tuple[tuple[int, str, Any], ...]) -> "Exchange":
        return Exchange(
            self.id, self.kind, self.rolls, self.questions, self.aside, self.shared, paid, self.data, facts_before
        )

    def with_rolls(self, rolls: tuple[Roll, ...]) -> "Exchange":
        return Exchange(
            self.id, self.kind, rolls, self.questions, self.aside, self.shared, self.paid, self.data, self.facts_before
        )


@plain_data
class ChatDie:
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
    pool: str = ""  # For a whole pool on one line, this is what it was rolled for.
    dice: tuple[int, ...] = ()
    skill: str = ""  # DiceMaster says that the die was rolled for this, and added `bonus` to it.
    bonus: int | None = None

    @property
    def shown(self) -> str:
        return f"{self.pool} {list(self.dice)}" if self.pool else str(self.value)
