"""The host's own charts, as an encounter keeps them. None is published, so none comes with Rollkeeper."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.events import Logged, Recorded
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.jorunis.wounds import Injury

RECORD = "charts"
ATTACK, LOCATION, INJURY = "attack", "location", "injury"
MISS, HIT, HOLD = "miss", "hit", "hold"

# Rows are kept by kind of chart. Each is its key, its lowest and highest number (or None), then its answers.
Stored = Mapping[str, Sequence[Sequence[Any]]]


class AttackRow(NamedTuple):
    result: str
    dice: int
    note: str


def key_of(*parts: str) -> str:
    return ", ".join(parts)


@plain_data
class Charts:
    """Looks results up in the host's charts. A gap gives None, and the host is then asked."""

    stored: Stored

    @staticmethod
    def of(state: State) -> "Charts":
        return Charts(state.records.get(RECORD, {}))

    def _answers(self, kind: str, key: str, number: int) -> list[Any] | None:
        for own, low, high, *answers in self.stored.get(kind, ()):
            if own == key and (low is None or low <= number) and (high is None or number <= high):
                return answers
        return None

    def attack_row(self, chart: str, net: int) -> AttackRow | None:
        found = self._answers(ATTACK, chart, net)
        return AttackRow(*found) if found else None

    def attack_ranges(self, chart: str) -> list[tuple[int | None, int | None, AttackRow]]:
        return [(low, high, AttackRow(*rest)) for own, low, high, *rest in self.stored.get(ATTACK, ()) if own == chart]

    def location(self, aim: str, die: int) -> str | None:
        found = self._answers(LOCATION, aim, die)
        return str(found[0]) if found else None

    def injury(self, location: str, kind: str, impact: int) -> Injury | None:
        found = self._answers(INJURY, key_of(location, kind), impact)
        return Injury(found[0], Injury.read(found[1]).codes) if found else None

    def __str__(self) -> str:
        return names.listing(f"{kind} ({names.counted(len(rows), 'row')})" for kind, rows in self.stored.items())


def merged(old: Stored, new: Stored) -> dict[str, list[list[Any]]]:
    """New rows replace all the old ones with their key, so the melee and missile charts can come in two files."""
    found = {}
    for kind in (ATTACK, LOCATION, INJURY):
        keys = {row[0] for row in new.get(kind, ())}
        kept = [row for row in old.get(kind, ()) if row[0] not in keys]
        found[kind] = [list(row) for row in (*kept, *new.get(kind, ()))]
    return {kind: rows for kind, rows in found.items() if rows}


def load(context: Context, new: Stored) -> Events:
    yield Recorded(RECORD, merged(Charts.of(context.state).stored, new))
    yield Logged(f"The host's charts are loaded: {Charts(new)}.", secret=True)


def put_away(context: Context) -> Events:
    if RECORD not in context.state.records:
        raise Refusal("No charts are loaded.")
    yield Recorded(RECORD, None)
    yield Logged("The host's charts are put away, so Rollkeeper asks for each result.", secret=True)
