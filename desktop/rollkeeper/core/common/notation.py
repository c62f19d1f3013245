"""DiceMaster's dice notation, such as 2d6+1, within the add-on's limits."""

import re

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data

MOST_DICE, MOST_SIDES = 10, 13_476
_NOTATION = re.compile(r"(?:/dice)?([0-9]{0,4})d([0-9]{1,9})([+-][0-9]{1,6})?")


@plain_data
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
