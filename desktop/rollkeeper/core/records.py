"""What the host keeps for the whole event: breaks, the group's progress, and how much the players are told."""

from dataclasses import dataclass
from typing import Literal, cast, get_args

from rollkeeper.core import names
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import Logged, Recorded
from rollkeeper.core.state import State
from rollkeeper.core.table import Events, Table

BREAK, _PROGRESS, _SECRECY = "break", "progress", "npc-health"
Secrecy = Literal["exact", "vague", "hidden"]
SECRECIES: tuple[Secrecy, ...] = get_args(Secrecy)


@dataclass(frozen=True, slots=True)
class Progress:
    title: str
    value: int
    goal: int

    def __str__(self) -> str:
        return f"{self.title}: {self.value} of {self.goal}"


def progress(state: State) -> Progress | None:
    return Progress(*state.records[_PROGRESS]) if _PROGRESS in state.records else None


def set_progress(table: Table, title: str, value: int, goal: int) -> Events:
    now = Progress(names.one_line(title)[:60] or "Progress", max(0, min(value, goal)), goal)
    yield Recorded(_PROGRESS, [now.title, now.value, now.goal])
    yield Logged(f"{now}{', complete' if now.value == goal else ''}.", "result")


def advance(table: Table, by: int) -> Events:
    if (now := progress(table.state)) is None:
        raise Refusal("There is no progress bar yet. `progress Ritual 10` begins one.")
    yield from set_progress(table, now.title, now.value + by, now.goal)


def take_back(table: Table, change: Recorded, before: State) -> Events:
    """A step of the progress bar, if it is still the same bar."""
    old, now = progress(before), progress(table.state)
    if change.key == _PROGRESS and change.value and old and now and old.title == now.title == change.value[0]:
        yield from advance(table, old.value - Progress(*change.value).value)


def drop_progress(table: Table) -> Events:
    yield Recorded(_PROGRESS, None)
    yield Logged("The progress bar is put away.")


def is_on_break(state: State) -> bool:
    return BREAK in state.records


def toggle_break(table: Table) -> Events:
    resuming = is_on_break(table.state)
    yield Recorded(BREAK, None if resuming else True)
    yield Logged("The break is over." if resuming else "A break: the turn timer is paused.")


def secrecy(state: State) -> Secrecy:
    return cast(Secrecy, state.records.get(_SECRECY, "exact"))


def set_secrecy(table: Table, value: str) -> Events:
    value = names.pick("setting", value, SECRECIES)
    yield Recorded(_SECRECY, value)
    yield Logged(f"In all that the players get, NPC health is {value}.")
