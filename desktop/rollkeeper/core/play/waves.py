"""Waves: NPCs of a planned scene who wait outside the battle until `bring` names them."""

from collections.abc import Mapping, Sequence

from rollkeeper.core.combatants import records
from rollkeeper.core.model.events import Logged, Recorded
from rollkeeper.core.model.state import State
from rollkeeper.core.play import roster, triggers
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.ruleset.words import quote

Member = tuple[str, str, Mapping[str, str]]  # These are the name, the side and the keys of `add`.


def waiting(state: State) -> list[str]:
    return list(state.records.get(records.WAVES, {}))


def awaited(state: State) -> list[str]:
    """Lists the name and side of each NPC who is still to come."""
    held = state.records.get(records.WAVES, {}).values()
    return [f"{name} {side}" for wave in held for name, side, _ in wave["members"]]


def line_for(name: str) -> str:
    return f"bring {quote(name)}"


def hold(context: Context, name: str, members: Sequence[Member], narration: Sequence[str]) -> Events:
    wave = {"members": [[each, side, dict(keys)] for each, side, keys in members], "narration": list(narration)}
    yield Recorded(records.WAVES, {**context.state.records.get(records.WAVES, {}), name: wave})


def bring(context: Context, name: str) -> Events:
    """Brings a wave in. One that the host brings early is no longer awaited by its trigger."""
    others = dict(context.state.records[records.WAVES])
    wave = others.pop(name)
    yield Recorded(records.WAVES, others or None)
    for number, trigger in reversed(list(enumerate(triggers.armed(context.state), 1))):
        if trigger.line == line_for(name):
            yield from triggers.disarm(context, number)
    for paragraph in wave["narration"]:
        yield Logged(paragraph, "narration")
    for member, side, keys in wave["members"]:
        yield from roster.add(context, member, side, keys)
