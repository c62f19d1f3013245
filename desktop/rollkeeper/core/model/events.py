"""What happened, as outcomes. Each kind is a stored format for good, so systems share these few."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model import wording
from rollkeeper.core.model.data import (
    ChatDie,
    Combatant,
    Declaration,
    Effect,
    Exchange,
    Marks,
    Rank,
    Roll,
    RoundProgress,
)

Tone = Literal["round", "turn", "action", "dice", "result", "note", "overrule", "narration"]
Feat = Literal["hit", "heal", "critical"]


@plain_data
class RuleSet:
    name: str
    value: str | None
    kind: Literal["rule"] = "rule"


@plain_data
class Joined:
    combatant: Combatant
    kind: Literal["joined"] = "joined"


@plain_data
class Left:
    who: int
    kind: Literal["left"] = "left"


@plain_data
class Edited:
    who: int
    name: str
    side: str
    sheet: dict[str, Any]
    kind: Literal["edited"] = "edited"


@plain_data
class MeterChanged:
    who: int
    meter: str
    by: int
    maximum_by: int = 0
    kind: Literal["meter"] = "meter"


@plain_data
class FactSet:
    """Sets something that a system remembers about a combatant. A value of None forgets it."""

    who: int
    fact: str
    value: Any
    kind: Literal["fact"] = "fact"


@plain_data
class Ranked:
    who: int
    rank: Rank | None
    kind: Literal["ranked"] = "ranked"


@plain_data
class OrderSet:
    order: tuple[int, ...]
    kind: Literal["order"] = "order"


@plain_data
class TurnSet:
    who: int | None
    round: int
    kind: Literal["turn"] = "turn"


@plain_data
class ProgressSet:
    progress: RoundProgress | None
    kind: Literal["progress"] = "progress"


@plain_data
class Declared:
    """Sets all that one combatant has declared in this turn or phase."""

    who: int
    declarations: tuple[Declaration, ...]
    kind: Literal["declared"] = "declared"


@plain_data
class EffectSet:
    effect: Effect
    kind: Literal["effect"] = "effect"


@plain_data
class EffectEnded:
    effect: int
    kind: Literal["effect-ended"] = "effect-ended"


@plain_data
class ExchangeSet:
    exchange: Exchange
    kind: Literal["exchange"] = "exchange"


@plain_data
class RollSet:
    exchange: int
    index: int
    roll: Roll
    by_app: bool = False  # Rollkeeper threw these dice, so nobody has seen them in chat.
    kind: Literal["roll"] = "roll"


@plain_data
class ExchangeClosed:
    exchange: int
    kind: Literal["exchange-closed"] = "exchange-closed"


@plain_data
class Resolved:
    """Ends a resolution. `reversal` takes it back, should a re-roll come straight after."""

    exchange: Exchange
    reversal: "tuple[Event, ...]"
    kind: Literal["resolved"] = "resolved"


@plain_data
class TraySet:
    tray: tuple[ChatDie, ...]
    kind: Literal["tray"] = "tray"


@plain_data
class ChatRead:
    """Fingerprints of the rolls in a paste, by which an overlapping paste is recognised."""

    marks: tuple[str, ...]
    lines: tuple[str, ...] = ()  # In a phase, speech has fingerprints too. The words themselves are never kept.
    kind: Literal["chat"] = "chat"


@plain_data
class Marked:
    who: int
    marks: Marks
    kind: Literal["marked"] = "marked"


@plain_data
class Recorded:
    """Something about the encounter as a whole, which a new battle keeps. A value of None forgets it."""

    key: str
    value: Any
    kind: Literal["record"] = "record"


@plain_data
class Tallied:
    """Counts a hit, a heal or a critical for the recap."""

    who: int
    feat: Feat
    count: int = 1
    kind: Literal["tally"] = "tally"


@dataclass(slots=True)
class Logged:
    """A line of the log. It follows the events that it tells of, and striking it from the log reverses those."""

    text: str
    tone: Tone = "note"
    about: tuple[int, ...] = ()
    health: float | None = None  # If the text gives away the health of the first in `about`, this share is left.
    guarded: str = ""  # In an old line that tells the health of several, this is the text without the NPCs'.
    secret: bool = False  # Only the host may read it.
    retracts: bool = False  # It takes back the last result.
    parts: tuple[str | wording.Phrase, ...] = ()  # They repeat the text with who is meant. Old lines have none.
    kind: Literal["log"] = "log"

    def __post_init__(self) -> None:
        if wording.is_marked(self.text):
            self.parts, self.text = wording.parts_of(self.text), wording.plain(self.text)


Event = Annotated[
    RuleSet
    | Joined
    | Left
    | Edited
    | MeterChanged
    | FactSet
    | Ranked
    | OrderSet
    | TurnSet
    | ProgressSet
    | Declared
    | EffectSet
    | EffectEnded
    | ExchangeSet
    | RollSet
    | ExchangeClosed
    | Resolved
    | TraySet
    | ChatRead
    | Marked
    | Recorded
    | Tallied
    | Logged,
    Field(discriminator="kind"),
]
