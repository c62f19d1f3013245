"""What a player types in the game to roll."""

from dataclasses import replace
from itertools import groupby

from rollkeeper.core.common.notation import MOST_DICE, MOST_SIDES, Notation, read
from rollkeeper.core.model.data import Roll

__all__ = ["commands", "read"]


def commands(roll: Roll, bonus: int, *, dicemaster: bool) -> list[str]:
    """Returns the chat lines to type for a roll, as few as the add-on's limits allow."""
    sizes = roll.die_sizes
    if not dicemaster or max(sizes, default=0) > MOST_SIDES:
        return ["/roll" if sides == 100 else f"/roll {sides}" for sides in sizes]
    dice: list[Notation] = []
    for sides, alike in groupby(sizes):
        count = len(list(alike))
        dice += [Notation(min(left, MOST_DICE), sides) for left in range(count, 0, -MOST_DICE)]
    # The add-on would add a bonus to the sum of two dice, of which only one counts.
    if len(sizes) == 1 or (dice and roll.tally != "kept"):
        dice[-1] = replace(dice[-1], bonus=bonus)
    return [each.command for each in dice]
