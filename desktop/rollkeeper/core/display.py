"""What a system tells the window, so that no view needs to know its rules."""

from dataclasses import dataclass, field
from typing import Literal

from rollkeeper.core.model import Combatant, Effect

Mood = Literal["plain", "good", "bad"]
TrackerStyle = Literal["health", "orbs", "uses"]


@dataclass(frozen=True, slots=True)
class Switch:
    """A house rule. The first value is the default."""

    name: str
    title: str
    ruling: str
    values: dict[str, str]  # To what each means.

    @property
    def default(self) -> str:
        return next(iter(self.values))


@dataclass(frozen=True, slots=True)
class Tracker:
    """A meter as the board shows it."""

    meter: str
    label: str
    value: int
    maximum: int
    style: TrackerStyle
    glyph: str = ""

    @staticmethod
    def of(combatant: Combatant, key: str, label: str, style: TrackerStyle, glyph: str = "") -> "Tracker":
        meter = combatant.meter(key)
        return Tracker(key, label, meter.value, meter.maximum, style, glyph)


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    glyph: str
    text: str
    targeted: bool
    uses: int | None = None
    refusal: str | None = None
    on_sheet: bool = True


@dataclass(frozen=True, slots=True)
class Target:
    who: int
    refusal: str | None = None


@dataclass(frozen=True, slots=True)
class OutcomeTable:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    lit: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Briefing:
    """An exchange in words. `verdicts` and `moods` are by the index of the roll."""

    title: str
    outcome: str = ""
    verdicts: dict[int, str] = field(default_factory=dict)
    moods: dict[int, Mood] = field(default_factory=dict)
    table: OutcomeTable | None = None
    strikes: tuple[int, ...] = ()  # Those whom `hit` may name.


@dataclass(frozen=True, slots=True)
class Reroll:
    """What someone can pay to roll again."""

    label: str
    left: int


@dataclass(frozen=True, slots=True)
class EffectPreset:
    """An effect that the host can hand out as a correction."""

    effect: Effect
    on_source: bool  # Its holder is its user, as with Stealth.
