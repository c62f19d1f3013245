"""The NPCs that the host has targeted in the game: their markers go onto the board."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.combatants import marks
from rollkeeper.core.common import names
from rollkeeper.core.model.data import FOES, Combatant
from rollkeeper.core.model.events import Recorded
from rollkeeper.core.model.state import State
from rollkeeper.core.play import roster
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.wow import link_copy
from rollkeeper.wow.link_copy import Target

_LAST = "link-target"  # This record holds the latest one taken, so that an overlap never undoes the host's change.


def new_in(state: State, text: str) -> list[Target]:
    last = tuple(state.records.get(_LAST, ()))
    return [target for target in link_copy.targets_in(text) if target.serial > last]


def _namesakes(state: State, name: str) -> list[Combatant]:
    """The game calls every gnoll Gnoll, where the board has Gnoll 1 and Gnoll 2."""
    npcs = (c for c in state.combatants.values() if not c.is_player)
    return [c for c in npcs if names.fold(name) in (names.fold(c.name), names.fold(names.split_number(c.name)[0]))]


def _mark(context: Context, target: Target) -> Events:
    state, marker = context.state, marks.MARKERS[target.marker - 1]
    found = [c for c in _namesakes(state, target.name) if not context.system.combatants.is_down(c)]
    if not found or any(state.marks_of(c.id).marker == marker for c in found):
        return
    # Only one unit in the game has each marker.
    for who in [who for who in state.combatants if state.marks_of(who).marker == marker]:
        yield from marks.change(context, who, replace(state.marks_of(who), marker=""))
    chosen = min(found, key=lambda c: (state.marks_of(c.id).hidden, bool(state.marks_of(c.id).marker))).id
    yield from marks.change(context, chosen, replace(state.marks_of(chosen), marker=marker))


def take(context: Context, targets: Sequence[Target]) -> Events:
    for target in targets:
        if target.marker:
            yield from _mark(context, target)
    if targets:
        yield Recorded(_LAST, list(max(target.serial for target in targets)))


def not_in_battle(state: State, targets: Sequence[Target]) -> list[Target]:
    """Lists one for each name and marker. They are only offered, as the host also targets guards and vendors."""
    unknown = [each for each in targets if not _namesakes(state, each.name)]
    marked = {each.marker: each for each in unknown if each.marker}
    named = {each.name for each in marked.values()}
    return [*marked.values(), *{each.name: each for each in unknown if each.name not in named}.values()]


def add(context: Context, targets: Sequence[Target]) -> Events:
    """Adds them as foes, with the sheets of the host's saved NPCs of those names."""
    saved = {names.fold(name): members for name, members in context.saved().items() if len(members) == 1}
    for target in targets:
        is_one_of_several = sum(each.name == target.name for each in targets) > 1
        name = target.name[: roster.LONGEST_NAME - len(" x1")] + (" x1" if is_one_of_several else "")
        if (known := saved.get(names.fold(target.name))) and not known[0].is_player:
            yield from roster.enter(context, replace(known[0], name=name))
        else:
            yield from roster.add(context, name, FOES)
        if target.marker:
            yield from _mark(context, target)
