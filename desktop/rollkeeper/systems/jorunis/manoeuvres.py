"""The host's own figures for manoeuvres (JOR-14). The rules name several, and give no figures."""

from typing import NamedTuple

from rollkeeper.core.common import names
from rollkeeper.core.model.events import Logged, Recorded
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Events

_RECORD = "manoeuvres"


class Manoeuvre(NamedTuple):
    name: str
    modifier: int = 0
    impact: int = 0
    attacks: int = 1


def recorded(state: State) -> list[Manoeuvre]:
    return [Manoeuvre(*each) for each in state.records.get(_RECORD, {}).values()]


def find(state: State, name: str) -> Manoeuvre:
    """Returns the figures for a name. One that was never recorded is only a word for the log."""
    return Manoeuvre(*state.records.get(_RECORD, {}).get(names.fold(names.one_line(name)), [name]))


def record(state: State, manoeuvre: Manoeuvre) -> Events:
    yield Recorded(_RECORD, {**state.records.get(_RECORD, {}), names.fold(manoeuvre.name): list(manoeuvre)})
    blows = ", two blows" if manoeuvre.attacks > 1 else ""
    yield Logged(f"Manoeuvre {manoeuvre.name}: {manoeuvre.modifier:+} to attack, {manoeuvre.impact:+} impact{blows}.")
