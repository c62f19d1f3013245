"""Puts an action's targets in the order in which they are offered, with one entry for each mob."""

from collections.abc import Sequence

from rollkeeper.core.combatants import mobs
from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.projections.board import Board
from rollkeeper.core.ruleset.display import Target
from rollkeeper.core.ruleset.system import RuleSystem


@plain_data
class ListedTarget:
    who: int  # For a mob, this is the member who would be hit.
    name: str
    health: str
    refusal: str | None
    is_mob: bool


def listed(
    state: State, system: RuleSystem, board: Board, actor: Combatant, targets: Sequence[Target]
) -> list[ListedTarget]:
    """Puts legal targets first, and enemies before allies. Within those they go by name, so that they stay put."""
    refusals, found = {target.who: target.refusal for target in targets}, []
    for row in board.grouped():
        if offered := [each.who for each in row.members or (row,) if each.who in refusals]:
            who = mobs.most_hurt(state, system, [each for each in offered if not refusals[each]] or offered)
            place = (refusals[who] is not None, row.side == actor.side, names.alphabetical(row.name))
            found.append((place, ListedTarget(who, row.name, row.health, refusals[who], bool(row.members))))
    return [target for _, target in sorted(found, key=lambda pair: pair[0])]
