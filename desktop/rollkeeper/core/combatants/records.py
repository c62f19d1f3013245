"""What the host keeps for the whole event: breaks, the group's progress, and how much the players are told."""

from typing import Literal, cast, get_args

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.events import Logged, Recorded
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events

BREAK, _PROGRESS, _SECRECY, _NPC_DICE = "break", "progress", "npc-health", "npc-dice"
TRIGGERS, WAVES, SCENE = "triggers", "waves", "scene"
Secrecy = Literal["exact", "vague", "hidden"]
SECRECIES: tuple[Secrecy, ...] = get_args(Secrecy)


@plain_data
class Progress:
    title: str
    value: int
    goal: int

    def __str__(self) -> str:
        return f"{self.title}: {self.value} of {self.goal}"


def progress(state: State) -> Progress | None:
    return Progress(*state.records[_PROGRESS]) if _PROGRESS in state.records else None


def set_progress(context: Context, title: str, value: int, goal: int) -> Events:
    now = Progress(names.one_line(title)[:60] or "Progress", max(0, min(value, goal)), goal)
    yield Recorded(_PROGRESS, [now.title, now.value, now.goal])
    yield Logged(f"{now}{', complete' if now.value == goal else ''}.", "result")


def advance(context: Context, by: int) -> Events:
    if (now := progress(context.state)) is None:
        raise Refusal("There is no progress bar yet. `progress Ritual 10` begins one.")
    yield from set_progress(context, now.title, now.value + by, now.goal)


def take_back(context: Context, change: Recorded, before: State) -> Events:
    """Takes back a step of the progress bar, if it is still the same bar."""
    old, now = progress(before), progress(context.state)
    if change.key == _PROGRESS and change.value and old and now and old.title == now.title == change.value[0]:
        yield from advance(context, old.value - Progress(*change.value).value)


def drop_progress(context: Context) -> Events:
    yield Recorded(_PROGRESS, None)
    yield Logged("The progress bar is put away.")


def is_on_break(state: State) -> bool:
    return BREAK in state.records


def toggle_break(context: Context) -> Events:
    resuming = is_on_break(context.state)
    yield Recorded(BREAK, None if resuming else True)
    yield Logged("The break is over." if resuming else "A break: the turn timer is paused.")


def secrecy(state: State) -> Secrecy:
    return cast(Secrecy, state.records.get(_SECRECY, "exact"))


def set_secrecy(context: Context, value: str) -> Events:
    value = names.pick("setting", value, SECRECIES)
    yield Recorded(_SECRECY, value)
    yield Logged(f"In all that the players get, NPC health is {value}.")


def app_rolls_for_npcs(state: State) -> bool:
    return _NPC_DICE in state.records


def set_npc_dice(context: Context, value: str) -> Events:
    by_app = names.pick("setting", value, ("app", "game")) == "app"
    yield Recorded(_NPC_DICE, True if by_app else None)
    yield Logged("Rollkeeper rolls the NPCs' dice at once." if by_app else "The host rolls for the NPCs.")
