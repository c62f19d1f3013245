"""The 2d10 of a check or an attack, and how its result is told."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Roll
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.rolls import dice
from rollkeeper.core.ruleset.defaults import describe_dice
from rollkeeper.core.ruleset.display import OutcomeTable, Summary
from rollkeeper.systems.sdn import odds, tables
from rollkeeper.systems.sdn.tables import Damage, Result

LARGEST_MODIFIER = 99


@dataclass
class Check(Payload):
    base: int | None  # It is T before the modifier, or None until the scores behind it are known.
    modifier: int


def read_modifier(text: str) -> int:
    return names.whole_number(text, "The modifier", -LARGEST_MODIFIER, LARGEST_MODIFIER)


def check(who: int, purpose: str, base: int | None, modifier: int = 0, why: Sequence[str] = ()) -> Roll:
    data = Check(base, modifier).stored()
    return Roll(who, purpose, tables.SIDES, tables.DICE, why=tuple(why), data=data, tally="each")


def is_check(roll: Roll) -> bool:
    return "base" in roll.data


def target_of(roll: Roll) -> int | None:
    own = Check.of(roll) if is_check(roll) else None
    return None if own is None or own.base is None else own.base + own.modifier


def rebased(roll: Roll, base: int | None, why: Sequence[str]) -> Roll:
    """Brings T up to date. Once a die is in, a known T stands, and a change waits for the next roll (SDN-4)."""
    if roll.dice and target_of(roll) is not None:
        return roll
    return Check(base, Check.of(roll).modifier).into(replace(roll, why=tuple(why)))


def with_typed(roll: Roll, text: str, damage: Damage | None = None) -> tuple[Roll, int | None]:
    """Reads dice such as `2 9 3`, and returns the roll with them, and the damage die if there is one."""
    faces, sizes = names.read_dice(text, pool=False), roll.die_sizes + ((damage.sides,) if damage else ())
    if len(faces) > len(sizes):
        raise Refusal(f"That is {len(faces)} dice, and the {roll.purpose} takes {len(sizes)}.")
    dice.check_faces(replace(roll, sizes=sizes), faces)
    return replace(roll, dice=tuple(faces[: tables.DICE])), next(iter(faces[tables.DICE :]), None)


def result_of(roll: Roll) -> Result | None:
    target = target_of(roll)
    return None if roll.owed or target is None else tables.result_of(roll.dice, target)


def describe(roll: Roll) -> str:
    if not is_check(roll):
        return describe_dice(roll)
    target, modifier = target_of(roll), Check.of(roll).modifier
    if target is None:
        return f"2d10, T {tables.signed(modifier)}" if modifier else "2d10"
    included = f" with {tables.signed(modifier)}" if modifier else ""
    return f"2d10 under T {target}{included}{'' if tables.can_succeed(target) else ' (cannot succeed)'}"


def working(roll: Roll) -> str:
    target = target_of(roll)
    return names.listing(map(str, roll.dice)) + ("" if target is None else f" against T {target}")


def warning(target: int | None) -> str:
    """Warns when no roll can succeed (SDN-7)."""
    return "" if target is None or tables.can_succeed(target) else f"T is {target}, so no roll can succeed."


def table(target: int, result: Result | None) -> OutcomeTable:
    when = (f"The sum is under {target}", f"Either die is under {target}", "Anything else")
    chances = odds.check_odds(target)
    rows = tuple((str(each), f"{float(chances[each]):.0%}", text) for each, text in zip(Result, when, strict=True))
    lit = frozenset(index for index, each in enumerate(Result) if each is result)
    return OutcomeTable(("Result", "Chance", "When"), rows, lit)


def summarise(title: str, roll: Roll, strikes: tuple[int, ...] = ()) -> Summary:
    target, result = target_of(roll), result_of(roll)
    verdicts, moods = ({0: str(result)}, {0: result.mood}) if result else ({}, {})
    return Summary(title, warning(target), verdicts, moods, None if target is None else table(target, result), strikes)


def luck(roll: Roll) -> tuple[float, float] | None:
    """Gives the sum and its average. A locked roll was already counted with the roll call that it came from."""
    counts = is_check(roll) and not (roll.owed or roll.locked)
    return (sum(roll.dice), tables.DICE * (tables.SIDES + 1) / 2) if counts else None
