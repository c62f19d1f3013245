"""One attack die against one defense die."""

from enum import Enum
from functools import cache

from rollkeeper.core.model.data import Mode
from rollkeeper.core.ruleset.display import Mood, OutcomeTable

SIDES = 20


class Outcome(Enum):
    HIT_AGAIN = "1 HP lost, and a follow-up"
    HIT = "1 HP lost"
    COUNTER = "The defender counterattacks"
    NOTHING = "Nothing"

    def __init__(self, text: str) -> None:
        self.hits = self._name_ in ("HIT", "HIT_AGAIN")


# This is the published crit table, in its own order.
_ROWS = (
    ("{critical}", "under {lowest_critical}", Outcome.HIT_AGAIN),
    ("{critical}", "{critical}", Outcome.NOTHING),
    ("under {lowest_critical}", "{critical}", Outcome.COUNTER),
    ("higher", "lower", Outcome.HIT),
    ("equal", "equal", Outcome.NOTHING),
    ("lower", "higher", Outcome.NOTHING),
    ("{failure}", "{failure}", Outcome.NOTHING),
    ("{failure}", "over {highest_failure}", Outcome.COUNTER),
    ("over {highest_failure}", "{failure}", Outcome.HIT_AGAIN),
)


def net_mode(advantage: bool, disadvantage: bool) -> Mode:
    """Returns how a roll is made. Sources do not stack, and one of each cancels however many there are."""
    return "normal" if advantage == disadvantage else "advantage" if advantage else "disadvantage"


def ways(die: int, mode: Mode) -> int:
    """Counts how many of the SIDES × SIDES ways that two dice can fall make this the kept die."""
    return {"normal": SIDES, "advantage": 2 * die - 1, "disadvantage": 2 * (SIDES - die) + 1}[mode]


def average(mode: Mode) -> float:
    return sum(die * ways(die, mode) for die in range(1, SIDES + 1)) / SIDES**2


def mood(die: int, width: int = 1) -> Mood:
    return "good" if die > SIDES - width else "bad" if die <= width else "plain"


@cache
def row_for(attack: int, defense: int, attack_width: int = 1, defense_width: int = 1) -> int:
    """Returns the one row that applies (W-1). Each die is classed by its own roller's range (W-2)."""
    match mood(attack, attack_width), mood(defense, defense_width):
        case "good", "good":
            return 1
        case "bad", "bad":
            return 6
        case "good", _:
            return 0
        case _, "bad":
            return 8
        case _, "good":
            return 2
        case "bad", _:
            return 7
        case _:
            return 3 if attack > defense else 4 if attack == defense else 5


def outcome_of(row: int) -> Outcome:
    return _ROWS[row][2]


def crit_table(
    lit: frozenset[int], attack_width: int = 1, defense_width: int = 1, *, chains: bool = True
) -> OutcomeTable:
    def cell(template: str, width: int) -> str:
        top = SIDES - width + 1
        return template.format(
            critical=f"{top}–{SIDES}" if width > 1 else SIDES,
            failure=f"1–{width}" if width > 1 else 1,
            lowest_critical=top,
            highest_failure=width,
        )

    def result(outcome: Outcome) -> str:
        return (outcome if chains else Outcome.HIT if outcome.hits else Outcome.NOTHING).value

    rows = ((cell(a, attack_width), cell(d, defense_width), result(outcome)) for a, d, outcome in _ROWS)
    return OutcomeTable(("Attack", "Defense", "Result"), tuple(rows), lit)
