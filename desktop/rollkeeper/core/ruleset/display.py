"""What a system tells the window, so that no view needs to know its rules."""

from collections.abc import Callable
from dataclasses import field
from functools import lru_cache
from typing import Literal

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Combatant, Effect

ATTACK = "Attack"  # The name of the action behind `attack` and its short form.
Mood = Literal["plain", "good", "bad", "mended"]
TrackerStyle = Literal["health", "orbs", "uses", "pip"]


@plain_data
class Switch:
    """A house rule. The first value is the default."""

    name: str
    title: str
    ruling: str
    values: dict[str, str]  # Each value leads to what it means.
    number: str = ""  # If set, a number is a value too, and this is what it means.
    read: Callable[[str], str] | None = None  # If set, the value is lines of text, which this checks and tidies.
    gives_way: bool = False  # It came after the first release, so a prefix that it shares means the older rule.

    @property
    def default(self) -> str:
        return next(iter(self.values))


@plain_data
class Tracker:
    """A meter as the board shows it."""

    meter: str
    label: str
    value: int
    maximum: int
    style: TrackerStyle
    glyph: str = ""
    text: str = ""  # These few letters, such as `d8`, stand in place of the numbers.
    per_turn: bool = False  # Each turn refills it, as it does every pip.

    @staticmethod
    def of(
        combatant: Combatant,
        key: str,
        label: str,
        style: TrackerStyle,
        glyph: str = "",
        text: str = "",
        *,
        per_turn: bool = False,
    ) -> "Tracker":
        meter = combatant.meter(key)
        return _shared(key, label, meter.value, meter.maximum, style, glyph, text, per_turn or style == "pip")

    @property
    def reading(self) -> str:
        return self.text or (f"{self.value}/{self.maximum}" if self.maximum else "")


# Few trackers change in a step. One that is the very same is quick to make again, and to tell from a changed one.
_shared = lru_cache(maxsize=2048)(Tracker)


@plain_data
class Field:
    """Something to ask along with an action. Left blank, it is not given."""

    key: str
    label: str
    choices: tuple[str, ...] = ()  # With none, it is typed.
    required: bool = False
    giving_way: tuple[str, ...] = ()  # These choices came after the first release, and take no prefix from another.


@plain_data
class Offer:
    """Something that can be done just now, such as a reaction. Its fields join its line as `key=value`."""

    label: str
    glyph: str
    line: str
    tip: str = ""
    fields: tuple[Field, ...] = ()


@plain_data
class Face:
    text: str
    counts: bool = True
    mood: Mood = "plain"


@plain_data
class Action:
    name: str
    glyph: str
    text: str
    targeted: bool
    uses: int | None = None
    refusal: str | None = None
    on_sheet: bool = True
    fields: tuple[Field, ...] = ()
    spare: bool = False  # It can be taken after the turn's main action, as a bonus action can.
    reactive: bool = False  # It is not there to be picked: it is offered when its moment comes.
    rare: bool = False  # It is picked from a menu, to leave room for the targets.
    gives_way: bool = False  # It came after the first release, so a name or an older ability that fits comes first.


@plain_data
class Target:
    who: int
    refusal: str | None = None


@plain_data
class Chance:
    short: str  # It fits on a target's button.
    long: str


@plain_data
class OutcomeTable:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    lit: frozenset[int] = frozenset()


@plain_data
class Summary:
    """An exchange in words. `verdicts` and `moods` are by the index of the roll."""

    title: str
    outcome: str = ""
    verdicts: dict[int, str] = field(default_factory=dict)
    moods: dict[int, Mood] = field(default_factory=dict)
    table: OutcomeTable | None = None
    strikes: tuple[int, ...] = ()  # `hit` may name these.


@plain_data
class Reroll:
    """What someone can pay to roll again."""

    label: str
    left: int


@plain_data
class EffectPreset:
    """An effect that the host can hand out as a correction."""

    effect: Effect
    on_source: bool  # Its holder is its user, as with Stealth.


@plain_data
class Verdict:
    passed: bool | None  # It is None where no difficulty was named.
    score: str  # It is as short as `17`, for a list of forty.
    working: str  # It reads like `14 + 3 = 17 against 15`.

    def sentence(self, name: str, subject: str) -> str:
        verb = {True: " passes", False: " falls short on", None: "'s"}[self.passed]
        return f"{name}{verb} {subject}: {self.working}."


@plain_data
class Article:
    section: str
    title: str
    text: str
    ruling: str = ""  # It is the ruling's id, if this is ours and not the system's.
    glyph: str = ""

    def holds(self, query: str) -> bool:
        whole = names.unaccented(f"{self.section} {self.title} {self.text} {self.ruling}")
        return all(word in whole for word in names.unaccented(query).split())
