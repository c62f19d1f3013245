"""What happened, as outcomes. Each kind is a stored format for good, so systems share these few."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from rollkeeper.core.model import Combatant, Effect, Exchange, Heard, Rank, Roll

Tone = Literal["round", "turn", "action", "dice", "result", "note", "overrule"]


@dataclass(slots=True)
class RuleSet:
    name: str
    value: str | None
    kind: Literal["rule"] = "rule"


@dataclass(slots=True)
class Joined:
    combatant: Combatant
    kind: Literal["joined"] = "joined"


@dataclass(slots=True)
class Left:
    who: int
    kind: Literal["left"] = "left"


@dataclass(slots=True)
class Edited:
    who: int
    name: str
    side: str
    sheet: dict[str, Any]
    kind: Literal["edited"] = "edited"


@dataclass(slots=True)
class MeterChanged:
    who: int
    meter: str
    by: int
    maximum_by: int = 0
    kind: Literal["meter"] = "meter"


@dataclass(slots=True)
class FactSet:
    """A value of None forgets the fact."""

    who: int
    fact: str
    value: Any
    kind: Literal["fact"] = "fact"


@dataclass(slots=True)
class Ranked:
    who: int
    rank: Rank | None
    kind: Literal["ranked"] = "ranked"


@dataclass(slots=True)
class OrderSet:
    order: tuple[int, ...]
    kind: Literal["order"] = "order"


@dataclass(slots=True)
class TurnSet:
    who: int | None
    round: int
    kind: Literal["turn"] = "turn"


@dataclass(slots=True)
class EffectSet:
    effect: Effect
    kind: Literal["effect"] = "effect"


@dataclass(slots=True)
class EffectEnded:
    effect: int
    kind: Literal["effect-ended"] = "effect-ended"


@dataclass(slots=True)
class ExchangeSet:
    exchange: Exchange
    kind: Literal["exchange"] = "exchange"


@dataclass(slots=True)
class RollSet:
    exchange: int
    index: int
    roll: Roll
    kind: Literal["roll"] = "roll"


@dataclass(slots=True)
class ExchangeClosed:
    exchange: int
    kind: Literal["exchange-closed"] = "exchange-closed"


@dataclass(slots=True)
class Resolved:
    """Ends a resolution. `reversal` takes it back, should a re-roll come straight after."""

    exchange: Exchange
    reversal: "tuple[Event, ...]"
    kind: Literal["resolved"] = "resolved"


@dataclass(slots=True)
class TraySet:
    tray: tuple[Heard, ...]
    kind: Literal["tray"] = "tray"


@dataclass(slots=True)
class ChatRead:
    """Fingerprints of the rolls in a paste, by which an overlapping paste is recognised."""

    marks: tuple[str, ...]
    kind: Literal["chat"] = "chat"


@dataclass(slots=True)
class Logged:
    text: str
    tone: Tone = "note"
    about: tuple[int, ...] = ()
    kind: Literal["log"] = "log"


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
    | EffectSet
    | EffectEnded
    | ExchangeSet
    | RollSet
    | ExchangeClosed
    | Resolved
    | TraySet
    | ChatRead
    | Logged,
    Field(discriminator="kind"),
]
