"""What dice come to. Play, the panel, the Quick roll view and the odds all judge by these."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Roll
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.ruleset.display import Mood
from rollkeeper.systems.jorunis.tables import OUR_RULINGS, House

D100 = range(1, 101)
HIGH, LOW = range(96, 101), range(1, 5)
_AVERAGE_D100 = 50.5


@dataclass
class RollData(Payload):
    under: int | None = field(default_factory=lambda: None)  # A factory keeps the key stored while it is None.
    equal: bool | None = None  # A check stores whether a roll equal to `under` succeeds.


class Result(Enum):
    CRITICAL_SUCCESS = "critical success"
    MARGINAL_SUCCESS = "marginal success"
    MARGINAL_FAILURE = "marginal failure"
    CRITICAL_FAILURE = "critical failure"

    @property
    def succeeds(self) -> bool:
        return self in (Result.CRITICAL_SUCCESS, Result.MARGINAL_SUCCESS)

    @property
    def mood(self) -> Mood:
        return "good" if self.succeeds else "bad"


SHARES = dict(zip(Result, (100, 60, 30, 0), strict=True))  # Each is a percentage of the defender's skill.


def is_under(rolled: int, value: int, house: House = OUR_RULINGS) -> bool:
    return rolled <= value if house.equal_succeeds else rolled < value  # JOR-1


def skill_result(die: int, skill: int, house: House = OUR_RULINGS) -> Result:
    is_critical = die % 5 == 0
    if die not in HIGH and is_under(die, skill, house):
        return Result.CRITICAL_SUCCESS if is_critical else Result.MARGINAL_SUCCESS
    return Result.CRITICAL_FAILURE if is_critical else Result.MARGINAL_FAILURE


def defence_value(skill: int) -> int:
    return skill * 60 // 100  # JOR-5


def defence_share(result: Result, skill: int) -> int:
    return skill * SHARES[result] // 100  # JOR-5


def is_open(dice: Sequence[int], house: House = OUR_RULINGS) -> bool:
    """Says whether an open-ended roll needs another die (JOR-2)."""
    if len(dice) == 1:
        return dice[0] in HIGH or dice[0] in LOW
    return not dice or (house.keeps_opening and dice[-1] in HIGH)


def open_total(dice: Sequence[int]) -> int:
    return dice[0] + (-1 if dice[0] in LOW else 1) * sum(dice[1:])


def open_working(dice: Sequence[int]) -> str:
    return (" − " if dice[0] in LOW else " + ").join(map(str, dice))


def check_open_ended(dice: Sequence[int], house: House) -> None:
    """Refuses dice that are not one whole open-ended roll."""
    for count, die in enumerate(dice):
        if die not in D100:
            raise Refusal(f"{die} is not on a d100.")
        if not is_open(dice[:count], house):
            raise Refusal(f"The roll ends at {dice[count - 1]}, so {die} is one die too many.")
    if is_open(dice, house):
        raise Refusal(f"{dice[-1]} is open-ended: roll again, and type that too." if dice else "Type the d100.")


def injury_points(location_die: int, house: House = OUR_RULINGS) -> int:
    return location_die % 10 or (10 if house.zero_is_ten else 0)  # JOR-3


def term(number: int, what: str) -> str:
    """Writes one part of a sum for the log, or nothing if it is zero."""
    return f" {'−' if number < 0 else '+'} {what} {abs(number)}" if number else ""


def d100(who: int, purpose: str, *why: str, under: int | None = None) -> Roll:
    return Roll(who, purpose, 100, why=why, tally="sum", data=RollData(under).stored())


def d6s(who: int, purpose: str, count: int, *why: str, under: int | None = None) -> Roll:
    return Roll(who, purpose, 6, count, why=why, tally="sum", data=RollData(under).stored())


def report(roll: Roll) -> dict[str, Any]:
    return {"dice": f"{roll.count}d{roll.sides}", "under": RollData.of(roll).under}


def luck(roll: Roll) -> tuple[float, float] | None:
    is_under_a_skill = roll.sides == 100 and roll.purpose in ("defence", "weave", "check")
    return (roll.kept, _AVERAGE_D100) if is_under_a_skill and roll.kept is not None else None
