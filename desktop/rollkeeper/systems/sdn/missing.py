"""Asking for a number that a sheet lacks at the moment when it is needed."""

from typing import NamedTuple

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Question
from rollkeeper.core.model.state import State
from rollkeeper.kit.missing_values import MissingValues
from rollkeeper.systems.sdn import sheet


class Gap(NamedTuple):
    who: int
    key: str


def _kind(combatant: Combatant) -> object:
    """Groups numbered NPCs, so that one answer serves Goon 1, Goon 2 and Goon 3."""
    stem, number = names.split_number(combatant.name)
    return combatant.id if combatant.is_player or number is None else (stem, combatant.side)


def _question(state: State, gap: Gap) -> Question:
    whose = names.listing((each.name for each in MISSING.served(state, gap)), most=3)
    return Question(f"{sheet.label_of(gap.key)} of {whose}?", "number")


MISSING: MissingValues[Gap] = MissingValues(
    key="wants",
    gap=Gap,
    question=_question,
    fill=lambda combatant, gap, answer: {**combatant.sheet, gap.key: sheet.read_number(gap.key, answer)},
    lacks=lambda combatant, gap: gap.key not in combatant.sheet,
    kind=_kind,
)
