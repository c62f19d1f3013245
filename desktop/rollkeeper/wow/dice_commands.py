"""What a player types in the game to roll, and DiceMaster's dice notation."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Roll

MOST_DICE, MOST_SIDES = 10, 13_476
_NOTATION = re.compile(r"(?:/dice)?([0-9]{0,4})d([0-9]{1,9})([+-][0-9]{1,6})?")


@dataclass(frozen=True, slots=True)
class Notation:
    count: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def command(self) -> str:
        return f"/dice {self}"


def read(text: str) -> Notation:
    found = _NOTATION.fullmatch("".join(text.lower().replace("−", "-").split()))
    if found is None:
        raise Refusal(f'"{text.strip()[:20]}" is not dice. Write them as d20, 2d6 or 1d20+3.')
    notation = Notation(int(found[1] or 1), int(found[2]), int(found[3] or 0))
    if not 1 <= notation.count <= MOST_DICE:
        raise Refusal(f"DiceMaster rolls 1 to {MOST_DICE} dice at a time.")
    if not 2 <= notation.sides <= MOST_SIDES:
        raise Refusal(f"DiceMaster's dice have 2 to {MOST_SIDES:,} sides. For more, use /roll.")
    return notation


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
